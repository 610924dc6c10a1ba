//! Spellings that our reader accepts in a Frozen Bubble file, but the game itself misreads.

use bubble_core::Pos;
use bubble_core::text::Level;

use crate::diagnostic::{Diagnostic, Kind, Severity};

/// A way of writing a level that the game's own loader misreads. It splits the file at LF, and
/// each line at blank space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misreading {
    ByteOrderMark,
    LoneCarriageReturn,
    UnspacedCells,
}

impl Misreading {
    pub const ALL: [Self; 3] = [Self::ByteOrderMark, Self::LoneCarriageReturn, Self::UnspacedCells];

    /// A note, if `level` is written this way.
    pub fn note(self, level: &Level<'_>) -> Option<Diagnostic> {
        let text = level.text();
        let (is_found, what, help) = match self {
            Self::ByteOrderMark => (
                text.windows(3).any(|bytes| bytes == "\u{feff}".as_bytes()),
                "a byte order mark",
                "save the file as ASCII, or UTF-8 without a mark",
            ),
            Self::LoneCarriageReturn => (
                text.windows(2).any(|pair| pair[0] == b'\r' && pair[1] != b'\n'),
                "lines that end in CR alone",
                "save the file with LF or CRLF line ends",
            ),
            Self::UnspacedCells => (
                has_unspaced_cells(level),
                "cells with no space between them",
                "put a plain space between each two cells",
            ),
        };
        let cause = format_args!("the game Frozen Bubble misreads {what}");
        let spot = is_found.then(|| level.spot(Pos::new(0, 0)))??;
        let note = Diagnostic::at_spot(cause, spot, Kind::Level).with_help(help);
        Some(note.with_severity(Severity::Note))
    }
}

/// Whether a word holds two cells. The rows end the level's text, and a title may start it.
fn has_unspaced_cells(level: &Level<'_>) -> bool {
    let Some(first) = level.spot(Pos::new(0, 0)) else { return false };
    let rows = &level.text()[first.offset..];
    let is_cell = |byte: &&u8| matches!(byte, b'0'..=b'7' | b'-');
    rows.split(u8::is_ascii_whitespace).any(|word| word.iter().filter(is_cell).nth(1).is_some())
}

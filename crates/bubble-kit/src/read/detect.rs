//! Telling the formats apart.
//!
//! The core's reader has the first say, so a file that it reads is never taken for something else.
//! The one exception is a board's header, which it would skip as a title.

use bubble_core::text::{Reader, Remark, Step};

use super::header::{is_header, is_meant_as_header};
use super::is_pack;
use super::{Kind, grid};

/// A board's header below this many lines is still taken as a sign of boards' text.
const TITLE_LINES: usize = 4;
/// How much of a file is searched for that header.
const OPENING_BYTES: usize = 1 << 10;

/// What kind of file a text is, or was meant to be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// Cases of the contest problem.
    #[default]
    Contest,
    /// Frozen Bubble's levels.
    FrozenBubble,
    /// The text of one `Board` or more, each under its header.
    Boards,
    /// A [`Pack`](crate::Pack).
    Pack,
    /// Another game's level, which must be imported.
    Grid,
}

impl Format {
    /// The format of a whole file.
    pub fn of(text: &[u8]) -> Self {
        match Self::of_start(text, true).unwrap_or_default() {
            Self::Pack if !is_pack(text) && grid::has_nested_array(text) => Self::Grid,
            Self::Boards if is_several_levels(text) => Self::FrozenBubble,
            format => format,
        }
    }

    /// The format of a file that starts with `head`, or `None` if that is too little to tell.
    /// Unless it [is streamed](Self::is_streamed), only [`of`](Self::of) the whole file is final.
    pub fn of_start(head: &[u8], is_last: bool) -> Option<Self> {
        let (mut reader, mut rest, mut format) = (Reader::new(), head, Self::Contest);
        let has_fault = loop {
            match reader.read(&mut rest, is_last) {
                Step::Incomplete => return None,
                Step::Remark(Remark::LevelFile, _) => format = Self::FrozenBubble,
                Step::Remark(..) => {}
                step => break matches!(step, Step::Fault(..)),
            }
        };
        let text = without_byte_order_mark(head).trim_ascii_start();
        let opening = String::from_utf8_lossy(&text[..text.len().min(OPENING_BYTES)]);
        let mut lines = opening.split(['\r', '\n']).filter(|line| !line.trim().is_empty());
        let first = lines.next().unwrap_or_default();
        Some(match has_fault {
            _ if is_header(first) => Self::Boards,
            false => format,
            true if is_json_of_objects(&opening) || is_pack(text) => Self::Pack,
            true if lines.take(TITLE_LINES).any(is_header) => Self::Boards,
            true if is_meant_as_header(first) && format == Self::Contest => Self::Boards,
            true if grid::is_grid(text, format == Self::FrozenBubble) => Self::Grid,
            true => format,
        })
    }

    /// Whether the core's [`Reader`] reads it. Any other is a [`Document`](super::Document).
    pub const fn is_streamed(self) -> bool {
        matches!(self, Self::Contest | Self::FrozenBubble)
    }

    /// What its boards are called.
    pub const fn kind(self) -> Kind {
        if matches!(self, Self::Contest) { Kind::Case } else { Kind::Level }
    }
}

pub(super) fn without_byte_order_mark(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text)
}

/// Whether it starts as an object does, or an array of objects.
fn is_json_of_objects(opening: &str) -> bool {
    opening.strip_prefix('[').unwrap_or(opening).trim_start().starts_with('{')
}

/// Whether it is a sound Frozen Bubble file of several levels, under a title such as
/// `10x8 alternating`. As boards' text, the second would need a header.
fn is_several_levels(mut text: &[u8]) -> bool {
    let (mut reader, mut levels) = (Reader::new(), 0);
    loop {
        match reader.read(&mut text, true) {
            Step::Level(_) => levels += 1,
            Step::Remark(Remark::ShortLevel, _) | Step::Fault(..) | Step::Case(_) => return false,
            Step::Remark(..) => {}
            _ => return levels > 1,
        }
    }
}

//! Reading files: bytes in; cases, levels and diagnostics out.
//!
//! [`Format::of`] decides what a file is, and [`for_each_item`] reads it as a stream of [`Item`]s.
//! A caller that gets a contest file or Frozen Bubble's levels in pieces runs the core's [`Reader`]
//! itself, and gets the same items from a [`StepDecoder`].

mod advice;
mod board;
mod boards;
mod contest;
mod detect;

mod item;
pub(crate) mod json;
mod pack;
mod pack_level;

use std::ops::ControlFlow;

pub(crate) use board::names_a_layout;
use bubble_core::text::{Reader, Step};
pub use contest::StepDecoder;
pub(crate) use contest::describe_remark;
pub use detect::{DETECTION_BYTES, Format, has_first_item};
pub use item::{CaseItem, Item, LevelItem};
pub(crate) use pack::is_pack;

use crate::Pack;
use crate::diagnostic::{Diagnostic, Source};

/// The most bytes in a pack or a board file.
pub const MAX_DOCUMENT_BYTES: usize = 64 << 20;

const IMPORT: &str = "for another game's level files, use `bubble-cli init` or `bubble-cli import`";

/// The most errors that are shown for one file.
pub const MAX_FAULTS_SHOWN: usize = 20;

/// Passes each item of a UTF-8 file to `each`, in order, until `each` breaks. After an error in a
/// case or level, reading goes on with the next. Only one level is held at a time.
pub fn for_each_item<B>(
    text: &[u8],
    format: Format,
    mut each: impl FnMut(Item<'_>) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let source = Source::new(without_byte_order_mark(text));
    match format {
        Format::Contest | Format::FrozenBubble => {
            let (mut reader, mut decoder, mut rest) = (Reader::new(), StepDecoder::default(), text);
            loop {
                match reader.read(&mut rest, true) {
                    Step::End => return ControlFlow::Continue(()),
                    step => decoder.item(&step).map_or(ControlFlow::Continue(()), &mut each)?,
                }
            }
        }
        Format::Unknown => each(Item::Diagnostic(unreadable(text))),
        Format::Game => {
            let cause = "this is a game file, which holds no level itself";
            each(Item::Diagnostic(source.error_at(
                0,
                cause,
                "open it together with its level files",
            )))
        }
        _ if text.len() > MAX_DOCUMENT_BYTES => {
            each(Item::Diagnostic(too_long(&source, MAX_DOCUMENT_BYTES)))
        }
        Format::Pack => pack::read(&source, &mut each),
        Format::Boards => boards::read(&source, &mut each),
    }
}

/// Everything in one file.
#[derive(Clone, Debug)]
pub struct LevelFile {
    /// What kind of file it is. A [`Format::Unknown`] file has no level and one error.
    pub format: Format,
    /// Each level or contest case that could be read. It has not been [validated](crate::validate).
    pub pack: Pack,
    /// The errors, warnings and notes, in order. Reading stops at the 20th error.
    pub diagnostics: Vec<Diagnostic>,
}

impl LevelFile {
    /// The first error. If there is one, the pack is not all that the file was meant to hold.
    pub fn fault(&self) -> Option<&Diagnostic> {
        self.diagnostics.iter().find(|diagnostic| diagnostic.is_error())
    }
}

/// Reads a whole UTF-8 file: a pack, a board file, Frozen Bubble's levels or contest cases.
pub fn read_all(text: &[u8]) -> LevelFile {
    let (format, mut faults) = (Format::of(text), 0);
    let mut file = LevelFile { format, pack: Pack::default(), diagnostics: Vec::new() };
    if format == Format::Pack && text.len() <= MAX_DOCUMENT_BYTES {
        file.pack.user_keys = pack::user_keys(without_byte_order_mark(text));
    }
    let _ = for_each_item(text, format, |item| {
        match item {
            Item::Case(case) => file.pack.levels.push((&case.puzzle()).into()),
            Item::Level(item) => file.pack.levels.push(item.level),
            Item::Diagnostic(note) if note.is_about_spelling() => {}
            Item::Diagnostic(diagnostic) => {
                faults += usize::from(diagnostic.is_error());
                file.diagnostics.push(diagnostic);
            }
        }
        if faults < MAX_FAULTS_SHOWN { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    file
}

/// The error to give where only contest cases will do, unless the file holds cases. The start of
/// the file is enough.
pub fn expect_contest(text: &[u8], format: Format) -> Result<(), Diagnostic> {
    let cause = match format {
        Format::Contest => return Ok(()),
        Format::Unknown => return Err(unreadable(text)),
        Format::FrozenBubble => "this is a Frozen Bubble level file, not a contest file",
        Format::Game => "this is a game file, not a contest file",
        Format::Boards => "this is a board file, not a contest file",
        Format::Pack if pack::is_pack(text) => "this is a pack of levels, not a contest file",
        Format::Pack => "this looks like JSON, not a contest file",
    };
    let help = "a case is `H W h w` and then H rows; a level has no shot, \
        but `bubble-cli aim` finds the best one";
    let help = if format == Format::Pack && !pack::is_pack(text) { IMPORT } else { help };
    Err(error_at_start(text, cause, help))
}

/// The one error for a file of no known format.
fn unreadable(text: &[u8]) -> Diagnostic {
    // A file that is spelled like Frozen Bubble's may be one with a typing error.
    if detect::is_damaged_frozen_bubble(text)
        && let Some(error) = contest::first_error(text)
    {
        let help = format!("{}; {IMPORT}", error.help.as_deref().unwrap_or("correct it"));
        return error.with_help(help);
    }
    let cause = "this is in none of bubble's formats, though it may be another game's grid";
    let help = format!(
        "a case starts with four numbers, and a board with a line like `12x8 alternating`; {IMPORT}"
    );
    error_at_start(&text[..text.len().min(DETECTION_BYTES)], cause, &help)
}

/// An error at the first character that is not a space.
fn error_at_start(text: &[u8], cause: &str, help: &str) -> Diagnostic {
    let text = without_byte_order_mark(text);
    Source::new(text).error_at(text.len() - text.trim_ascii_start().len(), cause, help)
}

fn too_long(source: &Source<'_>, limit: usize) -> Diagnostic {
    let cause = format!("the file is longer than {} MiB", limit >> 20);
    source.error_at(0, cause, "split its levels among several files")
}

fn without_byte_order_mark(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text)
}

/// The text up to the first byte that is not UTF-8, and an error if there is such a byte.
fn utf8_prefix<'a>(source: &Source<'a>) -> (&'a str, Option<Diagnostic>) {
    let valid = match str::from_utf8(source.text) {
        Ok(text) => return (text, None),
        Err(_) => source.text.utf8_chunks().next().map_or("", |chunk| chunk.valid()),
    };
    let cause = format!("byte 0x{:02X} is not UTF-8 text", source.text[valid.len()]);
    (valid, Some(source.error_at(valid.len(), cause, "save the file as UTF-8")))
}

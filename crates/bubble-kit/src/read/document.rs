//! The files that are read whole: packs, and boards' text.

use std::ops::ControlFlow;

use super::board::BoardText;
use bubble_core::Pos;

use super::detect::without_byte_order_mark;
use super::{Diagnostic, Format, Severity, boards, grid, pack};
use crate::diagnostic::Kind;
use crate::level::{Level, UserKeys};

/// The most bytes in a pack, or in a file of boards' text.
pub const MAX_DOCUMENT_BYTES: usize = 64 << 20;

/// The text of a file that the core's [`Reader`](bubble_core::text::Reader) does not read.
/// Its levels are parsed one at a time, so only the text is held.
#[derive(Clone, Copy, Debug)]
pub struct Document<'a> {
    text: &'a [u8],
    format: Format,
    is_too_long: bool,
}

/// What comes next in a [`Document`].
#[derive(Debug)]
pub enum Item<'a> {
    /// A level with no fault.
    Level(Entry<'a>),
    /// A fault, a warning or a note. After a fault in a level, reading goes on with the next.
    Problem(Problem<'a>),
}

/// A level, and where it is written.
#[derive(Debug)]
pub struct Entry<'a> {
    /// Which level of the file this is, from 1.
    pub number: u64,
    /// The level.
    pub level: Level,
    pub(super) source: BoardText<'a>,
}

/// A [`Diagnostic`] that lacks its line and column, which take a pass over the file to find.
#[derive(Debug)]
pub struct Problem<'a> {
    /// How much it matters.
    pub severity: Severity,
    /// A slice of the document's text. The problem is where it starts.
    pub(super) place: &'a [u8],
    pub(super) cause: String,
    pub(super) help: String,
    pub(super) level: Option<(u64, Option<String>)>,
}

impl<'a> Entry<'a> {
    /// A fault at a cell of this level.
    pub(super) fn fault_at(&self, pos: Pos, cause: String, help: &str) -> Problem<'a> {
        Problem::fault(self.source.cell_place(pos), cause, help)
            .in_level(self.number, self.level.name.clone())
    }
}

impl<'a> Problem<'a> {
    pub(super) fn fault(
        place: &'a (impl AsRef<[u8]> + ?Sized),
        cause: impl Into<String>,
        help: impl Into<String>,
    ) -> Self {
        Self {
            severity: Severity::Error,
            place: place.as_ref(),
            cause: cause.into(),
            help: help.into(),
            level: None,
        }
    }

    pub(super) fn in_level(self, number: u64, name: Option<String>) -> Self {
        Self { level: Some((number, name)), ..self }
    }

    /// `text` is the whole file, of which the place is a part.
    pub(super) fn describe(self, text: &[u8]) -> Diagnostic {
        let Problem { severity, place, cause, help, level } = self;
        let (number, name) = level.unzip();
        Diagnostic {
            severity,
            help: Some(help),
            within: number.map(|number| (Kind::Level, number)),
            name: name.flatten(),
            ..Diagnostic::at_offset(cause, text, offset_in(text, place))
        }
    }
}

impl<'a> Document<'a> {
    /// `None` if `format` is one that the core reads.
    pub fn new(text: &'a [u8], format: Format) -> Option<Self> {
        let is_too_long = text.len() > MAX_DOCUMENT_BYTES;
        let text = without_byte_order_mark(text);
        (!format.is_streamed()).then_some(Self { text, format, is_too_long })
    }

    /// Gives `each` the levels and the problems in order, until it breaks off.
    pub fn try_for_each<B>(
        &self,
        mut each: impl FnMut(Item<'a>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        match self.format {
            Format::Grid => each(Item::Problem(grid::refusal(self.text))),
            _ if self.is_too_long => each(Item::Problem(Problem::fault(
                self.text,
                format!("the file is longer than {} MiB", MAX_DOCUMENT_BYTES >> 20),
                "split its levels among several files",
            ))),
            Format::Pack => pack::read(self.text, &mut each),
            _ => boards::read(self.text, &mut each),
        }
    }

    /// What kind of file it is.
    pub const fn format(&self) -> Format {
        self.format
    }

    /// The error to give where only contest cases will do.
    pub fn refusal(&self) -> Diagnostic {
        let cause = match self.format {
            Format::Grid => return self.describe(grid::refusal(self.text)),
            Format::Pack if pack::is_pack(self.text) => {
                "this is a pack of levels, not a contest file"
            }
            Format::Pack => "this looks like JSON, not a contest file",
            _ => "this is a board's text, not a contest file",
        };
        let help = "a case is `H W h w` and then H rows; a level has no shot, \
            but `bubble-cli aim` finds the best one";
        self.describe(Problem::fault(self.text.trim_ascii_start(), cause, help))
    }

    /// The user's keys at the top of a pack.
    pub fn user_keys(&self) -> UserKeys {
        if self.format == Format::Pack { pack::user_keys(self.text) } else { UserKeys::default() }
    }

    /// Finds the line and column of one of its problems.
    pub fn describe(&self, problem: Problem<'a>) -> Diagnostic {
        problem.describe(self.text)
    }
}

/// Where `part`, which was sliced from `whole`, starts.
pub(crate) fn offset_in(whole: impl AsRef<[u8]>, part: impl AsRef<[u8]>) -> usize {
    let (whole, part) = (whole.as_ref(), part.as_ref());
    part.as_ptr().addr().saturating_sub(whole.as_ptr().addr()).min(whole.len())
}

/// The text up to the first byte that is not UTF-8, and the fault if there is such a byte.
pub(super) fn utf8_prefix(bytes: &[u8]) -> (&str, Option<Problem<'_>>) {
    let valid = match str::from_utf8(bytes) {
        Ok(text) => return (text, None),
        Err(_) => bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid()),
    };
    let rest = &bytes[valid.len()..];
    let cause = format!("byte 0x{:02X} is not UTF-8 text", rest[0]);
    (valid, Some(Problem::fault(rest, cause, "save the file as UTF-8")))
}

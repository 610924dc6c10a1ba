//! What an import says: how it read a file, or why it did not. The file's own text in these has
//! been [`clean`](crate::wording::clean)ed, except where it may be passed back in the options.

use std::fmt::Display;
use std::ops::RangeInclusive;

use bubble_core::Grid;

use crate::diagnostic::Diagnostic;
use crate::read::Format;

/// How one file was read.
#[derive(Clone, Debug)]
pub struct Account {
    /// What it was read as.
    pub format: Format,
    /// How many levels it gave.
    pub levels: usize,
    /// One for each level, if the format is [`Format::Grid`].
    pub grids: Vec<Reading>,
    /// The lines that are neither blank nor part of a grid.
    pub skipped: Vec<SkippedLine>,
    /// The reader's warnings, if the format is another.
    pub diagnostics: Vec<Diagnostic>,
    /// What is worth a look, and has no place in the file.
    pub warnings: Vec<String>,
}

impl Account {
    pub(super) const fn new(format: Format) -> Self {
        Self {
            format,
            levels: 0,
            grids: Vec::new(),
            skipped: Vec::new(),
            diagnostics: Vec::new(),
            warnings: Vec::new(),
        }
    }
}

/// How one grid was read.
#[derive(Clone, Debug)]
pub struct Reading {
    /// Where it is, such as "lines 2-9, with commas between cells".
    pub origin: String,
    /// The level's field.
    pub grid: Grid,
    /// Each kind of cell, in order of appearance.
    pub tokens: Vec<Token>,
    /// What is worth a look.
    pub warnings: Vec<String>,
}

/// One kind of cell in a grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    /// As in the file, not cleaned. A blank field is `""`.
    pub text: String,
    /// `None` for an empty cell.
    pub colour: Option<u8>,
    /// Whether the colour is a stone.
    pub is_stone: bool,
    /// How many cells hold it.
    pub count: usize,
}

/// A line above, below or between grids.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SkippedLine {
    /// From 1.
    pub number: usize,
    /// Its start.
    pub excerpt: String,
}

/// Why a file was not imported.
#[derive(Clone, Debug)]
pub enum Refusal {
    /// Try again with the answer in the [`Options`](super::Options).
    Question(Question),
    /// The file must be mended.
    Fault(Box<Diagnostic>),
}

impl Refusal {
    pub(super) fn at(text: &[u8], offset: usize, cause: impl Display, help: impl Display) -> Self {
        let mut diagnostic = Diagnostic::at_offset(cause, text, offset);
        diagnostic.help = Some(help.to_string());
        Self::Fault(diagnostic.into())
    }

    pub(super) fn of_file(text: &[u8], cause: impl Display, help: impl Display) -> Self {
        Self::at(text, 0, cause, help)
    }
}

impl From<Question> for Refusal {
    fn from(question: Question) -> Self {
        Self::Question(question)
    }
}

/// What a file cannot settle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    /// Is `0` empty? Answer with `"0"` in `empty`, or with `"."` to make it a colour.
    Empty,
    /// Is the empty cell at the end of every second row padding? Answer with `layout`.
    Layout,
    /// Which of the arrays at these JSON pointers, not cleaned? Answer with `at` or `all`.
    Array(Vec<String>),
    /// Which of these runs of lines? Answer with `lines`, which may span several, or `all`.
    Lines(Vec<RangeInclusive<usize>>),
}

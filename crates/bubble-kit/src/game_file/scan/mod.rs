//! Finds where each level, row, cell and value is written in a file. Reading turns those places into
//! levels, and writing replaces them.

pub mod json;
mod split;
pub mod text;

use std::borrow::Cow;

use bubble_core::Pos;
pub use split::{Splitter, normalise};

use super::file_text::Span;
use super::form::Form;
use crate::diagnostic::Fault;

/// The most levels in one file. It bounds the memory that a file of tiny grids can take.
pub const MAX_LEVELS: usize = 20_000;
/// The most rows in a grid, and cells in a row. All but the first hundred must be empty.
pub const MAX_LENGTH: usize = 1_000;

/// The most bytes in a line of text. It leaves a hundred for each cell of the widest level.
const MAX_LINE_BYTES: usize = 10_000;

/// One level in a file.
pub struct Scanned<'a> {
    /// The level with all that belongs to it: the lines around its grid, or its JSON value.
    pub span: Span,
    /// The rows. A list of cells is one row that holds them all.
    pub rows: Vec<Row<'a>>,
    /// The position of each cell, if the level is a list of cells.
    pub positions: Option<Vec<Pos>>,
    pub values: Vec<Slot>,
}

/// How a row is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RowKind {
    Line,
    JsonString,
    JsonArray,
}

pub struct Row<'a> {
    pub kind: RowKind,

    pub span: Span,
    /// The text at `span`, which is decoded if it is a JSON string.
    pub text: Cow<'a, str>,
    /// Where each cell is in `text`.
    pub cells: Vec<Span>,
}

/// Where one of a level's values is written.
pub struct Slot {
    pub name: String,
    pub span: Span,
    /// Whether the text is a JSON value, as opposed to plain text or the digits inside a string.
    pub is_json: bool,
    /// A number is filled up with zeros to this many digits.
    pub digits: usize,
}

/// A cell of a level.
pub struct Cell<'r> {
    pub pos: Pos,
    pub row: &'r Row<'r>,
    pub span: &'r Span,
}

impl Cell<'_> {
    pub fn offset(&self) -> usize {
        self.row.offset_of(self.span)
    }

    pub fn written(&self) -> &str {
        &self.row.text[self.span.clone()]
    }
}

impl Row<'_> {
    /// A cell's offset in the file. Escapes in a JSON string make it a little too small.
    pub fn offset_of(&self, cell: &Span) -> usize {
        self.span.start + usize::from(self.kind == RowKind::JsonString) + cell.start
    }

    /// A cell's [normalised](normalise) token.
    pub fn token(&self, form: &Form<'_>, cell: &Span) -> Cow<'_, str> {
        let written = &self.text[cell.clone()];
        match self.kind {
            RowKind::JsonArray => json::token(form, written).unwrap_or_default(),
            RowKind::Line | RowKind::JsonString => form.splitter.token(written),
        }
    }

    /// The number of spaces and tabs before the row's first field.
    pub fn indent(&self) -> usize {
        self.text.len() - self.text.trim_start().len()
    }
}

impl Scanned<'_> {
    /// Every cell, padding included.
    pub fn cells(&self) -> impl Iterator<Item = Cell<'_>> {
        self.rows.iter().enumerate().flat_map(move |(index, row)| {
            row.cells.iter().enumerate().map(move |(col, span)| {
                let pos = self.positions.as_ref().map_or(Pos::new(index, col), |list| list[col]);
                Cell { pos, row, span }
            })
        })
    }

    pub fn slot(&self, name: &str) -> Option<&Slot> {
        self.values.iter().find(|slot| slot.name == name)
    }

    /// The offset of the grid.
    pub fn start(&self) -> usize {
        self.rows[0].span.start
    }
}

/// The levels of a file. There is at least one, and each has at least one row.
pub fn scan<'a>(form: &Form<'_>, text: &'a str) -> Result<Vec<Scanned<'a>>, Fault> {
    match &form.game.json {
        Some(keys) => json::levels(form, keys, text),
        None => text::levels(form, text),
    }
}

/// Refuses the `count`th of some `things` at `offset`, if that is more than `limit`.
fn check_count(count: usize, limit: usize, things: &str, offset: usize) -> Result<(), Fault> {
    let help = "a level has up to 100 rows and columns; split many levels among several files";
    if count > limit {
        Err(Fault::new(offset, format!("there are more than {limit} {things}"), help))
    } else {
        Ok(())
    }
}

/// Refuses a row that is too long, or that is one too many after `rows`.
fn check_length(rows: &[Row<'_>], row: &Row<'_>) -> Result<(), Fault> {
    let longest = row.cells.len().max(rows.len() + 1);
    check_count(longest, MAX_LENGTH, "rows or cells in a row", row.span.start)
}

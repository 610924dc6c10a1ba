//! What can be wrong with a board's text.

use core::fmt;

/// Why a text is not a [`Board`](crate::Board), and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseBoardError {
    pub(super) line: usize,
    pub(super) column: usize,
    pub(super) cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    NoBoard,
    Header,
    Size { max_rows: usize, max_cols: usize },
    Cell(char),
    RowLength { expected: usize, found: usize },
    ExtraRow { rows: usize },
}

impl ParseBoardError {
    /// The line, from 1.
    pub const fn line(&self) -> usize {
        self.line
    }

    /// The character within its line, from 1.
    pub const fn column(&self) -> usize {
        self.column
    }
}

impl fmt::Display for ParseBoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: ", self.line, self.column)?;
        match self.cause {
            Cause::NoBoard => f.write_str("the text is blank"),
            Cause::Header => {
                f.write_str("after the size comes `alternating` or `equal`, and at most `flipped`")
            }
            Cause::Size { max_rows, max_cols } => {
                write!(f, "the size must be from 1x2 to {max_rows}x{max_cols}")
            }
            Cause::Cell(found) => {
                write!(f, "{found:?} is not a cell: write `.`, an ASCII character, or like `\\x07`")
            }
            Cause::RowLength { expected, found } => {
                let plural = if expected == 1 { "" } else { "s" };
                write!(f, "this row needs {expected} cell{plural}, but has {found}")
            }
            Cause::ExtraRow { rows } => {
                write!(f, "the field ends at row {rows}, with only the spare row below it")
            }
        }
    }
}

impl core::error::Error for ParseBoardError {}

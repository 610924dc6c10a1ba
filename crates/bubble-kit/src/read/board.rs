//! One board's text, in a file of boards or in a pack.

use std::borrow::Cow;

use bubble_core::text::MAX_SIDE;
use bubble_core::{Layout, ParseBoardError, Pos};

use super::header::starts_with_size;
use super::{Problem, json, offset_in};
use crate::Board;
use crate::level::{Level, colour};
use crate::read::SmallBoard;

/// The header, the rows, the spare row, and one more to be refused.
const MAX_LINES: usize = MAX_SIDE + 3;

pub const HEADER_HELP: &str = "a board starts with its field's rows and columns and its layout, \
    as in `12x8 alternating` or `10x9 equal flipped`";

/// A line of a board.
#[derive(Debug)]
pub enum Line<'a> {
    Plain(&'a str),
    /// A JSON string, as it is written and as it reads.
    Quoted {
        json: &'a str,
        text: Cow<'a, str>,
    },
}

impl<'a> Line<'a> {
    fn text(&self) -> &str {
        match self {
            Self::Plain(text) => text,
            Self::Quoted { text, .. } => text,
        }
    }

    /// The file's text from the character `index` of this line on.
    fn place(&self, index: usize) -> &'a str {
        match *self {
            Self::Plain(text) => {
                &text[text.char_indices().nth(index).map_or(text.len(), |(offset, _)| offset)..]
            }
            Self::Quoted { json, .. } => json::skip_characters(json, index),
        }
    }
}

/// The lines that are not blank. There is at least one, and the first is meant as the header.
#[derive(Debug)]
pub struct BoardText<'a>(Vec<Line<'a>>);

impl<'a> BoardText<'a> {
    pub fn new(header: Line<'a>) -> Self {
        Self(vec![header])
    }

    /// Adds a line that is not blank.
    pub fn push(&mut self, line: Line<'a>) {
        if self.0.len() < MAX_LINES {
            self.0.push(line);
        }
    }

    pub fn parse(&self) -> Result<Level, Problem<'a>> {
        if !starts_with_size(self.0[0].text()) {
            return Err(Problem::fault(
                self.header_place(),
                "expected a board's header",
                HEADER_HELP,
            ));
        }
        let text = self.0.iter().map(Line::text).collect::<Vec<_>>().join("\n");
        if let Ok(board) = text.parse::<SmallBoard>()
            && let Ok(level) = Level::from_board(&board)
        {
            return Ok(level);
        }
        let board: Board = text.parse().map_err(|error| self.explain(&error))?;
        Level::from_board(&board).map_err(|_| {
            let spare = board.grid().rows();
            let first = board.iter().map(|(pos, _)| pos).find(|pos| pos.row == spare);
            Problem::fault(
                self.cell_place(first.unwrap_or_default()),
                format!(
                    "row {} is below the field, so the game is lost before it starts",
                    spare + 1
                ),
                "raise the number of rows in the header, or remove this row",
            )
        })
    }

    fn explain(&self, error: &ParseBoardError) -> Problem<'a> {
        let index = (error.line() - 1).min(self.0.len() - 1);
        let message = error.to_string();
        let cause = message.split_once(": ").map_or(&*message, |(_place, cause)| cause);
        let is_cell = |cell| matches!(cell, "." | "-") || colour::parse(cell).is_some();
        let help = match self.0[0].text().parse::<Board>().map(|empty| empty.grid()) {
            Err(_) => HEADER_HELP.into(),
            Ok(grid) if index > grid.rows() + 1 => {
                "raise the number of rows in the header, or give the next board a header of its own"
                    .into()
            }
            Ok(_) if !colour::split_cells(self.0[index].text()).all(is_cell) => {
                "a cell is one character, and `.` is an empty one".into()
            }
            Ok(_) if self.0[index].text().contains([',', ';']) => {
                "put spaces between cells: a comma or a semicolon is a colour".into()
            }
            Ok(grid) if grid.layout() == Layout::Equal => {
                format!(
                    "in the layout `equal`, every row has {} cells; `.` is an empty one",
                    grid.cols()
                )
            }
            Ok(grid) => format!(
                "this header asks for rows of {} and {} cells in turn; `.` is an empty cell",
                grid.row_len(0),
                grid.row_len(1)
            ),
        };
        Problem::fault(self.0[index].place(error.column() - 1), cause, help)
    }

    fn header_place(&self) -> &'a str {
        self.nth_cell_place(0, 0)
    }

    /// Where a cell is written, or else the header.
    pub fn cell_place(&self, pos: Pos) -> &'a str {
        if pos.row + 1 < self.0.len() {
            self.nth_cell_place(pos.row + 1, pos.col)
        } else {
            self.header_place()
        }
    }

    fn nth_cell_place(&self, line: usize, cell: usize) -> &'a str {
        let text = self.0[line].text();
        let offset = colour::split_cells(text).nth(cell).map_or(0, |cell| offset_in(text, cell));
        self.0[line].place(text[..offset].chars().count())
    }
}

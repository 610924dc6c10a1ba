//! One board's text, in a board file or in a pack.

use std::borrow::Cow;
use std::fmt::Display;

use bubble_core::text::MAX_SIDE;
use bubble_core::{Layout, ParseBoardError, Pos};

use super::json;
use crate::Board;
use crate::diagnostic::{Diagnostic, Source};
use crate::level::{Level, colour};

/// Has room for most levels, and is far quicker to set up than the kit's [`Board`].
type SmallBoard = bubble_core::Board<24, 24>;

/// The header, the rows, the spare row, and one more to be refused.
const MAX_LINES: usize = MAX_SIDE + 3;

pub const HEADER_HELP: &str = "a board starts with its field's rows and columns and its layout, \
    as in `12x8 alternating` or `10x9 equal flipped`";

/// Whether a line's first word is like `12x8`.
pub fn starts_with_size(line: &str) -> bool {
    let size = line.split_whitespace().next().and_then(|word| word.split_once('x'));
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    size.is_some_and(|(rows, cols)| is_number(rows) && is_number(cols))
}

/// Whether a line starts with a digit and has a layout's name, even a misspelled `alternate`.
pub fn names_a_layout(line: &str) -> bool {
    let is_layout = |word: &str| word == "equal" || word.starts_with("alternat");
    line.trim_start().starts_with(|first: char| first.is_ascii_digit())
        && line.to_ascii_lowercase().split_whitespace().any(is_layout)
}

/// Whether a line has a size and a layout.
pub fn is_header(line: &str) -> bool {
    starts_with_size(line) && names_a_layout(line)
}

/// Whether a line has a size or a layout, and so is probably a header with a mistake.
pub fn looks_like_header(line: &str) -> bool {
    starts_with_size(line) || names_a_layout(line)
}

/// A line of a board.
#[derive(Debug)]
pub struct BoardLine<'a> {
    /// The line's offset in the file.
    pub start: usize,
    pub text: Cow<'a, str>,
    /// The line as it is written, if it is a JSON string.
    pub json: Option<&'a str>,
}

impl BoardLine<'_> {
    /// The offset in the file of this line's character `index`.
    fn offset_of(&self, index: usize) -> usize {
        let plain = || self.text.chars().take(index).map(char::len_utf8).sum();
        self.start + self.json.map_or_else(plain, |json| json::character_offset(json, index))
    }

    /// The offset in the file of this line's cell `index`, or of its start if it has no such cell.
    fn offset_of_cell(&self, index: usize) -> usize {
        let mut rest = self.text.trim_start();
        for cell in colour::split_cells(rest).take(index) {
            rest = rest[cell.len()..].trim_start();
        }
        let before = if rest.is_empty() { "" } else { &self.text[..self.text.len() - rest.len()] };
        self.offset_of(before.chars().count())
    }
}

/// The lines that are not blank. There is at least one, and the first is meant as the header.
#[derive(Debug)]
pub struct BoardText<'a> {
    source: &'a Source<'a>,
    lines: Vec<BoardLine<'a>>,
}

impl<'a> BoardText<'a> {
    pub fn new(source: &'a Source<'a>, header: BoardLine<'a>) -> Self {
        Self { source, lines: vec![header] }
    }

    /// Adds a line that is not blank.
    pub fn push(&mut self, line: BoardLine<'a>) {
        if self.lines.len() < MAX_LINES {
            self.lines.push(line);
        }
    }

    pub fn parse(&self) -> Result<Level, Diagnostic> {
        if !starts_with_size(&self.lines[0].text) {
            return Err(self.source.error_at(
                self.lines[0].offset_of_cell(0),
                "expected a board's header",
                HEADER_HELP,
            ));
        }
        let text = self.lines.iter().map(|line| &*line.text).collect::<Vec<_>>().join("\n");
        if let Ok(board) = text.parse::<SmallBoard>()
            && let Ok(level) = Level::from_board(&board)
        {
            return Ok(level);
        }
        let board: Board = text.parse().map_err(|error| self.explain(&error))?;
        Level::from_board(&board).map_err(|_| {
            let spare = board.grid().rows();
            let first = board.iter().map(|(pos, _)| pos).find(|pos| pos.row == spare);
            self.error_at(
                first.unwrap_or_default(),
                format!(
                    "row {} is below the field, so the game is lost before it starts",
                    spare + 1
                ),
                "raise the number of rows in the header, or remove this row",
            )
        })
    }

    fn explain(&self, error: &ParseBoardError) -> Diagnostic {
        let index = (error.line() - 1).min(self.lines.len() - 1);
        let message = error.to_string();
        let cause = message.split_once(": ").map_or(&*message, |(_place, cause)| cause);
        let is_cell = |cell| matches!(cell, "." | "-") || colour::parse(cell).is_some();
        let help = match self.lines[0].text.parse::<Board>().map(|empty| empty.grid()) {
            Err(_) => HEADER_HELP.into(),
            Ok(grid) if index > grid.rows() + 1 => {
                "raise the number of rows in the header, or give the next board a header of its own"
                    .into()
            }
            Ok(_) if !colour::split_cells(&self.lines[index].text).all(is_cell) => {
                "a cell is one character, and `.` is an empty one".into()
            }
            Ok(_) if self.lines[index].text.contains([',', ';']) => {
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
        self.source.error_at(self.lines[index].offset_of(error.column() - 1), cause, help)
    }

    /// An error that points at a cell, or at the header if the cell's row is left out.
    pub fn error_at(&self, pos: Pos, cause: impl Display, help: &str) -> Diagnostic {
        let (line, cell) =
            self.lines.get(pos.row + 1).map_or((&self.lines[0], 0), |it| (it, pos.col));
        self.source.error_at(line.offset_of_cell(cell), cause, help)
    }
}

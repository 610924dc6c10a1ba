use super::cursor::{Cursor, Location, Symbol};
use super::remark::Remarks;
use crate::{Grid, Pos};

/// The most bytes of context that a [`Spot`] holds on each side of its position.
const CONTEXT: usize = 256;

/// A position in a file, with enough of its line to show in an error message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spot<'a> {
    /// The number of the case or level that contains the position, counted from 1.
    pub case: Option<u64>,
    /// The line, from 1.
    pub line: u64,
    /// The character in the line, from 1.
    pub column: u64,
    /// The position's byte offset in the text that [`Reader::read`](super::Reader::read) was given,
    /// or 0 if the position lies in text that it consumed earlier.
    pub offset: usize,
    /// Part of the line before the position. It may start in the middle of a UTF-8 character.
    pub before: &'a [u8],
    /// Part of the line from the position on. It may end in the middle of a UTF-8 character.
    pub after: &'a [u8],
}

impl<'a> Spot<'a> {
    pub(super) fn new(text: &'a [u8], location: Location, case: Option<u64>) -> Self {
        let offset = location.offset.min(text.len());
        let (before, after) = text.split_at(offset);
        let before = &before[before.len().saturating_sub(CONTEXT)..];
        let after = &after[..after.len().min(CONTEXT)];
        Self {
            case,
            line: location.line,
            column: location.column,
            offset,
            before: before.rsplit(is_line_end).next().unwrap_or(before),
            after: after.split(is_line_end).next().unwrap_or(after),
        }
    }
}

/// Finds the cell at `pos` in the text of a board that starts at `start`.
pub(super) fn of_cell(
    text: &[u8],
    start: Location,
    case: u64,
    grid: Grid,
    pos: Pos,
    is_cell: fn(&u8) -> bool,
) -> Option<Spot<'_>> {
    let mut cells_before = grid.cells().position(|cell| cell == pos)?;
    let mut cursor = Cursor::new(text, true, start, Remarks::ALL);
    while cursor.skip_blanks().ok()? != Symbol::End {
        if is_cell(&text[cursor.location.offset]) {
            if cells_before == 0 {
                return Some(Spot::new(text, cursor.location, Some(case)));
            }
            cells_before -= 1;
        }
        cursor.bump();
    }
    None
}

/// Whether `text` already holds all the context that a spot at `location` shows.
pub(super) fn is_complete(text: &[u8], location: Location) -> bool {
    let after = &text[location.offset..];
    after.len() >= CONTEXT || after.iter().any(is_line_end)
}

/// Where the text of the spot at `location` ends.
pub(super) fn end(text: &[u8], location: Location) -> usize {
    location.offset + Spot::new(text, location, None).after.len()
}

pub(super) fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

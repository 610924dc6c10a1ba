//! A case's four numbers, `H W h w`.

use super::cursor::{Cursor, Location, ParseError, Parsed, Symbol};
use super::{Fault, MAX_SIDE, Remark};
use crate::{Grid, Layout, Pos};

/// A header within the problem's bounds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Header {
    pub grid: Grid,
    pub shot: Pos,
}

impl Header {
    pub const SMALLEST: Self = Self {
        grid: Grid { rows: 1, cols: 2, layout: Layout::Alternating, top_indented: false },
        shot: Pos::new(0, 0),
    };

    /// Checks the bounds. An error holds the fault and the index of the number that caused it.
    #[inline(always)]
    pub fn new([rows, cols, row, col]: [usize; 4]) -> Result<Self, (Fault, usize)> {
        if !(1..=MAX_SIDE).contains(&rows) {
            return Err((Fault::Height, 0));
        }
        if !(2..=MAX_SIDE).contains(&cols) {
            return Err((Fault::Width, 1));
        }
        if !(1..=rows).contains(&row) {
            return Err((Fault::ShotRow { rows }, 2));
        }
        let grid = Grid { rows, cols, ..Self::SMALLEST.grid };
        let cells = grid.row_len(row - 1);
        if !(1..=cells).contains(&col) {
            return Err((Fault::ShotColumn { row, cells }, 3));
        }
        Ok(Self { grid, shot: Pos::new(row - 1, col - 1) })
    }

    #[inline(always)]
    pub const fn cell_count(&self) -> usize {
        self.grid.rows * self.grid.cols - self.grid.rows / 2
    }
}

/// Parses a header, starting at its first digit. For the end marker `0 0 0 0` it returns `None`,
/// with the cursor at the end of the file.
pub(super) fn parse(cursor: &mut Cursor<'_>) -> Parsed<Option<Header>> {
    let start = cursor.location;
    let (numbers, locations) = four_numbers(cursor)?;
    if numbers == [0; 4] {
        if cursor.skip_blanks()? != Symbol::End {
            return Err(ParseError::Fault(Fault::EarlyZeros, start));
        }
        cursor.note(Remark::ClosingZeros, start);
        return Ok(None);
    }
    Header::new(numbers)
        .map(Some)
        .map_err(|(fault, which)| ParseError::Fault(fault, locations[which]))
}

/// Parses four numbers: all on one line, two on each of two lines, or one on each of four.
fn four_numbers(cursor: &mut Cursor<'_>) -> Parsed<([usize; 4], [Location; 4])> {
    let broken = ParseError::Fault(Fault::BrokenHeader, cursor.location);
    let (mut numbers, mut locations) = ([0; 4], [cursor.location; 4]);
    for (number, location) in numbers.iter_mut().zip(&mut locations) {
        match cursor.skip_blanks()? {
            Symbol::Digit(_) => *location = cursor.location,
            Symbol::Other(fault) => return cursor.fail(fault),
            _ => return Err(broken),
        }
        *number = cursor.number()?.try_into().unwrap_or(usize::MAX);
    }
    let new_line = [1, 2, 3].map(|i| locations[i].line != locations[i - 1].line);
    let has_fifth = matches!(cursor.skip_separators()?, Symbol::Digit(_));
    match new_line {
        _ if has_fifth => return Err(broken),
        [false, false, false] => {}
        [false, true, false] | [true, true, true] => cursor.note(Remark::SplitHeader, locations[0]),
        _ => return Err(broken),
    }
    Ok((numbers, locations))
}

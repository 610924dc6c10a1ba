//! Frozen Bubble's level files.

use super::cursor::{Cursor, Location, ParseError, Parsed, Symbol};
use super::level_file::{DASH, LineShape};
use super::{Fault, Remark, Spot, spot};
use crate::{Board, Grid, Layout, Pos};

/// The number of rows in each of the levels that ship with Frozen Bubble.
const USUAL_ROWS: usize = 10;
const FIELD: Grid = Grid { rows: 12, cols: 8, layout: Layout::Alternating, top_indented: false };

/// A level of Frozen Bubble: 10 lines of 8 and 7 cells in turn, each `0` to `7`, or `-` for empty.
/// Blank lines separate levels. Any other height from 1 to 12 rows gets a [`Remark`].
///
/// A file is read as a level file if its first line has eight words of one character, of which five
/// or more are digits or `-`. So is a file that is not a valid contest file, if its first line, or
/// its second after a title, is six or more cells and nothing else.
#[derive(Clone, Copy, Debug)]
pub struct Level<'a> {
    pub(super) number: u64,
    pub(super) text: &'a [u8],
    pub(super) start: Location,
}

impl<'a> Level<'a> {
    /// The level's number in the file, counted from 1.
    pub const fn number(&self) -> u64 {
        self.number
    }

    /// The level at the top of a field of 12 rows. Its colours are the bytes `b'0'` to `b'7'`.
    pub fn board(&self) -> Board<12, 8> {
        let mut cells = self.text[self.start.offset..].iter().filter(|byte| is_cell(byte));
        Board::from_fitting(FIELD, |_| cells.next().copied().filter(|&cell| cell != b'-'))
    }

    /// All the text that was consumed for this level: any title or blank lines above it, and its
    /// rows.
    #[doc(hidden)]
    pub const fn text(&self) -> &'a [u8] {
        self.text
    }

    /// Where a cell is in the text, or `None` if the text has no such cell.
    pub fn spot(&self, pos: Pos) -> Option<Spot<'a>> {
        spot::of_cell(self.text, self.start, self.number, FIELD, pos, is_cell)
    }
}

fn is_cell(byte: &u8) -> bool {
    matches!(byte, b'0'..=b'7' | b'-')
}

/// Consumes one level, from its first cell to the blank line after it.
pub(super) fn parse(cursor: &mut Cursor<'_>) -> Parsed<()> {
    let mut row = 0;
    loop {
        let line_start = cursor.location;
        if is_blank_line(&mut { *cursor })? {
            if row % 2 == 1 && has_indented_row_next(*cursor)? {
                return Err(ParseError::Fault(Fault::BlankLineInLevel, line_start));
            }
            if row < USUAL_ROWS {
                cursor.note(Remark::ShortLevel, line_start);
            }
            return Ok(());
        }
        cursor.skip_separators()?;
        if row == FIELD.rows() {
            return cursor.fail(Fault::ExtraRow);
        }
        let first_cell = cursor.location;
        parse_row(cursor, row)?;
        if row == USUAL_ROWS {
            cursor.note(Remark::LongLevel, first_cell);
        }
        row += 1;
    }
}

fn parse_row(cursor: &mut Cursor<'_>, row: usize) -> Parsed<()> {
    let (expected, mut found, mut first_extra) = (FIELD.row_len(row), 0, None);
    while !is_blank_line(cursor)? {
        match cursor.peek()? {
            Symbol::Digit(b'0'..=b'7') | DASH => {}
            Symbol::Digit(byte) | Symbol::Letter(byte) => {
                return cursor.fail(Fault::LevelCell(byte.into()));
            }
            Symbol::Other(Fault::Character(other)) => return cursor.fail(Fault::LevelCell(other)),
            Symbol::Other(fault) => return cursor.fail(fault),
            _ => {}
        }
        if found == expected {
            first_extra = Some(cursor.location);
        }
        cursor.bump();
        found += 1;
    }
    if found != expected {
        cursor.location = first_extra.unwrap_or(cursor.location);
        return cursor.fail(Fault::RowLength { row: row + 1, found, expected });
    }
    if cursor.peek()? == Symbol::LineEnd {
        cursor.end_line();
    }
    Ok(())
}

/// Whether the next line that is not blank has seven cells, and so cannot start a level.
fn has_indented_row_next(mut ahead: Cursor<'_>) -> Parsed<bool> {
    let line = LineShape::next(&mut ahead)?;
    Ok(line.is_some_and(|line| (line.cells, line.others) == (FIELD.row_len(1), 0)))
}

/// Whether the rest of the line is blank.
fn is_blank_line(cursor: &mut Cursor<'_>) -> Parsed<bool> {
    Ok(matches!(cursor.skip_separators()?, Symbol::LineEnd | Symbol::End))
}

/// Skips to the next blank line that could come before a level, or to the end of the file.
pub(super) fn to_next_level(cursor: &mut Cursor<'_>) -> Parsed<()> {
    let mut at_line_start = cursor.location.column == 1;
    loop {
        match cursor.skip_separators()? {
            Symbol::End => return Ok(()),
            Symbol::LineEnd if at_line_start => {
                if !has_indented_row_next(*cursor)? {
                    return Ok(());
                }
                cursor.skip_blanks()?;
                cursor.bump();
            }
            Symbol::LineEnd => cursor.end_line(),
            _ => cursor.bump(),
        }
        at_line_start = cursor.location.column == 1;
    }
}

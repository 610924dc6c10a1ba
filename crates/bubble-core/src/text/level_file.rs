//! Telling a level file from a contest file.

use super::Fault;
use super::cursor::{Cursor, Location, Parsed, Symbol};

pub(super) const DASH: Symbol = Symbol::Other(Fault::Character('-'));

/// A line with more characters than this, not counting separators, is neither a row nor a title.
const LONGEST_LINE: usize = 200;

pub(super) struct LevelFileStart {
    pub title: Option<Location>,
    pub first_row: Location,
}

/// Recognises a file whose first line is eight words of one character, mostly cells.
pub(super) fn recognise(mut ahead: Cursor<'_>) -> Parsed<Option<LevelFileStart>> {
    let line = LineShape::measure(&mut ahead, 8)?;
    let row = line.filter(|line| line.words == 8 && line.cells >= 5);
    Ok(row.map(|row| LevelFileStart { title: None, first_row: row.start }))
}

/// Recognises a level file that has a title, a damaged first row, or no spaces in its rows.
pub(super) fn recognise_loosely(mut ahead: Cursor<'_>) -> Parsed<Option<LevelFileStart>> {
    let mut title = None;
    for _ in 0..2 {
        let Some(line) = LineShape::next(&mut ahead)? else { break };
        let is_spaced_row = line.words >= 6 && line.others <= usize::from(title.is_some());
        let is_joined_row = line.is_one_word_of(8)
            && LineShape::next(&mut { ahead })?.is_some_and(|next| next.is_one_word_of(7));
        if is_spaced_row || is_joined_row {
            return Ok(Some(LevelFileStart { title, first_row: line.start }));
        }
        title = Some(line.start);
    }
    Ok(None)
}

/// The counts of words and characters in a line that is not blank.
pub(super) struct LineShape {
    start: Location,
    words: usize,
    /// The number of digits and dashes.
    pub cells: usize,
    /// The number of other characters, not counting separators.
    pub others: usize,
}

impl LineShape {
    /// Consumes the next line that is not blank, unless it is very long or is not text.
    pub fn next(cursor: &mut Cursor<'_>) -> Parsed<Option<Self>> {
        Self::measure(cursor, LONGEST_LINE)
    }

    fn measure(cursor: &mut Cursor<'_>, longest: usize) -> Parsed<Option<Self>> {
        if cursor.skip_blanks()? == Symbol::End {
            return Ok(None);
        }
        let mut line = Self { start: cursor.location, words: 1, cells: 0, others: 0 };
        while line.cells + line.others <= longest {
            let column = cursor.location.column;
            match cursor.skip_separators()? {
                Symbol::LineEnd | Symbol::End => return Ok(Some(line)),
                Symbol::Other(Fault::Character(other)) if other.is_control() => break,
                Symbol::Digit(_) | DASH => line.cells += 1,
                _ => line.others += 1,
            }
            line.words += usize::from(cursor.location.column > column);
            cursor.bump();
        }
        Ok(None)
    }

    fn is_one_word_of(&self, cells: usize) -> bool {
        (self.words, self.cells, self.others) == (1, cells, 0)
    }
}

//! The rows of a case in any accepted form, copied out in the canonical one.

use super::cursor::{Cursor, Parse, Symbol};
use super::header::Header;
use super::{EMPTY, Fault, MAX_SIDE, Remark};

/// Room for the largest board's canonical rows.
pub(super) type Canonical = [u8; MAX_SIDE * (MAX_SIDE + 1)];

/// Reads the rows after `header`, to the end of the case, and gives their length in `out`.
pub(super) fn parse(cursor: &mut Cursor<'_>, header: Header, out: &mut Canonical) -> Parse<usize> {
    let header_line = cursor.mark.line;
    let mut rows = Rows { header, row: 0, out, len: 0, spellings: 0 };
    while rows.row < header.grid.rows() {
        match cursor.skip_blanks()? {
            Symbol::Letter(_) => rows.line(cursor, cursor.mark.line == header_line)?,
            Symbol::Other(fault) => return cursor.fail(fault),
            _ => {
                return cursor
                    .fail(Fault::MissingRow { row: rows.row + 1, rows: header.grid.rows() });
            }
        }
    }
    match cursor.skip_gaps()? {
        Symbol::LineEnd => cursor.end_line(),
        Symbol::Letter(_) => return cursor.fail(Fault::ExtraRow),
        Symbol::Digit(_) => cursor.note(Remark::SharedLine, cursor.mark),
        _ => {}
    }
    Ok(rows.len)
}

struct Rows<'a> {
    header: Header,
    row: usize,
    out: &'a mut Canonical,
    len: usize,
    /// A bit for each letter met, capitals apart.
    spellings: u64,
}

impl Rows<'_> {
    /// Reads the letters up to a line end or a digit, as one row or as several.
    fn line(&mut self, cursor: &mut Cursor<'_>, on_header_line: bool) -> Parse<()> {
        let Line { letters, first_word, second_word } = Line::measure(*cursor)?;
        let grid = self.header.grid;
        let expected = grid.row_len(self.row);
        let is_whole_board = letters == first_word && letters == self.header.cell_count();
        // One letter is also how a row drawn with spaces starts, so that alone proves nothing.
        let is_row_a_word = first_word == expected
            && self.row + 1 < grid.rows()
            && (expected > 1 || second_word == grid.row_len(self.row + 1));

        if on_header_line {
            cursor.note(Remark::SharedLine, cursor.mark);
        }
        if letters != expected && on_header_line && is_whole_board {
            cursor.note(Remark::JoinedRows, cursor.mark);
            while self.row < grid.rows() {
                self.take_row(cursor, grid.row_len(self.row))?;
            }
        } else if letters != expected && is_row_a_word {
            cursor.note(Remark::SharedLine, cursor.mark);
            while self.row < grid.rows() && matches!(cursor.skip_gaps()?, Symbol::Letter(_)) {
                self.take_row(cursor, pass_word(&mut { *cursor })?)?;
            }
        } else {
            self.take_row(cursor, letters)?;
        }
        Ok(())
    }

    /// Takes the next `found` letters as a row.
    fn take_row(&mut self, cursor: &mut Cursor<'_>, found: usize) -> Parse<()> {
        let expected = self.header.grid.row_len(self.row);
        let mut taken = 0;
        while taken < found.min(expected) {
            if let Symbol::Letter(letter) = cursor.peek()? {
                self.out[self.len + taken] = self.cell(cursor, letter)?;
                cursor.bump();
                taken += 1;
            } else {
                let gap = cursor.mark;
                cursor.skip_gaps()?;
                cursor.note(Remark::SpacedRow, gap);
            }
        }
        if found != expected {
            if found > expected {
                cursor.skip_gaps()?;
            }
            return cursor.fail(Fault::RowLength { row: self.row + 1, found, expected });
        }
        self.out[self.len + expected] = b'\n';
        self.len += expected + 1;
        self.row += 1;
        Ok(())
    }

    #[inline]
    fn cell(&mut self, cursor: &mut Cursor<'_>, letter: u8) -> Parse<u8> {
        const CASE_BIT: u8 = b'a' - b'A';
        // `E` sets no bit, so that it does not clash with the colour `e`.
        self.spellings |= u64::from(letter != EMPTY) << (letter % 64);
        if (self.spellings >> ((letter ^ CASE_BIT) % 64) & 1 == 1) & (letter != EMPTY) {
            return cursor.fail(Fault::MixedCase(letter.into()));
        }
        if letter.is_ascii_uppercase() & (letter != EMPTY) {
            cursor.note(Remark::Capitals, cursor.mark);
            return Ok(letter.to_ascii_lowercase());
        }
        Ok(letter)
    }
}

/// How many letters there are up to a line end or a digit.
struct Line {
    letters: usize,
    first_word: usize,
    second_word: usize,
}

impl Line {
    fn measure(mut ahead: Cursor<'_>) -> Parse<Self> {
        let first_word = pass_word(&mut ahead)?;
        ahead.skip_gaps()?;
        let second_word = pass_word(&mut ahead)?;
        let mut letters = first_word + second_word;
        loop {
            match ahead.skip_gaps()? {
                Symbol::Letter(_) => letters += pass_word(&mut ahead)?,
                Symbol::Other(fault) => return ahead.fail(fault),
                _ => return Ok(Self { letters, first_word, second_word }),
            }
        }
    }
}

fn pass_word(cursor: &mut Cursor<'_>) -> Parse<usize> {
    let mut letters = 0;
    while let Symbol::Letter(_) = cursor.peek()? {
        cursor.bump();
        letters += 1;
    }
    Ok(letters)
}

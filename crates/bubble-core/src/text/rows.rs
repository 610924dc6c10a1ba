//! Parses the rows of a case in any accepted form, and copies them to a buffer in the canonical
//! form.

use super::cursor::{Cursor, Parsed, Symbol};
use super::header::Header;
use super::{EMPTY, Fault, MAX_SIDE, Remark};

/// Room for the largest board's canonical rows.
pub(super) type CanonicalRows = [u8; MAX_SIDE * (MAX_SIDE + 1)];

/// Reads the rows after `header`, to the end of the case, into `out`.
pub(super) fn parse(
    cursor: &mut Cursor<'_>,
    header: Header,
    out: &mut CanonicalRows,
) -> Parsed<()> {
    let header_line = cursor.location.line;
    let mut rows = RowParser { header, row: 0, out, len: 0, spellings: 0 };
    while rows.row < header.grid.rows() {
        match cursor.skip_blanks()? {
            Symbol::Letter(_) => rows.take_line(cursor, cursor.location.line == header_line)?,
            Symbol::Other(fault) => return cursor.fail(fault),
            _ => {
                return cursor
                    .fail(Fault::MissingRow { row: rows.row + 1, rows: header.grid.rows() });
            }
        }
    }
    let last_row_end = cursor.location.column;
    match cursor.skip_separators()? {
        Symbol::LineEnd => cursor.end_line(),
        Symbol::Letter(_) => return cursor.fail(Fault::ExtraRow),
        Symbol::Digit(_) if cursor.location.column == last_row_end => {
            cursor.note(Remark::JoinedHeader, cursor.location)
        }
        Symbol::Digit(_) => cursor.note(Remark::SharedLine, cursor.location),
        _ => {}
    }
    Ok(())
}

struct RowParser<'a> {
    header: Header,
    row: usize,
    out: &'a mut CanonicalRows,
    len: usize,
    /// One bit for each letter seen so far: capitals in the low 32 bits, and lower case in the high
    /// 32.
    spellings: u64,
}

impl RowParser<'_> {
    /// Reads the letters up to a line end or a digit, as one row or as several.
    fn take_line(&mut self, cursor: &mut Cursor<'_>, on_header_line: bool) -> Parsed<()> {
        let LetterCounts { letters, first_word, second_word } = LetterCounts::measure(*cursor)?;
        let grid = self.header.grid;
        let expected = grid.row_len(self.row);
        let is_whole_board = letters == first_word && letters == self.header.cell_count();
        // A first word of one letter proves nothing by itself, because a row with spaces between
        // its cells starts the same way.
        let is_row_a_word = first_word == expected
            && self.row + 1 < grid.rows()
            && (expected > 1 || second_word == grid.row_len(self.row + 1));

        if on_header_line {
            cursor.note(Remark::SharedLine, cursor.location);
        }
        if letters != expected && on_header_line && is_whole_board {
            cursor.note(Remark::JoinedRows, cursor.location);
            while self.row < grid.rows() {
                self.take_row(cursor, grid.row_len(self.row))?;
            }
        } else if letters != expected && is_row_a_word {
            cursor.note(Remark::SharedLine, cursor.location);
            while self.row < grid.rows() && matches!(cursor.skip_separators()?, Symbol::Letter(_)) {
                self.take_row(cursor, skip_word(&mut { *cursor })?)?;
            }
        } else {
            self.take_row(cursor, letters)?;
        }
        Ok(())
    }

    /// Takes the next `found` letters as a row.
    fn take_row(&mut self, cursor: &mut Cursor<'_>, found: usize) -> Parsed<()> {
        let expected = self.header.grid.row_len(self.row);
        let mut taken = 0;
        while taken < found.min(expected) {
            if let Symbol::Letter(_) = cursor.peek()? {
                let letters = cursor.letters(found.min(expected) - taken);
                self.take_letters(cursor, letters, self.len + taken)?;
                taken += letters.len();
            } else {
                let separator = cursor.location;
                cursor.skip_separators()?;
                cursor.note(Remark::SpacedRow, separator);
            }
        }
        if found != expected {
            if found > expected {
                cursor.skip_separators()?;
            }
            return cursor.fail(Fault::RowLength { row: self.row + 1, found, expected });
        }
        self.out[self.len + expected] = b'\n';
        self.len += expected + 1;
        self.row += 1;
        Ok(())
    }

    /// Consumes `letters`, and writes them from `out[at]` on.
    fn take_letters(&mut self, cursor: &mut Cursor<'_>, letters: &[u8], at: usize) -> Parsed<()> {
        // `E` is left out, so that it does not clash with the colour `e`.
        const CAPITALS: u64 = u32::MAX as u64 & !(1 << (EMPTY % 64));
        let bit = |letter: u8| 1u64 << (letter % 64);
        let out = &mut self.out[at..at + letters.len()];
        out.copy_from_slice(letters);

        let spellings = letters.iter().fold(self.spellings, |set, &letter| set | bit(letter));
        if spellings & CAPITALS == 0 {
            self.spellings = spellings;
            cursor.bump_ascii(letters.len());
            return Ok(());
        }
        for cell in out {
            self.spellings |= bit(*cell);
            if self.spellings & CAPITALS & self.spellings >> 32 != 0 {
                return cursor.fail(Fault::MixedCase(char::from(*cell)));
            }
            if bit(*cell) & CAPITALS != 0 {
                cursor.note(Remark::Capitals, cursor.location);
                cell.make_ascii_lowercase();
            }
            cursor.bump_ascii(1);
        }
        Ok(())
    }
}

/// How many letters there are up to a line end or a digit.
struct LetterCounts {
    letters: usize,
    first_word: usize,
    second_word: usize,
}

impl LetterCounts {
    fn measure(mut ahead: Cursor<'_>) -> Parsed<Self> {
        let first_word = skip_word(&mut ahead)?;
        ahead.skip_separators()?;
        let second_word = skip_word(&mut ahead)?;
        let mut letters = first_word + second_word;
        loop {
            match ahead.skip_separators()? {
                Symbol::Letter(_) => letters += skip_word(&mut ahead)?,
                Symbol::Other(fault) => return ahead.fail(fault),
                _ => return Ok(Self { letters, first_word, second_word }),
            }
        }
    }
}

fn skip_word(cursor: &mut Cursor<'_>) -> Parsed<usize> {
    let mut letters = 0;
    while let Symbol::Letter(_) = cursor.peek()? {
        let run = cursor.letters(usize::MAX).len();
        cursor.bump_ascii(run);
        letters += run;
    }
    Ok(letters)
}

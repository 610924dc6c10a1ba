//! Finding the next header after a fault.

use super::cursor::{Cursor, Parsed, Symbol};

/// Skips to the next thing that looks like a header, even a broken one, or to the end of the file.
/// If the fault was `in_header`, the remaining numbers on its line are skipped.
pub(super) fn to_next_header(cursor: &mut Cursor<'_>, mut in_header: bool) -> Parsed<()> {
    loop {
        match cursor.skip_separators()? {
            Symbol::End => return Ok(()),
            Symbol::Digit(_) if !in_header && is_header(*cursor)? => return Ok(()),
            Symbol::Digit(_) => {
                cursor.number()?;
                in_header = true;
            }
            Symbol::LineEnd => {
                cursor.end_line();
                in_header = false;
            }
            Symbol::Letter(_) => {
                cursor.bump();
                in_header = false;
            }
            _ => cursor.bump(),
        }
    }
}

/// Whether three numbers on one line, or four on several, start here.
fn is_header(mut ahead: Cursor<'_>) -> Parsed<bool> {
    let line = ahead.location.line;
    let mut numbers = 0;
    loop {
        match ahead.skip_blanks()? {
            Symbol::Digit(_) if numbers == 3 || (numbers == 2 && ahead.location.line == line) => {
                return Ok(true);
            }
            Symbol::Digit(_) => {
                ahead.number()?;
                numbers += 1;
            }
            Symbol::Other(_) => ahead.bump(),
            _ => return Ok(false),
        }
    }
}

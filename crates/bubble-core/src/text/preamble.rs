//! The optional text before the first header: a title and a count of cases, in either order.

use super::cursor::{Cursor, Location, ParseError, Parsed, Symbol};
use super::{Fault, Remark};

/// A stated number of cases.
#[derive(Clone, Copy, Debug)]
pub(super) struct Count {
    pub cases: u64,
    pub location: Location,
}

/// Skips the preamble, up to the first header or the end of the file.
pub(super) fn parse(cursor: &mut Cursor<'_>) -> Parsed<Option<Count>> {
    let (mut title, mut count) = (None, None);
    loop {
        match (cursor.skip_blanks()?, title) {
            (Symbol::Digit(_), _) if count.is_none() && is_count(*cursor)? => {
                let location = cursor.location;
                cursor.note(Remark::CaseCount, location);
                count = Some(Count { cases: cursor.number()?, location });
            }
            (Symbol::End, Some(title)) if count.is_none() => {
                return Err(ParseError::Fault(Fault::NoHeader, title));
            }
            (Symbol::End, _) | (Symbol::Digit(_), Some(_)) => return Ok(count),
            (Symbol::Other(fault), Some(_)) => return cursor.fail(fault),
            (_, Some(_)) => return cursor.fail(Fault::NoHeader),
            (_, None) => {
                let start = cursor.location;
                let Some(end) = title_end(*cursor)? else { return Ok(count) };
                cursor.note(Remark::Title, start);
                (cursor.location, title) = (end, Some(start));
            }
        }
    }
}

/// Whether the next number is a count of cases. It is if it is alone on its line, unless it starts
/// a header that has one number on each line.
fn is_count(mut ahead: Cursor<'_>) -> Parsed<bool> {
    let mut lines = 0;
    while lines < 5 && matches!(ahead.skip_blanks()?, Symbol::Digit(_)) {
        ahead.number()?;
        match ahead.skip_separators()? {
            Symbol::LineEnd | Symbol::End => lines += 1,
            // The first row may share the line of a header's last number.
            Symbol::Letter(_) if lines >= 3 => {
                lines += 1;
                break;
            }
            _ => break,
        }
    }
    Ok(lines == 1 || lines == 5)
}

/// If a title starts at the cursor, returns where it ends.
fn title_end(mut ahead: Cursor<'_>) -> Parsed<Option<Location>> {
    let mut first_number = None;
    let (mut has_words, mut starts_with_words) = (false, false);
    loop {
        match ahead.peek()? {
            Symbol::Digit(_) if first_number.is_some() => {
                return Ok(first_number.filter(|_| starts_with_words));
            }
            Symbol::Digit(_) => {
                (first_number, starts_with_words) = (Some(ahead.location), has_words);
                ahead.number()?;
                continue;
            }
            Symbol::LineEnd | Symbol::End => {
                return Ok(Some(ahead.location).filter(|_| has_words || first_number.is_none()));
            }
            Symbol::Other(fault @ Fault::Character(c)) if c.is_control() => {
                return ahead.fail(fault);
            }
            Symbol::Other(Fault::Character(c)) => has_words |= c.is_alphabetic(),
            // A byte that is not UTF-8 is most likely a letter of some older encoding.
            Symbol::Letter(_) | Symbol::Other(_) => has_words = true,
            Symbol::Separator(_) => {}
        }
        ahead.bump();
    }
}

//! A file of boards' text. Each header starts a level.

use std::ops::ControlFlow;

use super::board::{BoardText, HEADER_HELP, Line};
use super::header::{is_meant_as_header, starts_with_size};
use super::{Entry, Item, Problem, offset_in, utf8_prefix};

pub fn read<'a, B>(
    bytes: &'a [u8],
    each: &mut impl FnMut(Item<'a>) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let (text, bad_byte) = utf8_prefix(bytes);
    // Files that were joined may each have had a byte order mark.
    let lines = text.split(['\n', '\r']).map(|line| line.trim_start_matches('\u{feff}'));
    let mut lines = lines.filter(|line| !line.trim().is_empty()).peekable();
    let mut title = lines.next_if(|line| !is_meant_as_header(line));
    while lines.next_if(|line| !is_meant_as_header(line)).is_some() {}

    let mut number = 0;
    while let Some(header) = lines.next() {
        number += 1;
        if let Some(title) = title.take() {
            let help = "remove it; a board's text has no title, but a level in a pack has a `name`";
            let fault = Problem::fault(title, "there is text above the header", help);
            each(Item::Problem(fault.in_level(number, None)))?;
        }
        let (mut source, mut above) = (BoardText::new(Line::Plain(header)), header);
        while let Some(line) = lines.next_if(|line| !is_meant_as_header(line)) {
            // A line that stands apart from this board and touches the next is not a row.
            let touches_header = |next: &&str| starts_with_size(next) && touch(text, line, next);
            if !touch(text, above, line) && lines.peek().is_some_and(touches_header) {
                title = Some(line);
            } else {
                source.push(Line::Plain(line));
            }
            above = line;
        }
        if bad_byte.is_some() && lines.peek().is_none() {
            break;
        }
        each(match source.parse() {
            Ok(level) => Item::Level(Entry { number, level, source }),
            Err(fault) => Item::Problem(fault.in_level(number, None)),
        })?;
    }
    let no_header =
        title.map(|line| Problem::fault(line, "expected a board's header", HEADER_HELP));
    bad_byte.or(no_header).map_or(ControlFlow::Continue(()), |fault| each(Item::Problem(fault)))
}

/// Whether no blank line lies between two lines of `text`.
fn touch(text: &str, upper: &str, lower: &str) -> bool {
    let between = &text[offset_in(text, upper) + upper.len()..offset_in(text, lower)];
    matches!(between.trim_end_matches('\u{feff}'), "\n" | "\r" | "\r\n")
}

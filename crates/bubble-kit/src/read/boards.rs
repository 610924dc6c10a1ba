//! A board file. Each header starts a level.

use std::ops::ControlFlow;

use super::board::{BoardLine, BoardText, HEADER_HELP, looks_like_header, starts_with_size};
use super::item::WrittenLevel;
use super::{Item, LevelItem, utf8_prefix};
use crate::diagnostic::{Source, offset_in};

pub fn read<B>(
    source: &Source<'_>,
    each: &mut impl FnMut(Item<'_>) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let (text, bad_byte) = utf8_prefix(source);
    // Files that were joined may each have had a byte order mark.
    let lines = text.split(['\n', '\r']).map(|line| line.trim_start_matches('\u{feff}'));
    let mut lines = lines.filter(|line| !line.trim().is_empty()).peekable();
    let mut title = lines.next_if(|line| !looks_like_header(line));
    while lines.next_if(|line| !looks_like_header(line)).is_some() {}

    let mut number = 0;
    while let Some(header) = lines.next() {
        number += 1;
        if let Some(title) = title.take() {
            let help = "remove it; a board file has no titles, but a level in a pack has a `name`";
            let fault = source.error(title, "there is text above the header", help);
            each(Item::Diagnostic(fault.in_level(number, None)))?;
        }
        let (mut board, mut above) = (BoardText::new(source, BoardLine::Plain(header)), header);
        while let Some(line) = lines.next_if(|line| !looks_like_header(line)) {
            // A line that stands apart from this board and touches the next is not a row.
            let touches_header = |next: &&str| starts_with_size(next) && touch(text, line, next);
            if !touch(text, above, line) && lines.peek().is_some_and(touches_header) {
                title = Some(line);
            } else {
                board.push(BoardLine::Plain(line));
            }
            above = line;
        }
        if bad_byte.is_some() && lines.peek().is_none() {
            break;
        }
        each(match board.parse() {
            Ok(level) => {
                Item::Level(LevelItem { number, level, written: WrittenLevel::Board(board) })
            }
            Err(fault) => Item::Diagnostic(fault.in_level(number, None)),
        })?;
    }
    let no_header = title.map(|line| source.error(line, "expected a board's header", HEADER_HELP));
    bad_byte.or(no_header).map_or(ControlFlow::Continue(()), |fault| each(Item::Diagnostic(fault)))
}

/// Whether no blank line lies between two lines of `text`.
fn touch(text: &str, upper: &str, lower: &str) -> bool {
    let between = &text[offset_in(text, upper) + upper.len()..offset_in(text, lower)];
    matches!(between.trim_end_matches('\u{feff}'), "\n" | "\r" | "\r\n")
}

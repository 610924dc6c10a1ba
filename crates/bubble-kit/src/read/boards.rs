//! A board file. Each header starts a level.

use std::ops::ControlFlow;

use super::board::{BoardLine, BoardText, HEADER_HELP, looks_like_header, starts_with_size};
use super::item::WrittenLevel;
use super::{Item, LevelItem, utf8_prefix};
use crate::diagnostic::Source;

pub fn read<B>(
    source: &Source<'_>,
    each: &mut impl FnMut(Item<'_>) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let (text, bad_byte) = utf8_prefix(source);
    let mut lines = lines(text).peekable();
    let is_no_header = |line: &BoardLine<'_>| !looks_like_header(&line.text);
    let mut title = lines.next_if(is_no_header).map(|line| line.start);
    while lines.next_if(is_no_header).is_some() {}

    let mut number = 0;
    while let Some(header) = lines.next() {
        number += 1;
        if let Some(title) = title.take() {
            let help = "remove it; a board file has no titles, but a level in a pack has a `name`";
            let fault = source.error_at(title, "there is text above the header", help);
            each(Item::Diagnostic(fault.in_level(number, None)))?;
        }
        let mut end_above = header.start + header.text.len();
        let mut board = BoardText::new(source, header);
        while let Some(line) = lines.next_if(is_no_header) {
            // A line that stands apart from this board and touches the next is not a row.
            let end = line.start + line.text.len();
            let touches_header = |next: &BoardLine<'_>| {
                starts_with_size(&next.text) && is_one_line_end(&text[end..next.start])
            };
            if !is_one_line_end(&text[end_above..line.start])
                && lines.peek().is_some_and(touches_header)
            {
                title = Some(line.start);
            } else {
                board.push(line);
            }
            end_above = end;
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
    let no_header =
        title.map(|start| source.error_at(start, "expected a board's header", HEADER_HELP));
    bad_byte.or(no_header).map_or(ControlFlow::Continue(()), |fault| each(Item::Diagnostic(fault)))
}

/// The lines that are not blank.
fn lines(text: &str) -> impl Iterator<Item = BoardLine<'_>> {
    let mut next = 0;
    text.split(['\n', '\r']).filter_map(move |line| {
        let end = next + line.len();
        next = end + 1;
        // Files that were joined may each have had a byte order mark.
        let text = line.trim_start_matches('\u{feff}');
        (!text.trim().is_empty()).then(|| BoardLine {
            start: end - text.len(),
            text: text.into(),
            json: None,
        })
    })
}

/// Whether the text between two lines holds no blank line.
fn is_one_line_end(between: &str) -> bool {
    matches!(between.trim_end_matches('\u{feff}'), "\n" | "\r" | "\r\n")
}

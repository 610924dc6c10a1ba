//! One line of a board's text.

use super::{Cause, FLIPPED, LAYOUTS, ParseBoardError};
use crate::Grid;

/// A line that is being parsed. As an iterator, it yields its cells.
#[derive(Clone, Copy)]
pub(super) struct LineParser<'a> {
    text: &'a str,
    /// What is left to read. It never starts with a space.
    rest: &'a str,
    number: usize,
}

impl<'a> LineParser<'a> {
    pub fn new(text: &'a str, number: usize) -> Self {
        Self { text, rest: text.trim_start(), number }
    }

    pub fn is_blank(&self) -> bool {
        self.rest.is_empty()
    }

    /// Parses the line as a header. Returns `None` unless it starts with a size such as `12x8`.
    pub fn header(
        mut self,
        max_rows: usize,
        max_cols: usize,
    ) -> Result<Option<Grid>, ParseBoardError> {
        let size = self.word().split_once('x');
        let Some((Ok(rows), Ok(cols))) = size.map(|(rows, cols)| (rows.parse(), cols.parse()))
        else {
            return Ok(None);
        };
        if !(1..=max_rows).contains(&rows) || !(2..=max_cols).contains(&cols) {
            return Err(self.error(Cause::Size { max_rows, max_cols }));
        }
        let name = self.next_word();
        let layout = LAYOUTS.iter().find(|(_, known)| known.eq_ignore_ascii_case(name));
        let &(layout, _) = layout.ok_or(self.error(Cause::Header))?;
        let top_indented = self.next_word().eq_ignore_ascii_case(FLIPPED);
        if top_indented {
            self.next_word();
        }
        if !self.is_blank() {
            return Err(self.error(Cause::Header));
        }
        Ok(Some(Grid { rows, cols, layout, top_indented }))
    }

    fn word(&self) -> &'a str {
        self.rest.split_whitespace().next().unwrap_or_default()
    }

    fn next_word(&mut self) -> &'a str {
        self.skip_bytes(self.word().len());
        self.word()
    }

    fn skip_bytes(&mut self, bytes: usize) {
        self.rest = self.rest[bytes..].trim_start();
    }

    pub fn error(&self, cause: Cause) -> ParseBoardError {
        let column = self.text[..self.text.len() - self.rest.len()].chars().count() + 1;
        ParseBoardError { line: self.number, column, cause }
    }
}

impl Iterator for LineParser<'_> {
    type Item = Result<Option<u8>, ParseBoardError>;

    fn next(&mut self) -> Option<Self::Item> {
        let first = self.rest.chars().next()?;
        let digits = self.rest.strip_prefix("\\x").and_then(|rest| rest.get(..2));
        let digits = digits.filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()));
        let (cell, length) = match (first, digits) {
            (_, Some(digits)) => (u8::from_str_radix(digits, 16).ok(), 4),
            ('.' | '-', _) => (None, 1),
            _ if first.is_ascii_graphic() && first != '\\' => (Some(first as u8), 1),
            _ => {
                let error = self.error(Cause::Cell(first));
                self.rest = "";
                return Some(Err(error));
            }
        };
        self.skip_bytes(length);
        Some(Ok(cell))
    }
}

//! From a line to its cells, and from a cell to its token.

use std::borrow::Cow;
use std::cell::RefCell;
use std::ops::RangeInclusive;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::game_file::file_text::Span;

/// An emoji may be followed by this character, which only asks for colour.
const VARIATION_SELECTOR: char = '\u{fe0f}';

pub struct Splitter {
    pub separator: String,
    columns: RangeInclusive<usize>,
    /// Whether a blank field is a token or, with no separator, a space is. If not, it is padding.
    pub has_blank_cells: bool,
    /// For lines with quotes. Building it is slow, so it is used again.
    csv: Option<RefCell<Reader>>,
}

impl Splitter {
    pub fn new(
        separator: &str,
        columns: Option<RangeInclusive<usize>>,
        has_blank_cells: bool,
    ) -> Self {
        let csv = match *separator.as_bytes() {
            [delimiter] if delimiter != b' ' => {
                Some(ReaderBuilder::new().delimiter(delimiter).build().into())
            }
            _ => None,
        };
        Self {
            separator: separator.into(),
            columns: columns.unwrap_or(1..=usize::MAX),
            has_blank_cells,
            csv,
        }
    }

    /// Whether cells are told apart by their position or by spaces, so that a blank field cannot be seen.
    pub fn is_spaced(&self) -> bool {
        matches!(&*self.separator, "" | " ")
    }

    /// Whether a line has nothing in it. A spreadsheet writes such a line as `,,,`.
    pub fn is_blank(&self, line: &str) -> bool {
        line.chars().all(|c| {
            c.is_whitespace() || self.csv.is_some() && c == '"' || self.separator.contains(c)
        })
    }

    /// The cells of a line, without padding.
    pub fn cells(&self, line: &str) -> Vec<Span> {
        let mut cells = self.fields(line);
        cells.truncate(*self.columns.end());
        cells.drain(..cells.len().min(self.columns.start() - 1));
        while cells
            .pop_if(|cell| !self.has_blank_cells && normalise(&line[cell.clone()]).is_empty())
            .is_some()
        {}
        cells
    }

    pub fn token<'a>(&self, written: &'a str) -> Cow<'a, str> {
        if self.separator.is_empty() && written == " " {
            written.into()
        } else {
            normalise(written)
        }
    }

    fn fields(&self, line: &str) -> Vec<Span> {
        let mut fields: Vec<Span> = Vec::new();
        if self.is_spaced() {
            let indent = line.len() - line.trim_start().len();
            let skipped =
                if self.separator.is_empty() && self.has_blank_cells { 0 } else { indent };
            for (start, c) in line.char_indices().filter(|&(start, _)| start >= skipped) {
                let joins = !self.separator.is_empty() || c == VARIATION_SELECTOR;
                match fields.last_mut() {
                    _ if c.is_whitespace() && !self.separator.is_empty() => {}
                    Some(field) if joins && field.end == start => field.end += c.len_utf8(),
                    _ => fields.push(start..start + c.len_utf8()),
                }
            }
            return fields;
        }
        let mut start = 0;
        while start <= line.len() {
            let field = &line[start..start + self.field_length(&line[start..])];
            // A blank field keeps its spaces, since a game may write its empty cell as a space.
            let (indent, length) = (field.len() - field.trim_start().len(), field.trim().len());
            fields.push(if length == 0 {
                start..start + field.len()
            } else {
                start + indent..start + indent + length
            });
            start += field.len() + self.separator.len();
        }
        // A row of a Markdown table has a bar at each end.
        if self.separator == "|"
            && line.trim().len() > 1
            && line.trim().starts_with('|')
            && line.trim().ends_with('|')
        {
            fields.pop();
            fields.remove(0);
        }
        fields
    }

    /// The number of bytes before the first separator that is not in quotes.
    fn field_length(&self, rest: &str) -> usize {
        let Some(csv) = self.csv.as_ref().filter(|_| rest.starts_with('"')) else {
            return rest.find(&self.separator).unwrap_or(rest.len());
        };
        let (mut csv, mut length) = (csv.borrow_mut(), 0);
        csv.reset();
        loop {
            let (result, read, _) = csv.read_field(&rest.as_bytes()[length..], &mut [0; 64]);
            length += read;
            match result {
                ReadFieldResult::OutputFull => {}
                ReadFieldResult::Field { record_end: false } => return length - 1,
                _ => return rest.len(),
            }
        }
    }
}

/// Removes a token's spaces and quotes, and writes a whole number plainly. Tools that hold numbers as
/// floats write 3 as `3.0` or `3.000e+00`, and a Chinese or Japanese keyboard may type `３`.
pub fn normalise(token: &str) -> Cow<'_, str> {
    let token = token.trim().trim_end_matches(VARIATION_SELECTOR);
    let token =
        token.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map_or(token, str::trim);
    let narrow = |c: char| char::from_digit(u32::from(c).checked_sub(u32::from('０'))?, 10);
    if let Some(digits) = token.chars().map(narrow).collect::<Option<String>>() {
        return digits.into();
    }
    let is_float = token.contains(['.', '+']) && !token.starts_with(['.', '+']);
    match is_float.then(|| token.parse::<f64>()) {
        Some(Ok(number)) if number.fract() == 0.0 && number.abs() < 1e15 => {
            (number as i64).to_string().into()
        }
        _ => token.into(),
    }
}

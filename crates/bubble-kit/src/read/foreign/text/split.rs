//! From a line to its cells.

use csv_core::{ReadFieldResult, ReaderBuilder};

use crate::read::foreign::table::{is_integer, normalise};

/// A longer cell is prose.
const MAX_CELL_BYTES: usize = 40;

/// What stands between the cells of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    Comma,
    Semicolon,
    Tab,
    Spaces,
    Nothing,
}

impl Separator {
    /// Where two read the same lines, the earlier is meant.
    pub const ALL: [Self; 5] =
        [Self::Comma, Self::Semicolon, Self::Tab, Self::Spaces, Self::Nothing];

    pub const fn description(self) -> &'static str {
        match self {
            Self::Comma => "with commas between cells",
            Self::Semicolon => "with semicolons between cells",
            Self::Tab => "with tabs between cells",
            Self::Spaces => "with spaces between cells",
            Self::Nothing => "with a character for each cell",
        }
    }

    pub const fn delimiter(self) -> Option<u8> {
        match self {
            Self::Comma => Some(b','),
            Self::Semicolon => Some(b';'),
            Self::Tab => Some(b'\t'),
            Self::Spaces | Self::Nothing => None,
        }
    }

    /// The cells of each line, or none if the line cannot be a row.
    pub fn split<'a>(self, lines: impl Iterator<Item = &'a str>) -> Vec<Vec<&'a str>> {
        let mut csv = self.delimiter().map(|it| ReaderBuilder::new().delimiter(it).build());
        let split = |line: &'a str| {
            let cells = match &mut csv {
                Some(csv) => fields(csv, line),
                None if self == Self::Spaces => line.split_whitespace().map(normalise).collect(),
                None => characters(line.trim()).collect(),
            };
            let is_cell =
                |cell: &&str| is_cell(cell) && !(self == Self::Nothing && cell.trim().is_empty());
            // In a grid of two columns, a short row is a single character.
            let is_row = cells.len() > 1 || line.trim().len() == 1;
            if is_row && cells.iter().all(is_cell) { cells } else { Vec::new() }
        };
        lines.map(split).collect()
    }

    /// What the cells would be in a row that was typed with a slip, such as another separator.
    pub fn split_loosely(self, line: &str) -> Vec<&str> {
        let words = line.split(is_separator).filter(|word| !word.is_empty());
        match self {
            Self::Nothing => words.flat_map(characters).collect(),
            _ => words.map(normalise).collect(),
        }
    }
}

pub fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';')
}

/// Whether it is a name, as against a number or a single character.
pub fn is_word(cell: &str) -> bool {
    cell.chars().nth(1).is_some() && !is_integer(cell)
}

pub fn is_cell(cell: &str) -> bool {
    // A name may be `light blue`, but `1 2` lacks a separator and `[1` is source code.
    let is_name = |part: &str| is_word(part) && part.chars().all(char::is_alphabetic);
    cell.len() <= MAX_CELL_BYTES
        && !cell.contains([',', ';', '"'])
        && !(is_word(cell) && cell.contains(['[', ']', '{', '}', '(', ')']))
        && (!cell.contains(char::is_whitespace) || cell.split(' ').all(is_name))
}

fn characters(text: &str) -> impl Iterator<Item = &str> {
    // That one only chooses how the emoji before it looks.
    text.split_inclusive(|_| true).filter(|&character| character != "\u{fe0f}")
}

/// The reader only finds where each field ends, so that cells stay slices of the line.
fn fields<'a>(csv: &mut csv_core::Reader, mut line: &'a str) -> Vec<&'a str> {
    csv.reset();
    let mut fields = Vec::new();
    loop {
        let (result, length, _) = csv.read_field(line.as_bytes(), &mut [0; 4 * MAX_CELL_BYTES]);
        if !matches!(result, ReadFieldResult::Field { record_end: false }) {
            fields.push(normalise(line));
            return fields;
        }
        fields.push(normalise(&line[..length - 1]));
        line = &line[length..];
    }
}

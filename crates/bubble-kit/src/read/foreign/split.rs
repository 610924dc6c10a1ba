//! From a line to its cells.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::table::{Cell, is_word};

/// A longer cell is prose.
const MAX_CELL_BYTES: usize = 40;
/// The delimiters that are recognised without `--separator`.
const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

/// What stands between the cells of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    /// This character. A blank field between two of them is a cell.
    Delimiter(char),
    /// One space or more.
    Spaces,
    /// Nothing: each character is a cell.
    None,
}

impl Separator {
    /// The separators to try in a file. Where two read it equally well, the later is meant.
    pub(super) fn usual() -> impl Iterator<Item = Self> {
        [Self::None, Self::Spaces]
            .into_iter()
            .chain(DELIMITERS.into_iter().rev().map(Self::Delimiter))
    }

    /// Every field of a line, whether or not it could be a cell.
    pub(super) fn fields(self, line: &str) -> Vec<Cell<'_>> {
        let line = if self == Self::Delimiter('\t') { line } else { line.trim() };
        match self {
            Self::Delimiter(delimiter) => {
                let is_framed = delimiter == '|'
                    && line.len() > 1
                    && line.starts_with('|')
                    && line.ends_with('|');
                let line = if is_framed { &line[1..line.len() - 1] } else { line };
                // A quoted field that holds the delimiter is cut in two, but it is no cell anyway.
                line.split(delimiter).map(|field| Cell::new(field.trim())).collect()
            }
            Self::Spaces => line.split_whitespace().map(Cell::new).collect(),
            Self::None => characters(line).map(Cell::new).collect(),
        }
    }

    /// Whether a field could be a cell. A name may be `light blue`, but `1 2` lacks a separator,
    /// `rows:` is a label, and `[1` is source code.
    pub(super) fn allows(self, cell: &Cell<'_>) -> bool {
        let token = &*cell.token;
        let is_name = |part: &str| is_word(part) && part.chars().all(char::is_alphabetic);
        let is_code = token.contains(['[', ']', '{', '}', '(', ')', '='])
            || token.ends_with(':')
            || token.starts_with("//");
        let has_delimiter = token.contains(|c| c == '"' || DELIMITERS.contains(&c));
        let is_space = self == Self::None && token.is_empty();
        let is_phrase = token.contains(char::is_whitespace) && !token.split(' ').all(is_name);
        !(token.len() > MAX_CELL_BYTES
            || has_delimiter
            || is_code && token.len() > 1
            || is_space
            || is_phrase)
    }

    /// The tokens of a line that may have a typing error, such as a wrong or missing separator.
    pub(super) fn loose_fields(self, line: &str) -> Vec<Cell<'_>> {
        let is_gap =
            |c: char| c.is_whitespace() || DELIMITERS.contains(&c) || self == Self::Delimiter(c);
        let words = line.split(is_gap).filter(|word| !word.is_empty());
        match self {
            Self::None => words.flat_map(characters).map(Cell::new).collect(),
            _ => words.map(Cell::new).collect(),
        }
    }
}

/// Splits text into characters. An emoji keeps the variation selector that follows it.
fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.char_indices().filter(|&(_, c)| c != '\u{fe0f}').map(move |(start, character)| {
        let end = start + character.len_utf8();
        &text[start..end + if text[end..].starts_with('\u{fe0f}') { 3 } else { 0 }]
    })
}

/// Parses the value of `--separator`.
impl FromStr for Separator {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "none" => Ok(Self::None),
            "space" | " " => Ok(Self::Spaces),
            "tab" | r"\t" => Ok(Self::Delimiter('\t')),
            _ => text
                .parse()
                .map(Self::Delimiter)
                .or(Err("expected one character, `tab`, `space` or `none`")),
        }
    }
}

/// Writes words such as "with commas between cells".
impl Display for Separator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Delimiter(',') => f.write_str("with commas between cells"),
            Self::Delimiter(';') => f.write_str("with semicolons between cells"),
            Self::Delimiter('\t') => f.write_str("with tabs between cells"),
            Self::Delimiter(other) => write!(f, "with `{}` between cells", other.escape_debug()),
            Self::Spaces => f.write_str("with spaces between cells"),
            Self::None => f.write_str("with a character for each cell"),
        }
    }
}

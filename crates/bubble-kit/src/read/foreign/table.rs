//! Rows of cells, from any kind of file. Each part is a slice of the file, so that an error can point
//! at it and `export` can replace it.

use std::borrow::Cow;
use std::collections::BTreeSet;

use crate::read::json::Member;

/// One grid in a file.
pub(crate) struct Table<'a> {
    /// Where the grid is, in words, such as "lines 2-9, with commas between cells".
    pub origin: String,
    /// There is at least one.
    pub rows: Vec<Row<'a>>,
    /// The grid with all that belongs to it alone: its title lines, or the JSON object around it.
    pub extent: &'a str,
    /// The level's shot limit, and the text of that number.
    pub shot_limit: Option<(u32, &'a str)>,
    /// The other members of the JSON objects in `extent`, nearest first.
    pub members: Vec<Member<'a>>,
}

pub(crate) struct Row<'a> {
    /// The whole line, JSON array or JSON string.
    pub text: &'a str,
    /// The number of spaces before the first cell, where that could show an indented row.
    pub indent: usize,
    pub cells: Vec<Cell<'a>>,
}

#[derive(Clone)]
pub(crate) struct Cell<'a> {
    /// The cell's text, [normalised](normalise).
    pub token: Cow<'a, str>,
    /// The cell's text as it is written.
    pub written: &'a str,
}

impl<'a> Cell<'a> {
    pub fn new(written: &'a str) -> Self {
        Self { token: normalise(written), written }
    }

    pub fn is_blank(&self) -> bool {
        self.token.is_empty()
    }
}

impl Row<'_> {
    pub fn tokens(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(|cell| &*cell.token)
    }
}

/// Removes a token's spaces and quotes, and writes a whole number plainly: tools that hold numbers
/// as floats write 3 as `3.0` or `3.000e+00`.
pub(crate) fn normalise(token: &str) -> Cow<'_, str> {
    let token = token.trim().trim_end_matches('\u{fe0f}');
    let unquoted = token.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let token = unquoted.map_or(token, str::trim);
    if let Some(digits) =
        token.chars().map(narrow_digit).collect::<Option<String>>().filter(|it| !it.is_empty())
    {
        return digits.into();
    }
    let is_float = token.len() > 1 && token.contains(['.', '+']) && !token.starts_with(['.', '+']);
    match is_float.then(|| token.parse::<f64>()) {
        Some(Ok(number)) if number.fract() == 0.0 && number.abs() < 1e15 => {
            (number as i64).to_string().into()
        }
        _ => token.into(),
    }
}

/// The ASCII form of a full-width digit, as a Chinese or Japanese keyboard may type it.
fn narrow_digit(character: char) -> Option<char> {
    char::from_digit(u32::from(character).checked_sub(u32::from('０'))?, 10)
}

pub(super) fn is_number(token: &str) -> bool {
    token.parse::<i64>().is_ok()
}

/// Whether a token is a name, as opposed to a number or a single character.
pub(super) fn is_word(token: &str) -> bool {
    token.chars().nth(1).is_some() && token.contains(char::is_alphabetic)
}

/// The number of `tokens` that repeat an earlier one.
pub(super) fn repeats<'t>(tokens: impl Iterator<Item = &'t str>) -> usize {
    let mut seen = BTreeSet::new();
    tokens.filter(|&token| !seen.insert(token)).count()
}

/// Whether tokens repeat as a level's colours do. Prose and tables of data hardly repeat.
pub(super) fn has_repeats<'t>(tokens: impl Iterator<Item = &'t str> + Clone) -> bool {
    let count = tokens.clone().count();
    let fewest = match count {
        ..8 => 1,
        8..20 => count.div_ceil(3),
        _ => count.div_ceil(2),
    };
    repeats(tokens) >= fewest
}

/// Whether tokens count up or down by one, as in `0 1 2`, `A B C` or `row1 row2 row3`.
pub(super) fn is_counting<'t>(tokens: impl Iterator<Item = &'t str>) -> bool {
    let split = |token: &'t str| match *token.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(("letter", i64::from(letter))),
        _ => {
            let prefix = token.trim_end_matches(|c: char| c.is_ascii_digit());
            Some((prefix, token[prefix.len()..].parse().ok()?))
        }
    };
    let Some(parts) = tokens.map(split).collect::<Option<Vec<_>>>() else { return false };
    let steps_by =
        |step| parts.windows(2).all(|it| it[0].0 == it[1].0 && it[1].1 - it[0].1 == step);
    parts.len() > 1 && (steps_by(1) || steps_by(-1))
}

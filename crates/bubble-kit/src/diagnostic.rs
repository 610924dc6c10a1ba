//! [`Diagnostic`], a problem in a file as it is shown to the user.

use std::cell::Cell;
use std::fmt::Display;

use bubble_core::text::{Remark, Spot};

use crate::wording::{bracketed, clean};

/// How many characters of a long line are kept on each side of the problem.
const SHOWN_CHARACTERS: usize = 40;
/// Enough bytes for one character more than is shown.
const SHOWN_BYTES: usize = 4 * (SHOWN_CHARACTERS + 1);

/// How much a message matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The file cannot be used as it is.
    Error,
    /// The file was read, but may not say what was meant.
    Warning,
    /// Nothing is wrong, but the user may want to know.
    Note,
}

/// What a file's boards are called.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Kind {
    /// Cases of the contest problem.
    #[default]
    Case,
    /// Levels of a game.
    Level,
}

impl Kind {
    /// "case" or "level".
    pub const fn noun(self) -> &'static str {
        match self {
            Self::Case => "case",
            Self::Level => "level",
        }
    }

    /// "Case 3", "Level 3" or "Level 3 (Arch)". The result is safe to print.
    pub fn title(self, number: u64, name: Option<&str>) -> String {
        match self {
            Self::Case => format!("Case {number}{}", bracketed(name)),
            Self::Level => format!("Level {number}{}", bracketed(name)),
        }
    }
}

/// A problem's place, its cause and its likely fix. The file's own text in it has been [`clean`]ed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// How much the problem matters.
    pub severity: Severity,
    /// What is wrong.
    pub cause: String,
    /// A few words to put beside the place. It may be empty.
    pub label: String,
    /// The likely fix.
    pub help: Option<String>,
    /// The remark of the core's reader that this reports, if any.
    pub remark: Option<Remark>,
    /// The case or level that has the problem, counted from 1.
    pub within: Option<(Kind, u64)>,
    /// That level's name, which only [`headline`](Self::headline) cleans.
    name: Option<String>,
    /// The line, from 1.
    pub line: u64,
    /// The character in the line, from 1.
    pub column: u64,
    /// The line before the place. `...` stands for what was cut from a long line.
    pub before: String,
    /// The line from the place on, cut in the same way.
    pub after: String,
}

impl Diagnostic {
    /// An error at a place that the core's reader found, in a file of this `kind`.
    pub(crate) fn at_spot(cause: impl Display, spot: Spot<'_>, kind: Kind) -> Self {
        let within = spot.case.map(|number| (kind, number));
        Self { within, ..Self::in_line(cause, spot.line, spot.column, spot.before, spot.after) }
    }

    fn in_line(cause: impl Display, line: u64, column: u64, before: &[u8], after: &[u8]) -> Self {
        let characters = |bytes| String::from_utf8_lossy(bytes).chars().collect::<Vec<_>>();
        let (before, after) = (characters(before), characters(after));
        let head = &before[before.len().saturating_sub(SHOWN_CHARACTERS)..];
        let tail = &after[..after.len().min(SHOWN_CHARACTERS)];
        let dots = |is_cut: bool| if is_cut { "..." } else { "" };
        let text = |characters: &[char]| clean(&String::from_iter(characters));
        Self {
            severity: Severity::Error,
            cause: clean(&cause.to_string()),
            label: String::new(),
            help: None,

            remark: None,
            within: None,
            name: None,
            line,
            column,
            before: format!("{}{}", dots((head.len() as u64) < column - 1), text(head)),
            after: format!("{}{}", text(tail), dots(tail.len() < after.len())),
        }
    }

    pub(crate) fn with_help(self, help: impl Display) -> Self {
        Self { help: Some(clean(&help.to_string())), ..self }
    }

    pub(crate) fn in_level(self, number: u64, name: Option<&str>) -> Self {
        Self { within: Some((Kind::Level, number)), name: name.map(String::from), ..self }
    }

    /// The same message, with another severity.
    #[must_use]
    pub fn with_severity(self, severity: Severity) -> Self {
        Self { severity, ..self }
    }

    /// Whether the file cannot be used as it is.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Whether this only notes harmless spelling, such as CRLF line ends. Only `validate` shows those.
    pub fn is_about_spelling(&self) -> bool {
        self.severity == Severity::Note && self.remark.is_some()
    }

    /// The cause, after the case or level that has it: "case 2: row 3 of 3 is missing".
    pub fn headline(&self) -> String {
        let Some((kind, number)) = self.within else { return self.cause.clone() };
        format!("{} {number}{}: {}", kind.noun(), bracketed(self.name.as_deref()), self.cause)
    }
}

/// A file's whole text. It turns an offset in that text into a diagnostic with a line and a column.
#[derive(Debug)]
pub(crate) struct Source<'a> {
    pub text: &'a [u8],
    /// The offset, line and column of the last diagnostic. Counting on from there keeps the time
    /// linear in a file with many problems.
    last: Cell<(usize, u64, u64)>,
}

impl<'a> Source<'a> {
    pub const fn new(text: &'a [u8]) -> Self {
        Self { text, last: Cell::new((0, 1, 1)) }
    }

    /// An error at the byte at `offset`.
    pub fn error_at(&self, offset: usize, cause: impl Display, help: impl Display) -> Diagnostic {
        let offset = offset.min(self.text.len());
        let (line, column) = self.locate(offset);
        let before = &self.text[offset.saturating_sub(SHOWN_BYTES)..offset];
        let after = &self.text[offset..self.text.len().min(offset + SHOWN_BYTES)];
        let before = before.rsplit(is_line_end).next().unwrap_or(before);
        let after = after.split(is_line_end).next().unwrap_or(after);
        Diagnostic::in_line(cause, line, column, before, after).with_help(help)
    }

    /// The line and column of the byte at `offset`.
    fn locate(&self, offset: usize) -> (u64, u64) {
        let (last, line, column) = self.last.get();
        let between = last.min(offset)..last.max(offset);
        let is_cr_of_crlf = |index: usize| self.text[index..].starts_with(b"\r\n");
        let ends_line = |&index: &usize| is_line_end(&self.text[index]) && !is_cr_of_crlf(index);
        let lines = between.clone().filter(ends_line).count() as u64;
        let characters =
            |bytes: &[u8]| bytes.iter().filter(|&&it| it & 0xC0 != 0x80).count() as u64;
        let step = |from, by| if offset < last { from - by } else { from + by };
        let column = if lines == 0 {
            step(column, characters(&self.text[between]))
        } else {
            let line_start = (0..offset).rfind(ends_line).map_or(0, |end| end + 1);
            1 + characters(&self.text[line_start..offset])
        };
        self.last.set((offset, step(line, lines), column));
        (step(line, lines), column)
    }
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// An error at an offset of a text. Its line and column are worked out only if it is shown.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub offset: usize,
    pub cause: String,
    pub help: String,
}

impl Fault {
    pub fn new(offset: usize, cause: impl Display, help: impl Display) -> Self {
        Self { offset, cause: cause.to_string(), help: help.to_string() }
    }

    pub fn in_source(&self, source: &Source<'_>) -> Diagnostic {
        source.error_at(self.offset, &self.cause, &self.help)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_does_not_depend_on_the_places_before_it() {
        let text = "aé\r\nb\r\rcd\n\néf".as_bytes();
        let fresh = |offset| Source::new(text).locate(offset);
        assert_eq!([3, 5, 9, 14].map(fresh), [(1, 3), (2, 1), (4, 2), (6, 2)]);
        let source = Source::new(text);
        for offset in
            (0..text.len()).flat_map(|first| (0..text.len()).flat_map(move |it| [first, it]))
        {
            assert_eq!(source.locate(offset), fresh(offset));
        }
    }
}

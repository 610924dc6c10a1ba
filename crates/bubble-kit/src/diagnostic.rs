//! A message about a place in a file.

use std::fmt::Display;

use bubble_core::text::{Fault, Remark, Spot};

use crate::read::advice;
pub use crate::read::kind::Kind;
use crate::wording::{bracketed, clean};

/// How many characters of a long line are kept on each side of the place.
const SHOWN: usize = 40;

/// How much a message matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The file cannot be used as it is.
    Error,
    /// It was read, but may not say what was meant.
    Warning,
    /// It is only worth knowing.
    Note,
}

/// A place, a cause and a cure. The file's own text in it has been [`clean`]ed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// How much it matters.
    pub severity: Severity,
    /// What is wrong.
    pub cause: String,
    /// A few words to put beside the place. It may be empty.
    pub label: String,
    /// The likely cure.
    pub help: Option<String>,
    /// The case or level that it is in, from 1.
    pub within: Option<(Kind, u64)>,
    /// That level's name, which only [`headline`](Self::headline) cleans.
    pub(crate) name: Option<String>,
    /// The line, from 1.
    pub line: u64,
    /// The character in the line, from 1.
    pub column: u64,
    /// The line before the place. `...` stands for what was cut from a long one.
    pub before: String,
    /// The line from the place on, cut likewise.
    pub after: String,
}

impl Diagnostic {
    /// An error at `spot`, in a file of this `kind`.
    pub(crate) fn new(cause: impl Display, spot: Spot<'_>, kind: Kind) -> Self {
        let within = spot.case.map(|number| (kind, number));
        Self { within, ..Self::in_line(cause, spot.line, spot.column, spot.before, spot.after) }
    }

    /// An error at a byte of a whole file.
    pub(crate) fn at_offset(cause: impl Display, text: &[u8], offset: usize) -> Self {
        let is_line_end = |byte: &u8| matches!(byte, b'\n' | b'\r');
        let (before, after) = text.split_at(offset);
        let line_ends = before.iter().filter(|byte| is_line_end(byte)).count()
            - before.windows(2).filter(|pair| pair == b"\r\n").count();
        let before = before.rsplit(is_line_end).next().unwrap_or(before);
        let after = after.split(is_line_end).next().unwrap_or(after);
        let is_continuation = |byte: u8| byte & 0xC0 == 0x80;
        let column = before.iter().filter(|&&byte| !is_continuation(byte)).count() + 1;
        Self::in_line(cause, line_ends as u64 + 1, column as u64, before, after)
    }

    fn in_line(cause: impl Display, line: u64, column: u64, before: &[u8], after: &[u8]) -> Self {
        // A line may be as long as the file. A character has at most four bytes.
        let enough = 4 * (SHOWN + 1);
        let characters = |bytes| String::from_utf8_lossy(bytes).chars().collect::<Vec<_>>();
        let before = characters(&before[before.len().saturating_sub(enough)..]);
        let after = characters(&after[..after.len().min(enough)]);
        let dots = |is_cut: bool| if is_cut { "..." } else { "" };
        let head: String = before[before.len().saturating_sub(SHOWN)..].iter().collect();
        let tail: String = after.iter().take(SHOWN).collect();
        let is_head_cut = (before.len().min(SHOWN) as u64) < column - 1;
        Self {
            severity: Severity::Error,
            cause: clean(&cause.to_string()),
            label: String::new(),
            help: None,
            within: None,
            name: None,
            line,
            column,
            before: format!("{}{}", dots(is_head_cut), clean(&head)),
            after: format!("{}{}", clean(&tail), dots(after.len() > SHOWN)),
        }
    }

    pub(crate) fn of_fault(fault: Fault, spot: Spot<'_>, kind: Kind) -> Self {
        let (label, help) = (advice::label(fault), advice::for_fault(fault, spot, kind));
        Self { label, help, ..Self::new(fault, spot, kind) }
    }

    pub(crate) fn of_remark(remark: Remark, spot: Spot<'_>, kind: Kind) -> Self {
        let severity = if remark.is_warning() { Severity::Warning } else { Severity::Note };
        Self {
            severity,
            ..Self::new(remark, spot, kind).with_help(advice::for_remark(remark, kind))
        }
    }

    pub(crate) fn with_help(self, help: &str) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// The same message, as an error.
    #[must_use]
    pub fn into_error(self) -> Self {
        Self { severity: Severity::Error, ..self }
    }

    /// The cause, after the case or level that has it: "case 2: row 3 of 3 is missing".
    pub fn headline(&self) -> String {
        let Some((kind, number)) = self.within else { return self.cause.clone() };
        format!("{} {number}{}: {}", kind.noun(), bracketed(self.name.as_deref()), self.cause)
    }
}

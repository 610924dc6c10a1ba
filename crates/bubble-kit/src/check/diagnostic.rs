//! A message about a place in a file.

use std::fmt::Display;

use bubble_core::text::{Fault, Remark, Spot};

use super::advice;
use crate::puzzle::Kind;
use crate::wording::clean;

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
    pub(super) fn new(cause: impl Display, spot: Spot<'_>, kind: Kind) -> Self {
        let before: Vec<char> = String::from_utf8_lossy(spot.before).chars().collect();
        let after: Vec<char> = String::from_utf8_lossy(spot.after).chars().collect();
        let dots = |is_cut: bool| if is_cut { "..." } else { "" };
        let head: String = before[before.len().saturating_sub(SHOWN)..].iter().collect();
        let tail: String = after.iter().take(SHOWN).collect();
        let is_head_cut = (before.len().min(SHOWN) as u64) < spot.column - 1;
        Self {
            severity: Severity::Error,
            cause: cause.to_string(),
            label: String::new(),
            help: None,
            within: spot.case.map(|number| (kind, number)),
            line: spot.line,
            column: spot.column,
            before: format!("{}{}", dots(is_head_cut), clean(&head)),
            after: format!("{}{}", clean(&tail), dots(after.len() > SHOWN)),
        }
    }

    pub(super) fn of_fault(fault: Fault, spot: Spot<'_>, kind: Kind) -> Self {
        let (label, help) = (advice::label(fault), advice::for_fault(fault, spot, kind));
        Self { label, help, ..Self::new(fault, spot, kind) }
    }

    pub(super) fn of_remark(remark: Remark, spot: Spot<'_>, kind: Kind) -> Self {
        let severity = if remark.is_warning() { Severity::Warning } else { Severity::Note };
        Self {
            severity,
            ..Self::new(remark, spot, kind).with_help(advice::for_remark(remark, kind))
        }
    }

    pub(super) fn with_help(self, help: &str) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// The same message, as an error.
    #[must_use]
    pub fn into_error(self) -> Self {
        Self { severity: Severity::Error, ..self }
    }

    /// The cause, after the case or level that has it: "case 2: row 3 of 3 is missing".
    pub fn headline(&self) -> String {
        match self.within {
            Some((kind, number)) => format!("{} {number}: {}", kind.noun(), self.cause),
            None => self.cause.clone(),
        }
    }
}

//! Contest files and Frozen Bubble's levels, which the core's [`Reader`] parses.

use bubble_core::text::{Fault, Reader, Remark, Spot, Step};

use super::item::WrittenLevel;
use super::{CaseItem, Item, LevelItem, advice};
use crate::diagnostic::{Diagnostic, Kind, Severity};

/// Turns the steps of the core's [`Reader`] into [`Item`]s. Use one decoder for each file.
#[derive(Clone, Debug, Default)]
pub struct StepDecoder {
    kind: Kind,
    has_capitals: bool,
    /// The line with the count of cases. A wrong count is found only at the end of the file.
    count_line: Option<String>,
}

impl StepDecoder {
    /// The item for the reader's next step. A caller may leave out the steps that are cases.
    #[inline]
    pub fn item<'a>(&mut self, step: &Step<'a>) -> Option<Item<'a>> {
        Some(match *step {
            Step::Case(case) => Item::Case(CaseItem { case, may_have_capitals: self.has_capitals }),
            Step::Level(text) => Item::Level(LevelItem {
                number: text.number(),
                level: (&text).into(),
                written: WrittenLevel::FrozenBubble(text),
            }),
            Step::Remark(remark, spot) => Item::Diagnostic(self.remark(remark, spot)),
            Step::Fault(fault, spot) => Item::Diagnostic(self.fault(fault, spot)),
            _ => return None,
        })
    }

    fn remark(&mut self, remark: Remark, spot: Spot<'_>) -> Diagnostic {
        let diagnostic = describe_remark(remark, spot, self.kind);
        match remark {
            Remark::LevelFile => self.kind = Kind::Level,
            Remark::Capitals => self.has_capitals = true,
            Remark::CaseCount => {
                self.count_line = Some(diagnostic.before.clone() + &diagnostic.after)
            }
            _ => {}
        }
        diagnostic
    }

    fn fault(&self, fault: Fault, spot: Spot<'_>) -> Diagnostic {
        let mut error = Diagnostic::at_spot(fault, spot, self.kind);
        error.label = advice::label(fault);
        error.help = advice::for_fault(fault, spot, self.kind);
        if let (Fault::WrongCount { .. }, Some(line)) = (fault, &self.count_line) {
            (error.before, error.after) = (String::new(), line.clone());
        }
        error
    }
}

pub(crate) fn describe_remark(remark: Remark, spot: Spot<'_>, kind: Kind) -> Diagnostic {
    let severity = if remark.is_warning() { Severity::Warning } else { Severity::Note };
    let mut diagnostic = Diagnostic::at_spot(remark, spot, kind).with_severity(severity);
    diagnostic.remark = Some(remark);
    diagnostic.with_help(advice::for_remark(remark, kind))
}

/// The error in the first case or level of `text`, if it has one.
pub(super) fn first_error(mut text: &[u8]) -> Option<Diagnostic> {
    let (mut reader, mut decoder) = (Reader::new(), StepDecoder::default());
    loop {
        match decoder.item(&reader.read(&mut text, true))? {
            Item::Diagnostic(error) if error.is_error() => return Some(error),
            Item::Diagnostic(_) => {}
            _ => return None,
        }
    }
}

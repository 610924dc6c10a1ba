use bubble_core::text::{Fault, Remark, Spot, Step};

use super::frozen_bubble::{first_row_of_zeros, zeros_warning};
use super::{Diagnostic, Kind, Severity};
use crate::Level;
use crate::Puzzle;

/// What a file's remarks have shown so far, which its later steps need.
///
/// ```
/// use bubble_core::text::{Reader, Step};
/// use bubble_kit::read::{FileContext};
///
/// let (mut reader, mut text) = (Reader::new(), b"2 2 2 1\nAA\nA\n".as_slice());
/// let (mut file, mut puzzles, mut messages) = (FileContext::default(), vec![], vec![]);
/// loop {
///     let step = reader.read(&mut text, true);
///     if let Step::End = step {
///         break;
///     }
///     file.observe(&step);
///     puzzles.extend(file.puzzle(&step));
///     messages.extend(file.problem(&step));
/// }
/// assert_eq!((puzzles[0].answer(), messages[0].line), (3, 2));
/// ```
#[derive(Clone, Debug, Default)]
pub struct FileContext {
    kind: Kind,
    has_capitals: bool,
    /// Kept because a wrong count is known only when its line is long gone.
    count: Option<Diagnostic>,
    /// The first level in which `0` may be meant as empty.
    level_of_zeros: Option<u64>,
}

impl FileContext {
    /// Call this with each step, before anything is asked about it.
    #[inline]
    pub fn observe(&mut self, step: &Step<'_>) {
        match *step {
            Step::Remark(Remark::LevelFile, _) => self.kind = Kind::Level,
            Step::Remark(Remark::Capitals, _) => self.has_capitals = true,
            Step::Remark(Remark::CaseCount, spot) => {
                self.count = Some(self.remark(Remark::CaseCount, spot));
            }
            Step::Level(level) if self.level_of_zeros.is_none() => {
                self.level_of_zeros = first_row_of_zeros(&level).map(|_| level.number());
            }
            _ => {}
        }
    }

    /// The step's case, spelled as in the file.
    pub fn puzzle(&self, step: &Step<'_>) -> Option<Puzzle> {
        match step {
            Step::Case(case) if self.has_capitals => Some(Puzzle::from_case_as_spelled(case)),
            Step::Case(case) => Some(Puzzle::from_case(case)),
            _ => None,
        }
    }

    /// The step's level, or its case as one.
    pub fn level(&self, step: &Step<'_>) -> Option<Level> {
        match step {
            Step::Level(level) => Some(level.into()),
            _ => self.puzzle(step).as_ref().map(Level::from),
        }
    }

    /// The step's error or warning, which whoever reads the file should be told.
    pub fn problem(&self, step: &Step<'_>) -> Option<Diagnostic> {
        match *step {
            Step::Fault(fault, spot) => Some(self.fault(fault, spot)),
            Step::Level(level) if self.level_of_zeros == Some(level.number()) => {
                zeros_warning(&level)
            }
            Step::Remark(remark, spot) => {
                Some(self.remark(remark, spot)).filter(|found| found.severity != Severity::Note)
            }
            _ => None,
        }
    }

    /// A remark, as a warning or a note.
    pub fn remark(&self, remark: Remark, spot: Spot<'_>) -> Diagnostic {
        Diagnostic::of_remark(remark, spot, self.kind)
    }

    pub(super) fn fault(&self, fault: Fault, spot: Spot<'_>) -> Diagnostic {
        let diagnostic = Diagnostic::of_fault(fault, spot, self.kind);
        match (fault, self.count.clone()) {
            (Fault::WrongCount { .. }, Some(Diagnostic { before, after, .. })) => {
                Diagnostic { before, after, ..diagnostic }
            }
            _ => diagnostic,
        }
    }
}

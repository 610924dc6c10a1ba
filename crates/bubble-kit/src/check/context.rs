use bubble_core::text::{Fault, Remark, Spot, Step};

use super::{Diagnostic, Severity};
use crate::puzzle::{Kind, Puzzle};

/// What a file's remarks have shown so far, which its later steps need.
///
/// ```
/// use bubble_core::text::{Reader, Step};
/// use bubble_kit::check::FileContext;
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
}

impl FileContext {
    /// Is shown each step, before anything is asked about it.
    #[inline]
    pub fn observe(&mut self, step: &Step<'_>) {
        match *step {
            Step::Remark(Remark::LevelFile, _) => self.kind = Kind::Level,
            Step::Remark(Remark::Capitals, _) => self.has_capitals = true,
            Step::Remark(Remark::CaseCount, spot) => {
                self.count = Some(self.remark(Remark::CaseCount, spot));
            }
            _ => {}
        }
    }

    /// What the file holds.
    pub const fn kind(&self) -> Kind {
        self.kind
    }

    /// The step's case or level, spelled as in the file.
    pub fn puzzle(&self, step: &Step<'_>) -> Option<Puzzle> {
        match step {
            Step::Case(case) if self.has_capitals => Some(Puzzle::from_case_as_spelled(case)),
            Step::Case(case) => Some(Puzzle::from_case(case)),
            Step::Level(level) => Some(Puzzle::from_level(level)),
            _ => None,
        }
    }

    /// The step's error or warning, which whoever reads the file should be told.
    pub fn problem(&self, step: &Step<'_>) -> Option<Diagnostic> {
        match *step {
            Step::Fault(fault, spot) => Some(self.fault(fault, spot)),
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

use bubble_core::Grid;
use bubble_core::text::{Fault, Remark, Spot, Step};

use super::promises::{self, is_about_a_promise};
use super::{Diagnostic, FileContext};
use crate::wording::counted;

/// The faults of a file past this many are only counted.
const MAX_SHOWN: u64 = 20;

/// Decides whether one file is valid: the format, the bounds, the shot on a bubble, and nothing
/// floating. Whatever has a warning is a fault here.
#[derive(Debug, Default)]
pub struct Validator {
    is_strict: bool,
    file: FileContext,
    faults: u64,
    boards: u64,
    pops: u64,
    /// Levels have none, being all of one size.
    largest: Option<Grid>,
    is_binary: bool,
}

impl Validator {
    /// A strict one accepts only a canonical contest file.
    pub fn new(is_strict: bool) -> Self {
        Self { is_strict, ..Self::default() }
    }

    /// Takes the reader's next step, and gives what there is to say about it.
    pub fn check(&mut self, step: &Step<'_>) -> Vec<Diagnostic> {
        self.file.observe(step);
        let mut found = Vec::new();
        for breach in promises::breaches(step) {
            found.extend(self.count_fault().then(|| breach.describe(step)).flatten());
        }
        match *step {
            Step::Case(case) => {
                self.boards += 1;
                self.pops += u64::from(case.total() > 0);
                let area = |grid: &Grid| grid.rows() * grid.cols();
                self.largest = [case.grid()].into_iter().chain(self.largest).max_by_key(area);
            }
            Step::Level(_) => self.boards += 1,
            Step::Remark(remark, spot) => found.extend(self.check_remark(remark, spot)),
            Step::Fault(fault, spot) => {
                found.extend(self.count_fault().then(|| self.file.fault(fault, spot)));
                let is_stray = matches!(fault, Fault::Character(_) | Fault::Byte(_));
                self.is_binary = self.boards == 0 && is_stray && spot.after.contains(&0);
            }
            _ => {}
        }
        found
    }

    fn check_remark(&mut self, remark: Remark, spot: Spot<'_>) -> Option<Diagnostic> {
        let diagnostic = self.file.remark(remark, spot);
        let fault = match remark {
            _ if is_about_a_promise(remark) => return None,
            Remark::LevelFile if self.is_strict => {
                diagnostic.with_help("only a contest file can be a judge's data")
            }
            _ if self.is_strict || remark.is_warning() => diagnostic,
            // What `scanf` cannot read is worth a note.
            Remark::ByteOrderMark
            | Remark::Separator
            | Remark::SpacedRow
            | Remark::JoinedHeader => {
                return Some(diagnostic);
            }
            _ => return None,
        };
        self.count_fault().then(|| fault.into_error())
    }

    /// Says whether this fault is still to be shown.
    fn count_fault(&mut self) -> bool {
        self.faults += 1;
        self.faults <= MAX_SHOWN
    }

    /// Whether the file is not text. Then nothing in it is a header, and reading on is pointless.
    pub const fn is_binary(&self) -> bool {
        self.is_binary
    }

    /// A few words on what a valid file holds, or on how many faults an invalid one has.
    pub fn summary(&self) -> Result<String, String> {
        let faults = counted(self.faults, "fault");
        match (self.faults, self.largest) {
            (0, None) => Ok(counted(self.boards, "level")),
            (0, Some(grid)) => {
                let (cases, rows, cols) = (counted(self.boards, "case"), grid.rows(), grid.cols());
                Ok(format!("{cases}, largest board {rows}x{cols}, {} pop", self.pops))
            }
            (..=MAX_SHOWN, _) => Err(faults),
            _ => Err(format!("{faults}, the first {MAX_SHOWN} shown")),
        }
    }
}

use bubble_core::text::{Case, Fault, Remark, Spot, Step};
use bubble_core::{Grid, Rules};

use super::frozen_bubble::Misreading;
use super::promises::{self, is_about_a_promise};
use super::{Diagnostic, Document, FileContext, Format, Item, Severity};
use crate::wording::counted;

/// The faults of a file past this many are only counted.
pub const MAX_FAULTS_SHOWN: usize = 20;

const ONLY_CONTEST_FILES: &str = "only a contest file can be a judge's data";

/// Decides whether one file is valid: the format, the bounds, the shot on a bubble, and nothing
/// floating. Whatever has a warning is a fault here.
#[derive(Debug, Default)]
pub struct Validator {
    is_strict: bool,
    /// For a file that has none of its own.
    rules: Rules,
    file: FileContext,
    misreadings_noted: Vec<Misreading>,
    faults: usize,
    boards: u64,
    pops: u64,
    /// The largest case.
    largest: Option<Grid>,
    is_binary: bool,
}

impl Validator {
    /// A strict one accepts only a canonical contest file.
    pub fn new(is_strict: bool) -> Self {
        Self { is_strict, ..Self::default() }
    }

    /// The same, with these rules for contest cases and Frozen Bubble's levels.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Takes the reader's next step, and gives what there is to say about it.
    pub fn check(&mut self, step: &Step<'_>) -> Vec<Diagnostic> {
        self.file.observe(step);
        let mut found = Vec::new();
        for broken in promises::of_step(step, &self.rules) {
            found.extend(self.count_fault().then(|| broken.describe(step)).flatten());
        }
        match *step {
            Step::Case(case) => {
                self.boards += 1;
                self.pops += u64::from(self.pops(&case));
                let area = |grid: &Grid| grid.rows() * grid.cols();
                self.largest = [case.grid()].into_iter().chain(self.largest).max_by_key(area);
            }
            Step::Level(level) => {
                self.boards += 1;
                // This warning is only a doubt about a sound level, so it is no fault.
                found.extend(self.file.problem(step));
                for misreading in Misreading::ALL {
                    if !self.misreadings_noted.contains(&misreading)
                        && let Some(note) = misreading.note(&level)
                    {
                        self.misreadings_noted.push(misreading);
                        found.push(note);
                    }
                }
            }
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

    /// Call this before a document's first item. A strict validator takes only contest files.
    pub fn check_format(&mut self, document: &Document<'_>) -> Option<Diagnostic> {
        let is_refused = self.is_strict && document.format() != Format::Grid && self.count_fault();
        is_refused.then(|| document.refusal().with_help(ONLY_CONTEST_FILES))
    }

    /// Takes the next item of a pack or of boards' text, and gives what there is to say about it.
    pub fn check_item<'a>(&mut self, document: &Document<'a>, item: Item<'a>) -> Vec<Diagnostic> {
        let problems = match item {
            Item::Problem(note) if note.severity == Severity::Note => {
                return vec![document.describe(note)];
            }
            Item::Problem(problem) => vec![problem],
            Item::Level(entry) => {
                self.boards += 1;
                let broken = promises::of_level(&entry.level);
                let broken = broken.into_iter().flatten();
                broken
                    .map(|found| entry.fault_at(found.pos(), found.cause(), found.help()))
                    .collect()
            }
        };
        let shown = problems.into_iter().filter(|_| self.count_fault());
        shown.map(|fault| document.describe(fault).into_error()).collect()
    }

    fn pops(&self, case: &Case<'_>) -> bool {
        if self.rules == Rules::default() {
            case.total() > 0
        } else {
            self.rules.outcome(&case.board(), case.shot()).total() > 0
        }
    }

    fn check_remark(&mut self, remark: Remark, spot: Spot<'_>) -> Option<Diagnostic> {
        let diagnostic = self.file.remark(remark, spot);
        let fault = match remark {
            _ if is_about_a_promise(remark) => return None,
            Remark::LevelFile if self.is_strict => diagnostic.with_help(ONLY_CONTEST_FILES),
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

    /// Counts a fault, and says whether it is among those shown.
    fn count_fault(&mut self) -> bool {
        self.faults += 1;
        self.faults <= MAX_FAULTS_SHOWN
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
            (..=MAX_FAULTS_SHOWN, _) => Err(faults),
            _ => Err(format!("{faults}, the first {MAX_FAULTS_SHOWN} shown")),
        }
    }
}

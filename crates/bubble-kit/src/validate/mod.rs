//! Checks on a case or a level that has been read.

mod flaw;
mod frozen_bubble;
mod level;
mod permanent;

use bubble_core::text::{Case, Remark};
use bubble_core::{Grid, Pos, Rules};
pub use flaw::Flaw;
use frozen_bubble::Misreading;
pub use level::flaws;
pub(crate) use level::{bad_special, fits_palette, has_blank_screen};

use crate::diagnostic::{Diagnostic, Kind, Severity};
use crate::read::{self, Format, Item, LevelItem, MAX_FAULTS_SHOWN};
use crate::wording::counted;

/// Decides whether one file is valid, from its [items](Item). A warning makes a file invalid.
#[derive(Debug, Default)]
pub struct Validator {
    is_strict: bool,
    case_rules: Rules,
    misreadings_noted: Vec<Misreading>,
    faults: usize,
    boards: u64,
    pops: u64,
    largest_case: Option<Grid>,
}

impl Validator {
    /// A strict validator accepts only a contest file in canonical spelling. `case_rules` decide
    /// which cases pop; a level has rules of its own.
    pub fn new(is_strict: bool, case_rules: Rules) -> Self {
        Self { is_strict, case_rules, ..Self::default() }
    }

    /// Refuses a file of levels if the validator is strict. Call it before the first item.
    pub fn check_format(&mut self, text: &[u8], format: Format) -> Option<Diagnostic> {
        // The items of an unknown file already say what is wrong.
        let is_checked = self.is_strict && format != Format::Unknown;
        let error = is_checked.then(|| read::expect_contest(text, format).err())??;
        self.count_fault().then(|| error.with_help("only a contest file can be a judge's data"))
    }

    /// Checks the file's next item, and returns the diagnostics to show.
    pub fn check(&mut self, item: &Item<'_>) -> Vec<Diagnostic> {
        match item {
            Item::Case(item) => self.check_case(&item.case),
            Item::Level(item) => self.check_level(item),
            Item::Diagnostic(diagnostic) => Vec::from_iter(self.check_diagnostic(diagnostic)),
        }
    }

    fn check_case(&mut self, case: &Case<'_>) -> Vec<Diagnostic> {
        let total = if self.case_rules == Rules::default() {
            case.total()
        } else {
            self.case_rules.outcome(&case.board(), case.shot()).total()
        };
        self.boards += 1;
        self.pops += u64::from(total > 0);
        let area = |grid: &Grid| grid.rows() * grid.cols();
        self.largest_case = [case.grid()].into_iter().chain(self.largest_case).max_by_key(area);
        let shown = violations(case).filter(|_| self.count_fault());
        shown.filter_map(|violation| violation.describe(case)).collect()
    }

    fn check_level(&mut self, item: &LevelItem<'_>) -> Vec<Diagnostic> {
        self.boards += 1;
        let describe = |flaw: Flaw| {
            item.error_at(flaw.cells().first().copied().unwrap_or_default(), &flaw, flaw.help())
        };
        let shown = flaws(&item.level).into_iter().filter(|_| self.count_fault());
        let mut found: Vec<_> = shown.filter_map(describe).collect();
        for misreading in Misreading::ALL {
            if !self.misreadings_noted.contains(&misreading)
                && let Some(note) = item.frozen_bubble_text().and_then(|text| misreading.note(text))
            {
                self.misreadings_noted.push(misreading);
                found.push(note);
            }
        }
        found
    }

    fn check_diagnostic(&mut self, diagnostic: &Diagnostic) -> Option<Diagnostic> {
        use Remark::{ByteOrderMark, JoinedHeader, LevelFile, Separator, SpacedRow};
        let is_fault = match diagnostic.remark {
            Some(remark) if remark == LevelFile || is_constraint(remark) => return None,
            _ if diagnostic.severity != Severity::Note => true,
            Some(_) if self.is_strict => true,
            // A spelling that `scanf` cannot read is worth a note.
            None | Some(ByteOrderMark | Separator | SpacedRow | JoinedHeader) => false,
            Some(_) => return None,
        };
        let severity = if is_fault { Severity::Error } else { Severity::Note };
        (!is_fault || self.count_fault()).then(|| diagnostic.clone().with_severity(severity))
    }

    /// Counts a fault, and says whether it is among those shown.
    fn count_fault(&mut self) -> bool {
        self.faults += 1;
        self.faults <= MAX_FAULTS_SHOWN
    }

    /// A few words on what a valid file holds, or on how many faults an invalid one has.
    pub fn summary(&self) -> Result<String, String> {
        let faults = counted(self.faults, "fault");
        match (self.faults, self.largest_case) {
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

/// An error for the first of the problem's constraints that `case` breaks.
pub fn check_constraints(case: &Case<'_>) -> Result<(), Diagnostic> {
    violations(case).find_map(|violation| violation.describe(case)).map_or(Ok(()), Err)
}

/// Whether [`check_constraints`] finds what `remark` says. The reader makes each remark only once
/// in a file, but every case has to be checked.
pub fn is_constraint(remark: Remark) -> bool {
    matches!(remark, Remark::OneRow | Remark::EmptyShot)
}

/// A constraint that a case breaks. Finding its place is slow, so that is done only if it is shown.
enum Violation {
    Remark(Remark),
    Floating,
}

fn violations(case: &Case<'_>) -> impl Iterator<Item = Violation> + use<> {
    let found = [
        (case.grid().rows() == 1).then_some(Violation::Remark(Remark::OneRow)),
        case.get(case.shot()).is_none().then_some(Violation::Remark(Remark::EmptyShot)),
        (!case.floating().is_empty()).then_some(Violation::Floating),
    ];
    found.into_iter().flatten()
}

impl Violation {
    fn describe(self, case: &Case<'_>) -> Option<Diagnostic> {
        if let Self::Remark(remark) = self {
            let warning = read::describe_remark(remark, case.header_spot(), Kind::Case);
            return Some(warning.with_severity(Severity::Error));
        }
        let cells: Vec<Pos> = case.floating().iter().collect();
        let spot = case.spot(*cells.first()?)?;
        let flaw = Flaw::Floating(cells);
        Some(Diagnostic::at_spot(&flaw, spot, Kind::Case).with_help(flaw.help()))
    }
}

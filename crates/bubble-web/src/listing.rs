//! A file's cases or levels and its problems, read a little at a time.

use std::ops::Range;

use bubble_core::text::{Reader, Step};
use bubble_kit::Puzzle;
use bubble_kit::check::{Diagnostic, FileContext, Severity, Validator};
use bubble_kit::puzzle::Kind;
use serde::Serialize;
use tsify::Tsify;

/// A browser cannot scroll a much longer list.
pub const MAX_ENTRIES: usize = 200_000;

/// What each step is charged besides its bytes, so that a slice of tiny cases takes no longer than
/// one of large cases.
const STEP_COST: usize = 256;

/// A case or level, and where it is written.
pub struct Entry {
    pub puzzle: Puzzle,
    pub answer: usize,
    /// From its header to its last cell. A level's is empty.
    pub span: Range<usize>,
    pub line: u64,
}

/// A [`Diagnostic`] for the page.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Problem {
    #[tsify(type = r#""error" | "warning" | "note""#)]
    pub severity: &'static str,
    pub headline: String,
    label: String,
    help: Option<String>,
    pub line: u64,
    pub column: u64,
    before: String,
    after: String,
}

impl Problem {
    /// Only what stops the reading is an error here: a board that breaks a promise is still shown.
    fn new(found: Diagnostic, stops_reading: bool) -> Self {
        let severity = match found.severity {
            _ if stops_reading => "error",
            Severity::Note => "note",
            _ => "warning",
        };
        let headline = found.headline();
        let Diagnostic { label, help, line, column, before, after, .. } = found;
        Self { severity, headline, label, help, line, column, before, after }
    }
}

/// What has been read of one text. As `solve` does, it stops at a fault.
#[derive(Default)]
pub struct Listing {
    pub entries: Vec<Entry>,
    /// The fault comes first, if there is one.
    pub problems: Vec<Problem>,
    /// Whether the file goes on past [`MAX_ENTRIES`].
    pub is_cut_short: bool,
    reader: Reader,
    file: FileContext,
    validator: Validator,
    offset: usize,
    is_done: bool,
}

impl Listing {
    pub fn of(text: &[u8]) -> Self {
        let mut listing = Self::default();
        listing.read(text, usize::MAX);
        listing
    }

    pub fn kind(&self) -> Kind {
        self.file.kind()
    }

    /// Reads on for about `budget` bytes, and says whether that was the end.
    pub fn read(&mut self, text: &[u8], mut budget: usize) -> bool {
        while !self.is_done && budget > 0 {
            let start = self.offset;
            self.step(text);
            budget = budget.saturating_sub(self.offset - start + STEP_COST);
        }
        self.is_done
    }

    fn step(&mut self, text: &[u8]) {
        let mut rest = &text[self.offset..];
        let step = self.reader.read(&mut rest, true);
        self.offset = text.len() - rest.len();
        self.file.observe(&step);
        if let Step::Fault(..) | Step::End = step {
            let fault = self.file.problem(&step).map(|found| Problem::new(found, true));
            self.problems.splice(..0, fault);
            self.is_done = true;
            return;
        }
        let found = self.validator.check(&step);
        self.problems.extend(found.into_iter().map(|found| Problem::new(found, false)));

        let Some(puzzle) = self.file.puzzle(&step) else { return };
        if self.entries.len() == MAX_ENTRIES {
            (self.is_cut_short, self.is_done) = (true, true);
        } else if let Step::Case(case) = step {
            // A spot's text is a slice of the file, so its address gives its offset.
            let start = case.header_spot().after.as_ptr().addr() - text.as_ptr().addr();
            let last_cell = text[..self.offset].iter().rposition(u8::is_ascii_alphabetic);
            let span = start..last_cell.map_or(start, |last| last + 1);
            self.entries.push(Entry { puzzle, answer: case.total(), span, line: case.line() });
        } else {
            self.entries.push(Entry { puzzle, answer: 0, span: 0..0, line: 0 });
        }
    }
}

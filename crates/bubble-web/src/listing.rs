//! A file's cases and its problems, read a little at a time.

use std::ops::Range;

use bubble_core::text::{Reader, Step};
use bubble_kit::Puzzle;
use bubble_kit::diagnostic::{Diagnostic, Severity};
use bubble_kit::game_file::{GameFile, Hints, MAX_FILE_BYTES, NamedFile, suggest};
use bubble_kit::import::is_own_format;
use bubble_kit::read::{Format, Item, StepDecoder};
use bubble_kit::validate::Validator;
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::{Js, to_js};

/// A browser cannot scroll a much longer list.
pub const MAX_ENTRIES: usize = 200_000;

/// Levels are read all at once, so a longer text of them is not searched for problems.
const MAX_LEVEL_BYTES: usize = 2_000_000;

/// The fixed cost of a step, counted in bytes, so that a budget takes about as long for tiny cases
/// as for large ones.
const STEP_COST: usize = 256;

/// A case, and where it is written.
pub struct ListedCase {
    pub puzzle: Puzzle,
    pub answer: usize,
    /// From its header to its last cell.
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
    /// Only what stops the reading is an error here: a board that breaks a constraint is still shown.
    pub fn new(found: Diagnostic, stops_reading: bool) -> Self {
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

/// What a text holds.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Contents {
    /// A grid is another game's level, which must be imported.
    #[tsify(type = r#""cases" | "levels" | "grid" | "unknown""#)]
    kind: &'static str,
    cases: usize,
    is_cut_short: bool,
    problems: Vec<Problem>,
}

/// What a text holds, of which only the first cases are read. A link's one case is read whole.
#[wasm_bindgen(js_name = contentsOf)]
pub fn contents_of(text: &[u8]) -> Js<Contents> {
    // Levels are left unread, since the view that opens them reads them anyway.
    let mut listing = Listing::unread(text);
    listing.read(text, 100_000);
    to_js(listing.contents())
}

/// Whether the text is another game's level, even one that leaves questions open.
fn is_grid(text: &[u8]) -> bool {
    let files = || [NamedFile::new("", &text[..text.len().min(MAX_FILE_BYTES + 1)])];
    !is_own_format(text) && suggest(&files(), &GameFile::default(), &Hints::default()).is_ok()
}

/// What has been read of one text. As `solve` does, it stops at a fault.
#[derive(Default)]
pub struct Listing {
    format: Format,
    is_grid: bool,
    pub entries: Vec<ListedCase>,
    /// The fault comes first, if there is one.
    pub problems: Vec<Problem>,
    /// Whether the file goes on past [`MAX_ENTRIES`].
    pub is_cut_short: bool,
    reader: Reader,
    decoder: StepDecoder,
    validator: Validator,
    offset: usize,
    is_done: bool,
}

impl Listing {
    /// Starts a listing of `text`. A file of levels is finished at once, with its first problem if any.
    pub fn start(text: &[u8]) -> Self {
        let mut listing = Self::unread(text);
        if listing.is_done && text.len() <= MAX_LEVEL_BYTES {
            let file = bubble_kit::read::read_all(text);
            let first = file.fault().or(file.diagnostics.first());
            let problem = first.map(|found| Problem::new(found.clone(), file.fault().is_some()));
            listing.problems.extend(problem);
        }
        listing
    }

    /// A listing that knows only what kind of file `text` is. Levels have no case to list.
    fn unread(text: &[u8]) -> Self {
        let (format, is_grid) = (Format::of(text), is_grid(text));
        let is_done = is_grid || !matches!(format, Format::Contest | Format::Unknown);
        Self { format, is_grid, is_done, ..Self::default() }
    }

    pub fn contents(&self) -> Contents {
        let kind = match self.format {
            _ if self.is_grid => "grid",
            Format::Contest => "cases",
            Format::Unknown => "unknown",
            Format::FrozenBubble | Format::Boards | Format::Pack | Format::Game => "levels",
        };
        let problems = self.problems.clone();
        Contents { kind, cases: self.entries.len(), is_cut_short: self.is_cut_short, problems }
    }

    pub fn has_fault(&self) -> bool {
        self.problems.first().is_some_and(|problem| problem.severity == "error")
    }

    /// Reads about `budget` more bytes, and returns whether the listing is complete.
    pub fn read(&mut self, text: &[u8], mut budget: usize) -> bool {
        while !self.is_done && budget > 0 {
            let start = self.offset;
            self.step(text);
            budget = budget.saturating_sub(self.offset - start + STEP_COST);
        }
        self.is_done
    }

    fn step(&mut self, text: &[u8]) {
        let (before, mut rest) = (self.offset, &text[self.offset..]);
        let step = self.reader.read(&mut rest, true);
        self.offset = text.len() - rest.len();
        let item = match self.decoder.item(&step) {
            Some(Item::Diagnostic(fault)) if fault.is_error() => {
                self.problems.insert(0, Problem::new(fault, true));
                None
            }
            item => item,
        };
        self.is_done = matches!(step, Step::Fault(..) | Step::End);
        let found = item.iter().flat_map(|item| self.validator.check(item));
        self.problems.extend(found.map(|found| Problem::new(found, false)));

        let Some(Item::Case(item)) = item else { return };
        let (case, puzzle) = (item.case, item.puzzle());
        if self.entries.len() == MAX_ENTRIES {
            self.is_cut_short = true;
            self.is_done = true;
            return;
        }
        let start = before + case.header_spot().offset;
        let last_cell = text[..self.offset].iter().rposition(u8::is_ascii_alphabetic);
        let span = start..last_cell.map_or(start, |last| last + 1);
        self.entries.push(ListedCase { puzzle, answer: case.total(), span, line: case.line() });
    }
}

//! The input text and the cases in it. A long text is parsed in slices, to keep the page
//! responsive.

use bubble_core::Pos;
use bubble_kit::Puzzle;
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::compare::Comparison;
use super::edits;
use super::story::Story;
use crate::listing::{Contents, ListedCase, Listing};
use crate::{Js, to_js};

/// The summary of a case that the list shows.
#[derive(Serialize, Tsify)]
pub struct CaseSummary {
    rows: usize,
    cols: usize,
    answer: usize,
    line: u64,
}

/// Parses and edits the input. Cases are indexed from 0. After each change, call `read` until it
/// returns true.
#[wasm_bindgen]
#[derive(Default)]
pub struct Explainer {
    text: String,
    /// The last complete listing, which is shown until `pending` is complete.
    pub(super) listing: Listing,
    pending: Option<Listing>,
    /// Whether the listing's spans are those of an earlier text.
    is_stale: bool,
    /// A case before the latest run of resizes, and after it.
    resized: Option<(Puzzle, Puzzle)>,
}

#[wasm_bindgen]
impl Explainer {
    /// Creates an explainer with an empty input.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces the whole text.
    pub fn load(&mut self, text: String) {
        if text != self.text {
            self.pending = Some(Listing::start(text.as_bytes()));
            self.text = text;
            self.is_stale = true;
        }
    }

    /// The whole text.
    pub fn text(&self) -> String {
        self.text.clone()
    }

    /// A summary of the last text that was parsed completely.
    pub fn contents(&self) -> Js<Contents> {
        to_js(self.listing.contents())
    }

    /// Parses about `budget` more bytes. Returns whether the listing is up to date.
    pub fn read(&mut self, budget: usize) -> bool {
        if let Some(done) =
            self.pending.take_if(|pending| pending.read(self.text.as_bytes(), budget))
        {
            self.listing = done;
            self.is_stale = false;
        }
        self.pending.is_none()
    }

    /// The index of the case that contains `line`. A case with an error is not listed, so its index
    /// is one past the end.
    #[wasm_bindgen(js_name = caseAtLine)]
    pub fn case_at_line(&self, line: u32) -> usize {
        let line = u64::from(line);
        let cases = &self.listing.entries;
        let is_past = |last: &ListedCase| line > last.line + last.puzzle.grid().rows() as u64;
        if self.listing.has_fault() && cases.last().is_some_and(is_past) {
            return cases.len();
        }
        cases.partition_point(|entry| entry.line <= line).saturating_sub(1)
    }

    /// The summary of the case at `index`.
    pub fn listed(&self, index: usize) -> Js<CaseSummary> {
        let entry = self.listing.entries.get(index).ok_or(JsError::new("no such case"))?;
        let &ListedCase { answer, line, .. } = entry;
        let grid = entry.puzzle.grid();
        to_js(CaseSummary { rows: grid.rows(), cols: grid.cols(), answer, line })
    }

    /// Judges a program's output. If the `selected` case differs, the verdict is about that one.
    pub fn compare(&self, output: &str, selected: usize) -> Js<Comparison> {
        let answers: Vec<_> = self.listing.entries.iter().map(|entry| entry.answer).collect();
        let is_whole = !self.listing.has_fault() && !self.listing.is_cut_short;
        to_js(Comparison::new(&answers, is_whole, output, selected))
    }

    /// The step-by-step explanation of the case at `index`.
    pub fn story(&self, index: usize) -> Option<Story> {
        let puzzle = self.listing.entries.get(index)?.puzzle.clone();
        Some(Story::new(index as u64 + 1, puzzle))
    }

    /// Paints or erases a cell of a case. Like every edit, returns whether anything changed.
    pub fn paint(&mut self, index: usize, row: usize, col: usize, colour: Option<u8>) -> bool {
        self.edit(index, |case| edits::painted(case, Pos::new(row, col), colour))
    }

    /// Moves the shot.
    #[wasm_bindgen(js_name = moveShot)]
    pub fn move_shot(&mut self, index: usize, row: usize, col: usize) -> bool {
        self.edit(index, |case| edits::with_shot(case, Pos::new(row, col)))
    }

    /// Changes the size, keeping the bubbles that still fit. Consecutive resizes all start from the
    /// same case, so growing it again restores the bubbles that were cut off.
    pub fn resize(&mut self, index: usize, rows: usize, cols: usize) -> bool {
        let mut resized = self.resized.take();
        let has_changed = self.edit(index, |case| {
            let run = resized.take().filter(|(_, latest)| latest == case);
            let original = run.map_or_else(|| case.clone(), |(original, _)| original);
            let result = edits::resized(&original, rows, cols)?;
            resized = Some((original, result.clone()));
            Some(result)
        });
        self.resized = resized;
        has_changed
    }

    /// Replaces the case with a random one of its size.
    pub fn randomise(&mut self, index: usize, seed: u32) -> bool {
        self.edit(index, |case| edits::random(case, seed.into()))
    }

    /// Applies `change` to one case, and leaves the rest of the text as it is.
    fn edit(&mut self, index: usize, change: impl FnOnce(&Puzzle) -> Option<Puzzle>) -> bool {
        if self.is_stale {
            self.read(usize::MAX);
        }
        let Some(ListedCase { puzzle: old, span, line, .. }) = self.listing.entries.get(index)
        else {
            return false;
        };
        let Some(puzzle) = change(old).filter(|new| new != old) else { return false };
        let written = puzzle.to_string().trim_end().to_owned();
        let old_span = span.clone();
        let end = span.start + written.len();
        let entry =
            ListedCase { answer: puzzle.answer(), puzzle, span: span.start..end, line: *line };
        self.text.replace_range(old_span.clone(), &written);
        self.pending = Some(Listing::start(self.text.as_bytes()));

        // Update the listing in place, so that a stroke can continue before the text is parsed
        // again.
        self.listing.entries[index] = entry;
        for ListedCase { span, .. } in &mut self.listing.entries[index + 1..] {
            *span = span.start - old_span.end + end..span.end - old_span.end + end;
        }
        true
    }
}

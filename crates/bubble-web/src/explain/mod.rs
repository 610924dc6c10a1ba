//! The Explain view's side of the module.

mod compare;
mod document;
mod edits;
mod history;
mod story;
#[cfg(test)]
mod tests;

use bubble_core::Pos;
use bubble_kit::Puzzle;
use bubble_kit::picture::{Scene, Show, svg};
use bubble_kit::puzzle::Kind;
use compare::Comparison;
use document::Document;
use serde::Serialize;
use story::{Frame, Story};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::listing::{Listing, Problem};
use crate::{Js, to_js};

/// What a text holds.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Contents {
    cases: usize,
    has_levels: bool,
    is_cut_short: bool,
    problems: Vec<Problem>,
}

impl Contents {
    fn of(listing: &Listing) -> Self {
        let has_levels = listing.kind() == Kind::Level;
        let cases = if has_levels { 0 } else { listing.entries.len() };
        let problems = listing.problems.clone();
        Self { cases, has_levels, is_cut_short: listing.is_cut_short, problems }
    }
}

/// What a short text holds.
#[wasm_bindgen(js_name = contentsOf)]
pub fn contents_of(text: &[u8]) -> Js<Contents> {
    to_js(Contents::of(&Listing::of(text)))
}

/// A case in the list.
#[derive(Serialize, Tsify)]
pub struct Listed {
    rows: usize,
    cols: usize,
    answer: usize,
    line: u64,
}

/// The part of the text that is in the text box.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Excerpt {
    text: String,
    first_line: u64,
    is_whole: bool,
}

/// A text of cases, one of which is selected. After a change, call `read` until it is done.
#[wasm_bindgen]
#[derive(Default)]
pub struct Explainer {
    document: Document,
}

#[wasm_bindgen]
impl Explainer {
    /// With no text.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces the whole text.
    pub fn load(&mut self, text: Vec<u8>) {
        self.document.load(text);
    }

    /// Replaces the excerpt.
    pub fn retype(&mut self, text: &[u8]) {
        self.document.retype(text);
    }

    /// Reads on for about this many bytes, and says whether it is done.
    pub fn read(&mut self, budget: usize) -> bool {
        self.document.read(budget)
    }

    /// The whole text.
    pub fn text(&self) -> Vec<u8> {
        self.document.text().to_vec()
    }

    /// What the text box should show.
    pub fn excerpt(&self) -> Js<Excerpt> {
        let (text, first_line) = self.document.excerpt();
        let is_whole = text.len() == self.document.text().len();
        to_js(Excerpt { text: String::from_utf8_lossy(text).into(), first_line, is_whole })
    }

    /// What the text held when it was last read to its end.
    pub fn contents(&self) -> Js<Contents> {
        to_js(Contents::of(self.document.listing()))
    }

    /// A case of the list, from 0.
    pub fn listed(&self, index: usize) -> Js<Listed> {
        let entry = self.document.cases().get(index).ok_or(JsError::new("no such case"))?;
        let grid = entry.puzzle.grid();
        to_js(Listed {
            rows: grid.rows(),
            cols: grid.cols(),
            answer: entry.answer,
            line: entry.line,
        })
    }

    /// The selected case, from 0.
    #[wasm_bindgen(getter)]
    pub fn selected(&self) -> usize {
        self.document.selected()
    }

    /// Selects a case, or the last one if there is no such case.
    pub fn select(&mut self, index: usize) {
        self.document.select(index);
    }

    /// The last case to start on or before a line.
    #[wasm_bindgen(js_name = caseAtLine)]
    pub fn case_at_line(&self, line: u32) -> usize {
        let cases = self.document.cases();
        cases.partition_point(|entry| entry.line <= line.into()).saturating_sub(1)
    }

    /// Judges a program's output.
    pub fn compare(&self, output: &str) -> Js<Comparison> {
        to_js(Comparison::new(self.document.cases().iter().map(|entry| entry.answer), output))
    }

    /// The selected case's search.
    pub fn story(&self) -> Option<Explanation> {
        let puzzle = self.document.puzzle()?.clone();
        Some(Explanation { number: self.selected() as u64 + 1, story: Story::new(puzzle)? })
    }

    /// The changes from here on are undone together.
    pub fn checkpoint(&mut self) {
        self.document.checkpoint();
    }

    /// Goes back to the last checkpoint, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        self.document.undo()
    }

    /// Whether `undo` would do anything.
    #[wasm_bindgen(getter, js_name = canUndo)]
    pub fn can_undo(&self) -> bool {
        self.document.can_undo()
    }

    /// Paints or erases a cell. As each edit does, it says whether anything changed.
    pub fn paint(&mut self, row: usize, col: usize, colour: Option<u8>) -> bool {
        self.document.edit(|case| edits::painted(case, Pos::new(row, col), colour))
    }

    /// Moves the shot.
    #[wasm_bindgen(js_name = moveShot)]
    pub fn move_shot(&mut self, row: usize, col: usize) -> bool {
        self.document.edit(|case| edits::with_shot(case, Pos::new(row, col)))
    }

    /// Changes the size, keeping the bubbles that still fit.
    pub fn resize(&mut self, rows: usize, cols: usize) -> bool {
        self.document.edit(|case| edits::resized(case, rows, cols))
    }

    /// Replaces the case with a random one of its size.
    pub fn randomise(&mut self, seed: u32) -> bool {
        self.document.edit(|case| edits::random(case, seed.into()))
    }
}

/// One case and the steps of its search.
#[wasm_bindgen]
pub struct Explanation {
    number: u64,
    story: Story,
}

#[wasm_bindgen]
impl Explanation {
    fn puzzle(&self) -> &Puzzle {
        &self.story.puzzle
    }

    /// The steps are numbered from 0 to this.
    #[wasm_bindgen(getter, js_name = lastStep)]
    pub fn last_step(&self) -> usize {
        self.story.last_step()
    }

    /// What to show at a step.
    pub fn frame(&self, step: usize) -> Js<Frame> {
        to_js(self.story.frame(step))
    }

    /// The result, as `render` words it.
    pub fn caption(&self) -> String {
        Scene::of_puzzle(self.number, self.puzzle(), Show::Outcome).caption
    }

    /// The case in its canonical form.
    pub fn text(&self) -> String {
        self.puzzle().to_string()
    }

    /// The colours to paint with.
    pub fn palette(&self) -> Vec<u8> {
        edits::palette(self.puzzle())
    }

    /// The picture that `render` draws: the bare board at the first step, the outcome at the last,
    /// and the waves in between.
    pub fn svg(&self, step: usize) -> String {
        let show = match step {
            0 => Show::Board,
            _ if step < self.last_step() => Show::Search,
            _ => Show::Outcome,
        };
        svg::draw(&Scene::of_puzzle(self.number, self.puzzle(), show))
    }
}

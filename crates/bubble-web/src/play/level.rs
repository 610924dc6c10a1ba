//! Levels: read from a file, edited, and written.

use bubble_core::Pos;
use bubble_kit::Puzzle;
use bubble_kit::puzzle::Kind;
use wasm_bindgen::prelude::*;

use super::LevelBoard;
use crate::listing::Listing;
use crate::picture::{Look, Picture};
use crate::{Js, to_js};

/// Frozen Bubble reads ten rows of each level.
const DRAWN_ROWS: usize = 10;

/// The levels of a file, up to any fault, each in its canonical form.
#[wasm_bindgen(js_name = levelsOf)]
pub fn levels_of(text: &[u8]) -> Vec<String> {
    puzzles_of(text).map(|level| level.to_string()).collect()
}

fn puzzles_of(text: &[u8]) -> impl Iterator<Item = Puzzle> {
    let puzzles = Listing::of(text).entries.into_iter().map(|entry| entry.puzzle);
    puzzles.filter(|puzzle| puzzle.kind() == Kind::Level)
}

/// One level.
#[wasm_bindgen]
pub struct Level(Puzzle);

impl Level {
    pub fn board(&self) -> LevelBoard {
        LevelBoard::from_fn(self.0.grid(), |pos| self.0.get(pos)).expect("a level is 12 by 8")
    }
}

#[wasm_bindgen]
impl Level {
    /// The first level of `text`.
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str) -> Result<Level, JsError> {
        puzzles_of(text.as_bytes()).next().map(Self).ok_or_else(|| JsError::new("not a level"))
    }

    /// As a level file.
    pub fn text(&self) -> String {
        self.0.to_string()
    }

    /// Paints or erases a cell, and says whether that changed it.
    pub fn paint(&mut self, row: usize, col: usize, colour: Option<u8>) -> bool {
        let pos = Pos::new(row, col);
        self.0.get(pos) != colour && self.0.set(pos, colour).is_ok()
    }

    /// Erases every cell.
    pub fn clear(&mut self) -> Result<(), JsError> {
        self.0 = Puzzle::level(|_| None)?;
        Ok(())
    }

    /// The number of bubbles.
    pub fn bubbles(&self) -> usize {
        self.0.bubbles().count()
    }

    /// The number of bubbles that nothing holds up.
    pub fn floating(&self) -> usize {
        self.board().floating().len()
    }

    /// The rows that a level file has, and any more that are in use.
    pub fn picture(&self) -> Js<Picture> {
        let (floating, lowest) = (self.board().floating(), self.board().lowest_row());
        let look = |pos| if floating.contains(pos) { Look::Floating } else { Look::Plain };
        let mut picture = Picture::new(&self.0, |pos| (look(pos), None));
        picture.rows.truncate(lowest.map_or(0, |row| row + 1).max(DRAWN_ROWS));
        to_js(picture)
    }

    /// The colours that a level can have.
    pub fn palette() -> Vec<u8> {
        (0..=u8::MAX).filter(|&colour| Kind::Level.has_colour(colour)).collect()
    }
}

//! The job that finds a hint. It runs in the worker, because building the move tables of a large field
//! would freeze the page.

use bubble_js::Game;
use bubble_kit::rate::Settings;
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::{Searcher, progress};

/// The expert bot's next shot, in the middle of a window that a person can hit.
#[derive(Serialize, Tsify)]
pub struct Hint {
    angle: f64,
    /// Whether a swap comes first.
    swaps: bool,
}

/// Finds a [`Hint`] in one step.
#[wasm_bindgen]
pub struct HintJob(Game);

#[wasm_bindgen]
impl HintJob {
    /// `save` is the result of `Game.save()`.
    #[wasm_bindgen(constructor)]
    pub fn new(save: &str) -> Result<Self, JsError> {
        bubble_js::restore(save).map(Self)
    }

    /// There is no value if the field is too large to search.
    pub fn step(&self, Searcher(searcher): &mut Searcher) -> Result<String, JsError> {
        searcher.settings = Settings::default();
        let shot = searcher.hint(&self.0);
        progress(shot.map(|shot| Hint { angle: shot.angle, swaps: shot.swaps }), true)
    }
}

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

#[cfg(test)]
mod tests {
    use bubble_core::Status;

    use super::*;

    #[test]
    fn hints_from_saves_win_a_scrolling_rescue_by_aiming_at_the_screen() {
        let mut rows = vec!["26x5 alternating", "r g b r g", " g @ r b"];
        rows.extend(["r r g b b", " g b b r"].repeat(9));
        let level = serde_json::json!({
            "rules": {"visible_rows": 7, "stones": "@", "goal_collect": "@"},
            "board": rows,
        });
        let level = crate::level::parse(&level.to_string()).unwrap();
        let (mut game, mut searcher) = (Game::new(level.board(), level.rules, 1), Searcher::new());
        while game.status() == Status::Playing && game.shots() < 100 {
            let json = HintJob::new(&bubble_js::save(&game)).unwrap().step(&mut searcher).unwrap();
            let step: serde_json::Value = serde_json::from_str(&json).unwrap();
            let first_row = game.screen_rows().start;
            let turn = game.fire(step["value"]["angle"].as_f64().unwrap()).unwrap();
            assert!(turn.landed().pos.row >= first_row);
        }
        assert_eq!(game.status(), Status::Won);
    }
}

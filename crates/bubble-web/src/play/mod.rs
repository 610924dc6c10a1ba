//! A game of any level, for Play and for Design's replays.

mod snapshot;

use bubble_core::text::MAX_SIDE;
use bubble_kit::level::colour;
use snapshot::{GameSnapshot, Trajectory, Turn};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::{Js, to_js};

type LevelGame = bubble_core::Game<MAX_SIDE, MAX_SIDE>;

/// A game. Its level, seed and moves are enough to play it again.
#[wasm_bindgen]
pub struct Game(pub(crate) LevelGame);

#[wasm_bindgen]
impl Game {
    /// A game under the level's own rules.
    #[wasm_bindgen(constructor)]
    pub fn new(level: &str, seed: u32) -> Result<Self, JsError> {
        let level = crate::level::parse(level)?;
        Ok(Self(LevelGame::new(level.board(), level.rules, seed.into())))
    }

    /// All that there is to draw.
    pub fn snapshot(&self) -> Js<GameSnapshot> {
        to_js(GameSnapshot::of(&self.0))
    }

    /// The angle at a point of the field, as far as the cannon turns.
    #[wasm_bindgen(js_name = angleTowards)]
    pub fn angle_towards(&self, x: f64, y: f64) -> f64 {
        let cannon = self.0.cannon();
        self.0.rules().geometry.angle_towards(x - cannon.x, y - cannon.y)
    }

    /// The guide line, unless the game is over.
    pub fn aim(&self, degrees: f64) -> Result<Option<Ts<Trajectory>>, JsError> {
        let flight = self.0.aim(degrees).ok();
        flight.map(|flight| to_js(Trajectory::of(&self.0, flight))).transpose()
    }

    /// Replaces the loaded bubble with that of one of a rating's shots.
    pub fn load(&mut self, bubble: &str) -> Result<(), JsError> {
        Ok(self.0.load(colour::parse(bubble).ok_or_else(|| JsError::new("not a colour"))?)?)
    }

    /// Exchanges the loaded bubble and the next.
    pub fn swap(&mut self) -> Result<(), JsError> {
        Ok(self.0.swap()?)
    }

    /// Plays a turn.
    pub fn fire(&mut self, degrees: f64) -> Js<Turn> {
        let before = self.0.clone();
        to_js(Turn::of(&before, &self.0.fire(degrees)?))
    }
}

//! The side of the module that Play and Design use.

mod level;
mod rating;
mod view;

use bubble_core::{Board, Game, Rules};
use bubble_kit::search::{Searcher, Settings};
use level::Level;
use tsify::Ts;
use view::{Field, Trajectory, Turn};
use wasm_bindgen::prelude::*;

use crate::{Js, to_js};

type LevelBoard = Board<12, 8>;
type LevelGame = Game<12, 8>;

/// A game that can be undone. Its level, seed and angles are enough to play it again.
#[wasm_bindgen]
pub struct Match {
    game: LevelGame,
    /// The game before each shot, and that shot's angle.
    history: Vec<(LevelGame, f64)>,
}

#[wasm_bindgen]
impl Match {
    /// A game under the rules that `rate` assumes.
    #[wasm_bindgen(constructor)]
    pub fn new(level: &Level, seed: u32) -> Self {
        let game = Game::new(level.board(), Rules::default(), seed.into());
        Self { game, history: Vec::new() }
    }

    /// All that there is to draw.
    pub fn field(&self) -> Js<Field> {
        to_js(Field::of(&self.game))
    }

    /// The angle at a point of the field, as far as the cannon turns.
    #[wasm_bindgen(js_name = angleTowards)]
    pub fn angle_towards(&self, x: f64, y: f64) -> f64 {
        let cannon = self.game.cannon();
        self.game.rules().geometry.angle_towards(x - cannon.x, y - cannon.y)
    }

    /// The guide line, unless the game is over.
    pub fn aim(&self, degrees: f64) -> Result<Option<Ts<Trajectory>>, JsError> {
        let flight = self.game.aim(degrees).ok();
        flight.map(|flight| to_js(Trajectory::of(&self.game, flight))).transpose()
    }

    /// Replaces the loaded bubble, as par's shots do.
    pub fn load(&mut self, colour: u8) -> Result<(), JsError> {
        Ok(self.game.load(colour)?)
    }

    /// Plays a turn.
    pub fn fire(&mut self, degrees: f64) -> Js<Turn> {
        let before = self.game.clone();
        let turn = Turn::of(&before, &self.game.fire(degrees)?);
        self.history.push((before, degrees));
        to_js(turn)
    }

    /// Takes back the last shot, and gives its angle.
    pub fn undo(&mut self) -> Option<f64> {
        let (game, angle) = self.history.pop()?;
        self.game = game;
        Some(angle)
    }

    /// The angles of the shots so far.
    pub fn angles(&self) -> Vec<f64> {
        self.history.iter().map(|&(_, angle)| angle).collect()
    }
}

/// The search that `rate` runs, with its defaults.
#[wasm_bindgen]
pub struct Coach(Searcher);

impl Default for Coach {
    fn default() -> Self {
        Self(Searcher::new(Settings::default()))
    }
}

#[wasm_bindgen]
impl Coach {
    /// Keep it: its tables take some milliseconds to make.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// The angle of the bot's shot, in the middle of a window that a person can hit.
    pub fn hint(&mut self, played: &Match) -> Option<f64> {
        self.0.hint(&played.game).map(|shot| shot.angle)
    }

    /// This takes long enough to need a worker.
    pub fn rate(&mut self, level: &Level) -> Js<rating::Rating> {
        to_js(rating::Rating::new(&mut self.0, &level.board())?)
    }
}

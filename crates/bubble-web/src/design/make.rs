//! The worker's job that generates levels for "Make me levels".

use bubble_kit::design::{Designer, LevelSearch, PackSpec, Target, evenly_spaced};
use bubble_kit::rate::{Bot, Settings};
use serde::{Deserialize, Serialize};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::game::parse_game;
use super::save::parse_all;
use crate::jobs::{Searcher, progress};
use crate::level::{parse, to_json};

/// The options for generating levels, which mirror the flags of `design`.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct MakeRequest {
    /// A level with the field and the rules that are wanted.
    model: String,
    /// The pack's game file, whose colours the new levels get.
    toml: Option<String>,
    levels: usize,
    medians: (u32, u32),
    colours: (usize, usize),
    #[tsify(type = "Bot")]
    bot: Bot,
    win_rate: Option<f64>,
    seed: u32,
    /// The levels that the pack already has. The new ones repeat none of their names or outlines.
    earlier: Vec<String>,
}

/// The level that a job generated most recently.
#[derive(Serialize, Tsify)]
pub struct GeneratedLevel {
    /// The level's position among the job's levels, counted from 1.
    number: usize,
    level: String,
    /// How the level misses its target, if it does.
    shortfall: Option<String>,
}

/// Designs levels one after another.
#[wasm_bindgen]
pub struct MakeJob {
    designer: Designer,
    search: Option<LevelSearch>,
    made: usize,
}

#[wasm_bindgen]
impl MakeJob {
    /// Creates the job from the JSON of a [`MakeRequest`].
    #[wasm_bindgen(constructor)]
    pub fn new(request: &str) -> Result<Self, JsError> {
        let request: MakeRequest = serde_json::from_str(request)?;
        let mut model = parse(&request.model)?;
        model.rules.shot_limit = None;
        let game = request.toml.as_deref().map(parse_game).transpose()?;
        let mut like = PackSpec::like(&model, game.as_ref());
        if game.is_none() {
            // The model may be a rough sketch, with too few colours.
            like.colour_choices = Default::default();
        }
        let (first, last) = request.medians;
        let medians = evenly_spaced(first.into(), last.into(), request.levels);
        let mut designer = Designer::new(PackSpec {
            targets: medians.map(|median| Target { median, win_rate: request.win_rate }).collect(),
            colours: request.colours.0..=request.colours.1,
            settings: Settings {
                bot: request.bot,
                seed: request.seed.into(),
                ..Settings::default()
            },
            ..like
        })?;
        designer.follow(&parse_all(&request.earlier)?);
        Ok(Self { search: designer.searches().into_iter().next(), designer, made: 0 })
    }

    /// Does a little work. If that completes a level, the result holds it as a [`GeneratedLevel`].
    pub fn step(&mut self, searcher: &mut Searcher) -> Result<String, JsError> {
        let Some(search) = &mut self.search else { return progress(None::<GeneratedLevel>, true) };
        let Some(designed) = search.step(&mut searcher.0)? else {
            return progress(None::<GeneratedLevel>, false);
        };
        let shortfall = designed.shortfall();
        let level = to_json(self.designer.keep(designed.level));
        self.made += 1;
        self.search = self.designer.searches().into_iter().next();
        progress(
            Some(GeneratedLevel { number: self.made, level, shortfall }),
            self.search.is_none(),
        )
    }
}

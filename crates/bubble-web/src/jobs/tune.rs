//! The jobs that do the work of `tune` and of `rate --why`.

use bubble_kit::level::Bot;
use bubble_kit::picture::svg;
use bubble_kit::rate::Settings;
use bubble_kit::tune::Tuner;
use bubble_kit::why::{Change, Diagnoser};
use serde::{Deserialize, Serialize};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::{Searcher, progress};
use crate::design::Stroke;
use crate::level::parse;

/// The result of tuning one level.
#[derive(Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Tuned {
    /// The shot limit that the level should have. It is the old one if nothing should change.
    limit: Option<u32>,
    /// A problem that no limit can fix, as words that can follow "level 3".
    problem: Option<String>,
}

/// Finds the shot limit that meets a level's target.
#[wasm_bindgen]
pub struct TuneJob(Tuner);

#[wasm_bindgen]
impl TuneJob {
    /// Creates the job, with the default seed of `tune`.
    #[wasm_bindgen(constructor)]
    pub fn new(level: &str) -> Result<Self, JsError> {
        Ok(Self(Tuner::new(&parse(level)?, Settings::default().seed)))
    }

    /// Plays a few games. The last step returns a [`Tuned`].
    pub fn step(&mut self, searcher: &mut Searcher) -> Result<String, JsError> {
        let Some(report) = self.0.step(&mut searcher.0) else { return progress(None::<()>, false) };
        let problem = report.message().filter(|_| report.needs_an_edit());
        progress(Some(Tuned { limit: report.new_limit, problem }), true)
    }
}

/// A level to diagnose, and the bot that plays it.
#[derive(Deserialize, Tsify)]
pub struct WhyRequest {
    level: String,
    #[tsify(type = "Bot")]
    bot: Bot,
}

/// Why a level is hard. Until the job is done, only `progress` is set.
#[derive(Default, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Why {
    /// From 0 to 1.
    progress: f64,
    summary: Vec<String>,
    /// The level with the bubbles that are most often left, as SVG.
    picture: Option<String>,
    heading: Option<&'static str>,
    /// Each change that helps, in words and as the stroke that makes it.
    changes: Vec<(String, Stroke)>,
}

/// Finds out why a level is hard.
#[wasm_bindgen]
pub struct WhyJob(Diagnoser);

#[wasm_bindgen]
impl WhyJob {
    /// Creates the job from the JSON of a [`WhyRequest`].
    #[wasm_bindgen(constructor)]
    pub fn new(request: &str) -> Result<Self, JsError> {
        let WhyRequest { level, bot } = serde_json::from_str(request)?;
        Ok(Self(Diagnoser::new(&parse(&level)?, Settings { bot, ..Settings::default() })))
    }

    /// Plays a few games, and returns a [`Why`].
    pub fn step(&mut self, searcher: &mut Searcher) -> Result<String, JsError> {
        let Some(found) = self.0.step(&mut searcher.0)? else {
            return progress(Some(Why { progress: self.0.progress(), ..Why::default() }), false);
        };
        let offer = |change: &Change| (found.describe(change), Stroke::at(change.cell, change.to));
        let why = Why {
            progress: 1.0,
            summary: found.summary(),
            picture: found.scene(String::new()).map(|scene| svg::draw(&scene)),
            heading: Some(found.changes_heading()),
            changes: found.changes.iter().map(offer).collect(),
        };
        progress(Some(why), true)
    }
}

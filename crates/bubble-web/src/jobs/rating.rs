//! The job that rates a level as `rate` does by default.

use std::mem::take;

use bubble_kit::Level;
use bubble_kit::rate::{self, AimedShot, Bot, Settings, Tally};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::{Searcher, progress};
use crate::level;

/// The parts of a level's rating that the page shows.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct Rating {
    par: Option<usize>,
    /// Par's shots, as `rate --json` prints them.
    #[tsify(type = "{ bubble: string; angle: number }[]")]
    shots: Vec<AimedShot>,
    why_no_par: Option<&'static str>,
    games: u32,
    median: Option<usize>,
    /// The percentage of the finished games that were won.
    percent_won: Option<f64>,
    /// The same, as the table prints it: 67%.
    share_won: String,
    won_interval: Option<[f64; 2]>,
    /// Levels sort by this key from easy to hard, as in `rate --sort`.
    difficulty: u64,
    /// With no shot limit: each length of a won game, and the percentage of games won within it.
    win_curve: Vec<(usize, f64)>,
    /// For each percentage from 0 to 100, the lowest shot limit at which it is won.
    limits: Vec<Option<usize>>,
}

impl From<rate::Rating> for Rating {
    fn from(rating: rate::Rating) -> Self {
        let tally = &rating.tally;
        let unlimited = rating.unlimited.as_ref().unwrap_or(tally);
        let percent_within = |shots| {
            100.0 * f64::from(unlimited.won_within(shots)) / f64::from(unlimited.finished())
        };
        Self {
            par: rating.par.length(),
            shots: rating.par.shots().unwrap_or_default().to_vec(),
            why_no_par: rating.par.why_none(),
            games: tally.games,
            median: tally.median(),
            percent_won: tally.percent_won(),
            share_won: tally.format_share(tally.won()),
            won_interval: tally.won_interval(),
            difficulty: rating.difficulty(),
            win_curve: unlimited.wins().map(|(shots, _)| (shots, percent_within(shots))).collect(),
            limits: (0..=100).map(|percent| unlimited.limit(percent.into())).collect(),
        }
    }
}

/// Rates a level, playing one game at each step.
#[wasm_bindgen]
pub struct RatingJob {
    level: Level,
    settings: Settings,
    tally: Tally,
    /// The same games with no shot limit.
    unlimited: Tally,
}

impl RatingJob {
    fn new(level: &str, bot: Bot) -> Result<Self, JsError> {
        let settings = Settings { bot, ..Settings::default() };
        let (tally, unlimited) = Default::default();
        Ok(Self { level: level::parse(level)?, settings, tally, unlimited })
    }
}

#[wasm_bindgen]
impl RatingJob {
    /// Creates a job for the expert bot.
    pub fn expert(level: &str) -> Result<Self, JsError> {
        Self::new(level, Bot::Expert)
    }

    /// Creates a job for the casual bot.
    pub fn casual(level: &str) -> Result<Self, JsError> {
        Self::new(level, Bot::Casual)
    }

    /// The last step searches for par, and returns the rating.
    pub fn step(&mut self, Searcher(searcher): &mut Searcher) -> Result<String, JsError> {
        searcher.settings = self.settings;
        let (number, limit) = (self.tally.games, self.level.rules.shot_limit);
        if number < self.settings.games {
            let game = searcher.tally(&self.level.without_limit(), number..number + 1)?;
            // A limit only ends a game early, so one game gives both results unless it is unfinished.
            let limited = match (game.unfinished, limit) {
                (1.., Some(_)) => searcher.tally(&self.level, number..number + 1)?,
                _ => game.within(limit),
            };
            self.tally = limited.merged(take(&mut self.tally));
            self.unlimited = game.merged(take(&mut self.unlimited));
            return progress(None::<Rating>, false);
        }
        let par = searcher.par(&self.level)?;
        let mut rating = searcher.rating(&self.level, par, take(&mut self.tally));
        rating.unlimited = Some(take(&mut self.unlimited));
        progress(Some(Rating::from(rating)), true)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn jobs_that_take_turns_each_give_what_rate_does() {
        let level =
            r#"{"rules":{"may_swap":true,"shot_limit":6},"board":["9x5 equal","r r g b b"]}"#;
        let mut shared = Searcher::new();
        let mut jobs = [RatingJob::expert(level).unwrap(), RatingJob::casual(level).unwrap()];
        let turns = (0..=100).map(|_| jobs.each_mut().map(|job| job.step(&mut shared).unwrap()));
        let last = turns.last().unwrap();
        assert_ne!(last[0], last[1]);
        for (job, json) in jobs.iter().zip(last) {
            let (mut alone, level) = (bubble_kit::rate::Searcher::new(job.settings), &job.level);
            let (par, tally) = (alone.par(level).unwrap(), alone.tally(level, 0..100).unwrap());
            let mut rating = alone.rating(level, par, tally);
            rating.unlimited = Some(alone.tally(&level.without_limit(), 0..100).unwrap());
            assert_ne!(rating.unlimited.as_ref().unwrap().won(), rating.tally.won());
            assert_eq!(json, progress(Some(Rating::from(rating)), true).unwrap());
        }
    }
}

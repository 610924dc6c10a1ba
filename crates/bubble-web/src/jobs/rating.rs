//! The job that rates a level as `rate` does by default.

use bubble_kit::Level;
use bubble_kit::rate::{Bot, Rating, Settings, Tally};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::{Searcher, progress};
use crate::level;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r"
/** As `rate --json` prints them. */
export interface Shot { bubble: string; angle: number; cell: [row: number, col: number] }
export interface Rating {
    bubbles: number;
    colours: number;
    par: number | null;
    shots: Shot[] | null;
    games: number;
    won: number;
    won_interval: [low: number, high: number] | null;
    unfinished: number;
    median: number | null;
    good: number | null;
    limit: number | null;
    wins: [shots: number, games: number][];
    typical: Shot[] | null;
    typical_seed?: number | null;
    whyNoPar: string | null;
    /** Levels sort by this key from easy to hard, as in `rate --sort`. Only its order has a meaning. */
    difficulty: number;
    /** The percentage of the finished games that were won. */
    percentWon: number | null;
    /** The same, as the table prints it: 67%. */
    shareWon: string;
    /** Each length of a won game, with the percentage of the finished games won within it. */
    winCurve: [shots: number, percent: number][];
    /** For each percentage from 0 to 100, the fewest shots within which it was won. */
    limits: (number | null)[];
    keys: Record<string, unknown>;
}";

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Report {
    why_no_par: Option<&'static str>,
    difficulty: u64,
    percent_won: Option<f64>,
    share_won: String,
    win_curve: Vec<(usize, f64)>,
    limits: Vec<Option<usize>>,
    #[serde(flatten)]
    rating: Rating,
}

impl From<Rating> for Report {
    fn from(rating: Rating) -> Self {
        let tally = &rating.tally;
        let percent_within =
            |shots| 100.0 * f64::from(tally.won_within(shots)) / f64::from(tally.finished());
        Self {
            why_no_par: rating.par.why_none(),
            difficulty: rating.difficulty(),
            percent_won: tally.percent_won(),
            win_curve: tally.wins().map(|(shots, _)| (shots, percent_within(shots))).collect(),
            share_won: tally.format_share(tally.won()),
            limits: (0..=100).map(|percent| tally.limit(percent.into())).collect(),
            rating,
        }
    }
}

/// Rates a level, playing one game at each step.
#[wasm_bindgen]
pub struct RatingJob {
    level: Level,
    settings: Settings,
    tally: Tally,
}

impl RatingJob {
    fn new(level: &str, bot: Bot) -> Result<Self, JsError> {
        let settings = Settings { bot, ..Settings::default() };
        Ok(Self { level: level::parse(level)?, settings, tally: Tally::default() })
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
        let tally = std::mem::take(&mut self.tally);
        if tally.games < self.settings.games {
            self.tally = searcher.tally(&self.level, tally.games..tally.games + 1)?.merged(tally);
            return progress(None::<Report>, false);
        }
        let par = searcher.par(&self.level)?;
        progress(Some(Report::from(searcher.rating(&self.level, par, tally))), true)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn jobs_that_take_turns_each_give_what_rate_does() {
        let level = r#"{"rules":{"may_swap":true},"board":["9x5 equal","r r g b b"]}"#;
        let mut shared = Searcher::new();
        let mut jobs = [RatingJob::expert(level).unwrap(), RatingJob::casual(level).unwrap()];
        let turns = (0..=100).map(|_| jobs.each_mut().map(|job| job.step(&mut shared).unwrap()));
        let last = turns.last().unwrap();
        assert_ne!(last[0], last[1]);
        for (job, json) in jobs.iter().zip(last) {
            let (mut alone, level) = (bubble_kit::rate::Searcher::new(job.settings), &job.level);
            let (par, tally) = (alone.par(level).unwrap(), alone.tally(level, 0..100).unwrap());
            let rating = alone.rating(level, par, tally);
            assert_eq!(json, progress(Some(Report::from(rating)), true).unwrap());
        }
    }
}

//! Checks a level against its [target](crate::level::Tuning), and finds the shot limit that meets it.
//!
//! A shot limit only ends a game early. So the bot plays with no limit, and the same games give the
//! win rate at every limit.

mod report;
mod sequential;

pub use report::{TuneReport, Verdict};

use self::sequential::{MAX_GAMES, Rigour, nearest_limit, test};
use crate::Level;
use crate::level::Tuning;
use crate::rate::{Player, Settings, Tally};
use crate::validate::flaws;

/// With this many games, the standard error of a new limit's win rate is at most 2 points.
const GAMES_FOR_A_LIMIT: u32 = 640;
/// A level that the bot has not won after this many games is left unrated.
const GAMES_FOR_A_WIN: u32 = 200;

/// Tunes one level, in short steps.
pub struct Tuner {
    /// The level, without its shot limit.
    level: Level,
    limit: Option<u32>,
    seed: u64,
    rigour: Rigour,
    tally: Tally,
    /// The verdict on `limit`. Once it is known, further games only refine the new limit.
    verdict: Option<Verdict>,
}

impl Tuner {
    /// Tests the level's own limit, and finds a new one if that is off target.
    pub fn new(level: &Level, seed: u64) -> Self {
        let verdict = match flaws(level).into_iter().next() {
            Some(flaw) => Some(Verdict::Invalid(flaw)),
            None if level.tuning.is_some() => None,
            None if level.user_keys.contains("tuning") => Some(Verdict::Unrated(format!(
                "its `tuning` is not a target; rename the key if it is your own, or else note that {}",
                Tuning::HELP
            ))),
            None => Some(Verdict::NoTarget),
        };
        let (limit, tally) = (level.rules.shot_limit, Tally::default());
        Self { level: level.without_limit(), limit, seed, rigour: Rigour::Thorough, tally, verdict }
    }

    /// Like [`new`](Self::new) with fewer games, so it passes more small drifts, and a new limit is rough.
    pub fn for_check(level: &Level, seed: u64) -> Self {
        Self { rigour: Rigour::Quick, ..Self::new(level, seed) }
    }

    /// Finds the limit that is nearest to the target, whatever limit the level has.
    pub fn for_new_limit(level: &Level, seed: u64) -> Self {
        let tuner = Self::new(&level.without_limit(), seed);
        Self { verdict: tuner.verdict.or(Some(Verdict::OffTarget)), ..tuner }
    }

    /// Plays a few games. The last step returns the report.
    pub fn step(&mut self, player: &mut impl Player) -> Option<TuneReport> {
        let needs_games = self.verdict.as_ref().is_none_or(Verdict::needs_new_limit);
        let Some(Tuning { bot, win_rate }) = self.level.tuning.filter(|_| needs_games) else {
            return self.report(self.limit);
        };
        let settings = Settings { bot, seed: self.seed, ..Settings::default() };
        if let Err(error) = player.play_more(settings, &self.level, 0, &mut self.tally) {
            return self.give_up(error.to_string());
        }

        let (tally, target) = (&self.tally, win_rate.percent() / 100.0);
        let Some(nearest) = nearest_limit(tally, target) else {
            let reason = format!("the {bot} bot won none of {} games with no limit", tally.games);
            return (tally.games >= GAMES_FOR_A_WIN).then(|| self.give_up(reason))?;
        };
        self.verdict = self.verdict.take().or_else(|| test(tally, self.limit, target, self.rigour));
        if !self.verdict.as_ref()?.needs_new_limit() {
            return self.report(self.limit);
        }
        // The new limit has to pass the test itself, so that tuning again changes nothing.
        let is_confirmed = tally.games >= GAMES_FOR_A_LIMIT
            && test(tally, Some(nearest), target, self.rigour)
                .is_some_and(|it| !it.needs_new_limit());
        (self.rigour == Rigour::Quick || is_confirmed || tally.games >= MAX_GAMES)
            .then(|| self.report(Some(nearest)))?
    }

    /// Runs every step.
    pub fn run(mut self, player: &mut impl Player) -> TuneReport {
        loop {
            if let Some(report) = self.step(player) {
                return report;
            }
        }
    }

    fn give_up(&mut self, reason: String) -> Option<TuneReport> {
        self.verdict = Some(Verdict::Unrated(reason));
        self.report(self.limit)
    }

    fn report(&self, new_limit: Option<u32>) -> Option<TuneReport> {
        Some(TuneReport {
            verdict: self.verdict.clone()?,
            tuning: self.level.tuning,
            limit: self.limit,
            new_limit,
            tally: self.tally.clone(),
        })
    }
}

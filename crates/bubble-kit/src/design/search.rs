//! The search for one level. A candidate is screened on a few games, and then tested again on
//! new games to avoid selection bias.
//!
//! ```text
//!   draw --> screen --> confirm --> tune the shot limit --> done
//!     ^--------+-----------+
//! ```
//!
//! Once the search has given up, the nearest misses are measured in place of new candidates.

use std::sync::Arc;

use super::median_test::{CONFIRMING, MedianTest, SCREENING};
use super::sketcher::Sketcher;
use super::used_outlines::UsedOutlines;
use super::{DesignError, Designed, PackSpec, Target};
use crate::Level;
use crate::level::{Tuning, WinRate};
use crate::rate::{GAMES_PER_STEP, Player, Settings, Tally};
use crate::tune::{TuneReport, Tuner};

const SCREENING_GAMES: u32 = 40;
const MIN_CONFIRMING_GAMES: u32 = 160;
const MAX_CONFIRMING_GAMES: u32 = 400;
/// The number of a search's first game. `rate` never plays these games, so it is an independent check.
const FIRST_GAME: u32 = 1 << 30;
/// The lowest acceptable win rate, in percent.
const MIN_WIN_RATE: f64 = 50.0;

/// The search gives up once the bot has examined this many positions, times the effort setting.
const BUDGET: u64 = 200_000_000;
/// The search also gives up after this many candidates. It gives up sooner if none has come near the
/// target.
const MAX_CANDIDATES: usize = 150;
const CANDIDATES_IF_NONE_IS_NEAR: usize = 20;
/// How many of the nearest misses are kept, to fall back on after giving up.
const MAX_FALLBACKS: usize = 4;

/// The search for one level, from [`Designer::searches`](super::Designer::searches).
pub struct LevelSearch {
    spec: Arc<PackSpec>,
    target: Target,
    test: MedianTest,
    sketcher: Sketcher,
    candidate: Option<CandidateLevel>,
    /// An accepted level that has a target win rate, and the search for its shot limit.
    tuning: Option<(Designed, Tuner)>,
    /// The rejected levels that the bot can win, with their distances from the target. The nearest
    /// is last.
    nearest: Vec<(Level, f64)>,
    has_come_near: bool,
    has_given_up: bool,
    /// Why the bot's games ruled a candidate out, if they did.
    obstacle: Option<DesignError>,
    games: u32,
    nodes: u64,
}

struct CandidateLevel {
    stage: Stage,
    /// The level has no shot limit until it is accepted.
    level: Level,
    /// The games of this stage.
    tally: Tally,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Screen,
    Confirm,
    /// Like `Confirm`, but any median will do.
    Measure,
    Accepted,
}

impl CandidateLevel {
    fn new(stage: Stage, mut level: Level) -> Self {
        level.rules.shot_limit = None;
        Self { stage, level, tally: Tally::default() }
    }
}

impl LevelSearch {
    pub(super) fn new(spec: &Arc<PackSpec>, index: usize, earlier: &Arc<UsedOutlines>) -> Self {
        Self {
            spec: Arc::clone(spec),
            target: spec.targets[index],
            test: MedianTest::new(spec.targets[index].median),
            sketcher: Sketcher::new(spec, index, Arc::clone(earlier)),
            candidate: None,
            tuning: None,
            nearest: Vec::new(),
            has_come_near: false,
            has_given_up: false,
            obstacle: None,
            games: 0,
            nodes: 0,
        }
    }

    /// Runs the search to its end.
    pub fn run(mut self, player: &mut impl Player) -> Result<Designed, DesignError> {
        loop {
            if let Some(designed) = self.step(player)? {
                return Ok(designed);
            }
        }
    }

    /// Draws a candidate, or plays eight games. The last step returns the level or an error.
    pub fn step(&mut self, player: &mut impl Player) -> Result<Option<Designed>, DesignError> {
        if let Some((designed, mut tuner)) = self.tuning.take() {
            let Some(report) = tuner.step(player) else {
                self.tuning = Some((designed, tuner));
                return Ok(None);
            };
            return Ok(self.set_limit(designed, &report));
        }
        match self.candidate.take() {
            None => self.candidate = Some(self.next_candidate()?),
            Some(candidate) if candidate.stage == Stage::Accepted => {
                return Ok(self.finish(candidate));
            }
            Some(mut candidate) => {
                let first = FIRST_GAME + self.games;
                let played = player.tally(
                    self.spec.settings,
                    &candidate.level,
                    first..first + GAMES_PER_STEP,
                )?;
                self.games += played.games;
                self.nodes += played.nodes;
                self.test.relax(self.games, &self.spec.rules);
                candidate.tally = candidate.tally.merged(played);
                self.candidate = self.judge(candidate);
            }
        }
        Ok(None)
    }

    fn next_candidate(&mut self) -> Result<CandidateLevel, DesignError> {
        if !self.has_given_up
            && self.should_continue()
            && let Some(level) = self.sketcher.next(&self.spec)
        {
            return Ok(CandidateLevel::new(Stage::Screen, level));
        }
        self.has_given_up = true;
        let (level, _) = self.nearest.pop().ok_or_else(|| match &self.obstacle {
            Some(obstacle) => obstacle.clone(),
            None if self.sketcher.has_met_forbidden => DesignError::NoNewOutline,
            None if self.spec.placements.is_empty() => DesignError::NoRoom,
            None => DesignError::NoRoomToPlace,
        })?;
        Ok(CandidateLevel::new(Stage::Measure, level))
    }

    fn should_continue(&self) -> bool {
        let max_candidates =
            if self.has_come_near { MAX_CANDIDATES } else { CANDIDATES_IF_NONE_IS_NEAR };
        self.sketcher.count() < max_candidates
            && self.nodes < BUDGET.saturating_mul(self.spec.settings.effort.into())
    }

    /// Moves a candidate to its next stage after its latest games, or returns `None` to reject it.
    fn judge(&mut self, candidate: CandidateLevel) -> Option<CandidateLevel> {
        let CandidateLevel { stage, ref tally, .. } = candidate;
        let wanted_wins = self.target.win_rate.unwrap_or(0.0).max(MIN_WIN_RATE);
        let may_end = tally.games >= MIN_CONFIRMING_GAMES;
        if !may_win(tally, wanted_wins) || (may_end && tally.limit(wanted_wins).is_none()) {
            self.obstacle.get_or_insert(DesignError::TooFewWins(wanted_wins));
            self.sketcher.correct(0.5);
            return None;
        }
        match stage {
            Stage::Screen if self.test.rules_out(tally, SCREENING) => self.reject(candidate),
            Stage::Screen if tally.games >= SCREENING_GAMES => {
                Some(CandidateLevel::new(Stage::Confirm, candidate.level))
            }
            Stage::Confirm if may_end && self.test.is_met(tally) => {
                Some(CandidateLevel { stage: Stage::Accepted, ..candidate })
            }
            Stage::Confirm if tally.games >= MAX_CONFIRMING_GAMES => self.reject(candidate),
            Stage::Confirm
                if tally.games >= SCREENING_GAMES && self.test.rules_out(tally, CONFIRMING) =>
            {
                self.reject(candidate)
            }
            Stage::Measure if may_end => {
                Some(CandidateLevel { stage: Stage::Accepted, ..candidate })
            }
            _ => Some(candidate),
        }
    }

    fn reject(&mut self, candidate: CandidateLevel) -> Option<CandidateLevel> {
        let median = candidate.tally.median()?;
        self.sketcher.correct(self.target.median / median as f64);
        self.has_come_near |= self.test.is_near(median);
        if !self.fits_the_limit(&candidate.tally) {
            return None;
        }
        let distance = self.test.distance(median, candidate.tally.won());
        let place = self.nearest.partition_point(|&(_, other)| other > distance);
        self.nearest.insert(place, (candidate.level, distance));
        self.nearest.drain(..self.nearest.len().saturating_sub(MAX_FALLBACKS));
        None
    }

    fn finish(&mut self, candidate: CandidateLevel) -> Option<Designed> {
        let CandidateLevel { mut level, tally, .. } = candidate;
        if !self.fits_the_limit(&tally) {
            return None;
        }
        level.rules.shot_limit = self.target.fixed_limit(&self.spec.rules);
        let wins =
            tally.won_within(level.rules.shot_limit.map_or(usize::MAX, |shots| shots as usize));
        let won = 100.0 * f64::from(wins) / f64::from(tally.finished());
        let mut designed =
            Designed { level, target: self.target.median, median: tally.median()?, won };
        let Some(percent) = self.target.win_rate else { return Some(designed) };
        let Settings { bot, seed, .. } = self.spec.settings;
        designed.level.tuning = Some(Tuning { bot, win_rate: WinRate::rounded(percent) });
        let tuner = Tuner::for_new_limit(&designed.level, seed);
        self.tuning = Some((designed, tuner));
        None
    }

    /// Gives the level the limit that `tune` would, or rejects it if no limit meets its target.
    fn set_limit(&mut self, mut designed: Designed, report: &TuneReport) -> Option<Designed> {
        if report.needs_an_edit() {
            self.obstacle = self.target.win_rate.map(DesignError::TooFewWins);
            return None;
        }
        (designed.level.rules.shot_limit, designed.won) = (report.new_limit, report.new_won()?);
        Some(designed)
    }

    /// Whether the bot wins enough of its games within the shot limit that the level will get.
    /// If it does not, the limit is recorded as the obstacle.
    fn fits_the_limit(&mut self, tally: &Tally) -> bool {
        let Some(limit) = self.target.fixed_limit(&self.spec.rules) else { return true };
        let fits = tally.limit(MIN_WIN_RATE).is_some_and(|shots| shots <= limit as usize);
        if !fits {
            self.obstacle = Some(DesignError::LimitTooTight(limit));
        }
        fits
    }
}

/// Whether the share of games that were won is at most one standard error below `percent`.
fn may_win(tally: &Tally, percent: f64) -> bool {
    let (share, games) = (percent / 100.0, f64::from(tally.games));
    f64::from(tally.won()) >= share * games - (games * share * (1.0 - share)).sqrt()
}

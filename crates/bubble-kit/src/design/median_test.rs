//! A sequential sign test of whether a level's median is on target.
//!
//! ```text
//!    too short    |  on target  |    too long
//!   . : : | | | | | | | | | | | | | | : : : . .     won games, by their shots
//! ```
//!
//! The median is on target if less than half of the won games lie on each side. The *margin* is
//! one half minus the larger side's share. A wide margin means that another rating is likely to agree.

use std::ops::RangeInclusive;

use bubble_core::Rules;

use crate::rate::Tally;

/// The margin of a level that is well centred.
const GOOD_MARGIN: f64 = 0.07;
/// The number of games in a later rating that should agree with ours.
const LATER_GAMES: f64 = 300.0;

/// A level is rejected once its margin is this many standard errors too small. New candidates are
/// cheap, so screening is stricter than confirming, and rejects many that would have passed.
pub const SCREENING: f64 = 0.6;
pub const CONFIRMING: f64 = 1.0;
/// A level is accepted once its margin is this many standard errors above zero.
const ACCEPTING: f64 = 1.5;

/// After this many games the required margin starts to fall, and after twice as many it is halved.
/// Under some rules, games vary so much in length that no level has a good margin.
const STRICT_GAMES: f64 = 2400.0;
/// New rows are such a rule, and make games slow too.
const STRICT_GAMES_WITH_NEW_ROWS: f64 = 600.0;

pub struct MedianTest {
    pub median: f64,
    /// The medians within a tenth, or one shot, of both `median` and the nearest whole number.
    allowed: RangeInclusive<f64>,
    /// A range half as wide, which the search aims for so that a pack's difficulty rises evenly.
    wanted: RangeInclusive<f64>,
    /// The fraction of the usual margin that is required.
    strictness: f64,
}

impl MedianTest {
    pub fn new(median: f64) -> Self {
        let slack = |median: f64| (median / 10.0).max(1.0);
        let (low, high) = (median.min(median.round()), median.max(median.round()));
        let allowed = high - slack(high)..=low + slack(low);
        let wanted = median - slack(median) / 2.0..=median + slack(median) / 2.0;
        Self { median, allowed, wanted, strictness: 1.0 }
    }

    /// Lowers the required margin, given the total number of games that the search has played.
    pub fn relax(&mut self, games: u32, rules: &Rules) {
        let start = if rules.has_new_rows() { STRICT_GAMES_WITH_NEW_ROWS } else { STRICT_GAMES };
        self.strictness = 1.0 - 0.5 * (f64::from(games) / start - 1.0).clamp(0.0, 1.0);
    }

    pub fn allows(&self, median: usize) -> bool {
        self.allowed.contains(&(median as f64))
    }

    /// Whether another level like one with this median might be on target.
    pub fn is_near(&self, median: usize) -> bool {
        (median as f64 - self.median).abs() <= self.median / 8.0 + 1.0
    }

    /// A pessimistic distance from the target, for a `median` measured on this many `games`.
    pub fn distance(&self, median: usize, games: u32) -> f64 {
        (median as f64 - self.median).abs() + median as f64 / f64::from(games).sqrt()
    }

    /// Whether more games are unlikely to show the level to be on target.
    pub fn rules_out(&self, tally: &Tally, standard_errors: f64) -> bool {
        let error = 0.5 / f64::from(tally.won().max(1)).sqrt();
        let surplus = (margin(tally, &self.allowed) - self.strictness * GOOD_MARGIN)
            .min(margin(tally, &self.wanted));
        surplus + standard_errors * error < 0.0
    }

    /// Whether a later rating is likely to be on target.
    pub fn is_met(&self, tally: &Tally) -> bool {
        let error = 0.5 * (1.0 / f64::from(tally.won().max(1)) + 1.0 / LATER_GAMES).sqrt();
        margin(tally, &self.allowed) >= self.strictness * ACCEPTING * error
            && margin(tally, &self.wanted) > 0.0
    }
}

fn margin(tally: &Tally, medians: &RangeInclusive<f64>) -> f64 {
    let too_short = tally.won_within((medians.start().ceil() - 1.0) as usize);
    let too_long = tally.won() - tally.won_within(*medians.end() as usize);
    match tally.won() {
        0 => -0.5,
        won => 0.5 - f64::from(too_short.max(too_long)) / f64::from(won),
    }
}

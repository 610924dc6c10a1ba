//! Decides whether a shot limit is on target, with Wald's sequential probability ratio test. Its error
//! rates hold however often it is asked. Win rates are shares here, from 0 to 1.

use super::Verdict;
use crate::rate::Tally;

/// A win rate this near to the target is on target.
const TOLERANCE: f64 = 0.05;
/// Another limit counts as nearer only if it changes the win rate by more than this. A few games are
/// always very long, so otherwise a level that is too hard for its target would have no best limit.
const MIN_CHANGE: f64 = 0.01;

/// The likelihood ratio that proves a share to be above a threshold. It is reached by chance at most
/// once in so many levels. A level on target has two ways to fail, which makes 99.9% in all.
const ODDS_TO_PROVE: f64 = 2000.0;
/// The likelihood ratio that refutes it. A higher one misses fewer small drifts, and costs more games.
const ODDS_TO_REFUTE: f64 = 50.0;
/// The two shares that the first of those ratios compares, relative to the threshold.
const SHARES_TO_PROVE: [f64; 2] = [0.0, 0.04];

/// How sure the test must be before it calls a level on target.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rigour {
    /// For a check in every build. It plays a third fewer games, and passes more small drifts.
    Quick,
    /// For setting limits, so that few levels are left where a later check might catch them.
    Thorough,
}

impl Rigour {
    const fn shares_to_refute(self) -> [f64; 2] {
        match self {
            Self::Quick => [-0.03, 0.05],
            Self::Thorough => [-0.02, 0.03],
        }
    }
}

/// A level at the very edge of the tolerance is never decided, so the test ends here.
pub const MAX_GAMES: u32 = 3200;

/// The verdict on `limit`, or `None` if more games are needed. `tally` has games with no limit, at
/// least one of which was won.
pub fn test(tally: &Tally, limit: Option<u32>, target: f64, rigour: Rigour) -> Option<Verdict> {
    let (now, games) = (share_won(tally, limit), tally.games);
    let others: Vec<f64> = limits(tally).map(|(_, share)| share).collect();
    let is_proved = |share, threshold| {
        log_odds(share, games, threshold, SHARES_TO_PROVE) >= libm::log(ODDS_TO_PROVE)
    };
    let is_possible = |share, threshold| {
        log_odds(share, games, threshold, rigour.shares_to_refute()) > -libm::log(ODDS_TO_REFUTE)
    };
    if now == 0.0 {
        // A limit that allows no win is never right, even if 0% is nearest to the target.
        (games >= super::GAMES_FOR_A_LIMIT).then_some(Verdict::OffTarget)
    } else if is_off(now, &others, target, is_proved) {
        Some(Verdict::OffTarget)
    } else if !is_off(now, &others, target, is_possible) {
        Some(best_limit_verdict(tally, target))
    } else if games < MAX_GAMES {
        None
    } else if is_off(now, &others, target, |share, threshold| share > threshold) {
        Some(Verdict::Borderline)
    } else {
        Some(best_limit_verdict(tally, target))
    }
}

/// The definition of "off target": the win rate `now` is outside the tolerance, and one of the
/// `others` is nearer. `exceeds` says whether a share counts as above a threshold.
fn is_off(now: f64, others: &[f64], target: f64, exceeds: impl Fn(f64, f64) -> bool) -> bool {
    // Winning too seldom is the same as losing too often.
    let sides: [fn(f64) -> f64; 2] = [|won| won, |won| 1.0 - won];
    sides.into_iter().any(|side| {
        let (now, target) = (side(now), side(target));
        let is_nearer =
            |other: f64| exceeds(now - other, MIN_CHANGE) && exceeds(now.midpoint(other), target);
        exceeds(now, target + TOLERANCE) && others.iter().copied().map(side).any(is_nearer)
    })
}

/// The logarithm of the likelihood ratio for a true share of `threshold + high` against one of
/// `threshold + low`, after `share` was seen in `games`.
fn log_odds(share: f64, games: u32, threshold: f64, [low, high]: [f64; 2]) -> f64 {
    /// Shares of exactly 0 and 1 have no finite likelihood ratio.
    const MARGIN: f64 = 0.001;
    let [low, high] = [low, high].map(|offset| (threshold + offset).clamp(MARGIN, 1.0 - MARGIN));
    if threshold >= 1.0 - MARGIN {
        return f64::NEG_INFINITY;
    }
    let (for_a_hit, for_a_miss) = (libm::log(high / low), libm::log((1.0 - high) / (1.0 - low)));
    f64::from(games) * (share * for_a_hit + (1.0 - share) * for_a_miss)
}

/// The verdict on a limit that needs no change.
fn best_limit_verdict(tally: &Tally, target: f64) -> Verdict {
    if is_out_of_reach(tally, target) { Verdict::OutOfReach } else { Verdict::OnTarget }
}

/// Whether the bot clearly wins too seldom even with no limit.
pub fn is_out_of_reach(tally: &Tally, target: f64) -> bool {
    share_won(tally, None) < target - TOLERANCE
        && tally
            .within(Some(u32::MAX))
            .won_interval()
            .is_some_and(|[_, high]| high < 100.0 * target)
}

/// The share of the games that were won within `limit`. An unfinished game is far longer than any
/// useful limit, so it counts as lost.
pub fn share_won(tally: &Tally, limit: Option<u32>) -> f64 {
    let won = tally.won_within(limit.map_or(usize::MAX, |shots| shots as usize));
    f64::from(won) / f64::from(tally.games)
}

/// The limit whose win rate is nearest to `target`, if any game was won.
pub fn nearest_limit(tally: &Tally, target: f64) -> Option<u32> {
    let distance = |&(_, share): &(u32, f64)| (share - target).abs();
    limits(tally).min_by(|a, b| distance(a).total_cmp(&distance(b))).map(|(limit, _)| limit)
}

/// Each limit at which the win rate rises, with that win rate. A limit of 0 would mean none.
fn limits(tally: &Tally) -> impl Iterator<Item = (u32, f64)> {
    tally.wins().scan(0, |won, (shots, count)| {
        *won += count;
        Some((shots.max(1) as u32, f64::from(*won) / f64::from(tally.games)))
    })
}

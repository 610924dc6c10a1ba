//! Shrinks a failing input. Every step keeps the cases valid and the verdict the same.

mod edits;
mod search;

use std::time::Duration;

use bubble_core::Pos;
use search::Shrinker;

use super::{Runner, Trial, Verdict};
use crate::Puzzle;

const TIME_LIMIT: Duration = Duration::from_secs(15);
/// Shrinking a timeout gets less time, because confirming the result takes a whole timeout.
const TIME_LIMIT_FOR_A_TIMEOUT: Duration = Duration::from_secs(8);

/// Shrinks a crash or a wrong answer in place, and returns whether shrinking finished in time.
pub fn failure<R: Runner>(runner: &R, failure: &mut Trial, seed: u64) -> Result<bool, R::Error> {
    let mut shrinker = Shrinker::new(runner, failure, runner.timeout(), TIME_LIMIT);
    shrinker.drop_cases()?;
    if !shrinker.shrink_in_batches()? {
        shrinker.try_smaller_shapes(seed)?;
        shrinker.shrink_one_by_one()?;
    }
    Ok(!shrinker.ran_out_of_time)
}

/// What shrinking a timeout showed.
pub struct ShrunkTimeout {
    pub is_shrunk: bool,
    /// The slowest single board that the solution finished.
    pub slowest: Option<Trial>,
}

/// Shrinks a timeout in place. To save time the search uses a much shorter limit than the user's,
/// and its result counts only if it also exceeds the user's limit.
pub fn timeout<R: Runner>(
    runner: &R,
    failure: &mut Trial,
    sample: &Trial,
) -> Result<ShrunkTimeout, R::Error> {
    let startup = if sample.verdict == Verdict::Timeout { Duration::ZERO } else { sample.took };
    let limit = (Duration::from_millis(200) + startup * 3).min(runner.timeout());
    let mut slow = failure.clone();
    let mut shrinker = Shrinker::new(runner, &mut slow, limit, TIME_LIMIT_FOR_A_TIMEOUT);
    shrinker.drop_cases()?;
    let uncut = shrinker.best.cases.clone();
    shrinker.shrink_one_by_one()?;
    let ran_out_of_time = shrinker.ran_out_of_time;

    // The smallest input is enough for an endless loop, but a slow search needs a large, full board.
    let full =
        |side| Puzzle::case(side, side, Pos::default(), |_| Some(b'a')).map(|case| vec![case]);
    let mut candidates = vec![slow.cases.clone(), uncut];
    candidates.extend([20, 40, 70, 100].into_iter().flat_map(full));
    candidates.sort_by_key(|cases| (cases.len(), cells(cases)));
    candidates.dedup();
    let mut slowest: Option<Trial> = None;
    for cases in candidates {
        if cases == failure.cases {
            break;
        }
        let trial = Trial::run(runner, cases)?;
        if trial.verdict == Verdict::Timeout {
            *failure = trial;
            break;
        }
        if trial.cases.len() == 1 && slowest.as_ref().is_none_or(|old| old.took < trial.took) {
            slowest = Some(trial);
        }
    }
    Ok(ShrunkTimeout { is_shrunk: !(ran_out_of_time && failure.cases == slow.cases), slowest })
}

fn cells(cases: &[Puzzle]) -> usize {
    cases.iter().map(|case| case.grid().cells().count()).sum()
}

//! Naming the mistake behind a wrong answer. A wrong name is worse than none, so a name must
//! explain the failure and also predict the solution's answers to fresh cases.

use std::time::Duration;

use super::{Mistake, Runner, Trial, Verdict};
use crate::Puzzle;
use crate::generate::suite;

/// The most time to spend on running cases one by one.
const TIME_ALONE: Duration = Duration::from_secs(60);

/// The mistake behind `failure`, if it is sure.
pub fn identify<R: Runner>(
    runner: &R,
    failure: &Trial,
    seed: u64,
) -> Result<Option<Mistake>, R::Error> {
    let fresh = suite::fresh(seed);
    let probe = Trial::run(runner, fresh.clone())?;
    if probe.verdict != Verdict::WrongAnswer && failure.cases.len() == 1 {
        return Ok(None);
    }

    let explains = |mistake: &Mistake| {
        let predicts = |trial: &Trial| {
            trial
                .cases
                .iter()
                .map(|case| mistake.answer(case).to_string())
                .eq(trial.got.iter().map(String::as_str))
        };
        predicts(failure) && predicts(&probe)
    };
    if let [only] = Mistake::WITHIN_A_CASE.into_iter().filter(explains).collect::<Vec<_>>()[..] {
        return Ok(Some(only));
    }

    let answers_first_only = |trial: &Trial| trial.got == trial.expected[..1];
    let answers_all =
        |trial: &Trial| trial.got.len() == trial.cases.len() && trial.got[0] == trial.expected[0];
    let suspect = match failure.cases.len() {
        1 => return Ok(None),
        _ if answers_first_only(failure) && answers_first_only(&probe) => Mistake::FirstCaseOnly,
        _ if answers_all(failure) => Mistake::StateLeak,
        _ => return Ok(None),
    };
    let is_repeatable = Trial::run(runner, failure.cases.clone())?.got == failure.got;
    let is_sure =
        is_repeatable && is_right_alone(runner, failure.cases.iter().chain(&fresh[..200]))?;
    Ok(is_sure.then_some(suspect))
}

/// Whether each case gets the right answer in a run of its own. Running out of time is a no.
fn is_right_alone<'a, R: Runner>(
    runner: &R,
    cases: impl Iterator<Item = &'a Puzzle>,
) -> Result<bool, R::Error> {
    let deadline = runner.now() + TIME_ALONE;
    for case in cases {
        if runner.now() > deadline || Trial::run(runner, vec![case.clone()])?.verdict != Verdict::Ok
        {
            return Ok(false);
        }
    }
    Ok(true)
}

//! Probes that run the same cases again: as they were, one by one, or in reverse.

use super::Note;
use crate::stress::{Runner, Trial};

/// The most cases that are run one by one.
const MOST_ALONE: usize = 30;

/// Notes a solution whose answers change from one run to the next.
pub fn unrepeatable<R: Runner>(runner: &R, trial: &Trial) -> Result<Note, R::Error> {
    if trial.answers().is_none() {
        return Ok(None);
    }
    let again = Trial::run(runner, trial.cases.clone())?;
    let differs = again.answers().is_some() && again.got != trial.got;
    Ok(differs.then(|| "the solution gives different answers to the same input".into()))
}

/// Notes a solution whose answer to one case depends on the other cases.
pub fn order_matters<R: Runner>(
    runner: &R,
    failure: &Trial,
    fresh: &Trial,
) -> Result<Note, R::Error> {
    if (2..=MOST_ALONE).contains(&failure.cases.len()) && passes_each_alone(runner, failure)? {
        return Ok(Some(
            "the solution is right on each of these cases alone, but not in one file".into(),
        ));
    }
    if fresh.answers().is_none() {
        return Ok(None);
    }
    let reversed = Trial::run(runner, fresh.cases.iter().rev().cloned().collect())?;
    let differs = reversed.answers().is_some() && !reversed.got.iter().rev().eq(&fresh.got);
    Ok(differs
        .then(|| "the solution's answers change when the same cases come in reverse order".into()))
}

fn passes_each_alone<R: Runner>(runner: &R, trial: &Trial) -> Result<bool, R::Error> {
    for case in &trial.cases {
        if !Trial::run(runner, vec![case.clone()])?.is_ok() {
            return Ok(false);
        }
    }
    Ok(true)
}

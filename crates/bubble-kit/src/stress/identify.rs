//! Identifies the mistakes behind a failure. Many mistakes give the same answer on one small board,
//! so a mistake must also predict the solution's answers to hundreds of fresh cases.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use super::model::{Model, VARIANTS};
use super::{Mistake, Runner, Trial};
use crate::Puzzle;

/// The most time to spend on running cases one by one.
const TIME_ALONE: Duration = Duration::from_secs(60);

/// A case, and the solution's answer to it.
type Observation<'a> = (&'a Puzzle, i64);

/// The one or two mistakes that predict every answer in both trials. Empty if that is uncertain.
pub(super) fn within_a_case(failure: &Trial, fresh: &Trial) -> Vec<Mistake> {
    let (Some(first), Some(rest)) = (failure.answers(), fresh.answers()) else { return Vec::new() };
    let cases = failure.cases.iter().chain(&fresh.cases);
    let seen: Vec<Observation<'_>> = cases.zip(first.into_iter().chain(rest)).collect();
    // Some pairs predict 0 for everything, but so do a hundred other bugs.
    if seen.iter().all(|&(_, answer)| answer == 0) {
        return Vec::new();
    }
    let singles = single_mistakes(&seen);
    if !singles.is_empty() {
        return sole(singles).into_iter().collect();
    }
    let pairs =
        VARIANTS.into_iter().flat_map(|a| VARIANTS.map(|b| (a, b))).filter(|(a, b)| a.0 < b.0);
    let fitting = pairs.filter(|&(a, b)| predicts(&Model::RIGHT.with(a).with(b), &seen));
    let mut pair = sole(fitting.map(|(a, b)| vec![a.0, b.0]).collect()).unwrap_or_default();
    // List first the mistake that explains the board in the report.
    let shown = single_mistakes(&seen[..failure.cases.len()]);
    pair.sort_by_key(|mistake| !shown.contains(mistake));
    pair
}

/// Looks for a mistake that needs several cases in one file, and for one more mistake within a case.
pub(super) fn between_cases<R: Runner>(
    runner: &R,
    failure: &Trial,
    fresh: &Trial,
) -> Result<Vec<Mistake>, R::Error> {
    let answers_once = fresh.got.len() == 1 && fresh.ending.is_success();
    // A solution that loses its place in the input is also right on each case alone.
    let answers_each_case = failure.answers().is_some() && fresh.answers().is_some();
    // State that leaks only between large boards could also be an array overflow.
    let is_small = failure.cases.iter().all(|case| case.grid().cells().count() <= 50);
    if !(answers_once || answers_each_case && (is_small || !fresh.is_ok())) {
        return Ok(Vec::new());
    }
    let Some(seen) = answers_alone(runner, failure, fresh)? else { return Ok(Vec::new()) };
    let suspect =
        if answers_once { answered_case(runner, &seen)? } else { Some(Mistake::StateLeak) };
    let Some(suspect) = suspect else { return Ok(Vec::new()) };
    if predicts(&Model::RIGHT, &seen) {
        return Ok(vec![suspect]);
    }
    Ok(sole(single_mistakes(&seen)).map_or(Vec::new(), |other| vec![suspect, other]))
}

/// Runs cases one by one. Returns `None` as soon as running alone is seen to change no answer, or
/// the answers fit no model.
fn answers_alone<'a, R: Runner>(
    runner: &R,
    failure: &'a Trial,
    fresh: &'a Trial,
) -> Result<Option<Vec<Observation<'a>>>, R::Error> {
    let deadline = runner.now() + TIME_ALONE;
    let mut seen = Vec::new();
    let mut differs = false;
    let mut candidates: Vec<Model> = VARIANTS.map(|variant| Model::RIGHT.with(variant)).into();
    candidates.push(Model::RIGHT);
    let suspicious: Vec<(&Trial, usize)> =
        ((0..failure.cases.len()).take(10).map(|index| (failure, index)))
            .chain(fresh.wrong().take(10).map(|index| (fresh, index)))
            .collect();
    let others = distinguishing_cases(&fresh.cases).into_iter().map(|index| (fresh, index));
    for (trial, index) in suspicious.iter().copied().chain(others) {
        let case = &trial.cases[index];
        let alone = Trial::run(runner, vec![case.clone()])?;
        let Some(&[answer]) = alone.answers().as_deref() else { return Ok(None) };
        seen.push((case, answer));
        differs |= trial.got.get(index) != alone.got.first();
        candidates.retain(|model| model.answer(case) == answer);
        let is_same_alone = seen.len() >= suspicious.len() && !differs;
        if is_same_alone || candidates.is_empty() || runner.now() > deadline {
            return Ok(None);
        }
    }
    Ok(Some(seen))
}

/// For a solution that prints one answer per file, finds whether it is the first or the last case's.
fn answered_case<R: Runner>(
    runner: &R,
    seen: &[Observation<'_>],
) -> Result<Option<Mistake>, R::Error> {
    let by_answer: BTreeMap<i64, &Puzzle> =
        seen.iter().map(|&(case, answer)| (answer, case)).collect();
    let [.., low, middle, high] = Vec::from_iter(by_answer)[..] else { return Ok(None) };
    let trial = Trial::run(runner, [middle, high, low].map(|(_, case)| case.clone()).into())?;
    let mistakes = [(middle.0, Mistake::FirstCaseOnly), (low.0, Mistake::LastCaseOnly)];
    Ok(mistakes
        .into_iter()
        .find(|(answer, _)| trial.got == [answer.to_string()])
        .map(|found| found.1))
}

/// Picks a few cases that expose each variant, because running every case alone would be slow.
fn distinguishing_cases(cases: &[Puzzle]) -> BTreeSet<usize> {
    let right: Vec<i64> = cases.iter().map(|case| Model::RIGHT.answer(case)).collect();
    let exposing = |model: Model| {
        let right = &right;
        (0..cases.len()).filter(move |&index| model.answer(&cases[index]) != right[index]).take(4)
    };
    VARIANTS
        .into_iter()
        .flat_map(|variant| exposing(Model::RIGHT.with(variant)))
        .chain(0..30)
        .collect()
}

fn single_mistakes(seen: &[Observation<'_>]) -> BTreeSet<Mistake> {
    let flawed = VARIANTS.into_iter().map(|variant| (variant.0, Model::RIGHT.with(variant)));
    let typos = Model::with_a_wrong_neighbour().map(|model| (Mistake::WrongNeighbour, model));
    let fitting = flawed.chain(typos).filter(|(_, model)| predicts(model, seen));
    fitting.map(|(mistake, _)| mistake).collect()
}

fn predicts(model: &Model, seen: &[Observation<'_>]) -> bool {
    seen.iter().all(|&(case, answer)| model.answer(case) == answer)
}

/// Returns the set's element if it has exactly one.
fn sole<T: Ord>(mut set: BTreeSet<T>) -> Option<T> {
    set.pop_first().filter(|_| set.is_empty())
}

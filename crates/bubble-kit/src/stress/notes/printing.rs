//! Output that is not one number for each case.

use super::{Note, with_freopen};
use crate::stress::trial::shortened;
use crate::stress::{Runner, Trial};
use crate::wording::clean;

pub fn note(runner: &impl Runner, trial: &Trial) -> Note {
    let (got, expected) = (&trial.got, &trial.expected);
    if !trial.ending.is_success() || trial.has_crashed() {
        return None;
    }
    let is_number = |word: &&String| word.parse::<i64>().is_ok();
    if got.len() < expected.len() && got.concat() == expected.concat() {
        return Some(
            "the solution's answers are right, but run together; print a newline after each".into(),
        );
    }
    if let Some(word) = got.iter().find(|word| !is_number(word)) {
        return Some(format!(
            "the solution prints words that are not answers, such as `{}`; a judge takes only the numbers, and ignores standard error",
            clean(&shortened(word))
        ));
    }
    let first_zero = expected.iter().position(|answer| answer == "0");
    let mut words = got.iter();
    let note = if got.is_empty() && trial.stderr.split_whitespace().eq(expected) {
        "the solution prints its answers to standard error; a judge reads only standard output"
    } else if got.is_empty() && expected.iter().any(|answer| answer != "0") {
        return Some(with_freopen(runner, "the solution read the input but printed nothing"));
    } else if got.len() >= 2 * expected.len() && expected.iter().all(|a| words.any(|b| a == b)) {
        "the solution prints other numbers among its answers; a judge takes one for each case, and ignores standard error"
    } else if got.iter().eq(expected.iter().filter(|&answer| answer != "0")) {
        "the solution prints no answer when nothing pops; the answer there is 0"
    } else if first_zero.is_some_and(|index| got[..] == expected[..=index]) {
        "the solution's answers stop after the first case in which nothing pops"
    } else {
        return None;
    };
    Some(note.into())
}

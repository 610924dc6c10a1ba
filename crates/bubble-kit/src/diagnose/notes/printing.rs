//! Output that is not one number for each case.

use super::Note;
use crate::diagnose::trial::shortened;
use crate::diagnose::{Runner, Trial};
use crate::wording::clean;

pub fn note(runner: &impl Runner, trial: &Trial) -> Note {
    let (got, expected) = (&trial.got, &trial.expected);
    if !trial.ending.is_success() || trial.has_crashed() {
        return None;
    }
    let is_plain = |word: &&String| word.parse::<i64>().is_ok();
    if got.len() < expected.len() && got.concat() == expected.concat() {
        return Some("its answers are right, but run together; print a line end after each".into());
    }
    if let Some(word) = got.iter().find(|word| !is_plain(word)) {
        return Some(format!(
            "it prints words that are not answers, such as `{}`; print only the numbers, and send prompts and debug lines to standard error",
            clean(&shortened(word))
        ));
    }
    let first_zero = expected.iter().position(|answer| answer == "0");
    let mut words = got.iter();
    let note = if got.is_empty() && trial.stderr.split_whitespace().eq(expected) {
        "it prints its answers to standard error; a judge reads only standard output"
    } else if got.is_empty() && runner.mentions("freopen") {
        "it printed nothing, and is reopening a file; take out freopen"
    } else if got.is_empty() && expected.iter().any(|answer| answer != "0") {
        "it read the input but printed nothing; check that it reaches its output, and flushes it"
    } else if got.len() >= 2 * expected.len() && expected.iter().all(|a| words.any(|b| a == b)) {
        "it prints other numbers among its answers; print one for each case, and send debug lines to standard error"
    } else if got.iter().eq(expected.iter().filter(|&answer| answer != "0")) {
        "it prints no answer when nothing pops; print 0 for such a case, and go on to the next"
    } else if first_zero.is_some_and(|index| got[..] == expected[..=index]) {
        "it stops after the first case in which nothing pops; go on to the next case"
    } else {
        return None;
    };
    Some(note.into())
}

//! Trouble with the start and the end of the input, which shows on the sample.

use super::{Note, probe_time};
use crate::diagnose::{Ending, Runner, Trial, Verdict};
use crate::puzzle::file_of;

const STOP: &str = "stop as soon as reading a header fails";

/// A crash that has nothing to do with the input.
pub fn did_not_start<R: Runner>(runner: &R, sample: &Trial) -> Result<Note, R::Error> {
    if sample.verdict != Verdict::Crash || sample.has_read || !ignores_input(runner, sample)? {
        return Ok(None);
    }
    let why = match sample.stderr.trim() {
        "" if runner.mentions("freopen") => "take out freopen, and use standard input and output",
        "" => "check the command, and for arrays too large for the stack",
        _ => "its standard error says why",
    };
    Ok(Some(format!("it did not start, or failed before it read any input; {why}")))
}

/// Not every way of reading a file can be seen, so this confirms that none was used.
fn ignores_input<R: Runner>(runner: &R, sample: &Trial) -> Result<bool, R::Error> {
    let empty = Trial::run(runner, Vec::new())?;
    Ok(empty.ending == sample.ending && empty.got == sample.got)
}

/// A solution that expects a count of cases, or does not stop after the last.
pub fn note<R: Runner>(runner: &R, sample: &Trial) -> Result<Note, R::Error> {
    if sample.answers().is_some() {
        return Ok(None);
    }
    if !sample.has_read && (sample.status().is_none() || ignores_input(runner, sample)?) {
        return Ok(unread(runner, sample));
    }
    let (file, count) = (file_of(&sample.cases), sample.cases.len());
    let time = probe_time(runner);
    let answers_all = |input: String| {
        Ok(Trial::run_as(runner, &input, sample.cases.clone(), time)?.answers().is_some())
    };
    if answers_all(format!("{count}\n{file}"))? {
        return Ok(Some(
            "it reads a count of cases first, but the input has none; read cases until the input ends".into(),
        ));
    }
    if answers_all(format!("{file}0 0 0 0\n"))? {
        return Ok(Some(format!(
            "it does not stop at the end of the input, but waits for a line of zeros, which never comes; {STOP}"
        )));
    }
    overrun(runner, sample)
}

fn unread(runner: &impl Runner, sample: &Trial) -> Note {
    let note = match sample.ending {
        _ if runner.mentions("freopen") => {
            "it never read standard input, and is reopening a file; take out freopen"
        }
        Ending::TooMuchOutput => "it was stopped for endless output, and had read no input",
        Ending::TimedOut => {
            "it had read no input when it was stopped; if it is only slow to start, raise --timeout"
        }
        Ending::Exited { .. } if sample.got.is_empty() => {
            "it printed nothing, and never read standard input; check that its main code runs, and reads from there"
        }
        Ending::Exited { .. } => "it never read standard input, which is where the cases are",
    };
    Some(note.into())
}

fn overrun<R: Runner>(runner: &R, sample: &Trial) -> Result<Note, R::Error> {
    let is_answered = sample.got.starts_with(&sample.expected);
    let never_stops = |symptom: &str| {
        Some(format!("it does not stop at the end of the input, {symptom}; {STOP}"))
    };
    if sample.ending.is_success() {
        let has_extra = is_answered && sample.got.len() == sample.cases.len() + 1;
        // A closing word of its own is not an answer to one case more.
        let is_number = sample.got.last().is_some_and(|word| word.parse::<i64>().is_ok());
        return Ok(never_stops("but answers one case more").filter(|_| has_extra && is_number));
    }
    let empty = Trial::run(runner, Vec::new())?;
    let is_endless = |trial: &Trial| trial.status().is_none();
    let end_of_input = ["EOFError", "NoSuchElement", "StopIteration", "NullPointer"];
    Ok(match sample.ending {
        Ending::TooMuchOutput if is_answered || is_endless(&empty) => {
            never_stops("and was stopped for endless output")
        }
        Ending::TooMuchOutput => {
            Some("it was stopped for endless output, though it ends on an empty input".into())
        }
        Ending::TimedOut if is_answered || is_endless(&empty) => never_stops("but runs on"),
        Ending::TimedOut => None,
        Ending::Exited { code: Some(..128), .. } if is_answered && sample.stderr.is_empty() => Some(
            "its answers are right, but a judge takes any exit status but 0 for a crash; return 0 from main".into(),
        ),
        Ending::Exited { .. } => {
            let is_same_error = empty.stderr == sample.stderr && sample.stderr_has_any(&end_of_input);
            let is_at_the_end = empty.verdict == Verdict::Crash && (is_answered || is_same_error);
            never_stops("but crashes there").filter(|_| is_at_the_end)
        }
    })
}

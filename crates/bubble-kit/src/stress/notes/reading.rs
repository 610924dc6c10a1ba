//! Trouble with the start and the end of the input, which shows on the sample.

use super::{Note, probe_timeout, with_freopen};
use crate::puzzle::file_of;
use crate::stress::{NativeCrash, Runner, Termination, Trial, Verdict};

const NO_END_MARK: &str = "nothing marks the last case, and the input just ends";

/// A crash that has nothing to do with the input.
pub fn did_not_start<R: Runner>(runner: &R, sample: &Trial) -> Result<Note, R::Error> {
    if sample.verdict != Verdict::Crash || sample.has_read || !ignores_input(runner, sample)? {
        return Ok(None);
    }
    let symptom = match sample.ending.fault() {
        Some(NativeCrash::StackOverflow) => "the stack ran out before it read any input",
        _ => "the solution did not start, or failed before it read any input",
    };
    Ok(Some(if sample.stderr.is_empty() { with_freopen(runner, symptom) } else { symptom.into() }))
}

/// Checks that an empty input gives the same result, because some ways of reading are undetectable.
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
    let file = file_of(&sample.cases);
    let timeout = probe_timeout(runner);
    let answers_all = |input: String| {
        Ok(Trial::run_as(runner, &input, sample.cases.clone(), timeout)?.answers().is_some())
    };
    if answers_all(format!("{}\n{file}", sample.cases.len()))? {
        return Ok(Some(
            "the solution answers every case if a count of cases comes first; the input has no count, and just ends".into(),
        ));
    }
    if answers_all(format!("{file}0 0 0 0\n"))? {
        return Ok(Some(format!(
            "the solution answers every case if a line of zeros comes last; {NO_END_MARK}"
        )));
    }
    at_the_end(runner, sample)
}

fn unread(runner: &impl Runner, sample: &Trial) -> Note {
    let symptom = match sample.ending {
        Termination::TooMuchOutput => {
            "the solution was stopped for endless output, and had read no input"
        }
        Termination::TimedOut => "the solution had read no input when its --timeout ran out",
        Termination::Exited { .. } => {
            "the solution never read standard input, which is where the cases are"
        }
    };
    Some(with_freopen(runner, symptom))
}

/// Describes what the solution does after its last answer, and on an empty input.
fn at_the_end<R: Runner>(runner: &R, sample: &Trial) -> Result<Note, R::Error> {
    let is_answered = sample.got.starts_with(&sample.expected);
    if sample.ending.is_success() {
        // `printing::note` reports an extra word that is not a number.
        let is_number = |word: &String| word.parse::<i64>().is_ok();
        let has_one_more = is_answered
            && matches!(&sample.got[sample.expected.len()..], [extra] if is_number(extra));
        return Ok(has_one_more
            .then(|| "after the last case's answer the solution prints one number more".into()));
    }
    let empty = Trial::run(runner, Vec::new())?;
    let end_of_input_errors = ["EOFError", "NoSuchElement", "StopIteration", "NullPointer"];
    let symptom = match sample.ending {
        Termination::TooMuchOutput if is_answered => {
            "the solution answers every case, and then prints without end"
        }
        Termination::TimedOut if is_answered => {
            "the solution answers every case, and then runs on without ending"
        }
        Termination::TooMuchOutput | Termination::TimedOut if empty.status().is_none() => {
            "the solution does not end even on an empty input"
        }
        Termination::TooMuchOutput => {
            return Ok(Some(
                "the solution was stopped for endless output, though it ends on an empty input"
                    .into(),
            ));
        }
        Termination::TimedOut => return Ok(None),
        // A shell reports a signal as 128 or more.
        Termination::Exited { code: Some(1..128), .. }
            if is_answered && sample.stderr.is_empty() =>
        {
            return Ok(Some(
                "the solution's answers are right, but a judge takes any exit status but 0 for a crash".into(),
            ));
        }
        Termination::Exited { .. } if empty.verdict != Verdict::Crash => return Ok(None),
        Termination::Exited { .. } if is_answered => {
            "the solution answers every case, and then crashes, as it does on an empty input"
        }
        Termination::Exited { .. }
            if empty.stderr == sample.stderr && sample.stderr_has_any(&end_of_input_errors) =>
        {
            "the solution crashes with the same error on an empty input"
        }
        Termination::Exited { .. } => return Ok(None),
    };
    Ok(Some(format!("{symptom}; {NO_END_MARK}")))
}

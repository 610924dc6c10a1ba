//! The whole test, in order: find a failure, shrink it, and look for its cause.

use super::notes::pattern::{self, Answer};
use super::notes::{
    FEW_BUBBLES, Note, crash, formula, printing, reading, reruns, rewrites, sanitizer, size,
};
use super::{Mistake, Runner, Trial, Verdict, identify, shrink};
use crate::Puzzle;
use crate::generate::suite;

/// The results of testing a solution. They are updated as the test goes, so that an interrupted
/// test can still report them.
#[derive(Debug, Default)]
pub struct Findings {
    /// The number of cases in the files that the solution passed.
    pub cases_passed: usize,
    /// The smallest failing run so far.
    pub failure: Option<Trial>,
    /// Whether the solution fails before reading input, in which case the failing cases do not matter.
    pub did_not_start: bool,
    /// The one or two mistakes that predict all the solution's answers. Empty if that is uncertain.
    pub mistakes: Vec<Mistake>,
    /// Other results of the probes, as sentences for the user.
    pub notes: Vec<String>,
}

/// The best explanation that the probes found.
enum Diagnosis {
    Named(Vec<Mistake>),
    /// A note that gives the cause.
    Cause(String),
    /// No cause was found, but a note may describe the failure.
    Symptom(Note),
}

impl Findings {
    /// Runs the named `files` until one fails, and diagnoses the failure. `seed` generates the
    /// extra cases that the diagnosis runs.
    pub fn investigate<R: Runner>(
        &mut self,
        runner: &R,
        files: impl Iterator<Item = (String, Vec<Puzzle>)>,
        seed: u64,
    ) -> Result<(), R::Error> {
        // A sanitizer may report undefined behaviour, and let the run go on to a right answer.
        let mut sanitizer_report = None;
        let mut passed_files = Vec::new();
        for (name, cases) in files {
            runner.announce(&format!("running {name}"));
            let trial = Trial::run(runner, cases)?;
            sanitizer_report = sanitizer::report(&trial).or(sanitizer_report);
            if !trial.is_ok() {
                self.failure = Some(trial);
                break;
            }
            self.cases_passed += trial.cases.len();
            passed_files.push(trial.cases);
        }
        if self.failure.is_some() {
            self.explain(runner, passed_files, seed)?;
        } else {
            runner.announce("trying other line endings");
            self.notes = rewrites::untidy_input(runner)?;
            self.notes.extend(crash::on_default_stack(runner, &passed_files)?);
            self.notes.extend(sanitizer::check(runner, None, passed_files)?);
        }
        let on_shrunk_failure = self.failure.as_ref().and_then(sanitizer::report);
        self.notes.splice(..0, on_shrunk_failure.or(sanitizer_report));
        Ok(())
    }

    fn explain<R: Runner>(
        &mut self,
        runner: &R,
        passed_files: Vec<Vec<Puzzle>>,
        seed: u64,
    ) -> Result<(), R::Error> {
        let Self { failure: Some(failure), notes, .. } = self else { return Ok(()) };
        runner.announce("checking input and output");
        let sample = match suite::sample() {
            cases if cases == failure.cases => failure.clone(),
            cases => Trial::run(runner, cases)?,
        };
        let start = reading::did_not_start(runner, &sample)?;
        self.did_not_start = start.is_some();
        let note = if start.is_some() { start } else { reading::note(runner, &sample)? };
        let first_failure = if sample.is_ok() { &*failure } else { &sample };
        notes.extend(note.or_else(|| printing::note(runner, first_failure)));
        let is_explained = !notes.is_empty();

        runner.announce("shrinking a failure");
        let is_shrunk = match failure.verdict {
            // Each step would take a whole timeout, and the board is not the cause.
            Verdict::Timeout if is_explained => true,
            Verdict::Timeout => {
                let shrunk = shrink::timeout(runner, failure, &sample)?;
                notes.push(size::slowness(failure, &sample, shrunk.slowest.as_ref()));
                shrunk.is_shrunk
            }
            _ => shrink::failure(runner, failure, seed)?,
        };

        let may_be_undefined_behaviour = if is_explained {
            failure.ending.fault().is_some()
        } else if failure.verdict == Verdict::Timeout {
            failure.bubbles() < FEW_BUBBLES
        } else {
            runner.announce("looking for the cause");
            let diagnosis = diagnose(runner, failure, seed)?;
            let is_unsolved = matches!(diagnosis, Diagnosis::Symptom(_));
            match diagnosis {
                Diagnosis::Named(mistakes) => self.mistakes = mistakes,
                Diagnosis::Cause(note) => notes.push(note),
                Diagnosis::Symptom(note) => notes.extend(note),
            }
            is_unsolved
        };
        if may_be_undefined_behaviour {
            notes.extend(sanitizer::check(runner, Some(failure), passed_files)?);
        }
        if !is_shrunk {
            notes.push(
                "shrinking the input ran out of time, so a smaller input may fail too".into(),
            );
        }
        Ok(())
    }
}

/// Diagnoses a crash or wrong answer that has been shrunk. The most reliable probes run first.
fn diagnose<R: Runner>(runner: &R, failure: &Trial, seed: u64) -> Result<Diagnosis, R::Error> {
    use Diagnosis::*;

    if let Some(note) = crash::stack_overflow(failure) {
        return Ok(Cause(note));
    }
    let fresh = Trial::run(runner, suite::fresh(seed))?;
    let mistakes = identify::within_a_case(failure, &fresh);
    if !mistakes.is_empty() {
        return Ok(Named(mistakes));
    }
    let answers = Answer::all(failure, &fresh).unwrap_or_default();
    if let Some(note) = formula::note(&answers) {
        return Ok(Cause(note));
    }
    if let note @ Some(_) = size::note(runner, failure, seed)? {
        return Ok(Symptom(note));
    }
    if let note @ Some(_) = reruns::unrepeatable(runner, &fresh)? {
        return Ok(Symptom(note));
    }
    let mistakes = identify::between_cases(runner, failure, &fresh)?;
    if !mistakes.is_empty() {
        return Ok(Named(mistakes));
    }
    if let Some(note) = rewrites::note(runner, failure, &fresh)? {
        return Ok(Cause(note));
    }
    if let note @ Some(_) = reruns::order_matters(runner, failure, &fresh)? {
        return Ok(Symptom(note));
    }
    Ok(Symptom(crash::on_every_pop(runner, &fresh)?.or_else(|| pattern::note(&answers))))
}

//! The whole test, in order: find a failure, shrink it, and look for its cause.

use super::notes::{self, Note};
use super::{Mistake, Runner, Trial, Verdict, identify, shrink};
use crate::Puzzle;
use crate::generate::suite;

/// What is known of a solution. It is kept up to date, so an interrupted test can still report.
#[derive(Debug, Default)]
pub struct Findings {
    /// The cases of the files that it passed.
    pub cases_passed: usize,
    /// The smallest failure yet.
    pub failure: Option<Trial>,
    /// Whether it fails before it reads any input, so that the failure's cases do not matter.
    pub did_not_start: bool,
    /// The one or two mistakes that together predict its answers, if that is sure.
    pub mistakes: Vec<Mistake>,
    /// What else the probes showed.
    pub notes: Vec<String>,
}

impl Findings {
    /// Runs the named `files` up to the first failure, and explains that. `seed` makes the probes.
    pub fn investigate<R: Runner>(
        &mut self,
        runner: &R,
        files: impl Iterator<Item = (String, Vec<Puzzle>)>,
        seed: u64,
    ) -> Result<(), R::Error> {
        for (name, cases) in files {
            runner.announce(&format!("running {name}"));
            let trial = Trial::run(runner, cases)?;
            if !trial.is_ok() {
                self.failure = Some(trial);
                return self.explain(runner, seed);
            }
            self.cases_passed += trial.cases.len();
        }
        runner.announce("trying other line ends");
        self.notes = notes::rewrites::untidy_input(runner)?;
        Ok(())
    }

    fn explain<R: Runner>(&mut self, runner: &R, seed: u64) -> Result<(), R::Error> {
        let Self { failure: Some(failure), notes, .. } = self else { return Ok(()) };
        runner.announce("checking how it reads and writes");
        let sample = match suite::sample() {
            cases if cases == failure.cases => failure.clone(),
            cases => Trial::run(runner, cases)?,
        };
        let start = notes::reading::did_not_start(runner, &sample)?;
        self.did_not_start = start.is_some();
        let note = if start.is_some() { start } else { notes::reading::note(runner, &sample)? };
        let first_failure = if sample.is_ok() { &*failure } else { &sample };
        notes.extend(note.or_else(|| notes::printing::note(runner, first_failure)));
        let is_explained = !notes.is_empty();

        runner.announce("shrinking a failure");
        let is_shrunk = match failure.verdict {
            // Each step would take a whole timeout, and the board is not the cause.
            Verdict::Timeout if is_explained => true,
            Verdict::Timeout => {
                let narrowed = shrink::timeout(runner, failure, &sample)?;
                notes.push(notes::slowness(failure, &sample, narrowed.slowest.as_ref()));
                narrowed.is_shrunk
            }
            _ => shrink::failure(runner, failure, seed)?,
        };
        if !is_shrunk {
            notes.push("shrinking ran out of time, so a smaller input may fail too".into());
        }
        if !is_explained && failure.verdict != Verdict::Timeout {
            runner.announce("looking for the cause");
            match cause(runner, failure, seed)? {
                Cause::Named(mistakes) => self.mistakes = mistakes,
                Cause::Noted(note) => drop(notes.splice(..0, note)),
            }
        }
        Ok(())
    }
}

enum Cause {
    Named(Vec<Mistake>),
    Noted(Note),
}

/// The cause of a shrunk crash or wrong answer. The surer tests come first.
fn cause<R: Runner>(runner: &R, failure: &Trial, seed: u64) -> Result<Cause, R::Error> {
    if let Some(note) = notes::exhaustion(failure) {
        return Ok(Cause::Noted(Some(note)));
    }
    let fresh = Trial::run(runner, suite::fresh(seed))?;
    let mistakes = identify::within_a_case(failure, &fresh);
    if !mistakes.is_empty() {
        return Ok(Cause::Named(mistakes));
    }
    let mut note = notes::size::note(runner, failure, seed)?;
    if note.is_none() {
        note = notes::unrepeatable(runner, &fresh)?;
    }
    if note.is_none() {
        let mistakes = identify::between_cases(runner, failure, &fresh)?;
        if !mistakes.is_empty() {
            return Ok(Cause::Named(mistakes));
        }
        note = notes::rewrites::note(runner, failure, &fresh)?;
    }
    if note.is_none() {
        note = notes::order_matters(runner, failure, &fresh)?;
    }
    if note.is_none() {
        note = notes::crash_on_a_pop(runner, &fresh)?;
    }
    let note = note.or_else(|| notes::small_fault(failure));
    Ok(Cause::Noted(note.or_else(|| notes::pattern::note(failure, &fresh))))
}

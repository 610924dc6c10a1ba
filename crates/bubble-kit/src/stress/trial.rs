//! Runs a solution on some cases, and judges its output.

use std::time::Duration;

use super::{Execution, Runner, Termination};
use crate::puzzle::{Puzzle, answers_to, file_of};

/// What a judge would say.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// Every answer is right.
    Ok,
    /// An answer is wrong, missing or extra.
    WrongAnswer,
    /// The exit status is not 0.
    Crash,
    /// The solution did not finish in time.
    Timeout,
}

impl Verdict {
    /// The verdict's name in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::WrongAnswer => "wrong-answer",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
        }
    }
}

/// One run of the solution, judged.
#[derive(Clone, Debug)]
pub struct Trial {
    /// The input.
    pub cases: Vec<Puzzle>,
    /// What a judge would say.
    pub verdict: Verdict,
    /// The right answers.
    pub expected: Vec<String>,
    /// The standard error. The middle of a long one may be left out.
    pub stderr: String,
    /// How long the run took.
    pub took: Duration,
    pub(super) got: Vec<String>,
    pub(super) ending: Termination,
    pub(super) has_read: bool,
}

impl Trial {
    /// Runs `cases` in their canonical form.
    pub fn run<R: Runner>(runner: &R, cases: Vec<Puzzle>) -> Result<Self, R::Error> {
        Self::run_as(runner, &file_of(&cases), cases, runner.timeout())
    }

    /// Runs `input`, which is `cases` in some other form.
    pub(super) fn run_as<R: Runner>(
        runner: &R,
        input: &str,
        cases: Vec<Puzzle>,
        timeout: Duration,
    ) -> Result<Self, R::Error> {
        let started = runner.now();
        let Execution { ending, has_read, stdout, stderr } =
            runner.run(input, timeout, (1 << 20) + 16 * cases.len())?;
        let took = runner.now().saturating_sub(started);
        let expected = answers_to(&cases);
        let stdout = String::from_utf8_lossy(&stdout);
        // Further words would change neither the verdict nor a note.
        let words = stdout.split_ascii_whitespace().take(expected.len() + 10_000);
        let got: Vec<String> = words.map(String::from).collect();
        let verdict = match ending {
            Termination::TimedOut => Verdict::Timeout,
            Termination::Exited { .. } if !ending.is_success() => Verdict::Crash,
            Termination::Exited { .. } if got == expected => Verdict::Ok,
            _ => Verdict::WrongAnswer,
        };
        let stderr = String::from_utf8_lossy(&stderr).into();
        Ok(Self { cases, verdict, expected, stderr, got, ending, has_read, took })
    }

    /// The words that the solution printed, with long words shortened and at most 20 extra words.
    pub fn printed(&self) -> Vec<String> {
        self.got.iter().take(self.expected.len() + 20).map(|word| shortened(word)).collect()
    }

    /// The indices of the cases whose answer is wrong or missing.
    pub fn wrong(&self) -> impl Iterator<Item = usize> {
        (0..self.expected.len()).filter(|&index| self.got.get(index) != self.expected.get(index))
    }

    /// The exit status, or `None` if we stopped the solution.
    pub fn status(&self) -> Option<&str> {
        match &self.ending {
            Termination::Exited { status, .. } => Some(status),
            _ => None,
        }
    }

    /// The total number of bubbles in the cases.
    pub fn bubbles(&self) -> usize {
        self.cases.iter().map(|case| case.bubbles().count()).sum()
    }

    pub(super) fn is_ok(&self) -> bool {
        self.verdict == Verdict::Ok
    }

    /// The answers, if the solution exited with 0 and printed one number for each case.
    pub(super) fn answers(&self) -> Option<Vec<i64>> {
        let is_whole = self.ending.is_success() && self.got.len() == self.cases.len();
        is_whole.then(|| self.got.iter().map(|word| word.parse().ok()).collect())?
    }

    /// Whether the solution crashed. In Java and Python, an exception in a second thread leaves
    /// the exit status at 0.
    pub(super) fn has_crashed(&self) -> bool {
        self.verdict == Verdict::Crash || self.stderr.contains("Exception in thread")
    }

    pub(super) fn stderr_has_any(&self, signs: &[&str]) -> bool {
        signs.iter().any(|sign| self.stderr.contains(sign))
    }
}

pub(super) fn shortened(word: &str) -> String {
    match word.char_indices().nth(60) {
        Some((cut, _)) => format!("{}...", &word[..cut]),
        None => word.into(),
    }
}

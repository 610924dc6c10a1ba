//! Trying a solution on some cases.

use std::time::Duration;

use crate::puzzle::{Puzzle, answers_to, file_of};

/// How a run ended.
#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    /// By itself.
    Exited {
        /// Whether its exit status was 0.
        is_success: bool,
        /// The status, in the system's words.
        status: String,
    },
    /// It was stopped for taking too long.
    TimedOut,
    /// It was stopped for printing far too much.
    TooMuchOutput,
}

/// What a solution did with one input.
pub struct Run {
    /// How it ended.
    pub ending: Ending,
    /// Its standard output.
    pub stdout: Vec<u8>,
    /// The end of its standard error.
    pub stderr: Vec<u8>,
}

/// A solution and a clock.
pub trait Runner {
    /// Why it could not be run, or why the whole test must stop.
    type Error;

    /// Runs it once. It is stopped after `timeout`, or past `most_output` bytes.
    fn run(&self, input: &str, timeout: Duration, most_output: usize) -> Result<Run, Self::Error>;

    /// How long a run may take.
    fn timeout(&self) -> Duration;

    /// The time since some fixed moment.
    fn now(&self) -> Duration;
}

/// What a judge would say.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// Every answer is right.
    Ok,
    /// An answer is wrong, missing or extra.
    WrongAnswer,
    /// Its exit status is not 0.
    Crash,
    /// It did not end in time.
    Timeout,
}

impl Verdict {
    /// Its name in JSON.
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
pub struct Trial {
    /// What it was given.
    pub cases: Vec<Puzzle>,
    /// What a judge would say.
    pub verdict: Verdict,
    /// The right answers.
    pub expected: Vec<String>,
    /// The words that it printed.
    pub got: Vec<String>,
    /// How it ended.
    pub ending: Ending,
    /// The end of its standard error.
    pub stderr: String,
}

impl Trial {
    /// Runs `cases` in their canonical form.
    pub fn run<R: Runner>(runner: &R, cases: Vec<Puzzle>) -> Result<Self, R::Error> {
        Self::run_as(runner, &file_of(&cases), cases, runner.timeout())
    }

    /// Runs an `input` that spells `cases` in any way.
    pub fn run_as<R: Runner>(
        runner: &R,
        input: &str,
        cases: Vec<Puzzle>,
        timeout: Duration,
    ) -> Result<Self, R::Error> {
        let Run { ending, stdout, stderr } =
            runner.run(input, timeout, (1 << 20) + 16 * cases.len())?;
        let expected = answers_to(&cases);
        let stdout = String::from_utf8_lossy(&stdout);
        // Words past these cannot change the verdict, and nobody would read them.
        let got: Vec<String> =
            stdout.split_ascii_whitespace().take(expected.len() + 20).map(shortened).collect();
        let verdict = match ending {
            Ending::TimedOut => Verdict::Timeout,
            Ending::Exited { is_success: false, .. } => Verdict::Crash,
            Ending::Exited { .. } if got == expected => Verdict::Ok,
            _ => Verdict::WrongAnswer,
        };
        let stderr = String::from_utf8_lossy(&stderr).into();
        Ok(Self { cases, verdict, expected, got, ending, stderr })
    }

    /// The first case whose answer is wrong or missing.
    pub fn first_wrong(&self) -> Option<usize> {
        (0..self.expected.len()).find(|&index| self.got.get(index) != self.expected.get(index))
    }

    /// The exit status, unless it was stopped.
    pub fn status(&self) -> Option<&str> {
        match &self.ending {
            Ending::Exited { status, .. } => Some(status),
            _ => None,
        }
    }
}

fn shortened(word: &str) -> String {
    match word.char_indices().nth(60) {
        Some((cut, _)) => format!("{}...", &word[..cut]),
        None => word.into(),
    }
}

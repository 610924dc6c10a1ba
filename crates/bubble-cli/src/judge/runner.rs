//! Trying a solution on some cases.

use std::ffi::OsString;
use std::process::ExitStatus;
use std::time::Duration;

use anyhow::Result;
use serde::Serialize;

use super::child::{self, Ending};
use super::draft::{Draft, answers_to, input_of};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Ok,
    WrongAnswer,
    Crash,
    Timeout,
}

/// One run of the solution.
pub struct Trial {
    pub cases: Vec<Draft>,
    pub verdict: Verdict,
    pub expected: Vec<String>,
    /// The words that it printed.
    pub got: Vec<String>,
    /// Whether it was stopped for printing far too much.
    pub has_flooded: bool,
    pub status: Option<ExitStatus>,
    /// The end of its standard error.
    pub stderr: String,
}

impl Trial {
    /// The first case whose answer is wrong or missing.
    pub fn first_wrong(&self) -> Option<usize> {
        (0..self.expected.len()).find(|&index| self.got.get(index) != self.expected.get(index))
    }
}

#[derive(Clone, Copy)]
pub struct Runner<'a> {
    pub command: &'a [OsString],
    pub timeout: Duration,
}

impl Runner<'_> {
    pub fn trial(&self, cases: Vec<Draft>) -> Result<Trial> {
        self.trial_as(&input_of(&cases), cases)
    }

    /// A trial whose `input` spells the cases in some other way.
    pub fn trial_as(&self, input: &str, cases: Vec<Draft>) -> Result<Trial> {
        let most_output = (1 << 20) + 16 * cases.len();
        let run = child::run(self.command, input.as_bytes(), self.timeout, most_output)?;
        let expected = answers_to(&cases);
        let stdout = String::from_utf8_lossy(&run.stdout);
        // Words past these cannot change the verdict, and nobody would read them.
        let got: Vec<String> =
            stdout.split_ascii_whitespace().take(expected.len() + 20).map(shortened).collect();
        let (verdict, status) = match run.ending {
            Ending::TimedOut => (Verdict::Timeout, None),
            Ending::Flooded => (Verdict::WrongAnswer, None),
            Ending::Exited(status) if !status.success() => (Verdict::Crash, Some(status)),
            Ending::Exited(status) if got != expected => (Verdict::WrongAnswer, Some(status)),
            Ending::Exited(status) => (Verdict::Ok, Some(status)),
        };
        let (has_flooded, stderr) =
            (run.ending == Ending::Flooded, String::from_utf8_lossy(&run.stderr).into());
        Ok(Trial { cases, verdict, expected, got, has_flooded, status, stderr })
    }
}

fn shortened(word: &str) -> String {
    match word.char_indices().nth(60) {
        Some((cut, _)) => format!("{}...", &word[..cut]),
        None => word.into(),
    }
}

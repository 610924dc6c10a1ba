//! What a stress test found, for a person or for a program.

use std::time::Duration;

use anyhow::Result;
use bubble_kit::diagnose::{Ending, Mistake, Trial, Verdict};
use bubble_kit::picture::{Scene, Show, text};
use bubble_kit::puzzle::file_of;
use bubble_kit::wording::{clean, clean_lines, counted};
use serde::Serialize;

/// A failure with more lines than this is too long to show.
const MAX_LINES: usize = 210;
const STDERR_LINES: usize = 8;

#[derive(Default)]
pub struct Findings {
    pub seed: u64,
    pub timeout: Duration,
    pub cases_passed: usize,
    pub failure: Option<Trial>,
    /// Whether it printed nothing even before the failure was shrunk.
    pub was_silent: bool,
    pub likely: Option<Mistake>,
    pub notes: Vec<String>,
}

#[derive(Serialize)]
struct Object<'a> {
    verdict: &'static str,
    seed: u64,
    input: Option<String>,
    expected: Option<&'a [String]>,
    got: Option<&'a [String]>,
    likely: Option<&'static str>,
    status: Option<&'a str>,
    stderr: Option<&'a str>,
    notes: Vec<String>,
}

impl Findings {
    pub fn to_json(&self) -> Result<String> {
        let failure = self.failure.as_ref();
        let object = Object {
            verdict: failure.map_or(Verdict::Ok, |failure| failure.verdict).name(),
            seed: self.seed,
            input: failure.map(|failure| file_of(&failure.cases)),
            expected: failure.map(|failure| &failure.expected[..]),
            got: failure.map(|failure| &failure.got[..]),
            likely: self.likely.map(|mistake| mistake.describe().0),
            status: failure.and_then(Trial::status),
            stderr: failure.map(|failure| &failure.stderr[..]),
            notes: self.all_notes(),
        };
        Ok(serde_json::to_string(&object)? + "\n")
    }

    pub fn to_text(&self, has_colour: bool) -> String {
        let mut parts = match &self.failure {
            None => vec![format!("ok: all {} right\n", counted(self.cases_passed, "answer"))],
            Some(failure) => self.explain(failure, has_colour),
        };
        if let Some((name, cure)) = self.likely.map(Mistake::describe) {
            parts.push(format!("likely mistake: {name}\n{cure}\n"));
        }
        parts.extend(self.all_notes().iter().map(|note| format!("note: {note}\n")));
        parts.join(if self.failure.is_some() { "\n" } else { "" })
    }

    fn all_notes(&self) -> Vec<String> {
        self.notes
            .iter()
            .cloned()
            .chain(
                self.failure
                    .as_ref()
                    .and_then(|failure| hint(failure, self.was_silent))
                    .map(String::from),
            )
            .collect()
    }

    fn explain(&self, failure: &Trial, has_colour: bool) -> Vec<String> {
        let what = match (failure.verdict, failure.status()) {
            (Verdict::Timeout, _) => {
                format!("timeout: no end after {} s", self.timeout.as_secs_f64())
            }
            (Verdict::Crash, Some(status)) => format!("crash ({status})"),
            _ => "wrong answer".into(),
        };
        let input = file_of(&failure.cases);
        let is_short = input.lines().count() <= MAX_LINES;
        let mut parts = vec![if is_short {
            format!("{what} on this input:\n\n{input}")
        } else {
            format!(
                "{what} on {}, too many to show; --save writes them\n",
                counted(failure.cases.len(), "case")
            )
        }];

        let from = if is_short { 0 } else { failure.first_wrong().unwrap_or(0) };
        let label = if from > 0 { format!("from case {} on:\n", from + 1) } else { String::new() };
        let (expected, got) = (words(&failure.expected[from..]), words(&failure.got[from..]));
        parts.push(format!("{label}expected: {expected}\n     got: {got}\n"));

        for (index, case) in failure.cases.iter().enumerate().filter(|_| is_short) {
            parts.push(text::draw(
                &Scene::of_puzzle(index as u64 + 1, case, Show::Outcome),
                has_colour,
            ));
        }
        let stderr: Vec<&str> = failure.stderr.trim_end().lines().collect();
        if !stderr.is_empty() {
            let end = stderr[stderr.len().saturating_sub(STDERR_LINES)..].join("\n");
            parts.push(format!("the end of its standard error:\n{}\n", clean_lines(&end)));
        }
        parts
    }
}

fn words(words: &[String]) -> String {
    match words.len() {
        0 => "(nothing)".into(),
        1..=12 => clean(&words.join(" ")),
        _ => clean(&words[..12].join(" ")) + " ...",
    }
}

fn hint(failure: &Trial, was_silent: bool) -> Option<&'static str> {
    let is_too_deep =
        ["RecursionError", "StackOverflow", "overflowed its stack", "call stack size"];
    match failure.verdict {
        _ if failure.ending == Ending::TooMuchOutput => {
            Some("it was stopped for endless output; does it notice the end of the input?")
        }
        Verdict::Crash if is_too_deep.iter().any(|sign| failure.stderr.contains(sign)) => {
            Some("a recursive search can go 9,950 calls deep; use a queue or a stack of your own")
        }
        Verdict::WrongAnswer if was_silent => Some(
            "it printed nothing; it may be reopening a file (freopen), and should use standard input and output",
        ),
        Verdict::Timeout => {
            Some("it may not notice the end of the input; if it is only slow, raise --timeout")
        }
        _ => None,
    }
}

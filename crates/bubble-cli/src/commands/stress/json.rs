//! The report as JSON.

use anyhow::Result;
use bubble_kit::puzzle::file_of;
use bubble_kit::stress::{Findings, Trial, Verdict};
use bubble_kit::wording::clean_json;
use serde::Serialize;

#[derive(Serialize)]
struct JsonReport<'a> {
    verdict: &'static str,
    seed: u64,
    input: Option<String>,
    expected: Option<&'a [String]>,
    got: Option<Vec<String>>,
    mistakes: Vec<&'static str>,
    status: Option<&'a str>,
    stderr: Option<&'a str>,
    notes: &'a [String],
}

pub fn report(findings: &Findings, seed: u64) -> Result<String> {
    let failure = findings.failure.as_ref();
    let mistakes: Vec<_> = findings.mistakes.iter().map(|mistake| mistake.describe().0).collect();
    let object = JsonReport {
        verdict: failure.map_or(Verdict::Ok, |failure| failure.verdict).name(),
        seed,
        input: failure.map(|failure| file_of(&failure.cases)),
        expected: failure.map(|failure| &failure.expected[..]),
        got: failure.map(Trial::printed),
        mistakes,
        status: failure.and_then(Trial::status),
        stderr: failure.map(|failure| &failure.stderr[..]),
        notes: &findings.notes,
    };
    Ok(clean_json(&serde_json::to_string(&object)?) + "\n")
}

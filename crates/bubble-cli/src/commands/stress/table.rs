//! Judges several solutions on the same files, and prints a table of their verdicts.

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};
use bubble_kit::stress::{Runner, Trial, Verdict};
use bubble_kit::wording::{clean, clean_json};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::build::Builder;
use super::cases::File;
use super::clock::Clock;
use super::language::Language;
use super::process::Supervisor;
use super::solution::Solution;
use super::{Args, spinner};
use crate::output;
use crate::report::{self, Exit};

/// One solution's result. As on a judge, its test ends at the first file that it fails.
#[derive(Serialize)]
struct Row<'a> {
    solution: String,
    verdict: &'static str,
    seed: u64,
    /// The file that the solution failed.
    file: Option<&'a str>,
    /// The time of the slowest run.
    seconds: Option<f64>,
}

pub fn run(
    args: &Args,
    sources: &[(&Path, Language)],
    files: &[File],
    seed: u64,
) -> Result<ExitCode> {
    let supervisor = Supervisor::start().context("cannot catch signals")?;
    let builders =
        sources.iter().map(|&(path, language)| Builder::new(path, language, &supervisor));
    let builders: Vec<Builder> = builders.collect::<Result<_>>()?;

    let mut rows = Vec::new();
    let ending = sources.iter().zip(&builders).try_for_each(|((path, _), builder)| {
        let solution = path.display().to_string();
        let mut row = Row { solution, verdict: "compile-error", seed, file: None, seconds: None };
        match builder.build() {
            Err(error) if matches!(error.downcast_ref(), Some(Exit::BadInput)) => {}
            command => {
                let solution = Solution {
                    command: command?,
                    builder: Some(builder),
                    timeout: args.timeout,
                    clock: &Clock::start(),
                    supervisor: &supervisor,
                    progress: spinner()?,
                };
                row.judge(&solution, files)?;
            }
        }
        rows.push(row);
        anyhow::Ok(())
    });

    // The table follows the compilers' messages. After an error, it holds the rows that were finished.
    let text = match (args.json, &args.input) {
        (true, _) => rows.iter().map(Row::json).collect::<Result<_>>()?,
        (false, Some(_)) => table(&rows),
        (false, None) => format!("seed {seed}\n{}", table(&rows)),
    };
    report::ignoring_closed_pipe(output::print(text))?;
    let all_pass = rows.iter().all(|row| row.verdict == Verdict::Ok.name());
    ending.map(|()| if all_pass { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

impl<'a> Row<'a> {
    fn judge(&mut self, solution: &Solution, files: &'a [File]) -> Result<()> {
        for (name, cases) in files {
            solution.announce(&format!("running {} on {name}", self.solution));
            let Trial { verdict, took, .. } = Trial::run(solution, cases.clone())?;
            self.verdict = verdict.name();
            self.seconds = Some(took.as_secs_f64().max(self.seconds.unwrap_or(0.0)));
            if verdict != Verdict::Ok {
                self.file = Some(name);
                break;
            }
        }
        Ok(())
    }

    fn json(&self) -> Result<String> {
        Ok(clean_json(&serde_json::to_string(self)?) + "\n")
    }
}

fn table(rows: &[Row]) -> String {
    let heading = ["solution", "verdict", "seconds", "failed on"].map(String::from);
    let cells = |row: &Row| {
        let seconds = row.seconds.map_or("-".into(), |seconds| format!("{seconds:.2}"));
        [clean(&row.solution), row.verdict.into(), seconds, clean(row.file.unwrap_or("-"))]
    };
    let lines: Vec<[String; 4]> = [heading].into_iter().chain(rows.iter().map(cells)).collect();
    let width = lines.iter().map(|[name, ..]| name.width()).max().unwrap_or(0);
    let line = |[name, verdict, seconds, file]: &[String; 4]| {
        let padding = " ".repeat(width - name.width());
        format!("{name}{padding}  {verdict:13}  {seconds:>7}  {file}\n")
    };
    lines.iter().map(line).collect()
}

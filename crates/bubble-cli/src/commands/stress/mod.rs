mod build;
mod capture;
mod cases;
mod clock;
mod java;
mod json;
mod language;
mod process;
mod solution;
mod table;
mod text;

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use bubble_kit::puzzle::file_of;
use bubble_kit::stress::Findings;
use build::Builder;
use clock::Clock;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use language::{EXTENSIONS, Language};
use process::Supervisor;
use solution::Solution;
use text::TextReport;

use crate::output::{self, Destination, Protected};
use crate::report;

const INTERRUPTED: &str = "the test was interrupted; this is the smallest failure found by then";

/// Find out why a solution is wrong
///
/// Runs a solution on the problem's sample, and then on generated cases. The solution must read
/// standard input and write standard output. If it fails, stress spends up to about 15 seconds
/// shrinking the input to a small board, and draws that board. It then looks for the cause: a
/// well-known mistake, or a problem with input, output, size or speed. C and C++ source files are
/// also checked for undefined behaviour.
///
/// With several source files, stress only judges each one, and prints a table of their verdicts.
#[derive(clap::Args)]
#[command(
    override_usage = "bubble-cli stress [OPTIONS] <FILE>...\n       bubble-cli stress [OPTIONS] -- <COMMAND>..."
)]
#[command(
    after_help = "Examples:\n  bubble-cli stress solution.cpp\n  bubble-cli stress --input suite ann.cpp bob.py\n  bubble-cli stress --save failing.in -- node solution.js"
)]
pub struct Args {
    /// The seed of an earlier run, to repeat it [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Test on this file, or a folder's .in files, instead of generated cases; 16 MiB each at most
    #[arg(long, value_name = "PATH")]
    input: Option<PathBuf>,

    /// The time limit for each run of the solution
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    timeout: Duration,

    /// Write the failing input to this file; with `-` the report goes to standard error
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Print the result as a JSON object, one line for each solution
    #[arg(long)]
    json: bool,

    /// The solution's source file: .c, .cpp, .java, .py or .rs. It is built in a temporary folder
    #[arg(value_name = "FILE", required_unless_present = "command", conflicts_with = "command")]
    file: Vec<OsString>,

    /// The command that runs the solution, for any other language or your own build
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("a timeout is a number of seconds, from 0.001 to 86400")
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let sources = self.sources()?;
        // Words that do not name a source file are a command, even without the `--`.
        let words = [&self.file[..], &self.command[..]].concat();
        let inputs = self.input.as_deref().map(cases::paths).transpose()?.unwrap_or_default();
        let protected = Protected::inputs(&inputs).and_command(&words);
        protected.check_stdout()?;
        let seed = self.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
        let given_files =
            self.input.as_deref().map(|root| cases::read(root, &inputs)).transpose()?;
        if sources.len() > 1 {
            ensure!(self.save.is_none(), "--save needs a single solution");
            let files = given_files.unwrap_or_else(|| cases::generated(seed).collect());
            return table::run(&self, &sources, &files, seed);
        }
        let save =
            self.save.as_deref().map(|path| Destination::open(path, &protected)).transpose()?;
        let saves_to_stdout = self.save.as_ref().is_some_and(|path| path == "-");
        ensure!(
            !(saves_to_stdout && self.json),
            "--json needs standard output; its `input` is what --save would write"
        );
        let show = |text: String| {
            if saves_to_stdout {
                report::to_stderr(text.trim_end());
                return Ok(());
            }
            report::ignoring_closed_pipe(output::print(text))
        };
        let files: Box<dyn Iterator<Item = cases::File>> = match given_files {
            Some(files) => Box::new(files.into_iter()),
            None => Box::new(cases::generated(seed)),
        };
        let supervisor = Supervisor::start().context("cannot catch signals")?;
        let builder =
            sources.first().map(|&(path, language)| Builder::new(path, language, &supervisor));
        let builder = builder.transpose()?;
        let command = builder.as_ref().map_or(Ok(words), Builder::build)?;
        if !self.json {
            show(format!("seed {seed}\n"))?;
        }

        let mut findings = Findings::default();
        let solution = Solution {
            command,
            builder: builder.as_ref(),
            timeout: self.timeout,
            clock: &Clock::start(),
            supervisor: &supervisor,
            progress: spinner()?,
        };
        let ending = findings.investigate(&solution, files, seed);
        // This clears the spinner before the report is printed.
        drop(solution);
        let ending = match ending {
            Err(error) if findings.failure.is_none() => return Err(error),
            ending => ending.inspect_err(|_| findings.notes.push(INTERRUPTED.into())),
        };
        show(if self.json {
            json::report(&findings, seed)?
        } else {
            let is_saved = save.is_some();
            let has_colour = output::stdout_has_colour();
            TextReport { findings: &findings, timeout: self.timeout, is_saved, has_colour }.text()
        })?;
        let Some(failure) = findings.failure else { return Ok(ExitCode::SUCCESS) };
        if let Some(mut save) = save {
            let written =
                save.write_all(file_of(&failure.cases).as_bytes()).context(output::CANNOT_WRITE);
            report::ignoring_closed_pipe(written.and_then(|()| save.commit()))?;
        }
        ending.map(|()| ExitCode::FAILURE)
    }

    /// The source files to build. There are none if a command was given.
    fn sources(&self) -> Result<Vec<(&Path, Language)>> {
        let Some(first) = self.file.first().map(Path::new) else { return Ok(Vec::new()) };
        // A quoted command such as "python3 mine.py" also ends in a source file's extension.
        let last_word = first.to_str().and_then(|text| Some(text.rsplit_once(' ')?.1));
        let is_quoted = !first.exists() && last_word.is_some_and(|word| Path::new(word).is_file());
        if is_quoted || Language::of(first).is_none() {
            return Ok(Vec::new());
        }
        let paths = self.file.iter().map(Path::new);
        paths.map(|path| match Language::of(path) {
            Some(language) => Ok((path, language)),
            None => bail!(
                "unexpected `{}`: give source files ({EXTENSIONS}), or `--` and a command; a file of cases goes after --input",
                path.display()
            ),
        }).collect()
    }
}

fn spinner() -> Result<ProgressBar> {
    let spinner = ProgressBar::new_spinner()
        .with_style(ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}")?)
        .with_finish(ProgressFinish::AndClear);
    spinner.enable_steady_tick(Duration::from_millis(100));
    Ok(spinner)
}

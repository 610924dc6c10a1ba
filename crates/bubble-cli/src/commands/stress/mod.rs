mod build;
mod capture;
mod clock;
mod java;
mod json;
mod language;
mod process;
mod solution;
mod text;

use std::ffi::OsString;
use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use bubble_core::text::Remark;
use bubble_kit::generate::suite;
use bubble_kit::puzzle::{Puzzle, file_of};
use bubble_kit::read::{Item, StepDecoder};
use bubble_kit::stress::Findings;
use bubble_kit::validate;
use build::Builder;
use clock::Clock;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use language::{EXTENSIONS, Language};
use process::Supervisor;
use solution::Solution;
use text::TextReport;

use crate::input::{self, Stream};
use crate::output::{self, Destination, Protected};
use crate::report;

/// The largest `--input`, in MiB. It is held in memory, to be shrunk.
const MAX_INPUT: u64 = 16;

const INTERRUPTED: &str = "the test was interrupted; this is the smallest failure found by then";

/// Find out why a solution is wrong
///
/// Runs a solution on the problem's sample, and then on generated cases. The solution must read
/// standard input and write standard output. If it fails, stress spends up to about 15 seconds
/// shrinking the input to a small board, and draws that board. It then looks for the cause: a
/// well-known mistake, or a problem with input, output, size or speed. C and C++ source files are
/// also checked for undefined behaviour.
#[derive(clap::Args)]
#[command(
    override_usage = "bubble-cli stress [OPTIONS] <FILE>\n       bubble-cli stress [OPTIONS] -- <COMMAND>..."
)]
#[command(
    after_help = "Examples:\n  bubble-cli stress solution.cpp\n  bubble-cli stress --save failing.in -- node solution.js"
)]
pub struct Args {
    /// The seed of an earlier run, to repeat it [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Test on the cases in this file, of at most 16 MiB, instead of generated ones
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,

    /// The time limit for each run of the solution
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    timeout: Duration,

    /// Write the failing input to this file; with `-` the report goes to standard error
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Print the result as a JSON object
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

type Files = Box<dyn Iterator<Item = (String, Vec<Puzzle>)>>;

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let source = self.source()?;
        // Words that do not name a source file are a command, even without the `--`.
        let words = [&self.file[..], &self.command[..]].concat();
        let input = self.input.as_deref().map(Protected::input);
        let protected = input.unwrap_or_default().and_command(&words);
        protected.check_stdout()?;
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
        let seed = self.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
        let files: Files = match &self.input {
            Some(path) => Box::new([(input::name(path), load(path)?)].into_iter()),
            None => Box::new(
                [("the sample".into(), suite::sample())].into_iter().chain(suite::secret(seed)),
            ),
        };
        let supervisor = Supervisor::start().context("cannot catch signals")?;
        let builder = source.map(|(path, language)| Builder::new(path, language, &supervisor));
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

    /// The source file to build, if one was given in place of a command.
    fn source(&self) -> Result<Option<(&Path, Language)>> {
        let Some(path) = self.file.first().map(Path::new) else { return Ok(None) };
        let Some(language) = Language::of(path) else { return Ok(None) };
        // A quoted command such as "python3 mine.py" also ends in a source file's extension.
        let last_word = path.to_str().and_then(|text| Some(text.rsplit_once(' ')?.1));
        if !path.exists() && last_word.is_some_and(|word| Path::new(word).is_file()) {
            return Ok(None);
        }
        if let Some(extra) = self.file.get(1) {
            bail!(
                "unexpected `{}`: give one source file ({EXTENSIONS}), or `--` and a command; a file of cases goes after --input",
                extra.display()
            );
        }
        Ok(Some((path, language)))
    }
}

fn spinner() -> Result<ProgressBar> {
    let spinner = ProgressBar::new_spinner()
        .with_style(ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}")?)
        .with_finish(ProgressFinish::AndClear);
    spinner.enable_steady_tick(Duration::from_millis(100));
    Ok(spinner)
}

/// Reads the cases of `--input`. A case that breaks the problem's constraints is an error, because
/// a correct solution need not handle it.
fn load(path: &Path) -> Result<Vec<Puzzle>> {
    let mut cases = Vec::new();
    let (mut stream, mut decoder) = (Stream::new(path), StepDecoder::default());
    let mut source = input::decode(input::open(path)?);
    stream.expect_contest(&mut source)?;
    loop {
        stream.fill(&mut source)?;
        ensure!(
            stream.len <= MAX_INPUT << 20,
            "{} is over {MAX_INPUT} MiB, the most that --input takes",
            input::name(path)
        );
        let flow = stream.drain(|step, file| {
            match decoder.item(step) {
                Some(Item::Case(item)) => {
                    validate::check_constraints(&item.case).or_else(|error| file.refuse(error))?;
                    cases.push(Puzzle::from_case(&item.case));
                }
                Some(Item::Diagnostic(found)) => match found.remark {
                    Some(remark) if validate::is_constraint(remark) => {}
                    Some(Remark::NoCase) => file.refuse(found)?,
                    _ => file.warn_or_stop(found)?,
                },
                _ => {}
            }
            Ok(ControlFlow::Continue(()))
        })?;
        if flow.is_break() {
            return Ok(cases);
        }
    }
}

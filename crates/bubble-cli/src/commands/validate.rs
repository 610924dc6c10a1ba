use std::io::Read;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use bubble_core::text::Step;
use bubble_kit::check::{Severity, Validator};
use bubble_kit::wording::clean;

use crate::input::{self, Stream};
use crate::output;
use crate::report::{self, Reporter};

/// Check that files keep the problem's promises
///
/// Those are the format, the bounds, the shot on a bubble, and nothing floating. The first 20
/// faults of each file are shown, and the rest counted.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  bubble-cli validate --strict data/secret/*.in")]
pub struct Args {
    /// Contest files or Frozen Bubble level files; `-` is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,

    /// Accept only canonical bytes: ASCII, LF, single spaces, no leading zero or blank line
    #[arg(long)]
    strict: bool,

    /// Be strict, and exit as this judge's input validators do
    #[arg(long)]
    judge: Option<Judge>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Judge {
    /// 42 for valid, 43 for invalid
    Kattis,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let (mut all_valid, mut unreadable) = (true, None);
        for path in &self.files {
            match self.check(path) {
                Ok(validator) => all_valid &= conclude(&input::name(path), &validator)?,
                Err(error) => unreadable = Some(report::failure(&error)),
            }
        }
        Ok(unreadable.unwrap_or(ExitCode::from(match (self.judge, all_valid) {
            (None, true) => 0,
            (None, false) => 1,
            (Some(Judge::Kattis), true) => 42,
            (Some(Judge::Kattis), false) => 43,
        })))
    }

    fn check(&self, path: &Path) -> Result<Validator> {
        let is_strict = self.strict || self.judge.is_some();
        let (mut validator, mut stream) = (Validator::new(is_strict), Stream::new(path));
        let check = |step: &Step<'_>, file: &Reporter| {
            validator.check(step).iter().for_each(|diagnostic| file.print(diagnostic));
            Ok(if validator.is_binary() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            })
        };
        let mut bytes = input::open(path)?.take(u64::MAX);
        if is_strict {
            stream.run(bytes, check)?;
        } else {
            stream.run(input::decode(&mut bytes), check)?;
            // Only UTF-16 changes its length on the way in.
            if validator.summary().is_ok() && u64::MAX - bytes.limit() != stream.len {
                let name = input::name(path);
                report::say(
                    Severity::Note,
                    format_args!("{name} is UTF-16, which `scanf` cannot read"),
                );
            }
        }
        Ok(validator)
    }
}

/// Prints the summary, and says whether the file is valid.
fn conclude(name: &str, validator: &Validator) -> Result<bool> {
    let summary = validator.summary();
    match &summary {
        Ok(contents) => {
            report::ignoring_closed_pipe(output::print(format!(
                "{}: valid, {contents}\n",
                clean(name)
            )))?;
        }
        Err(faults) => report::error(format_args!("{name} is invalid: {faults}")),
    }
    Ok(summary.is_ok())
}

use std::io::Read;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use bubble_kit::diagnostic::Severity;
use bubble_kit::read::{Format, Item};
use bubble_kit::validate::Validator;
use bubble_kit::wording::clean;

use crate::input::{self, Stream};
use crate::options::{RuleFlags, UnmatchedColours};
use crate::output;
use crate::report;

/// Check a file's format, the problem's constraints, and that each level can be played
///
/// No bubble may float, which means to be cut off from the top row. A case's shot must be on a bubble.
/// A level must have a goal that is not yet met, and that its stones and specials do not rule out,
/// and no colour outside its palette. The first 20 faults of each file are shown, and the rest are counted.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  bubble-cli validate --strict data/secret/*.in")]
pub struct Args {
    /// Contest files, packs, board files or Frozen Bubble's files; `-` is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,

    /// Accept only canonical bytes: ASCII, LF, single spaces, no leading zero or blank line
    #[arg(long)]
    strict: bool,

    /// Be strict, and exit as this judge's input validators do
    #[arg(long)]
    judge: Option<Judge>,

    #[command(flatten)]
    rules: RuleFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Judge {
    /// 42 for valid, 43 for invalid
    Kattis,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let (mut all_valid, mut unreadable) = (true, None);
        let mut unmatched = self.rules.unmatched_colours();
        for path in &self.files {
            match self.check(path, &mut unmatched) {
                Ok(validator) => all_valid &= conclude(&input::name(path), &validator)?,
                Err(error) => unreadable = Some(report::failure(&error)),
            }
        }
        // A level that could not be read may have had the colour.
        if all_valid && unreadable.is_none() {
            all_valid = unmatched.check().is_ok();
        }
        Ok(unreadable.unwrap_or(ExitCode::from(match (self.judge, all_valid) {
            (None, true) => 0,
            (None, false) => 1,
            (Some(Judge::Kattis), true) => 42,
            (Some(Judge::Kattis), false) => 43,
        })))
    }

    fn check(&self, path: &Path, unmatched: &mut UnmatchedColours) -> Result<Validator> {
        let is_strict = self.strict || self.judge.is_some();
        let mut validator = Validator::new(is_strict, self.rules.rules());
        let (mut stream, mut bytes) = (Stream::new(path), input::open(path)?.take(u64::MAX));
        if is_strict {
            self.read(&mut stream, bytes, &mut validator, unmatched)?;
            return Ok(validator);
        }
        let format =
            self.read(&mut stream, input::decode(&mut bytes), &mut validator, unmatched)?;
        let misreader = match format {
            Format::Contest => "`scanf`",
            Format::FrozenBubble => "the game Frozen Bubble",
            _ => return Ok(validator),
        };
        // Only UTF-16 changes its length on the way in.
        if validator.summary().is_ok() && u64::MAX - bytes.limit() != stream.len {
            let name = input::name(path);
            report::say(Severity::Note, format!("{name} is UTF-16, which {misreader} cannot read"));
        }
        Ok(validator)
    }

    /// Prints the file's diagnostics, and returns its format.
    fn read(
        &self,
        stream: &mut Stream,
        mut source: impl Read,
        validator: &mut Validator,
        unmatched: &mut UnmatchedColours,
    ) -> Result<Format> {
        let format = stream.identify(&mut source)?;
        validator.check_format(stream.text(), format).inspect(|error| stream.file().print(error));
        stream.for_each_item(source, format, |mut item, file| {
            match &mut item {
                Item::Level(item) => {
                    self.rules.apply(&mut item.level.rules);
                    unmatched.see(&item.level);
                }
                Item::Case(item) if !unmatched.is_empty() => {
                    unmatched.see(&(&item.puzzle()).into())
                }
                _ => {}
            }
            validator.check(&item).iter().for_each(|diagnostic| file.print(diagnostic));
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(format)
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

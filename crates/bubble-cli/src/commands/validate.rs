use std::io::Read;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use bubble_core::Grid;
use bubble_core::text::{Fault, Remark, Spot, Step};

use crate::input::{self, Flow, Stream, promises};
use crate::output;
use crate::report::{self, Diagnostic, Level, Voice, counted};

/// The faults of a file past this many are only counted.
const MAX_SHOWN: u64 = 20;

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
                Ok(check) => all_valid &= check.conclude()?,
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

    fn check(&self, path: &Path) -> Result<Check> {
        let strict = self.strict || self.judge.is_some();
        let mut check = Check { name: input::name(path), strict, ..Check::default() };
        let mut stream = Stream::new(path);
        let mut bytes = input::open(path)?.take(u64::MAX);
        if strict {
            stream.run(bytes, |&step, file| check.step(step, file))?;
        } else {
            stream.run(input::decode(&mut bytes), |&step, file| check.step(step, file))?;
            // Only UTF-16 changes its length on the way in.
            if check.faults == 0 && u64::MAX - bytes.limit() != stream.len {
                let name = &check.name;
                report::say(
                    Level::Note,
                    format_args!("{name} is UTF-16, which `scanf` cannot read"),
                );
            }
        }
        Ok(check)
    }
}

/// What one file has shown so far.
#[derive(Default)]
struct Check {
    name: String,
    strict: bool,
    faults: u64,
    boards: u64,
    pops: u64,
    /// Levels have none, being all of one size.
    largest: Option<Grid>,
}

impl Check {
    fn step(&mut self, step: Step<'_>, file: &Voice) -> Flow {
        match step {
            Step::Case(case) => {
                promises::broken_promises(&case).for_each(|found| self.fault(file, || found));
                self.boards += 1;
                self.pops += u64::from(case.total() > 0);
                let area = |grid: &Grid| grid.rows() * grid.cols();
                self.largest = [case.grid()].into_iter().chain(self.largest).max_by_key(area);
            }
            Step::Level(level) => {
                self.boards += 1;
                if let Some(found) =
                    promises::floating(&level.board().floating(), |pos| level.spot(pos))
                {
                    self.fault(file, || found);
                }
            }
            Step::Remark(remark, spot) => self.remark(remark, spot, file),
            Step::Fault(fault, spot) => {
                self.fault(file, || file.describe(fault, spot));
                if self.boards == 0 && is_binary(fault, spot) {
                    return Ok(ControlFlow::Break(()));
                }
            }
            _ => {}
        }
        Ok(ControlFlow::Continue(()))
    }

    fn remark(&mut self, remark: Remark, spot: Spot<'_>, file: &Voice) {
        let diagnostic = Diagnostic::of_remark(remark, spot);
        match remark {
            _ if promises::is_about_a_promise(remark) => {}
            Remark::LevelFile if self.strict => {
                self.fault(file, || diagnostic.help("only a contest file can be a judge's data"));
            }
            _ if self.strict || remark.is_warning() => self.fault(file, || diagnostic),
            Remark::ByteOrderMark
            | Remark::Separator
            | Remark::SpacedRow
            | Remark::JoinedHeader => file.say(Level::Note, &diagnostic),
            _ => {}
        }
    }

    fn fault(&mut self, file: &Voice, describe: impl FnOnce() -> Diagnostic) {
        self.faults += 1;
        if self.faults <= MAX_SHOWN {
            file.say(Level::Error, &describe());
        }
    }

    /// Prints the summary, and says whether the file is valid.
    fn conclude(self) -> Result<bool> {
        let name = report::clean(&self.name);
        if self.faults > 0 {
            let shown = if self.faults > MAX_SHOWN {
                format!(", the first {MAX_SHOWN} shown")
            } else {
                String::new()
            };
            let faults = counted(self.faults, "fault");
            report::say(Level::Error, format_args!("{name} is invalid: {faults}{shown}"));
            return Ok(false);
        }
        let summary = match self.largest {
            None => counted(self.boards, "level"),
            Some(grid) => {
                let (cases, rows, cols) = (counted(self.boards, "case"), grid.rows(), grid.cols());
                format!("{cases}, largest board {rows}x{cols}, {} pop", self.pops)
            }
        };
        report::ignoring_closed_pipe(output::print(format!("{name}: valid, {summary}\n")))?;
        Ok(true)
    }
}

/// Nothing that looks like a header in such a file is one, so there is no point in reading on.
fn is_binary(fault: Fault, spot: Spot<'_>) -> bool {
    matches!(fault, Fault::Character(_) | Fault::Byte(_)) && spot.after.contains(&0)
}

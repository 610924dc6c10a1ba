mod answers;
mod threads;

use std::io::Read;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::thread::available_parallelism;

use answers::{AnswerBuffer, Engine};
use anyhow::Result;
use bubble_core::text::{Joined, Step};
use bubble_kit::read::{Item, StepDecoder};

use crate::input::{self, Flow, Stream};
use crate::options::from_one;

/// Threads start only once this much has been read.
const SMALL_FILE: u64 = 512 << 10;

/// Print how many bubbles pop and drop, one number for each case
#[derive(clap::Args)]
#[command(after_help = "Example:\n  bubble-cli solve contest.in > contest.ans")]
pub struct Args {
    /// Contest files; `-` is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,

    /// How many threads may share a large file; at most 16 are used [default: all cores]
    #[arg(long, value_name = "N", value_parser = from_one::<NonZeroUsize>)]
    threads: Option<NonZeroUsize>,

    /// Which flood to use
    #[arg(long, default_value = "fast")]
    engine: Engine,

    /// Print an object for each case, with the popped and dropped cells
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        self.files.iter().try_for_each(|path| self.solve(path))
    }

    fn solve(&self, path: &Path) -> Result<()> {
        let mut source = input::decode(input::open(path)?);
        let mut solver = Solver {
            stream: Stream::new(path),
            decoder: StepDecoder::default(),
            answers: AnswerBuffer::new(self.engine, self.json),
        };
        solver.stream.expect_contest(&mut source)?;
        if solver.answer()?.is_break() || solver.solve_up_to(SMALL_FILE, &mut source)?.is_break() {
            return Ok(());
        }
        let cores = available_parallelism().map_or(1, usize::from);
        match self.threads.map_or(cores, usize::from) {
            1 => solver.solve_up_to(u64::MAX, &mut source).map(drop),
            threads => threads::solve_in_parallel(solver, source, threads, cores),
        }
    }
}

/// Reads a file in order. Every warning and error comes from here, whatever the threads do.
struct Solver {
    stream: Stream,
    decoder: StepDecoder,
    answers: AnswerBuffer,
}

impl Solver {
    /// Solves cases until `len` bytes have been read. Returns `Break` at the end of the file.
    fn solve_up_to(&mut self, len: u64, source: &mut impl Read) -> Flow {
        while self.stream.len < len {
            self.stream.fill(source)?;
            if self.answer()?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Prints the answers to all the cases that have arrived. Returns `Break` at the end of the file.
    fn answer(&mut self) -> Flow {
        let flow = self.stream.drain(
            #[inline(always)]
            |step, file| {
                if let Step::Case(case) = step {
                    self.answers.add(case);
                    return Ok(ControlFlow::Continue(()));
                }
                self.answers.print(Joined::default())?;
                if let Some(Item::Diagnostic(diagnostic)) = self.decoder.item(step) {
                    file.warn_or_stop(diagnostic)?;
                }
                Ok(ControlFlow::Continue(()))
            },
        )?;
        self.answers.print(Joined::default())?;
        Ok(flow)
    }
}

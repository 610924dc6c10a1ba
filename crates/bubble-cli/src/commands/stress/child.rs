//! Running a program that may hang, flood its output or leave children behind.

use std::ffi::OsString;
use std::io::{Read, Seek, Write};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use bubble_kit::diagnose::{Ending, Run, Runner};
use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::input;
use crate::report::Exit;

/// How much of the end of standard error is kept.
const STDERR_KEPT: usize = 4096;
/// How long to wait for output that is still on its way after the program has ended.
const GRACE: Duration = Duration::from_millis(500);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Makes Ctrl-C end the run in hand. The program is in a group of its own, and would not hear it.
pub fn catch_interrupts() -> Result<()> {
    ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed)).context("cannot catch Ctrl-C")
}

/// The user's solution.
pub struct Solution<'a> {
    pub command: &'a [OsString],
    pub timeout: Duration,
    pub started: Instant,
}

impl Runner for Solution<'_> {
    type Error = anyhow::Error;

    fn run(&self, input: &str, timeout: Duration, most_output: usize) -> Result<Run> {
        run(self.command, input.as_bytes(), timeout, most_output)
    }

    fn timeout(&self) -> Duration {
        self.timeout
    }

    fn now(&self) -> Duration {
        self.started.elapsed()
    }
}

enum Chunk {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
}

/// Kills the program and all that it started, however the run ends.
struct Group(Box<dyn ChildWrapper>);

impl Drop for Group {
    fn drop(&mut self) {
        // Either fails only if there is nothing left to kill.
        let _ = self.0.start_kill();
        let _ = self.0.wait();
    }
}

fn run(command: &[OsString], input: &[u8], timeout: Duration, most_output: usize) -> Result<Run> {
    let mut group = start(command, input)?;
    let started = Instant::now();
    let (sender, chunks) = mpsc::sync_channel(4);
    forward(group.0.stdout().take(), Chunk::Stdout, sender.clone())?;
    forward(group.0.stderr().take(), Chunk::Stderr, sender)?;

    let mut run = Run { ending: Ending::TimedOut, stdout: Vec::new(), stderr: Vec::new() };
    while started.elapsed() < timeout && run.stdout.len() <= most_output {
        if INTERRUPTED.load(Ordering::Relaxed) {
            bail!(Exit::Interrupted);
        }
        if let Some(status) = group.0.try_wait().context("cannot wait for the solution")? {
            run.ending =
                Ending::Exited { is_success: status.success(), status: status.to_string() };
            break;
        }
        let pause =
            (started.elapsed() / 16).clamp(Duration::from_micros(50), Duration::from_millis(20));
        if !receive(&mut run, &chunks, pause) {
            thread::sleep(pause);
        }
    }
    drop(group);

    let ended = Instant::now();
    while ended.elapsed() < GRACE
        && run.stdout.len() <= most_output
        && receive(&mut run, &chunks, GRACE)
    {}
    if run.stdout.len() > most_output {
        run.ending = Ending::TooMuchOutput;
    }
    Ok(run)
}

/// Waits a while for more output, and says whether there can still be any.
fn receive(run: &mut Run, chunks: &Receiver<Chunk>, patience: Duration) -> bool {
    match chunks.recv_timeout(patience) {
        Ok(Chunk::Stdout(bytes)) => run.stdout.extend(bytes),
        Ok(Chunk::Stderr(bytes)) => {
            run.stderr.extend(bytes);
            run.stderr.drain(..run.stderr.len().saturating_sub(STDERR_KEPT));
        }
        Err(error) => return error == mpsc::RecvTimeoutError::Timeout,
    }
    true
}

fn start(command: &[OsString], input: &[u8]) -> Result<Group> {
    let (program, args) = command.split_first().context("there is no command to run")?;
    // The input is a file, as on a judge, so a program that never reads it blocks nobody.
    let file = tempfile::tempfile().and_then(|mut file| {
        file.write_all(input)?;
        file.rewind().map(|()| file)
    });
    let mut plain = Command::new(program);
    plain.args(args).stdin(file.context("cannot write a temporary file")?);
    plain.stdout(Stdio::piped()).stderr(Stdio::piped());

    let mut wrapped = CommandWrap::from(plain);
    #[cfg(unix)]
    wrapped.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    wrapped.wrap(process_wrap::std::JobObject);
    let child = wrapped.spawn().with_context(|| {
        let is_here = std::path::Path::new(program).is_file();
        let hint = if is_here {
            " (compile it, put ./ before it, or name its interpreter first)"
        } else {
            ""
        };
        format!("cannot start `{}`{hint}", program.display())
    })?;
    Ok(Group(child))
}

fn forward(
    pipe: Option<impl Read + Send + 'static>,
    wrap: fn(Vec<u8>) -> Chunk,
    to: SyncSender<Chunk>,
) -> Result<()> {
    let mut pipe = pipe.context("the solution has no output")?;
    let pump = move || {
        let mut buffer = [0; 16 << 10];
        while let Ok(len @ 1..) = input::read_some(&mut pipe, &mut buffer, "the solution's output")
            && to.send(wrap(buffer[..len].to_vec())).is_ok()
        {}
    };
    thread::Builder::new().spawn(pump).map(drop).context("cannot start a thread")
}

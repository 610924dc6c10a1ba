//! Collecting a running program's output, without ever blocking on it.

use std::io::Read;
use std::process::{ChildStderr, ChildStdout};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::input;

/// Java names its error at the start of standard error, and Python at the end. Both are kept.
const STDERR_START: usize = 1024;
const STDERR_END: usize = 3072;
/// A partial line next to the omitted middle is dropped, unless it is at least this long.
const LONG_FRAGMENT: usize = 200;

enum Chunk {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
}

pub struct Capture {
    chunks: Receiver<Chunk>,
    pub stdout: Vec<u8>,
    stderr: Vec<u8>,
    is_stderr_cut: bool,
}

impl Capture {
    pub fn start((stdout, stderr): (Option<ChildStdout>, Option<ChildStderr>)) -> Result<Self> {
        let (sender, chunks) = mpsc::sync_channel(4);
        forward(stdout, Chunk::Stdout, sender.clone())?;
        forward(stderr, Chunk::Stderr, sender)?;
        Ok(Self { chunks, stdout: Vec::new(), stderr: Vec::new(), is_stderr_cut: false })
    }

    /// Waits up to `timeout` for more output. Returns `false` once both pipes are closed.
    pub fn receive(&mut self, timeout: Duration) -> bool {
        match self.chunks.recv_timeout(timeout) {
            Ok(Chunk::Stdout(bytes)) => self.stdout.extend(bytes),
            Ok(Chunk::Stderr(bytes)) => {
                self.stderr.extend(bytes);
                if self.stderr.len() > STDERR_START + STDERR_END {
                    self.stderr.drain(STDERR_START..self.stderr.len() - STDERR_END);
                    self.is_stderr_cut = true;
                }
            }
            Err(error) => return error == mpsc::RecvTimeoutError::Timeout,
        }
        true
    }

    pub fn stderr(&self) -> Vec<u8> {
        if !self.is_stderr_cut {
            return self.stderr.clone();
        }
        let (start, end) = self.stderr.split_at(STDERR_START);
        let start = &start[..start.len() - partial_line_len(start.iter().rev())];
        let end = &end[partial_line_len(end.iter())..];
        [start, b"\n...\n", end].concat()
    }
}

/// The length of the partial line at a cut. `bytes` go away from the cut.
fn partial_line_len<'a>(bytes: impl Iterator<Item = &'a u8>) -> usize {
    bytes.take(LONG_FRAGMENT).position(|&byte| byte == b'\n').map_or(0, |at| at + 1)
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

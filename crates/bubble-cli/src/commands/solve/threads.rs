//! One file on many threads.
//!
//! Each thread reads the next chunk, and solves the whole cases in it speculatively, with a forked
//! reader. It then waits its turn to commit them through the one [`Solver`], which parses the text
//! between forks. A chunk counts only if the one before ended where it began.
//!
//! ```text
//!   thread 1   read  solve ......  commit  read  solve ......
//!   thread 2         read  solve ......  commit  read  solve ......
//! ```

use std::io::Read;
use std::ops::{ControlFlow, Range};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use bubble_core::text::{Reader, Step};

use super::{AnswerBuffer, Solver};
use crate::input::{self, Flow};

/// More threads would only wait for their turn to read.
const MAX_THREADS: usize = 16;
/// The size of all threads' chunks together. It bounds memory: `--json` can be 8 times its input.
const ALL_CHUNKS: usize = 3 << 19;
const MAX_CHUNK: usize = 512 << 10;
/// Most waits are shorter than falling asleep and waking, so a thread with its own core spins first.
const SPIN_TIME: Duration = Duration::from_micros(200);

struct Shared<R> {
    name: String,
    source: Mutex<InputState<R>>,
    turn: Mutex<SolverState>,
    turn_ended: Condvar,
    spin_time: Duration,
}

struct InputState<R> {
    /// None after the end, or a failed read.
    text: Option<R>,
    position: u64,
}

struct SolverState {
    solver: Solver,
    /// The file offset of the next chunk to commit. After the end of the file, it matches no chunk.
    position: u64,
}

/// Solves the rest of `source`.
pub fn solve_in_parallel(
    solver: Solver,
    source: impl Read + Send + 'static,
    threads: usize,
    cores: usize,
) -> Result<()> {
    let threads = threads.min(MAX_THREADS);
    let chunk_len = MAX_CHUNK.min(ALL_CHUNKS / threads);
    let (answers, reader) = (solver.answers.clone(), solver.stream.reader().clone());
    let position = solver.stream.len;
    let shared = Arc::new(Shared {
        name: solver.stream.file().name.clone(),
        source: Mutex::new(InputState { text: Some(source), position }),
        turn: Mutex::new(SolverState { solver, position }),
        turn_ended: Condvar::new(),
        spin_time: if threads <= cores { SPIN_TIME } else { Duration::ZERO },
    });

    // The threads are never joined: after a fault, one may be waiting on a pipe that stays open.
    let (finish, finished) = mpsc::channel();
    for started in 0..threads {
        let (shared, finish) = (Arc::clone(&shared), finish.clone());
        let worker = Worker { chunk_len, answers: answers.clone(), parent: reader.clone() };
        let spawned =
            thread::Builder::new().spawn(move || worker.run(&shared).map(|end| finish.send(end)));
        if started == 0 {
            spawned.context("cannot start a thread; try --threads 1")?;
        }
    }
    drop(finish);
    finished.recv()?
}

struct Worker {
    chunk_len: usize,
    answers: AnswerBuffer,
    /// The solver's reader as last seen. A fork of it knows which remarks have been reported.
    parent: Reader,
}

/// The part of a chunk that a fork has read.
struct Speculation {
    span: Range<usize>,
    fork: Reader,
}

impl Worker {
    /// Returns the file's result if this thread is the one that reaches the end or an error.
    fn run(mut self, shared: &Shared<impl Read>) -> Option<Result<()>> {
        let mut buffer = vec![0; input::CACHE_LINE + self.chunk_len];
        let mut spin_time = Duration::ZERO;
        loop {
            let (position, chunk) = shared.source(spin_time).read(&mut buffer, &shared.name)?;
            // A short chunk comes from a pipe, whose writer needs the core more.
            let is_full = chunk.as_ref().is_ok_and(|chunk| chunk.len() == self.chunk_len);
            spin_time = if is_full { shared.spin_time } else { Duration::ZERO };
            let speculation = chunk.as_ref().ok().and_then(|chunk| self.speculate(chunk));

            let mut turn = shared.wait_for_turn(position, spin_time);
            turn.position += chunk.as_ref().map_or(0, |chunk| chunk.len() as u64);
            match chunk.and_then(|chunk| self.commit(&mut turn.solver, chunk, speculation)) {
                Ok(ControlFlow::Continue(())) => {}
                end => {
                    turn.position = u64::MAX;
                    return Some(end.map(drop));
                }
            }
            self.parent.clone_from(turn.solver.stream.reader());
            drop(turn);
            shared.turn_ended.notify_all();
        }
    }

    fn speculate(&mut self, chunk: &[u8]) -> Option<Speculation> {
        let (start, mut fork) = self.parent.fork(chunk)?;
        let mut rest = &chunk[start..];
        self.answers.clear();
        while let Step::Case(case) = &fork.read(&mut rest, false) {
            self.answers.add(case);
        }
        Some(Speculation { span: start..chunk.len() - rest.len(), fork })
    }

    fn commit(
        &mut self,
        solver: &mut Solver,
        chunk: &[u8],
        speculation: Option<Speculation>,
    ) -> Flow {
        let mut consumed = 0;
        if chunk.is_empty() {
            solver.stream.end();
        } else if let Some(Speculation { span, fork }) = speculation {
            solver.stream.push(&chunk[..span.start]);
            let _not_the_end = solver.answer()?;
            consumed = span.start;
            if let Some(before) = solver.stream.join(&fork) {
                self.answers.print(before)?;
                consumed = span.end;
            }
        }
        solver.stream.push(&chunk[consumed..]);
        solver.answer()
    }
}

impl<R: Read> InputState<R> {
    /// The next chunk and its position. The last one is empty, or an error.
    fn read<'b>(&mut self, buffer: &'b mut [u8], name: &str) -> Option<(u64, Result<&'b [u8]>)> {
        let (position, start) = (self.position, input::alignment_offset(buffer, self.position));
        let end = buffer.len() - input::CACHE_LINE + start;
        let read = input::read_some(self.text.as_mut()?, &mut buffer[start..end], name);
        match read {
            Ok(len @ 1..) => self.position += len as u64,
            _ => self.text = None,
        }
        Some((position, read.map(|len| &buffer[start..start + len])))
    }
}

impl<R> Shared<R> {
    fn source(&self, spin_time: Duration) -> MutexGuard<'_, InputState<R>> {
        spin(spin_time, || self.source.try_lock().ok()).unwrap_or_else(|| lock(&self.source))
    }

    fn wait_for_turn(&self, position: u64, spin_time: Duration) -> MutexGuard<'_, SolverState> {
        let turn =
            spin(spin_time, || self.turn.try_lock().ok().filter(|turn| turn.position == position));
        turn.unwrap_or_else(|| {
            let turn =
                self.turn_ended.wait_while(lock(&self.turn), |turn| turn.position != position);
            turn.unwrap_or_else(PoisonError::into_inner)
        })
    }
}

fn spin<T>(time: Duration, mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    let started = Instant::now();
    loop {
        let result = attempt();
        if result.is_some() || started.elapsed() >= time {
            return result;
        }
        (0..16).for_each(|_| std::hint::spin_loop());
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

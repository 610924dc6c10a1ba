//! One file on many threads.
//!
//! Each thread reads the next piece, solves the whole cases in it with a forked reader, and then
//! waits its turn to hand them to the one [`Solver`], which reads the seams between pieces.
//!
//! ```text
//!   thread 1   read  solve ......  hand in  read  solve ......
//!   thread 2         read  solve ......  hand in  read  solve ......
//! ```

use std::io::Read;
use std::ops::{ControlFlow, Range};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use bubble_core::text::{Reader, Step};

use super::{Answers, Solver};
use crate::input::{self, Flow};

/// More would only queue to read.
const MAX_THREADS: usize = 16;
/// The size of all threads' pieces together. It bounds memory: `--json` can be 8 times its input.
const ALL_PIECES: usize = 3 << 19;
const MAX_PIECE: usize = 512 << 10;
/// Most waits are shorter than falling asleep and waking, so a thread with its own core spins first.
const SPIN_TIME: Duration = Duration::from_micros(200);

struct Shared<R> {
    name: String,
    source: Mutex<Source<R>>,
    turn: Mutex<Turn>,
    turn_ended: Condvar,
    spin_time: Duration,
}

struct Source<R> {
    /// None after the end, or a failed read.
    text: Option<R>,
    position: u64,
}

struct Turn {
    solver: Solver,
    /// Where the next piece that it needs starts. After the end, no piece does.
    position: u64,
}

/// Solves the rest of `source`.
pub fn share(
    solver: Solver,
    source: impl Read + Send + 'static,
    threads: usize,
    cores: usize,
) -> Result<()> {
    let threads = threads.min(MAX_THREADS);
    let piece_len = MAX_PIECE.min(ALL_PIECES / threads);
    let (answers, reader) = (solver.answers.clone(), solver.stream.reader().clone());
    let position = solver.stream.len;
    let shared = Arc::new(Shared {
        name: solver.stream.file().name.clone(),
        source: Mutex::new(Source { text: Some(source), position }),
        turn: Mutex::new(Turn { solver, position }),
        turn_ended: Condvar::new(),
        spin_time: if threads <= cores { SPIN_TIME } else { Duration::ZERO },
    });

    // The threads are never joined: after a fault, one may be waiting on a pipe that stays open.
    let (finish, finished) = mpsc::channel();
    for started in 0..threads {
        let (shared, finish) = (Arc::clone(&shared), finish.clone());
        let worker = Worker { piece_len, answers: answers.clone(), parent: reader.clone() };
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
    piece_len: usize,
    answers: Answers,
    /// The solver's reader as last seen. A fork of it knows which remarks are old news.
    parent: Reader,
}

/// The part of a piece that a fork has read.
struct Guess {
    span: Range<usize>,
    fork: Reader,
}

impl Worker {
    /// Gives the file's result, if it is this thread that gets to the end or to a failure.
    fn run(mut self, shared: &Shared<impl Read>) -> Option<Result<()>> {
        let mut buffer = vec![0; input::STEP + self.piece_len];
        let mut spin_time = Duration::ZERO;
        loop {
            let (position, piece) = shared.source(spin_time).read(&mut buffer, &shared.name)?;
            // A short piece comes from a pipe, whose writer needs the core more.
            let is_full = piece.as_ref().is_ok_and(|piece| piece.len() == self.piece_len);
            spin_time = if is_full { shared.spin_time } else { Duration::ZERO };
            let guess = piece.as_ref().ok().and_then(|piece| self.guess(piece));

            let mut turn = shared.wait_for_turn(position, spin_time);
            turn.position += piece.as_ref().map_or(0, |piece| piece.len() as u64);
            match piece.and_then(|piece| self.hand_in(&mut turn.solver, piece, guess)) {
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

    fn guess(&mut self, piece: &[u8]) -> Option<Guess> {
        let (start, mut fork) = self.parent.fork(piece)?;
        let mut rest = &piece[start..];
        self.answers.clear();
        while let Step::Case(case) = &fork.read(&mut rest, false) {
            self.answers.add(case);
        }
        Some(Guess { span: start..piece.len() - rest.len(), fork })
    }

    fn hand_in(&mut self, solver: &mut Solver, piece: &[u8], guess: Option<Guess>) -> Flow {
        let mut handed = 0;
        if piece.is_empty() {
            solver.stream.end();
        } else if let Some(Guess { span, fork }) = guess {
            solver.stream.push(&piece[..span.start]);
            let _not_the_end = solver.answer()?;
            handed = span.start;
            if let Some(before) = solver.stream.join(&fork) {
                self.answers.print(before)?;
                handed = span.end;
            }
        }
        solver.stream.push(&piece[handed..]);
        solver.answer()
    }
}

impl<R: Read> Source<R> {
    /// The next piece and its position. The last one is empty, or an error.
    fn read<'b>(&mut self, buffer: &'b mut [u8], name: &str) -> Option<(u64, Result<&'b [u8]>)> {
        let (position, start) = (self.position, input::in_step(buffer, self.position));
        let end = buffer.len() - input::STEP + start;
        let read = input::read_some(self.text.as_mut()?, &mut buffer[start..end], name);
        match read {
            Ok(len @ 1..) => self.position += len as u64,
            _ => self.text = None,
        }
        Some((position, read.map(|len| &buffer[start..start + len])))
    }
}

impl<R> Shared<R> {
    fn source(&self, spin_time: Duration) -> MutexGuard<'_, Source<R>> {
        spin(spin_time, || self.source.try_lock().ok()).unwrap_or_else(|| lock(&self.source))
    }

    fn wait_for_turn(&self, position: u64, spin_time: Duration) -> MutexGuard<'_, Turn> {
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

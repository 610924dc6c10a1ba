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

use anyhow::{Context, Result};
use bubble_core::text::{Reader, Step};

use super::{Answers, Solver};
use crate::input::{self, Flow};

/// More would only queue to read.
const MAX_THREADS: usize = 16;
/// The size of all threads' pieces together. It bounds memory: `--json` can be 8 times its input.
const ALL_PIECES: usize = 3 << 19;
const MAX_PIECE: usize = 512 << 10;

struct Shared<R> {
    name: String,
    /// None after the end, or a failed read.
    source: Mutex<Numbered<Option<R>>>,
    solver: Mutex<Numbered<Solver>>,
    turn_ended: Condvar,
}

/// Something that takes the pieces in order, and the number of its next one.
struct Numbered<T> {
    next: u64,
    value: T,
}

/// Solves the rest of `source`.
pub fn share(solver: Solver, source: impl Read + Send + 'static, threads: usize) -> Result<()> {
    let threads = threads.min(MAX_THREADS);
    let piece_len = MAX_PIECE.min(ALL_PIECES / threads);
    let (answers, reader) = (solver.answers.clone(), solver.stream.reader().clone());
    let shared = Arc::new(Shared {
        name: solver.stream.file().name.clone(),
        source: Mutex::new(Numbered { next: 0, value: Some(source) }),
        solver: Mutex::new(Numbered { next: 0, value: solver }),
        turn_ended: Condvar::new(),
    });

    // The threads are never joined: after a fault, one may be waiting on a pipe that stays open.
    let (finish, finished) = mpsc::channel();
    for started in 0..threads {
        let (shared, finish) = (Arc::clone(&shared), finish.clone());
        let worker =
            Worker { buffer: vec![0; piece_len], answers: answers.clone(), parent: reader.clone() };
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
    buffer: Vec<u8>,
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
        loop {
            let (number, read) = {
                let mut source = lock(&shared.source);
                let read = input::read_some(source.value.as_mut()?, &mut self.buffer, &shared.name);
                source.value.take_if(|_| !matches!(read, Ok(1..)));
                source.next += 1;
                (source.next - 1, read)
            };
            let guess = read.as_ref().ok().and_then(|&len| self.guess(len));

            let turn =
                shared.turn_ended.wait_while(lock(&shared.solver), |solver| solver.next != number);
            let mut solver = turn.unwrap_or_else(PoisonError::into_inner);
            match read.and_then(|len| self.hand_in(&mut solver.value, len, guess)) {
                Ok(ControlFlow::Continue(())) => solver.next += 1,
                end => return Some(end.map(drop)),
            }
            self.parent.clone_from(solver.value.stream.reader());
            drop(solver);
            shared.turn_ended.notify_all();
        }
    }

    fn guess(&mut self, len: usize) -> Option<Guess> {
        let (start, mut fork) = self.parent.fork(&self.buffer[..len])?;
        let mut rest = &self.buffer[start..len];
        self.answers.clear();
        while let Step::Case(case) = fork.read(&mut rest, false) {
            self.answers.add(&case);
        }
        Some(Guess { span: start..len - rest.len(), fork })
    }

    fn hand_in(&mut self, solver: &mut Solver, len: usize, guess: Option<Guess>) -> Flow {
        let mut handed = 0;
        if len == 0 {
            solver.stream.end();
        } else if let Some(Guess { span, fork }) = guess {
            solver.stream.push(&self.buffer[..span.start]);
            let _not_the_end = solver.answer()?;
            handed = span.start;
            if let Some(before) = solver.stream.join(&fork) {
                self.answers.print(before)?;
                handed = span.end;
            }
        }
        solver.stream.push(&self.buffer[handed..len]);
        solver.answer()
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

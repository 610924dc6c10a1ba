//! What the caller supplies: a solution that can be run, and a clock.

use std::time::Duration;

/// A solution and a clock.
pub trait Runner: Sized {
    /// Why it could not be run, or why the whole test must stop.
    type Error;

    /// Runs it once. It is stopped after `timeout`, or past `output_limit` bytes.
    fn run(&self, input: &str, timeout: Duration, output_limit: usize) -> Result<Run, Self::Error>;

    /// How long a run may take.
    fn timeout(&self) -> Duration;

    /// The time since some fixed moment.
    fn now(&self) -> Duration;

    /// Whether the solution's program or source is known to hold `word`.
    fn mentions(&self, word: &str) -> bool;

    /// Builds the solution again with sanitizers, the compiler's run-time checks for undefined
    /// behaviour.
    fn rebuild_with_sanitizers(&self) -> Result<Rebuild<Self>, Self::Error> {
        Ok(Rebuild::NoSource)
    }

    /// Hears what the next runs are for.
    fn announce(&self, _step: &str) {}
}

/// The result of [`Runner::rebuild_with_sanitizers`].
pub enum Rebuild<R> {
    /// The runner for the new build.
    Sanitized(R),
    /// The solution was given as a command, so only the user can rebuild it.
    NoSource,
    /// The solution's language or compiler has no sanitizers.
    Unsupported,
}

/// What a solution did with one input.
pub struct Run {
    /// How it ended.
    pub ending: Ending,
    /// Whether it read any of the input.
    pub has_read: bool,
    /// Its standard output.
    pub stdout: Vec<u8>,
    /// Its standard error, of which the middle may be left out.
    pub stderr: Vec<u8>,
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    /// By itself.
    Exited {
        /// Its exit code, unless a signal ended it.
        code: Option<i32>,
        /// The status, in the system's words.
        status: String,
        /// Whether the system ended it for what it did.
        fault: Option<Fault>,
    },
    /// It was stopped for taking too long.
    TimedOut,
    /// It was stopped for printing far too much.
    TooMuchOutput,
}

/// A crash of machine code, which leaves no message of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    /// Only Windows tells this from the rest.
    StackOverflow,
    /// A bad address, an illegal instruction, an abort and the like.
    Other,
}

impl Ending {
    pub(super) const fn fault(&self) -> Option<Fault> {
        match *self {
            Self::Exited { fault, .. } => fault,
            _ => None,
        }
    }

    pub(super) const fn is_success(&self) -> bool {
        matches!(self, Self::Exited { code: Some(0), .. })
    }
}

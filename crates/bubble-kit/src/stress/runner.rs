//! What the caller supplies: a solution that can be run, and a clock.

use std::time::Duration;

/// A solution and a clock.
pub trait Runner: Sized {
    /// An error that stops the whole test, such as a solution that cannot be started.
    type Error;

    /// Runs the solution once, and stops it after `timeout` or `output_limit` bytes of output.
    fn run(
        &self,
        input: &str,
        timeout: Duration,
        output_limit: usize,
    ) -> Result<Execution, Self::Error>;

    /// How long a run may take.
    fn timeout(&self) -> Duration;

    /// The time since some fixed moment.
    fn now(&self) -> Duration;

    /// Whether the solution's program or source is known to contain `word`.
    fn mentions(&self, word: &str) -> bool;

    /// Builds the solution again with sanitizers, the compiler's run-time checks for undefined
    /// behaviour.
    fn rebuild_with_sanitizers(&self) -> Result<Rebuild<Self>, Self::Error> {
        Ok(Rebuild::NoSource)
    }

    /// The same Java solution with the JVM's default stack, if it is being run with a larger one.
    fn with_default_stack(&self) -> Option<Self> {
        None
    }

    /// Reports the current step, for a progress display.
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
pub struct Execution {
    /// How the run ended.
    pub ending: Termination,
    /// Whether the solution read any of the input.
    pub has_read: bool,
    /// The standard output.
    pub stdout: Vec<u8>,
    /// The standard error. The middle of a long one may be left out.
    pub stderr: Vec<u8>,
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq)]
pub enum Termination {
    /// The solution exited, or crashed.
    Exited {
        /// The exit code, or `None` if a signal ended the process.
        code: Option<i32>,
        /// The exit status as the operating system describes it.
        status: String,
        /// The fault, if the operating system killed the process for one.
        fault: Option<NativeCrash>,
    },
    /// The solution was stopped at the time limit.
    TimedOut,
    /// The solution was stopped at the output limit.
    TooMuchOutput,
}

/// A native crash, which usually prints no message.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NativeCrash {
    /// A stack overflow. Only Windows distinguishes this from other faults.
    StackOverflow,
    /// A bad address, an illegal instruction, an abort and the like.
    Other,
}

impl Termination {
    pub(super) const fn fault(&self) -> Option<NativeCrash> {
        match *self {
            Self::Exited { fault, .. } => fault,
            _ => None,
        }
    }

    pub(super) const fn is_success(&self) -> bool {
        matches!(self, Self::Exited { code: Some(0), .. })
    }
}

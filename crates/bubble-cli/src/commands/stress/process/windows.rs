//! A job object holds every process that the solution starts.

use std::io;
use std::marker::PhantomData;
use std::process::{ChildStderr, ChildStdout, Command, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use bubble_kit::stress::NativeCrash;
use process_wrap::std::{ChildWrapper, CommandWrap, JobObject};
use signal_hook::consts::{SIGBREAK, SIGINT, SIGTERM};

pub struct Supervisor {
    is_interrupted: Arc<AtomicBool>,
}

impl Supervisor {
    pub fn start() -> io::Result<Self> {
        let is_interrupted = Arc::<AtomicBool>::default();
        for signal in [SIGINT, SIGTERM, SIGBREAK] {
            signal_hook::flag::register(signal, Arc::clone(&is_interrupted))?;
        }
        Ok(Self { is_interrupted })
    }

    pub fn is_interrupted(&self) -> bool {
        self.is_interrupted.load(Ordering::Relaxed)
    }

    pub fn spawn(&self, command: Command) -> io::Result<Child<'_>> {
        Ok(Child(CommandWrap::from(command).wrap(JobObject).spawn()?, PhantomData))
    }
}

/// An unhandled exception's NTSTATUS becomes the exit code.
pub fn fault(status: ExitStatus) -> Option<NativeCrash> {
    const STATUS_BREAKPOINT: u32 = 0x8000_0003;
    const STATUS_STACK_OVERFLOW: u32 = 0xC000_00FD;
    match status.code()?.cast_unsigned() {
        STATUS_STACK_OVERFLOW => Some(NativeCrash::StackOverflow),
        STATUS_BREAKPOINT | 0xC000_0000..=0xC000_FFFF => Some(NativeCrash::Other),
        _ => None,
    }
}

pub struct Child<'a>(Box<dyn ChildWrapper>, PhantomData<&'a Supervisor>);

impl Child<'_> {
    pub fn take_output(&mut self) -> (Option<ChildStdout>, Option<ChildStderr>) {
        (self.0.stdout().take(), self.0.stderr().take())
    }

    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        // The job's own `try_wait` would also wait for any helper that the solution leaves.
        self.0.inner_mut().try_wait()
    }
}

impl Drop for Child<'_> {
    fn drop(&mut self) {
        // Either fails only if there is nothing left to kill.
        let _ = self.0.start_kill();
        let _ = self.0.wait();
    }
}

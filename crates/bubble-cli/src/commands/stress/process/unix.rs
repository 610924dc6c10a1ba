//! The solution gets a process group of its own, so that one signal kills it all. The terminal's
//! signals then reach only us, and we pass them on.

use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{self, ChildStderr, ChildStdout, Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use bubble_kit::stress::NativeCrash;
use rustix::process::{Pid, Signal, kill_process_group};
use signal_hook::consts::signal::*;
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use super::strays::Strays;

pub struct Supervisor {
    is_interrupted: Arc<AtomicBool>,
    processes: Arc<Processes>,
}

/// The processes of the current run.
struct Processes {
    group: Mutex<Option<Pid>>,
    strays: Strays,
}

impl Supervisor {
    pub fn start() -> io::Result<Self> {
        let is_interrupted = Arc::<AtomicBool>::default();
        let hangup = (!is_hangup_ignored()).then_some(SIGHUP);
        for signal in [SIGINT, SIGTERM, SIGQUIT].into_iter().chain(hangup) {
            signal_hook::flag::register(signal, Arc::clone(&is_interrupted))?;
        }
        let processes = Arc::new(Processes { group: Mutex::default(), strays: Strays::adopt() });
        let mut suspensions = Signals::new([SIGTSTP])?;
        let shared = Arc::clone(&processes);
        thread::Builder::new()
            .spawn(move || suspensions.forever().for_each(|_| shared.suspend()))?;
        Ok(Self { is_interrupted, processes })
    }

    pub fn is_interrupted(&self) -> bool {
        self.is_interrupted.load(Ordering::Relaxed)
    }

    pub fn spawn(&self, mut command: Command) -> io::Result<Child<'_>> {
        let mut group = self.processes.group();
        let process = command.process_group(0).spawn()?;
        *group = Some(Pid::from_child(&process));
        Ok(Child { process, processes: &self.processes })
    }
}

pub fn fault(status: ExitStatus) -> Option<NativeCrash> {
    let faults = [SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGFPE, SIGABRT];
    faults.contains(&status.signal()?).then_some(NativeCrash::Other)
}

/// Whether SIGHUP is ignored, as under `nohup`. Testing in a child process avoids `unsafe`.
fn is_hangup_ignored() -> bool {
    Command::new("/bin/sh").args(["-c", "kill -HUP $$"]).status().is_ok_and(|end| end.success())
}

impl Processes {
    fn group(&self) -> MutexGuard<'_, Option<Pid>> {
        self.group.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Ctrl-Z stops the solution and us, and `fg` resumes both. The lock keeps a new run from starting.
    fn suspend(&self) {
        let group = self.group();
        self.signal(*group, Signal::STOP);
        // If this fails we just go on.
        let _ = emulate_default_handler(SIGTSTP);
        self.signal(*group, Signal::CONT);
    }

    fn signal(&self, group: Option<Pid>, signal: Signal) {
        // This fails only if the group has already exited.
        let _ = group.map(|group| kill_process_group(group, signal));
        self.strays.signal(signal);
    }
}

pub struct Child<'a> {
    process: process::Child,
    processes: &'a Processes,
}

impl Child<'_> {
    pub fn take_output(&mut self) -> (Option<ChildStdout>, Option<ChildStderr>) {
        (self.process.stdout.take(), self.process.stderr.take())
    }

    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.process.try_wait()
    }
}

impl Drop for Child<'_> {
    fn drop(&mut self) {
        let mut group = self.processes.group();
        self.processes.signal(group.take(), Signal::KILL);
        // The process may have left its group. These calls fail only if it has already exited.
        let _ = self.process.kill();
        let _ = self.process.wait();
        self.processes.strays.reap();
    }
}

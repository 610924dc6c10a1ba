//! A solution's processes that have left its group, as the child of `timeout` does.
//!
//! Only Linux can find them: as a subreaper we inherit orphans, so they all stay our descendants,
//! and `/proc` lists those. Elsewhere the list is empty.

use std::{fs, process};

use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, WaitOptions, getpid, kill_process, waitid, waitpid,
};

#[derive(Default)]
pub struct Strays {
    /// Descendants that we had before any run, such as the `tee` of `> >(tee log)`.
    spared: Vec<Pid>,
}

impl Strays {
    pub fn adopt() -> Self {
        // If this fails, we can still find every descendant that is not an orphan.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(getpid()));
        Self { spared: Self::default().list() }
    }

    pub fn signal(&self, signal: Signal) {
        for pid in self.list() {
            // The process may have exited since it was listed.
            let _ = kill_process(pid, signal);
        }
    }

    /// Kills and waits for all strays. This repeats, because a stray may start another meanwhile.
    pub fn reap(&self) {
        let reap = |&pid: &Pid| {
            kill_process(pid, Signal::KILL).is_ok()
                && waitpid(Some(pid), WaitOptions::empty()).is_ok()
        };
        while self.list().into_iter().filter(reap).count() > 0 {}
    }

    /// Our descendants, parents first.
    fn list(&self) -> Vec<Pid> {
        // Usually we have no child, and `waitid` shows that much faster than reading `/proc`.
        let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        // A container may see the `/proc` of its host, where numbers mean other processes.
        let is_our_proc =
            || fs::read_link("/proc/self").is_ok_and(|own| own == *process::id().to_string());
        if waitid(WaitId::All, peek).is_err() || !is_our_proc() {
            return Vec::new();
        }
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        let mut others: Vec<(Pid, Pid)> = entries.filter_map(|entry| with_parent(&entry)).collect();
        others.retain(|(pid, _)| !self.spared.contains(pid));
        let mut family = vec![getpid()];
        let mut next = 0;
        while let Some(&parent) = family.get(next) {
            family.extend(others.extract_if(.., |other| other.1 == parent).map(|(pid, _)| pid));
            next += 1;
        }
        family.split_off(1)
    }
}

/// Reads a process's id and its parent's. The format of `stat` is `PID (NAME) STATE PARENT ...`,
/// where NAME may contain any character.
fn with_parent(entry: &fs::DirEntry) -> Option<(Pid, Pid)> {
    let pid = |text: &str| Pid::from_raw(text.parse().ok()?);
    let own = pid(entry.file_name().to_str()?)?;
    let stat = fs::read(entry.path().join("stat")).ok()?;
    let stat = String::from_utf8_lossy(&stat);
    Some((own, pid(stat.rsplit_once(") ")?.1.split(' ').nth(1)?)?))
}

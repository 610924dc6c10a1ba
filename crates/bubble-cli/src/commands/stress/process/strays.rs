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
        // Without this, only orphans escape.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(getpid()));
        Self { spared: Self::default().list() }
    }

    pub fn signal(&self, signal: Signal) {
        for pid in self.list() {
            // It may have ended since.
            let _ = kill_process(pid, signal);
        }
    }

    /// Kills and waits for them all. One may start another meanwhile, so it takes several rounds.
    pub fn reap(&self) {
        let reap = |&pid: &Pid| {
            kill_process(pid, Signal::KILL).is_ok()
                && waitpid(Some(pid), WaitOptions::empty()).is_ok()
        };
        while self.list().into_iter().filter(reap).count() > 0 {}
    }

    /// Our descendants, parents first.
    fn list(&self) -> Vec<Pid> {
        // Mostly there is no child, which is much quicker to learn.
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

/// `stat` reads `PID (NAME) STATE PARENT ...`, and a name may hold anything.
fn with_parent(entry: &fs::DirEntry) -> Option<(Pid, Pid)> {
    let pid = |text: &str| Pid::from_raw(text.parse().ok()?);
    let own = pid(entry.file_name().to_str()?)?;
    let stat = fs::read(entry.path().join("stat")).ok()?;
    let stat = String::from_utf8_lossy(&stat);
    Some((own, pid(stat.rsplit_once(") ")?.1.split(' ').nth(1)?)?))
}

//! Puts the new limits into the file that the levels came from.

use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use bubble_kit::game_file::Encoding;
use bubble_kit::level::Tuning;
use bubble_kit::read::Format;
use bubble_kit::tune::{TuneReport, rewrite_pack};
use bubble_kit::wording::{clean, counted};

use crate::input::{self, Entry};
use crate::output::{CANNOT_WRITE, Destination, Protected};
use crate::report;

pub struct LimitWriter<'a> {
    path: &'a Path,
    pack: Destination,
}

impl<'a> LimitWriter<'a> {
    /// Refuses a file that could not take the result, before any game is played.
    pub fn open(path: &'a Path, entries: &[Entry]) -> Result<Self> {
        ensure!(
            path != "-" && path.is_file(),
            "--write changes a file in place, so it needs a file's name"
        );
        ensure!(
            entries.iter().all(|entry| entry.format == Format::Pack),
            "{} cannot hold shot limits; make a pack of it with `bubble-cli import`, and tune that",
            path.display()
        );
        let has_clash = |entry: &&Entry| {
            entry.level.tuning.is_some() && entry.level.user_keys.contains("tuning")
        };
        if let Some(entry) = entries.iter().find(has_clash) {
            bail!(
                "{} has a `tuning` that is not a target, and it would be lost; rename or remove that key",
                entry.subject()
            );
        }
        Ok(Self { path, pack: Destination::open(path, &Protected::default())? })
    }

    /// `stored` has the targets that the levels had before the flags were applied.
    pub fn write(
        mut self,
        entries: &[Entry],
        stored: &[Option<Tuning>],
        reports: &[TuneReport],
    ) -> Result<()> {
        let (mut tuned, mut limits, mut targets) = (Vec::new(), 0_usize, 0_usize);
        for ((entry, &stored), report) in entries.iter().zip(stored).zip(reports) {
            let (has_new_limit, has_new_target) =
                (report.new_limit != report.limit, report.tuning != stored);
            limits += usize::from(has_new_limit);
            targets += usize::from(has_new_target);
            if has_new_limit || has_new_target {
                let mut level = entry.level.clone();
                level.rules.shot_limit = report.new_limit;
                tuned.push((entry.number as usize - 1, level));
            }
        }
        let name = self.path.display();
        if tuned.is_empty() {
            report::to_stderr(&clean(&format!("no limit needs to change, so {name} is as it was")));
            return Ok(());
        }
        // The pack is read again, so that an edit made during a long run is not lost.
        let mut bytes = Vec::new();
        input::open(self.path)?.read_to_end(&mut bytes)?;
        let (encoding, text) = Encoding::decode(&bytes);
        let text = rewrite_pack(&text, &tuned).with_context(|| {
            format!("{name} was edited while it was tuned, so nothing was written")
        })?;
        self.pack
            .write_all(&encoding.encode(&text).context(CANNOT_WRITE)?)
            .context(CANNOT_WRITE)?;
        self.pack.commit()?;
        let (limits, targets) = (counted(limits, "limit"), counted(targets, "target"));
        report::to_stderr(&clean(&format!("changed {limits} and {targets} in {name}")));
        Ok(())
    }
}

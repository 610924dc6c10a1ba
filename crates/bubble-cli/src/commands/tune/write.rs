//! Puts the new limits into the files that the levels came from. Each file is read again first, so
//! that an edit made during a long run is not lost.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bubble_kit::Level;
use bubble_kit::diagnostic::Severity;
use bubble_kit::game_file::{self, Encoding};
use bubble_kit::level::Tuning;
use bubble_kit::pack_text::rewrite_pack;
use bubble_kit::read::Format;
use bubble_kit::tune::TuneReport;
use bubble_kit::wording::{clean, counted};

use crate::input::{Entry, Game};
use crate::output::{CANNOT_WRITE, Destination, Protected};
use crate::report;

const WAS_EDITED: &str = "the levels were edited while they were tuned, so nothing was written";

/// Refuses a file that could not take the result, before any game is played.
pub fn check(path: &Path, entries: &[Entry]) -> Result<()> {
    ensure!(
        path != "-" && path.is_file(),
        "--write changes a file in place, so it needs a file's name"
    );
    if let Some(game) = Game::open(path)? {
        return game.with_shot_limits(&[]).map(drop);
    }
    for entry @ Entry { level, format, .. } in entries {
        ensure!(
            *format == Format::Pack,
            "{} cannot hold shot limits; make a pack of it with `bubble-cli import`, and tune that",
            path.display()
        );
        ensure!(
            level.tuning.is_none() || !level.user_keys.contains("tuning"),
            "{} has a `tuning` that is not a target, and it would be lost; rename or remove that key",
            entry.subject()
        );
    }
    Destination::open(path, &Protected::default()).map(drop)
}

/// `stored` has the targets that the levels had before the flags were applied.
pub fn write(
    path: &Path,
    entries: &[Entry],
    stored: &[Option<Tuning>],
    reports: &[TuneReport],
) -> Result<()> {
    let limits = reports.iter().filter(|report| report.new_limit != report.limit).count();
    let targets = reports.iter().zip(stored).filter(|&(report, &old)| report.tuning != old).count();
    let (files, changed) = if let Some(game) = Game::open(path)? {
        if targets > 0 {
            let advice =
                "a game file is never rewritten; put the new targets in its [tuning] table";
            report::say(Severity::Warning, advice);
        }
        let files = new_game_files(&game, entries, reports)?;
        let changed = format!("{} in {}", counted(limits, "limit"), counted(files.len(), "file"));
        (files, changed)
    } else {
        let (limits, targets) = (counted(limits, "limit"), counted(targets, "target"));
        (new_pack(path, entries, reports)?, format!("{limits} and {targets} in {}", path.display()))
    };

    // Every file is checked before any is replaced. A game may have too many to keep them all open.
    let open = |path| Destination::open(path, &Protected::default());
    files.iter().try_for_each(|(path, _)| open(path).map(drop))?;
    for (path, bytes) in &files {
        let mut file = open(path)?;
        file.write_all(bytes).context(CANNOT_WRITE)?;
        file.commit()?;
    }
    report::to_stderr(&match files.len() {
        0 => "no limit needs to change, so nothing was written".into(),
        _ => clean(&format!("changed {changed}")),
    });
    Ok(())
}

/// The files that change, with their new contents.
type NewFiles = Vec<(PathBuf, Vec<u8>)>;

fn new_pack(path: &Path, entries: &[Entry], reports: &[TuneReport]) -> Result<NewFiles> {
    let tuned = entries.iter().zip(reports).map(|(entry, report)| {
        let mut level = entry.level.clone();
        level.rules.shot_limit = report.new_limit;
        (entry.number as usize - 1, level)
    });
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let (encoding, old) = Encoding::decode(&bytes);
    let new = rewrite_pack(&old, &tuned.collect::<Vec<_>>()).context(WAS_EDITED)?;
    let bytes = encoding.encode(&new).context(CANNOT_WRITE)?;
    Ok(Vec::from_iter((new != old).then(|| (path.into(), bytes))))
}

fn new_game_files(game: &Game, entries: &[Entry], reports: &[TuneReport]) -> Result<NewFiles> {
    let (levels, mut limits) = (game_file::read(&game.file, &game.levels.files).levels, Vec::new());
    for (entry, report) in entries.iter().zip(reports) {
        let index = entry.number as usize - 1;
        let plays_alike =
            |now: &Level| now.rules == entry.level.rules && now.iter().eq(entry.level.iter());
        ensure!(levels.get(index).is_some_and(plays_alike), WAS_EDITED);
        limits.extend(
            report.new_limit.filter(|_| report.new_limit != report.limit).map(|it| (index, it)),
        );
    }
    game.with_shot_limits(&limits)
}

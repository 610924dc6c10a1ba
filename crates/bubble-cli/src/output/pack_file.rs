//! The file that `import` and `design` write a pack to.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::{Read, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use bubble_kit::diagnostic::Severity;
use bubble_kit::game_file::Encoding;
use bubble_kit::pack_text::append_to_pack;
use bubble_kit::read::{Format, MAX_DOCUMENT_BYTES, read_all};
use bubble_kit::wording::{bracketed, counted, excerpt};
use bubble_kit::{Level, Pack};

use super::destination::cannot_write;
use super::{CANNOT_WRITE, Destination, Protected};
use crate::report;

/// The flags that say where a pack goes.
#[derive(Clone, clap::Args)]
pub struct PackOptions {
    /// Write the pack to this file, which must be new or have no levels; `-` is standard output
    #[arg(id = "output", short, long, value_name = "FILE", default_value = "-")]
    pub path: PathBuf,

    /// Add the levels to the pack in --output, and leave its own levels as they are
    #[arg(long, conflicts_with = "force")]
    append: bool,

    /// Replace the pack in --output, even if it has levels
    #[arg(long)]
    force: bool,
}

impl PackOptions {
    /// Refuses a file whose contents would be lost.
    pub fn open(&self, protected: &Protected) -> Result<PackFile> {
        let destination = Destination::open(&self.path, protected)?;
        ensure!(
            !self.append || matches!(destination, Destination::File { .. }),
            "--append adds to a pack in a file; name the file with --output"
        );
        let file = PackFile { destination, options: self.clone() };
        file.kept_pack()?;
        Ok(file)
    }
}

/// A destination for a pack, which has been checked.
pub struct PackFile {
    destination: Destination,
    options: PackOptions,
}

/// The pack that `--append` adds to.
struct KeptPack {
    encoding: Encoding,
    text: String,
    pack: Pack,
}

impl KeptPack {
    /// The file's text with `new` added. Anything that is left out or renamed is reported.
    fn with(&self, new: &Pack) -> Result<String> {
        let old_keys = HashMap::<_, _>::from_iter(self.pack.user_keys.iter());
        let differs =
            |&(key, json): &(&str, &str)| old_keys.get(key).is_some_and(|&old| old != json);
        for (key, _) in new.user_keys.iter().filter(differs) {
            let key = excerpt(key);
            let message = format_args!("the pack keeps its `{key}`, so the new one is left out");
            report::say(Severity::Warning, message);
        }
        let levels = without_repeats(&self.pack.levels, &new.levels);
        append_to_pack(&self.text, &Pack { levels, user_keys: new.user_keys.clone() })
            .context(CANNOT_WRITE)
    }
}

impl PackFile {
    /// The levels that stay in the file, ahead of the new ones.
    pub fn kept_levels(&self) -> Result<Vec<Level>> {
        Ok(self.kept_pack()?.map_or(Vec::new(), |kept| kept.pack.levels))
    }

    /// Writes `pack`, and only then replaces the old file. The old file is read again first, because
    /// it may have been edited during a long run.
    pub fn write(mut self, pack: &Pack) -> Result<()> {
        let (encoding, text) = match self.kept_pack()? {
            Some(kept) => (kept.encoding, kept.with(pack)?),
            None => (Encoding::Utf8, pack.to_string()),
        };
        ensure!(
            text.len() <= MAX_DOCUMENT_BYTES,
            "the pack would be longer than {} MiB, and could not be read; split its levels among several packs",
            MAX_DOCUMENT_BYTES >> 20
        );
        let bytes = encoding.encode(&text).context(CANNOT_WRITE)?;
        self.destination.write_all(&bytes).context(CANNOT_WRITE)?;
        self.destination.commit()
    }

    fn kept_pack(&self) -> Result<Option<KeptPack>> {
        let PackOptions { path, append, force } = &self.options;
        if !matches!(self.destination, Destination::File { .. }) || !path.exists() {
            return Ok(None);
        }
        let (mut bytes, limit) = (Vec::new(), MAX_DOCUMENT_BYTES as u64 + 1);
        let read = File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes));
        let is_whole = read.with_context(|| cannot_write(path))? <= MAX_DOCUMENT_BYTES;
        let (encoding, text) = Encoding::decode(&bytes);
        if is_whole && text.trim_ascii().is_empty() {
            return Ok(None);
        }
        // The shell expands `--output levels/*.csv` so that the first level becomes the output, and
        // that file must survive even `--force`.
        let (name, file) = (path.display(), read_all(text.as_bytes()));
        ensure!(
            is_whole && file.format == Format::Pack && file.fault().is_none(),
            "{name} exists and is not a pack, or has an error, so it would be lost; write to another file"
        );
        let pack = file.pack;
        if *append {
            return Ok(Some(KeptPack { encoding, text, pack }));
        }
        if !force && !pack.levels.is_empty() {
            bail!(
                "{name} has {}, which would be lost; pass --append to add to the pack, or --force to replace it",
                counted(pack.levels.len(), "level")
            );
        }
        Ok(None)
    }
}

/// Leaves out the `new` levels that are among the `kept` ones, and numbers any name that is taken.
/// A level counts as the same if it has the same board, and the same name or the same rules.
fn without_repeats(kept: &[Level], new: &[Level]) -> Vec<Level> {
    let mut by_board = HashMap::<String, Vec<&Level>>::new();
    kept.iter().for_each(|level| by_board.entry(level.to_string()).or_default().push(level));
    let mut names: HashSet<String> = kept.iter().filter_map(|level| level.name.clone()).collect();
    let (mut added, mut changes) = (Vec::new(), Vec::new());
    for (mut level, number) in new.iter().cloned().zip(1..) {
        let title = format!("new level {number}{}", bracketed(level.name.as_deref()));
        let is_same =
            |old: &&Level| old.rules == level.rules || old.name.is_some() && old.name == level.name;
        if by_board.get(&level.to_string()).is_some_and(|old| old.iter().any(is_same)) {
            changes.push(format!("{title} is in the pack already, and is left out"));
            continue;
        }
        if let Some(name) = level.name.as_mut().filter(|name| names.contains(*name)) {
            let mut numbered = (2..).map(|suffix| format!("{name} {suffix}"));
            *name = numbered.find(|name| !names.contains(name)).unwrap_or_default();
            changes
                .push(format!("{title} has a name that is taken, and becomes {}", excerpt(name)));
        }
        names.extend(level.name.clone());
        added.push(level);
    }
    let (added_count, kept_count) = (counted(added.len(), "level"), kept.len());
    report::say(Severity::Note, format_args!("adding {added_count} to the pack's {kept_count}"));
    report::list(changes.iter());
    added
}

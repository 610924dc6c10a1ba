//! A game's own level files, and the game file that names them.

use std::fs;
use std::io::Read;
use std::ops::ControlFlow;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use bubble_kit::game_file::{self, FileDiagnostic, GameFile, Hints, NamedFile};
use bubble_kit::import::{Imported, import};
use bubble_kit::read::{DETECTION_BYTES, Format, Item, MAX_DOCUMENT_BYTES};

use super::Flow;
use crate::report::{self, Exit, Reporter};

/// Some files, which have been read whole.
#[derive(Default)]
pub struct FileSet {
    pub files: Vec<NamedFile>,
    /// Where each file is.
    pub paths: Vec<PathBuf>,
}

impl FileSet {
    /// Reads the files that the user has named. `-` is standard input.
    pub fn read(paths: &[PathBuf]) -> Result<Self> {
        let mut set = Self::default();
        for path in paths {
            set.add(if path == "-" { String::new() } else { with_slashes(path) }, path.clone())?;
        }
        Ok(set)
    }

    fn add(&mut self, name: String, path: PathBuf) -> Result<()> {
        let mut bytes = Vec::new();
        // One byte past the limit is enough to be refused.
        let read = super::open(&path)?.take(MAX_DOCUMENT_BYTES as u64 + 1).read_to_end(&mut bytes);
        read.with_context(|| super::cannot_read(&super::name(&path)))?;
        self.files.push(NamedFile::new(name, bytes));
        self.paths.push(path);
        Ok(())
    }

    pub fn reporter(&self, index: usize) -> Reporter {
        Reporter::new(super::name(&self.paths[index]))
    }

    pub fn print(&self, FileDiagnostic { file, diagnostic }: &FileDiagnostic) {
        match file {
            Some(index) => self.reporter(*index).print(diagnostic),
            None => report::error(diagnostic.headline()),
        }
    }

    /// Imports the files. Prints any questions and diagnostics, and ends the command unless all were read.
    pub fn import(&self, declared: &GameFile, hints: &Hints) -> Result<Imported> {
        let imported = import(&self.files, declared, hints);
        imported.questions.iter().for_each(|it| self.reporter(it.file).print(&it.diagnostic));
        imported.diagnostics.iter().for_each(|found| self.print(found));
        ensure!(imported.questions.is_empty() && imported.fault().is_none(), Exit::BadInput);
        Ok(imported)
    }

    /// The game, if the file at `index` is a game file.
    pub fn game(&self, index: usize) -> Result<Option<Game>> {
        let (bytes, mut start) = (&self.files[index].bytes, Vec::new());
        super::decode(&bytes[..]).take(DETECTION_BYTES as u64).read_to_end(&mut start)?;
        (Format::of(&start) == Format::Game)
            .then(|| Game::load(&self.paths[index], bytes))
            .transpose()
    }
}

/// A path as a game file writes it.
pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// The names in a folder. One that cannot be listed has none.
pub fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder.join(".")).into_iter().flatten().flatten();
    entries.map(|entry| entry.file_name().to_string_lossy().into()).collect()
}

/// A game file, and the level files that it names.
pub struct Game {
    pub file: GameFile,
    pub levels: FileSet,
    reporter: Reporter,
}

impl Game {
    /// Returns `None` if `path` is not a game file. Standard input never is, since it can be read only once.
    pub fn open(path: &Path) -> Result<Option<Self>> {
        if path.is_file() { FileSet::read(&[path.into()])?.game(0) } else { Ok(None) }
    }

    /// Reads the level files of the game file at `path`, whose contents are `text`.
    pub(super) fn load(path: &Path, text: &[u8]) -> Result<Self> {
        let reporter = Reporter::new(super::name(path));
        let file = GameFile::from_toml(text).or_else(|error| reporter.refuse(error))?;
        let (folder, mut levels) = (path.parent().unwrap_or(Path::new("")), FileSet::default());
        for name in file.files.expand(|inner| names_in(&folder.join(inner))) {
            let path = folder.join(&name);
            levels.add(name, if *path == *"-" { "./-".into() } else { path })?;
        }
        if levels.files.is_empty() {
            report::error(format_args!(
                "no file matches `files` in {}; its paths start at its own folder",
                reporter.name
            ));
            bail!(Exit::BadInput);
        }
        Ok(Self { file, levels, reporter })
    }

    /// Passes each level and problem to `each`, with the file that has it, until that breaks.
    pub fn for_each_item(&self, mut each: impl FnMut(Item<'_>, &Reporter) -> Flow) -> Result<()> {
        let ending = game_file::for_each_item(&self.file, &self.levels.files, |file, item| {
            let own = file.map(|index| self.levels.reporter(index));
            match each(item, own.as_ref().unwrap_or(&self.reporter)) {
                Ok(ControlFlow::Continue(())) => ControlFlow::Continue(()),
                result => ControlFlow::Break(result),
            }
        });
        ending.break_value().transpose().map(drop)
    }

    /// The new contents of the files that change if the levels at these indices get these shot limits.
    pub fn with_shot_limits(&self, limits: &[(usize, u32)]) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        let FileSet { files, paths } = &self.levels;
        let changed = game_file::with_shot_limits(&self.file, files, limits)?;
        let path_of = |file: &NamedFile| {
            files.iter().position(|old| old.path == file.path).map(|index| paths[index].clone())
        };
        Ok(changed.into_iter().filter_map(|file| Some((path_of(&file)?, file.bytes))).collect())
    }
}

//! `init`: a game file for a game's level files.

use std::path::{Path, PathBuf};
use std::{fs, slice};

use anyhow::{Result, bail, ensure};
use bubble_kit::diagnostic::Severity;
use bubble_kit::game_file::{Files, Suggestion, read, suggest};
use bubble_kit::import::is_own_format;
use bubble_kit::read::Format;
use bubble_kit::wording::counted;

use crate::input::{self, FileSet};
use crate::options::{self, GridFlags, RuleFlags};
use crate::output;
use crate::report::{self, Exit};

const GAME_FILE: &str = "bubble.toml";

/// Describe a game's level files once, in bubble.toml
///
/// The other commands then take bubble.toml like any file of levels, and need no flags. What the files
/// leave open is written as commented-out choices, and must be answered there. An existing bubble.toml
/// is never replaced.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  bubble-cli init levels/*.csv")]
#[command(mut_args(options::accept_tokens))]
pub struct Args {
    /// All of the game's level files
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    grids: GridFlags,

    #[command(flatten)]
    rules: RuleFlags,
}

impl Args {
    pub fn run(mut self) -> Result<()> {
        ensure!(
            fs::symlink_metadata(GAME_FILE).is_err(),
            "{GAME_FILE} exists, so nothing was written; edit it, or delete it first"
        );
        ensure!(
            self.files.iter().all(|path| path != "-"),
            "a game file names its level files, so they cannot come from standard input"
        );
        let (declared, hints) = self.grids.declare(&mut self.rules);
        let here = std::env::current_dir()?;
        let paths = self
            .files
            .iter()
            .map(|path| path.strip_prefix(&here).or(path.strip_prefix(".")).unwrap_or(path).into());
        let set = FileSet::read(&Vec::from_iter(paths))?;
        let is_ours = |bytes: &[u8]| is_own_format(bytes) && !Format::of(bytes).is_streamed();
        if let Some(file) = set.files.iter().find(|file| is_ours(&file.bytes)) {
            report::error(format_args!(
                "{} is one of bubble's own files, which need no game file",
                file.path
            ));
            bail!(Exit::BadInput);
        }
        let Suggestion { mut game, questions, unseen } = suggest(&set.files, &declared, &hints)
            .or_else(|error| {
                set.print(&error);
                bail!(Exit::BadInput)
            })?;
        let reading = read(&game, &set.files);
        if let Some(pattern) =
            name_pattern(&game.files).filter(|_| reading.levels.len() == set.files.len())
        {
            game.files = pattern;
        }
        output::create_all(slice::from_ref(&(GAME_FILE.into(), game.to_toml(&questions))))?;

        let (levels, files) =
            (counted(reading.levels.len(), "level"), counted(set.files.len(), "file"));
        for (flag, token) in unseen {
            report::say(
                Severity::Warning,
                format_args!("no file has the token of `--{flag} {token}`"),
            );
        }
        if questions.is_empty() {
            reading.diagnostics.iter().for_each(|found| set.print(found));
            report::to_stderr(&format!("wrote {GAME_FILE}, which reads {levels} from {files}"));
            report::describe_form(&game);
            ensure!(reading.fault().is_none(), Exit::BadInput);
        } else {
            let count = counted(questions.len(), "open question");
            report::to_stderr(&format!(
                "wrote {GAME_FILE} for {files}, with {count} to answer in it:"
            ));
            report::list(questions.iter().map(|question| &question.diagnostic.cause));
        }
        report::mention_shot_limit(&game);
        Ok(())
    }
}

/// A pattern like `levels/{name}.csv`, if it matches exactly the listed files. It takes in new levels too.
fn name_pattern(files: &Files) -> Option<Files> {
    let Files::List(listed) = files else { return None };
    let first = Path::new(listed.first().filter(|_| listed.len() > 1)?);
    let pattern = first.with_file_name("{name}").with_extension(first.extension()?);
    let pattern = Files::Pattern(input::with_slashes(&pattern));
    let found = pattern.expand(|folder| input::names_in(Path::new(folder)));
    (found.len() == listed.len() && found.iter().all(|path| listed.contains(path)))
        .then_some(pattern)
}

//! `import`: other games' levels into a pack.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use bubble_core::ColourSet;
use bubble_kit::diagnostic::Severity;
use bubble_kit::game_file::{Hints, NamedFile};
use bubble_kit::import::{Imported, ImportedFile};
use bubble_kit::level::colour;
use bubble_kit::read::{Format, Item};
use bubble_kit::validate::flaws;
use bubble_kit::wording::{bracketed, counted};
use bubble_kit::{Level, Pack};

use crate::input::FileSet;
use crate::options::{self, GridFlags, RuleFlags};
use crate::output::{PackFile, PackOptions, Protected};
use crate::report::{self, Exit};

/// Turn another game's level files, and any other files of levels, into one pack
///
/// A game's level is lines of cells, such as CSV, or JSON. The text of a cell is called a token.
/// Standard error says how the files were read. If they are ambiguous, nothing is written, and the
/// error names the flags that settle it. To describe a game once, see `init`.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  bubble-cli import levels/*.csv --empty 0 --output pack.json")]
#[command(mut_args(options::accept_tokens))]
pub struct Args {
    /// One game's level files, game files, packs, board files, Frozen Bubble's levels or contest
    /// files; `-` is standard input
    #[arg(default_value = "-", value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    output: PackOptions,

    #[command(flatten)]
    grids: GridFlags,

    #[command(flatten)]
    rules: RuleFlags,
}

impl Args {
    pub fn run(mut self) -> Result<()> {
        let destination = self.open_output()?;
        let (declared, hints) = self.grids.declare(&mut self.rules);
        let mut set = FileSet::read(&self.files)?;
        replace_game_files(&mut set)?;
        let mut imported = set.import(&declared, &hints)?;
        let mut problems = self.unused_flags(&imported, &hints);
        let mut lines = Vec::new();
        for file in &imported.files {
            let levels = &mut imported.pack.levels[file.levels.clone()];
            let name = set.reporter(file.index).name;
            let is_text = imported.game.as_ref().is_some_and(|game| game.json.is_none());
            if file.format.is_some() {
                problems.extend(
                    self.adjust(&set.files[file.index], levels, &hints)
                        .map(|problem| format!("{name}: {problem}")),
                );
            } else if levels.len() > 1 && is_text && !self.grids.all {
                problems.push(format!(
                    "{name} has {} grids; pass `--all` if each is a level, or remove any blank line inside a grid",
                    levels.len()
                ));
            }
            levels.iter_mut().for_each(|level| self.rules.apply(&mut level.rules));
            lines.push(report::describe_levels(&name, levels) + origin(file));
        }
        if !problems.is_empty() {
            problems.iter().for_each(report::error);
            bail!(Exit::BadInput);
        }
        lines.iter().for_each(|line| report::to_stderr(line));
        imported.game.iter().for_each(report::describe_form);
        imported.game.iter().for_each(report::mention_shot_limit);
        warn_about_flaws(&imported);
        destination.write(&imported.pack)
    }

    /// An error for each flag that applies to no file, since the user expected it to change something.
    fn unused_flags(&self, imported: &Imported, hints: &Hints) -> Vec<String> {
        let own = imported.files.iter().filter(|file| file.format.is_some());
        let own = own.flat_map(|file| &imported.pack.levels[file.levels.clone()]);
        let colours: ColourSet = own.flat_map(Level::iter).map(|(_, colour)| colour).collect();
        let is_unused =
            |token: &String| !colour::parse(token).is_some_and(|it| colours.contains(it));
        let mut flags = imported.unseen.clone();
        if imported.game.is_none() {
            let repeated = hints.rule_tokens.iter().filter(|(rule, _)| rule.flags[0].is_repeated);
            flags.extend(repeated.flat_map(|(rule, tokens)| {
                tokens.iter().map(|token| (rule.flags[0].name, token.clone()))
            }));
        }
        let unused = flags.iter().filter(|(_, token)| is_unused(token));
        let mut errors = Vec::from_iter(unused.map(|(flag, token)| {
            format!("`--{flag} {token}` has no effect on any file; correct or remove it")
        }));
        if imported.game.is_none() && self.grids.describes_a_game() {
            errors.push(
                "a flag for a game's level files has no effect on any of these files; remove it"
                    .into(),
            );
        }
        errors
    }

    /// Names the levels of a file in one of our own formats, and applies the flags that describe a game's
    /// files too. Returns what prevents that.
    fn adjust(&self, file: &NamedFile, levels: &mut [Level], hints: &Hints) -> Option<String> {
        let (stem, is_only) = (file.stem(), levels.len() == 1);
        for (level, number) in levels.iter_mut().zip(1..) {
            if level.name.is_none() && !stem.is_empty() {
                level.name = Some(if is_only { stem.into() } else { format!("{stem} {number}") });
            }
            for (rule, tokens) in hints.split_rule_tokens() {
                let colours: ColourSet =
                    tokens.iter().filter_map(|token| colour::parse(token)).collect();
                if let Some(set) =
                    rule.colours_mut(&mut level.rules).filter(|_| !colours.is_empty())
                {
                    *set = colours;
                }
            }
            if let Some(rows) = self.grids.rows {
                let Some(resized) = with_height(level, rows) else {
                    let (rows, needed) = (counted(rows, "row"), level.used_rows());
                    return Some(format!(
                        "level {number} does not fit in {rows}; it needs `--rows {needed}` or more"
                    ));
                };
                *level = resized;
            }
        }
        None
    }

    fn open_output(&self) -> Result<PackFile> {
        // Only the input that matters is held open, as there may be thousands.
        let is_output = |path: &&PathBuf| {
            path.is_file()
                && self.output.path.is_file()
                && same_file::is_same_file(path, &self.output.path).unwrap_or(false)
        };
        let input = self.files.iter().find(is_output).map_or(Path::new("-"), PathBuf::as_path);
        self.output.open(&Protected::input(input))
    }
}

/// Replaces each game file with a pack of its levels.
fn replace_game_files(set: &mut FileSet) -> Result<()> {
    for index in 0..set.files.len() {
        let (Some(game), mut levels) = (set.game(index)?, Vec::new()) else { continue };
        game.for_each_item(|item, file| {
            match item {
                Item::Level(item) => levels.push(item.level),
                Item::Diagnostic(diagnostic) => file.warn_or_stop(diagnostic)?,
                Item::Case(_) => {}
            }
            Ok(ControlFlow::Continue(()))
        })?;
        set.files[index].bytes = Pack::from(levels).to_string().into();
    }
    Ok(())
}

const fn origin(file: &ImportedFile) -> &'static str {
    match file.format {
        Some(Format::Contest) => ", from a contest file's cases",
        Some(Format::FrozenBubble) => ", from a Frozen Bubble file",
        _ => "",
    }
}

/// A flaw in a game's level, such as floating bubbles, is a sign that its file was misread.
fn warn_about_flaws(imported: &Imported) {
    const MAX_SHOWN: usize = 20;
    let indices = imported
        .files
        .iter()
        .filter(|file| file.format.is_none())
        .flat_map(|file| file.levels.clone());
    let flawed = indices
        .filter_map(|index| Some((index, flaws(&imported.pack.levels[index]).into_iter().next()?)));
    for (index, flaw) in flawed.take(MAX_SHOWN) {
        let name = bracketed(imported.pack.levels[index].name.as_deref());
        report::say(
            Severity::Warning,
            format_args!("level {}{name} has {}", index + 1, flaw.summary()),
        );
    }
}

/// Returns `None` if a bubble would be lost.
fn with_height(level: &Level, rows: usize) -> Option<Level> {
    let grid = level.grid().with_rows(rows).ok().filter(|_| rows >= level.used_rows())?;
    level.with_board(grid, |pos| level.get(pos)).ok()
}

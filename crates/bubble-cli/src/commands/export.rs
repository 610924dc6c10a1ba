//! `export`: a pack's levels into the form of a game's own files.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use bubble_kit::Level;
use bubble_kit::diagnostic::Severity;
use bubble_kit::game_file::{Export, GameFile, Hints, WriteError, write, write_frozen_bubble};
use bubble_kit::level::rules::RULES;
use bubble_kit::read::Format;
use bubble_kit::wording::{clean, counted};
use clap::builder::PossibleValuesParser;

use crate::input::{self, FileSet};
use crate::options::{self, GridFlags, RuleFlags};
use crate::output;
use crate::report::{self, Exit};

/// Write a pack's levels in the form of a game's own files
///
/// A level that came from one of the game's files keeps that file's name and all that has not changed.
/// A new level follows the game's last. The files are read back first, and nothing is written unless
/// each level has the same cells and rules. No existing file is replaced.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  bubble-cli export new.json --output new --like bubble.toml")]
#[command(mut_args(options::accept_tokens))]
pub struct Args {
    /// A pack, or any other file of levels; `-` is standard input
    #[arg(value_name = "PACK")]
    file: PathBuf,

    /// A game file; or all of the game's level files, which are read as `import` would
    #[arg(long, value_name = "FILE", num_args = 1.., required = true)]
    like: Vec<PathBuf>,

    /// The folder to write to; it is created if necessary
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,

    /// Give up a rule that the game's files cannot hold, such as may_swap; repeatable
    #[arg(long, value_name = "NAME", hide_possible_values = true)]
    #[arg(value_parser = PossibleValuesParser::new(RULES.iter().map(|rule| rule.key).chain(["rows"])))]
    drop_rule: Vec<String>,

    #[command(flatten)]
    grids: GridFlags,

    #[command(flatten)]
    rules: RuleFlags,
}

impl Args {
    pub fn run(mut self) -> Result<()> {
        let (declared, hints) = self.grids.declare(&mut self.rules);
        let mut levels = Vec::new();
        input::for_each_level(&self.file, None, &self.rules, |entry| {
            levels.push(entry.level);
            Ok(())
        })?;
        let Export { files, notes, warnings, .. } = self.write(&levels, &declared, &hints)?.or_else(|error| {
            report::error(format_args!("{error}, so nothing was written"));
            let flags = Vec::from_iter(error.rules.iter().map(|rule| format!("--drop-rule {rule}")));
            if !flags.is_empty() {
                let help = format!("describe the game as it plays, change the level, or pass `{}` to give that up", flags.join(" "));
                report::say(Severity::Note, help);
            }
            bail!(Exit::BadInput)
        })?;
        let files =
            Vec::from_iter(files.into_iter().map(|file| (self.output.join(file.path), file.bytes)));
        output::create_all(&files)?;

        let (levels, count) = (counted(levels.len(), "level"), counted(files.len(), "file"));
        report::to_stderr(&clean(&format!(
            "wrote {levels} to {count} in {}",
            self.output.display()
        )));
        report::list(notes.iter());
        warnings.iter().for_each(|warning| report::say(Severity::Warning, warning));
        Ok(())
    }

    fn write(
        &self,
        levels: &[Level],
        declared: &GameFile,
        hints: &Hints,
    ) -> Result<Result<Export, WriteError>> {
        let like = FileSet::read(&self.like)?;
        let has_flags = self.grids != GridFlags::default() || !hints.rule_tokens.is_empty();
        if let Some(game) = like.game(0)? {
            ensure!(
                like.files.len() == 1 && !has_flags,
                "a game file describes the whole game, so no other file, token or form can be given with it"
            );
            return Ok(write(&game.file, &game.levels.files, levels, &self.drop_rule));
        }
        let imported = like.import(declared, hints)?;
        let own = imported.files.iter().find(|file| file.format.is_some());
        Ok(match (own, &imported.game) {
            (None, Some(game)) => write(game, &like.files, levels, &self.drop_rule),
            (Some(own), None) if own.format == Some(Format::FrozenBubble) => {
                ensure!(
                    !self.grids.describes_a_game(),
                    "Frozen Bubble's form is known, so no flag can describe it"
                );
                write_frozen_bubble(Some(&like.files[own.index]), levels, &self.drop_rule)
            }
            _ => {
                let name = like.reporter(own.map_or(0, |own| own.index)).name;
                report::error(format_args!(
                    "{name} is one of bubble's own files, not a game's; `import` writes packs"
                ));
                bail!(Exit::BadInput)
            }
        })
    }
}

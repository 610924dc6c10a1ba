//! `import`: other games' levels into a pack.

use std::path::{Path, PathBuf};

use anyhow::Result;
use bubble_kit::import::Importer;

use crate::input;
use crate::options::{self, GridFlags, RuleFlags};
use crate::output::{PackFile, PackOptions, Protected};
use crate::report;

/// Turn other games' grids, and any level files, into one pack
///
/// A grid is lines of cells, such as CSV, or a JSON array of rows. The text of a cell is called a
/// token. Standard error says how each file was read. If a file is ambiguous, nothing is written,
/// and the error names the flags that settle it.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  bubble-cli import levels/*.csv --empty 0 --output pack.json")]
#[command(mut_args(options::accept_tokens))]
pub struct Args {
    /// Grids, packs, board files, Frozen Bubble's levels or contest files; `-` is standard input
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
        let importer = Importer::new(self.grids.to_options(&mut self.rules));
        let mut import = input::import_files(importer, &self.files, drop)?;
        for (path, file) in self.files.iter().zip(&import.reports) {
            report::describe_import(input::name(path), file, &import.pack);
        }
        report::refuse_unused_flags(&import.unused_flags)?;
        import.pack.levels.iter_mut().for_each(|level| self.rules.apply(&mut level.rules));
        destination.write(&import.pack)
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

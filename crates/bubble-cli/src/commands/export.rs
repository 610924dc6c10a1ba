//! `export`: a pack's levels into the form of a game's own files.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use bubble_kit::diagnostic::Severity;
use bubble_kit::export::export;
use bubble_kit::import::Importer;
use bubble_kit::wording::{clean, counted};

use crate::options::{self, GridFlags, RuleFlags};
use crate::report::{self, Exit};
use crate::{input, output};

/// Write a pack's levels in the form of a game's own files
///
/// The files after --like are read as `import` would, with the same flags. The first is the template:
/// each level gets a copy of it, with the grid replaced. If the template holds several levels, or is
/// Frozen Bubble's, all the levels go into one file. No existing file is replaced.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  bubble-cli export new.json --output new --empty 0 --like levels/*.csv"
)]
#[command(mut_args(options::accept_tokens))]
pub struct Args {
    /// A pack, or any other file of levels; `-` is standard input
    #[arg(value_name = "PACK")]
    file: PathBuf,

    /// The game's own level files; give several, so that all of its tokens are known
    #[arg(long, value_name = "FILE", num_args = 1.., required = true)]
    like: Vec<PathBuf>,

    /// The folder to write to; it is created if necessary
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,

    #[command(flatten)]
    grids: GridFlags,

    #[command(flatten)]
    rules: RuleFlags,
}

impl Args {
    pub fn run(mut self) -> Result<()> {
        let options = self.grids.to_options(&mut self.rules);
        let mut levels = Vec::new();
        input::for_each_level(&self.file, None, &self.rules, |entry| {
            levels.push(entry.level);
            Ok(())
        })?;
        let mut contents = Vec::new();
        let import = input::import_files(Importer::new(options.clone()), &self.like, |bytes| {
            contents.push(bytes)
        })?;
        // A flag for a token may name one that only the new levels need.
        report::refuse_unused_flags(import.unused_flags.iter().filter(|flag| !flag.contains(' ')))?;

        let names: Vec<_> = self
            .like
            .iter()
            .map(|path| path.file_name().unwrap_or_default().to_string_lossy())
            .collect();
        let examples: Vec<_> =
            names.iter().zip(&contents).map(|(name, bytes)| (&**name, &**bytes)).collect();
        let export = match export(&levels, &examples, &import, &options) {
            Ok(export) => export,
            Err(message) => {
                report::error(message);
                bail!(Exit::BadInput)
            }
        };
        let files = export.files.into_iter().map(|file| {
            (self.output.join(file.name), encode_like(file.bytes, &self.like[file.template]))
        });
        let files: Vec<_> = files.collect();
        output::create_all(&files)?;

        let (levels, count) = (counted(levels.len(), "level"), counted(files.len(), "file"));
        let summary = format!(
            "wrote {levels} to {count} in {}, like {}",
            self.output.display(),
            input::name(&self.like[0])
        );
        report::to_stderr(&clean(&summary));
        report::list(export.notes.iter());
        export.warnings.iter().for_each(|warning| report::say(Severity::Warning, warning));
        Ok(())
    }
}

/// Turns text back into UTF-16 if the template was decoded from that.
pub fn encode_like(text: Vec<u8>, template: &Path) -> Vec<u8> {
    let mut mark = [0; 2];
    let is_read = template.is_file()
        && File::open(template).and_then(|mut file| file.read_exact(&mut mark)).is_ok();
    let to_bytes = match mark {
        [0xFF, 0xFE] if is_read => u16::to_le_bytes,
        [0xFE, 0xFF] if is_read => u16::to_be_bytes,
        _ => return text,
    };
    let text = String::from_utf8_lossy(&text);
    mark.into_iter()
        .chain(text.trim_start_matches('\u{feff}').encode_utf16().flat_map(to_bytes))
        .collect()
}

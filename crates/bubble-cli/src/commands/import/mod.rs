//! `import`: other games' levels into a pack.

mod account;

use std::io::Read;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bubble_core::Layout;
use bubble_core::text::MAX_SIDE;
use bubble_kit::read::MAX_DOCUMENT_BYTES;
use bubble_kit::read::foreign::{Importer, Options};
use clap::builder::RangedU64ValueParser;

use crate::input;
use crate::options::{self, RuleFlags};
use crate::output::{PackFile, Protected};

/// Turn other games' grids, and any level files, into one pack
///
/// A grid is lines of cells between commas, semicolons, tabs or spaces, or of one character each;
/// or a JSON array of rows. Standard error says how each was read. It never guesses: what a file
/// cannot settle is an error that names the flag that does.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  bubble-cli import levels/*.csv --empty 0 --output pack.json")]
#[command(mut_args(options::accept_tokens))]
pub struct Args {
    /// Grids, packs, boards' text, Frozen Bubble's levels or contest files; `-` is standard input
    #[arg(default_value = "-", value_name = "FILE")]
    files: Vec<PathBuf>,

    /// A cell that is empty, as `.`, `-`, null and a blank field always are; repeatable
    #[arg(long, value_name = "TOKEN", allow_negative_numbers = true)]
    empty: Vec<String>,

    /// For rows of one length: `alternating` drops the padding of every second row
    #[arg(long, value_parser = options::layout())]
    layout: Option<Layout>,

    /// For rows of one length: the top row is indented
    #[arg(long)]
    flipped: bool,

    /// The field's height [default for a grid: 12, or four rows below the lowest bubble]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_SIDE as u64))]
    rows: Option<usize>,

    /// Where the grid is in JSON, as in /board/cells
    #[arg(long, value_name = "POINTER", value_parser = pointer)]
    at: Option<String>,

    /// Which lines of text are the grid, as in 3-12, or 3- for the rest
    #[arg(long, value_name = "FIRST-LAST", value_parser = lines)]
    lines: Option<RangeInclusive<usize>>,

    /// Make a level of each grid, where a file has several
    #[arg(long, conflicts_with = "lines")]
    all: bool,

    /// Write the pack to this file; `-` is standard output
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,

    #[command(flatten)]
    rules: RuleFlags,
}

fn pointer(text: &str) -> Result<String, &'static str> {
    let is_pointer = text.is_empty() || text.starts_with('/');
    is_pointer.then(|| text.into()).ok_or("a JSON pointer starts with a slash, as in /board/cells")
}

fn lines(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let number = |text: &str| text.parse().ok().map(NonZeroUsize::get);
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let last = if last.is_empty() { Some(usize::MAX) } else { number(last) };
    let range = number(first).zip(last).map(|(first, last)| first..=last);
    range.filter(|range| !range.is_empty()).ok_or("expected lines from 1, as in 3-12 or 3-")
}

impl Args {
    pub fn run(mut self) -> Result<()> {
        let destination = self.open_output()?;
        let stones = self.rules.take_tokens().into_iter().filter(|(rule, _)| rule.key == "stones");
        let stones = stones.flat_map(|(_, tokens)| tokens).collect();
        let mut importer = Importer::new(Options {
            empty: self.empty,
            stones,
            layout: self.layout,
            flipped: self.flipped,
            rows: self.rows,
            at: self.at,
            lines: self.lines,
            all: self.all,
        });
        for path in &self.files {
            let name = input::name(path);
            // One byte past the limit is enough to be refused.
            let mut source = input::decode(input::open(path)?).take(MAX_DOCUMENT_BYTES as u64 + 1);
            let mut bytes = Vec::new();
            source.read_to_end(&mut bytes).with_context(|| format!("cannot read {name}"))?;
            let stem = path.file_stem().filter(|_| path != "-").map(|stem| stem.to_string_lossy());
            account::report(name, importer.add(stem.as_deref(), &bytes))?;
        }
        account::warn_of_unused(importer.unused_stones());

        let mut pack = importer.finish();
        pack.levels.iter_mut().for_each(|level| self.rules.apply(&mut level.rules));
        destination.write(&pack)
    }

    fn open_output(&self) -> Result<PackFile> {
        // Only the input that matters is held open, as there may be thousands.
        let is_output = |path: &&PathBuf| {
            path.is_file()
                && self.output.is_file()
                && same_file::is_same_file(path, &self.output).unwrap_or(false)
        };
        let input = self.files.iter().find(is_output).map_or(Path::new("-"), PathBuf::as_path);
        PackFile::open(&self.output, &Protected::input(input))
    }
}

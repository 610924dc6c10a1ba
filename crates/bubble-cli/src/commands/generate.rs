use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::ValueEnum;

use crate::args::from_one;
use crate::judge::dice::Dice;
use crate::judge::draft::{Draft, Size, answers_to, input_of};
use crate::judge::shapes::Shape;
use crate::judge::suite;
use crate::output;
use crate::report::{clean, counted};

/// Write valid cases, or a whole set of judge's data
///
/// The same options give the same bytes on every machine and in every release.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  bubble-cli gen --seed 7 --cases 3 --shape maze --size 12x20")]
pub struct Args {
    /// Another seed gives other cases
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u64,

    /// How many cases to write
    #[arg(long, value_name = "N", default_value = "10", value_parser = from_one::<NonZeroU64>)]
    cases: NonZeroU64,

    /// The kind of board
    #[arg(long, value_name = "NAME", default_value = "mixed")]
    shape: Shape,

    /// Rows by columns, each from 2 to 100 [default: any up to 20x20]
    #[arg(long, value_name = "HxW", value_parser = size)]
    size: Option<Size>,

    /// Write sample/ and secret/ in this folder, with .in and .ans files; nothing is overwritten
    #[arg(long, value_name = "DIR", conflicts_with_all = ["cases", "shape", "size"])]
    suite: Option<PathBuf>,
}

fn size(text: &str) -> Result<Size, &'static str> {
    let sides = text.split_once(['x', 'X', '×']);
    let size = sides
        .and_then(|(rows, cols)| Size::new(rows.trim().parse().ok()?, cols.trim().parse().ok()?));
    size.ok_or("a size is rows by columns, each from 2 to 100, as in 12x20")
}

impl Args {
    pub fn run(self) -> Result<()> {
        if let Some(folder) = &self.suite {
            return write_suite(folder, self.seed);
        }
        let (rows, cols) = match self.size.map(Size::grid) {
            Some(grid) => (grid.rows()..=grid.rows(), grid.cols()..=grid.cols()),
            None => (2..=20, 2..=20),
        };
        let (mut dice, mut out) = (Dice::new(self.seed, 0), BufWriter::new(io::stdout().lock()));
        for _ in 0..self.cases.get() {
            let case =
                self.shape.make(&mut dice, rows.clone(), cols.clone()).with_context(|| {
                    let (name, (rows, cols)) = (
                        self.shape.to_possible_value().unwrap_or_else(|| "".into()),
                        self.shape.least(),
                    );
                    format!(
                        "the shape `{}` needs a --size of at least {rows}x{cols}",
                        name.get_name()
                    )
                })?;
            out.write_all(case.to_string().as_bytes()).context(output::CANNOT_WRITE)?;
        }
        out.flush().context(output::CANNOT_WRITE)
    }
}

fn write_suite(folder: &Path, seed: u64) -> Result<()> {
    let mut files = Vec::new();
    let mut add = |group: &str, name: &str, cases: &[Draft]| {
        let path = folder.join(group).join(name);
        files.push((path.with_extension("in"), input_of(cases)));
        files.push((path.with_extension("ans"), answers_to(cases).join("\n") + "\n"));
    };
    add("sample", "01", &suite::sample());
    suite::secret(seed).for_each(|(name, cases)| add("secret", &name, &cases));

    if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        bail!("{} exists, so nothing was written; choose another folder", path.display());
    }
    for (path, text) in &files {
        let written = fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| File::create_new(path)?.write_all(text.as_bytes()));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    let (tests, folder) = (counted(files.len() / 2, "test"), clean(&folder.display().to_string()));
    output::print(format!("wrote {tests} to {folder}\n"))
}

use std::io::{self, BufWriter, Write};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bubble_kit::generate::{Shape, Size, StableRng, suite};
use bubble_kit::puzzle::{Puzzle, answers_to, file_of};
use bubble_kit::wording::{clean, counted};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::options::from_one;
use crate::output;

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
    #[arg(long, value_name = "NAME", default_value = "mixed", value_parser = shape())]
    shape: Shape,

    /// Rows by columns, each from 2 to 100 [default: any up to 20x20]
    #[arg(long, value_name = "HxW", value_parser = size)]
    size: Option<Size>,

    /// Write sample/ and secret/ in this folder, with .in and .ans files; nothing is overwritten
    #[arg(long, value_name = "DIR", conflicts_with_all = ["cases", "shape", "size"])]
    suite: Option<PathBuf>,
}

fn shape() -> impl TypedValueParser<Value = Shape> {
    let values =
        Shape::ALL.map(Shape::describe).map(|(name, about)| PossibleValue::new(name).help(about));
    PossibleValuesParser::new(values).try_map(|name| {
        Shape::ALL
            .into_iter()
            .find(|shape| shape.describe().0 == name)
            .ok_or("there is no such shape")
    })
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
        let (mut rng, mut out) =
            (StableRng::new(self.seed, 0), BufWriter::new(io::stdout().lock()));
        for _ in 0..self.cases.get() {
            let case =
                self.shape.make(&mut rng, rows.clone(), cols.clone()).with_context(|| {
                    let ((name, _), (rows, cols)) = (self.shape.describe(), self.shape.least());
                    format!("the shape `{name}` needs a --size of at least {rows}x{cols}")
                })?;
            out.write_all(case.to_string().as_bytes()).context(output::CANNOT_WRITE)?;
        }
        out.flush().context(output::CANNOT_WRITE)
    }
}

fn write_suite(folder: &Path, seed: u64) -> Result<()> {
    let mut files = Vec::new();
    let mut add = |group: &str, name: &str, cases: &[Puzzle]| {
        let path = folder.join(group).join(name);
        files.push((path.with_extension("in"), file_of(cases)));
        files.push((path.with_extension("ans"), answers_to(cases).join("\n") + "\n"));
    };
    add("sample", "01", &suite::sample());
    suite::secret(seed).for_each(|(name, cases)| add("secret", &name, &cases));
    output::create_all(&files)?;
    let (tests, folder) = (counted(files.len() / 2, "test"), clean(&folder.display().to_string()));
    output::print(format!("wrote {tests} to {folder}\n"))
}

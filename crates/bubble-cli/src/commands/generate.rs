use std::io::{self, BufWriter, Write};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bubble_kit::diagnostic::Severity;
use bubble_kit::generate::{Shape, Size, package, suite};
use bubble_kit::rng::StableRng;
use bubble_kit::wording::{clean, counted};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::options::{from_one, size};
use crate::{output, report};

/// Generate test cases, a judge's test data, or a whole problem package
///
/// The same options give the same cases on every machine and in every release.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  bubble-cli gen --seed 7 --cases 3 --shape maze --size 12x20")]
pub struct Args {
    /// The random seed; a different seed gives different cases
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

    /// Write a Kattis problem package in this folder: the suite, a statement, a validator and
    /// submissions; nothing is overwritten
    #[arg(long, value_name = "DIR", conflicts_with_all = ["cases", "shape", "size", "suite"])]
    package: Option<PathBuf>,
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

impl Args {
    pub fn run(self) -> Result<()> {
        if let Some(folder) = &self.suite {
            return write_files(folder, "", suite::files(self.seed));
        }
        if let Some(folder) = &self.package {
            return write_package(folder, self.seed);
        }
        let (rows, cols) = match self.size.map(Size::grid) {
            Some(grid) => (grid.rows()..=grid.rows(), grid.cols()..=grid.cols()),
            None => (2..=20, 2..=20),
        };
        let mut rng = StableRng::new(self.seed, 0);
        let mut out = BufWriter::new(io::stdout().lock());
        for _ in 0..self.cases.get() {
            let case =
                self.shape.make(&mut rng, rows.clone(), cols.clone()).with_context(|| {
                    let (name, _) = self.shape.describe();
                    let (rows, cols) = self.shape.min_size();
                    format!("the shape `{name}` needs a --size of at least {rows}x{cols}")
                })?;
            out.write_all(case.to_string().as_bytes()).context(output::CANNOT_WRITE)?;
        }
        out.flush().context(output::CANNOT_WRITE)
    }
}

fn write_package(folder: &Path, seed: u64) -> Result<()> {
    write_files(folder, "a package of ", package::files(seed))?;
    let real = folder.canonicalize().unwrap_or_default();
    let name = real.file_name().unwrap_or_default().as_encoded_bytes();
    if !name.iter().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit()) {
        let advice = "a package's folder may have only a to z and 0 to 9 in its name; rename it";
        report::say(Severity::Warning, advice);
    }
    Ok(())
}

fn write_files(folder: &Path, what: &str, files: Vec<(String, String)>) -> Result<()> {
    let tests = counted(files.iter().filter(|(path, _)| path.ends_with(".in")).count(), "test");
    let files: Vec<_> = files.into_iter().map(|(path, text)| (folder.join(path), text)).collect();
    output::create_all(&files)?;
    output::print(format!("wrote {what}{tests} to {}\n", clean(&folder.display().to_string())))
}

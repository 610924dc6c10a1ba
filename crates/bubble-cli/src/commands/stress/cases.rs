//! The files of cases that a solution is run on.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bubble_core::text::Remark;
use bubble_kit::generate::suite;
use bubble_kit::read::{Item, StepDecoder};
use bubble_kit::{Puzzle, validate};
use walkdir::WalkDir;

use crate::input::{self, Stream};

/// The largest file for `--input`, in MiB. It is held in memory, to be shrunk.
const MAX_INPUT: u64 = 16;

/// A file's name and its cases.
pub type File = (String, Vec<Puzzle>);

/// The problem's sample, and then the cases that `seed` generates.
pub fn generated(seed: u64) -> impl Iterator<Item = File> {
    [("the sample".into(), suite::sample())].into_iter().chain(suite::secret(seed))
}

/// `root` itself, or for a folder every `.in` file under it, in order.
pub fn paths(root: &Path) -> Result<Vec<PathBuf>> {
    if !root.is_dir() {
        return Ok(vec![root.into()]);
    }
    let mut paths = Vec::new();
    for entry in WalkDir::new(root).follow_links(true).sort_by_file_name() {
        let path = entry.with_context(|| format!("cannot read {}", root.display()))?.into_path();
        if path.is_file() && path.extension().is_some_and(|end| end.eq_ignore_ascii_case("in")) {
            paths.push(path);
        }
    }
    ensure!(!paths.is_empty(), "{} has no .in files; `gen --suite` makes them", root.display());
    Ok(paths)
}

/// Reads the [`paths`] of `root`. A folder's files are named by their paths inside it.
pub fn read(root: &Path, paths: &[PathBuf]) -> Result<Vec<File>> {
    let read = |path: &PathBuf| {
        let inside = path.strip_prefix(root).ok().filter(|&inside| inside != "");
        Ok((input::name(inside.unwrap_or(path)), load(path)?))
    };
    paths.iter().map(read).collect()
}

/// Reads the cases of one file. A case that breaks the problem's constraints is an error, because
/// a correct solution need not handle it.
fn load(path: &Path) -> Result<Vec<Puzzle>> {
    let mut cases = Vec::new();
    let (mut stream, mut decoder) = (Stream::new(path), StepDecoder::default());
    let mut source = input::decode(input::open(path)?);
    stream.expect_contest(&mut source)?;
    loop {
        stream.fill(&mut source)?;
        ensure!(
            stream.len <= MAX_INPUT << 20,
            "{} is over {MAX_INPUT} MiB, the most that --input takes",
            input::name(path)
        );
        let flow = stream.drain(|step, file| {
            match decoder.item(step) {
                Some(Item::Case(item)) => {
                    validate::check_constraints(&item.case).or_else(|error| file.refuse(error))?;
                    cases.push(Puzzle::from_case(&item.case));
                }
                Some(Item::Diagnostic(found)) => match found.remark {
                    Some(remark) if validate::is_constraint(remark) => {}
                    Some(Remark::NoCase) => file.refuse(found)?,
                    _ => file.warn_or_stop(found)?,
                },
                _ => {}
            }
            Ok(ControlFlow::Continue(()))
        })?;
        if flow.is_break() {
            return Ok(cases);
        }
    }
}

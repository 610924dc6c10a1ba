//! Cases and levels alike, for the commands that look at one board at a time.

use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Result, ensure};
use bubble_core::text::{Fault, Step};
use bubble_kit::Puzzle;
use bubble_kit::wording::counted;

use super::Stream;
use crate::options::Selection;

/// Gives `each` the puzzles of a file, or `only` some, with their numbers. It warns as `solve` does,
/// and stops at a fault.
pub fn for_each_puzzle(
    path: &Path,
    only: Option<&Selection>,
    mut each: impl FnMut(u64, Puzzle) -> Result<()>,
) -> Result<()> {
    let (mut number, last_wanted) = (0, only.map(Selection::last));
    let mut stream = Stream::new(path);
    stream.run(super::decode(super::open(path)?), |step, file| {
        match (step, last_wanted == Some(number)) {
            // After the last one wanted, only an extra row of its own matters, which puts it in doubt.
            (Step::Fault(Fault::ExtraRow, spot), true) if spot.case == Some(number) => {
                file.warn_or_stop(step)?
            }
            (Step::Remark(..), true) => {}
            (_, true) => return Ok(ControlFlow::Break(())),
            (Step::Case(_) | Step::Level(_), false) => {
                number += 1;
                if only.is_none_or(|only| only.contains(number)) {
                    file.context.puzzle(step).map_or(Ok(()), |puzzle| each(number, puzzle))?;
                }
            }
            _ => file.warn_or_stop(step)?,
        }
        Ok(ControlFlow::Continue(()))
    })?;
    if let Some(last) = last_wanted {
        let (name, noun) = (&stream.file().name, stream.file().context.kind().noun());
        ensure!(last <= number, "there is no {noun} {last}: {name} has {}", counted(number, noun));
    }
    Ok(())
}

//! Cases and levels alike, for the commands that look at one board at a time.

use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Result, ensure};
use bubble_core::Pos;
use bubble_core::text::{Case, Fault, Remark, Step};

use super::Stream;
use crate::Board;
use crate::report::counted;

pub struct Puzzle {
    pub number: u64,
    /// Its colours are spelled as in the file.
    pub board: Board,
    /// A level has none.
    pub shot: Option<Pos>,
}

impl Puzzle {
    pub fn is_level(&self) -> bool {
        self.shot.is_none()
    }

    pub fn title(&self) -> String {
        format!("{} {}", if self.is_level() { "Level" } else { "Case" }, self.number)
    }
}

/// Gives `each` the puzzles of a file, or the `only` one. It warns as `solve` does, and stops at a fault.
pub fn for_each_puzzle(
    path: &Path,
    only: Option<NonZeroU64>,
    mut each: impl FnMut(&Puzzle) -> Result<()>,
) -> Result<()> {
    let (mut last, mut has_capitals) = (0, false);
    let is_wanted = |number: u64| only.is_none_or(|only| only.get() == number);
    let mut stream = Stream::new(path);
    stream.run(super::decode(super::open(path)?), |&step, file| {
        // What follows the only one matters just if it is an extra row, which puts that one in doubt.
        if only.is_some_and(|only| only.get() == last)
            && !matches!(step, Step::Fault(Fault::ExtraRow, _))
        {
            let is_remark = matches!(step, Step::Remark(..));
            return Ok(if is_remark { ControlFlow::Continue(()) } else { ControlFlow::Break(()) });
        }
        match step {
            Step::Case(case) => {
                last = case.number();
                if is_wanted(last) {
                    let board = if has_capitals { as_spelled(&case)? } else { case.board() };
                    each(&Puzzle { number: last, board, shot: Some(case.shot()) })?;
                }
            }
            Step::Level(level) => {
                last = level.number();
                if is_wanted(last) {
                    let small = level.board();
                    let board = Board::from_fn(small.grid(), |pos| small.get(pos))?;
                    each(&Puzzle { number: last, board, shot: None })?;
                }
            }
            Step::Remark(Remark::LevelFile, _) => {}
            _ => {
                has_capitals |= matches!(step, Step::Remark(Remark::Capitals, _));
                return file.complain(step);
            }
        }
        Ok(ControlFlow::Continue(()))
    })?;
    if let Some(only) = only {
        let (name, unit) = (&stream.file().name, stream.file().unit);
        ensure!(
            only.get() <= last,
            "there is no {unit} {only}: {name} has {}",
            counted(last, unit)
        );
    }
    Ok(())
}

fn as_spelled(case: &Case<'_>) -> Result<Board> {
    // A board spells each colour one way, so one look at the text for each is enough.
    let mut spellings = [None; 256];
    Ok(Board::from_fn(case.grid(), |pos| {
        let spelling = &mut spellings[usize::from(case.get(pos)?)];
        *spelling = spelling.or_else(|| case.spot(pos)?.after.first().copied());
        *spelling
    })?)
}

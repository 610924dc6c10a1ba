//! The named kinds of board.
//!
//! The output for a seed must never change. So no shape may be edited, even in the order of
//! its random choices, and `MIXED` may not grow. A new idea is a new shape.

mod fills;
mod paths;

use std::ops::RangeInclusive;

use bubble_core::{Grid, Pos};

use super::Size;
use crate::rng::StableRng;
use crate::{Board, CellSet, Puzzle};

/// A kind of board.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "`describe` says what each is")]
pub enum Shape {
    Mixed,
    Random,
    Game,
    Mono,
    Rainbow,
    Pair,
    Triple,
    Thread,
    Comb,
    Snake,
    Spiral,
    Maze,
}

const MIXED: [Shape; 14] = {
    use Shape::*;
    [
        Random, Random, Random, Game, Game, Mono, Rainbow, Pair, Triple, Thread, Comb, Snake,
        Spiral, Maze,
    ]
};

impl Shape {
    /// Every shape.
    pub const ALL: [Self; 12] = {
        use Shape::*;
        [Mixed, Random, Game, Mono, Rainbow, Pair, Triple, Thread, Comb, Snake, Spiral, Maze]
    };

    /// Returns the shape's name and a one-line description.
    pub const fn describe(self) -> (&'static str, &'static str) {
        match self {
            Self::Mixed => ("mixed", "Any of the others that fits, chosen for each case"),
            Self::Random => ("random", "Two to five colours, with holes"),
            Self::Game => {
                ("game", "Patches of colour under a ragged edge, with the shot at that edge")
            }
            Self::Mono => ("mono", "Full, in one colour"),
            Self::Rainbow => ("rainbow", "Full, in all 26 colours (at least 6x6)"),
            Self::Pair => ("pair", "The shot's group is exactly two, so nothing pops"),
            Self::Triple => ("triple", "The shot's group is exactly three"),
            Self::Thread => (
                "thread",
                "A large cluster hangs by one thread, which the shot cuts (at least 5x2)",
            ),
            Self::Comb => {
                ("comb", "Columns that hang side by side, one of which is cut (at least 3x3)")
            }
            Self::Snake => ("snake", "One path up and down the board (at least 4x4)"),
            Self::Spiral => ("spiral", "One path that winds inwards (at least 5x6)"),
            Self::Maze => ("maze", "A winding tree (at least 3x3)"),
        }
    }

    /// The fewest rows and columns that the shape needs.
    pub const fn min_size(self) -> (usize, usize) {
        match self {
            Self::Rainbow => (6, 6),
            Self::Thread => (5, 2),
            Self::Comb | Self::Maze => (3, 3),
            Self::Snake => (4, 4),
            Self::Spiral => (5, 6),
            _ => (2, 2),
        }
    }

    fn fits(self, rows: usize, cols: usize) -> bool {
        rows >= self.min_size().0 && cols >= self.min_size().1
    }

    /// Generates a case whose size is in these ranges, or `None` if the shape needs a larger one.
    pub fn make(
        self,
        rng: &mut StableRng,
        rows: RangeInclusive<usize>,
        cols: RangeInclusive<usize>,
    ) -> Option<Puzzle> {
        let fitting = |shape: &Self| shape.fits(*rows.end(), *cols.end());
        let shape = match self {
            Self::Mixed => rng.pick(&MIXED.into_iter().filter(fitting).collect::<Vec<_>>())?,
            _ => Some(self).filter(fitting)?,
        };
        let rows = rng.within(shape.min_size().0.max(*rows.start())..=*rows.end());
        let cols = rng.within(shape.min_size().1.max(*cols.start())..=*cols.end());
        let size = Size::new(rows, cols)?;

        let mut letters: [u8; 26] = std::array::from_fn(|index| b'a' + index as u8);
        if rng.percent(50) {
            rng.shuffle(&mut letters);
        }
        let mut canvas = CaseBuilder { grid: size.grid(), board: size.board(|_| None), rng };
        let shot = match shape {
            Self::Mixed | Self::Random => canvas.random(),
            Self::Game => canvas.game(),
            Self::Mono => canvas.mono(),
            Self::Rainbow => canvas.rainbow(),
            Self::Pair => canvas.exact_group(2),
            Self::Triple => canvas.exact_group(3),
            Self::Thread => canvas.thread(),
            Self::Comb => canvas.comb(),
            Self::Snake => canvas.snake(),
            Self::Spiral => canvas.spiral(),
            Self::Maze => canvas.maze(),
        };
        size.repaired_case(shot, |pos| {
            canvas.board.get(pos).map(|colour| letters[usize::from(colour)])
        })
    }
}

/// A board under construction, with colours numbered from 0. Each shape's method returns the shot.
struct CaseBuilder<'a> {
    grid: Grid,
    board: Board,
    rng: &'a mut StableRng,
}

impl CaseBuilder<'_> {
    /// Sets a cell's colour. A position outside the grid is ignored.
    fn paint(&mut self, pos: Pos, colour: usize) {
        self.board.remove(pos);
        if self.grid.contains(pos) {
            self.board.place(pos, colour as u8).expect("the cell was just emptied");
        }
    }

    /// Fills `percent` of the empty cells from `first_row` down, in any of `colours`.
    fn scatter(&mut self, first_row: usize, percent: usize, colours: RangeInclusive<usize>) {
        for pos in self.grid.cells().filter(|pos| pos.row >= first_row) {
            if self.board.get(pos).is_none() && self.rng.percent(percent) {
                let colour = self.rng.within(colours.clone());
                self.paint(pos, colour);
            }
        }
    }

    /// The bubbles that hang from the top row. One is added if there is none.
    fn held(&mut self) -> CellSet {
        if self.board.bubbles().iter().next().is_none_or(|first| first.row > 0) {
            let col = self.rng.below(self.grid.cols());
            self.paint(Pos::new(0, col), 0);
        }
        self.board.bubbles() - self.board.floating()
    }

    fn pick_cell(&mut self, cells: impl IntoIterator<Item = Pos>) -> Pos {
        self.rng.pick(&Vec::from_iter(cells)).unwrap_or_default()
    }
}

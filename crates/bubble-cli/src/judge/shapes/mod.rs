//! The named kinds of board.
//!
//! What a seed gives is promised never to change. So no shape may be edited, even in the order of
//! its dice rolls, and [`MIXED`] may not grow. A new idea is a new shape.

mod fills;
mod paths;

use std::ops::RangeInclusive;

use bubble_core::{Grid, Pos};

use super::dice::Dice;
use super::draft::{Draft, Size};
use crate::{Board, CellSet};

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Shape {
    /// Any of the others that fits, chosen for each case
    Mixed,
    /// Two to five colours, with holes
    Random,
    /// Patches of colour under a ragged edge, with the shot at that edge
    Game,
    /// Full, in one colour
    Mono,
    /// Full, in all 26 colours (at least 6x6)
    Rainbow,
    /// The shot's group is exactly two, so nothing pops
    Pair,
    /// The shot's group is exactly three
    Triple,
    /// A large cluster hangs by one thread, which the shot cuts (at least 5x2)
    Thread,
    /// Columns that hang side by side, one of which is cut (at least 3x3)
    Comb,
    /// One path up and down the board (at least 4x4)
    Snake,
    /// One path that winds inwards (at least 5x6)
    Spiral,
    /// A winding tree (at least 3x3)
    Maze,
}

pub const MIXED: [Shape; 14] = {
    use Shape::*;
    [
        Random, Random, Random, Game, Game, Mono, Rainbow, Pair, Triple, Thread, Comb, Snake,
        Spiral, Maze,
    ]
};

impl Shape {
    /// The fewest rows and columns that it needs.
    pub const fn least(self) -> (usize, usize) {
        match self {
            Self::Rainbow => (6, 6),
            Self::Thread => (5, 2),
            Self::Comb | Self::Maze => (3, 3),
            Self::Snake => (4, 4),
            Self::Spiral => (5, 6),
            _ => (2, 2),
        }
    }

    pub fn fits(self, rows: usize, cols: usize) -> bool {
        rows >= self.least().0 && cols >= self.least().1
    }

    /// A case whose sides are in these ranges. There is none if the shape does not fit their ends.
    pub fn make(
        self,
        dice: &mut Dice,
        rows: RangeInclusive<usize>,
        cols: RangeInclusive<usize>,
    ) -> Option<Draft> {
        let fitting = |shape: &Self| shape.fits(*rows.end(), *cols.end());
        let shape = match self {
            Self::Mixed => dice.pick(&MIXED.into_iter().filter(fitting).collect::<Vec<_>>())?,
            _ => Some(self).filter(fitting)?,
        };
        let rows = dice.within(shape.least().0.max(*rows.start())..=*rows.end());
        let cols = dice.within(shape.least().1.max(*cols.start())..=*cols.end());
        let size = Size::new(rows, cols)?;

        let mut letters: [u8; 26] = std::array::from_fn(|index| b'a' + index as u8);
        if dice.percent(50) {
            dice.shuffle(&mut letters);
        }
        let mut canvas = Canvas { grid: size.grid(), board: size.board(|_| None), dice };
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
        Draft::new(size, shot, |pos| {
            canvas.board.get(pos).map(|colour| letters[usize::from(colour)])
        })
    }
}

/// A board being painted, in colours numbered from 0. Each shape gives its shot.
struct Canvas<'a> {
    grid: Grid,
    board: Board,
    dice: &'a mut Dice,
}

impl Canvas<'_> {
    /// Paints over what is there. A cell outside the grid is left out.
    fn paint(&mut self, pos: Pos, colour: usize) {
        self.board.remove(pos);
        if self.grid.contains(pos) {
            self.board.place(pos, colour as u8).expect("the cell was just emptied");
        }
    }

    /// Fills `percent` of the empty cells from `first_row` down, in any of `colours`.
    fn scatter(&mut self, first_row: usize, percent: usize, colours: RangeInclusive<usize>) {
        for pos in self.grid.cells().filter(|pos| pos.row >= first_row) {
            if self.board.get(pos).is_none() && self.dice.percent(percent) {
                let colour = self.dice.within(colours.clone());
                self.paint(pos, colour);
            }
        }
    }

    /// The bubbles that hang from the top row. One is added if there is none.
    fn held(&mut self) -> CellSet {
        if self.board.bubbles().iter().next().is_none_or(|first| first.row > 0) {
            let col = self.dice.below(self.grid.cols());
            self.paint(Pos::new(0, col), 0);
        }
        self.board.bubbles() - self.board.floating()
    }

    fn any_of(&mut self, cells: impl IntoIterator<Item = Pos>) -> Pos {
        self.dice.pick(&Vec::from_iter(cells)).unwrap_or_default()
    }
}

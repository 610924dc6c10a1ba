//! A case that can be kept, edited and written out.

use std::fmt::{self, Display, Write};

use bubble_core::text::{Case, MAX_SIDE};
use bubble_core::{Grid, Layout, Pos};

use crate::Board;

/// A size within the problem's bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size(Grid);

impl Size {
    pub fn new(rows: usize, cols: usize) -> Option<Self> {
        let is_allowed = [rows, cols].iter().all(|side| (2..=MAX_SIDE).contains(side));
        Grid::new(rows, cols, Layout::Alternating).ok().filter(|_| is_allowed).map(Self)
    }

    pub fn grid(self) -> Grid {
        self.0
    }

    pub fn board(self, colour: impl FnMut(Pos) -> Option<u8>) -> Board {
        Board::from_fn(self.0, colour).expect("a size fits a board")
    }
}

/// A case that keeps all the problem's promises. It takes a byte a cell, where a board takes 12 KB.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Draft {
    size: Size,
    shot: Pos,
    cells: Box<[u8]>,
}

const EMPTY: u8 = b'E';

impl Draft {
    /// Leaves out the bubbles that float, and moves the shot to the nearest one that is left.
    pub fn new(size: Size, shot: Pos, colour: impl FnMut(Pos) -> Option<u8>) -> Option<Self> {
        let board = size.board(colour);
        let held = board.bubbles() - board.floating();
        let shot = held
            .iter()
            .min_by_key(|pos| pos.row.abs_diff(shot.row) + pos.col.abs_diff(shot.col))?;
        let cell = |pos: Pos| board.get(pos).filter(|_| held.contains(pos)).unwrap_or(EMPTY);
        Some(Self { size, shot, cells: size.grid().cells().map(cell).collect() })
    }

    pub fn from_case(case: &Case<'_>) -> Option<Self> {
        Self::new(Size::new(case.grid().rows(), case.grid().cols())?, case.shot(), |pos| {
            case.get(pos)
        })
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn grid(&self) -> Grid {
        self.size.grid()
    }

    pub fn shot(&self) -> Pos {
        self.shot
    }

    pub fn get(&self, pos: Pos) -> Option<u8> {
        let index = self
            .grid()
            .contains(pos)
            .then(|| pos.row * self.grid().cols() - pos.row / 2 + pos.col)?;
        Some(self.cells[index]).filter(|&cell| cell != EMPTY)
    }

    pub fn bubbles(&self) -> impl Iterator<Item = Pos> {
        self.grid().cells().filter(|&pos| self.get(pos).is_some())
    }

    pub fn board(&self) -> Board {
        self.size.board(|pos| self.get(pos))
    }

    pub fn answer(&self) -> usize {
        self.board().outcome(self.shot).total()
    }
}

/// The canonical form.
impl Display for Draft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (grid, mut cells) = (self.grid(), self.cells.iter());
        writeln!(f, "{} {} {} {}", grid.rows(), grid.cols(), self.shot.row + 1, self.shot.col + 1)?;
        for row in 0..grid.rows() {
            cells
                .by_ref()
                .take(grid.row_len(row))
                .try_for_each(|&cell| f.write_char(cell.into()))?;
            writeln!(f)?;
        }
        Ok(())
    }
}

pub fn input_of(cases: &[Draft]) -> String {
    cases.iter().map(Draft::to_string).collect()
}

pub fn answers_to(cases: &[Draft]) -> Vec<String> {
    cases.iter().map(|case| case.answer().to_string()).collect()
}

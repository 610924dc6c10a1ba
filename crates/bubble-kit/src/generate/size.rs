use bubble_core::text::MAX_SIDE;
use bubble_core::{Grid, Layout, Pos};

use crate::{Board, Puzzle};

/// A size within the problem's bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size(Grid);

impl Size {
    /// Returns `None` unless each side is from 2 to 100.
    pub fn new(rows: usize, cols: usize) -> Option<Self> {
        let is_allowed = [rows, cols].iter().all(|side| (2..=MAX_SIDE).contains(side));
        Grid::new(rows, cols, Layout::Alternating).ok().filter(|_| is_allowed).map(Self)
    }

    /// A case's shape at this size.
    pub const fn grid(self) -> Grid {
        self.0
    }

    pub(super) fn board(self, colour: impl FnMut(Pos) -> Option<u8>) -> Board {
        Board::from_fn(self.0, colour).expect("a size fits a board")
    }

    /// Builds a case that meets the problem's constraints. Floating bubbles are left out, and the shot
    /// moves to the nearest remaining bubble. Returns `None` if no bubble remains.
    pub fn repaired_case(self, shot: Pos, colour: impl FnMut(Pos) -> Option<u8>) -> Option<Puzzle> {
        let board = self.board(colour);
        let held = board.bubbles() - board.floating();
        let distance = |pos: &Pos| pos.row.abs_diff(shot.row) + pos.col.abs_diff(shot.col);
        let shot = held.iter().min_by_key(distance)?;
        let colour = |pos: Pos| board.get(pos).filter(|_| held.contains(pos));
        Puzzle::case(self.0.rows(), self.0.cols(), shot, colour).ok()
    }
}

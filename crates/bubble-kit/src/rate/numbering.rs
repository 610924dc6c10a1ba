//! Maps a grid's cells to the bits of a bitboard.
//!
//! Rows lie end to end with an unused bit between them, so that every cell's neighbours are 1,
//! `stride` and `stride + 1` bits away, and a shift moves all cells a step at once.
//!
//! ```text
//!   0   1   2   (3)        stride 3
//!     4   5   (6)
//!   7   8   9
//! ```

use bubble_core::{Grid, Layout, Pos};

use super::bits::Bits;

/// The largest stride for which all six neighbours of a cell fit in one 64-bit word.
pub const MAX_ARRANGED_STRIDE: usize = 30;

/// The numbering of a grid's cells. It does not depend on the number of rows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Numbering {
    stride: usize,
    is_top_indented: bool,
    layout: Layout,
}

impl Numbering {
    pub fn of(grid: Grid) -> Self {
        let stride = grid.row_len(0).min(grid.row_len(1)) + 1;
        Self { stride, is_top_indented: grid.is_indented(0), layout: grid.layout() }
    }

    pub fn index(self, pos: Pos) -> usize {
        let indent = (pos.row + usize::from(self.is_top_indented)) % 2;
        (pos.row * (2 * self.stride + 1) + indent) / 2 + pos.col
    }

    /// The distances in bits to the neighbours on the right, down to the left, and down to the right.
    pub fn steps(self) -> [usize; 3] {
        [1, self.stride, self.stride + 1]
    }

    /// Adds the neighbours of `cells`. The result may include unused bits.
    pub fn spread<B: Bits>(self, cells: B) -> B {
        let (right, left) = (cells | cells << 1, cells | cells >> 1);
        right | left | right << self.stride | left >> self.stride
    }

    /// The *arrangement* around `cell`: six bits that say which of its neighbours are in `cells`.
    /// The stride must be at most [`MAX_ARRANGED_STRIDE`].
    pub fn arrangement<B: Bits>(self, cells: B, cell: usize) -> usize {
        let (near, far) = (self.stride, self.stride + 1);
        let moved = if cell >= far { cells >> (cell - far) } else { cells << (far - cell) };
        let word = moved.words().next().unwrap_or(0);
        let (above, below) = (word & 3, word >> (far + near) & 3);
        let beside = word >> near & 1 | word >> far & 2;
        (above | beside << 2 | below << 4) as usize
    }

    /// The bit of an [`arrangement`](Self::arrangement) around `cell` that stands for `neighbour`.
    pub fn side_of(self, cell: usize, neighbour: usize) -> usize {
        let rank = self.steps().iter().filter(|&&step| step < cell.abs_diff(neighbour)).count();
        if neighbour < cell { 2 - rank } else { 3 + rank }
    }

    /// Flood fill: the cells of `within` that are connected to `start`.
    pub fn flood<B: Bits>(self, start: B, within: B) -> B {
        let mut reached = start & within;
        loop {
            let next = self.spread(reached) & within;
            if next == reached {
                return reached;
            }
            reached = next;
        }
    }
}

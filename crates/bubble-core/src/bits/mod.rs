//! The bit-parallel flood, which works on a bit for each byte of a board's text.
//!
//! The text is already a regular lattice. Even rows are one byte shorter, which makes up for their
//! indent, so every cell finds its neighbours at the same six distances. Line ends are the walls.
//!
//! ```text
//!   a b c d ⏎        0  1  2  3  4       The stride is W = 4, or W + 1 with CRLF.
//!    e f g ⏎          5  6  7  8         The neighbours of p are p ± 1,
//!   h i j k ⏎        9 10 11 12 13       p ± stride and p ± (stride + 1).
//! ```
//!
//! So nothing here loops over rows, and a board costs in proportion to its bytes, whatever its shape.
//!
//! | module | job |
//! |---|---|
//! | [`scan`] | text to bits |
//! | [`small`] | floods a board that fits in one vector |
//! | [`passes`] | floods a large board, until the going gets slow |
//! | [`runs`] | finishes the job, however the paths wind |

mod forks;
mod large;
mod passes;
mod runs;
mod scan;
mod small;
mod words;

use fearless_simd::{Level, SimdBase, dispatch};

use crate::rules::{self, Flood};
use crate::{CellSet, Grid, Outcome, Pos};
use large::Large;
use small::Small;
use words::Words;

/// Which of the fast engine's methods are used. Every choice gives the same results.
#[derive(Clone, Copy, Debug)]
pub struct Shortcuts {
    /// Try a case as canonical text before the full grammar.
    pub fast_reader: bool,
    /// Flood small boards in one vector.
    pub small_boards: bool,
    /// How many words the passes may visit in vain before the runs take over.
    pub patience: i32,
    /// The vector instructions to use.
    level: Level,
}

impl Default for Shortcuts {
    fn default() -> Self {
        let level = Level::try_detect().unwrap_or(Level::baseline());
        Self { fast_reader: true, small_boards: true, patience: passes::PATIENCE, level }
    }
}

#[cfg(feature = "__shortcuts")]
impl Shortcuts {
    /// Uses only the instructions that every processor of the target has: on x86-64, no AVX2.
    #[must_use]
    pub fn on_baseline(self) -> Self {
        Self { level: Level::baseline(), ..self }
    }
}

/// One case as bits.
#[derive(Clone, Debug)]
pub(crate) struct Bits {
    bubbles: Words,
    /// The bubbles of the shot's colour.
    alike: Words,
    /// How many words of those two are this board's.
    len: usize,
    cols: usize,
    stride: usize,
    shot: usize,
    pub shortcuts: Shortcuts,
}

/// Runs `$body` with the flood that suits the board, compiled for the processor's best vectors.
macro_rules! with_flood {
    ($bits:expr, $flood:ident => $body:expr) => {
        if $bits.shortcuts.small_boards && small::fits($bits) {
            dispatch!($bits.shortcuts.level, simd => {
                let $flood = Small::new(simd, $bits);
                $body
            })
        } else {
            dispatch!($bits.shortcuts.level, simd => {
                let $flood = Large::new(simd, $bits);
                $body
            })
        }
    };
}

impl Bits {
    pub fn new(shortcuts: Shortcuts) -> Self {
        let (bubbles, alike) = (words::EMPTY, words::EMPTY);
        Self { bubbles, alike, len: 0, cols: 0, stride: 0, shot: 0, shortcuts }
    }

    /// Where a cell is in the board's text.
    #[inline(always)]
    pub const fn index_of(&self, pos: Pos) -> usize {
        row_start(pos.row, self.stride) + pos.col
    }

    #[inline]
    pub fn total(&self) -> usize {
        with_flood!(self, flood => rules::shoot(
            &flood,
            #[inline(always)]
            |popped, dropped| flood.count(popped) + flood.count(dropped),
        ))
        .unwrap_or(0)
    }

    pub fn outcome<const R: usize, const C: usize>(&self, grid: Grid) -> Outcome<R, C> {
        with_flood!(self, flood => rules::shoot(&flood, |popped, dropped| Outcome {
            popped: self.cells(grid, popped.as_slice()),
            dropped: self.cells(grid, dropped.as_slice()),
        }))
        .unwrap_or_default()
    }

    pub fn floating<const R: usize, const C: usize>(&self, grid: Grid) -> CellSet<R, C> {
        with_flood!(self, flood => self.cells(grid, flood.loose_without(&flood.nothing()).as_slice()))
    }

    /// Cuts a string of bits back into rows.
    fn cells<const R: usize, const C: usize>(&self, grid: Grid, set: &[u64]) -> CellSet<R, C> {
        let mut cells = CellSet::new();
        for (row, bits) in cells.rows.iter_mut().enumerate().take(grid.rows()) {
            *bits = words::extract(set, row_start(row, self.stride), grid.row_len(row));
        }
        cells
    }
}

/// Where `row` starts in a board's text.
#[inline(always)]
pub(crate) const fn row_start(row: usize, stride: usize) -> usize {
    row * stride + row.div_ceil(2)
}

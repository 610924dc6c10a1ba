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
//! [`scan`] makes the bits. [`tiny`] and [`small`] flood a board that fits in a word or a vector,
//! and [`large`] any other.

mod around;
mod forks;
mod labels;
mod large;
mod nearby;
mod passes;
mod runs;
mod scan;
mod small;
mod sources;
mod tiny;
mod words;

use fearless_simd::{Level, dispatch};

use crate::rules::{self, Flood};
use crate::{CellSet, Grid, Outcome, Pos};
use large::Large;
use small::Small;
use tiny::Tiny;

/// Which of the fast engine's methods are used. Every choice gives the same results.
#[derive(Clone, Copy, Debug)]
pub struct Shortcuts {
    /// Try a case as canonical text before the full grammar.
    pub fast_reader: bool,
    /// Flood small boards in one vector.
    pub small_boards: bool,
    /// On a board of at least this many words, look for a group in the text first.
    pub nearby_from: usize,
    /// Count a set's sources before flooding it.
    pub sources: bool,
    /// How long passes may go on in vain before the runs take over.
    pub patience: u32,
    /// The vector instructions to use.
    level: Level,
}

impl Default for Shortcuts {
    fn default() -> Self {
        let level = Level::try_detect().unwrap_or(Level::baseline());
        Self {
            fast_reader: true,
            small_boards: true,
            nearby_from: 32,
            sources: true,
            patience: large::PATIENCE,
            level,
        }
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

/// What the scan of a board's text has found.
#[derive(Clone, Debug)]
pub(crate) struct Scan {
    /// The board's `words`. If those are fewer than a vector holds, the rest of the vector is 0.
    bubbles: [u64; MAX_WORDS],
    /// The board's length in bytes, and in words.
    len: usize,
    words: usize,
    cols: usize,
    pub stride: usize,
    shot: usize,
    pub shortcuts: Shortcuts,
}

/// A checked board, as it lies in the text.
#[derive(Clone, Copy)]
pub(crate) struct Lattice<'a> {
    /// The board comes first. Any bytes after it only save a copy.
    pub text: &'a [u8],
    pub scan: &'a Scan,
}

/// Runs `$body` with the flood that suits the board, compiled for the processor's best vectors.
macro_rules! with_flood {
    ($board:expr, $flood:ident => $body:expr) => {
        match $board.scan.words {
            1 if $board.is_small() => with_flood!($board, $flood = Tiny => $body),
            ..=4 if $board.is_small() => with_flood!($board, $flood = Small<_> => $body),
            ..=16 => with_flood!($board, $flood = Large<_, { large::room(16) }> => $body),
            _ => with_flood!($board, $flood = Large<_, { large::room(MAX_WORDS) }> => $body),
        }
    };
    ($board:expr, $flood:ident = $Flood:ty => $body:expr) => {
        dispatch!($board.scan.shortcuts.level, simd => {
            let $flood = <$Flood>::new(simd, $board);
            $body
        })
    };
}

/// Enough for 100 rows of 100 cells with CRLF.
const MAX_WORDS: usize = 160;

impl Lattice<'_> {
    #[inline(always)]
    pub fn total(self) -> usize {
        with_flood!(self, flood => rules::shoot(
            &flood,
            #[inline(always)]
            |popped, dropped| flood.count(popped) + flood.count(dropped),
        ).unwrap_or(0))
    }

    pub fn outcome<const R: usize, const C: usize>(self, grid: Grid) -> Outcome<R, C> {
        with_flood!(self, flood => rules::shoot(&flood, |popped, dropped| Outcome {
            popped: self.cells(grid, flood.words(popped)),
            dropped: self.cells(grid, flood.words(dropped)),
        }))
        .unwrap_or_default()
    }

    pub fn floating<const R: usize, const C: usize>(self, grid: Grid) -> CellSet<R, C> {
        with_flood!(self, flood => self.cells(grid, flood.words(&flood.loose_without(&flood.nothing()))))
    }

    /// Whether one vector holds it, and no step jumps over a whole word.
    #[inline(always)]
    fn is_small(&self) -> bool {
        self.scan.shortcuts.small_boards && self.scan.stride < 63
    }

    /// Cuts a string of bits back into rows.
    fn cells<const R: usize, const C: usize>(&self, grid: Grid, set: &[u64]) -> CellSet<R, C> {
        let mut cells = CellSet::new();
        for (row, bits) in cells.rows.iter_mut().enumerate().take(grid.rows()) {
            *bits = words::extract(set, row_start(row, self.scan.stride), grid.row_len(row));
        }
        cells
    }
}

/// Where `pos` is in a board's text.
#[inline(always)]
pub(crate) const fn index_of(pos: Pos, stride: usize) -> usize {
    row_start(pos.row, stride) + pos.col
}

/// Where `row` starts in a board's text.
#[inline(always)]
pub(crate) const fn row_start(row: usize, stride: usize) -> usize {
    row * stride + row.div_ceil(2)
}

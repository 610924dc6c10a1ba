//! The bit-parallel flood fill. It works on bitboards that have one bit for each byte of a board's
//! text.
//!
//! The text is already a regular lattice. Even rows are one byte shorter, which makes up for their
//! indent, so every cell finds its neighbours at the same six distances. Line ends are the walls.
//!
//! ```text
//!   a b c d ⏎        0  1  2  3  4       The stride is W = 4, or more with a longer line end.
//!    e f g ⏎          5  6  7  8         The neighbours of p are p ± 1,
//!   h i j k ⏎        9 10 11 12 13       p ± stride and p ± (stride + 1).
//! ```
//!
//! So nothing here loops over rows, and a board costs in proportion to its bytes, whatever its shape.
//!
//! [`scan`] makes the bitboards. [`one_word`] floods a board of up to 64 bytes, [`one_vector`] one
//! of up to 256 bytes, and [`any_size`] all others.

mod any_size;
mod junctions;
mod labelling;
mod neighbours;
mod one_vector;
mod one_word;
mod raster_fill;
mod scan;
mod source_count;
mod text_bfs;
mod union_find;
pub(super) mod words;

use any_size::{AnySize, capacity};
pub(super) use fearless_simd::Level as InstructionSet;
use fearless_simd::dispatch;
use one_vector::OneVector;
use one_word::OneWord;

use crate::rules::{self, Flood};
use crate::{CellSet, Grid, Outcome, Pos};

/// The best instruction set that the processor has. Without `std`, it is that of the build's
/// target.
pub(super) fn best_instruction_set() -> InstructionSet {
    InstructionSet::try_detect().unwrap_or(InstructionSet::baseline())
}

/// Every instruction set that the processor has. A normal run uses only the best, so tests need
/// this list to cover the others.
#[cfg(any(test, feature = "__testing"))]
pub(super) fn every_instruction_set() -> impl Iterator<Item = InstructionSet> {
    let best = best_instruction_set();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let sets = [
        best.as_sse2().map(InstructionSet::Sse2),
        best.as_sse4_2().map(InstructionSet::Sse4_2),
        best.as_avx2().map(InstructionSet::Avx2),
        best.as_avx512().map(InstructionSet::Avx512),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let sets = [Some(best)];
    sets.into_iter().flatten()
}

/// A flood whose sets have a bit for each byte of the text.
pub(super) trait BitFlood: Flood {
    fn empty(&self) -> Self::Set;

    fn words<'s>(&self, set: &'s Self::Set) -> &'s [u64];
}

/// The result of scanning a board's text.
#[derive(Clone, Debug)]
pub(crate) struct Scan {
    /// The bitboard of the bubbles. If it is shorter than one vector, the rest of that vector is 0.
    bubbles: [u64; MAX_WORDS],
    /// The board's length in bytes, and in words.
    len: usize,
    words: usize,
    cols: usize,
    pub stride: usize,
    shot: usize,
    pub instruction_set: InstructionSet,
}

/// A valid board, read in place from the text.
#[derive(Clone, Copy)]
pub(crate) struct TextBoard<'a> {
    /// Starts with the board. Any bytes after it are ignored, but they save the scan from padding
    /// it.
    pub text: &'a [u8],
    pub scan: &'a Scan,
}

/// Runs `$body` with the flood that suits the board, compiled for the processor's best vectors.
macro_rules! with_flood {
    ($board:expr, $flood:ident => $body:expr) => {
        match $board.scan.words {
            1 if $board.is_narrow() => with_flood!($board, $flood = OneWord => $body),
            ..=4 if $board.is_narrow() => with_flood!($board, $flood = OneVector<_> => $body),
            ..=16 => with_flood!($board, $flood = AnySize<_, { capacity(16) }> => $body),
            _ => with_flood!($board, $flood = AnySize<_, { capacity(MAX_WORDS) }> => $body),
        }
    };
    ($board:expr, $flood:ident = $Flood:ty => $body:expr) => {
        dispatch!($board.scan.instruction_set, simd => {
            let $flood = <$Flood>::new(simd, $board);
            $body
        })
    };
}

/// Enough for 100 rows of 100 cells, a space and CRLF, in whole vectors.
pub(super) const MAX_WORDS: usize = 164;

impl TextBoard<'_> {
    #[inline(always)]
    pub fn total(self) -> usize {
        with_flood!(self, flood => rules::shoot(
            &flood,
            #[inline(always)]
            |popped, dropped| flood.count(popped) + flood.count(dropped),
        ).unwrap_or(0))
    }

    pub fn outcome<const R: usize, const C: usize>(self, grid: Grid) -> Outcome<R, C> {
        with_flood!(self, flood => rules::shoot(&flood, |popped, dropped| Outcome::new(
            self.cells(grid, flood.words(popped)),
            self.cells(grid, flood.words(dropped)),
        )))
        .unwrap_or_default()
    }

    pub fn floating<const R: usize, const C: usize>(self, grid: Grid) -> CellSet<R, C> {
        with_flood!(self, flood => self.cells(grid, flood.words(&flood.floating_without(&flood.empty()))))
    }

    /// Whether the shift that moves down a row is less than 64 bits.
    #[inline(always)]
    fn is_narrow(&self) -> bool {
        self.scan.stride < 63
    }

    /// Converts a bitboard to a [`CellSet`].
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

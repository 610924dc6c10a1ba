//! The neighbours of 256 cells at once.
//!
//! Shifting a bitboard by a neighbour's distance lines up every cell with that neighbour:
//!
//! ```text
//!     stride + 1  ->  o o  <-  stride
//!              1  -> o x
//! ```

use core::ops::Range;

use fearless_simd::{prelude::*, u64x4};

/// Four words of a set. For each of their cells, it also says whether the neighbours to the left,
/// up-right and up-left are in the set.
pub struct Neighbours<S: Simd> {
    pub here: u64x4<S>,
    pub left: u64x4<S>,
    pub up_right: u64x4<S>,
    pub up_left: u64x4<S>,
}

impl<S: Simd> Neighbours<S> {
    /// Loads the four words that start at `at`. With `BACKWARD`, the board is rotated by half a
    /// turn.
    #[inline(always)]
    pub fn new<const BACKWARD: bool>(simd: S, set: &[u64], at: usize, stride: usize) -> Self {
        let window = if BACKWARD { &set[at..at + 6] } else { &set[at - 2..at + 4] };
        Self {
            here: shifted::<BACKWARD, S>(simd, window, 0),
            left: shifted::<BACKWARD, S>(simd, window, 1),
            up_right: shifted::<BACKWARD, S>(simd, window, stride),
            up_left: shifted::<BACKWARD, S>(simd, window, stride + 1),
        }
    }

    /// The cells that one forward step from the set can enter.
    #[inline(always)]
    pub fn entered(&self) -> u64x4<S> {
        self.left | self.up_right | self.up_left
    }

    /// The cells of the set that no forward step from the set enters.
    #[inline(always)]
    pub fn sources(&self) -> u64x4<S> {
        self.here & !self.entered()
    }
}

/// Four of the six words in `window`, shifted by `by` bits. `by` must be below 128.
#[inline(always)]
fn shifted<const BACKWARD: bool, S: Simd>(simd: S, window: &[u64], by: usize) -> u64x4<S> {
    let (words, bits) = (by / 64 % 2, (by % 64) as u32);
    if BACKWARD {
        load(simd, window, words) >> bits | (load(simd, window, words + 1) << 1) << (63 - bits)
    } else {
        load(simd, window, 2 - words) << bits | (load(simd, window, 1 - words) >> 1) >> (63 - bits)
    }
}

#[inline(always)]
pub fn load<S: Simd>(simd: S, words: &[u64], at: usize) -> u64x4<S> {
    u64x4::from_slice(simd, &words[at..at + 4])
}

#[inline(always)]
pub fn is_empty<S: Simd>(words: u64x4<S>) -> bool {
    words.simd_eq(0).all_true()
}

/// The index of the first word of each vector in `words`. The last vector may extend past the
/// range.
#[inline(always)]
pub fn vectors(words: Range<usize>) -> impl Iterator<Item = usize> {
    (0..words.len().div_ceil(4)).map(move |index| words.start + 4 * index)
}

//! The neighbours of 256 cells at once.
//!
//! Reading the bits from a little earlier puts each cell's neighbour in the cell's own place:
//!
//! ```text
//!     stride + 1  ->  o o  <-  stride
//!              1  -> o x
//! ```

use core::ops::Range;

use fearless_simd::{prelude::*, u64x4};

/// Four words of a set, and for each of their cells whether the three before it are in the set.
pub struct Neighbours<S: Simd> {
    pub here: u64x4<S>,
    pub left: u64x4<S>,
    pub up_right: u64x4<S>,
    pub up_left: u64x4<S>,
}

impl<S: Simd> Neighbours<S> {
    /// The words from `at` on. With `BACKWARD`, the board is seen upside down.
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

/// Four of the six words in `window`, shifted `by` bits, which is below 128.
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

/// Where each vector of `words` starts. The last may reach past them.
#[inline(always)]
pub fn vectors(words: Range<usize>) -> impl Iterator<Item = usize> {
    (0..words.len().div_ceil(4)).map(move |index| words.start + 4 * index)
}

//! Flooding in passes, down the text and then back up it.
//!
//! One pass follows, 64 cells at a time, every path that only moves on in the text: right,
//! down-left or down-right. Turned half round, the lattice is the same, so the same code with its
//! shifts reversed follows the other three directions.
//!
//! ```text
//!   1 . . 2 3 3          Each cell shows the pass that reaches it.
//!    1 . 2 . . 3
//!   . 1 1 . . 3
//! ```
//!
//! Open ground takes a few passes. A winding path takes two for each bend, so [`large`](super::large)
//! gives up on them when they stop paying.

use core::ops::Range;

use fearless_simd::prelude::*;

use super::around::{Around, load, vectors};
use super::words::fill;

pub struct Pass {
    /// The words that it went over.
    pub words: Range<usize>,
    pub gained: usize,
}

/// One pass from the seeds in `front`, which are all in `seeded`, until the flood dies out. It moves
/// the cells that it reaches from `rest` to `front`.
#[inline(always)]
pub fn pass<const BACK: bool>(
    rest: &mut [u64],
    front: &mut [u64],
    seeded: Range<usize>,
    stride: usize,
) -> Pass {
    if stride < 64 {
        run::<BACK, true>(rest, front, seeded, stride)
    } else {
        run::<BACK, false>(rest, front, seeded, stride)
    }
}

#[inline(always)]
fn run<const BACK: bool, const NARROW: bool>(
    rest: &mut [u64],
    front: &mut [u64],
    seeded: Range<usize>,
    stride: usize,
) -> Pass {
    let ahead = |word: u64, by: usize| if BACK { word >> (by % 64) } else { word << (by % 64) };
    let behind = |word: u64, by: usize| if BACK { word << (by % 64) } else { word >> (by % 64) };
    let along =
        |seeds: u64, open: u64| if BACK { fill_back(seeds, open) } else { fill(seeds, open) };
    let front = &mut front[..rest.len()];

    let (mut index, mut gained) = (if BACK { seeded.end - 1 } else { seeded.start }, 0);
    // What the words so far have sent into this word and into the next.
    let (mut incoming, mut later) = (0, 0);
    loop {
        let open = rest[index];
        let mut word = along((front[index] | incoming) & open, open);
        if NARROW {
            // The word holds several rows, which must feed each other.
            let mut bits = stride;
            while bits < 64 {
                let next = along(
                    (word | ahead(word, stride) | ahead(ahead(word, 1), stride)) & open,
                    open,
                );
                if stride < 16 && next == word {
                    break;
                }
                (word, bits) = (next, bits + stride);
            }
        }
        (rest[index], front[index]) = (open ^ word, word);
        gained += word.count_ones() as usize;

        // `!stride` is 63 - stride, as a shift.
        let spilt = behind(word | behind(word, 1), !stride);
        if NARROW {
            incoming = behind(word, 63) | spilt;
        } else {
            incoming = later | behind(word, 63) | ahead(word | ahead(word, 1), stride);
            later = spilt;
        }
        let is_last =
            |index: usize| if BACK { index <= seeded.start } else { index + 1 >= seeded.end };
        let next = |index: usize| if BACK { index - 1 } else { index + 1 };
        if incoming | later == 0 {
            while !is_last(index) && front[next(index)] == 0 {
                index = next(index);
            }
            if is_last(index) {
                let words = if BACK { index..seeded.end } else { seeded.start..index + 1 };
                return Pass { words, gained };
            }
        }
        index = next(index);
    }
}

/// [`fill`] towards the low bits. No carry runs that way, but most runs are short.
#[inline(always)]
fn fill_back(seeds: u64, open: u64) -> u64 {
    let near = seeds | seeds >> 1 & open;
    let far = near | near >> 2 & (open & open >> 1);
    if far >> 1 & open & !far == 0 {
        far
    } else {
        fill(seeds.reverse_bits(), open.reverse_bits()).reverse_bits()
    }
}

/// Turns `front`, which a pass has just gained in `words`, into the cells of `rest` where the
/// opposite pass can start. Gives the words that hold any.
#[inline(always)]
pub fn turn<const BACK: bool, S: Simd>(
    simd: S,
    rest: &[u64],
    front: &mut [u64],
    words: Range<usize>,
    stride: usize,
) -> Range<usize> {
    let (mut low, mut high) = (usize::MAX, 0);
    // In this order, each vector is overwritten only after the last read of it.
    for done in vectors(0..words.len() + 2) {
        let at = if BACK { words.start - 2 + done } else { words.end - 2 - done };
        let found = Around::new::<BACK>(simd, front, at, stride).entered() & load(simd, rest, at);
        found.store_slice(&mut front[at..at + 4]);
        let lanes = found.simd_ne(0).to_bitmask() as u8;
        low = low.min(if lanes == 0 { usize::MAX } else { at + lanes.trailing_zeros() as usize });
        high = high.max(if lanes == 0 { 0 } else { at + 8 - lanes.leading_zeros() as usize });
    }
    low..high
}

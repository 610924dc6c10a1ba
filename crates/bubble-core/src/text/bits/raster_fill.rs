//! Raster-scan flood fill: passes down the text and back up it, until one adds nothing.
//!
//! One pass follows every path that only moves forward in the text (right, down-left or
//! down-right), 64 cells at a time. The lattice looks the same after half a turn, so the same code
//! with its shifts reversed follows the other three directions.
//!
//! ```text
//!   1 . . 2 3 3          Each cell shows the pass that reaches it.
//!    1 . 2 . . 3
//!   . 1 1 . . 3
//! ```
//!
//! A board with wide open areas takes a few passes. A winding path takes two for each bend, so the
//! caller limits the passes and then switches to [labelling](super::labelling).

use core::ops::Range;

use fearless_simd::prelude::*;

use super::neighbours::{Neighbours, load, vectors};
use super::words::fill;

pub struct Pass {
    /// The words that the pass visited.
    pub words: Range<usize>,
    /// The number of cells that the pass reached.
    pub gained: usize,
}

/// Runs one pass from the seeds in `frontier`, which all lie in the words `seeded`. It moves the
/// cells that it reaches from `unreached` to `frontier`, and stops when the flood cannot go on.
#[inline(always)]
pub fn pass<const BACKWARD: bool>(
    unreached: &mut [u64],
    frontier: &mut [u64],
    seeded: Range<usize>,
    stride: usize,
) -> Pass {
    if stride < 64 {
        pass_for_width::<BACKWARD, true>(unreached, frontier, seeded, stride)
    } else {
        pass_for_width::<BACKWARD, false>(unreached, frontier, seeded, stride)
    }
}

#[inline(always)]
fn pass_for_width<const BACKWARD: bool, const NARROW: bool>(
    unreached: &mut [u64],
    frontier: &mut [u64],
    seeded: Range<usize>,
    stride: usize,
) -> Pass {
    let forward =
        |word: u64, by: usize| if BACKWARD { word >> (by % 64) } else { word << (by % 64) };
    let backward =
        |word: u64, by: usize| if BACKWARD { word << (by % 64) } else { word >> (by % 64) };
    let fill_row =
        |seeds: u64, open: u64| if BACKWARD { fill_back(seeds, open) } else { fill(seeds, open) };
    let frontier = &mut frontier[..unreached.len()];

    let (mut index, mut gained) = (if BACKWARD { seeded.end - 1 } else { seeded.start }, 0);
    // The cells that earlier words have reached in this word, and in the next.
    let (mut incoming, mut later) = (0, 0);
    loop {
        let open = unreached[index];
        let mut word = fill_row((frontier[index] | incoming) & open, open);
        if NARROW {
            // The word holds several rows, so fill from each into the next.
            let mut bits = stride;
            while bits < 64 {
                let next = fill_row(
                    (word | forward(word, stride) | forward(forward(word, 1), stride)) & open,
                    open,
                );
                if stride < 16 && next == word {
                    break;
                }
                (word, bits) = (next, bits + stride);
            }
        }
        (unreached[index], frontier[index]) = (open ^ word, word);
        gained += word.count_ones() as usize;

        // The cells below this word that lie past its end. As a shift, `!stride` is 63 - stride.
        let overflow = backward(word | backward(word, 1), !stride);
        if NARROW {
            incoming = backward(word, 63) | overflow;
        } else {
            incoming = later | backward(word, 63) | forward(word | forward(word, 1), stride);
            later = overflow;
        }
        let is_last =
            |index: usize| if BACKWARD { index <= seeded.start } else { index + 1 >= seeded.end };
        let next = |index: usize| if BACKWARD { index - 1 } else { index + 1 };
        if incoming | later == 0 {
            while !is_last(index) && frontier[next(index)] == 0 {
                index = next(index);
            }
            if is_last(index) {
                let words = if BACKWARD { index..seeded.end } else { seeded.start..index + 1 };
                return Pass { words, gained };
            }
        }
        index = next(index);
    }
}

/// Like [`fill`], but towards the low bits. A carry cannot do that, but most runs are short enough
/// for shifts.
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

/// Replaces `frontier`, the cells that a pass has just reached in `words`, with the cells of
/// `unreached` where a pass in the opposite direction can start. Returns the words that hold them.
#[inline(always)]
pub fn reverse_seeds<const BACKWARD: bool, S: Simd>(
    simd: S,
    unreached: &[u64],
    frontier: &mut [u64],
    words: Range<usize>,
    stride: usize,
) -> Range<usize> {
    let (mut low, mut high) = (usize::MAX, 0);
    // In this order, each vector is overwritten only after the last read of it.
    for done in vectors(0..words.len() + 2) {
        let at = if BACKWARD { words.start - 2 + done } else { words.end - 2 - done };
        let found = Neighbours::new::<BACKWARD>(simd, frontier, at, stride).entered()
            & load(simd, unreached, at);
        found.store_slice(&mut frontier[at..at + 4]);
        let lanes = found.simd_ne(0).to_bitmask() as u8;
        low = low.min(if lanes == 0 { usize::MAX } else { at + lanes.trailing_zeros() as usize });
        high = high.max(if lanes == 0 { 0 } else { at + 8 - lanes.leading_zeros() as usize });
    }
    low..high
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;
    use crate::text::testing::{Method, methods_for, samples};

    #[test]
    fn passes_alone_leave_what_the_oracle_finds_floating() {
        for sample in samples(150, 1..=40, 2..=100).chain(samples(100, 1..=100, 2..=16)) {
            let (field, stride) = (&sample.field, sample.scan.stride);
            let left = &mut sample.bitboard(&field.bubbles());
            let frontier = &mut sample.bitboard(&field.cells()[..field.cols()]);
            let (mut seeded, mut gained) = (sample.span().start..sample.span().start + 2, 0);
            dispatch!(sample.scan.instruction_set, simd => while !seeded.is_empty() {
                let down = pass::<false>(left, frontier, seeded.clone(), stride);
                gained += down.gained;
                seeded = reverse_seeds::<true, _>(simd, left, frontier, down.words, stride);
                if !seeded.is_empty() {
                    let up = pass::<true>(left, frontier, seeded.clone(), stride);
                    gained += up.gained;
                    seeded = reverse_seeds::<false, _>(simd, left, frontier, up.words, stride);
                }
            });
            let floating = field.floating(&[]);
            sample.assert_holds(&left[sample.span()], &floating);
            assert_eq!(gained, field.bubbles().len() - floating.len());
        }
    }

    #[test]
    fn open_ground_needs_nothing_more() {
        // A bubble with a hole on its left and two above it can only be reached by going back.
        let pitted = |row: usize, col: usize| match (row % 10, col % 10) {
            (4, 5 | 6) | (5, 4) => b'E',
            _ => b'a',
        };
        assert_eq!(methods_for((100, 100), (0, 0), pitted)[1..], [Method::RasterFill]);
    }
}

//! A test of connectivity that needs no search.
//!
//! A source is a cell that has no neighbour in the set to its left or above it. From any other
//! cell, stepping repeatedly to such a neighbour ends at a source. So a set with one source is
//! connected, and a set whose sources are all in the top row hangs from that row. This test is
//! enough for most solid boards.
//!
//! ```text
//!   S # # . S #        S # # # # #
//!    # # . . #          # # . . .
//!   # # # # # #        # # . S # #     <- this one needs a search
//! ```

use core::ops::Range;

use fearless_simd::Simd;

use super::neighbours::{Neighbours, is_empty, vectors};

/// Whether the `words` of `set` have no more than `most` sources.
#[inline(always)]
pub fn at_most<S: Simd>(
    simd: S,
    most: u32,
    set: &[u64],
    words: Range<usize>,
    stride: usize,
) -> bool {
    let mut found = 0;
    for at in vectors(words) {
        let sources = Neighbours::new::<false>(simd, set, at, stride).sources();
        if !is_empty(sources) {
            found += sources.iter().map(|word| word.count_ones()).sum::<u32>();
            if found > most {
                return false;
            }
        }
    }
    true
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;
    use crate::text::testing::{methods_for, samples};

    #[test]
    fn counts_the_bubbles_that_the_oracle_finds_nothing_before() {
        for sample in samples(200, 1..=30, 2..=100) {
            let (field, bubbles) = (&sample.field, sample.field.bubbles());
            let is_source = |&&cell: &&_| field.touching(cell).all(|other| other > cell);
            let sources = bubbles.iter().filter(is_source).count() as u32;
            let (set, stride) = (sample.bitboard(&bubbles), sample.scan.stride);
            dispatch!(sample.scan.instruction_set, simd => {
                let within = |most| at_most(simd, most, &set, sample.span(), stride);
                assert!(within(sources) && (sources == 0 || !within(sources - 1)), "{field:?}");
            });
        }
    }

    #[test]
    fn a_solid_board_needs_no_search() {
        // The first method is the choice of flood. The group is the lower half, and the upper hangs.
        let halves = |row, _| if row < 50 { b'a' } else { b'b' };
        assert_eq!(methods_for((100, 100), (70, 70), halves)[1..], []);
    }
}

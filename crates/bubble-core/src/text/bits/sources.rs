//! A proof of connection that needs no flood.
//!
//! Call a cell a source if nothing to its left or above touches it. Stepping back from any other
//! cell, again and again, ends at a source. So a set with one source is connected, and a set whose
//! sources are all in the top row hangs from it. That settles most solid boards.
//!
//! ```text
//!   S # # . S #        S # # # # #
//!    # # . . #          # # . . .
//!   # # # # # #        # # . S # #     <- this one needs the flood
//! ```

use core::ops::Range;

use fearless_simd::Simd;

use super::around::{Around, is_empty, vectors};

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
        let sources = Around::new::<false>(simd, set, at, stride).sources();
        if !is_empty(sources) {
            found += sources.iter().map(|word| word.count_ones()).sum::<u32>();
            if found > most {
                return false;
            }
        }
    }
    true
}

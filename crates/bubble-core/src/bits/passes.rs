//! Flooding in passes, down the text and then back up it.
//!
//! One pass follows, 64 cells at a time, every path that only moves on in the text: right,
//! down-left or down-right. Turned half round, the lattice is the same, so the same code on the
//! reversed bits follows the other three directions.
//!
//! ```text
//!   1 . . 2 3 3          Each cell shows the pass that reaches it.
//!    1 . 2 . . 3
//!   . 1 1 . . 3
//! ```
//!
//! Open ground takes a few passes. A winding path takes two for each bend, so this gives up when
//! passes stop paying.

use core::ops::Range;

use super::words::{fill, shift_in};

/// How many more words than cells gained the passes may visit.
pub const PATIENCE: i32 = 40;

/// What starting a pass costs, in words.
const START_COST: i32 = 8;

/// Grows `reached` through `open`, and says whether it finished. If not, the last pass was forward.
#[inline(always)]
pub fn flood(
    open: &[u64],
    reached: &mut [u64],
    seeded: Range<usize>,
    stride: usize,
    patience: i32,
) -> bool {
    let mut credit = patience;
    let first = pass::<false>(open, reached, seeded.clone(), stride);
    let mut fresh = seeded.start..seeded.end.max(first.changed.end);
    if open[0] == reached[0] && open.iter().zip(&*reached).fold(0, |rest, (a, b)| rest | a ^ b) == 0
    {
        return true;
    }
    credit = credit.saturating_add(first.profit);
    while credit > 0 {
        let back = pass::<true>(open, reached, fresh, stride);
        if back.changed.is_empty() {
            return true;
        }
        let on = pass::<false>(open, reached, back.changed, stride);
        if on.changed.is_empty() {
            return true;
        }
        fresh = on.changed;
        credit = credit.saturating_add(back.profit + on.profit).min(patience.saturating_mul(16));
    }
    false
}

/// Grows `reached` along all paths that only move on in the text.
#[inline(always)]
pub fn forward(open: &[u64], reached: &mut [u64], stride: usize) {
    pass::<false>(open, reached, 0..open.len(), stride);
}

struct Pass {
    changed: Range<usize>,
    profit: i32,
}

/// One pass, which starts at the `fresh` words and ends where the flood dies out.
#[inline(always)]
fn pass<const BACK: bool>(
    open: &[u64],
    reached: &mut [u64],
    fresh: Range<usize>,
    stride: usize,
) -> Pass {
    let len = open.len();
    let mirror =
        |words: Range<usize>| if BACK { len - words.end..len - words.start } else { words };
    let turn = |word: u64| if BACK { word.reverse_bits() } else { word };
    let fresh = mirror(fresh);

    let (mut first_changed, mut end_changed, mut gained) = (len, fresh.start, 0);
    // `spilt` holds the reached cells and the cell after each: a stride on, those are the two below.
    let (mut carry, mut spilt, mut spilt_before) = (0, 0, 0);
    let mut step = fresh.start;
    while step < len.min(fresh.end.max(end_changed) + 2) {
        let index = if BACK { len - 1 - step } else { step };
        let (open, old) = (turn(open[index]), turn(reached[index]));
        let mut word;
        if stride >= 64 {
            word = fill((old | carry | shift_in(spilt, spilt_before, stride)) & open, open);
        } else {
            word = fill((old | carry | shift_in(carry, spilt, stride)) & open, open);
            // The word holds several rows, which must feed each other.
            let mut bits = stride;
            while bits < 64 {
                word = fill((word | (word | word << 1) << stride) & open, open);
                bits += stride;
            }
        }
        (spilt, spilt_before, carry) = (word | word << 1 | carry, spilt, word >> 63);
        reached[index] = turn(word);
        gained += (word ^ old).count_ones() as i32;
        first_changed = first_changed.min(if word == old { len } else { step });
        step += 1;
        end_changed = if word == old { end_changed } else { step };
    }
    let changed = mirror(first_changed.min(end_changed)..end_changed);
    Pass { changed, profit: gained - (step - fresh.start) as i32 - START_COST }
}

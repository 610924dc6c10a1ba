//! Operations on a long string of bits, which all the floods share. Bit 0 of word 0 comes first.

/// The number of empty words before a board. At least as many follow it, so that no shift reads out
/// of bounds.
pub const MARGIN: usize = 8;

/// Spreads `seeds`, which must be in `open`, towards the high bits through the runs of `open`.
///
/// Adding a seed to its run sends a carry to the end of the run, which clears every bit on the way:
///
/// ```text
///   open          1 1 0 1 1 1 1 0     (low bits on the right)
///   seeds         0 0 0 0 0 1 0 0
///   open + seeds  1 1 1 0 0 0 1 0
///   filled        0 0 0 1 1 1 0 0
/// ```
#[inline(always)]
pub fn fill(seeds: u64, open: u64) -> u64 {
    open & !open.wrapping_add(seeds) | seeds
}

#[inline(always)]
pub fn count(words: &[u64]) -> usize {
    words.iter().map(|word| word.count_ones() as usize).sum()
}

/// The `count` bits from bit `start` on. `count` is below 128.
#[inline(always)]
pub fn extract(words: &[u64], start: usize, count: usize) -> u128 {
    let word = |index: usize| u128::from(words.get(start / 64 + index).copied().unwrap_or(0));
    let skip = start % 64;
    ((word(0) | word(1) << 64) >> skip | (word(2) << 64) << (64 - skip)) & ((1 << count) - 1)
}

/// Yields a mask for each set bit of `word`, lowest first.
#[inline(always)]
pub fn each_bit(mut word: u64) -> impl Iterator<Item = u64> {
    core::iter::from_fn(move || {
        let lowest = word & word.wrapping_neg();
        word &= word.wrapping_sub(1);
        (lowest != 0).then_some(lowest)
    })
}

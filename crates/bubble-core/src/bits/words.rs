//! A long string of bits, and the steps that every flood takes on it. Bit 0 of word 0 comes first.

/// Room for 100 rows of 100 cells with CRLF.
pub const CAPACITY: usize = 160;

pub type Words = [u64; CAPACITY];

pub const EMPTY: Words = [0; CAPACITY];

/// Spreads `seeds`, which must be in `open`, towards the high bits through the runs of `open`.
///
/// Adding a seed to its run sends a carry to the run's end, and that clears what it passes:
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

/// `word` moved `by` bits on, with the end of `before` coming in behind it. `by` is below 64.
#[inline(always)]
pub fn shift_in(word: u64, before: u64, by: usize) -> u64 {
    word << (by % 64) | (before >> 1) >> (63 - by % 64)
}

/// Is fed a string of bits word by word, and gives it back up to 127 bits later.
pub struct Delay {
    by: usize,
    last: u64,
    before_last: u64,
}

impl Delay {
    #[inline(always)]
    pub fn new(by: usize) -> Self {
        Self { by, last: 0, before_last: 0 }
    }

    #[inline(always)]
    pub fn feed(&mut self, word: u64) -> u64 {
        let (near, far) =
            if self.by < 64 { (word, self.last) } else { (self.last, self.before_last) };
        (self.last, self.before_last) = (word, self.last);
        shift_in(near, far, self.by)
    }
}

/// The `count` bits from bit `start` on. `count` is below 128.
pub fn extract(words: &[u64], start: usize, count: usize) -> u128 {
    let word = |index: usize| u128::from(words.get(start / 64 + index).copied().unwrap_or(0));
    let skip = start % 64;
    ((word(0) | word(1) << 64) >> skip | (word(2) << 64) << (64 - skip)) & ((1 << count) - 1)
}

/// The set bits of `word`, each alone, lowest first.
#[inline(always)]
pub fn each_bit(mut word: u64) -> impl Iterator<Item = u64> {
    core::iter::from_fn(move || {
        let lowest = word & word.wrapping_neg();
        word &= word.wrapping_sub(1);
        (lowest != 0).then_some(lowest)
    })
}

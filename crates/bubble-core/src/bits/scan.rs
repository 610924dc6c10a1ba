//! Text to bits, 64 bytes at a time.
//!
//! ```text
//!   text      a E b ⏎ b a ⏎      The shot's colour is a.
//!   cells     1 1 1 0 1 1 0      The reader counts these.
//!   alike     1 0 0 0 0 1 0      The group is among these.
//!   bubbles   1 0 1 0 1 1 0      These are needed only after a pop.
//! ```

use fearless_simd::{dispatch, i8x64, prelude::*, u8x64};

use super::{Lattice, Shortcuts};

/// How many of the first `len` bytes of `text` are `a` to `z` or `E`.
#[inline(always)]
pub fn count_cells(text: &[u8], len: usize, shortcuts: &Shortcuts) -> usize {
    dispatch!(shortcuts.level, simd => {
        let mut count = 0;
        each_word(simd, text, len, #[inline(always)] |bytes| {
            // This moves a to z to the 26 lowest signed values, where one comparison finds them.
            let moved: i8x64<_> = (bytes + (0x80 - b'a')).bitcast();
            (moved.simd_lt(i8::MIN + 26) | bytes.simd_eq(b'E')).to_bitmask()
        }, #[inline(always)] |_, word| count += word.count_ones() as usize);
        count
    })
}

impl Lattice<'_> {
    /// Gives `put` each word of the cells that are written as the shot is.
    #[inline(always)]
    pub(super) fn alike<S: Simd>(&self, simd: S, put: impl FnMut(usize, u64)) {
        // No byte of a board is 0, so a shot on an empty cell is like nothing.
        let colour = self.colour().unwrap_or(0);
        each_word(
            simd,
            self.text,
            self.len,
            #[inline(always)]
            |bytes| bytes.simd_eq(colour).to_bitmask(),
            put,
        );
    }

    /// Gives `put` each word of the bubbles.
    #[inline(always)]
    pub(super) fn bubbles<S: Simd>(&self, simd: S, put: impl FnMut(usize, u64)) {
        each_word(
            simd,
            self.text,
            self.len,
            #[inline(always)]
            |bytes| bytes.bitcast::<i8x64<S>>().simd_gt(b'E' as i8).to_bitmask(),
            put,
        );
    }
}

/// `len` is at least 1. Bytes after the first `len` give no bits, and only save a copy.
#[inline(always)]
fn each_word<S: Simd>(
    simd: S,
    text: &[u8],
    len: usize,
    test: impl Fn(u8x64<S>) -> u64,
    mut put: impl FnMut(usize, u64),
) {
    let last = (len - 1) / 64;
    let (blocks, rest) = text.split_at(last * 64);
    for (index, block) in blocks.as_chunks().0.iter().enumerate() {
        put(index, test(u8x64::load_array_ref(simd, block)));
    }
    let block = match rest.first_chunk() {
        Some(block) => u8x64::load_array_ref(simd, block),
        None => u8x64::load_array(simd, padded(rest)),
    };
    put(last, test(block) & u64::MAX >> (len.wrapping_neg() % 64));
}

#[cold]
fn padded(bytes: &[u8]) -> [u8; 64] {
    let mut block = [0; 64];
    block[..bytes.len()].copy_from_slice(bytes);
    block
}

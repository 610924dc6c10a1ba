//! Text to bits, 64 bytes at a time.
//!
//! ```text
//!   text      a E b ⏎ b a ⏎      The shot's colour is a.
//!   bubbles   1 0 1 0 1 1 0
//!   alike     1 0 0 0 0 1 0
//!   cells     1 1 1 0 1 1 0      only counted
//! ```
//!
//! The count is half of the proof that the text is a board. The reader supplies the other half: if
//! the line ends are where they belong, and the cells are as many as the other bytes, all is well.

use fearless_simd::{dispatch, i8x64, prelude::*, u8x64};

use super::{Bits, small};
use crate::Pos;

impl Bits {
    /// Takes the board in the first `len` bytes of `text`, and counts the bytes that are cells.
    /// Any bytes after those only save a copy.
    #[inline]
    pub fn scan(
        &mut self,
        text: &[u8],
        len: usize,
        cols: usize,
        stride: usize,
        shot: Pos,
    ) -> usize {
        (self.len, self.cols, self.stride) = (len.div_ceil(64), cols, stride);
        self.shot = self.index_of(shot);
        self.bubbles[..small::WORDS].fill(0);
        self.alike[..small::WORDS].fill(0);
        dispatch!(self.shortcuts.level, simd => self.scan_with(simd, text, len))
    }

    #[inline(always)]
    fn scan_with<S: Simd>(&mut self, simd: S, text: &[u8], len: usize) -> usize {
        // No byte is both a bubble and `E`, so a shot on an empty cell is like nothing.
        let colour = u8x64::splat(simd, text[self.shot]);
        let last = self.len - 1;
        let (blocks, rest) = text.split_at(last * 64);
        let mut cells = 0;
        let outputs = self.bubbles.iter_mut().zip(&mut self.alike);
        for (block, (bubbles, alike)) in blocks.as_chunks().0.iter().zip(outputs) {
            let found;
            [*bubbles, *alike, found] = classify(block, colour);
            cells += found.count_ones() as usize;
        }

        let mut padded = [0; 64];
        let block = rest.first_chunk().unwrap_or_else(|| {
            padded[..rest.len()].copy_from_slice(rest);
            &padded
        });
        let ours = u64::MAX >> (self.len * 64 - len);
        let [bubbles, alike, found] = classify(block, colour);
        (self.bubbles[last], self.alike[last]) = (bubbles & ours, alike & ours);
        cells + (found & ours).count_ones() as usize
    }
}

/// The bubbles, those of `colour`, and the cells.
#[inline(always)]
fn classify<S: Simd>(block: &[u8; 64], colour: u8x64<S>) -> [u64; 3] {
    let bytes = u8x64::load_array_ref(colour.simd, block);
    // This moves a to z to the 26 lowest signed values, where one comparison finds them.
    let moved: i8x64<S> = (bytes + (0x80 - b'a')).bitcast();
    let bubble = moved.simd_lt(i8::MIN + 26);
    let bubbles = bubble.to_bitmask();
    [
        bubbles,
        bytes.simd_eq(colour).to_bitmask() & bubbles,
        (bubble | bytes.simd_eq(b'E')).to_bitmask(),
    ]
}

//! Converts a board's text to bitboards, 64 bytes at a time.
//!
//! ```text
//!   text      a E b ⏎ b a ⏎      The shot's colour is a.
//!   cells     1 1 1 0 1 1 0      These are only counted, to check the text.
//!   bubbles   1 0 1 0 1 1 0
//!   same      1 0 0 0 0 1 0      These are found later, if a flood asks.
//! ```

use fearless_simd::{dispatch, i8x64, mask8x64, prelude::*, u8x64};

use super::{InstructionSet, MAX_WORDS, Scan, TextBoard, index_of};
use crate::Pos;

impl Scan {
    pub const fn new(instruction_set: InstructionSet) -> Self {
        Self {
            bubbles: [0; MAX_WORDS],
            len: 0,
            words: 0,
            cols: 0,
            stride: 0,
            shot: 0,
            instruction_set,
        }
    }

    /// Loads the first `len` bytes of `text` as a board, and counts those that are `a` to `z` or `E`.
    #[inline(always)]
    pub fn load(
        &mut self,
        text: &[u8],
        len: usize,
        cols: usize,
        stride: usize,
        shot: Pos,
    ) -> usize {
        (self.len, self.words, self.cols, self.stride) = (len, len.div_ceil(64), cols, stride);
        self.shot = index_of(shot, stride);
        dispatch!(self.instruction_set, simd => self.find_bubbles(simd, text))
    }

    #[inline(always)]
    fn find_bubbles<S: Simd>(&mut self, simd: S, text: &[u8]) -> usize {
        self.bubbles[..4].fill(0);
        let (last, mut cells) = (self.words - 1, 0);
        let (blocks, rest) = text.split_at(last * 64);
        // Each lane counts its empty cells. A board has too few words to overflow one.
        let mut empties = u8x64::splat(simd, 0);
        for (block, bubbles) in blocks.as_chunks().0.iter().zip(&mut self.bubbles) {
            let (is_bubble, is_empty) = classify(simd, block);
            *bubbles = is_bubble.to_bitmask();
            cells += bubbles.count_ones();
            empties -= is_empty.to_vector().bitcast::<u8x64<S>>();
        }
        if last > 0 {
            cells += u32::from(empties.iter().map(|&count| u16::from(count)).sum::<u16>());
        }
        let in_board = u64::MAX >> (self.len.wrapping_neg() % 64);
        let (is_bubble, is_empty) = with_padding(
            rest,
            #[inline(always)]
            |block| classify(simd, block),
        );
        self.bubbles[last] = is_bubble.to_bitmask() & in_board;
        (cells + (self.bubbles[last] | is_empty.to_bitmask() & in_board).count_ones()) as usize
    }
}

/// The bubbles and the empty cells.
#[inline(always)]
fn classify<S: Simd>(simd: S, block: &[u8; 64]) -> (mask8x64<S>, mask8x64<S>) {
    let bytes = u8x64::load_array_ref(simd, block);
    // This moves a to z to the 26 lowest signed values, where one comparison finds them.
    let shifted: i8x64<S> = (bytes + (0x80 - b'a')).bitcast();
    (shifted.simd_lt(i8::MIN + 26), bytes.simd_eq(b'E'))
}

impl TextBoard<'_> {
    /// The bytes that equal the shot's, in `WORDS` words from word `first` on. They may run past
    /// the board, and the shot's cell may be empty, so only those that are also bubbles count.
    #[inline(always)]
    pub(super) fn same_colour<S: Simd, const WORDS: usize, const BYTES: usize>(
        &self,
        simd: S,
        first: usize,
    ) -> [u64; WORDS] {
        let colour = self.text[self.scan.shot];
        with_padding(
            &self.text[first * 64..],
            #[inline(always)]
            |bytes: &[u8; BYTES]| {
                let mut words = [0; WORDS];
                for (word, block) in words.iter_mut().zip(bytes.as_chunks().0) {
                    *word = u8x64::load_array_ref(simd, block).simd_eq(colour).to_bitmask();
                }
                words
            },
        )
    }
}

/// Calls `then` with the first `N` bytes of `text`, padded with zeros if it is shorter.
#[inline(always)]
fn with_padding<const N: usize, T>(text: &[u8], then: impl FnOnce(&[u8; N]) -> T) -> T {
    let padded;
    then(match text.first_chunk() {
        Some(bytes) => bytes,
        None => {
            padded = pad(text);
            &padded
        }
    })
}

#[cold]
fn pad<const N: usize>(bytes: &[u8]) -> [u8; N] {
    let mut padded = [0; N];
    padded[..bytes.len()].copy_from_slice(bytes);
    padded
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::bits::every_instruction_set;
    use crate::text::testing::samples;

    #[test]
    fn finds_the_oracles_bubbles() {
        for sample in samples(200, 1..=100, 2..=100) {
            sample.assert_holds(&sample.scan.bubbles[..sample.scan.words], &sample.field.bubbles());
        }
    }

    #[test]
    fn counts_any_byte_in_any_lane_as_a_cell_only_if_it_is_one() {
        for mut scan in every_instruction_set().map(Scan::new) {
            for (byte, place) in (0..=u8::MAX).flat_map(|byte| (0..140).map(move |at| (byte, at))) {
                let mut text = [b'E'; 140];
                text[place] = byte;
                let is_cell = byte.is_ascii_lowercase() || byte == b'E' || place >= 130;
                assert_eq!(scan.load(&text, 130, 2, 2, Pos::default()), 129 + usize::from(is_cell));
            }
        }
    }

    #[cfg(all(target_arch = "x86_64", feature = "std"))]
    #[test]
    fn the_tests_run_each_instruction_set_up_to_the_one_detected() {
        let rank = |set| match set {
            InstructionSet::Sse2(_) => 1,
            InstructionSet::Sse4_2(_) => 2,
            InstructionSet::Avx2(_) => 3,
            InstructionSet::Avx512(_) => 4,
            _ => panic!("every_instruction_set does not know {set:?}"),
        };
        // No single flag proves an instruction set: a virtual machine may show AVX-512 but hide
        // `xsaves`.
        assert!(every_instruction_set().map(rank).eq(1..=rank(InstructionSet::new())));
    }
}

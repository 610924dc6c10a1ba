//! The flood for boards of any size: passes while they pay, then runs.

use core::ops::Range;

use fearless_simd::Simd;

use super::words::{EMPTY, Words};
use super::{Bits, passes, runs};
use crate::rules::Flood;

pub struct Large<'a, S> {
    simd: S,
    bits: &'a Bits,
}

impl<'a, S: Simd> Large<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, bits: &'a Bits) -> Self {
        Self { simd, bits }
    }

    #[inline(always)]
    pub fn nothing(&self) -> Words {
        EMPTY
    }

    /// Grows `reached`, whose cells are all in the words `seeded`, through `open`.
    #[inline(always)]
    fn flood(&self, open: &Words, reached: &mut Words, seeded: Range<usize>) {
        let Bits { len, stride, shortcuts, .. } = *self.bits;
        let (open, reached) = (&open[..len], &mut reached[..len]);
        if !passes::flood(open, reached, seeded, stride, shortcuts.patience) {
            self.simd.vectorize(
                #[inline(always)]
                || runs::flood(open, reached, stride),
            );
        }
    }
}

impl<S: Simd> Flood for Large<'_, S> {
    type Set = Words;

    #[inline(always)]
    fn group(&self) -> Words {
        let (word, bit) = (self.bits.shot / 64, self.bits.shot % 64);
        let mut group = EMPTY;
        group[word] = self.bits.alike[word] & 1 << bit;
        self.flood(&self.bits.alike, &mut group, word..word + 1);
        group
    }

    #[inline(always)]
    fn loose_without(&self, gone: &Words) -> Words {
        let len = self.bits.len;
        let (mut left, mut held) = (EMPTY, EMPTY);
        for word in 0..len {
            left[word] = self.bits.bubbles[word] & !gone[word];
        }
        let top_row = (1u128 << self.bits.cols) - 1;
        (held[0], held[1]) = (left[0] & top_row as u64, left[1] & (top_row >> 64) as u64);
        self.flood(&left, &mut held, 0..len.min(2));
        for word in 0..len {
            left[word] ^= held[word];
        }
        left
    }

    #[inline(always)]
    fn count(&self, set: &Words) -> usize {
        set[..self.bits.len].iter().map(|word| word.count_ones() as usize).sum()
    }
}

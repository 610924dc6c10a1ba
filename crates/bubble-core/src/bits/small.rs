//! A board of up to 256 bytes is one vector, so all of it takes a step at once.
//!
//! Shifting the vector by the six distances moves every reached cell onto its neighbours:
//!
//! ```text
//!   . . . . .        . . . . .        . # # # .
//!    . . . .          . # # .          # # # #
//!   . . # . .   ->   . # # # .   ->   # # # # #
//!    . . . .          . # # .          # # # #
//! ```

use fearless_simd::{prelude::*, u64x4};

use super::Bits;
use crate::rules::Flood;

pub const WORDS: usize = 4;

/// A step must not jump over a whole word.
#[inline(always)]
pub fn fits(bits: &Bits) -> bool {
    bits.len <= WORDS && bits.stride < 63
}

pub struct Small<'a, S: Simd> {
    simd: S,
    bits: &'a Bits,
}

impl<'a, S: Simd> Small<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, bits: &'a Bits) -> Self {
        Self { simd, bits }
    }

    #[inline(always)]
    pub fn nothing(&self) -> u64x4<S> {
        u64x4::splat(self.simd, 0)
    }

    #[inline(always)]
    fn load(&self, words: &[u64]) -> u64x4<S> {
        u64x4::from_fn(
            self.simd,
            #[inline(always)]
            |i| words[i],
        )
    }

    #[inline(always)]
    fn flood(&self, seeds: u64x4<S>, open: u64x4<S>) -> u64x4<S> {
        let stride = self.bits.stride as u32;
        let mut reached = seeds & open;
        loop {
            let (before, after) =
                (reached.shift_elements_right::<1>(0), reached.shift_elements_left::<1>(0));
            let (on, back) = (reached | reached << 1, reached | reached >> 1);
            let inside = on | back | on << stride | back >> stride;
            let from_before =
                before >> 63 | (before | before << 1) >> (64 - stride) | (before >> 63) << stride;
            let from_after =
                after << 63 | (after | after >> 1) << (64 - stride) | (after << 63) >> stride;
            let next = (inside | from_before | from_after) & open;
            if next.simd_eq(reached).all_true() {
                return reached;
            }
            reached = next;
        }
    }
}

impl<S: Simd> Flood for Small<'_, S> {
    type Set = u64x4<S>;

    #[inline(always)]
    fn group(&self) -> u64x4<S> {
        let shot = self.bits.shot as u64;
        let word = u64x4::load_array(self.simd, [0, 1, 2, 3]).simd_eq(shot / 64);
        let seed = word.select(u64x4::splat(self.simd, 1 << (shot % 64)), self.nothing());
        self.flood(seed, self.load(&self.bits.alike))
    }

    #[inline(always)]
    fn loose_without(&self, gone: &u64x4<S>) -> u64x4<S> {
        let left = self.load(&self.bits.bubbles) & !*gone;
        let top_row = u64x4::load_array(self.simd, [(1 << self.bits.cols) - 1, 0, 0, 0]);
        left ^ self.flood(top_row, left)
    }

    #[inline(always)]
    fn count(&self, set: &u64x4<S>) -> usize {
        set.iter().map(|word| word.count_ones() as usize).sum()
    }
}

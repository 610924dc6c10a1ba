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

use super::{Lattice, words};
use crate::rules::Flood;

pub struct Small<'a, S: Simd> {
    simd: S,
    board: &'a Lattice<'a>,
}

impl<'a, S: Simd> Small<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, board: &'a Lattice<'a>) -> Self {
        Self { simd, board }
    }

    #[inline(always)]
    pub fn nothing(&self) -> u64x4<S> {
        u64x4::splat(self.simd, 0)
    }

    pub fn words<'s>(&self, set: &'s u64x4<S>) -> &'s [u64] {
        set.as_slice()
    }

    /// `word` in one lane, and nothing in the others.
    #[inline(always)]
    fn lane(&self, index: usize, word: u64) -> u64x4<S> {
        let is_lane = u64x4::load_array(self.simd, [0, 1, 2, 3]).simd_eq(index as u64);
        is_lane.select(u64x4::splat(self.simd, word), self.nothing())
    }

    #[inline(always)]
    fn flood(&self, seeds: u64x4<S>, open: u64x4<S>) -> u64x4<S> {
        let stride = self.board.stride as u32;
        let mut reached = seeds & open;
        loop {
            let (before, after) =
                (reached.shift_elements_right::<1>(0), reached.shift_elements_left::<1>(0));
            let from_before = before >> 63 | before >> (63 - stride) | before >> (64 - stride);
            let from_after = after << 63 | after << (63 - stride) | after << (64 - stride);
            let next = (step(reached, stride) | from_before | from_after) & open;
            if next.simd_eq(reached).all_true() {
                return reached;
            }
            reached = step(step(next, stride) & open, stride) & open;
        }
    }
}

/// One step within each word.
#[inline(always)]
fn step<S: Simd>(set: u64x4<S>, stride: u32) -> u64x4<S> {
    let (on, back) = (set | set << 1, set | set >> 1);
    (on | back) | (on << stride | back >> stride)
}

impl<S: Simd> Flood for Small<'_, S> {
    type Set = u64x4<S>;

    #[inline(always)]
    fn group(&self) -> u64x4<S> {
        let mut alike = self.nothing();
        self.board.alike(
            self.simd,
            #[inline(always)]
            |index, word| alike |= self.lane(index, word),
        );
        self.flood(self.lane(self.board.shot / 64, 1 << (self.board.shot % 64)), alike)
    }

    #[inline(always)]
    fn loose_without(&self, gone: &u64x4<S>) -> u64x4<S> {
        let mut bubbles = self.nothing();
        self.board.bubbles(
            self.simd,
            #[inline(always)]
            |index, word| bubbles |= self.lane(index, word),
        );
        let left = bubbles & !*gone;
        left ^ self.flood(self.lane(0, (1 << self.board.cols) - 1), left)
    }

    #[inline(always)]
    fn count(&self, set: &u64x4<S>) -> usize {
        words::count(set.as_slice())
    }
}

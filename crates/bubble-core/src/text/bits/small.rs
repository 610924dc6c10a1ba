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

use super::around::load;
use super::{Lattice, words};
use crate::rules::Flood;

/// Steps within each word are quick, so several are taken for each step between words.
const LOCAL_STEPS: usize = 3;

pub struct Small<'a, S: Simd> {
    simd: S,
    board: Lattice<'a>,
}

impl<'a, S: Simd> Small<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, board: Lattice<'a>) -> Self {
        Self { simd, board }
    }

    #[inline(always)]
    pub fn nothing(&self) -> u64x4<S> {
        u64x4::splat(self.simd, 0)
    }

    pub fn words<'s>(&self, set: &'s u64x4<S>) -> &'s [u64] {
        set.as_slice()
    }

    #[inline(always)]
    fn bubbles(&self) -> u64x4<S> {
        load(self.simd, &self.board.scan.bubbles, 0)
    }

    #[inline(always)]
    fn flood(&self, seeds: u64x4<S>, open: u64x4<S>) -> u64x4<S> {
        let stride = self.board.scan.stride as u32;
        let mut reached = seeds & open;
        loop {
            for _ in 0..LOCAL_STEPS {
                reached = step(reached, stride) & open;
            }
            let (before, after) =
                (reached.shift_elements_right::<1>(0), reached.shift_elements_left::<1>(0));
            let from_before = before >> 63 | (before | before >> 1) >> (63 - stride);
            let from_after = after << 63 | (after | after << 1) << (63 - stride);
            let next = (step(reached, stride) | from_before | from_after) & open;
            if next.simd_eq(reached).all_true() {
                return reached;
            }
            reached = next;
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
        let alike = u64x4::load_array(self.simd, self.board.alike::<S, 4, 256>(self.simd, 0));
        let shot = self.board.scan.shot as u64;
        let is_shots_word = u64x4::load_array(self.simd, [0, 1, 2, 3]).simd_eq(shot / 64);
        let seed = is_shots_word.select(u64x4::splat(self.simd, 1 << (shot % 64)), self.nothing());
        self.flood(seed, alike & self.bubbles())
    }

    #[inline(always)]
    fn loose_without(&self, gone: &u64x4<S>) -> u64x4<S> {
        let left = self.bubbles() & !*gone;
        let top_row = u64x4::load_array(self.simd, [(1 << self.board.scan.cols) - 1, 0, 0, 0]);
        left ^ self.flood(top_row, left)
    }

    #[inline(always)]
    fn count(&self, set: &u64x4<S>) -> usize {
        words::count(set.as_slice())
    }
}

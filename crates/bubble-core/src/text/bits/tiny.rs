//! A board of up to 64 bytes is one word. It floods as a [small](super::small) one does, with no
//! vector to set up and no step between words.
//!
//! ```text
//!   text      a a ⏎ a ⏎
//!   reached   . . . 1 .
//!   a step    1 1 . 1 .      shifted by 1, 2 and 3 each way, and kept to the open cells
//! ```

use fearless_simd::Simd;

use super::{Lattice, Scan};
use crate::rules::Flood;

pub struct Tiny {
    alike: u64,
    bubbles: u64,
    shot: u64,
    top_row: u64,
    stride: usize,
}

impl Tiny {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, board: Lattice<'_>) -> Self {
        let Scan { shot, cols, stride, .. } = *board.scan;
        let ([alike], bubbles) = (board.alike::<S, 1, 64>(simd, 0), board.scan.bubbles[0]);
        Self { alike: alike & bubbles, bubbles, shot: 1 << shot, top_row: (1 << cols) - 1, stride }
    }

    pub fn nothing(&self) -> u64 {
        0
    }

    pub fn words<'s>(&self, set: &'s u64) -> &'s [u64] {
        core::slice::from_ref(set)
    }

    #[inline(always)]
    fn flood(&self, seeds: u64, open: u64) -> u64 {
        let step = |set: u64| {
            let (on, back) = (set | set << 1, set | set >> 1);
            (on | back | on << self.stride | back >> self.stride) & open
        };
        let mut reached = seeds & open;
        loop {
            let next = step(reached);
            reached = step(next);
            if reached == next {
                return reached;
            }
        }
    }
}

impl Flood for Tiny {
    type Set = u64;

    #[inline(always)]
    fn group(&self) -> u64 {
        self.flood(self.shot, self.alike)
    }

    #[inline(always)]
    fn loose_without(&self, gone: &u64) -> u64 {
        let left = self.bubbles & !gone;
        left ^ self.flood(self.top_row, left)
    }

    #[inline(always)]
    fn count(&self, set: &u64) -> usize {
        set.count_ones() as usize
    }
}

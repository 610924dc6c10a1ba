use fearless_simd::Simd;

use super::Lattice;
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
    pub fn new<S: Simd>(simd: S, board: &Lattice<'_>) -> Self {
        let board = Lattice { len: board.len.clamp(1, 64), ..*board };
        let (mut alike, mut bubbles) = (0, 0);
        board.alike(
            simd,
            #[inline(always)]
            |_, word| alike = word,
        );
        board.bubbles(
            simd,
            #[inline(always)]
            |_, word| bubbles = word,
        );
        Self {
            alike,
            bubbles,
            shot: 1 << board.shot,
            top_row: (1 << board.cols) - 1,
            stride: board.stride,
        }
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

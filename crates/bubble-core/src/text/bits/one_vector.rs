//! A board of up to 256 bytes is a bitboard of one vector, which floods by dilation.
//!
//! Shifting the vector by the six distances moves every reached cell onto its neighbours at once:
//!
//! ```text
//!   . . . . .        . . . . .        . # # # .
//!    . . . .          . # # .          # # # #
//!   . . # . .   ->   . # # # .   ->   # # # # #
//!    . . . .          . # # .          # # # #
//! ```

use fearless_simd::{prelude::*, u64x4};

use super::neighbours::load;
use super::{BitFlood, TextBoard, words};
use crate::rules::Flood;
#[cfg(test)]
use crate::text::testing::{Method, record};

/// Dilating within each word is cheap, so this many such steps are taken for each step across
/// words.
const LOCAL_STEPS: usize = 3;

pub struct OneVector<'a, S: Simd> {
    simd: S,
    board: TextBoard<'a>,
}

impl<'a, S: Simd> OneVector<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, board: TextBoard<'a>) -> Self {
        #[cfg(test)]
        record(Method::OneVector);
        Self { simd, board }
    }

    #[inline(always)]
    fn bubbles(&self) -> u64x4<S> {
        load(self.simd, &self.board.scan.bubbles, 0)
    }

    #[inline(always)]
    fn reach(&self, seeds: u64x4<S>, open: u64x4<S>) -> u64x4<S> {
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

/// One step of dilation that does not cross from one word to another.
#[inline(always)]
fn step<S: Simd>(set: u64x4<S>, stride: u32) -> u64x4<S> {
    let (on, back) = (set | set << 1, set | set >> 1);
    (on | back) | (on << stride | back >> stride)
}

impl<S: Simd> Flood for OneVector<'_, S> {
    type Set = u64x4<S>;

    #[inline(always)]
    fn group(&self) -> u64x4<S> {
        let same_colour =
            u64x4::load_array(self.simd, self.board.same_colour::<S, 4, 256>(self.simd, 0));
        let shot = self.board.scan.shot as u64;
        let is_shots_word = u64x4::load_array(self.simd, [0, 1, 2, 3]).simd_eq(shot / 64);
        let seed = is_shots_word.select(u64x4::splat(self.simd, 1 << (shot % 64)), self.empty());
        self.reach(seed, same_colour & self.bubbles())
    }

    #[inline(always)]
    fn floating_without(&self, gone: &u64x4<S>) -> u64x4<S> {
        let left = self.bubbles() & !*gone;
        let top_row = u64x4::load_array(self.simd, [(1 << self.board.scan.cols) - 1, 0, 0, 0]);
        left ^ self.reach(top_row, left)
    }

    #[inline(always)]
    fn count(&self, set: &u64x4<S>) -> usize {
        words::count(set.as_slice())
    }
}

impl<S: Simd> BitFlood for OneVector<'_, S> {
    #[inline(always)]
    fn empty(&self) -> u64x4<S> {
        u64x4::splat(self.simd, 0)
    }

    fn words<'s>(&self, set: &'s u64x4<S>) -> &'s [u64] {
        set.as_slice()
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;
    use crate::text::testing::{methods_for, samples};

    #[test]
    fn agrees_with_the_oracle() {
        let shapes = samples(500, 1..=50, 2..=12).chain(samples(300, 1..=6, 13..=62));
        for sample in shapes.filter(|sample| sample.len <= 256 && sample.board().is_narrow()) {
            let (set, board) = (sample.scan.instruction_set, sample.board());
            dispatch!(set, simd => sample.check(&OneVector::new(simd, board)));
        }
    }

    #[test]
    fn takes_a_games_board() {
        for size in [(12, 8), (15, 16), (4, 62)] {
            assert_eq!(methods_for(size, (0, 0), |_, _| b'a'), [Method::OneVector]);
        }
    }
}

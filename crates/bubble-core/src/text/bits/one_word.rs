//! A board of up to 64 bytes is a bitboard of one word. It floods by dilation, as
//! [one vector](super::one_vector) does, with no vector to set up and no step between words.
//!
//! ```text
//!   text      a a ⏎ a ⏎
//!   reached   . . . 1 .
//!   a step    1 1 . 1 .      shifted by 1, 2 and 3 each way, and kept to the open cells
//! ```

use fearless_simd::Simd;

use super::{BitFlood, Scan, TextBoard};
use crate::rules::Flood;
#[cfg(test)]
use crate::text::testing::{Method, record};

pub struct OneWord {
    same_colour: u64,
    bubbles: u64,
    shot: u64,
    top_row: u64,
    stride: usize,
}

impl OneWord {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, board: TextBoard<'_>) -> Self {
        #[cfg(test)]
        record(Method::OneWord);
        let Scan { shot, cols, stride, .. } = *board.scan;
        let ([same_colour], bubbles) =
            (board.same_colour::<S, 1, 64>(simd, 0), board.scan.bubbles[0]);
        Self {
            same_colour: same_colour & bubbles,
            bubbles,
            shot: 1 << shot,
            top_row: (1 << cols) - 1,
            stride,
        }
    }

    #[inline(always)]
    fn reach(&self, seeds: u64, open: u64) -> u64 {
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

impl Flood for OneWord {
    type Set = u64;

    #[inline(always)]
    fn group(&self) -> u64 {
        self.reach(self.shot, self.same_colour)
    }

    #[inline(always)]
    fn floating_without(&self, gone: &u64) -> u64 {
        let left = self.bubbles & !gone;
        left ^ self.reach(self.top_row, left)
    }

    #[inline(always)]
    fn count(&self, set: &u64) -> usize {
        set.count_ones() as usize
    }
}

impl BitFlood for OneWord {
    fn empty(&self) -> u64 {
        0
    }

    fn words<'s>(&self, set: &'s u64) -> &'s [u64] {
        core::slice::from_ref(set)
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;
    use crate::text::testing::{methods_for, samples};

    #[test]
    fn agrees_with_the_oracle() {
        let shapes = samples(500, 1..=16, 2..=9).chain(samples(200, 1..=2, 10..=62));
        for sample in shapes.filter(|sample| sample.len <= 64 && sample.board().is_narrow()) {
            let (set, board) = (sample.scan.instruction_set, sample.board());
            dispatch!(set, simd => sample.check(&OneWord::new(simd, board)));
        }
    }

    #[test]
    fn takes_a_board_of_up_to_64_bytes() {
        assert_eq!(methods_for((3, 3), (0, 0), |_, _| b'a'), [Method::OneWord]);
        assert_eq!(methods_for((2, 31), (0, 0), |_, _| b'a'), [Method::OneWord]);
        assert_eq!(methods_for((2, 32), (0, 0), |_, _| b'a'), [Method::OneVector]);
    }
}

//! The flood for boards of any size. It tries the cheap methods first.

use core::ops::Range;

use fearless_simd::{prelude::*, u64x4};

use super::labelling::{self, Spread};
use super::neighbours::{load, vectors};
use super::raster_fill::{pass, reverse_seeds};
use super::words::{self, MARGIN};
use super::{BitFlood, TextBoard, source_count, text_bfs};
use crate::rules::Flood;
#[cfg(test)]
use crate::text::testing::{Method, record};

/// On a board of fewer words than this, [`text_bfs`] saves no time.
const TEXT_BFS_MIN_WORDS: usize = 32;
/// The fixed cost of a round, in words. A round is one forward pass and one backward pass.
const ROUND_COST: usize = 12;
/// Labelling takes over once the slow rounds have cost this many words, plus half of the board's.
const PASS_BUDGET: usize = 2 * ROUND_COST;

/// The array length `N` for a board of up to `words` words. Two lengths are in use, because zeroing
/// the arrays for 100×100 would take longer than flooding a small board.
pub const fn capacity(words: usize) -> usize {
    words + 2 * MARGIN
}

pub struct AnySize<'a, S, const N: usize> {
    simd: S,
    board: TextBoard<'a>,
}

/// A bitboard with an empty margin at each end, and the number of its bits that are set.
pub struct Bitboard<const N: usize> {
    words: [u64; N],
    count: usize,
}

impl<'a, S: Simd, const N: usize> AnySize<'a, S, N> {
    #[inline(always)]
    pub fn new(simd: S, board: TextBoard<'a>) -> Self {
        #[cfg(test)]
        record(Method::AnySize { capacity: N });
        Self { simd, board }
    }

    #[inline(always)]
    fn span(&self) -> Range<usize> {
        MARGIN..MARGIN + self.board.scan.words
    }

    #[inline(always)]
    fn has_few_sources(&self, most: u32, set: &[u64; N]) -> bool {
        source_count::at_most(self.simd, most, set, self.span(), self.board.scan.stride)
    }

    /// Removes from `unreached` every cell that is connected to `seeds`. Those are the two words
    /// that start at word `first`.
    #[inline(always)]
    fn reach(&self, unreached: &mut [u64; N], first: usize, seeds: [u64; 2]) {
        let (simd, stride, span) = (self.simd, self.board.scan.stride, self.span());
        #[cfg(test)]
        record(Method::RasterFill);
        let (mut frontier, mut seeded) = ([0; N], first..first + 2);
        frontier[seeded.clone()].copy_from_slice(&seeds);

        let mut budget = PASS_BUDGET + span.len() / 2;
        let (mut left, mut gained, mut cost) = (None, 0, 0);
        loop {
            let forward = pass::<false>(unreached, &mut frontier, seeded, stride);
            seeded = reverse_seeds::<true, S>(
                simd,
                unreached,
                &mut frontier,
                forward.words.clone(),
                stride,
            );
            if seeded.is_empty() {
                return;
            }

            // A round counts as slow, and uses up budget, if it reached under a third of the cells
            // that were left.
            (gained, cost) = (gained + forward.gained, cost + forward.words.len());
            let now_left =
                left.map_or_else(|| words::count(&unreached[span.clone()]), |left| left - gained);
            left = Some(now_left);
            budget = budget.saturating_sub(if 2 * gained < now_left { cost } else { 0 });
            if budget == 0 {
                return self.finish_by_labelling(unreached, &mut frontier);
            }

            let backward = pass::<true>(unreached, &mut frontier, seeded, stride);
            seeded = reverse_seeds::<false, S>(
                simd,
                unreached,
                &mut frontier,
                backward.words.clone(),
                stride,
            );
            if seeded.is_empty() {
                return;
            }
            (gained, cost) = (backward.gained, backward.words.len() + ROUND_COST);
        }
    }

    #[inline(never)]
    fn finish_by_labelling(&self, unreached: &mut [u64; N], seeds: &mut [u64; N]) {
        let (simd, stride, span) = (self.simd, self.board.scan.stride, self.span());
        #[cfg(test)]
        record(Method::Labelling);
        simd.vectorize(
            #[inline(always)]
            || match labelling::spread(simd, unreached, seeds, span.clone(), stride) {
                Spread::Everywhere => unreached[span].fill(0),
                Spread::Seeded => _ = pass::<false>(unreached, seeds, span, stride),
            },
        );
    }
}

impl<S: Simd, const N: usize> Flood for AnySize<'_, S, N> {
    type Set = Bitboard<N>;

    #[inline(always)]
    fn group(&self) -> Bitboard<N> {
        let (mut group, span, shot) = (self.empty(), self.span(), self.board.scan.shot);
        let words = &mut group.words[span.clone()];
        if span.len() >= TEXT_BFS_MIN_WORDS
            && let Some(count) = text_bfs::group(self.board, words)
        {
            #[cfg(test)]
            record(Method::TextBfs);
            group.count = count;
            return group;
        }

        for at in vectors(span.clone()) {
            let same_colour = u64x4::load_array(
                self.simd,
                self.board.same_colour::<S, 4, 256>(self.simd, at - MARGIN),
            );
            (same_colour & load(self.simd, &self.board.scan.bubbles, at - MARGIN))
                .store_slice(&mut group.words[at..at + 4]);
        }
        group.words[span.end..span.end + 4].fill(0);
        if !self.has_few_sources(1, &group.words) {
            let mut unreached = group.words;
            self.reach(&mut unreached, MARGIN + shot / 64, [1 << (shot % 64), 0]);
            for word in span {
                group.words[word] ^= unreached[word];
            }
        }
        group.count = words::count(self.words(&group));
        group
    }

    #[inline(always)]
    fn floating_without(&self, gone: &Bitboard<N>) -> Bitboard<N> {
        let mut floating = self.empty();
        let (words, gone) = (&mut floating.words[self.span()], self.words(gone));
        for ((word, bubbles), gone) in words.iter_mut().zip(&self.board.scan.bubbles).zip(gone) {
            *word = bubbles & !gone;
        }

        let top_row = words::extract(&floating.words[MARGIN..], 0, self.board.scan.cols);
        if self.has_few_sources((top_row & !(top_row << 1)).count_ones(), &floating.words) {
            floating.words.fill(0);
        } else {
            self.reach(&mut floating.words, MARGIN, [top_row as u64, (top_row >> 64) as u64]);
            floating.count = words::count(self.words(&floating));
        }
        floating
    }

    #[inline(always)]
    fn count(&self, set: &Bitboard<N>) -> usize {
        set.count
    }
}

impl<S: Simd, const N: usize> BitFlood for AnySize<'_, S, N> {
    #[inline(always)]
    fn empty(&self) -> Bitboard<N> {
        Bitboard { words: [0; N], count: 0 }
    }

    #[inline(always)]
    fn words<'s>(&self, set: &'s Bitboard<N>) -> &'s [u64] {
        &set.words[self.span()]
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;
    use crate::text::bits::MAX_WORDS;
    use crate::text::testing::{methods_for, samples};

    #[test]
    fn agrees_with_the_oracle() {
        let largest = samples(20, 100..=100, 100..=100);
        for sample in
            samples(100, 1..=100, 2..=100).chain(samples(200, 1..=12, 2..=100)).chain(largest)
        {
            dispatch!(sample.scan.instruction_set, simd => {
                sample.check(&AnySize::<_, { capacity(MAX_WORDS) }>::new(simd, sample.board()));
                if sample.span().len() <= 16 {
                    sample.check(&AnySize::<_, { capacity(16) }>::new(simd, sample.board()));
                }
            });
        }
    }

    #[test]
    fn a_middling_board_gets_the_small_arrays() {
        for (size, words) in
            [((2, 63), 16), ((10, 100), 16), ((100, 6), 16), ((11, 100), MAX_WORDS)]
        {
            let first = methods_for(size, (0, 0), |_, _| b'a')[0];
            assert_eq!(first, Method::AnySize { capacity: capacity(words) });
        }
    }
}

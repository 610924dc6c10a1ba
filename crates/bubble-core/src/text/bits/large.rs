//! The flood for boards of any size. It tries the cheap methods first.

use core::ops::Range;

use fearless_simd::{prelude::*, u64x4};

use super::around::{load, vectors};
use super::passes::{pass, turn};
use super::runs::{self, Spread};
use super::words::{self, MARGIN};
use super::{Lattice, nearby, sources};
use crate::rules::Flood;

/// The work that passes may do in vain, in sixteenths of a pass over the board and four rounds.
pub const PATIENCE: u32 = 8;
/// What a round of passes costs besides the words that it visits.
const ROUND_COST: usize = 12;

/// The `N` for boards of up to `words`. Clearing the room for 100×100 would swamp a smaller board.
pub const fn room(words: usize) -> usize {
    words + 2 * MARGIN
}

pub struct Large<'a, S, const N: usize> {
    simd: S,
    board: Lattice<'a>,
}

pub struct Set<const N: usize> {
    words: [u64; N],
    count: usize,
}

impl<'a, S: Simd, const N: usize> Large<'a, S, N> {
    #[inline(always)]
    pub fn new(simd: S, board: Lattice<'a>) -> Self {
        Self { simd, board }
    }

    #[inline(always)]
    pub fn nothing(&self) -> Set<N> {
        Set { words: [0; N], count: 0 }
    }

    #[inline(always)]
    pub fn words<'s>(&self, set: &'s Set<N>) -> &'s [u64] {
        &set.words[self.span()]
    }

    #[inline(always)]
    fn span(&self) -> Range<usize> {
        MARGIN..MARGIN + self.board.scan.words
    }

    #[inline(always)]
    fn has_few_sources(&self, most: u32, set: &[u64; N]) -> bool {
        self.board.scan.shortcuts.sources
            && sources::at_most(self.simd, most, set, self.span(), self.board.scan.stride)
    }

    /// Takes from `rest` all that is connected to `seeds`, which lie from word `first` on.
    #[inline(always)]
    fn flood(&self, rest: &mut [u64; N], first: usize, seeds: [u64; 2]) {
        let (simd, stride, span) = (self.simd, self.board.scan.stride, self.span());
        let (mut front, mut seeded) = ([0; N], first..first + 2);
        front[seeded.clone()].copy_from_slice(&seeds);

        let mut credit = (span.len() + 4 * ROUND_COST) as u64
            * u64::from(self.board.scan.shortcuts.patience)
            / 16;
        let (mut left, mut gained, mut cost) = (None, 0, 0);
        loop {
            let on = pass::<false>(rest, &mut front, seeded, stride);
            seeded = turn::<true, S>(simd, rest, &mut front, on.words.clone(), stride);
            if seeded.is_empty() {
                return;
            }

            // A round is free if it takes a third of what was left.
            (gained, cost) = (gained + on.gained, cost + on.words.len());
            let now_left =
                left.map_or_else(|| words::count(&rest[span.clone()]), |left| left - gained);
            left = Some(now_left);
            credit = credit.saturating_sub(if 2 * gained < now_left { cost as u64 } else { 0 });
            if credit == 0 {
                return self.finish(rest, &mut front);
            }

            let back = pass::<true>(rest, &mut front, seeded, stride);
            seeded = turn::<false, S>(simd, rest, &mut front, back.words.clone(), stride);
            if seeded.is_empty() {
                return;
            }
            (gained, cost) = (back.gained, back.words.len() + ROUND_COST);
        }
    }

    #[inline(never)]
    fn finish(&self, rest: &mut [u64; N], seeds: &mut [u64; N]) {
        let (simd, stride, span) = (self.simd, self.board.scan.stride, self.span());
        simd.vectorize(
            #[inline(always)]
            || match runs::spread(simd, rest, seeds, span.clone(), stride) {
                Spread::Everywhere => rest[span].fill(0),
                Spread::Seeded => _ = pass::<false>(rest, seeds, span, stride),
            },
        );
    }
}

impl<S: Simd, const N: usize> Flood for Large<'_, S, N> {
    type Set = Set<N>;

    #[inline(always)]
    fn group(&self) -> Set<N> {
        let (mut group, span, shot) = (self.nothing(), self.span(), self.board.scan.shot);
        let words = &mut group.words[span.clone()];
        if span.len() >= self.board.scan.shortcuts.nearby_from
            && let Some(count) = nearby::group(self.board, words)
        {
            group.count = count;
            return group;
        }

        for at in vectors(span.clone()) {
            let alike =
                u64x4::load_array(self.simd, self.board.alike::<S, 4, 256>(self.simd, at - MARGIN));
            (alike & load(self.simd, &self.board.scan.bubbles, at - MARGIN))
                .store_slice(&mut group.words[at..at + 4]);
        }
        group.words[span.end..span.end + 4].fill(0);
        if !self.has_few_sources(1, &group.words) {
            let mut rest = group.words;
            self.flood(&mut rest, MARGIN + shot / 64, [1 << (shot % 64), 0]);
            for word in span {
                group.words[word] ^= rest[word];
            }
        }
        group.count = words::count(self.words(&group));
        group
    }

    #[inline(always)]
    fn loose_without(&self, gone: &Set<N>) -> Set<N> {
        let mut loose = self.nothing();
        let (words, gone) = (&mut loose.words[self.span()], self.words(gone));
        for ((word, bubbles), gone) in words.iter_mut().zip(&self.board.scan.bubbles).zip(gone) {
            *word = bubbles & !gone;
        }

        let top_row = words::extract(&loose.words[MARGIN..], 0, self.board.scan.cols);
        if top_row == 0 {
            loose.count = words::count(self.words(&loose));
        } else if self.has_few_sources((top_row & !(top_row << 1)).count_ones(), &loose.words) {
            loose.words.fill(0);
        } else {
            self.flood(&mut loose.words, MARGIN, [top_row as u64, (top_row >> 64) as u64]);
            loose.count = words::count(self.words(&loose));
        }
        loose
    }

    #[inline(always)]
    fn count(&self, set: &Set<N>) -> usize {
        set.count
    }
}

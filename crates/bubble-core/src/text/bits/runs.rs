//! Flooding by union-find over runs, at a cost that does not depend on how a path winds.
//!
//! Number the runs in reading order. A run takes the label of the first run that it touches above,
//! so only a birth makes a label, and only a merge joins two. Where nothing [forks](super::forks),
//! each run hangs from the one a fixed `lag` before it, and whole rows of labels are copied at once.
//!
//! ```text
//!   1 . 2 . 3          run     1 2 3 4 5 6 7 8
//!    4 . 5 . 6         label   1 2 3 1 2 3 1 3       The lag is 3, and 2 after the merge,
//!   . 7 7 . 8                                        which joins labels 1 and 2.
//! ```

use core::ops::Range;

use fearless_simd::prelude::*;

use super::around::{Around, vectors};
use super::forks::ForkFinder;
use super::labels::Labels;
use super::words::each_bit;

/// The number of the run that stands for all that is reached already.
const REACHED: usize = 0;

pub enum Spread {
    Everywhere,
    Seeded,
}

/// Adds to `seeds` enough cells for one forward pass to reach all of `open` that is connected to
/// them. If that is all of `open`, it says so instead.
#[inline(always)]
pub fn spread<S: Simd, const N: usize>(
    simd: S,
    open: &[u64; N],
    seeds: &mut [u64; N],
    words: Range<usize>,
    stride: usize,
) -> Spread {
    let mut labels = Labels::<N>::new();
    let mut runs = Runs { starts: [0; N], before: [0; N], sources: [0; N] };
    let mut apart = runs.label(simd, open, words.clone(), stride, &mut labels);
    for word in words.clone() {
        for cell in each_bit(seeds[word]) {
            apart -= usize::from(labels.join(REACHED, runs.number(word, cell)));
        }
    }
    if apart == 0 {
        return Spread::Everywhere;
    }
    for word in words {
        for cell in each_bit(runs.sources[word]) {
            let is_reached = labels.root(runs.number(word, cell)) == REACHED;
            seeds[word] |= if is_reached { cell } else { 0 };
        }
    }
    Spread::Seeded
}

struct Runs<const N: usize> {
    /// For each word: the first cells of its runs, how many runs start before it, and its
    /// [sources](super::sources).
    starts: [u64; N],
    before: [usize; N],
    sources: [u64; N],
}

impl<const N: usize> Runs<N> {
    /// The number of the run that holds `cell`.
    #[inline(always)]
    fn number(&self, word: usize, cell: u64) -> usize {
        self.before[word] + up_to(cell, self.starts[word])
    }

    /// Labels every run of `open`, and counts the separate pieces.
    #[inline(always)]
    fn label<S: Simd>(
        &mut self,
        simd: S,
        open: &[u64; N],
        words: Range<usize>,
        stride: usize,
        labels: &mut Labels<N>,
    ) -> usize {
        let count = |bits: u64| bits.count_ones() as usize;
        let mut finder = ForkFinder::new(simd);
        // How many runs have started, in the word's own rows and in those a row above it.
        let (mut runs, mut uppers) = (0, 0);
        // How many have been born or touched, and how many of those are labelled.
        let (mut settled, mut labelled) = (0, 0);
        let (mut lag, mut pieces) = (0, 0);

        for at in vectors(words) {
            let around = Around::new::<false>(simd, open, at, stride);
            let forks = finder.feed(&around);
            let (starts, upper_starts) =
                (around.here & !around.left, around.up_right & !around.up_left);
            let (widening, narrowing) = (forks.births | forks.splits, forks.deaths | forks.merges);
            starts.store_slice(&mut self.starts[at..at + 4]);
            around.sources().store_slice(&mut self.sources[at..at + 4]);

            for lane in 0..4 {
                let (starts, upper_starts, contacts) =
                    (starts[lane], upper_starts[lane], forks.contacts[lane]);
                if widening[lane] | narrowing[lane] != 0 {
                    labels.hand_down(labelled + 1..settled + 1, lag);
                    labels.start_pieces(settled + 1);
                    let settles = contacts | forks.births[lane];
                    labels.inherit(settled + 1, uppers, contacts, |cells| {
                        (short_of(cells, settles), up_to(cells, upper_starts))
                    });
                    pieces += count(forks.births[lane]);
                    for cell in each_bit(forks.merges[lane]) {
                        let run = runs + up_to(cell, starts);
                        let upper = uppers + up_to(cell, upper_starts);
                        pieces -= usize::from(labels.join(run, upper));
                    }
                    lag = lag + count(widening[lane]) - count(narrowing[lane]);
                    settled += count(forks.births[lane]);
                    labelled = settled + count(contacts);
                }
                self.before[at + lane] = runs;
                runs += count(starts);
                uppers += count(upper_starts);
                settled += count(contacts);
            }
        }
        labels.hand_down(labelled + 1..settled + 1, lag);
        pieces
    }
}

/// How many of `bits` are at or before the first of `cells`. With no cells, all are.
#[inline(always)]
fn up_to(cells: u64, bits: u64) -> usize {
    (bits & (cells ^ cells.wrapping_sub(1))).count_ones() as usize
}

/// How many of `bits` are before the first of `cells`. With no cells, all are.
#[inline(always)]
fn short_of(cells: u64, bits: u64) -> usize {
    (bits & !cells & cells.wrapping_sub(1)).count_ones() as usize
}

//! Flooding by union-find over runs, at a cost that does not depend on how a path winds.
//!
//! Number the runs in reading order. While nothing [forks](super::forks), each run hangs from the
//! run a fixed `lag` before it, so labels are handed down by copying a block of them:
//!
//! ```text
//!   1 . 2 . 3          run     1 2 3 4 5 6 7 8
//!    4 . 5 . 6         label   1 2 3 1 2 3 1 3       The lag is 3, and 2 after the merge,
//!   . 7 7 . 8                                        which joins labels 1 and 2.
//! ```
//!
//! Only a birth makes a label, and only a merge joins two.

use core::ops::Range;

use fearless_simd::prelude::*;

use super::around::{Around, is_empty, vectors};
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
    let mut room = [[0; 32]; N];
    let mut runs = Runs {
        labels: Labels(room.as_flattened_mut()),
        starts: [0; N],
        before: [0; N],
        sources: [0; N],
    };
    let mut apart = runs.label(simd, open, words.clone(), stride);

    for word in words.clone() {
        for cell in each_bit(seeds[word]) {
            apart -= usize::from(runs.labels.join(REACHED, runs.number(word, cell)));
        }
    }
    if apart == 0 {
        return Spread::Everywhere;
    }
    for word in words {
        for cell in each_bit(runs.sources[word]) {
            let is_reached = runs.labels.root(runs.number(word, cell)) == REACHED;
            seeds[word] |= if is_reached { cell } else { 0 };
        }
    }
    Spread::Seeded
}

struct Runs<'a, const N: usize> {
    labels: Labels<'a>,
    /// For each word: the first cells of its runs, how many runs start before it, and its
    /// [sources](super::sources).
    starts: [u64; N],
    before: [u16; N],
    sources: [u64; N],
}

impl<const N: usize> Runs<'_, N> {
    /// The number of the run that holds `cell`.
    #[inline(always)]
    fn number(&self, word: usize, cell: u64) -> usize {
        usize::from(self.before[word])
            + (self.starts[word] & (cell | (cell - 1))).count_ones() as usize
    }

    /// Labels every run of `open`, and counts the separate pieces.
    #[inline(always)]
    fn label<S: Simd>(
        &mut self,
        simd: S,
        open: &[u64; N],
        words: Range<usize>,
        stride: usize,
    ) -> usize {
        let mut finder = ForkFinder::new(simd);
        let (mut runs, mut labelled, mut lag, mut pieces) = (0, 1, 0, 0);
        // Merges wait here, so that the loop over events has no branch on their kind.
        let (mut merges, mut waiting) = ([(0, 0); 256], 0u8);

        for at in vectors(words) {
            let around = Around::new::<false>(simd, open, at, stride);
            let (forks, starts) = (finder.feed(&around), around.here & !around.left);
            starts.store_slice(&mut self.starts[at..at + 4]);
            around.sources().store_slice(&mut self.sources[at..at + 4]);
            for (before, starts) in self.before[at..at + 4].iter_mut().zip(starts.to_array()) {
                *before = runs;
                runs += starts.count_ones() as u16;
            }

            let widening = forks.births | forks.splits;
            let events = widening | forks.deaths | forks.merges;
            if is_empty(events) {
                continue;
            }
            for lane in 0..4 {
                let (starts, before) = (starts[lane], usize::from(self.before[at + lane]));
                let (births, widening, merged) =
                    (forks.births[lane], widening[lane], forks.merges[lane]);
                for event in each_bit(events[lane]) {
                    let run = before + (starts & (event - 1)).count_ones() as usize;
                    self.labels.hand_down(labelled, run + 1, lag);
                    labelled = run + 1;
                    self.labels.0[run + usize::from(births & event == 0)] = run as u16;
                    merges[usize::from(waiting)] = (run as u16, (labelled - lag) as u16);
                    waiting += u8::from(merged & event != 0);
                    lag = lag + 2 * usize::from(widening & event != 0) - 1;
                }
                pieces += births.count_ones() as usize;
            }
            if waiting >= 127 {
                pieces -= self.labels.join_all(&merges[..core::mem::take(&mut waiting).into()]);
            }
        }
        self.labels.hand_down(labelled, usize::from(runs) + 1, lag);
        pieces - self.labels.join_all(&merges[..waiting.into()])
    }
}

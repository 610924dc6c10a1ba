//! Run-based connected-component labelling, whose cost does not depend on how a path winds.
//!
//! A run is a stretch of open cells in one row, and runs are numbered in reading order. A run takes
//! the label of the first run that it touches above. So only a birth makes a new label, and only a
//! merge joins two; [`junctions`](super::junctions) defines both. Between junctions, each run hangs
//! from the run that is a fixed number, the `lag`, before it. That lets whole rows of labels be
//! copied at once.
//!
//! ```text
//!   1 . 2 . 3          run     1 2 3 4 5 6 7 8
//!    4 . 5 . 6         label   1 2 3 1 2 3 1 3       The lag is 3, and 2 after the merge,
//!   . 7 7 . 8                                        which joins labels 1 and 2.
//! ```

use core::ops::Range;

use fearless_simd::prelude::*;

use super::junctions::JunctionFinder;
use super::neighbours::{Neighbours, vectors};
use super::union_find::UnionFind;
use super::words::each_bit;
#[cfg(test)]
use crate::text::testing::{Method, record};

/// The label of everything that the seeds have reached. Real runs are numbered from 1.
const REACHED: usize = 0;

pub enum Spread {
    /// The seeds reach every open cell.
    Everywhere,
    /// More seeds were added, and one forward pass will finish the flood.
    Seeded,
}

/// Adds enough cells to `seeds` for one forward pass to reach every cell of `open` that is
/// connected to them. If all of `open` is connected, it returns [`Spread::Everywhere`] instead.
#[inline(always)]
pub fn spread<S: Simd, const N: usize>(
    simd: S,
    open: &[u64; N],
    seeds: &mut [u64; N],
    words: Range<usize>,
    stride: usize,
) -> Spread {
    let mut labels = UnionFind::<N>::new();
    let mut runs = Runs { starts: [0; N], before: [0; N], sources: [0; N] };
    let mut unreached = runs.label(simd, open, words.clone(), stride, &mut labels);
    for word in words.clone() {
        for cell in each_bit(seeds[word]) {
            unreached -= usize::from(labels.union(REACHED, runs.number(word, cell)));
        }
    }
    if unreached == 0 {
        return Spread::Everywhere;
    }
    for word in words {
        for cell in each_bit(runs.sources[word]) {
            let is_reached = labels.find(runs.number(word, cell)) == REACHED;
            seeds[word] |= if is_reached { cell } else { 0 };
        }
    }
    Spread::Seeded
}

struct Runs<const N: usize> {
    /// For each word: the first cells of its runs, how many runs start before it, and its
    /// [sources](super::source_count).
    starts: [u64; N],
    before: [usize; N],
    sources: [u64; N],
}

impl<const N: usize> Runs<N> {
    /// The number of the run that holds `cell`.
    #[inline(always)]
    fn number(&self, word: usize, cell: u64) -> usize {
        self.before[word] + count_through(cell, self.starts[word])
    }

    /// Labels every run of `open`, and counts the components.
    #[inline(always)]
    fn label<S: Simd>(
        &mut self,
        simd: S,
        open: &[u64; N],
        words: Range<usize>,
        stride: usize,
        labels: &mut UnionFind<N>,
    ) -> usize {
        let count = |bits: u64| bits.count_ones() as usize;
        let mut finder = JunctionFinder::new(simd);
        // The number of runs that start before this word, and before the position one row above it.
        let (mut runs, mut uppers) = (0, 0);
        // A run is placed once its first contact above, or its lack of one, is known. Placed runs
        // are labelled in bulk, at the next junction.
        let (mut placed, mut labelled) = (0, 0);
        let (mut lag, mut components) = (0, 0);

        for at in vectors(words) {
            let neighbours = Neighbours::new::<false>(simd, open, at, stride);
            let junctions = finder.feed(&neighbours);
            let (starts, upper_starts) =
                (neighbours.here & !neighbours.left, neighbours.up_right & !neighbours.up_left);
            let (widening, narrowing) =
                (junctions.births | junctions.splits, junctions.deaths | junctions.merges);
            starts.store_slice(&mut self.starts[at..at + 4]);
            neighbours.sources().store_slice(&mut self.sources[at..at + 4]);

            for lane in 0..4 {
                let (starts, upper_starts, contacts) =
                    (starts[lane], upper_starts[lane], junctions.contacts[lane]);
                if widening[lane] | narrowing[lane] != 0 {
                    #[cfg(test)]
                    record(Method::Junction);
                    labels.copy_down(labelled + 1..placed + 1, lag);
                    labels.make_sets(placed + 1);
                    let places = contacts | junctions.births[lane];
                    labels.inherit(placed + 1, uppers, contacts, |cell| {
                        (count_before(cell, places), count_through(cell, upper_starts))
                    });
                    components += count(junctions.births[lane]);
                    for cell in each_bit(junctions.merges[lane]) {
                        let run = runs + count_through(cell, starts);
                        let upper = uppers + count_through(cell, upper_starts);
                        components -= usize::from(labels.union(run, upper));
                    }
                    lag = lag + count(widening[lane]) - count(narrowing[lane]);
                    placed += count(junctions.births[lane]);
                    labelled = placed + count(contacts);
                }
                self.before[at + lane] = runs;
                runs += count(starts);
                uppers += count(upper_starts);
                placed += count(contacts);
            }
        }
        labels.copy_down(labelled + 1..placed + 1, lag);
        components
    }
}

/// How many of `bits` are at or before the single bit `cell`.
#[inline(always)]
fn count_through(cell: u64, bits: u64) -> usize {
    (bits & (cell | (cell - 1))).count_ones() as usize
}

/// How many of `bits` are before the single bit `cell`.
#[inline(always)]
fn count_before(cell: u64, bits: u64) -> usize {
    (bits & (cell - 1)).count_ones() as usize
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;
    use crate::text::bits::raster_fill::pass;
    use crate::text::testing::{methods_for, samples};

    #[test]
    fn one_pass_from_its_seeds_leaves_what_the_oracle_finds_floating() {
        for sample in samples(200, 1..=100, 2..=100).chain(samples(100, 1..=100, 2..=8)) {
            let (field, stride, bubbles) =
                (&sample.field, sample.scan.stride, sample.field.bubbles());
            let mut open = sample.bitboard(&bubbles);
            let mut seeds =
                sample.bitboard(&bubbles[..bubbles.partition_point(|cell| cell.0 == 0)]);
            let (set, span) = (sample.scan.instruction_set, sample.span());
            let spread = dispatch!(set, simd => spread(simd, &open, &mut seeds, span, stride));
            let floating = field.floating(&[]);
            assert_eq!(matches!(spread, Spread::Everywhere), floating.is_empty(), "{field:?}");
            if !floating.is_empty() {
                pass::<false>(&mut open, &mut seeds, sample.span(), stride);
                sample.assert_holds(&open[sample.span()], &floating);
            }
        }
    }

    #[test]
    fn takes_a_winding_path_and_skips_its_straight_rows() {
        let snake = |row: usize, col: usize| match (row, col % 4) {
            (_, 0 | 2) | (98, 1) | (0, 3) => b'a',
            _ => b'E',
        };
        let methods = methods_for((99, 100), (0, 0), snake);
        assert_eq!(methods[1..3], [Method::RasterFill, Method::Labelling]);
        // The board has 156 words, and bends only in its first and last rows.
        let junctions = methods.iter().filter(|&&method| method == Method::Junction).count();
        assert!((1..10).contains(&junctions), "{junctions}");
    }

    #[test]
    fn follows_a_run_through_three_words() {
        // A snake leads to rows that hang by their left ends, and then to floating ones.
        let board = |row: usize, col: usize| match (row, col % 4) {
            (..50, 0 | 2) | (49, 1) | (0, 3) if col < 99 => b'a',
            (50..52, _) if col == 98 => b'a',
            (52.., _) if row.is_multiple_of(2) || col == 0 && row < 90 => b'a',
            _ => b'E',
        };
        assert!(methods_for((100, 100), (0, 0), board).contains(&Method::Labelling));
    }
}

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

use super::forks::ForkFinder;
use super::passes;
use super::words::{CAPACITY, Delay, EMPTY, each_bit};

/// Labels are copied this many at a time.
const BLOCK: usize = 16;
const MAX_RUNS: usize = CAPACITY * 32;
/// The number of the run that stands for all that is reached already.
const REACHED: usize = 0;

/// Finishes a flood whose last pass was forward.
#[inline(always)]
pub fn flood(open: &[u64], reached: &mut [u64], stride: usize) {
    let len = open.len();
    let mut rest = EMPTY;
    for word in 0..len {
        rest[word] = open[word] & !reached[word];
    }
    let rest = &rest[..len];

    let mut labels = Labels([0; MAX_RUNS + 2 * BLOCK]);
    let mut numbering = [Numbering::default(); CAPACITY];
    let mut apart = label(rest, stride, &mut labels, &mut numbering);

    for word in 0..len {
        for cell in each_bit(rest[word] & before(reached, word, stride)) {
            apart -= usize::from(labels.join(REACHED, numbering[word].run_of(cell)));
        }
    }
    if apart == 0 {
        return reached.copy_from_slice(open);
    }

    // A forward pass gets to every cell from those that have no open neighbour before them.
    let (mut left, mut above) = (Delay::new(1), Delay::new(stride));
    for word in 0..len {
        let left = left.feed(rest[word]);
        for cell in each_bit(rest[word] & !left & !above.feed(rest[word] | left)) {
            let joined = labels.root(numbering[word].run_of(cell)) == REACHED;
            reached[word] |= if joined { cell } else { 0 };
        }
    }
    passes::forward(open, reached, stride);
}

/// The cells of one word that have a cell of `set` to their right or below them.
#[inline(always)]
fn before(set: &[u64], word: usize, stride: usize) -> u64 {
    let ahead = |by: usize| {
        let at = |index: usize| set.get(word + by / 64 + index).copied().unwrap_or(0);
        at(0) >> (by % 64) | (at(1) << 1) << (63 - by % 64)
    };
    ahead(1) | ahead(stride) | ahead(stride + 1)
}

/// Labels every run of `open`, and counts the separate pieces.
#[inline(always)]
fn label(open: &[u64], stride: usize, labels: &mut Labels, numbering: &mut [Numbering]) -> usize {
    let mut finder = ForkFinder::new(stride);
    let (mut runs, mut labelled, mut lag, mut pieces) = (0, 1, 0usize, 0);
    // Merges wait here, so that the loop over events has no branch on their kind.
    let (mut merges, mut waiting) = ([(0u16, 0u16); 256], 0);

    for (&open, numbering) in open.iter().zip(numbering) {
        let forks = finder.feed(open);
        *numbering = Numbering { starts: forks.starts, runs_before: runs };
        let widening = forks.births | forks.splits;
        for event in each_bit(widening | forks.deaths | forks.merges) {
            let run = runs + (forks.starts & (event - 1)).count_ones() as usize;
            labels.hand_down(labelled, run + 1, lag);
            labelled = run + 1;
            labels.0[run + usize::from(forks.births & event == 0)] = run as u16;
            merges[waiting % 256] = (run as u16, (run + 1 - lag) as u16);
            waiting += usize::from(forks.merges & event != 0);
            lag = lag + 2 * usize::from(widening & event != 0) - 1;
        }
        runs += forks.starts.count_ones() as usize;
        pieces += forks.births.count_ones() as usize;
        if waiting > 256 - 64 {
            pieces -= labels.join_all(&merges[..core::mem::take(&mut waiting)]);
        }
    }
    labels.hand_down(labelled, runs + 1, lag);
    pieces - labels.join_all(&merges[..waiting])
}

/// Finds the number of a run from one of its cells in a word.
#[derive(Clone, Copy, Default)]
struct Numbering {
    starts: u64,
    runs_before: usize,
}

impl Numbering {
    #[inline(always)]
    fn run_of(self, cell: u64) -> usize {
        self.runs_before + (self.starts & (cell | (cell - 1))).count_ones() as usize
    }
}

/// For each run, an earlier run of the same piece, or itself. That makes a union-find forest.
struct Labels([u16; MAX_RUNS + 2 * BLOCK]);

impl Labels {
    /// Labels the runs `from..to` as those `lag` before them. It scribbles on a block after them.
    #[inline(always)]
    fn hand_down(&mut self, mut from: usize, to: usize, lag: usize) {
        loop {
            self.0.copy_within(from - lag..from - lag + BLOCK, from);
            from += lag.clamp(1, BLOCK);
            if from >= to {
                return;
            }
        }
    }

    #[inline(always)]
    fn root(&mut self, run: usize) -> usize {
        let parent = |labels: &Self, run: usize| usize::from(labels.0[run]);
        let first = parent(self, run);
        // Two steps are nearly always enough, and taking them blind saves a hard branch.
        let mut root = parent(self, parent(self, first));
        while parent(self, root) != root {
            self.0[root] = self.0[parent(self, root)];
            root = parent(self, root);
        }
        self.0[first] = root as u16;
        root
    }

    /// Says whether the two were apart.
    #[inline(always)]
    fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b) as u16;
        a != b
    }

    #[inline(always)]
    fn join_all(&mut self, pairs: &[(u16, u16)]) -> usize {
        let mut joined = 0;
        for &(a, b) in pairs {
            joined += usize::from(self.join(a.into(), b.into()));
        }
        joined
    }
}

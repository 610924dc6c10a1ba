//! The union-find forest over the runs of a [labelling](super::labelling).

use core::cell::Cell;
use core::ops::Range;

use super::words::each_bit;

/// An upper bound on the number of runs in one row.
const ROW_RUNS: usize = 64;
/// An upper bound on the number of runs in one word, rounded up to whole vectors.
const WORD_RUNS: usize = 48;

/// Each run's parent: an earlier run of its component, or itself. It has room for `N` words.
///
/// Runs are labelled in order. Writing a fixed number of labels is quicker than writing the exact
/// number, so two methods write past their last run. That is harmless, since those later runs get
/// their own labels before anything reads them.
pub struct UnionFind<const N: usize>([[u16; 32]; N]);

impl<const N: usize> UnionFind<N> {
    #[inline(always)]
    pub fn new() -> Self {
        Self([[0; 32]; N])
    }

    #[inline(always)]
    fn parents(&mut self) -> &mut [u16] {
        self.0.as_flattened_mut()
    }

    /// Makes each of a word's runs, from `first` on, a component of its own.
    #[inline(always)]
    pub fn make_sets(&mut self, first: usize) {
        for (index, parent) in self.parents()[first..first + WORD_RUNS].iter_mut().enumerate() {
            *parent = first as u16 + index as u16;
        }
    }

    /// At each bit of `contacts`, a run takes the parent of the run above it. `offsets` turns the
    /// bit into the numbers of those two runs, counted from `run` and from `upper`.
    #[inline(always)]
    pub fn inherit(
        &mut self,
        run: usize,
        upper: usize,
        contacts: u64,
        offsets: impl Fn(u64) -> (usize, usize),
    ) {
        let parents = Cell::from_mut(self.parents()).as_slice_of_cells();
        // An offset is a count of bits, so slices of this length need no bounds check in the loop.
        let (runs, uppers) = (&parents[run..][..=64], &parents[upper..][..=64]);
        for (run, upper) in each_bit(contacts).map(offsets) {
            runs[run].set(uppers[upper].get());
        }
    }

    /// Gives each of `runs` the parent of the run `lag` before it. The labels repeat in every row,
    /// so one row is read once and written many times.
    #[inline(always)]
    pub fn copy_down(&mut self, mut runs: Range<usize>, lag: usize) {
        if runs.is_empty() {
            return;
        }
        let mut row = [0; ROW_RUNS];
        row.copy_from_slice(&self.parents()[runs.start - lag..][..ROW_RUNS]);
        while !runs.is_empty() {
            self.parents()[runs.start..][..ROW_RUNS].copy_from_slice(&row);
            runs.start += lag;
        }
    }

    /// The first run of `run`'s component, by path halving.
    #[inline(always)]
    pub fn find(&mut self, run: usize) -> usize {
        let parent = |forest: &Self, run: usize| usize::from(forest.0.as_flattened()[run]);
        let first = parent(self, run);
        // Two more steps nearly always reach the root. Taking them without a test saves a branch
        // that is hard to predict.
        let mut root = parent(self, parent(self, first));
        while parent(self, root) != root {
            self.parents()[root] = parent(self, parent(self, root)) as u16;
            root = parent(self, root);
        }
        self.parents()[first] = root as u16;
        root
    }

    /// Merges the components of two runs, and returns whether they were separate.
    #[inline(always)]
    pub fn union(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        self.parents()[a.max(b)] = a.min(b) as u16;
        a != b
    }
}

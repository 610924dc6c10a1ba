//! The union-find forest of [runs](super::runs).

use core::cell::Cell;
use core::ops::Range;

/// More than the runs that one word, or one row, can have.
const MANY: usize = 64;
/// As many labels as fill a vector.
const FEW: usize = 16;

/// For each run, an earlier run of the same piece, or itself. That makes a union-find forest.
pub struct Labels<const N: usize>([[u16; 32]; N]);

impl<const N: usize> Labels<N> {
    /// Room for the runs of `N` words.
    #[inline(always)]
    pub fn new() -> Self {
        Self([[0; 32]; N])
    }

    #[inline(always)]
    fn all(&mut self) -> &mut [u16] {
        self.0.as_flattened_mut()
    }

    /// Makes each of a word's worth of runs, from `first` on, a piece of its own.
    #[inline(always)]
    pub fn start_pieces(&mut self, first: usize) {
        for (index, label) in self.all()[first..first + 3 * FEW].iter_mut().enumerate() {
            *label = first as u16 + index as u16;
        }
    }

    /// For each of the `contacts` in a word, gives a run the label of the run above it. `numbers`
    /// turns the contacts that are left into those two runs for the first, counted on from `run` and `upper`.
    #[inline(always)]
    pub fn inherit(
        &mut self,
        run: usize,
        upper: usize,
        mut contacts: u64,
        numbers: impl Fn(u64) -> (usize, usize),
    ) {
        let all = Cell::from_mut(self.all()).as_slice_of_cells();
        let (runs, uppers) = (&all[run..][..=MANY], &all[upper..][..=MANY]);
        while contacts != 0 {
            // Going in eights makes the loop's end easy to predict. What is over scribbles ahead.
            for _ in 0..8 {
                let (run, upper) = numbers(contacts);
                runs[run].set(uppers[upper].get());
                contacts &= contacts.wrapping_sub(1);
            }
        }
    }

    /// Labels `runs` as those `lag` before them. It scribbles on some after them.
    #[inline(always)]
    pub fn hand_down(&mut self, runs: Range<usize>, lag: usize) {
        match lag {
            _ if runs.is_empty() => {}
            ..=FEW => self.repeat::<FEW>(runs, lag),
            _ => self.repeat::<MANY>(runs, lag),
        }
    }

    /// Row after row is the same, so one row of labels is read once and written again and again.
    #[inline(always)]
    fn repeat<const LEN: usize>(&mut self, mut runs: Range<usize>, lag: usize) {
        let mut row = [0; LEN];
        row.copy_from_slice(&self.all()[runs.start - lag..][..LEN]);
        while !runs.is_empty() {
            self.all()[runs.start..][..LEN].copy_from_slice(&row);
            runs.start += lag;
        }
    }

    #[inline(always)]
    pub fn root(&mut self, run: usize) -> usize {
        let parent = |labels: &Self, run: usize| usize::from(labels.0.as_flattened()[run]);
        let first = parent(self, run);
        // Two steps are nearly always enough, and taking them blind saves a hard branch.
        let mut root = parent(self, parent(self, first));
        while parent(self, root) != root {
            self.all()[root] = parent(self, parent(self, root)) as u16;
            root = parent(self, root);
        }
        self.all()[first] = root as u16;
        root
    }

    /// Says whether the two were apart.
    #[inline(always)]
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.all()[a.max(b)] = a.min(b) as u16;
        a != b
    }
}

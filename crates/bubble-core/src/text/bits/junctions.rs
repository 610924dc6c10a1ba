//! Junctions: the places where runs begin, end, split or merge.
//!
//! A run is a stretch of open cells in a row. Most runs touch exactly one run above, which touches
//! only them. The exceptions are found 256 cells at a time:
//!
//! ```text
//!    birth      death      split      merge
//!   . . . .    . # # .    # # # #    # . . #
//!    . # .      . . .      # . #      # # #
//! ```

use fearless_simd::{prelude::*, u64x4};

use super::neighbours::Neighbours;

/// The junctions in four words, as one mask for each kind. Apart from `contacts`, no two masks overlap.
pub struct Junctions<S: Simd> {
    /// Where a run first touches a run above. Unlike the other masks, this one may overlap the splits.
    pub contacts: u64x4<S>,
    /// The cell after the end of a run that touches no run above.
    pub births: u64x4<S>,
    /// Where a run above turns out to have touched none below.
    pub deaths: u64x4<S>,
    /// The start of a run whose run above has already touched another.
    pub splits: u64x4<S>,
    /// Where a run touches its second or later run above.
    pub merges: u64x4<S>,
}

/// Finds junctions in the open cells, which it must be fed in order.
pub struct JunctionFinder<S: Simd> {
    lower: Touched<S>,
    upper: Touched<S>,
}

impl<S: Simd> JunctionFinder<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let empty = u64x4::splat(simd, 0);
        Self { lower: Touched(empty), upper: Touched(empty) }
    }

    #[inline(always)]
    pub fn feed(&mut self, open: &Neighbours<S>) -> Junctions<S> {
        let Neighbours { here, left, up_right, up_left } = *open;
        let left_touched = self.lower.feed(up_left | up_right, here);
        let upper_left_touched = self.upper.feed(left | here, up_left);
        Junctions {
            contacts: self.lower.0 & !left_touched,
            births: left & !here & !left_touched,
            deaths: up_left & !up_right & !self.upper.0,
            splits: here & !left & up_left & upper_left_touched,
            merges: here & up_right & !up_left & left_touched,
        }
    }
}

/// The part of each run from its first contact with the other row to its end.
struct Touched<S: Simd>(u64x4<S>);

impl<S: Simd> Touched<S> {
    /// Advances by four words, and returns the cells whose left neighbour is in the touched part of
    /// its run.
    #[inline(always)]
    fn feed(&mut self, contacts: u64x4<S>, runs: u64x4<S>) -> u64x4<S> {
        let before = self.0;
        let mut carries = u64x4::splat(runs.simd, 0);
        self.fill(contacts, runs);
        // A run has parts in two words, or in three if it fills the middle one.
        for _ in 0..if runs.simd_eq(u64::MAX).any_true() { 2 } else { 1 } {
            carries = before.slide::<3>(self.0) >> 63;
            self.fill(contacts | carries, runs);
        }
        self.0 << 1 | carries
    }

    /// [`words::fill`](super::words::fill) in each lane.
    #[inline(always)]
    fn fill(&mut self, contacts: u64x4<S>, runs: u64x4<S>) {
        let seeds = contacts & runs;
        self.0 = runs & !(runs + seeds) | seeds;
    }
}

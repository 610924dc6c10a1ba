//! The few places where runs do anything but continue.
//!
//! A run is a stretch of open cells in a row. Most runs touch exactly one run above, which touches
//! only them. The exceptions are found 64 cells at a time:
//!
//! ```text
//!    birth      death      split      merge
//!   . . . .    . # # .    # # # #    # . . #
//!    . # .      . . .      # . #      # # #
//! ```

use super::words::{Delay, fill};

/// What happens in one word. No two events share a bit.
pub struct Forks {
    /// The first cell of each run.
    pub starts: u64,
    /// Just past a run that touches none above.
    pub births: u64,
    /// Where a run above turns out to have touched none below.
    pub deaths: u64,
    /// The start of a run whose run above has already touched another.
    pub splits: u64,
    /// Where a run touches its second or later run above.
    pub merges: u64,
}

/// Is fed the open cells word by word.
pub struct ForkFinder {
    up_right: Delay,
    up_left: Delay,
    left: Delay,
    touched_before: u64,
    upper_touched_before: u64,
}

impl ForkFinder {
    #[inline(always)]
    pub fn new(stride: usize) -> Self {
        let (up_right, up_left, left) = (Delay::new(stride), Delay::new(1), Delay::new(1));
        Self { up_right, up_left, left, touched_before: 0, upper_touched_before: 0 }
    }

    #[inline(always)]
    pub fn feed(&mut self, open: u64) -> Forks {
        // Each of these says, at a cell, whether that neighbour is open.
        let left = self.left.feed(open);
        let up_right = self.up_right.feed(open);
        let up_left = self.up_left.feed(up_right);

        // A run is "touched" from its first contact with the other row to its end.
        let touched = fill((up_left | up_right | self.touched_before) & open, open);
        let upper_touched = fill((left | open | self.upper_touched_before) & up_left, up_left);
        let left_touched = touched << 1 | self.touched_before;
        let upper_left_touched = upper_touched << 1 | self.upper_touched_before;
        (self.touched_before, self.upper_touched_before) = (touched >> 63, upper_touched >> 63);

        let starts = open & !left;
        Forks {
            starts,
            births: left & !open & !left_touched,
            deaths: up_left & !up_right & !upper_touched,
            splits: starts & up_left & upper_left_touched,
            merges: open & up_right & !up_left & left_touched,
        }
    }
}

//! Fields that are deeper than the screen.
//!
//! The screen follows the lowest bubble, and the cannon stays just below the screen. Here
//! `visible_rows` is 4 and `scroll_gap` is 2:
//!
//! ```text
//!   row 0     o o o o      above the screen, though a shot can fly there
//!   row 1    | o o o |  \
//!   row 2    |o . . o|   | on screen
//!   row 3    |       |   |
//!   row 4    |       |  /
//!   row 5        ^         the cannon
//! ```

use core::ops::Range;

use crate::{Board, Error, Flight, Grid, Rules, Sweep};

/// # Scrolling
impl Rules {
    /// The rows of `board` that are on screen. Without scrolling, these are all of its rows.
    ///
    /// A shot flies as if the field ended where the screen does.
    pub fn screen_rows<const R: usize, const C: usize>(&self, board: &Board<R, C>) -> Range<usize> {
        self.screen_rows_of(board.grid().rows(), || board.lowest_row())
    }

    /// [`screen_rows`](Self::screen_rows), for a field of `rows` rows that is not stored as a `Board`.
    #[doc(hidden)]
    #[inline]
    pub fn screen_rows_of(
        &self,
        rows: usize,
        lowest_row: impl FnOnce() -> Option<usize>,
    ) -> Range<usize> {
        if self.visible_rows == 0 {
            return 0..rows;
        }
        let used_rows = lowest_row().map_or(0, |row| row + 1);
        let end = used_rows.saturating_add(self.scroll_gap).max(self.visible_rows).min(rows);
        end.saturating_sub(self.visible_rows)..end
    }

    /// [`Geometry::shoot`](crate::Geometry::shoot), with the cannon just below the screen. Points
    /// count from the ceiling.
    ///
    /// # Errors
    /// As [`Geometry::shoot`](crate::Geometry::shoot).
    pub fn shoot<const R: usize, const C: usize>(
        &self,
        board: &Board<R, C>,
        degrees: f64,
    ) -> Result<Flight, Error> {
        self.geometry.shoot_in(board, self.flight_grid(board), degrees)
    }

    /// [`Geometry::sweep`](crate::Geometry::sweep), with the cannon just below the screen.
    ///
    /// # Errors
    /// As [`Geometry::sweep`](crate::Geometry::sweep).
    pub fn sweep<const R: usize, const C: usize>(
        &self,
        board: &Board<R, C>,
    ) -> Result<Sweep<R, C>, Error> {
        self.geometry.sweep_in(board, self.flight_grid(board))
    }

    fn flight_grid<const R: usize, const C: usize>(&self, board: &Board<R, C>) -> Grid {
        Grid { rows: self.screen_rows(board).end, ..board.grid() }
    }
}

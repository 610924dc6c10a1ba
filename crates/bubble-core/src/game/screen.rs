//! Points that stay put when the ceiling comes down.
//!
//! [`Geometry`] counts from the ceiling, so in its terms the cannon rises. A game counts from where
//! the ceiling began.
//!
//! ```text
//!   game's y                 geometry's y
//!     0       |#########|
//!     7/8     | o  o  o |      0
//!     14/8    |  o  o   |      7/8
//! ```

use super::Game;
use crate::{Error, Flight, Geometry, Grid, Point, Pos};

/// A bubble of a [`Game`], with all that it takes to draw it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bubble {
    /// Its cell, counted from the ceiling.
    pub pos: Pos,
    /// Its colour.
    pub colour: u8,
    /// Its centre on the screen.
    pub centre: Point,
}

/// Where the cells are at one moment of a game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Screen {
    geometry: Geometry,
    grid: Grid,
    /// How far the ceiling has come down, in diameters.
    drop: f64,
}

impl Screen {
    pub fn bubble(&self, pos: Pos, colour: u8) -> Bubble {
        Bubble { pos, colour, centre: self.centre(pos) }
    }

    fn centre(&self, pos: Pos) -> Point {
        let Point { x, y } = self.geometry.centre(self.grid, pos);
        Point::new(x, y + self.drop)
    }
}

/// # Drawing
///
/// A game's [`Point`]s are fixed to the screen: `y` is 0 at the centres of the top row as the game
/// began. So the bubbles come down with the ceiling, and the cannon stays where it is.
impl<const R: usize, const C: usize> Game<R, C> {
    /// The bubbles on the board, in reading order.
    pub fn bubbles(&self) -> impl Iterator<Item = Bubble> + Clone {
        let screen = self.screen();
        self.board.iter().map(move |(pos, colour)| screen.bubble(pos, colour))
    }

    /// The centre of a cell.
    pub fn centre(&self, pos: Pos) -> Point {
        self.screen().centre(pos)
    }

    /// The cell whose centre is nearest to `point`, as by [`Geometry::cell_at`].
    pub fn cell_at(&self, point: Point) -> Option<Pos> {
        let Screen { geometry, grid, drop } = self.screen();
        geometry.cell_at(grid, Point::new(point.x, point.y - drop))
    }

    /// Where a shot starts.
    pub fn cannon(&self) -> Point {
        let grid = self.board.grid();
        self.rules.geometry.cannon(Grid { rows: grid.rows + self.ceiling, ..grid })
    }

    /// How many rows the ceiling has come down.
    pub const fn ceiling(&self) -> usize {
        self.ceiling
    }

    /// The path that [`fire`](Self::fire) would take, for a guide line.
    ///
    /// # Errors
    /// As [`fire`](Self::fire).
    pub fn aim(&self, degrees: f64) -> Result<Flight, Error> {
        self.check_playing()?;
        Ok(self.rules.geometry.shoot(&self.board, degrees)?.lowered(self.screen().drop))
    }

    pub(super) fn screen(&self) -> Screen {
        let geometry = self.rules.geometry;
        let drop = self.ceiling as f64 * geometry.row_height();
        Screen { geometry, grid: self.board.grid(), drop }
    }
}

//! Screen coordinates, which stay fixed when the ceiling comes down or the field scrolls.
//!
//! [`Geometry`] counts from the ceiling, so in its terms the cannon moves. A game counts from the
//! top of the screen. Here the ceiling has come down one row:
//!
//! ```text
//!   game's y                 geometry's y
//!     0       |#########|
//!     7/8     | o  o  o |      0
//!     14/8    |  o  o   |      7/8
//! ```

use core::ops::Range;

use super::Game;
use crate::{Error, Flight, Geometry, Grid, Point, Pos};

/// A bubble of a [`Game`], with all that it takes to draw it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bubble {
    /// The bubble's cell, counted from the ceiling.
    pub pos: Pos,
    /// The bubble's colour.
    pub colour: u8,
    /// The bubble's centre on the screen.
    pub centre: Point,
}

/// Where the cells are at one moment of a game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Screen {
    geometry: Geometry,
    grid: Grid,
    /// The `y` of row 0 on the screen. It is negative while that row is scrolled out of view.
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
/// A game's [`Point`]s are fixed to the screen: `y` is 0 at the centres of the screen's top row.
/// So the bubbles move when the ceiling comes down or the field scrolls, and the cannon does not.
impl<const R: usize, const C: usize> Game<R, C> {
    /// The bubbles on the board, in reading order. Any above the screen have a negative `y`.
    pub fn bubbles(&self) -> impl Iterator<Item = Bubble> + Clone {
        let screen = self.screen();
        self.board.iter().map(move |(pos, colour)| screen.bubble(pos, colour))
    }

    /// The bubbles on the screen, in reading order. Without scrolling, these are all the bubbles.
    pub fn visible_bubbles(&self) -> impl Iterator<Item = Bubble> + Clone {
        let first_row = self.screen_rows().start;
        self.bubbles().skip_while(move |bubble| bubble.pos.row < first_row)
    }

    /// The rows of the board that are on screen. Without scrolling, these are all of its rows.
    pub fn screen_rows(&self) -> Range<usize> {
        self.rules.screen_rows(&self.board)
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
        let rows = self.screen_rows().len() + self.ceiling;
        self.rules.geometry.cannon(Grid { rows, ..self.board.grid() })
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
        Ok(self.rules.shoot(&self.board, degrees)?.lowered(self.screen().drop))
    }

    pub(super) fn screen(&self) -> Screen {
        let geometry = self.rules.geometry;
        let drop = (self.ceiling as f64 - self.screen_rows().start as f64) * geometry.row_height();
        Screen { geometry, grid: self.board.grid(), drop }
    }
}

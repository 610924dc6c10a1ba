//! The field's dimensions, and conversion between cells and points.

use core::ops::RangeInclusive;

use crate::{Error, Grid, Layout, Pos};

/// A point in the field, measured in bubble diameters.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// The distance to the right of the left wall.
    pub x: f64,
    /// The distance below the centres of the top row.
    pub y: f64,
}

impl Point {
    /// The point at `x` and `y`.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub(super) fn squared_distance(self, other: Self) -> f64 {
        let (across, down) = (self.x - other.x, self.y - other.y);
        across * across + down * down
    }
}

/// The dimensions of a field, which decide how a shot flies. The defaults are Frozen Bubble's.
///
/// The unit is a bubble's diameter. An angle is in degrees from straight up, negative to the left.
///
/// ```text
///         x: 0     1     2     3
///  y: 0      |  o     o     o  |
///     7/8    |     o     o     |
///     14/8   |  o     o     o  |   the last row
///            |     .     .     |   the spare row
///            |        ^        |   the cannon, 19/16 below the last row
/// ```
///
/// ```
/// use bubble_core::{Board, Geometry, Layout, Pos};
///
/// let board = Board::<12, 8>::new(Layout::Alternating);
/// let geometry = Geometry::default().with_contact(0.9)?;
///
/// let flight = geometry.shoot(&board, 30.0)?;
/// assert_eq!(flight.cell(), Pos::new(0, 4));
/// assert_eq!(flight.bounces().len(), 1);
///
/// assert_eq!(geometry.sweep(&board)?.iter().count(), 8);
/// # Ok::<(), bubble_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Geometry {
    row_height: f64,
    contact: f64,
    cannon_shift: f64,
    cannon_depth: f64,
    max_angle: f64,
}

impl Default for Geometry {
    fn default() -> Self {
        Self::new()
    }
}

pub(super) fn within(value: f64, range: RangeInclusive<f64>) -> Result<f64, Error> {
    if range.contains(&value) { Ok(value) } else { Err(Error::OutOfRange) }
}

impl Geometry {
    /// Frozen Bubble's dimensions.
    pub const fn new() -> Self {
        Self {
            row_height: 7.0 / 8.0,
            contact: 0.82,
            cannon_shift: 0.0,
            cannon_depth: 19.0 / 16.0,
            max_angle: 84.0,
        }
    }

    /// Sets the distance between rows. Bubbles that just touch are √3/2 apart; the default is 7/8.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] outside 0.75 to 1.
    pub fn with_row_height(self, height: f64) -> Result<Self, Error> {
        Ok(Self { row_height: within(height, 0.75..=1.0)?, ..self })
    }

    /// Sets the distance, centre to centre, at which a shot stops. The default, 0.82, lets it
    /// squeeze through a gap of one cell.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] outside 0.65 to 1. With less, a shot could stop inside an occupied
    /// cell.
    pub fn with_contact(self, distance: f64) -> Result<Self, Error> {
        Ok(Self { contact: within(distance, 0.65..=1.0)?, ..self })
    }

    /// Puts the cannon `shift` to the right of the middle, as far as the walls allow, and `depth`
    /// below the centres of the last row. The defaults are 0 and 19/16.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for a shift outside -64 to 64, or a depth outside 1.1 to 100. With
    /// less depth, a shot could already touch a bubble when it starts.
    pub fn with_cannon(self, shift: f64, depth: f64) -> Result<Self, Error> {
        let cannon_shift = within(shift, -64.0..=64.0)?;
        Ok(Self { cannon_shift, cannon_depth: within(depth, 1.1..=100.0)?, ..self })
    }

    /// Sets how far the cannon turns either way. The default is 84 degrees.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] outside 0 to 89.
    pub fn with_max_angle(self, degrees: f64) -> Result<Self, Error> {
        Ok(Self { max_angle: within(degrees, 0.0..=89.0)?, ..self })
    }

    /// The distance between rows.
    pub const fn row_height(&self) -> f64 {
        self.row_height
    }

    /// The distance, centre to centre, at which a shot stops.
    pub const fn contact(&self) -> f64 {
        self.contact
    }

    /// How far the cannon turns either way, in degrees.
    pub const fn max_angle(&self) -> f64 {
        self.max_angle
    }

    /// Every dimension, for a save to read and write. Call [`checked`](Self::checked) afterwards.
    #[cfg(feature = "serde")]
    pub(crate) const fn measures_mut(&mut self) -> [&mut f64; 5] {
        let Self { row_height, contact, cannon_shift, cannon_depth, max_angle } = self;
        [row_height, contact, cannon_shift, cannon_depth, max_angle]
    }

    /// Fails if a dimension is out of range.
    #[cfg(feature = "serde")]
    pub(crate) fn checked(self) -> Result<Self, Error> {
        self.with_row_height(self.row_height)?
            .with_contact(self.contact)?
            .with_cannon(self.cannon_shift, self.cannon_depth)?
            .with_max_angle(self.max_angle)
    }

    /// The distance between the walls.
    pub fn width(&self, grid: Grid) -> f64 {
        match grid.layout() {
            Layout::Alternating => grid.cols() as f64,
            Layout::Equal => grid.cols() as f64 + 0.5,
        }
    }

    /// Where a shot starts.
    pub fn cannon(&self, grid: Grid) -> Point {
        let width = self.width(grid);
        let x = (width / 2.0 + self.cannon_shift).clamp(0.5, width - 0.5);
        Point::new(x, (grid.rows() - 1) as f64 * self.row_height + self.cannon_depth)
    }

    /// The centre of a cell.
    pub fn centre(&self, grid: Grid, pos: Pos) -> Point {
        let first = if grid.is_indented(pos.row) { 1.0 } else { 0.5 };
        Point::new(first + pos.col as f64, pos.row as f64 * self.row_height)
    }

    /// The cell, of the grid or the spare row, whose centre is nearest to `point`. There is none
    /// beyond the walls, or more than half a diameter above the top row or below the spare row.
    pub fn cell_at(&self, grid: Grid, point: Point) -> Option<Pos> {
        within(point.x, 0.0..=self.width(grid)).ok()?;
        within(point.y, -0.5..=grid.rows() as f64 * self.row_height + 0.5).ok()?;
        self.nearest(grid, point, 2.0, |_| true)
    }

    /// The nearest `wanted` cell within `reach` of `point`. A tie goes to the first in reading
    /// order.
    pub(super) fn nearest(
        &self,
        grid: Grid,
        point: Point,
        reach: f64,
        wanted: impl Fn(Pos) -> bool,
    ) -> Option<Pos> {
        let first_row = ((point.y - reach) / self.row_height) as usize;
        let last_row = ((point.y + reach) / self.row_height) as usize;
        let mut best = None;
        let mut least = reach * reach;
        for row in first_row..=last_row.min(grid.rows()) {
            for pos in self.cells_between(grid, row, point.x - reach, point.x + reach) {
                let distance = self.centre(grid, pos).squared_distance(point);
                if distance < least && wanted(pos) {
                    (best, least) = (Some(pos), distance);
                }
            }
        }
        best
    }

    /// The cells of `row` whose centres lie between `left` and `right`. One extra cell on the left
    /// may be included.
    pub(super) fn cells_between(
        &self,
        grid: Grid,
        row: usize,
        left: f64,
        right: f64,
    ) -> impl Iterator<Item = Pos> + use<> {
        let first = self.centre(grid, Pos::new(row, 0)).x;
        let end = ((right - first + 1.0) as usize).min(grid.row_len(row));
        ((left - first) as usize..end).map(move |col| Pos::new(row, col))
    }
}

//! The flight of one shot, computed exactly instead of in small steps.
//!
//! Mirror the field in each wall, again and again, and a bouncing path becomes a straight line
//! through the copies. The shot stops where that line first meets a circle or the ceiling.
//!
//! ```text
//!    copy 0    copy 1
//!   | o      |      o |
//!   |  \     |     /  |
//!   |     \  |  /     |
//!   |        /        |
//!   |    ^/  |        |
//! ```

use libm::{atan2, floor, sincos, sqrt};

use super::geometry::within;
use crate::{Board, Error, Geometry, Grid, Point, Pos};

/// The path of one shot, and the cell where it lands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flight {
    ray: Ray,
    length: f64,
    cell: Pos,
    /// The bubble that stopped the shot, or `None` if the ceiling did.
    struck: Option<Pos>,
}

impl Flight {
    /// The cell where the shot lands: the nearest empty one that touches a bubble or is in the top
    /// row. It may be in the spare row.
    pub const fn cell(&self) -> Pos {
        self.cell
    }

    /// The distance that the shot flies.
    pub const fn length(&self) -> f64 {
        self.length
    }

    /// The shot's centre after it has flown `distance`, which is clamped to the length of the
    /// flight.
    pub fn point_at(&self, distance: f64) -> Point {
        self.ray.folded(if distance > 0.0 { distance.min(self.length) } else { 0.0 })
    }

    /// Where the shot's centre stops, before it snaps to its cell.
    pub fn end(&self) -> Point {
        self.point_at(self.length)
    }

    /// The points where the shot's centre bounces off a wall, in order.
    pub fn bounces(&self) -> impl ExactSizeIterator<Item = Point> + Clone + use<> {
        let ray = self.ray;
        let last_copy = self.last_copy();
        (0..last_copy.unsigned_abs() as usize).map(move |bounce| {
            let wall = if last_copy > 0 { bounce as f64 + 1.0 } else { -(bounce as f64) };
            ray.folded(((RADIUS + wall * ray.channel - ray.start.x) / ray.right).max(0.0))
        })
    }

    pub(crate) const fn struck(&self) -> Option<Pos> {
        self.struck
    }

    /// The same flight, with `drop` added to every `y`.
    pub(crate) fn lowered(mut self, drop: f64) -> Self {
        self.ray.start.y += drop;
        self
    }

    /// Whether all shots between this one and `other` are sure to land where these two do.
    ///
    /// That holds if both end close together on the same bubble, or both on the ceiling. No bubble
    /// then fits between their paths and, within the ranges that [`Geometry`] allows, no other cell
    /// is nearest in between.
    pub(super) fn brackets(&self, other: &Self, closeness: f64) -> bool {
        (self.cell, self.struck, self.last_copy()) == (other.cell, other.struck, other.last_copy())
            && self.end().squared_distance(other.end()) <= closeness * closeness
    }

    fn last_copy(&self) -> i64 {
        self.ray.copy_at(self.ray.x_after(self.length))
    }
}

/// A shot's centre bounces at this distance from a wall.
const RADIUS: f64 = 0.5;

/// A straight line through the mirrored copies of the field.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Ray {
    start: Point,
    /// `right` and `up` together form a unit vector in the direction of flight.
    right: f64,
    up: f64,
    /// The width within which a shot's centre can move. Each mirrored copy has this width.
    channel: f64,
}

impl Ray {
    fn x_after(&self, distance: f64) -> f64 {
        self.start.x + distance * self.right
    }

    fn distance_to_level(&self, y: f64) -> f64 {
        ((self.start.y - y) / self.up).max(0.0)
    }

    fn copy_at(&self, x: f64) -> i64 {
        floor((x - RADIUS) / self.channel) as i64
    }

    /// Maps an `x` in the mirrored `copy` back to the real field.
    fn fold(&self, x: f64, copy: i64) -> f64 {
        let inside = x - RADIUS - copy as f64 * self.channel;
        RADIUS + if copy % 2 == 0 { inside } else { self.channel - inside }
    }

    fn folded(&self, distance: f64) -> Point {
        let x = self.x_after(distance);
        Point::new(self.fold(x, self.copy_at(x)), self.start.y - distance * self.up)
    }

    /// How far the ray travels before it is within `radius` of the image of `centre` in `copy`.
    fn enters(&self, centre: Point, copy: i64, radius: f64) -> Option<f64> {
        let mirror = if copy % 2 == 0 { 1.0 } else { -1.0 };
        let across = (centre.x - self.fold(self.start.x, copy)) * mirror;
        let above = self.start.y - centre.y;
        let along = across * self.right + above * self.up;
        let aside = across * self.up - above * self.right;
        let half_chord = sqrt(radius * radius - aside * aside);
        // A miss makes the half chord NaN, which fails this test.
        (along + half_chord >= 0.0).then(|| (along - half_chord).max(0.0))
    }
}

impl Geometry {
    /// Shoots at an angle: degrees from straight up, negative to the left.
    ///
    /// The bubble flies straight, and its centre turns half a diameter from each wall. It stops
    /// within [`contact`](Self::contact) of a bubble, or level with the top row's centres.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for NaN or an angle past [`max_angle`](Self::max_angle);
    /// [`Error::Overflowed`] if the spare row holds a bubble.
    pub fn shoot<const R: usize, const C: usize>(
        &self,
        board: &Board<R, C>,
        degrees: f64,
    ) -> Result<Flight, Error> {
        self.shoot_in(board, board.grid(), degrees)
    }

    /// Shoots as if the field were `grid`, which is the board's grid less some empty rows at the
    /// bottom.
    pub(crate) fn shoot_in<const R: usize, const C: usize>(
        &self,
        board: &Board<R, C>,
        grid: Grid,
        degrees: f64,
    ) -> Result<Flight, Error> {
        let (right, up) =
            sincos(within(degrees, -self.max_angle()..=self.max_angle())?.to_radians());
        board.check_room()?;
        let ray = Ray { start: self.cannon(grid), right, up, channel: self.width(grid) - 1.0 };
        let (length, struck) = self.first_contact(board, &ray);
        let cell = self.landing(board, ray.folded(length)).ok_or(Error::Overflowed)?;
        Ok(Flight { ray, length, cell, struck })
    }

    /// The angle for [`shoot`](Self::shoot) that is nearest to a direction, such as that from the
    /// cannon to a pointer. Up is a negative `down`. NaN gives NaN, which `shoot` refuses.
    ///
    /// ```
    /// let geometry = bubble_core::Geometry::default();
    /// assert_eq!(geometry.angle_towards(-1.0, -1.0), -45.0);
    /// assert_eq!(geometry.angle_towards(1.0, 5.0), geometry.max_angle());
    /// ```
    pub fn angle_towards(&self, right: f64, down: f64) -> f64 {
        // `0.0 - down` is never -0, so a pointer on the cannon aims straight up.
        atan2(right, 0.0 - down).to_degrees().clamp(-self.max_angle(), self.max_angle())
    }

    /// How far `ray` gets, and the bubble that stops it.
    fn first_contact<const R: usize, const C: usize>(
        &self,
        board: &Board<R, C>,
        ray: &Ray,
    ) -> (f64, Option<Pos>) {
        let grid = board.grid();
        let radius = self.contact();
        let mut length = ray.distance_to_level(0.0);
        let mut struck = None;
        for row in (0..grid.rows()).rev().filter(|&row| board.row_has_bubbles(row)) {
            let y = row as f64 * self.row_height();
            let arrives = ray.distance_to_level(y + radius);
            if arrives > length {
                break;
            }
            let leaves = ray.distance_to_level(y - radius).min(length);
            let (from, to) = ordered(ray.x_after(arrives), ray.x_after(leaves));
            for copy in ray.copy_at(from)..=ray.copy_at(to) {
                let (left, right) = ordered(ray.fold(from, copy), ray.fold(to, copy));
                for pos in self.cells_between(grid, row, left - radius, right + radius) {
                    if board.get(pos).is_some()
                        && let Some(distance) = ray.enters(self.centre(grid, pos), copy, radius)
                        && distance < length
                    {
                        (length, struck) = (distance, Some(pos));
                    }
                }
            }
        }
        (length, struck)
    }

    fn landing<const R: usize, const C: usize>(
        &self,
        board: &Board<R, C>,
        end: Point,
    ) -> Option<Pos> {
        let grid = board.grid();
        let can_land = |pos: Pos| {
            board.get(pos).is_none()
                && (pos.row == 0 || grid.neighbours(pos).any(|next| board.get(next).is_some()))
        };
        // A suitable cell is nearly always close by, so look there before searching the whole
        // field.
        [0.75, f64::INFINITY].into_iter().find_map(|reach| self.nearest(grid, end, reach, can_land))
    }
}

fn ordered(a: f64, b: f64) -> (f64, f64) {
    (a.min(b), a.max(b))
}

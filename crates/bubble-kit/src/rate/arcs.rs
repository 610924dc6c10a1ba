//! Lists every place where a shot can stop in a field of a given size, whatever bubbles it holds.
//!
//! Mirrored in its walls, the field is an endless hexagonal lattice, and a shot is a straight line.
//! The shot stops on a bubble's circle of contact, and lands in the nearest cell. So each circle is
//! six arcs, one for each neighbour, and each arc is a fixed range of angles from the cannon.
//!
//! ```text
//!         ( n )         a shot that meets circle n
//!        \_____/        between a and b lands in c
//!        a  :  b
//!         [ c ]
//! ```
//!
//! A line from the cannon passes through cells in the order of their centres' distance. So a shot
//! lands in the first cell in that order that has an arc at its angle with a bubble behind it.

use std::f64::consts::TAU;
use std::ops::Range;

use bubble_core::{Geometry, Grid, Point, Pos};
use libm::{acos, atan2, hypot, remainder, sincos};

use super::numbering::Numbering;

/// Angles are whole millionths of a degree, so that arcs meet exactly.
pub const DEGREE: f64 = 1e6;

/// Longer flights are left out, to bound the table. There a cell is under half a degree wide.
const MAX_FLIGHT: f64 = 128.0;

/// A cell's neighbours, anticlockwise from the right, in half diameters across and in rows up.
const NEIGHBOURS: [(i32, i32); 6] = [(2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1)];

/// A half-open range of angles, in millionths of a degree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct AngleRange {
    pub from: i32,
    pub to: i32,
}

impl AngleRange {
    pub fn width(self) -> i32 {
        self.to - self.from
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.from < other.to && other.from < self.to
    }

    pub fn clipped(self, other: Self) -> Self {
        Self { from: self.from.max(other.from), to: self.to.min(other.to) }
    }

    pub fn hull(self, other: Self) -> Self {
        Self { from: self.from.min(other.from), to: self.to.max(other.to) }
    }
}

/// Shots in `span` that get this far land in `cell`, if there is a bubble in `struck`.
#[derive(Clone, Copy)]
pub struct Arc {
    pub span: AngleRange,
    pub cell: u16,
    /// The cell whose bubble stops the shot, or `None` for the ceiling.
    pub struck: Option<u16>,
}

/// One mirror image of a cell, with the indices of its arcs.
pub struct Image {
    pub cell: usize,
    pub arcs: Range<usize>,
}

/// The arcs of a field, and the images that they belong to. Both are nearest to the cannon first.
pub struct Arcs {
    /// Every angle that the cannon can turn to.
    pub whole: AngleRange,
    pub all: Vec<Arc>,
    pub images: Vec<Image>,
}

impl Arcs {
    pub fn new(grid: Grid, max_angle: f64) -> Self {
        let most = (max_angle * DEGREE) as i32;
        let (lattice, whole) = (Lattice::new(grid), AngleRange { from: -most, to: most });
        let (mut all, mut images) = (Vec::new(), Vec::new());
        for (across, row, cell) in lattice.sites(max_angle) {
            let start = all.len();
            let mut add = |span: AngleRange, struck| {
                let span = span.clipped(whole);
                all.extend((span.width() > 0).then_some(Arc { span, cell, struck }));
            };
            if row == 0 {
                let [from, to] = [across - 1, across + 1].map(|edge| angle(lattice.point(edge, 0)));
                add(AngleRange { from, to }, None);
            }
            for (side, (right, up)) in NEIGHBOURS.into_iter().enumerate() {
                let (across, row) = (across - right, row + up);
                // By a wall, a cell's neighbour may be its own image.
                if row < grid.rows() as i32
                    && let Some(struck) = lattice.cell(across, row).filter(|&struck| struck != cell)
                {
                    add(lattice.arc(lattice.point(across, row), side), Some(struck));
                }
            }
            if start < all.len() {
                images.push(Image { cell: cell.into(), arcs: start..all.len() });
            }
        }
        Self { whole, all, images }
    }
}

/// The field with all its mirror images. A *site* in the lattice is given by its `row`, and by
/// `across`, its distance from the left wall in half diameters.
struct Lattice {
    grid: Grid,
    geometry: Geometry,
    cannon: Point,
    /// Where on a circle the arc of each neighbour ends, in radians.
    corners: [f64; 6],
}

impl Lattice {
    fn new(grid: Grid) -> Self {
        let geometry = Geometry::new();
        let offset = |side: usize| {
            let (right, up) = NEIGHBOURS[side % 6];
            (f64::from(right) / 2.0, f64::from(up) * geometry.row_height())
        };
        // A corner is as far from one neighbour as from the next.
        let corners = std::array::from_fn(|side| {
            let ((ax, ay), (bx, by)) = (offset(side), offset(side + 1));
            let along = (bx * bx + by * by - ax * ax - ay * ay) / (2.0 * hypot(bx - ax, by - ay));
            atan2(by - ay, bx - ax) - acos(along / geometry.contact())
        });
        Self { grid, geometry, cannon: geometry.cannon(grid), corners }
    }

    /// Each site that a shot may reach, nearest first, with the cell whose image it is.
    fn sites(&self, max_angle: f64) -> impl Iterator<Item = (i32, i32, u16)> + use<> {
        let slope = libm::tan(max_angle.to_radians());
        let mut sites = Vec::new();
        for row in 0..=self.grid.rows() as i32 {
            let reach = ((self.point(0, row).y + 1.0) * slope + 1.0).min(MAX_FLIGHT);
            let halves = 2.0 * (self.cannon.x - reach)..2.0 * (self.cannon.x + reach);
            for across in halves.start as i32..=halves.end as i32 {
                let Point { x, y } = self.point(across, row);
                let distance = hypot(x, y);
                if let Some(cell) = self.cell(across, row).filter(|_| distance < MAX_FLIGHT) {
                    // The bits of a positive float sort as it does.
                    sites.push((distance.to_bits(), across, row, cell));
                }
            }
        }
        sites.sort_unstable();
        sites.into_iter().map(|(_, across, row, cell)| (across, row, cell))
    }

    /// The position of a site relative to the cannon, with `y` pointing up.
    fn point(&self, across: i32, row: i32) -> Point {
        let y = self.cannon.y - f64::from(row) * self.geometry.row_height();
        Point::new(f64::from(across) / 2.0 - self.cannon.x, y)
    }

    /// The cell that has an image centred here, if any.
    fn cell(&self, across: i32, row: i32) -> Option<u16> {
        let row = usize::try_from(row).ok()?;
        let channel = (2.0 * self.geometry.width(self.grid)) as i32 - 2;
        let unfolded = (across - 1).rem_euclid(2 * channel);
        let halves = unfolded.min(2 * channel - unfolded) as usize;
        let is_centre = (halves % 2 == 1) == self.grid.is_indented(row);
        is_centre.then(|| Numbering::of(self.grid).index(Pos::new(row, halves / 2)) as u16)
    }

    /// The angles at which a shot strikes the bubble at `centre` and lands in its neighbour on `side`.
    fn arc(&self, centre: Point, side: usize) -> AngleRange {
        let radius = self.geometry.contact();
        let facing = atan2(-centre.y, -centre.x);
        let visible = acos(radius / hypot(centre.x, centre.y));
        let [start, end] =
            [side + 5, side].map(|corner| remainder(self.corners[corner % 6] - facing, TAU));
        // The arc is on the far side of the circle, where no shot can reach it.
        if start > end {
            return AngleRange { from: 0, to: 0 };
        }
        let [from, to] = [start, end].map(|turn| {
            let (up, right) = sincos(facing + turn.clamp(-visible, visible));
            angle(Point::new(centre.x + radius * right, centre.y + radius * up))
        });
        AngleRange { from, to }
    }
}

fn angle(point: Point) -> i32 {
    libm::round(atan2(point.x, point.y).to_degrees() * DEGREE) as i32
}

//! Every cell that a shot can reach.
//!
//! Trying angles at fixed steps would miss narrow gaps. Instead the range is bisected until the two
//! shots at the ends of an interval prove that all shots between them land in the same cell. So
//! most trial shots are near the edges between cells:
//!
//! ```text
//!   shots   |       |   | |||   |       |     ||| |   |
//!   cells   a a a a a a a a|b b b b b b b b b b|c c c c
//! ```

use crate::rows::Rows;
use crate::{Board, Error, Flight, Geometry, Grid, Pos};

/// The edges of a window are found to within this many degrees.
const RESOLUTION: f64 = 1e-6;

/// The cannon's range is divided into this many ticks. A tick is smaller than [`RESOLUTION`], so
/// bisection always stops on a whole tick.
const TICKS: u32 = 1 << 28;

/// A range of angles that all land in one cell, in degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Window {
    /// The leftmost angle.
    pub from: f64,
    /// The rightmost angle.
    pub to: f64,
}

impl Window {
    /// The safest angle to shoot at.
    pub const fn middle(&self) -> f64 {
        self.from.midpoint(self.to)
    }

    /// How much room for error there is, in degrees.
    pub const fn width(&self) -> f64 {
        self.to - self.from
    }
}

/// A [`Window`] measured in ticks. It needs a third of the memory of an `Option<Window>`.
#[derive(Clone, Copy, Debug, PartialEq)]
struct TickRange {
    from: u32,
    to: u32,
}

impl TickRange {
    const UNREACHABLE: Self = Self { from: u32::MAX, to: 0 };
}

/// The reachable cells of a board, each with its widest [`Window`]. From [`Geometry::sweep`].
///
/// It takes 8 bytes for each cell of its capacity: 840 bytes at 12×8, and 81 KB at 100×100.
#[derive(Clone, Debug, PartialEq)]
pub struct Sweep<const R: usize, const C: usize> {
    max_angle: f64,
    widest: Rows<[TickRange; C], R>,
}

impl<const R: usize, const C: usize> Sweep<R, C> {
    /// The widest window of `pos`, if a shot can reach it.
    pub fn get(&self, pos: Pos) -> Option<Window> {
        self.window(*self.widest.get(pos.row)?.get(pos.col)?)
    }

    /// Each reachable cell with its widest window, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Pos, Window)> + Clone {
        self.widest.iter().enumerate().flat_map(move |(row, spans)| {
            let cells = spans.iter().enumerate();
            cells.filter_map(move |(col, &span)| Some((Pos::new(row, col), self.window(span)?)))
        })
    }

    fn keep_if_widest(&mut self, pos: Pos, span: TickRange) {
        let width = |window: Option<Window>| window.map(|window| window.width());
        if width(self.window(span)) > width(self.get(pos))
            && let Some(widest) = self.widest.get_mut(pos.row).and_then(|row| row.get_mut(pos.col))
        {
            *widest = span;
        }
    }

    fn window(&self, span: TickRange) -> Option<Window> {
        let is_reachable = span != TickRange::UNREACHABLE;
        is_reachable.then(|| Window { from: self.angle(span.from), to: self.angle(span.to) })
    }

    /// Converts a tick to degrees by repeating the sweep's bisection, which gives exactly the angle
    /// that was tried. A multiplication would round differently.
    fn angle(&self, tick: u32) -> f64 {
        let (mut left, mut right) = (-self.max_angle, self.max_angle);
        for bit in (tick.trailing_zeros()..TICKS.ilog2()).rev() {
            let middle = left.midpoint(right);
            (left, right) = if tick >> bit & 1 == 1 { (middle, right) } else { (left, middle) };
        }
        if tick == TICKS { right } else { left }
    }
}

struct SampledShot {
    tick: u32,
    angle: f64,
    flight: Flight,
}

impl Geometry {
    /// Finds every cell that some angle lands in. Windows are exact to a millionth of a degree.
    ///
    /// # Errors
    /// [`Error::Overflowed`] if the spare row holds a bubble.
    pub fn sweep<const R: usize, const C: usize>(
        &self,
        board: &Board<R, C>,
    ) -> Result<Sweep<R, C>, Error> {
        self.sweep_in(board, board.grid())
    }

    /// Sweeps as if the field were `grid`, as in [`shoot_in`](Self::shoot_in).
    pub(crate) fn sweep_in<const R: usize, const C: usize>(
        &self,
        board: &Board<R, C>,
        grid: Grid,
    ) -> Result<Sweep<R, C>, Error> {
        let shoot = |tick, angle| {
            Ok(SampledShot { tick, angle, flight: self.shoot_in(board, grid, angle)? })
        };
        let max_angle = self.max_angle();
        let (left, right) = (shoot(0, -max_angle)?, shoot(TICKS, max_angle)?);
        let mut sweep = Sweep { max_angle, widest: Rows::filled([TickRange::UNREACHABLE; C]) };
        let mut cell = left.flight.cell();
        let mut span = TickRange { from: 0, to: 0 };
        self.bisect(&left, &right, &shoot, &mut |shot| {
            if shot.flight.cell() != cell {
                sweep.keep_if_widest(cell, span);
                cell = shot.flight.cell();
                span.from = shot.tick;
            }
            span.to = shot.tick;
        })?;
        sweep.keep_if_widest(cell, span);
        Ok(sweep)
    }

    /// Calls `visit` with enough shots, after `left` and up to `right`, to show every change of
    /// cell.
    fn bisect(
        &self,
        left: &SampledShot,
        right: &SampledShot,
        shoot: &impl Fn(u32, f64) -> Result<SampledShot, Error>,
        visit: &mut impl FnMut(&SampledShot),
    ) -> Result<(), Error> {
        if right.angle - left.angle <= RESOLUTION
            || left.flight.brackets(&right.flight, self.contact() / 4.0)
        {
            visit(right);
            return Ok(());
        }
        let middle = shoot(left.tick.midpoint(right.tick), left.angle.midpoint(right.angle))?;
        self.bisect(left, &middle, shoot, visit)?;
        self.bisect(&middle, right, shoot, visit)
    }
}

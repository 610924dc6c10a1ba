//! Every cell that a shot can reach.
//!
//! Fixed steps of angle would miss narrow gaps. Instead the range is halved until the two shots at
//! the ends of a part prove that all between them land alike, so the halving gathers at the edges:
//!
//! ```text
//!   shots   |       |   | |||   |       |     ||| |   |
//!   cells   a a a a a a a a|b b b b b b b b b b|c c c c
//! ```

use crate::rows::Rows;
use crate::{Board, Error, Flight, Geometry, Pos};

/// The edges of a window are found to within this many degrees.
const RESOLUTION: f64 = 1e-6;

/// A run of angles that all land in one cell, in degrees.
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

/// The reachable cells of a board, each with its widest [`Window`]. From [`Geometry::sweep`].
#[derive(Clone, Debug, PartialEq)]
pub struct Sweep<const R: usize, const C: usize> {
    widest: Rows<[Option<Window>; C], R>,
}

impl<const R: usize, const C: usize> Sweep<R, C> {
    /// The widest window of `pos`, if a shot can reach it.
    pub fn get(&self, pos: Pos) -> Option<Window> {
        *self.widest.get(pos.row)?.get(pos.col)?
    }

    /// Each reachable cell with its widest window, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Pos, Window)> + Clone {
        self.widest.iter().enumerate().flat_map(|(row, windows)| {
            let cells = windows.iter().enumerate();
            cells.filter_map(move |(col, window)| Some((Pos::new(row, col), (*window)?)))
        })
    }

    fn offer(&mut self, pos: Pos, window: Window) {
        if let Some(widest) = self.widest.get_mut(pos.row).and_then(|row| row.get_mut(pos.col))
            && widest.is_none_or(|old| window.width() > old.width())
        {
            *widest = Some(window);
        }
    }
}

type Shot = (f64, Flight);

impl Geometry {
    /// Finds every cell that some angle lands in. Windows are exact to a millionth of a degree.
    ///
    /// # Errors
    /// [`Error::Overflowed`] if the spare row holds a bubble.
    pub fn sweep<const R: usize, const C: usize>(
        &self,
        board: &Board<R, C>,
    ) -> Result<Sweep<R, C>, Error> {
        let shoot = |angle: f64| Ok((angle, self.shoot(board, angle)?));
        let (left, right) = (shoot(-self.max_angle())?, shoot(self.max_angle())?);
        let mut sweep = Sweep { widest: Rows::filled([None; C]) };
        let (mut cell, mut window) = (left.1.cell(), Window { from: left.0, to: left.0 });
        self.bisect(&left, &right, &shoot, &mut |&(angle, flight)| {
            if flight.cell() != cell {
                sweep.offer(cell, window);
                (cell, window.from) = (flight.cell(), angle);
            }
            window.to = angle;
        })?;
        sweep.offer(cell, window);
        Ok(sweep)
    }

    /// Visits enough shots after `left`, up to `right`, to show every change of cell.
    fn bisect(
        &self,
        left: &Shot,
        right: &Shot,
        shoot: &impl Fn(f64) -> Result<Shot, Error>,
        visit: &mut impl FnMut(&Shot),
    ) -> Result<(), Error> {
        if right.0 - left.0 <= RESOLUTION || left.1.brackets(&right.1, self.contact() / 4.0) {
            visit(right);
            return Ok(());
        }
        let middle = shoot(left.0.midpoint(right.0))?;
        self.bisect(left, &middle, shoot, visit)?;
        self.bisect(&middle, right, shoot, visit)
    }
}

//! A shot moved in tiny steps.

use crate::{Cell, Field};

/// The length of a step, in diameters.
const STEP: f64 = 0.004;

/// The measures of a field, in diameters.
#[derive(Clone, Copy, Debug)]
pub struct Measures {
    /// The distance between rows.
    pub row_height: f64,
    /// The distance at which a shot stops.
    pub contact: f64,
    /// The cannon's place, to the right of the middle.
    pub cannon_shift: f64,
    /// The cannon's place, below the last row.
    pub cannon_depth: f64,
}

/// How a shot ends.
#[derive(Clone, Debug)]
pub struct Landing {
    /// Where it snaps to.
    pub cell: Cell,
    /// Where it stopped.
    pub end: (f64, f64),
    /// Where it turned.
    pub bounces: Vec<(f64, f64)>,
}

impl Field {
    /// The centre of `cell`, in diameters.
    fn centre(&self, cell: Cell, measures: Measures) -> (f64, f64) {
        (self.across(cell) as f64 / 2.0, cell.0 as f64 * measures.row_height)
    }

    fn cannon(&self, measures: Measures) -> (f64, f64) {
        let width = self.width() as f64 / 2.0;
        let x = (width / 2.0 + measures.cannon_shift).clamp(0.5, width - 0.5);
        (x, (self.rows - 1) as f64 * measures.row_height + measures.cannon_depth)
    }

    /// Every angle within `max_degrees` at which a shot would just graze a bubble, after any
    /// number of bounces, if no other were in its way. Every narrow gap lies between two of these.
    pub fn grazing_angles(&self, measures: Measures, max_degrees: f64) -> Vec<f64> {
        let cannon = self.cannon(measures);
        let width = self.width() as f64 / 2.0;
        let period = 2.0 * (width - 1.0);
        let mut angles = Vec::new();
        for cell in self.bubbles() {
            let (x, y) = self.centre(cell, measures);
            let up = cannon.1 - y;
            let periods = ((up + 1.0) * max_degrees.to_radians().tan() / period) as i32 + 1;
            // A bubble seems to stand at each of its reflections in the lines where shots turn.
            let images = (-periods..=periods)
                .flat_map(|count| [x, 1.0 - x].map(|x| x + f64::from(count) * period));
            for right in images.map(|x| x - cannon.0) {
                let (middle, half) = (right.atan2(up), (measures.contact / right.hypot(up)).asin());
                angles.extend([middle - half, middle + half].map(f64::to_degrees));
            }
        }
        angles.retain(|angle| angle.abs() < max_degrees);
        angles
    }

    /// Shoots at `degrees` from straight up. Gives nothing if steps are too coarse to be sure:
    /// when the shot grazes a bubble, stops by a wall, or stops midway between two cells.
    pub fn fly(&self, measures: Measures, degrees: f64) -> Option<Landing> {
        let width = self.width() as f64 / 2.0;
        let distance = |cell: Cell, x: f64, y: f64| {
            let centre = self.centre(cell, measures);
            let (dx, dy) = (centre.0 - x, centre.1 - y);
            (dx * dx + dy * dy).sqrt()
        };
        let (mut dx, dy) = (degrees.to_radians().sin() * STEP, -degrees.to_radians().cos() * STEP);
        let (mut x, mut y) = self.cannon(measures);
        let bubbles = self.bubbles();
        let mut bounces = Vec::new();
        // For how many more steps nothing can be near, and for how many something has been.
        let (mut clear, mut skimming) = (0.0, 0);

        while y > 0.0 {
            if clear < 1.0 {
                let nearest = bubbles.iter().map(|&cell| distance(cell, x, y));
                clear = (nearest.fold(f64::INFINITY, f64::min) - measures.contact) / STEP;
                if clear <= 0.0 {
                    break;
                }
                skimming += u32::from(clear < 0.5);
                clear -= 1.0;
            }
            (x, y, clear) = (x + dx, y + dy, clear - 1.0);
            let wall = x.clamp(0.5, width - 0.5);
            if wall != x {
                (x, dx) = (2.0 * wall - x, -dx);
                bounces.push((wall, y));
            }
        }

        let mut free: Vec<Cell> = (0..=self.rows).flat_map(|row| self.row(row)).collect();
        free.retain(|&cell| {
            self.get(cell).is_none() && (cell.0 == 0 || self.touching(cell).next().is_some())
        });
        free.sort_by(|&a, &b| distance(a, x, y).total_cmp(&distance(b, x, y)));
        let is_tie =
            free.get(1).is_some_and(|&b| distance(b, x, y) - distance(free[0], x, y) < 3.0 * STEP);
        let by_wall = x.min(width - x) < 0.5 + 2.0 * STEP;
        let grazed_at_wall = bounces.iter().any(|&(x, y)| {
            bubbles.iter().any(|&cell| distance(cell, x, y) < measures.contact + 2.0 * STEP)
        });
        let is_sure = skimming < 4 && !is_tie && !by_wall && !grazed_at_wall;
        is_sure.then(|| Landing { cell: free[0], end: (x, y), bounces })
    }
}

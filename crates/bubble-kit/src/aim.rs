//! The shots that can be made on a board, ranked.

use bubble_core::{Error, Flight, Rules, Window};

use crate::Board;

/// A person can hardly hit a window narrower than this many degrees.
pub const NARROW_WINDOW: f64 = 1.0;

/// One shot, and what it removes.
#[derive(Clone, Copy, Debug)]
pub struct Shot {
    /// The bubble that is shot.
    pub colour: u8,
    /// Degrees from straight up.
    pub angle: f64,
    /// The widest run of angles that land in its cell, if it came from a sweep.
    pub window: Option<Window>,
    /// Its path, and where it lands.
    pub flight: Flight,
    /// How many bubbles pop.
    pub popped: usize,
    /// How many drop.
    pub dropped: usize,
}

impl Shot {
    /// The shot at `angle`, in whichever of `colours` removes most.
    ///
    /// # Errors
    /// As [`Geometry::shoot`](bubble_core::Geometry::shoot); [`Error::TooSmall`] if there is no colour.
    pub fn at(board: &Board, rules: &Rules, colours: &[u8], angle: f64) -> Result<Self, Error> {
        let flight = rules.geometry.shoot(board, angle)?;
        let cell = flight.cell();
        let &first = colours.first().ok_or(Error::TooSmall)?;
        let neighbours = board.grid().neighbours(cell);
        let touches = |&colour: &u8| neighbours.clone().any(|next| board.get(next) == Some(colour));

        // A colour that touches none of its kind does no better than one that does.
        let mut candidates: Vec<u8> = colours.iter().copied().filter(touches).collect();
        if candidates.is_empty() {
            candidates.push(first);
        }
        let mut best: Option<Self> = None;
        let mut after = board.clone();
        for colour in candidates {
            after.place(cell, colour)?;
            let outcome = rules.outcome(&after, cell);
            after.remove(cell);
            if best.is_none_or(|best| outcome.total() > best.removed()) {
                let (popped, dropped) = (outcome.popped.len(), outcome.dropped.len());
                best = Some(Self { colour, angle, window: None, flight, popped, dropped });
            }
        }
        best.ok_or(Error::TooSmall)
    }

    const fn removed(&self) -> usize {
        self.popped + self.dropped
    }

    /// Its window's edges, rounded inwards so that both still land in its cell.
    pub fn edges(&self) -> Option<[f64; 2]> {
        let window = self.window?;
        Some([round(window, window.from, f64::ceil), round(window, window.to, f64::floor)])
    }
}

/// A shot at each cell whose window is at least `min_window` degrees: most removed first, and then
/// widest window.
///
/// # Errors
/// As [`Shot::at`].
pub fn rank(
    board: &Board,
    rules: &Rules,
    colours: &[u8],
    min_window: f64,
) -> Result<Vec<Shot>, Error> {
    let mut shots = Vec::new();
    for (_, window) in rules.geometry.sweep(board)?.iter() {
        if window.width() >= min_window {
            let shot = Shot::at(board, rules, colours, round(window, window.middle(), f64::round))?;
            shots.push(Shot { window: Some(window), ..shot });
        }
    }
    // Rounding lets mirror images tie, though the sweep finds their edges a hair apart.
    let width = |shot: &Shot| {
        shot.window.map_or(0.0, |w| round(w, w.to, f64::round) - round(w, w.from, f64::round))
    };
    shots.sort_by(|a, b| b.removed().cmp(&a.removed()).then(width(b).total_cmp(&width(a))));
    Ok(shots)
}

/// An angle of `window` to two decimals, or as many more as keep its middle well inside it.
fn round(window: Window, angle: f64, to_whole: fn(f64) -> f64) -> f64 {
    let mut scales = (2..10).map(|decimals| f64::from(10u32.pow(decimals)));
    let scale = scales.find(|scale| window.width() * scale >= 4.0);
    // Adding zero turns -0 into 0.
    scale.map_or(angle, |scale| to_whole(angle * scale) / scale + 0.0)
}

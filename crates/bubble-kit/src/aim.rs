//! The shots that can be made on a board, ranked.

use std::cmp::Reverse;

use bubble_core::{Error, Flight, Rules, Window};

use crate::Board;

/// A person can hardly hit a window narrower than this many degrees.
pub const NARROW_WINDOW: f64 = 1.0;

/// A shot that could be made, and what it would remove.
#[derive(Clone, Copy, Debug)]
pub struct ShotOutcome {
    /// The colour that is shot.
    pub colour: u8,
    /// Degrees from straight up.
    pub angle: f64,
    /// The widest range of angles that land in the shot's cell. Only [`rank`] fills this in.
    pub window: Option<Window>,
    /// The shot's path, and where it lands.
    pub flight: Flight,
    /// How many bubbles pop.
    pub popped: usize,
    /// How many bubbles drop.
    pub dropped: usize,
    /// How many specials are triggered, if the rules have any.
    pub triggered: Option<usize>,
    /// If the rules set a goal, what is left of it after the shot: top cells to open plus bubbles to
    /// collect. At 0, the shot wins.
    pub goal_left: Option<usize>,
}

impl ShotOutcome {
    /// The shot at `angle`, in whichever of `colours` is best, as [`rank`] judges it.
    ///
    /// # Errors
    /// As [`Geometry::shoot`](bubble_core::Geometry::shoot); [`Error::TooSmall`] if there is no colour.
    pub fn at(board: &Board, rules: &Rules, colours: &[u8], angle: f64) -> Result<Self, Error> {
        let flight = rules.shoot(board, angle)?;
        let cell = flight.cell();
        let &first = colours.first().ok_or(Error::TooSmall)?;
        let neighbours = board.grid().neighbours(cell);
        let around = neighbours.filter_map(|next| board.get(next));
        // What a special does may depend on the shot's colour, so every colour is tried next to one.
        let touches = |&colour: &u8| {
            around.clone().any(|near| near == colour || rules.specials.contains(near))
        };

        // A colour with no neighbour of its own kind pops nothing, unless single bubbles pop. Such
        // colours differ only in whether they would have to be collected, so trying one is enough.
        let is_harmless = |&colour: &u8| !rules.goal_collect.contains(colour);
        let other = colours.iter().copied().find(is_harmless).unwrap_or(first);
        let mut shots = Vec::new();
        for colour in colours.iter().copied().filter(touches).chain([other]) {
            let mut after = board.clone();
            after.place(cell, colour)?;
            let outcome = rules.outcome(&after, cell);
            let goal_left = rules.has_goal().then(|| {
                after.apply(&outcome);
                let remaining = rules.remaining(&after);
                remaining.to_open + remaining.to_collect
            });
            let (popped, dropped) = (outcome.popped.len(), outcome.dropped.len());
            let triggered = (!rules.specials.is_empty()).then(|| outcome.triggered.len());
            shots.push(Self {
                colour,
                angle,
                window: None,
                flight,
                popped,
                dropped,
                triggered,
                goal_left,
            });
        }
        shots.into_iter().min_by_key(Self::sort_key).ok_or(Error::TooSmall)
    }

    /// The smaller key belongs to the better shot.
    const fn sort_key(&self) -> (Option<usize>, Reverse<(usize, Option<usize>)>) {
        (self.goal_left, Reverse((self.popped + self.dropped, self.triggered)))
    }

    /// The edges of the shot's window, rounded inwards so that both still land in its cell.
    pub fn edges(&self) -> Option<[f64; 2]> {
        let window = self.window?;
        Some([round(window, window.from, f64::ceil), round(window, window.to, f64::floor)])
    }
}

/// A shot at each cell whose window is at least `min_window` degrees: nearest to the goal first,
/// then most removed, most specials triggered, and widest window.
///
/// # Errors
/// As [`ShotOutcome::at`].
pub fn rank(
    board: &Board,
    rules: &Rules,
    colours: &[u8],
    min_window: f64,
) -> Result<Vec<ShotOutcome>, Error> {
    let mut shots = Vec::new();
    for (_, window) in rules.sweep(board)?.iter() {
        if window.width() >= min_window {
            let shot =
                ShotOutcome::at(board, rules, colours, round(window, window.middle(), f64::round))?;
            shots.push(ShotOutcome { window: Some(window), ..shot });
        }
    }
    // Compare rounded widths, so that mirror images tie although their edges differ very slightly.
    let width = |shot: &ShotOutcome| {
        shot.window.map_or(0.0, |w| round(w, w.to, f64::round) - round(w, w.from, f64::round))
    };
    shots.sort_by(|a, b| a.sort_key().cmp(&b.sort_key()).then(width(b).total_cmp(&width(a))));
    Ok(shots)
}

/// Rounds an angle of `window` to two decimals, or to more if the window is so narrow that its
/// middle would otherwise not stay well inside it.
fn round(window: Window, angle: f64, to_whole: fn(f64) -> f64) -> f64 {
    let mut scales = (2..10).map(|decimals| f64::from(10u32.pow(decimals)));
    let scale = scales.find(|scale| window.width() * scale >= 4.0);
    // Adding zero turns -0 into 0.
    scale.map_or(angle, |scale| to_whole(angle * scale) / scale + 0.0)
}

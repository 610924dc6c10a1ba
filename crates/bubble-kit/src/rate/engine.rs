//! Picks the narrowest bitboard that holds a field, and hides that choice behind one trait.

use bubble_core::Grid;

use super::arcs::{AngleRange, DEGREE};
use super::bits::{Bits, Huge, Wide};
use super::bot::Lookahead;
use super::numbering::Numbering;
use super::par::ParBudget;
use super::score::score;
use super::settings::default_min_window;
use super::simulator::Simulator;
use super::tables::{MoveTables, bits_needed};
use super::view::View;
use super::{AimedShot, SearchError, par};

/// New rows need two engines for one level, and a file may mix sizes.
const CACHED_ENGINES: usize = 6;

/// The searches, for fields of one width and layout.
pub trait SearchEngine {
    /// Searches for the shortest win.
    fn par(&self, view: &View, budget: ParBudget) -> ParShots;

    /// Searches `depth` shots ahead for a bot's next shot.
    fn choices(&self, view: &View, depth: usize) -> Choices;
}

pub struct ParShots {
    pub shots: Option<Vec<AimedShot>>,
    /// Whether a larger budget could find a better result.
    pub is_incomplete: bool,
}

pub struct Choices {
    /// Best first. A cell has a shot for each of its windows, widest first.
    pub shots: Vec<AimedShot>,
    pub nodes: u64,
    /// Whether no shot on screen helps, and a wall keeps the rest of the field from scrolling down.
    pub is_stuck: bool,
}

/// The most recently used engines, newest first. Building their tables takes some milliseconds.
#[derive(Default)]
pub struct EngineCache(Vec<(EngineKey, Box<dyn SearchEngine>)>);

#[derive(Clone, Copy, PartialEq)]
struct EngineKey {
    numbering: Numbering,
    bits: usize,
    min_window: f64,
    max_angle: f64,
}

impl EngineCache {
    pub fn engine(
        &mut self,
        view: &View,
        min_window: Option<f64>,
    ) -> Result<&dyn SearchEngine, SearchError> {
        view.kinds.check()?;
        let bits = bitboard_size(view.grid, view.max_rows)?;
        let min_window = min_window.unwrap_or_else(|| default_min_window(view.screen));
        let max_angle = view.rules.geometry.max_angle();
        let key = EngineKey { numbering: Numbering::of(view.grid), bits, min_window, max_angle };
        match self.0.iter().position(|(known, _)| *known == key) {
            Some(index) => self.0[..=index].rotate_right(1),
            None => {
                self.0.truncate(CACHED_ENGINES - 1);
                self.0.insert(0, (key, new_engine(view.grid, key)));
            }
        }
        Ok(&*self.0[0].1)
    }
}

/// The size in bits of the smallest bitboard that holds `rows` rows of a field like `shape`.
pub fn bitboard_size(shape: Grid, rows: usize) -> Result<usize, SearchError> {
    // A new row flips the indent, which must not change the size.
    let needed = |rows| bits_needed(shape, rows).max(bits_needed(shape.flipped(), rows));
    [128, 256, 384, Huge::LEN].into_iter().find(|&bits| needed(rows) <= bits).ok_or_else(|| {
        let max_rows = (1..rows).take_while(|&rows| needed(rows) <= Huge::LEN).count();
        SearchError::TooLarge { max_rows }
    })
}

fn new_engine(grid: Grid, key: EngineKey) -> Box<dyn SearchEngine> {
    let EngineKey { bits, min_window, max_angle, .. } = key;
    match bits {
        128 => Box::new(MoveTables::<u128>::new(grid, min_window, max_angle)),
        256 => Box::new(MoveTables::<Wide<4>>::new(grid, min_window, max_angle)),
        384 => Box::new(MoveTables::<Wide<6>>::new(grid, min_window, max_angle)),
        _ => Box::new(MoveTables::<Huge>::new(grid, min_window, max_angle)),
    }
}

impl<B: Bits> SearchEngine for MoveTables<B> {
    fn par(&self, view: &View, budget: ParBudget) -> ParShots {
        let (simulator, mut position) = Simulator::new(self, view);
        let found = par::search(&simulator, &position, budget);
        let aim = |(cell, colour): par::Move| {
            let (cell, colour) = (usize::from(cell), usize::from(colour));
            let windows = self.windows(position.bubbles, par::moves(&simulator, &position).0);
            position =
                simulator.after(&position, cell, colour, simulator.matching(&position, colour))?;
            let angle = angles(&windows, cell).next()?;
            Some(AimedShot {
                colour: view.kinds.colour(colour),
                angle,
                cell: self.cells[cell],
                swaps: false,
            })
        };
        // If a shot cannot be aimed, the list ends early, and the replay then reports an error.
        let shots = found.moves.map(|moves| moves.into_iter().map_while(aim).collect());
        ParShots { shots, is_incomplete: found.is_incomplete }
    }

    fn choices(&self, view: &View, depth: usize) -> Choices {
        let (simulator, start) = Simulator::new(self, view);
        let mut lookahead = Lookahead::new(&simulator, &start, view.waiting);
        let windows = self.windows(start.bubbles, simulator.aimed_rows(&start));
        let mut shots = Vec::new();
        let choices = lookahead.choices(depth);
        let is_stuck = simulator.has_hanging_wall(&start)
            && (simulator.is_won(&start)
                || choices.first().is_none_or(|best| best.value >= score(&simulator, Some(start))));
        for choice in choices {
            let (cell, swaps) = (self.cells[choice.cell], choice.swaps);
            let colour = view.waiting_colours[usize::from(swaps)];
            shots.extend(angles(&windows, choice.cell).map(|angle| AimedShot {
                colour,
                angle,
                cell,
                swaps,
            }));
        }
        Choices { shots, nodes: lookahead.nodes, is_stuck }
    }
}

/// The middle of each of `cell`'s windows, widest first.
fn angles(windows: &[(AngleRange, usize)], cell: usize) -> impl Iterator<Item = f64> + use<> {
    let mut own: Vec<_> = windows.iter().filter(|w| w.1 == cell).map(|&(span, _)| span).collect();
    own.sort_by_key(|span| span.width());
    own.into_iter().rev().map(middle)
}

/// The middle of `window` in degrees, rounded to two decimals, or to more for a narrow window.
fn middle(window: AngleRange) -> f64 {
    let unit =
        [10_000, 1000, 100, 10].into_iter().find(|unit| window.width() >= 4 * unit).unwrap_or(1);
    f64::from((window.from.midpoint(window.to) + unit / 2).div_euclid(unit) * unit) / DEGREE
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_angle_has_only_the_decimals_that_its_window_needs() {
        let angle = |from, width| middle(AngleRange { from, to: from + width });
        assert_eq!(angle(12_345_678, 2_000_000), 13.35);
        assert_eq!(angle(-12_345_678, 40_000), -12.33);
        assert_eq!(angle(12_345_678, 39_998), 12.366);
        assert_eq!(angle(12_345_678, 20), 12.345_688);
    }
}

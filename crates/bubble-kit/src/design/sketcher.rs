//! Chooses the sketches that are worth playing: those whose estimated median is near an aim. The
//! bot's results adjust the aim for this field, these rules and this bot.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::estimate::estimate_median;
use super::sketch::{Knobs, THEMES, sketch};
use super::used_outlines::{UsedOutlines, outline_hash};
use super::{BATCH, PackSpec};
use crate::Level;
use crate::rng::StableRng;

/// The most sketches drawn for one candidate: first with the level's own theme, then with any theme.
const THEMED_SKETCHES: usize = 60;
const SKETCHES: usize = 200;
/// After this many candidates, the level's own theme is no longer tried.
const THEMED_CANDIDATES: usize = 24;
/// A sketch that is within this ratio of the aim ends the sketching.
const NEAR_ENOUGH: f64 = 1.06;
/// Other themes are tried if the level's own comes no nearer than this.
const NEAR_ENOUGH_IF_THEMED: f64 = 1.2;
/// Multiplies a sketch's error if another level may have the same outline. Repeats are not ruled out,
/// because a small field has few outlines.
const OUTLINE_PENALTY: f64 = 2.0;
/// Added to a sketch's error for each recent level with the same subject.
const SUBJECT_PENALTY: f64 = 0.22;
/// Stones and specials hide a level's figure if they take more than this share of its cells. Any
/// excess, times the penalty, is added to the sketch's error.
const MAX_PLACED_SHARE: f64 = 0.3;
const CROWDING_PENALTY: f64 = 3.0;
/// After this many candidates the target matters more than looks.
const CHOOSY_CANDIDATES: usize = 10;

/// Produces the candidates for one level of a pack.
pub struct Sketcher {
    knobs: Knobs,
    /// The levels of a pack have consecutive themes, so that they differ.
    own_theme: usize,
    /// The estimate that we expect a level on target to have.
    aim: f64,
    last_estimate: f64,
    /// The outline and estimate of each candidate so far. A sketch that repeats both would play alike.
    offered: BTreeSet<(u64, u64)>,
    /// Whether a sketch was dropped because an existing level has its outline.
    pub has_met_forbidden: bool,
    index: usize,
    earlier: Arc<UsedOutlines>,
}

struct ScoredSketch {
    level: Level,
    estimate: f64,
    /// The ratio between the estimate and the aim, with the penalties. It is 1 at best.
    error: f64,
}

impl Sketcher {
    pub fn new(spec: &PackSpec, index: usize, earlier: Arc<UsedOutlines>) -> Self {
        let (seed, aim) = (spec.settings.seed, spec.targets[index].median);
        // A sequel goes on with the themes, so that the same seed does not redraw the first levels.
        let place = earlier.followed() + index;
        Self {
            knobs: Knobs::new(StableRng::new(seed, 1 + place as u64), 50),
            own_theme: StableRng::new(seed, 0).below(THEMES) + place,
            aim,
            last_estimate: aim,
            offered: BTreeSet::new(),
            has_met_forbidden: false,
            index,
            earlier,
        }
    }

    pub fn count(&self) -> usize {
        self.offered.len()
    }

    /// Returns the sketch whose estimate is nearest to the aim, if any new one can be drawn.
    pub fn next(&mut self, spec: &PackSpec) -> Option<Level> {
        let themed = if self.count() < THEMED_CANDIDATES { THEMED_SKETCHES } else { 0 };
        let mut best: Option<ScoredSketch> = None;
        for attempt in 0..themed + SKETCHES {
            let near_enough = if attempt == themed { NEAR_ENOUGH_IF_THEMED } else { NEAR_ENOUGH };
            let least_error = best.as_ref().map_or(f64::INFINITY, |best| best.error);
            if least_error <= near_enough {
                break;
            }
            let sketch = self.sketch(spec, attempt < themed);
            best = sketch.filter(|sketch| sketch.error < least_error).or(best);
        }
        let ScoredSketch { level, estimate, .. } = best?;
        self.last_estimate = estimate;
        self.offered.insert((outline_hash(&level), estimate.to_bits()));
        Some(level)
    }

    /// Draws one sketch, and adjusts the difficulty to bring the next one nearer to the aim.
    fn sketch(&mut self, spec: &PackSpec, is_themed: bool) -> Option<ScoredSketch> {
        self.knobs.theme = if is_themed { self.own_theme } else { self.knobs.rng.below(THEMES) };
        let Some(level) = sketch(spec, &mut self.knobs) else {
            self.knobs.turn_towards_the_middle();
            return None;
        };
        let (estimate, outline) = (estimate_median(&level), outline_hash(&level));
        self.knobs.turn(estimate < self.aim);
        let is_forbidden = self.earlier.is_forbidden(outline);
        self.has_met_forbidden |= is_forbidden;
        if is_forbidden || self.offered.contains(&(outline, estimate.to_bits())) {
            return None;
        }
        let mut error = (estimate / self.aim).max(self.aim / estimate);
        if self.count() < CHOOSY_CANDIDATES {
            error += SUBJECT_PENALTY * self.earlier.repeats(&level) as f64;
            error += CROWDING_PENALTY * (placed_share(&level) - MAX_PLACED_SHARE).max(0.0);
        }
        // The levels of a batch cannot see each other, so they share out the outlines by hash.
        let is_reserved = !is_themed && outline % BATCH as u64 != (self.index % BATCH) as u64;
        if is_reserved || self.earlier.has_outline(outline) {
            error *= OUTLINE_PENALTY;
        }
        Some(ScoredSketch { level, estimate, error })
    }

    /// Learns that the last candidate should have been `factor` times as hard. Each result counts
    /// for less than the one before, down to a floor, since the themes differ.
    pub fn correct(&mut self, factor: f64) {
        let weight = (1.0 / (self.count() as f64 + 0.5)).max(0.2);
        self.aim += weight * (self.last_estimate * factor.clamp(0.25, 4.0) - self.aim);
    }
}

/// The share of a level's cells that are stones or specials.
fn placed_share(level: &Level) -> f64 {
    let placed = level.rules.stones | level.rules.specials.colours();
    level.iter().filter(|&(_, cell)| placed.contains(cell)).count() as f64
        / level.iter().count() as f64
}

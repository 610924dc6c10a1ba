//! Generates levels of a given difficulty. `docs/design.md` describes the method.
//!
//! ```
//! use bubble_kit::design::{Designer, PackSpec, Target};
//! use bubble_kit::rate::Searcher;
//!
//! let targets = vec![Target::median(4.0), Target::median(6.0)];
//! let spec = PackSpec { targets, ..PackSpec::default() };
//! let mut searcher = Searcher::new(spec.settings);
//! let mut designer = Designer::new(spec)?;
//! while let Some(mut search) = designer.searches().into_iter().next() {
//!     let designed = loop {
//!         // Each step is short, so a caller can stay responsive.
//!         if let Some(designed) = search.step(&mut searcher)? {
//!             break designed;
//!         }
//!     };
//!     assert_eq!(designed.shortfall(), None);
//!     designer.keep(designed.level);
//! }
//! assert_eq!(designer.into_levels().len(), 2);
//! # Ok::<(), bubble_kit::design::DesignError>(())
//! ```

mod estimate;
mod groups;
mod median_test;
mod names;
mod outcome;
mod placement;
mod search;
mod sketch;
mod sketcher;
mod spec;
mod used_outlines;

use std::collections::BTreeSet;
use std::sync::Arc;

pub use outcome::{DesignError, Designed};
pub use placement::Placement;
pub use search::LevelSearch;
pub use spec::{MAX_COLOURS, PackSpec, Target, evenly_spaced};
use used_outlines::UsedOutlines;

use crate::Level;

/// The number of levels that can be searched for in parallel. A search depends only on earlier
/// batches, so the order of the work does not change the pack.
const BATCH: usize = 4;

/// Builds a pack, one level at a time.
pub struct Designer {
    spec: Arc<PackSpec>,
    levels: Vec<Level>,
    names: BTreeSet<String>,
    /// The outlines of the finished batches.
    earlier: Arc<UsedOutlines>,
    /// The levels of the current batch, still named after their subjects.
    batch: Vec<Level>,
}

impl Designer {
    /// Starts an empty pack.
    ///
    /// # Errors
    /// If no level can be valid under the rules, if the palette has too few colours, or if the shot
    /// limit is below a target's median.
    pub fn new(spec: PackSpec) -> Result<Self, DesignError> {
        spec.check()?;
        Ok(Self {
            spec: Arc::new(spec),
            levels: Vec::new(),
            names: BTreeSet::new(),
            earlier: Arc::default(),
            batch: Vec::new(),
        })
    }

    /// The pack that is being built.
    pub fn spec(&self) -> &PackSpec {
        &self.spec
    }

    /// Makes the new levels a sequel to `levels`: they repeat none of their names or outlines. Call
    /// it before the first search.
    pub fn follow(&mut self, levels: &[Level]) {
        self.names.extend(levels.iter().filter_map(|level| level.name.clone()));
        let earlier = Arc::make_mut(&mut self.earlier);
        levels.iter().for_each(|level| earlier.forbid(level));
    }

    /// The searches for the next levels, or none once the pack is full. Run the first, or all of
    /// them at once, and [`keep`](Self::keep) what they find in the same order.
    pub fn searches(&self) -> Vec<LevelSearch> {
        let next = self.levels.len();
        let end = (next + 1).next_multiple_of(BATCH).min(self.spec.targets.len());
        (next..end).map(|index| LevelSearch::new(&self.spec, index, &self.earlier)).collect()
    }

    /// Adds the next level, and returns it with a unique name.
    pub fn keep(&mut self, mut level: Level) -> &Level {
        self.batch.push(level.clone());
        if self.batch.len() == BATCH {
            let earlier = Arc::make_mut(&mut self.earlier);
            self.batch.drain(..).for_each(|level| earlier.add(&level));
        }
        let (subject, index) = (level.name.take().unwrap_or_default(), self.levels.len());
        let place = self.earlier.followed() + index;
        let name = names::unique(&subject, self.spec.settings.seed, place, &self.names);
        self.names.insert(name.clone());
        level.name = Some(name);
        self.levels.push(level);
        &self.levels[index]
    }

    /// Returns the levels that were kept.
    pub fn into_levels(self) -> Vec<Level> {
        self.levels
    }
}

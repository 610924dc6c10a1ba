//! Levels to order. `docs/design.md` has the method.
//!
//! ```
//! use bubble_kit::design::{Designer, Order};
//! use bubble_kit::rate::Searcher;
//!
//! let order = Order { levels: 2, medians: 4..=6, ..Order::default() };
//! let mut searcher = Searcher::new(order.settings);
//! let mut designer = Designer::new(order);
//! while let Some(mut search) = designer.searches().into_iter().next() {
//!     let designed = loop {
//!         // A worker can look at its messages between steps.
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

mod candidates;
mod earlier;
mod names;
mod order;
mod outcome;
mod player;
mod search;
mod sketch;
mod target;

use std::collections::BTreeSet;
use std::sync::Arc;

pub use candidates::draw;
use earlier::Earlier;
pub use order::{MAX_COLOURS, Order};
pub use outcome::{DesignError, Designed};
pub use player::Player;
pub use search::Search;

use crate::Level;

/// So many levels can be searched for side by side. Each knows only the batches before its own, so
/// it does not matter which is done first.
const BATCH: usize = 4;

/// A pack in the making.
pub struct Designer {
    order: Order,
    levels: Vec<Level>,
    names: BTreeSet<String>,
    /// The whole batches of `levels`.
    earlier: Arc<Earlier>,
    /// The rest of them, as they were before they were named.
    batch: Vec<Level>,
}

impl Designer {
    /// It has no level yet.
    pub fn new(order: Order) -> Self {
        Self {
            order,
            levels: Vec::new(),
            names: BTreeSet::new(),
            earlier: Arc::default(),
            batch: Vec::new(),
        }
    }

    /// The searches for the next levels, or none once the pack is full. Run the first, or all of
    /// them at once, and [`keep`](Self::keep) what they find in the same order.
    pub fn searches(&self) -> Vec<Search> {
        let next = self.levels.len();
        let end = (next + 1).next_multiple_of(BATCH).min(self.order.levels);
        (next..end).map(|index| Search::new(&self.order, index, &self.earlier)).collect()
    }

    /// Adds the next level, and gives it back with a name that no other has.
    pub fn keep(&mut self, mut level: Level) -> &Level {
        self.batch.push(level.clone());
        if self.batch.len() == BATCH {
            let earlier = Arc::make_mut(&mut self.earlier);
            self.batch.drain(..).for_each(|level| earlier.add(&level));
        }
        let (subject, index) = (level.name.take().unwrap_or_default(), self.levels.len());
        let name = names::unique(&subject, self.order.settings.seed, index, &self.names);
        self.names.insert(name.clone());
        level.name = Some(name);
        self.levels.push(level);
        &self.levels[index]
    }

    /// The levels that were kept.
    pub fn into_levels(self) -> Vec<Level> {
        self.levels
    }
}

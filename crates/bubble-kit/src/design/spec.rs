//! What a user may ask for.

use std::ops::RangeInclusive;

use bubble_core::{Grid, Layout, Rules};

use crate::rate::Settings;

/// The most colours that a level can be given, which is as many as are drawn differently.
pub const MAX_COLOURS: usize = 26;

/// The pack that is wanted.
#[derive(Clone, Debug, PartialEq)]
pub struct PackSpec {
    /// How many levels.
    pub levels: usize,
    /// The bot's median on the first level and on the last, with no shot limit.
    pub medians: RangeInclusive<u32>,
    /// Each level's field.
    pub grid: Grid,
    /// Each level's rules. If they have stones, so have the levels.
    pub rules: Rules,
    /// How many colours a level may have, stones aside.
    pub colours: RangeInclusive<usize>,
    /// If set, each level gets the shot limit at which the bot wins this percentage of its games.
    pub win_rate: Option<f64>,
    /// The bot, and the seed of the whole pack. Its `games` and `win_rate` play no part.
    pub settings: Settings,
}

impl Default for PackSpec {
    fn default() -> Self {
        Self {
            levels: 10,
            medians: 6..=30,
            grid: Grid::new(12, 8, Layout::Alternating).expect("this is Frozen Bubble's field"),
            rules: Rules::default(),
            colours: 3..=8,
            win_rate: None,
            settings: Settings::default(),
        }
    }
}

impl PackSpec {
    /// The median wanted of the level `index`, counted from 0.
    pub fn target(&self, index: usize) -> f64 {
        let (first, last) = (f64::from(*self.medians.start()), f64::from(*self.medians.end()));
        first + (last - first) * index as f64 / (self.levels.max(2) - 1) as f64
    }
}

//! The settings of a rating, and the bots.

use bubble_core::{Geometry, Grid};

use crate::aim::NARROW_WINDOW;
use crate::level::Bot;

/// What a rating depends on, apart from the level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// The bot that plays the games.
    pub bot: Bot,
    /// The number of games per level.
    pub games: u32,
    /// The target win rate for a rating's `limit`, in percent.
    pub win_rate: f64,
    /// The narrowest window to aim at, in degrees. `None` scales it with the field.
    pub min_window: Option<f64>,
    /// The standard deviation of the bot's aim, in degrees, if not [its own](Bot::aim_error).
    pub aim_error: Option<f64>,
    /// A multiplier for the budgets.
    pub effort: u32,
    /// The seed for the dealt colours and the aiming errors.
    pub seed: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            bot: Bot::Expert,
            games: 100,
            win_rate: 80.0,
            min_window: None,
            aim_error: None,
            effort: 1,
            seed: 1,
        }
    }
}

/// The default for [`Settings::min_window`] on a screen of this shape: one degree on a 12×8 field,
/// and less in proportion where cells look smaller from the cannon.
pub(super) fn default_min_window(screen: Grid) -> f64 {
    /// On 12×8, a top corner cell is a little over this many degrees wide.
    const REFERENCE_CELL: f64 = 4.5;
    let cannon = Geometry::new().cannon(screen);
    let (across, up) = (cannon.x - 0.5, cannon.y);
    let corner_cell = (up / (up * up + across * across)).to_degrees();
    NARROW_WINDOW * (corner_cell / REFERENCE_CELL).min(1.0)
}

impl Bot {
    /// The standard deviation of the bot's aim, in degrees.
    pub const fn aim_error(self) -> f64 {
        match self {
            Self::Expert => 0.0,
            Self::Casual => 2.0,
        }
    }

    pub(super) const fn max_bounces(self) -> usize {
        match self {
            Self::Expert => usize::MAX,
            Self::Casual => 1,
        }
    }

    /// How many shots the bot looks ahead when the screen has this many `cells`.
    pub(super) const fn depth(self, cells: usize) -> usize {
        match self {
            Self::Expert if cells <= 256 => 3,
            Self::Expert => 2,
            Self::Casual => 1,
        }
    }
}

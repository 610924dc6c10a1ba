//! What a user may choose.

use bubble_core::Rules;

use crate::aim::NARROW_WINDOW;

/// What a rating depends on, apart from the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// The ceiling drops on each shot whose number is a multiple of this; 0 is never.
    pub ceiling_every: u32,
    /// Only cells with a window of this many degrees are aimed at.
    pub min_window: f64,
    /// The standard deviation of the bot's aim, in degrees.
    pub aim_error: f64,
    /// It multiplies the budgets.
    pub effort: u32,
    /// It decides the bot's colours and its errors of aim.
    pub seed: u64,
}

impl Default for Settings {
    fn default() -> Self {
        let ceiling_every = Rules::default().pressure_every;
        Self { ceiling_every, min_window: NARROW_WINDOW, aim_error: 0.0, effort: 1, seed: 1 }
    }
}

impl Settings {
    /// The rules that a rating is played under.
    pub fn rules(&self) -> Rules {
        let mut rules = Rules::default();
        rules.pressure_every = self.ceiling_every;
        rules
    }
}

//! The random choices in one game of a bot.

use std::f64::consts::TAU;

use super::arcs::DEGREE;
use crate::rng::StableRng;

pub struct GameRng(StableRng);

impl GameRng {
    pub fn new(seed: u64, game: u32) -> Self {
        Self(StableRng::new(seed, game.into()))
    }

    pub fn word(&mut self) -> u32 {
        self.0.below(u32::MAX as usize) as u32
    }

    /// Adds a normally distributed error to `angle`, and clamps the result to the cannon's range. The
    /// error is rounded to hundredths of a degree, so that the angle prints with few digits.
    pub fn add_aim_error(&mut self, angle: f64, deviation: f64, max_angle: f64) -> f64 {
        // The Box-Muller transform.
        let mut uniform = || (f64::from(self.word()) + 1.0) / f64::from(u32::MAX);
        let normal = libm::sqrt(-2.0 * libm::log(uniform())) * libm::cos(TAU * uniform());
        let error = libm::round(100.0 * deviation * normal) / 100.0;
        // Adding zero turns -0 into 0.
        (libm::round((angle + error) * DEGREE) / DEGREE).clamp(-max_angle, max_angle) + 0.0
    }
}

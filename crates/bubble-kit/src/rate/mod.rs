//! How hard a level is: its par, and how a bot fares on it. `docs/rate.md` has the method.
//!
//! Budgets are in nodes and all choices are in whole numbers, so results repeat on every platform.
//! The search only proposes shots: each is then fired in a [`Game`](bubble_core::Game).

mod arcs;
mod bits;
mod bot;
mod engine;
mod goal;
mod masks;
mod numbering;
mod par;
mod position;
mod rating;
mod results;
mod rng;
mod score;
mod searcher;
mod settings;
mod shadows;
mod simulator;
mod tables;
mod tally;
#[cfg(test)]
mod tests;
mod view;

pub use rating::Rating;
pub use results::{Ending, Par, Playthrough, SearchError, Shot};
pub use searcher::Searcher;
pub use settings::{Bot, Settings};
pub use tally::Tally;

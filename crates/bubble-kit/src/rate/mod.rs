//! Measures how hard a level is, in two ways: by its *par*, the fewest shots found that win with a
//! free choice of colours, and by the results of a bot's games. `docs/rate.md` describes the method.
//!
//! Budgets count search nodes instead of time, and every decision uses integer arithmetic, so results
//! are the same on every platform. The search only proposes shots. Each one is then fired in a
//! [`Game`](bubble_core::Game), which decides what really happens.
//!
//! | modules | job |
//! |---|---|
//! | `searcher`, `view`, `engine` | Play games, and pass each position to a search of the right size |
//! | `par`, `bot`, `score` | Choose shots |
//! | `simulator`, `landed`, `goal`, `position`, `kinds` | Play a turn on bitboards |
//! | `tables`, `arcs`, `shadows`, `masks` | List the cells that a shot can reach |

mod arcs;
mod bits;
mod bot;
mod engine;
mod goal;
mod kinds;
mod landed;
mod masks;
mod numbering;
mod par;
mod player;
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

pub(crate) use player::GAMES_PER_STEP;
pub use player::Player;
pub use rating::Rating;
pub use results::{AimedShot, Ending, Par, Playthrough, SearchError};
pub use searcher::Searcher;
pub use settings::Settings;
pub use tally::Tally;

pub use crate::level::Bot;

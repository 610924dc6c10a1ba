//! What `bubble-cli` and the web page share. **Its API is not stable**: a game should use
//! `bubble-core`.
//!
//! It allocates, but has no files, clock, threads or processes, so it builds for WebAssembly and
//! can be fuzzed.

// A diagnostic is no larger than the level that is returned in its place, so boxing it gains nothing.
#![allow(clippy::result_large_err)]

pub mod aim;
pub mod design;
pub mod diagnostic;
pub mod game_file;
pub mod generate;
pub mod import;
pub mod level;
pub mod pack_text;
pub mod picture;
pub mod puzzle;
pub mod rate;
pub mod read;
pub mod rng;
pub mod stress;
pub mod tune;
pub mod validate;
pub mod why;
pub mod wording;

pub use level::{Level, Pack};
pub use puzzle::Puzzle;

use bubble_core::text::MAX_SIDE;

/// A board with room for any case or level.
pub type Board = bubble_core::Board<MAX_SIDE, MAX_SIDE>;

/// A set of the cells of a [`Board`].
pub type CellSet = bubble_core::CellSet<MAX_SIDE, MAX_SIDE>;

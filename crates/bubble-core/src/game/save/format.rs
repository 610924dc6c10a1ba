//! The latest save format. It has its own types, so that the game's types are free to change.
//!
//! A format with no field names, such as postcard, knows a field only by its position. So any change
//! here needs a new version, a migration in [`read`](super::read), and new `testdata/saved-game*`.
//! A new rule does not, because [`rules`](super::rules) are stored by name in every format.

use serde::{Deserialize, Serialize};

use super::rules::SavedRules;
use super::values::{Text, Version};
use crate::Board;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Board", deny_unknown_fields)]
pub(super) struct SavedBoard<const R: usize, const C: usize> {
    pub version: Version<1>,
    pub board: Text<Board<R, C>>,
}

pub(super) type GameVersion = Version<4>;

#[derive(Serialize)]
#[serde(rename = "Game")]
pub(super) struct SavedGame<const R: usize, const C: usize> {
    pub version: GameVersion,
    pub board: Text<Board<R, C>>,
    pub rules: SavedRules,
    pub dealer: Text<u64>,
    pub waiting: [u8; 2],
    pub shots: u32,
    pub ceiling: usize,
    pub lost: bool,
    pub pressure_count: u32,
    pub crushed: bool,
}

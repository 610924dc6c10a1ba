//! The stored format. It is apart from the types that it stores, so that those are free to change.
//!
//! A format with no field names, such as postcard, knows a field only by its place. So a new version
//! keeps all that went before, and adds to the end. `testdata/saved-game*` pin each version.

use core::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::values::{Colours, Text, Version};
use crate::{Board, Pressure};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Board", deny_unknown_fields)]
pub(super) struct SavedBoard<const R: usize, const C: usize> {
    pub version: Version<1>,
    pub board: Text<Board<R, C>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Game", deny_unknown_fields)]
pub(super) struct SavedGame<const R: usize, const C: usize> {
    pub version: Version<2>,
    pub board: Text<Board<R, C>>,
    pub rules: SavedRules,
    pub dealer: Text<u64>,
    pub waiting: [u8; 2],
    pub shots: u32,
    pub ceiling: usize,
    pub lost: bool,
    pub since_v2: Option<SinceV2>,
}

const GAME_FIELDS: &[&str] =
    &["version", "board", "rules", "dealer", "waiting", "shots", "ceiling", "lost", "since_v2"];

#[derive(Serialize, Deserialize)]
#[serde(rename = "Rules", deny_unknown_fields)]
pub(super) struct SavedRules {
    pub row_height: Text<f64>,
    pub contact: Text<f64>,
    pub cannon_shift: Text<f64>,
    pub cannon_depth: Text<f64>,
    pub max_angle: Text<f64>,
    pub min_group: u32,
    pub may_swap: bool,
    pub redeal: bool,
    #[serde(with = "SavedPressure")]
    pub pressure: Pressure,
    pub pressure_every: u32,
    pub stone: Option<u8>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Pressure", rename_all = "snake_case")]
enum SavedPressure {
    Ceiling,
    NewRow,
}

/// The rules and the state that version 2 added.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SinceV2 {
    pub misses_only: bool,
    pub shot_limit: Option<u32>,
    pub stones: Colours,
    pub specials: Colours,
    pub pressure_count: u32,
    pub crushed: bool,
}

impl<const R: usize, const C: usize> SavedGame<R, C> {
    /// The derived reader would look for the latest version's fields past the end of an older save.
    pub fn read_any_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("Game", GAME_FIELDS, GameVisitor)
    }
}

struct GameVisitor<const R: usize, const C: usize>;

impl<'de, const R: usize, const C: usize> Visitor<'de> for GameVisitor<R, C> {
    type Value = SavedGame<R, C>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a saved game")
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Self::Value, A::Error> {
        SavedGame::deserialize(MapAccessDeserializer::new(fields))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Self::Value, A::Error> {
        let version: Version<2> = next(&mut fields)?;
        Ok(SavedGame {
            version,
            board: next(&mut fields)?,
            rules: next(&mut fields)?,
            dealer: next(&mut fields)?,
            waiting: next(&mut fields)?,
            shots: next(&mut fields)?,
            ceiling: next(&mut fields)?,
            lost: next(&mut fields)?,
            since_v2: if version.0 >= 2 { next(&mut fields)? } else { None },
        })
    }
}

fn next<'de, A: SeqAccess<'de>, T: Deserialize<'de>>(fields: &mut A) -> Result<T, A::Error> {
    fields.next_element()?.ok_or_else(|| A::Error::custom("the save ends too early"))
}

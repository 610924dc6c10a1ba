//! Reading a saved game of any version, and migrating it to the latest.
//!
//! | version | difference from the latest |
//! |---|---|
//! | 1 | Fewer rules, with one `stone`. No `pressure_count` or `crushed` |
//! | 2 | Version 1, followed by more rules and those two fields in `since_v2` |
//! | 3 | Every rule is written. In a format with no field names, they have a fixed order |

use core::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::format::GameVersion;
use super::rules::{RulesReader, SavedRules};
use super::values::{Colours, Text};
use crate::game::Dealer;
use crate::{Board, Game, Status};

/// The fields of all versions together. In a map, `version` may be the last key, so it cannot be
/// used to choose which type to read.
#[derive(Deserialize)]
#[serde(rename = "Game", deny_unknown_fields)]
struct AnyVersion<const R: usize, const C: usize> {
    version: GameVersion,
    board: Text<Board<R, C>>,
    rules: SavedRules,
    dealer: Text<u64>,
    waiting: [u8; 2],
    shots: u32,
    ceiling: usize,
    lost: bool,
    pressure_count: Option<u32>,
    crushed: Option<bool>,
    since_v2: Option<SinceV2>,
}

const FIELDS: &[&str] = &[
    "version",
    "board",
    "rules",
    "dealer",
    "waiting",
    "shots",
    "ceiling",
    "lost",
    "pressure_count",
    "crushed",
    "since_v2",
];

/// The rules and the state that version 2 added.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SinceV2 {
    misses_only: bool,
    shot_limit: Option<u32>,
    stones: Colours,
    specials: Colours,
    pressure_count: u32,
    crushed: bool,
}

/// The order of the rules in versions 1 and 2, in a format with no field names.
#[rustfmt::skip]
const V1_RULES: &[&str] = &[
    "row_height", "contact", "cannon_shift", "cannon_depth", "max_angle", "min_group", "may_swap",
    "redeal", "pressure", "pressure_every", "stone",
];

/// The order of the rules in version 3.
#[rustfmt::skip]
const V3_RULES: &[&str] = &[
    "row_height", "contact", "cannon_shift", "cannon_depth", "max_angle", "min_group", "may_swap",
    "redeal", "pressure", "pressure_every", "misses_only", "shot_limit", "stones", "specials",
    "visible_rows", "scroll_gap", "goal_top_row", "goal_collect", "random", "palette", "deal",
];

impl<const R: usize, const C: usize> AnyVersion<R, C> {
    /// Migrates the save, and checks that it describes a possible game.
    fn into_game(self) -> Result<Game<R, C>, &'static str> {
        let board = self.board.0;
        let rows = board.grid().rows();
        let mut rules = self.rules.into_rules()?;
        let (pressure_count, is_crushed) =
            match (self.version.0, self.since_v2, self.pressure_count, self.crushed) {
                // In version 1 every shot counted towards the pressure, and being crushed was the
                // only loss that the board did not show.
                (1, None, None, None) => (
                    self.shots.checked_rem(rules.pressure_every).unwrap_or(0),
                    self.lost && rows == 1 && !board.has_overflowed(),
                ),
                (2, Some(added), None, None) => {
                    (rules.misses_only, rules.shot_limit) = (added.misses_only, added.shot_limit);
                    rules.stones = rules.stones | added.stones.0;
                    rules.specials = added.specials.0.iter().collect();
                    (added.pressure_count, added.crushed)
                }
                (3.., None, Some(pressure_count), Some(crushed)) => (pressure_count, crushed),
                _ => return Err("the save's set of fields disagrees with the version"),
            };
        if self.ceiling > R - rows {
            return Err("the ceiling is lower than the field allows");
        }
        if is_crushed && rows > 1 {
            return Err("`crushed` disagrees with the board");
        }
        let mut game = Game {
            board,
            rules,
            dealer: Dealer { state: self.dealer.0 },
            waiting: self.waiting,
            shots: self.shots,
            pressure_count,
            ceiling: self.ceiling,
            is_crushed,
            status: Status::Playing,
        };
        game.update_status();
        if (game.status == Status::Lost) != self.lost {
            return Err("`lost` disagrees with the board");
        }
        Ok(game)
    }
}

impl<'de, const R: usize, const C: usize> Deserialize<'de> for Game<R, C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = deserializer.deserialize_struct("Game", FIELDS, GameVisitor)?;
        saved.into_game().map_err(D::Error::custom)
    }
}

struct GameVisitor<const R: usize, const C: usize>;

impl<'de, const R: usize, const C: usize> Visitor<'de> for GameVisitor<R, C> {
    type Value = AnyVersion<R, C>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a saved game")
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Self::Value, A::Error> {
        AnyVersion::deserialize(MapAccessDeserializer::new(fields))
    }

    /// Without field names, the version comes first and says which fields follow.
    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Self::Value, A::Error> {
        let fields = &mut fields;
        let version: GameVersion = next(fields)?;
        let rules = match version.0 {
            1 | 2 => RulesReader(V1_RULES),
            3 => RulesReader(V3_RULES),
            _ => RulesReader::NAMED,
        };
        Ok(AnyVersion {
            version,
            board: next(fields)?,
            rules: fields.next_element_seed(rules)?.ok_or_else(ends_early)?,
            dealer: next(fields)?,
            waiting: next(fields)?,
            shots: next(fields)?,
            ceiling: next(fields)?,
            lost: next(fields)?,
            pressure_count: (version.0 >= 3).then(|| next(fields)).transpose()?,
            crushed: (version.0 >= 3).then(|| next(fields)).transpose()?,
            since_v2: if version.0 == 2 { next(fields)? } else { None },
        })
    }
}

fn next<'de, A: SeqAccess<'de>, T: Deserialize<'de>>(fields: &mut A) -> Result<T, A::Error> {
    fields.next_element()?.ok_or_else(ends_early)
}

fn ends_early<E: Error>() -> E {
    E::custom("the save ends too early")
}

//! Boards and games through serde.

mod format;
mod values;

use format::{SavedBoard, SavedGame, SavedRules, SinceV2};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use values::{Colours, Text, Version};

use super::{Dealer, Game, Rules, Status};
use crate::{Board, Error, Geometry};

impl<const R: usize, const C: usize> Serialize for Board<R, C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        SavedBoard { version: Version::LATEST, board: Text(self.clone()) }.serialize(serializer)
    }
}

impl<'de, const R: usize, const C: usize> Deserialize<'de> for Board<R, C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        SavedBoard::deserialize(deserializer).map(|saved| saved.board.0)
    }
}

impl<const R: usize, const C: usize> Serialize for Game<R, C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        save(self).serialize(serializer)
    }
}

impl<'de, const R: usize, const C: usize> Deserialize<'de> for Game<R, C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        load(SavedGame::read_any_version(deserializer)?).map_err(D::Error::custom)
    }
}

fn save<const R: usize, const C: usize>(game: &Game<R, C>) -> SavedGame<R, C> {
    let rules = &game.rules;
    let (cannon_shift, cannon_depth) = rules.geometry.cannon_offset();
    SavedGame {
        version: Version::LATEST,
        board: Text(game.board.clone()),
        rules: SavedRules {
            row_height: Text(rules.geometry.row_height()),
            contact: Text(rules.geometry.contact()),
            cannon_shift: Text(cannon_shift),
            cannon_depth: Text(cannon_depth),
            max_angle: Text(rules.geometry.max_angle()),
            // No board holds so many, and a 32-bit platform can read it.
            min_group: rules.min_group.try_into().unwrap_or(u32::MAX),
            may_swap: rules.may_swap,
            redeal: rules.redeal,
            pressure: rules.pressure,
            pressure_every: rules.pressure_every,
            stone: rules.stone,
        },
        dealer: Text(game.dealer.state),
        waiting: game.waiting,
        shots: game.shots,
        ceiling: game.ceiling,
        lost: game.status == Status::Lost,
        since_v2: Some(SinceV2 {
            misses_only: rules.misses_only,
            shot_limit: rules.shot_limit,
            stones: Colours(rules.stones),
            specials: Colours(rules.specials),
            pressure_count: game.pressure_count,
            crushed: game.is_crushed,
        }),
    }
}

fn load<const R: usize, const C: usize>(
    saved: SavedGame<R, C>,
) -> Result<Game<R, C>, &'static str> {
    let board = saved.board.0;
    let rows = board.grid().rows();
    let since_v2 = match (saved.version.0, saved.since_v2) {
        // Every shot counted, and the one loss that the board did not show was to be crushed.
        (1, None) => SinceV2 {
            pressure_count: saved.shots.checked_rem(saved.rules.pressure_every).unwrap_or(0),
            crushed: saved.lost && rows == 1 && !board.has_overflowed(),
            ..SinceV2::default()
        },
        (2, Some(since_v2)) => since_v2,
        _ => return Err("`since_v2` disagrees with the version"),
    };
    if saved.ceiling > R - rows {
        return Err("the ceiling is lower than the field allows");
    }
    if since_v2.crushed && rows > 1 {
        return Err("`crushed` disagrees with the board");
    }
    let mut game = Game {
        board,
        rules: load_rules(&saved.rules, &since_v2)
            .map_err(|_| "a measure of the field is out of range")?,
        dealer: Dealer { state: saved.dealer.0 },
        waiting: saved.waiting,
        shots: saved.shots,
        pressure_count: since_v2.pressure_count,
        ceiling: saved.ceiling,
        is_crushed: since_v2.crushed,
        status: Status::Playing,
    };
    game.update_status();
    if (game.status == Status::Lost) != saved.lost {
        return Err("`lost` disagrees with the board");
    }
    Ok(game)
}

fn load_rules(saved: &SavedRules, since_v2: &SinceV2) -> Result<Rules, Error> {
    Ok(Rules {
        geometry: Geometry::new()
            .with_row_height(saved.row_height.0)?
            .with_contact(saved.contact.0)?
            .with_cannon(saved.cannon_shift.0, saved.cannon_depth.0)?
            .with_max_angle(saved.max_angle.0)?,
        min_group: saved.min_group.try_into().unwrap_or(usize::MAX),
        may_swap: saved.may_swap,
        redeal: saved.redeal,
        pressure: saved.pressure,
        pressure_every: saved.pressure_every,
        misses_only: since_v2.misses_only,
        shot_limit: since_v2.shot_limit,
        stones: since_v2.stones.0,
        stone: saved.stone,
        specials: since_v2.specials.0,
    })
}

//! Boards and games through serde.
//!
//! The structs here are the stored format, apart from the types that they store, so that those are
//! free to change. `testdata/saved-game.json` pins it.

use core::fmt::{self, Display};
use core::marker::PhantomData;
use core::str::FromStr;

use serde::de::{Error as _, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Dealer, Game, Pressure, Rules, Status, status_of};
use crate::{Board, Error, Geometry};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Board", deny_unknown_fields)]
struct SavedBoard<const R: usize, const C: usize> {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    board: Text<Board<R, C>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Game", deny_unknown_fields)]
struct SavedGame<const R: usize, const C: usize> {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    board: Text<Board<R, C>>,
    rules: SavedRules,
    dealer: Text<u64>,
    waiting: [u8; 2],
    shots: u32,
    ceiling: usize,
    lost: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Rules", deny_unknown_fields)]
struct SavedRules {
    row_height: Text<f64>,
    contact: Text<f64>,
    cannon_shift: Text<f64>,
    cannon_depth: Text<f64>,
    max_angle: Text<f64>,
    min_group: u32,
    may_swap: bool,
    redeal: bool,
    #[serde(with = "SavedPressure")]
    pressure: Pressure,
    pressure_every: u32,
    stone: Option<u8>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Pressure", rename_all = "snake_case")]
enum SavedPressure {
    Ceiling,
    NewRow,
}

impl<const R: usize, const C: usize> Serialize for Board<R, C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        SavedBoard { version: VERSION, board: Text(self.clone()) }.serialize(serializer)
    }
}

impl<'de, const R: usize, const C: usize> Deserialize<'de> for Board<R, C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        SavedBoard::deserialize(deserializer).map(|saved| saved.board.0)
    }
}

impl<const R: usize, const C: usize> Serialize for Game<R, C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let saved = SavedGame {
            version: VERSION,
            board: Text(self.board.clone()),
            rules: self.rules.into(),
            dealer: Text(self.dealer.state),
            waiting: self.waiting,
            shots: self.shots,
            ceiling: self.ceiling,
            lost: self.status == Status::Lost,
        };
        saved.serialize(serializer)
    }
}

impl<'de, const R: usize, const C: usize> Deserialize<'de> for Game<R, C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let SavedGame { board: Text(board), rules, dealer, waiting, shots, ceiling, lost, .. } =
            SavedGame::<R, C>::deserialize(deserializer)?;
        let rules = Rules::try_from(rules)
            .map_err(|_| D::Error::custom("a measure of the field is out of range"))?;
        let rows = board.grid().rows();
        if ceiling > R - rows {
            return Err(D::Error::custom("the ceiling is lower than the field allows"));
        }
        let status = match (status_of(&board, &rules), lost) {
            // The one loss that the board does not show: the ceiling had no room to come down.
            (Status::Playing, true) if rows == 1 => Status::Lost,
            (status, _) if (status == Status::Lost) == lost => status,
            _ => return Err(D::Error::custom("`lost` disagrees with the board")),
        };
        Ok(Self {
            board,
            rules,
            dealer: Dealer { state: dealer.0 },
            waiting,
            shots,
            ceiling,
            status,
        })
    }
}

impl From<Rules> for SavedRules {
    fn from(rules: Rules) -> Self {
        let Rules { geometry, min_group, may_swap, redeal, pressure, pressure_every, stone } =
            rules;
        let (cannon_shift, cannon_depth) = geometry.cannon_offset();
        Self {
            row_height: Text(geometry.row_height()),
            contact: Text(geometry.contact()),
            cannon_shift: Text(cannon_shift),
            cannon_depth: Text(cannon_depth),
            max_angle: Text(geometry.max_angle()),
            // No board holds so many, and a 32-bit platform can read it.
            min_group: min_group.try_into().unwrap_or(u32::MAX),
            may_swap,
            redeal,
            pressure,
            pressure_every,
            stone,
        }
    }
}

impl TryFrom<SavedRules> for Rules {
    type Error = Error;

    fn try_from(saved: SavedRules) -> Result<Self, Error> {
        let SavedRules { may_swap, redeal, pressure, pressure_every, stone, .. } = saved;
        let geometry = Geometry::new()
            .with_row_height(saved.row_height.0)?
            .with_contact(saved.contact.0)?
            .with_cannon(saved.cannon_shift.0, saved.cannon_depth.0)?
            .with_max_angle(saved.max_angle.0)?;
        let min_group = saved.min_group.try_into().unwrap_or(usize::MAX);
        Ok(Self { geometry, min_group, may_swap, redeal, pressure, pressure_every, stone })
    }
}

/// The version comes first, so a later format is named as such before its fields confuse.
fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        VERSION => Ok(VERSION),
        other => Err(D::Error::custom(format_args!(
            "the save has version {other}, but this release reads version {VERSION}"
        ))),
    }
}

/// A value that is stored as a string. For numbers that keeps every bit: JavaScript rounds a `u64`,
/// and some JSON readers miss a float's last digit.
struct Text<T>(T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Text<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // Asking for an owned string lets a format with a small buffer hand over a large board.
        deserializer.deserialize_string(TextVisitor(PhantomData))
    }
}

struct TextVisitor<T>(PhantomData<T>);

impl<T: FromStr<Err: Display>> Visitor<'_> for TextVisitor<T> {
    type Value = Text<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_str<E: serde::de::Error>(self, text: &str) -> Result<Text<T>, E> {
        text.parse().map(Text).map_err(E::custom)
    }
}

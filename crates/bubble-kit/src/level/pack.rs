//! Writing a pack. [`crate::read`] reads one.

use std::fmt::{self, Display};

use serde::ser::{Error, SerializeMap};
use serde::{Serialize, Serializer};
use serde_json::Value;
use serde_json::value::RawValue;

use super::{Level, rules};
use crate::wording::clean_json;

/// The version that is written, and the newest that is read.
pub const PACK_VERSION: u32 = 1;

/// A game's levels. [`Display`] writes the file, and [`read_all`](crate::read::read_all) reads it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pack {
    /// In the order of play.
    pub levels: Vec<Level>,
    /// The keys beside `version` and `levels`.
    pub user_keys: UserKeys,
}

/// The members of a JSON object that are the user's own, in their order. A value is kept as it was
/// written, so that no number is rounded.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct UserKeys(pub(crate) Vec<(String, String)>);

impl UserKeys {
    /// Whether there is a member with this key.
    pub fn contains(&self, key: &str) -> bool {
        self.0.iter().any(|(own, _)| own == key)
    }

    /// The same members, with `game_` in front of `key` as often as it takes to find a free name.
    fn avoiding(&self, key: &str) -> Self {
        let mut free = key.to_owned();
        while self.contains(&free) {
            free.insert_str(0, "game_");
        }
        let mut members = self.0.clone();
        members.iter_mut().filter(|(own, _)| own == key).for_each(|(own, _)| own.clone_from(&free));
        Self(members)
    }

    /// Removes a member, and returns its value as JSON.
    pub fn remove(&mut self, key: &str) -> Option<String> {
        let index = self.0.iter().position(|(other, _)| other == key)?;
        Some(self.0.remove(index).1)
    }

    /// Adds a member at the end, in place of any that has this key.
    pub fn insert(&mut self, key: &str, value: &Value) {
        self.insert_json(key, &value.to_string());
    }

    /// As [`insert`](Self::insert), with a value that is already valid JSON.
    pub(crate) fn insert_json(&mut self, key: &str, json: &str) {
        self.remove(key);
        self.0.push((key.into(), clean_json(json)));
    }

    /// A member's value, as JSON.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(own, _)| own == key).map(|(_, json)| &**json)
    }

    /// Each member's key, and its value as JSON.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(key, json)| (&**key, &**json))
    }

    fn serialize_into<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        self.0.iter().try_for_each(|(key, json)| {
            let value: &RawValue = serde_json::from_str(json).map_err(M::Error::custom)?;
            map.serialize_entry(key, value)
        })
    }
}

impl Serialize for UserKeys {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        self.serialize_into(&mut map)?;
        map.end()
    }
}

impl From<Vec<Level>> for Pack {
    fn from(levels: Vec<Level>) -> Self {
        Self { levels, user_keys: UserKeys::default() }
    }
}

/// Indented, with a line for each row of a board, and a last line end.
impl Display for Pack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", clean_json(&serde_json::to_string_pretty(self).map_err(|_| fmt::Error)?))
    }
}

impl Serialize for Pack {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("version", &PACK_VERSION)?;
        self.user_keys.serialize_into(&mut map)?;
        map.serialize_entry("levels", &self.levels)?;
        map.end()
    }
}

/// A rule that has its default value is left out.
impl Serialize for Level {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        if let Some(name) = &self.name {
            map.serialize_entry("name", name)?;
        }
        let changed: Vec<_> = rules::changed(&self.rules).collect();
        if !changed.is_empty() {
            map.serialize_entry("rules", &Object(changed))?;
        }
        if let Some(tuning) = &self.tuning {
            map.serialize_entry("tuning", tuning)?;
            self.user_keys.avoiding("tuning").serialize_into(&mut map)?;
        } else {
            self.user_keys.serialize_into(&mut map)?;
        }
        map.serialize_entry("board", &self.to_string().lines().collect::<Vec<_>>())?;
        map.end()
    }
}

/// A JSON object that keeps its keys in order, unlike a [`Value`].
struct Object(Vec<(&'static str, Value)>);

impl Serialize for Object {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

//! Values whose stored form is not serde's usual one.

use core::fmt::{self, Display};
use core::marker::PhantomData;
use core::str::FromStr;

use serde::de::{Error, SeqAccess, Visitor};
use serde::ser::SerializeSeq;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{ColourSet, Deal, Pressure};

/// A format's version, from 1 to `LATEST`. It is written first, so that a save from a later release
/// is reported as such, instead of failing on an unknown field.
#[derive(Clone, Copy, Serialize)]
#[serde(transparent)]
pub(super) struct Version<const LATEST: u32>(pub u32);

impl<const LATEST: u32> Version<LATEST> {
    pub const LATEST: Self = Self(LATEST);
}

impl<'de, const LATEST: u32> Deserialize<'de> for Version<LATEST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            known if (1..=LATEST).contains(&known) => Ok(Self(known)),
            other => Err(D::Error::custom(format_args!(
                "the save has version {other}, but the latest that this release reads is {LATEST}"
            ))),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Pressure", rename_all = "snake_case")]
pub(super) enum SavedPressure {
    Ceiling,
    NewRow,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Deal", rename_all = "snake_case")]
pub(super) enum SavedDeal {
    Board,
    Palette,
}

/// A set of colours, stored as a list.
pub(super) struct Colours(pub ColourSet);

impl Serialize for Colours {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(self.0.len()))?;
        self.0.iter().try_for_each(|colour| list.serialize_element(&colour))?;
        list.end()
    }
}

impl<'de> Deserialize<'de> for Colours {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(ColoursVisitor)
    }
}

struct ColoursVisitor;

impl<'de> Visitor<'de> for ColoursVisitor {
    type Value = Colours;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of colours")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Colours, A::Error> {
        let colours = core::iter::from_fn(|| list.next_element::<u8>().transpose());
        colours.collect::<Result<_, _>>().map(Colours)
    }
}

/// A value that is stored as a string. This keeps every bit of a number: JavaScript would round a
/// `u64`, and some JSON readers get a float's last digit wrong.
pub(super) struct Text<T>(pub T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Text<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // Ask for an owned string, so that a format with a small buffer can still deliver a large
        // board.
        deserializer.deserialize_string(TextVisitor(PhantomData))
    }
}

struct TextVisitor<T>(PhantomData<T>);

impl<T: FromStr<Err: Display>> Visitor<'_> for TextVisitor<T> {
    type Value = Text<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Text<T>, E> {
        text.parse().map(Text).map_err(E::custom)
    }
}

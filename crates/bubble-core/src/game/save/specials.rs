//! The table of specials in a save: a list of pairs, each a colour and how it behaves.

use core::fmt;

use serde::de::{Error, SeqAccess, Visitor};
use serde::ser::SerializeSeq;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Blast, Matches, Special, Specials};

#[derive(Serialize, Deserialize)]
struct Entry(u8, #[serde(with = "SavedSpecial")] Special);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Special", deny_unknown_fields)]
struct SavedSpecial {
    #[serde(with = "SavedMatches")]
    matches: Matches,
    on_touch: bool,
    on_near: bool,
    on_blast: bool,
    #[serde(with = "SavedBlast")]
    blast: Blast,
    becomes: Option<u8>,
    chance: u8,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Matches", rename_all = "snake_case")]
enum SavedMatches {
    Nothing,
    Colour(u8),
    Any,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Blast", rename_all = "snake_case")]
enum SavedBlast {
    Nothing,
    Steps(u8),
    Row,
    Colour,
    Shot,
}

pub(super) fn serialize<S: Serializer>(
    specials: &Specials,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let mut list = serializer.serialize_seq(Some(specials.len()))?;
    specials
        .iter()
        .try_for_each(|(colour, special)| list.serialize_element(&Entry(colour, special)))?;
    list.end()
}

pub(super) fn deserialize<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Specials, D::Error> {
    deserializer.deserialize_seq(TableVisitor)
}

struct TableVisitor;

impl<'de> Visitor<'de> for TableVisitor {
    type Value = Specials;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of specials")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Specials, A::Error> {
        let mut specials = Specials::default();
        while let Some(Entry(colour, special)) = list.next_element()? {
            let refuse = |error| A::Error::custom(format_args!("special {colour}: {error}"));
            specials.define(colour, special).map_err(refuse)?;
        }
        Ok(specials)
    }
}

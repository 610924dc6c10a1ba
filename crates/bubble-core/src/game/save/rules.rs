//! A game's rules in a save: a map from each rule's name to its value, even in a format such as
//! postcard that has no field names.
//!
//! A rule that has its default is left out, so a default must never change. In return, a new rule
//! needs only a name in [`SavedRules::slots`], and no new version.

use core::fmt;

use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::specials;
use super::values::{Colours, SavedDeal, SavedPressure, Text};
use crate::{ColourSet, Deal, Pressure, Rules, Specials};

const SLOTS: usize = 23;

#[derive(Clone, Copy, Default)]
pub(super) struct SavedRules {
    rules: Rules,
    /// The single stone of versions 1 and 2.
    stone: Option<u8>,
    /// The specials of version 3, which only matched themselves.
    specials: ColourSet,
}

/// The place that holds a rule's value.
#[derive(PartialEq)]
enum Slot<'a> {
    Measure(&'a mut f64),
    Switch(&'a mut bool),
    Count(&'a mut usize),
    Shots(&'a mut u32),
    Limit(&'a mut Option<u32>),
    Colour(&'a mut Option<u8>),
    Colours(&'a mut ColourSet),
    Specials(&'a mut Specials),
    Pressure(&'a mut Pressure),
    Deal(&'a mut Deal),
}

impl SavedRules {
    pub fn new(rules: Rules) -> Self {
        Self { rules, ..Self::default() }
    }

    /// Migrates the rules, and checks them.
    pub fn into_rules(mut self) -> Result<Rules, &'static str> {
        for colour in self.specials.iter() {
            self.rules.specials.insert(colour);
        }
        let geometry = self.rules.geometry.checked();
        Ok(Rules {
            geometry: geometry.map_err(|_| "a measure of the field is out of range")?,
            stones: self.rules.stones | self.stone.into_iter().collect(),
            ..self.rules
        })
    }

    fn slots(&mut self) -> [(&'static str, Slot<'_>); SLOTS] {
        // With no `..` in the pattern, a new rule cannot be left out of the save.
        let Rules {
            geometry,
            min_group,
            may_swap,
            redeal,
            pressure,
            pressure_every,
            misses_only,
            shot_limit,
            stones,
            specials,
            visible_rows,
            scroll_gap,
            goal_top_row,
            goal_collect,
            random,
            palette,
            deal,
        } = &mut self.rules;
        let [row_height, contact, cannon_shift, cannon_depth, max_angle] = geometry.measures_mut();
        [
            ("row_height", Slot::Measure(row_height)),
            ("contact", Slot::Measure(contact)),
            ("cannon_shift", Slot::Measure(cannon_shift)),
            ("cannon_depth", Slot::Measure(cannon_depth)),
            ("max_angle", Slot::Measure(max_angle)),
            ("min_group", Slot::Count(min_group)),
            ("may_swap", Slot::Switch(may_swap)),
            ("redeal", Slot::Switch(redeal)),
            ("pressure", Slot::Pressure(pressure)),
            ("pressure_every", Slot::Shots(pressure_every)),
            ("misses_only", Slot::Switch(misses_only)),
            ("shot_limit", Slot::Limit(shot_limit)),
            ("stones", Slot::Colours(stones)),
            ("special_table", Slot::Specials(specials)),
            ("visible_rows", Slot::Count(visible_rows)),
            ("scroll_gap", Slot::Count(scroll_gap)),
            ("goal_top_row", Slot::Count(goal_top_row)),
            ("goal_collect", Slot::Colours(goal_collect)),
            ("random", Slot::Colours(random)),
            ("palette", Slot::Colours(palette)),
            ("deal", Slot::Deal(deal)),
            ("stone", Slot::Colour(&mut self.stone)),
            ("specials", Slot::Colours(&mut self.specials)),
        ]
    }
}

impl Serialize for SavedRules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut ours, mut defaults) = (*self, Self::default());
        let (ours, defaults) = (ours.slots(), defaults.slots());
        let changed = ours.iter().zip(&defaults).filter(|(ours, default)| ours != default);
        let mut map = serializer.serialize_map(Some(changed.clone().count()))?;
        for ((name, slot), _) in changed {
            map.serialize_entry(name, slot)?;
        }
        map.end()
    }
}

impl Serialize for Slot<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Measure(measure) => Text(measure).serialize(serializer),
            Self::Switch(is_on) => is_on.serialize(serializer),
            // A 32-bit platform must be able to read it. No board is large enough for the cap to matter.
            Self::Count(count) => u32::try_from(**count).unwrap_or(u32::MAX).serialize(serializer),
            Self::Shots(shots) => shots.serialize(serializer),
            Self::Limit(limit) => limit.serialize(serializer),
            Self::Colour(colour) => colour.serialize(serializer),
            Self::Colours(colours) => Colours(**colours).serialize(serializer),
            Self::Specials(table) => specials::serialize(table, serializer),
            Self::Pressure(pressure) => SavedPressure::serialize(pressure, serializer),
            Self::Deal(deal) => SavedDeal::serialize(deal, serializer),
        }
    }
}

impl<'de> DeserializeSeed<'de> for Slot<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, value: D) -> Result<(), D::Error> {
        match self {
            Self::Measure(measure) => *measure = Text::deserialize(value)?.0,
            Self::Switch(is_on) => *is_on = bool::deserialize(value)?,
            Self::Count(count) => {
                *count = u32::deserialize(value)?.try_into().unwrap_or(usize::MAX)
            }
            Self::Shots(shots) => *shots = u32::deserialize(value)?,
            Self::Limit(limit) => *limit = Option::deserialize(value)?,
            Self::Colour(colour) => *colour = Option::deserialize(value)?,
            Self::Colours(colours) => *colours = Colours::deserialize(value)?.0,
            Self::Specials(table) => *table = specials::deserialize(value)?,
            Self::Pressure(pressure) => *pressure = SavedPressure::deserialize(value)?,
            Self::Deal(deal) => *deal = SavedDeal::deserialize(value)?,
        }
        Ok(())
    }
}

/// Reads the rules of any version from a format that has field names.
impl<'de> Deserialize<'de> for SavedRules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(RulesReader::NAMED)
    }
}

/// Reads the rules from a map or, for versions 1 to 3, from a sequence of values in this order.
pub(super) struct RulesReader(pub &'static [&'static str]);

impl RulesReader {
    pub const NAMED: Self = Self(&[]);
}

impl<'de> DeserializeSeed<'de> for RulesReader {
    type Value = SavedRules;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<SavedRules, D::Error> {
        match self.0 {
            [] => deserializer.deserialize_map(self),
            order => deserializer.deserialize_struct("Rules", order, self),
        }
    }
}

impl<'de> Visitor<'de> for RulesReader {
    type Value = SavedRules;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a game's rules")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<SavedRules, A::Error> {
        let mut saved = SavedRules::default();
        let mut unread = Unread(saved.slots().map(Some));
        while let Some(slot) = map.next_key_seed(&mut unread)? {
            map.next_value_seed(slot)?;
        }
        Ok(saved)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut values: A) -> Result<SavedRules, A::Error> {
        let mut saved = SavedRules::default();
        let mut unread = Unread(saved.slots().map(Some));
        for &name in self.0 {
            let slot = Visitor::visit_str(&mut unread, name)?;
            values.next_element_seed(slot)?.ok_or_else(|| Error::missing_field(name))?;
        }
        Ok(saved)
    }
}

/// The rules that have not been read yet. Reading a name takes its slot.
struct Unread<'a>([Option<(&'static str, Slot<'a>)>; SLOTS]);

impl<'de, 'a> DeserializeSeed<'de> for &mut Unread<'a> {
    type Value = Slot<'a>;

    fn deserialize<D: Deserializer<'de>>(self, name: D) -> Result<Slot<'a>, D::Error> {
        name.deserialize_str(self)
    }
}

impl<'a> Visitor<'_> for &mut Unread<'a> {
    type Value = Slot<'a>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a rule")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Slot<'a>, E> {
        let found = self.0.iter_mut().find_map(|rule| rule.take_if(|(known, _)| *known == name));
        found.map(|(_, slot)| slot).ok_or_else(|| {
            E::custom(format_args!("the rule {name:?} is repeated, or unknown to this release"))
        })
    }
}

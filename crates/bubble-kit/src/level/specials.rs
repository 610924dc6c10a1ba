//! The rule `specials` as a pack holds it: an object with a member for each special.

use bubble_core::{Blast, Matches, Special, Specials};
use serde_json::{Map, Value, json};

use super::colour;
use super::rules::whole_number;
use crate::wording::excerpt;

/// Words that can follow "must be".
pub const EXPECTED: &str = r#"an object such as `{"*": {"on": ["touch"], "blast": 1}}`"#;

const TRIGGERS: [&str; 3] = ["touch", "near", "blast"];
const NAMED_BLASTS: [(Blast, &str); 3] =
    [(Blast::Row, "row"), (Blast::Colour, "colour"), (Blast::Shot, "shot")];

/// Leaves out the keys that have their defaults.
pub fn to_json(specials: &Specials) -> Value {
    specials.iter().map(|(colour, special)| (colour::spell(colour), describe(special))).collect()
}

fn describe(special: Special) -> Value {
    let Special { matches, on_touch, on_near, on_blast, blast, becomes, chance } = special;
    let matches = match matches {
        Matches::Nothing => None,
        Matches::Colour(colour) => Some(json!(colour::spell(colour))),
        Matches::Any => Some(json!("any")),
    };
    let triggers = TRIGGERS.into_iter().zip([on_touch, on_near, on_blast]);
    let on: Vec<_> = triggers.filter_map(|(name, is_on)| is_on.then_some(name)).collect();
    let blast = match blast {
        Blast::Steps(steps) => Some(json!(steps)),
        named => NAMED_BLASTS.iter().find(|(it, _)| *it == named).map(|(_, name)| json!(name)),
    };
    let members = [
        ("matches", matches),
        ("on", (!on.is_empty()).then(|| json!(on))),
        ("blast", blast),
        ("becomes", becomes.map(|colour| json!(colour::spell(colour)))),
        ("chance", (chance > 0).then(|| json!(chance))),
    ];
    members.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
}

/// The error is a whole message, which names the special and its key.
pub fn from_json(json: &Value) -> Result<Specials, String> {
    let members = json.as_object().ok_or_else(|| format!("`specials` must be {EXPECTED}"))?;
    if members.len() > Specials::MAX {
        return Err(format!(
            "there are {} specials, and the limit is {}",
            members.len(),
            Specials::MAX
        ));
    }
    let mut specials = Specials::default();
    for (cell, keys) in members {
        let error = |problem: &str| format!("the special `{}` {problem}", excerpt(cell));
        let colour = colour::parse(cell)
            .ok_or_else(|| error("must be named by one colour, spelled as on the board"))?;
        if specials.contains(colour) {
            return Err(error("is given twice"));
        }
        let keys = keys
            .as_object()
            .ok_or_else(|| error(r#"must be an object, such as `{"blast": 1}`"#))?;
        let special = parse(keys).map_err(|problem| error(&problem))?;
        specials
            .define(colour, special)
            .map_err(|_| "the specials' chances add up to more than 100".to_owned())?;
    }
    Ok(specials)
}

/// A key that is `null` counts as left out.
fn parse(keys: &Map<String, Value>) -> Result<Special, String> {
    let mut special = Special::default();
    for (key, value) in keys {
        let (result, expected) = match key.as_str() {
            "matches" => {
                (parse_matches(value).map(|it| special.matches = it), r#"one colour, or "any""#)
            }
            "on" => (
                set_triggers(&mut special, value),
                r#"a list of any of "touch", "near" and "blast""#,
            ),
            "blast" => (
                parse_blast(value).map(|it| special.blast = it),
                r#"a whole number of steps up to 255, "row", "colour" or "shot""#,
            ),
            "becomes" => (
                parse_cell(value).map(|it| special.becomes = it),
                r#"one colour, or "." for nothing"#,
            ),
            "chance" => (
                small_number(value).filter(|&percent| percent <= 100).map(|it| special.chance = it),
                "a whole percentage from 0 to 100",
            ),
            _ => {
                let key = excerpt(key);
                return Err(format!(
                    "has the key `{key}`, but the keys are matches, on, blast, becomes and chance"
                ));
            }
        };
        if result.is_none() && !value.is_null() {
            return Err(format!("has a wrong `{key}`, which must be {expected}"));
        }
    }
    Ok(special)
}

fn parse_matches(value: &Value) -> Option<Matches> {
    match value.as_str()? {
        "any" => Some(Matches::Any),
        text => colour::parse(text).map(Matches::Colour),
    }
}

fn set_triggers(special: &mut Special, value: &Value) -> Option<()> {
    let names = value.as_array()?;
    [special.on_touch, special.on_near, special.on_blast] =
        TRIGGERS.map(|trigger| names.iter().any(|name| name == trigger));
    names.iter().all(|name| TRIGGERS.iter().any(|trigger| name == trigger)).then_some(())
}

fn parse_blast(value: &Value) -> Option<Blast> {
    let named = NAMED_BLASTS.iter().find(|(_, name)| value == name).map(|&(blast, _)| blast);
    named.or_else(|| small_number(value).map(Blast::Steps))
}

fn parse_cell(value: &Value) -> Option<Option<u8>> {
    match value.as_str()? {
        "." | "-" => Some(None),
        text => colour::parse(text).map(Some),
    }
}

fn small_number(value: &Value) -> Option<u8> {
    whole_number(value)?.try_into().ok()
}

//! Loads the levels of a pack: `cargo run -p bubble-core --example pack -- FILE`.

use bubble_core::{Blast, ColourSet, Deal, Game, Matches, Pressure, Rules, Special};
use serde_json::{Map, Value, from_value};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Starts a game of one element of a pack's `levels`. `<100, 12>` must hold the largest level.
fn start(level: &Value, seed: u64) -> Result<Game<100, 12>> {
    let mut rules = Rules::default();
    for (key, value) in level["rules"].as_object().cloned().unwrap_or_default() {
        match key.as_str() {
            "min_group" => rules.min_group = from_value(value)?,
            "may_swap" => rules.may_swap = from_value(value)?,
            "redeal" => rules.redeal = from_value(value)?,
            "stones" => rules.stones = colours(value)?,
            "pressure" if value == "ceiling" => rules.pressure = Pressure::Ceiling,
            "pressure" if value == "new_row" => rules.pressure = Pressure::NewRow,
            "pressure_every" => rules.pressure_every = from_value(value)?,
            "misses_only" => rules.misses_only = from_value(value)?,
            "shot_limit" if value == 0 => rules.shot_limit = None,
            "shot_limit" => rules.shot_limit = from_value(value)?,
            "visible_rows" => rules.visible_rows = from_value(value)?,
            "scroll_gap" => rules.scroll_gap = from_value(value)?,
            "goal_top_row" => rules.goal_top_row = from_value(value)?,
            "goal_collect" => rules.goal_collect = colours(value)?,
            "random" => rules.random = colours(value)?,
            "palette" => rules.palette = colours(value)?,
            "deal" if value == "board" => rules.deal = Deal::Board,
            "deal" if value == "palette" => rules.deal = Deal::Palette,
            "max_angle" => rules.geometry = rules.geometry.with_max_angle(from_value(value)?)?,
            "specials" => {
                for (cell, keys) in from_value::<Map<_, _>>(value)? {
                    rules.specials.define(colour(cell.into())?, special(keys)?)?;
                }
            }
            _ => return Err(format!("unknown rule {key}: {value}").into()),
        }
    }
    let lines: Vec<String> = from_value(level["board"].clone())?;
    Ok(Game::new(lines.join("\n").parse()?, rules, seed))
}

fn special(keys: Value) -> Result<Special> {
    let mut special = Special::default();
    for (key, value) in from_value::<Map<_, _>>(keys)? {
        match key.as_str() {
            _ if value.is_null() => {}
            "matches" if value == "any" => special.matches = Matches::Any,
            "matches" => special.matches = Matches::Colour(colour(value)?),
            "on" => {
                let on: Vec<Value> = from_value(value)?;
                [special.on_touch, special.on_near, special.on_blast] =
                    ["touch", "near", "blast"].map(|trigger| on.contains(&trigger.into()));
            }
            "blast" if value == "row" => special.blast = Blast::Row,
            "blast" if value == "colour" => special.blast = Blast::Colour,
            "blast" if value == "shot" => special.blast = Blast::Shot,
            "blast" => special.blast = Blast::Steps(from_value(value)?),
            "becomes" if value == "." || value == "-" => special.becomes = None,
            "becomes" => special.becomes = Some(colour(value)?),
            "chance" => special.chance = from_value(value)?,
            _ => return Err(format!("unknown key of a special {key}: {value}").into()),
        }
    }
    Ok(special)
}

fn colour(value: Value) -> Result<u8> {
    Ok(colours(value)?.iter().next().ok_or("a colour is missing")?)
}

/// Parses a string of colours. Each is one character, or a byte written like `\x07`.
fn colours(value: Value) -> Result<ColourSet> {
    let text: String = from_value(value)?;
    let mut parts = text.split("\\x");
    let mut bytes: Vec<u8> = parts.next().unwrap_or_default().into();
    for part in parts {
        let (digits, plain) = part.split_at_checked(2).ok_or("`\\x` needs two digits")?;
        bytes.push(u8::from_str_radix(digits, 16)?);
        bytes.extend(plain.bytes());
    }
    Ok(bytes.into_iter().collect())
}

fn main() -> Result<()> {
    let path = std::env::args().nth(1).ok_or("usage: pack FILE")?;
    let pack: Value = serde_json::from_str(&std::fs::read_to_string(path)?)?;
    if pack["version"] != 1 {
        return Err("this is not a pack of version 1".into());
    }
    for level in pack["levels"].as_array().ok_or("the pack has no `levels`")? {
        println!("{}\n", start(level, 1)?.board());
    }
    Ok(())
}

#[test]
fn a_level_starts_under_its_rules() {
    let level = serde_json::json!({
        "rules": {
            "stones": "#\\x07", "shot_limit": 0, "visible_rows": 6, "goal_collect": "#",
            "random": "?", "palette": "y", "deal": "palette", "max_angle": 77.5,
            "specials": {"R": {"matches": "any", "on": ["near"], "blast": 2, "becomes": "r"}},
        },
        "board": ["20x3 alternating", "r ? r", " # \\x07"],
    });
    let game = start(&level, 1).unwrap();
    assert_eq!(game.board().to_string(), "20x3 alternating\nr y r\n # \\x07");
    assert_eq!((game.loaded(), game.shots_left(), game.screen_rows()), (Some(b'y'), None, 0..6));
    assert!(game.rules().is_stone(7) && game.remaining().to_collect == 1);
    assert_eq!(game.rules().geometry.max_angle(), 77.5);
    let special = game.rules().specials.get(b'R').unwrap();
    assert_eq!((special.matches, special.on_near, special.on_touch), (Matches::Any, true, false));
    assert_eq!((special.blast, special.becomes), (Blast::Steps(2), Some(b'r')));
}

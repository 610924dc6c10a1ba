//! The facts about a level that every view needs. TypeScript never parses a level itself.

use std::collections::BTreeMap;

use bubble_kit::Level;
use bubble_kit::level::{UserKeys, rules};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::level::{parse, to_json};
use crate::{Js, to_js};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r"
export type Bot = 'expert' | 'casual';
/** A level's field and target, and each of its rules under the key that a pack uses. */
export interface LevelSettings {
    rows: number;
    cols: number;
    layout: string;
    shot_limit: number | null;
    target: number | null;
    target_bot: Bot;
    [rule: string]: string | number | boolean | object | null;
}";

/// The field's `rows`, `cols` and `layout`, the target, and the value of each rule.
pub type LevelSettings = BTreeMap<String, Value>;

/// The win rate that a level should have, if any, and the bot that this is for.
pub fn target_settings(level: &Level) -> [(&'static str, Value); 2] {
    let bot = level.tuning.map(|tuning| tuning.bot).unwrap_or_default();
    [("target", json!(level.tuning.map(|tuning| tuning.win_rate))), ("target_bot", json!(bot))]
}

/// What the page's lists need to know about each level.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(hashmap_as_object, missing_as_null)]
pub struct LevelFacts {
    /// Empty if the level has no name.
    name: String,
    settings: LevelSettings,
    /// The level with only its rules and board, so that renaming it keeps its rating.
    rated: String,
    /// The key of the level's best score. Saves contain it, so it must never change.
    score_key: String,
}

/// The parts of a level's JSON that decide how it plays.
#[derive(Deserialize)]
pub struct RulesAndBoard {
    /// Only the rules that differ from their defaults.
    rules: Option<Box<RawValue>>,
    board: Vec<String>,
}

impl RulesAndBoard {
    /// The layout's name, as the board's header spells it after the size.
    pub fn layout(&self) -> &str {
        self.board.first().and_then(|header| header.split_once(' ')).map_or("", |(_, name)| name)
    }

    /// Version 1 of the save had only Frozen Bubble's levels, and used their cells as the key.
    fn score_key(&self) -> serde_json::Result<String> {
        if let (None, [header, rows @ ..]) = (&self.rules, &self.board[..]) {
            let cells = rows.concat().replace(' ', "").replace('.', "-");
            let is_frozen_bubble = |cell| matches!(cell, '-' | '0'..='7');
            if header == "12x8 alternating" && cells.chars().all(is_frozen_bubble) {
                return Ok(cells.trim_end_matches('-').into());
            }
        }
        serde_json::to_string(&(&self.rules, &self.board))
    }
}

impl LevelFacts {
    fn of(mut level: Level) -> serde_json::Result<Self> {
        let name = level.name.take().unwrap_or_default();
        let target = target_settings(&level);
        (level.user_keys, level.tuning) = (UserKeys::default(), None);
        let rated = to_json(&level);
        let parts: RulesAndBoard = serde_json::from_str(&rated)?;
        let field = [
            ("rows", level.grid().rows().into()),
            ("cols", level.grid().cols().into()),
            ("layout", parts.layout().into()),
        ];
        let rules = rules::RULES.iter().map(|rule| (rule.key, rule.get(&level.rules)));
        let settings =
            rules.chain(field).chain(target).map(|(key, value)| (key.into(), value)).collect();
        Ok(Self { name, settings, score_key: parts.score_key()?, rated })
    }
}

/// Throws if `level` is not a level. The page caches the result, in `factsOf`.
#[wasm_bindgen(js_name = readFacts)]
pub fn read_facts(level: &str) -> Js<LevelFacts> {
    to_js(LevelFacts::of(parse(level)?)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn facts(level: &str) -> LevelFacts {
        LevelFacts::of(parse(level).unwrap()).unwrap()
    }

    #[test]
    fn score_keys_are_those_of_released_saves() {
        let key = |level| facts(level).score_key;
        assert_eq!(key(r#"{"name":"A","board":["12x8 alternating",". 0 0 . 1 . . ."]}"#), "-00-1");
        assert_eq!(key(r#"{"id":1,"board":["2x2 equal","r ."]}"#), r#"[null,["2x2 equal","r ."]]"#);
        let level = r#"{"rules":{"min_group":2,"may_swap":true},"board":["2x2 equal","r ."]}"#;
        assert_eq!(key(level), r#"[{"min_group":2,"may_swap":true},["2x2 equal","r ."]]"#);
    }

    #[test]
    fn settings_include_the_field_and_the_rules_that_have_their_defaults() {
        let settings = facts(r#"{"board":["5x2 equal flipped"]}"#).settings;
        let values = ["rows", "cols", "layout", "min_group"].map(|key| settings[key].to_string());
        assert_eq!(values, ["5", "2", "\"equal flipped\"", "3"]);
    }
}

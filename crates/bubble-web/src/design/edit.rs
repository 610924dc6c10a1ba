//! Edits to a level. Each function returns the edited level.

use bubble_core::{Error, Pos, Pressure, Rules};
use bubble_kit::Level;
use bubble_kit::level::rules::{self, Changes};
use bubble_kit::validate::Flaw;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::brushes::{Brush, Paintbox, cells_of, forget};
use crate::facts::{LevelSettings, RulesAndBoard, target_settings};
use crate::level::{parse, to_json};

/// While a level scrolls, this key holds the pressure that it had before. No saved file has the key.
pub const PAUSED_PRESSURE: &str = "bubble:paused_pressure";

/// Some cells to paint, each as its row and column.
#[derive(Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Stroke {
    pub cells: Vec<(usize, usize)>,
    pub brush: Brush,
    pub is_mirrored: bool,
}

impl Stroke {
    /// The stroke that paints or erases one cell.
    pub fn at(Pos { row, col }: Pos, colour: Option<u8>) -> Self {
        let brush = colour.map_or(Brush::Erase, Brush::Colour);
        Self { cells: vec![(row, col)], brush, is_mirrored: false }
    }

    pub fn paint(&self, level: &mut Level, toml: Option<&str>) -> Result<(), Error> {
        let (grid, mut paintbox) = (level.grid(), Paintbox::new(level, toml));
        let cells = self.cells.iter().map(|&(row, col)| Pos::new(row, col));
        for pos in cells.filter(|&pos| grid.contains(pos)) {
            let twin = Pos::new(pos.row, grid.row_len(pos.row) - 1 - pos.col);
            for pos in [pos, if self.is_mirrored { twin } else { pos }] {
                let cell = paintbox.dip(self.brush, level.get(pos), &mut level.rules)?;
                level.set(pos, cell)?;
            }
        }
        Ok(())
    }
}

/// Changes the level, and [`forget`]s each kind of cell that leaves its board.
pub fn edited(
    level: &str,
    change: impl FnOnce(&mut Level) -> Result<(), Error>,
) -> Result<String, JsError> {
    let mut level = parse(level)?;
    let before = cells_of(&level);
    change(&mut level)?;
    (before - cells_of(&level)).iter().for_each(|cell| forget(cell, &mut level.rules));
    Ok(to_json(&level))
}

fn erase(level: &mut Level, cells: impl IntoIterator<Item = Pos>) -> Result<(), Error> {
    cells.into_iter().try_for_each(|pos| level.set(pos, None))
}

/// Applies a brush stroke to the level. `toml` is the pack's game file.
#[wasm_bindgen]
pub fn painted(level: &str, stroke: Ts<Stroke>, toml: Option<String>) -> Result<String, JsError> {
    let stroke = stroke.to_rust()?;
    edited(level, |level| stroke.paint(level, toml.as_deref()))
}

/// Renames the level. An empty name removes the name.
#[wasm_bindgen]
pub fn renamed(level: &str, name: String) -> Result<String, JsError> {
    let mut level = parse(level)?;
    level.name = Some(name).filter(|name| !name.is_empty());
    Ok(to_json(&level))
}

/// Removes every bubble from the level.
#[wasm_bindgen]
pub fn cleared(level: &str) -> Result<String, JsError> {
    edited(level, |level| erase(level, level.grid().cells()))
}

/// Removes the bubbles that are not connected to the top row.
#[wasm_bindgen(js_name = withoutFloating)]
pub fn without_floating(level: &str) -> Result<String, JsError> {
    edited(level, |level| erase(level, level.board().floating().iter()))
}

/// The level with some of its [`LevelSettings`] changed, which `changes` gives as a JSON object.
/// Bubbles outside the new field are cut off. Throws a sentence for the user if a change is refused.
#[wasm_bindgen(js_name = withSettings)]
pub fn with_settings(level: &str, changes: &str) -> Result<String, JsError> {
    let level = parse(level)?;
    let mut changes: LevelSettings = serde_json::from_str(changes)?;
    let parts: RulesAndBoard = serde_json::from_str(&to_json(&level))?;
    let rows = changes.remove("rows").unwrap_or_else(|| level.grid().rows().into());
    let cols = changes.remove("cols").unwrap_or_else(|| level.grid().cols().into());
    let layout = changes.remove("layout");
    let layout = layout.as_ref().and_then(Value::as_str).unwrap_or(parts.layout());

    // The pack reader checks the header, so the page accepts exactly what a file may hold.
    let field = parse(&json!({ "board": [format!("{rows}x{cols} {layout}")] }).to_string())?;
    let mut changed = level.with_board(field.grid(), |pos| level.get(pos))?;
    let target = target_settings(&level).map(|(key, old)| changes.remove(key).unwrap_or(old));
    let [win_rate, bot] = target;
    changed.tuning = match win_rate.as_f64() {
        None | Some(0.0) => None,
        _ if level.user_keys.contains("tuning") => {
            return Err(JsError::new("The level has a key of your own named “tuning”."));
        }
        _ => Some(serde_json::from_value(json!({ "bot": bot, "win_rate": win_rate }))?),
    };
    change_rules(&mut changed, changes).map_err(|reason| JsError::new(&reason))?;
    Ok(to_json(&changed))
}

/// Sets some of the level's rules. Turning scrolling on pauses the pressure until it is turned off.
pub fn change_rules(level: &mut Level, mut values: LevelSettings) -> Result<(), String> {
    let sets_scrolling = values.contains_key("visible_rows");
    if sets_scrolling {
        let paused = level.user_keys.remove(PAUSED_PRESSURE);
        let paused = paused.and_then(|json| serde_json::from_str(&json).ok());
        values = paused.unwrap_or(pressure_of(&level.rules)).into_iter().chain(values).collect();
    }
    let mut changes = Changes::default();
    for (key, value) in values {
        let rule = rules::find(&key).ok_or_else(|| format!("There is no rule `{key}`."))?;
        changes.set(rule, value).ok_or_else(|| format!("It must be {}.", rule.takes()))?;
    }
    let mut rules = level.rules;
    changes.apply(&mut rules);
    if sets_scrolling && rules.visible_rows > 0 {
        level.user_keys.insert(PAUSED_PRESSURE, &json!(pressure_of(&rules)));
        (rules.pressure, rules.pressure_every) = (Pressure::Ceiling, 0);
    }
    if let (None, Some(flaw)) = (Flaw::of_rules(&level.rules), Flaw::of_rules(&rules)) {
        return Err(format!("A level cannot have {}.", flaw.summary()));
    }
    level.rules = rules;
    Ok(())
}

fn pressure_of(rules: &Rules) -> LevelSettings {
    let pressure = ["pressure", "pressure_every"].into_iter().filter_map(rules::find);
    pressure.map(|rule| (rule.key.into(), rule.get(rules))).collect()
}

/// A level with the same field and rules, but no name, keys, bubbles or shot limit.
#[wasm_bindgen(js_name = blankLike)]
pub fn blank_like(level: &str) -> Result<String, JsError> {
    let level = parse(&cleared(level)?)?;
    let mut blank = Level::empty(level.grid())?;
    blank.rules = level.rules;
    blank.rules.shot_limit = None;
    Ok(to_json(&blank))
}

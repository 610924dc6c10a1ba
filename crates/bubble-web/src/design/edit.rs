//! Changes to a level. Each gives a new one.

use bubble_core::Pos;
use bubble_kit::Level;
use serde::Deserialize;
use serde_json::{Value, json};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::facts::{LevelSettings, RulesAndBoard};
use crate::level::{parse, to_json};

/// A level with no stone colour gets the first of these that it does not use.
const STONES: &[u8] = b"#@%&*+=";

/// What a stroke leaves in a cell.
#[derive(Clone, Copy, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Brush {
    Erase,
    Stone,
    Colour(u8),
}

/// Some cells to paint, each as its row and column.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Stroke {
    pub cells: Vec<(usize, usize)>,
    pub brush: Brush,
    pub is_mirrored: bool,
}

impl Stroke {
    pub fn paint(&self, level: &mut Level) {
        let grid = level.grid();
        let cells = self.cells.iter().map(|&(row, col)| Pos::new(row, col));
        for pos in cells.filter(|&pos| grid.contains(pos)) {
            let colour = match self.brush {
                Brush::Erase => None,
                Brush::Stone => Some(stone_colour(level)),
                Brush::Colour(colour) => Some(colour),
            };
            let twin = Pos::new(pos.row, grid.row_len(pos.row) - 1 - pos.col);
            for pos in [pos, if self.is_mirrored { twin } else { pos }] {
                level.set(pos, colour).expect("the cell is in the grid");
            }
        }
    }
}

/// The colour of the level's stones, which is added to its rules if it has none.
fn stone_colour(level: &mut Level) -> u8 {
    if let Some(stone) = level.rules.stones.iter().next() {
        return stone;
    }
    let used = level.colours();
    let unused = STONES.iter().copied().chain(1..=u8::MAX).find(|stone| !used.contains(stone));
    let stone = unused.unwrap_or(STONES[0]);
    level.rules.stones.insert(stone);
    stone
}

fn edited(level: &str, change: impl FnOnce(&mut Level)) -> Result<String, JsError> {
    let mut level = parse(level)?;
    change(&mut level);
    Ok(to_json(&level))
}

fn erase(level: &mut Level, cells: impl IntoIterator<Item = Pos>) {
    for pos in cells {
        level.set(pos, None).expect("the cell is in the grid");
    }
}

/// The level after a stroke.
#[wasm_bindgen]
pub fn painted(level: &str, stroke: Ts<Stroke>) -> Result<String, JsError> {
    let stroke = stroke.to_rust()?;
    edited(level, |level| stroke.paint(level))
}

/// An empty name is none.
#[wasm_bindgen]
pub fn renamed(level: &str, name: String) -> Result<String, JsError> {
    edited(level, |level| level.name = Some(name).filter(|name| !name.is_empty()))
}

/// The level with no bubble.
#[wasm_bindgen]
pub fn cleared(level: &str) -> Result<String, JsError> {
    edited(level, |level| erase(level, level.grid().cells()))
}

/// The level less the bubbles that nothing holds up.
#[wasm_bindgen(js_name = withoutFloating)]
pub fn without_floating(level: &str) -> Result<String, JsError> {
    edited(level, |level| erase(level, level.board().floating().iter()))
}

/// The level with some of its [`LevelSettings`] changed, which `changes` gives as a JSON object.
/// Bubbles outside the new field are cut off. Throws if the rules are not valid together.
#[wasm_bindgen(js_name = withSettings)]
pub fn with_settings(level: &str, changes: &str) -> Result<String, JsError> {
    let level = parse(level)?;
    let parts: RulesAndBoard = serde_json::from_str(&to_json(&level))?;
    let mut rules: LevelSettings =
        serde_json::from_str(parts.rules.as_ref().map_or("{}", |rules| rules.get()))?;
    rules.extend(serde_json::from_str::<LevelSettings>(changes)?);
    let rows = rules.remove("rows").unwrap_or_else(|| level.grid().rows().into());
    let cols = rules.remove("cols").unwrap_or_else(|| level.grid().cols().into());
    let layout = rules.remove("layout");
    let layout = layout.as_ref().and_then(Value::as_str).unwrap_or(parts.layout());

    // The pack reader checks the values, so the page accepts exactly what a file may hold.
    let model = json!({ "rules": rules, "board": [format!("{rows}x{cols} {layout}")] });
    let model = parse(&model.to_string())?;
    let mut changed = level.with_board(model.grid(), |pos| level.get(pos))?;
    changed.rules = model.rules;
    Ok(to_json(&changed))
}

/// A level with the same field and rules, but no name, keys, bubbles or shot limit.
#[wasm_bindgen(js_name = blankLike)]
pub fn blank_like(level: &str) -> Result<String, JsError> {
    let level = parse(level)?;
    let mut blank = Level::from_fn(level.grid(), |_| None)?;
    blank.rules = level.rules;
    blank.rules.shot_limit = None;
    Ok(to_json(&blank))
}

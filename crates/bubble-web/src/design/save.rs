//! Saving a pack.

use bubble_kit::{Level, Pack, level};
use wasm_bindgen::prelude::*;

use super::edit::PAUSED_PRESSURE;
use crate::level::parse;

/// The levels as a file should have them.
pub fn parse_all(levels: &[String]) -> Result<Vec<Level>, JsError> {
    let mut levels = levels.iter().map(|level| parse(level)).collect::<Result<Vec<_>, _>>()?;
    for level in &mut levels {
        level.user_keys.remove(PAUSED_PRESSURE);
    }
    Ok(levels)
}

/// The text of a pack of `levels`, with the user's keys that `shell` has.
#[wasm_bindgen(js_name = packFile)]
pub fn pack_file(shell: &str, levels: Vec<String>) -> Result<String, JsError> {
    let user_keys = bubble_kit::read::read_all(shell.as_bytes()).pack.user_keys;
    Ok(Pack { levels: parse_all(&levels)?, user_keys }.to_string())
}

/// It throws if a level does not fit one.
#[wasm_bindgen(js_name = frozenBubbleFile)]
pub fn frozen_bubble_file(levels: Vec<String>) -> Result<String, JsError> {
    Ok(level::frozen_bubble_file(&parse_all(&levels)?)?)
}

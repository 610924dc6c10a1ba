//! The WebAssembly behind the class `Bot` in bubble-js's `js/bot.ts`.

use std::cell::RefCell;

use bubble_core::Game;
use bubble_core::text::MAX_SIDE;
use bubble_kit::rate::{Bot, Searcher, Settings};
use serde_json::json;
use wasm_bindgen::prelude::*;

/// An odd constant that spreads seeds apart, so that two bots never draw the same aim errors.
const SEED_SPACING: u64 = 0x9e37_79b9_7f4a_7c15;

thread_local! {
    /// All the bots share one searcher for its move tables, so a `Bot` holds nothing to free.
    static SEARCHER: RefCell<Searcher> = RefCell::new(Searcher::new(Settings::default()));
}

fn parse_name(name: &str) -> Result<Bot, JsError> {
    serde_json::from_value(name.into()).map_err(|_| {
        JsError::new(&format!(r#"the bot must be "casual" or "expert", not {name:?}"#))
    })
}

/// Fails unless a bot has this name.
#[wasm_bindgen(js_name = checkName)]
pub fn check_name(name: &str) -> Result<(), JsError> {
    parse_name(name).map(drop)
}

/// Returns the JSON of the bot's move in a saved game. `choices` counts its earlier moves in all its
/// games, so that each game gets other aim errors.
#[wasm_bindgen]
pub fn choose(save: &str, name: &str, seed: f64, choices: f64) -> Result<String, JsError> {
    let bot = parse_name(name)?;
    let seed = (seed as u64).wrapping_mul(SEED_SPACING).wrapping_add(choices as u64);
    let shot = SEARCHER.with_borrow_mut(|searcher| {
        searcher.settings.bot = bot;
        // Aiming is faster on a small board, and most games fit one.
        Ok::<_, JsError>(match serde_json::from_str::<Game<20, 16>>(save) {
            Ok(game) => searcher.shot(&game, seed)?,
            Err(_) => {
                searcher.shot(&serde_json::from_str::<Game<MAX_SIDE, MAX_SIDE>>(save)?, seed)?
            }
        })
    })?;
    let shot =
        shot.ok_or_else(|| JsError::new("the bot cannot choose a shot: the game is over"))?;
    Ok(json!({ "swap": shot.swaps, "angle": shot.angle }).to_string())
}

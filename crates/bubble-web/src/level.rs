//! A level crosses to TypeScript as a string: the JSON of one element of a pack's `levels`.

use std::ops::ControlFlow;

use bubble_kit::Level;
use bubble_kit::diagnostic::{Diagnostic, Severity};
use bubble_kit::read::{self, Format, Item};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::listing::Problem;
use crate::{Js, to_js};

pub fn parse(json: &str) -> Result<Level, JsError> {
    Ok(serde_json::from_str(json)?)
}

pub fn to_json(level: &Level) -> String {
    serde_json::to_string(level).expect("a level's keys are strings, and its values are JSON")
}

/// The level as a pack would write it, or an error if it is none.
#[wasm_bindgen(js_name = canonicalLevel)]
pub fn canonical_level(json: &str) -> Result<String, JsError> {
    Ok(to_json(&parse(json)?))
}

/// The level without the user's own keys, which may be private.
#[wasm_bindgen(js_name = withoutUserKeys)]
pub fn without_user_keys(json: &str) -> Result<String, JsError> {
    let mut level = parse(json)?;
    level.user_keys = bubble_kit::level::UserKeys::default();
    Ok(to_json(&level))
}

/// Starts a game, and returns its save. Unlike `new Game`, this accepts rules that contradict each
/// other, because a designer may try out any level.
#[wasm_bindgen(js_name = startGame)]
pub fn start_game(json: &str, seed: u32) -> Result<String, JsError> {
    let level = parse(json)?;
    Ok(bubble_js::save(&bubble_js::Game::new(level.board(), level.rules, seed.into())))
}

/// The levels of a file, for Play.
#[derive(Serialize, Tsify)]
pub struct LevelList {
    /// An empty level stands in for one that cannot be read, so that the later ones keep their numbers.
    levels: Vec<String>,
    /// How many of the levels could be read.
    readable: usize,
    /// The first error, or else the first warning.
    problem: Option<Problem>,
}

/// Reads a pack, a board file or a Frozen Bubble file. It stops after `limit` levels.
#[wasm_bindgen(js_name = readLevels)]
pub fn read_levels(text: &[u8], limit: usize) -> Js<LevelList> {
    const UNREADABLE: &str = r#"{"name":"Could not be read","board":["12x8 alternating"]}"#;
    let (mut levels, mut readable, mut first) = (Vec::new(), 0, None::<Diagnostic>);
    let _ = read::for_each_item(text, Format::of(text), |item| {
        let (number, level) = match item {
            Item::Case(item) => (item.case.number(), Level::from(&item.puzzle())),
            Item::Level(item) => (item.number, item.level),
            Item::Diagnostic(found) => {
                let is_worse =
                    first.as_ref().is_none_or(|first| found.is_error() && !first.is_error());
                if is_worse && found.severity != Severity::Note {
                    first = Some(found);
                }
                return ControlFlow::Continue(());
            }
        };
        if number > limit as u64 {
            return ControlFlow::Break(());
        }
        levels.resize(number as usize - 1, UNREADABLE.into());
        levels.push(to_json(&level));
        readable += 1;
        ControlFlow::Continue(())
    });
    let problem = first.map(|found| Problem::new(found.clone(), found.is_error()));
    to_js(LevelList { levels, readable, problem })
}

#[cfg(test)]
mod tests {
    use bubble_kit::rate::{Par, Searcher, Settings};

    const OURS: &str = include_str!("../levels.json");

    #[test]
    fn our_levels_are_a_valid_pack_that_the_bot_mostly_wins() {
        let file = bubble_kit::read::read_all(OURS.as_bytes());
        assert_eq!(file.diagnostics.len(), 0);
        // A score goes by the level's JSON, which the page takes from this file as it is.
        assert_eq!(file.pack.to_string(), OURS);
        let mut searcher = Searcher::new(Settings::default());
        for level in &file.pack.levels {
            let (par, tally) =
                (searcher.par(level).unwrap(), searcher.tally(level, 0..20).unwrap());
            let rating = searcher.rating(level, par, tally);
            assert!(level.board().floating().is_empty(), "{level}");
            assert!(matches!(rating.par, Par::Found(_) | Par::DependsOnDeal), "{level}");
            assert!(rating.tally.won() > 10, "{level}");
        }
    }
}

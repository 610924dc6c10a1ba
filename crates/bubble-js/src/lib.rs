//! The WebAssembly behind the class `Game` in `js/game.ts`.
//!
//! The module keeps no state. JavaScript holds each game as its save, and passes that to every call.
//! So the garbage collector frees a game like any other value, and there is no `free()` to forget.

mod json;

use bubble_core::text::MAX_SIDE;
use bubble_core::{Error, Point, Pos};
use bubble_kit::Level;
use bubble_kit::level::colour;
use bubble_kit::validate::{self, Flaw};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

/// A game with room for any level.
pub type Game = bubble_core::Game<MAX_SIDE, MAX_SIDE>;

type Result<T> = std::result::Result<T, JsError>;

/// Writes a game's save.
pub fn save(game: &Game) -> String {
    serde_json::to_string(game).expect("a save holds only strings, integers and booleans")
}

/// Reads a game's save.
pub fn restore(save: &str) -> Result<Game> {
    serde_json::from_str(save).map_err(|error| because("cannot restore the game", error))
}

fn because(failure: &str, cause: impl std::fmt::Display) -> JsError {
    JsError::new(&format!("{failure}: {cause}"))
}

fn parse_colour(text: &str) -> Result<u8> {
    let help = r#"write one character of a board, such as "r", or a byte like "\\x07""#;
    colour::parse(text).ok_or_else(|| because(&format!("{text:?} is not a colour"), help))
}

fn shot_error(game: &Game, degrees: f64, error: Error) -> JsError {
    let max = game.rules().geometry.max_angle();
    match error {
        Error::OutOfRange => {
            JsError::new(&format!("the angle must be from -{max} to {max} degrees, not {degrees}"))
        }
        _ => because("cannot fire", error),
    }
}

/// Starts a game of `level`, which is the JSON of one of a pack's levels. Returns its save.
#[wasm_bindgen(js_name = gameStart)]
pub fn start(level: &str, seed: &str) -> Result<String> {
    const FAILURE: &str = "cannot play the level";
    let level: Level = serde_json::from_str(level).map_err(|error| because(FAILURE, error))?;
    // A level with any other flaw may be too easy or too hard, but its rules can be followed.
    let is_fatal =
        |flaw: &Flaw| matches!(flaw, Flaw::NoPalette | Flaw::ScrollsWithPressure | Flaw::GoalMet);
    if let Some(flaw) = validate::flaws(&level).into_iter().find(is_fatal) {
        return Err(because(FAILURE, format_args!("it has {}; {}", flaw.summary(), flaw.help())));
    }
    let seed = seed.parse().map_err(|_| {
        JsError::new(&format!("the seed must be a whole number from 0 to 2^64 - 1, not {seed}"))
    })?;
    Ok(save(&Game::new(level.board(), level.rules, seed)))
}

/// Checks a save of any version, and returns it in the latest.
#[wasm_bindgen(js_name = gameMigrate)]
pub fn migrate(game: &str) -> Result<String> {
    Ok(save(&restore(game)?))
}

/// Returns the JSON of the game's state, without its bubbles.
#[wasm_bindgen(js_name = gameState)]
pub fn state(game: &str) -> Result<String> {
    Ok(json::state(&restore(game)?).to_string())
}

/// Returns the JSON of all the game's bubbles.
#[wasm_bindgen(js_name = gameBubbles)]
pub fn bubbles(game: &str) -> Result<String> {
    let game = restore(game)?;
    let bubbles = game.board().iter().map(|(pos, colour)| json::Bubble::new(&game, pos, colour));
    Ok(serde_json::to_string(&bubbles.collect::<Vec<_>>())?)
}

/// Returns the JSON of the cell at a point, or `null`.
#[wasm_bindgen(js_name = gameCellAt)]
pub fn cell_at(game: &str, x: f64, y: f64) -> Result<String> {
    let cell = restore(game)?.cell_at(Point::new(x, y));
    Ok(json!(cell.map(|Pos { row, col }| json!({ "row": row, "col": col }))).to_string())
}

/// Returns the angle from the cannon to a point, limited to what the cannon can reach.
#[wasm_bindgen(js_name = gameAngleTowards)]
pub fn angle_towards(game: &str, x: f64, y: f64) -> Result<f64> {
    let game = restore(game)?;
    let cannon = game.cannon();
    Ok(game.rules().geometry.angle_towards(x - cannon.x, y - cannon.y))
}

/// Returns the JSON of the flight at an angle, or `null` if the game is over.
#[wasm_bindgen(js_name = gameAim)]
pub fn aim(game: &str, degrees: f64) -> Result<String> {
    let game = restore(game)?;
    let Some(colour) = game.loaded() else { return Ok("null".into()) };
    let flight = game.aim(degrees).map_err(|error| shot_error(&game, degrees, error))?;
    Ok(json::flight(&game, flight, colour).to_string())
}

/// Plays a turn. Returns the JSON of `[save, turn]`.
#[wasm_bindgen(js_name = gameFire)]
pub fn fire(game: &str, degrees: f64) -> Result<String> {
    let before = restore(game)?;
    let mut after = before.clone();
    let turn = after.fire(degrees).map_err(|error| shot_error(&before, degrees, error))?;
    Ok(json!([save(&after), json::turn(&before, &turn)]).to_string())
}

/// Replaces the loaded bubble. Returns the new save.
#[wasm_bindgen(js_name = gameLoad)]
pub fn load(game: &str, colour: &str) -> Result<String> {
    let mut game = restore(game)?;
    game.load(parse_colour(colour)?).map_err(|error| because("cannot load", error))?;
    Ok(save(&game))
}

/// Exchanges the loaded bubble and the next. Returns the new save.
#[wasm_bindgen(js_name = gameSwap)]
pub fn swap(game: &str) -> Result<String> {
    let mut game = restore(game)?;
    game.swap().map_err(|error| match error {
        Error::NotAllowed => because("cannot swap", "the level's rule `may_swap` is off"),
        _ => because("cannot swap", error),
    })?;
    Ok(save(&game))
}

/// Raises the shot limit. Returns the new save.
#[wasm_bindgen(js_name = gameAddShots)]
pub fn add_shots(game: &str, count: &str) -> Result<String> {
    const FAILURE: &str = "cannot add shots";
    let mut game = restore(game)?;
    let count = count.parse().map_err(|_| {
        because(FAILURE, format_args!("the count must be a whole number, 0 or more, not {count}"))
    })?;
    let limit = game.rules().shot_limit;
    let limit = limit.ok_or_else(|| because(FAILURE, "the level has no `shot_limit`"))?;
    game.edit(|_, rules| rules.shot_limit = Some(limit.saturating_add(count)));
    Ok(save(&game))
}

#[derive(Deserialize)]
#[serde(expecting = "a cell with `row`, `col` and `colour`")]
struct CellChange {
    row: usize,
    col: usize,
    // This makes a missing `colour` an error, so that a misspelled key does not empty the cell.
    #[serde(deserialize_with = "Option::deserialize")]
    colour: Option<String>,
}

/// Fills or empties cells, and drops the bubbles that then float. Returns the JSON of
/// `[save, result]`.
#[wasm_bindgen(js_name = gameEdit)]
pub fn edit(game: &str, changes: &str) -> Result<String> {
    const FAILURE: &str = "cannot edit the board";
    let before = restore(game)?;
    // Going through a `Value` keeps positions in the JSON, which the caller never saw, out of errors.
    let changes: Vec<CellChange> = serde_json::from_str(changes)
        .and_then(serde_json::from_value)
        .map_err(|error| because(FAILURE, error))?;
    let mut board = before.board().clone();
    for CellChange { row, col, colour } in changes {
        let pos = Pos::new(row, col);
        if !board.grid().with_spare_row().contains(pos) {
            return Err(because(FAILURE, format_args!("it has no row {row}, column {col}")));
        }
        board.remove(pos);
        if let Some(colour) = colour {
            board.place(pos, parse_colour(&colour)?).map_err(|error| because(FAILURE, error))?;
        }
    }
    let floating = board.floating().into_iter();
    let dropped: Vec<_> = floating
        .filter_map(|pos| Some(json::Bubble::new(&before, pos, board.remove(pos)?)))
        .collect();

    let mut after = before.clone();
    after.edit(|edited, _| *edited = board);
    let shift = after.centre(Pos::new(0, 0)).y - before.centre(Pos::new(0, 0)).y;
    Ok(json!([save(&after), { "dropped": dropped, "shift": shift }]).to_string())
}

//! The Open dialog's menus, which say what each of a game's tokens means.

use bubble_core::ColourSet;
use bubble_kit::game_file::GameFile;
use bubble_kit::level::{colour, rules};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::brushes::{Kind, Part, READY, name_of, unused_cell};
use super::game::parse_game;
use crate::picture::Look;

const EMPTY: &str = "empty";
const COLOUR: &str = "colour";

/// One token, and what it may mean.
#[derive(Serialize, Tsify)]
pub struct TokenMenu {
    token: String,
    /// The cell that the token means, unless that is empty.
    colour: Option<u8>,
    look: Look,
    meaning: &'static str,
    meanings: Vec<&'static str>,
}

pub fn token_menus(game: &GameFile) -> Vec<TokenMenu> {
    let rules = game.level_rules().unwrap_or_default();
    let menu = |(token, cell): (&String, &String)| {
        let colour = colour::parse(cell);
        let meaning = colour.map_or(EMPTY, |cell| name_of(&rules, cell).unwrap_or(COLOUR));
        let mut meanings = vec![COLOUR, EMPTY];
        // Ice needs a colour too, so it is declared in the text.
        meanings.extend(READY.into_iter().filter(|&kind| kind != Kind::Ice).map(Kind::name));
        meanings.extend((!meanings.contains(&meaning)).then_some(meaning));
        let look = colour.map_or(Look::Plain, |cell| Look::of(&rules, cell));
        TokenMenu { token: token.clone(), colour, look, meaning, meanings }
    };
    game.tokens.iter().map(menu).collect()
}

/// The game file in which `token` has one of the meanings of its menu.
#[wasm_bindgen(js_name = withMeaning)]
pub fn with_meaning(toml: &str, token: String, meaning: &str) -> Result<String, JsError> {
    let mut game = parse_game(toml)?;
    let (before, own) = (game.level_rules()?, game.tokens.remove(&token));
    let others: ColourSet = game.tokens.values().filter_map(|cell| colour::parse(cell)).collect();
    let own = own.as_deref().and_then(colour::parse).filter(|&cell| !others.contains(cell));
    let cell = own.unwrap_or_else(|| unused_cell(colour::parse(&token).as_slice(), others));

    let mut after = before;
    let kind = READY.into_iter().find(|kind| kind.name() == meaning);
    kind.map_or(Part::ORDINARY, |kind| kind.part(None)).give_to(cell, &mut after)?;
    if meaning != COLOUR {
        after.palette.remove(cell);
    }
    for rule in rules::RULES.iter().filter(|rule| rule.get(&after) != rule.get(&before)) {
        let value = match game.rules.get(rule.key).and_then(|it| it.as_str()) {
            // The order of a game's palette has a meaning, which a set would lose.
            Some(palette) if rule.key == "palette" => {
                palette.replace(&colour::spell(cell), "").into()
            }
            _ => rule.get(&after),
        };
        game.rules.insert(rule.key.into(), value);
    }
    game.tokens.insert(token, if meaning == EMPTY { ".".into() } else { colour::spell(cell) });
    Ok(game.to_toml(&[]))
}

//! The game that a pack came from: its game file, and its level files.

use bubble_core::Layout;
use bubble_kit::game_file::{GameFile, Hints, NamedFile, parse_range};
use bubble_kit::import::import;
use bubble_kit::level::rules;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{Js, to_js};

/// A file as the page stores it.
#[derive(Serialize, Deserialize, Tsify)]
pub struct StoredFile {
    pub name: String,
    /// One character for each byte, so that JSON can hold a file in any encoding.
    pub bytes: String,
}

impl From<&NamedFile> for StoredFile {
    fn from(file: &NamedFile) -> Self {
        Self {
            name: file.path.clone(),
            bytes: file.bytes.iter().copied().map(char::from).collect(),
        }
    }
}

impl From<&StoredFile> for NamedFile {
    fn from(file: &StoredFile) -> Self {
        Self::new(&file.name, Vec::from_iter(file.bytes.chars().map(|byte| byte as u8)))
    }
}

/// What saving needs to put levels back into a game.
#[derive(Serialize, Deserialize, Tsify)]
pub struct GameFiles {
    /// The text of `bubble.toml`.
    pub toml: String,
    /// The level files, as they were opened.
    pub files: Vec<StoredFile>,
}

/// Parses the text of a game file. Throws its first mistake.
pub fn parse_game(toml: &str) -> Result<GameFile, JsError> {
    GameFile::from_toml(toml.as_bytes()).map_err(|error| JsError::new(&error.headline()))
}

/// Version 3 of the save kept the last grid files that were opened, with flags of `import`.
#[derive(Deserialize, Tsify)]
pub struct Version3Grids {
    files: Vec<StoredFile>,
    flags: Vec<(String, String)>,
}

/// Migrates those files. If they cannot be read, saving in their form will say why.
#[wasm_bindgen(js_name = gameOfVersion3)]
pub fn game_of_version_3(grids: Ts<Version3Grids>) -> Js<GameFiles> {
    let Version3Grids { files, flags } = grids.to_rust()?;
    let (mut game, mut hints) = (GameFile::default(), Hints::default());
    for (key, flag) in [("stones", "stone"), ("random", "random")] {
        let tokens = flags.iter().filter(|(name, _)| name == flag).map(|(_, token)| token.clone());
        let named = rules::find(key).map(|rule| (rule, Vec::from_iter(tokens)));
        hints.rule_tokens.extend(named.filter(|(_, tokens)| !tokens.is_empty()));
    }
    for (flag, value) in flags {
        match (&*flag, &*value) {
            ("empty", _) => hints.empty.push(value),
            ("at", _) => hints.at = Some(value),
            ("lines", _) => hints.lines = parse_range(&value).ok(),
            ("shot-limit-from", _) => hints.shot_limit_from = Some(value),
            ("rows", _) => game.rows = value.parse().ok(),
            ("layout", "equal") => game.layout = Some(Layout::Equal),
            ("layout", _) => game.layout = Some(Layout::Alternating),
            ("flipped", _) => game.flipped = Some(true),
            ("columns", _) => game.text.columns = Some(value),
            ("separator", "none") => game.text.separator = Some(String::new()),
            ("separator", "space") => game.text.separator = Some(" ".into()),
            ("separator", "tab" | r"\t") => game.text.separator = Some("\t".into()),
            ("separator", _) => game.text.separator = Some(value),
            _ => {}
        }
    }
    let files = Vec::from_iter(files.iter().map(NamedFile::from));
    let found = import(&files, &game, &hints);
    to_js(GameFiles {
        toml: found.game.unwrap_or(game).to_toml(&[]),
        files: found.game_files.iter().map(|&index| (&files[index]).into()).collect(),
    })
}

//! Saving a pack: as it is, as a Frozen Bubble file, or in the form of its game's own files.

use bubble_kit::game_file::{
    self, Export, Files, GameFile, Hints, NamedFile, TuningKeys, WriteError, write_frozen_bubble,
};
use bubble_kit::import::import;
use bubble_kit::{Level, Pack};
use serde::Serialize;
use serde_json::json;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::edit::PAUSED_PRESSURE;
use super::game::{GameFiles, StoredFile, parse_game};
use crate::level::parse;
use crate::{Js, to_js};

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

/// Levels in the form of a game's own files. They have been read back and compared.
#[derive(Default, Serialize, Tsify)]
pub struct Exported {
    /// Their paths start at the game file's folder.
    files: Vec<StoredFile>,
    /// The game file that reads them.
    toml: Option<String>,
    /// The warnings, and then the notes.
    notes: Vec<String>,
    /// The rules that the files cannot hold. The user must agree to give them up.
    dropped: Vec<String>,
    /// The first difference that this makes.
    loss: Option<String>,
}

/// Calls `write` until it has dropped every rule that stands in its way. Throws any other error.
fn export(
    write: impl Fn(&[String]) -> Result<Export, WriteError>,
) -> Result<(Exported, Vec<NamedFile>), JsError> {
    let mut result = Exported::default();
    loop {
        match write(&result.dropped) {
            Ok(Export { mut files, folder, notes, warnings }) => {
                files.iter_mut().for_each(|file| file.path.insert_str(0, &folder));
                result.files = files.iter().map(StoredFile::from).collect();
                result.notes = [warnings, notes].concat();
                return Ok((result, files));
            }
            Err(error) if error.rules.iter().all(|it| result.dropped.contains(it)) => {
                return Err(error.into());
            }
            Err(WriteError { message, rules }) => {
                result.loss.get_or_insert(message);
                result.dropped.extend(rules);
            }
        }
    }
}

/// Throws if a level does not fit a Frozen Bubble file.
#[wasm_bindgen(js_name = exportFrozenBubble)]
pub fn export_frozen_bubble(levels: Vec<String>) -> Js<Exported> {
    let levels = parse_all(&levels)?;
    to_js(export(|dropped| write_frozen_bubble(None, &levels, dropped))?.0)
}

/// Throws if a level does not fit the game's form.
#[wasm_bindgen(js_name = exportToGame)]
pub fn export_to_game(levels: Vec<String>, game: Ts<GameFiles>) -> Js<Exported> {
    let (levels, GameFiles { toml, files }) = (parse_all(&levels)?, game.to_rust()?);
    let (old, mut files) = (parse_game(&toml)?, Vec::from_iter(files.iter().map(NamedFile::from)));
    if let Files::List(paths) = &old.files {
        for file in &mut files {
            let listed = paths.iter().find(|path| game_file::file_name(path) == file.path);
            file.path = listed.unwrap_or(&file.path).clone();
        }
    }
    let (mut result, written) = export(|dropped| game_file::write(&old, &files, &levels, dropped))?;

    let mut game = GameFile { tuning: None, ..old.clone() };
    if let Files::List(paths) = &mut game.files {
        *paths = written.iter().map(|file| file.path.clone()).collect();
    }
    if levels.iter().any(|level| level.tuning.is_some()) {
        game.tuning = targets(&game, &written, &levels);
        let note = "the targets are not saved, because a game file needs one for each level, all \
            for the same bot";
        result.notes.splice(..0, game.tuning.is_none().then(|| note.into()));
    }
    result.toml = Some(if game == old { toml } else { game.to_toml(&[]) });
    to_js(result)
}

/// The table `tuning`, if it can hold the levels' targets.
fn targets(game: &GameFile, written: &[NamedFile], levels: &[Level]) -> Option<TuningKeys> {
    let targets = levels.iter().map(|level| level.tuning).collect::<Option<Vec<_>>>()?;
    let first = *targets.first().filter(|first| targets.iter().all(|it| it.bot == first.bot))?;
    if targets.iter().all(|&target| target == first) {
        return Some(TuningKeys { bot: first.bot, win_rate: json!(first.win_rate) });
    }
    // The files were written in the pack's order, but the game may number them in another.
    let order: Vec<usize> = match written.len() {
        1 => (0..levels.len()).collect(),
        count if count == levels.len() => {
            import(written, game, &Hints::default()).files.iter().map(|file| file.index).collect()
        }
        _ => return None,
    };
    let win_rate = order.into_iter().map(|index| json!(targets[index].win_rate)).collect();
    Some(TuningKeys { bot: first.bot, win_rate })
}

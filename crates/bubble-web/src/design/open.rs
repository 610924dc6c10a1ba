//! Opening files as `import` does.

use bubble_kit::Pack;
use bubble_kit::diagnostic::{Diagnostic, Severity};
use bubble_kit::game_file::{Encoding, Files, GameFile, Hints, NamedFile, file_name};
use bubble_kit::import::{Imported, import};
use bubble_kit::read::Format;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::game::{GameFiles, StoredFile};
use super::tokens::{TokenMenu, token_menus};
use crate::level::to_json;
use crate::listing::Problem;
use crate::{Js, to_js};

const GAME_FILE_NAME: &str = "bubble.toml";

/// Files that were chosen or dropped together, and what the user has said about them.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct FileSet {
    /// These may include a game file.
    files: Vec<StoredFile>,
    /// The game file of the pack, to read more of its game's files with.
    #[tsify(optional)]
    pack_toml: Option<String>,
    /// The game file as the user has edited it. It takes the place of any other.
    #[tsify(optional)]
    edited_toml: Option<String>,
    /// The patch of each answer that the user has chosen.
    answers: Vec<String>,
}

/// The result of opening some files.
#[derive(Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Opening {
    /// Empty while there is an error or a question.
    levels: Vec<String>,
    /// The pack with no level in it, which holds the user's own keys.
    shell: String,
    /// Set if some of the files are a game's own. It is complete only if there are levels.
    game: Option<GameFiles>,
    tokens: Vec<TokenMenu>,
    /// Sentences about what was left out, and the warnings about a game's files.
    notes: Vec<String>,
    /// The question or the error, or else the first warning about a file in one of our formats.
    problem: Option<Problem>,
    /// The name and the text of the file that has the problem.
    source: (String, String),
    /// Each answer to the question, in words and as a patch of the game file.
    choices: Vec<(String, String)>,
}

impl Opening {
    fn report(&mut self, diagnostic: &Diagnostic, file: Option<&NamedFile>) {
        self.problem = Some(Problem::new(diagnostic.clone(), diagnostic.is_error()));
        self.source = match file {
            Some(file) => (file.path.clone(), Encoding::decode(&file.bytes).1),
            None => (GAME_FILE_NAME.into(), String::new()),
        };
    }

    fn take(&mut self, found: Imported, files: &[NamedFile]) {
        if let Some(question) = found.questions.first() {
            self.report(&question.diagnostic, files.get(question.file));
            let choices = question.choices.iter();
            self.choices = choices.map(|it| (it.meaning.clone(), it.patch.to_string())).collect();
            return;
        }
        if let Some(fault) = found.fault() {
            return self.report(&fault.diagnostic, fault.file.map(|index| &files[index]));
        }
        for it in found.diagnostics.iter().filter(|it| it.diagnostic.severity == Severity::Warning)
        {
            let file = it.file.map(|index| &files[index]);
            let is_ours = it.file.is_some_and(|index| !found.game_files.contains(&index));
            if is_ours && self.problem.is_none() {
                self.report(&it.diagnostic, file);
            } else {
                let name = file.map_or(GAME_FILE_NAME, |file| &file.path);
                self.notes.push(format!("{name}: {}.", it.diagnostic.headline()));
            }
        }
        self.tokens = found.game.as_ref().map(token_menus).unwrap_or_default();
        self.levels = found.pack.levels.iter().map(to_json).collect();
        self.shell = Pack { levels: Vec::new(), ..found.pack }.to_string();
    }

    /// Leaves out the files that `game` does not name, and says which are missing.
    fn select(&mut self, game: &GameFile, files: &mut Vec<NamedFile>) {
        files.retain(|NamedFile { path, bytes }| {
            let is_kept = game.files.matches(path) || Format::of(bytes) == Format::Pack;
            let note = || format!("{path} is left out, because `files` does not name it.");
            self.notes.extend((!is_kept).then(note));
            is_kept
        });
        let missing = match &game.files {
            Files::Pattern(pattern) => Vec::from_iter(files.is_empty().then_some(&**pattern)),
            Files::List(paths) => {
                // A browser gives only the last part of a file's path.
                let is_open = |path: &str| files.iter().any(|it| it.path == file_name(path));
                paths.iter().map(String::as_str).filter(|path| !is_open(path)).collect()
            }
        };
        self.notes.extend(missing.iter().map(|path| format!("Choose `{path}` too.")));
    }
}

/// Reads packs, Frozen Bubble files, board files and a game's own files into one pack. With a game
/// file, reading is strict. Otherwise the keys that the user has not set are suggested.
#[wasm_bindgen(js_name = openFiles)]
pub fn open_files(set: Ts<FileSet>) -> Js<Opening> {
    let FileSet { files, pack_toml, edited_toml, answers } = set.to_rust()?;
    let (tomls, mut files): (Vec<_>, Vec<_>) = files
        .iter()
        .map(NamedFile::from)
        .partition(|it| it.path.ends_with(".toml") || Format::of(&it.bytes) == Format::Game);
    let opened_toml = tomls.last().map(|file| Encoding::decode(&file.bytes).1);
    let pack_toml = pack_toml.filter(|_| opened_toml.is_none());
    let (is_opened, is_borrowed) = (opened_toml.is_some(), pack_toml.is_some());
    let text = edited_toml.or(opened_toml).or(pack_toml);

    let mut opening = Opening::default();
    let given = match text.as_deref().map(str::as_bytes).map(GameFile::from_toml).transpose() {
        Ok(given) => given,
        Err(error) => {
            opening.report(&error, None);
            opening.game = text.map(|toml| GameFiles { toml, files: Vec::new() });
            return to_js(opening);
        }
    };
    let mut declared = given.clone().unwrap_or_default();
    let names = Files::List(files.iter().map(|file| file.path.clone()).collect());
    if is_borrowed {
        // The pack's lists describe the files that it has already.
        declared.tuning = None;
        if let Files::List(_) = declared.files {
            declared.files = names.clone();
        }
    }
    if is_opened || is_borrowed {
        opening.select(&declared, &mut files);
    } else {
        declared.version = None;
    }
    for answer in answers {
        declared = declared.patched(&serde_json::from_str(&answer)?);
    }

    let found = import(&files, &declared, &Hints::default());
    if let Some(mut game) = found.game.clone().or(is_opened.then_some(declared)) {
        if game.files == Files::default() {
            game.files = names;
        }
        // The user's own text has their comments, so it stays unless a key has changed.
        let toml = text.filter(|_| is_borrowed || given.as_ref() == Some(&game));
        opening.game = Some(GameFiles {
            toml: toml.unwrap_or_else(|| game.to_toml(&found.questions)),
            files: found.game_files.iter().map(|&index| (&files[index]).into()).collect(),
        });
    }
    opening.take(found, &files);
    to_js(opening)
}

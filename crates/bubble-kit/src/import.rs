//! Gathers a game's level files, and any file that [`read`] knows, into one pack.

use std::ops::Range;

use crate::diagnostic::{Severity, Source};
use crate::game_file::{self, Encoding, FileDiagnostic, GameFile, Hints, NamedFile, Question};
use crate::read::{self, Format, LevelFile};
use crate::wording::excerpt;
use crate::{Level, Pack};

/// The result of importing some files.
#[derive(Debug, Default)]
pub struct Imported {
    /// The levels of all the files. It is complete only if there is no question and no error.
    pub pack: Pack,
    /// The form of the files that are a game's own, if there are any.
    pub game: Option<GameFile>,
    /// The files that gave levels, in the order of the pack.
    pub files: Vec<ImportedFile>,
    /// The indices of the files that are a game's own.
    pub game_files: Vec<usize>,
    /// What those files leave open.
    pub questions: Vec<Question>,
    /// The errors, warnings and notes.
    pub diagnostics: Vec<FileDiagnostic>,
    /// Each flag that names a token which none of a game's files has, and that token.
    pub unseen: Vec<(&'static str, String)>,
}

/// One of the files of an import.
#[derive(Clone, Debug)]
pub struct ImportedFile {
    /// The file's index among those that were given.
    pub index: usize,
    /// The file's format, unless it is a game's own.
    pub format: Option<Format>,
    /// The indices of the file's levels in the pack.
    pub levels: Range<usize>,
}

/// Reads files of any kind. Those that are not in one of our formats are taken for the files of one
/// game. If `declared` has a version, as a game file does, it describes them completely. Otherwise the
/// rest is [suggested](game_file::suggest).
pub fn import(files: &[NamedFile], declared: &GameFile, hints: &Hints) -> Imported {
    let mut own: Vec<_> = files.iter().map(|file| read_own_format(file, declared, hints)).collect();
    // Another game's level may happen to look like Frozen Bubble's, if it has no empty cell.
    let has_game_files = own.iter().any(Option::is_none);
    for (read, file) in own.iter_mut().zip(files) {
        let is_grid =
            if has_game_files { !file.bytes.contains(&b'-') } else { !hints.empty.is_empty() };
        read.take_if(|read| read.format == Format::FrozenBubble && is_grid);
    }
    let game_files = (0..files.len()).filter(|&index| own[index].is_none()).collect();
    let mut result = Imported { game_files, ..Imported::default() };
    let levels = (!result.game_files.is_empty()).then(|| result.read_game(files, declared, hints));
    let mut game_levels = levels.into_iter().flatten();
    for (index, own) in own.into_iter().enumerate() {
        // The game's files fill their places in the game's order.
        let (index, format, levels) = match own {
            Some(file) => (index, Some(file.format), result.take_keys(index, file)),
            None => {
                let Some((index, levels)) = game_levels.next() else { continue };
                (index, None, levels)
            }
        };
        let first = result.pack.levels.len();
        result.files.push(ImportedFile { index, format, levels: first..first + levels.len() });
        result.pack.levels.extend(levels);
    }
    result
}

/// Whether a file is clearly in one of our formats. Other games' files may be JSON or start with a size too.
pub fn is_own_format(bytes: &[u8]) -> bool {
    match Format::of(bytes) {
        Format::Unknown => false,
        Format::Pack => read::is_pack(bytes),
        Format::Boards => String::from_utf8_lossy(bytes).lines().any(read::names_a_layout),
        _ => true,
    }
}

/// Reads a file of one of our own formats. Returns `None` if the file is a game's own.
fn read_own_format(file: &NamedFile, declared: &GameFile, hints: &Hints) -> Option<LevelFile> {
    let is_utf16 = matches!(file.bytes[..], [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]);
    let decoded = is_utf16.then(|| Encoding::decode(&file.bytes).1);
    let bytes = decoded.as_ref().map_or(&file.bytes[..], String::as_bytes);
    let (format, text) = (Format::of(bytes), &declared.text);
    let is_described = hints.lines.is_some() || text.columns.is_some() || text.separator.is_some();
    if !is_own_format(bytes) {
        return None;
    }
    let read = read::read_all(bytes);
    let is_grid = match format {
        _ if declared.version.is_some() => {
            format != Format::Pack && declared.files.matches(&file.path)
        }
        Format::FrozenBubble => is_described,
        Format::Contest => read.pack.levels.is_empty() && (is_described || read.fault().is_none()),
        Format::Pack => read.fault().is_some() && hints.at.is_some(),
        _ => read.pack.levels.is_empty() && is_described,
    };
    (!is_grid).then_some(read)
}

impl Imported {
    /// The first error.
    pub fn fault(&self) -> Option<&FileDiagnostic> {
        self.diagnostics.iter().find(|found| found.diagnostic.is_error())
    }

    /// The levels of each of the game's files, after that file's index, in the game's order.
    fn read_game(
        &mut self,
        files: &[NamedFile],
        declared: &GameFile,
        hints: &Hints,
    ) -> Vec<(usize, Vec<Level>)> {
        let indices = self.game_files.clone();
        let files: Vec<_> = indices.iter().map(|&index| files[index].clone()).collect();
        let renumber = |found: FileDiagnostic| FileDiagnostic {
            file: found.file.map(|it| indices[it]),
            ..found
        };
        let game = self.game.insert(declared.clone());
        if declared.version.is_none() {
            match game_file::suggest(&files, declared, hints) {
                Ok(it) => (*game, self.questions, self.unseen) = (it.game, it.questions, it.unseen),
                Err(error) => {
                    self.diagnostics.push(renumber(error));
                    return Vec::new();
                }
            }
            self.questions.iter_mut().for_each(|question| question.file = indices[question.file]);
        }
        let reading = game_file::read(game, &files);
        // While a question is open, an error may come from the guess at its answer.
        if self.questions.is_empty() {
            self.diagnostics.extend(reading.diagnostics.into_iter().map(renumber));
        }
        let mut levels = reading.levels.into_iter();
        let take = |same: &[usize]| (indices[same[0]], levels.by_ref().take(same.len()).collect());
        reading.files.chunk_by(|a, b| a == b).map(take).collect()
    }

    /// Keeps a file's diagnostics and its pack's own keys, and returns its levels.
    fn take_keys(&mut self, index: usize, file: LevelFile) -> Vec<Level> {
        let mut diagnostics = file.diagnostics;
        for (key, json) in &file.pack.user_keys.0 {
            match self.pack.user_keys.get(key) {
                None => self.pack.user_keys.0.push((key.clone(), json.clone())),
                Some(earlier) if earlier == json => {}
                Some(_) => {
                    let cause = format!(
                        "this pack's `{}` is left out, because an earlier pack has that key",
                        excerpt(key)
                    );
                    let warning =
                        Source::new(b"{").error_at(0, cause, "rename one of the two to keep both");
                    diagnostics.push(warning.with_severity(Severity::Warning));
                }
            }
        }
        self.diagnostics.extend(
            diagnostics
                .into_iter()
                .map(|diagnostic| FileDiagnostic { file: Some(index), diagnostic }),
        );
        file.pack.levels
    }
}

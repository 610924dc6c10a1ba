//! Reads a game's files strictly: every line matches a pattern or is a row, and every cell is a
//! declared token.

use std::ops::ControlFlow;

use super::GameFile;
use super::file_text::{FileDiagnostic, FileText, NamedFile};
use super::form::{Form, ValueKind};
use super::scanned_file::{ScannedFile, scan_all};
use crate::Level;
use crate::diagnostic::{Fault, Severity, Source};
use crate::read::{Item, LevelItem, MAX_FAULTS_SHOWN};
use crate::wording::excerpt;

/// The levels of a game's files.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// Each level that could be read, in the game's order. It has not been [validated](crate::validate).
    pub levels: Vec<Level>,
    /// The index of each level's file.
    pub files: Vec<usize>,
    /// The errors and warnings. Reading stops at the 20th error.
    pub diagnostics: Vec<FileDiagnostic>,
}

impl Reading {
    /// The first error. If there is one, the levels are not all that the files were meant to hold.
    pub fn fault(&self) -> Option<&FileDiagnostic> {
        self.diagnostics.iter().find(|found| found.diagnostic.is_error())
    }
}

/// Reads a game's level files, which may be in any order.
pub fn read(game: &GameFile, files: &[NamedFile]) -> Reading {
    let (mut reading, mut faults) = (Reading::default(), 0);
    let _ = for_each_item(game, files, |file, item| {
        match item {
            Item::Level(item) => {
                reading.levels.push(item.level);
                reading.files.extend(file);
            }
            Item::Diagnostic(diagnostic) => {
                faults += usize::from(diagnostic.is_error());
                reading.diagnostics.push(FileDiagnostic { file, diagnostic });
            }
            Item::Case(_) => {}
        }
        if faults < MAX_FAULTS_SHOWN { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    reading
}

/// Passes each level and problem to `each`, with the index of its file, until `each` breaks. After an
/// error in a level or a file, reading goes on with the next.
pub fn for_each_item<B>(
    game: &GameFile,
    files: &[NamedFile],
    mut each: impl FnMut(Option<usize>, Item<'_>) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let (form, texts) =
        match (Form::new(game).map_err(FileDiagnostic::from), FileText::decode_all(files)) {
            (Ok(form), Ok(texts)) => (form, texts),
            (Err(error), _) | (_, Err(error)) => {
                return each(error.file, Item::Diagnostic(error.diagnostic));
            }
        };
    let files = scan_all(&form, &texts);
    let count = files.iter().map(|file| file.levels.as_ref().map_or(1, Vec::len)).sum();
    let mut targets = match game.targets(Some(count)) {
        Ok(targets) => targets.into_iter(),
        Err(error) => return each(None, Item::Diagnostic(FileDiagnostic::from(error).diagnostic)),
    };
    let mut number = 0;
    for file in &files {
        let (index, source) = (Some(file.text.index), Source::new(file.text.text.as_bytes()));
        let levels = file.levels.as_deref().unwrap_or_default();
        if let Some(fault) =
            file.levels.as_ref().err().cloned().or_else(|| missing_value(&form, &files, file))
        {
            number += levels.len().max(1) as u64;
            each(index, Item::Diagnostic(fault.in_source(&source)))?;
            continue;
        }
        if let Some(second) = levels.get(1).filter(|_| form.paths.is_some() && game.json.is_none())
        {
            let help = "remove any stray blank line above it; if the file does hold several levels, list the paths in `files`";
            let warning = source.error_at(
                second.span.start,
                "a second level starts here, in a file that is named for one",
                help,
            );
            each(index, Item::Diagnostic(warning.with_severity(Severity::Warning)))?;
        }
        for (position, scanned) in levels.iter().enumerate() {
            number += 1;
            let tuning = targets.next();
            let offset_of = |pos| {
                scanned
                    .cells()
                    .find(|cell| cell.pos == pos)
                    .map_or(scanned.start(), |cell| cell.offset())
            };
            each(
                index,
                match file.level(&form, position) {
                    Ok(mut level) => {
                        level.tuning = tuning;
                        Item::Level(LevelItem::of_game(number, level, &source, &offset_of))
                    }
                    Err(fault) => Item::Diagnostic(fault.in_source(&source).in_level(number, None)),
                },
            )?;
        }
    }
    ControlFlow::Continue(())
}

/// A level may lack a value, but if the whole game does, the value's pointer must be wrong.
fn missing_value(
    form: &Form<'_>,
    files: &[ScannedFile<'_>],
    file: &ScannedFile<'_>,
) -> Option<Fault> {
    let levels = || files.iter().flat_map(|file| file.levels.iter().flatten());
    let is_missing =
        |name| ValueKind::of(name).is_number() && levels().all(|level| level.slot(name).is_none());
    let (name, pointer) = form
        .pointers()
        .find(|(name, _)| file.text.index == files[0].text.index && is_missing(name))?;
    Some(Fault::new(
        0,
        format!("no level has a value at `{}`", excerpt(pointer)),
        format!("correct `json.values.{name}`"),
    ))
}

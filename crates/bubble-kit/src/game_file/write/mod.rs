//! Writes levels in the form of a game's own files.
//!
//! Each level takes one of the game's levels as its *template*. Its cells and values replace the
//! template's, and all other bytes are copied. The result is then read back and compared.

mod colours;
mod compare;
mod frozen_bubble;
mod names;
mod plan;
mod splice;

use std::collections::BTreeSet;
use std::fmt::{self, Display};

use bubble_core::Grid;
pub use frozen_bubble::write_frozen_bubble;
use names::Namer;
use plan::Job;
use splice::Spellings;

use super::file_text::{FileDiagnostic, FileText, NamedFile};
use super::form::Form;
use super::scan::Scanned;
use super::scanned_file::{Origin, ScannedFile, scan_all};
use super::{GameFile, layout_name};
use crate::Level;
use crate::wording::{bracketed, clean, counted};

/// The files that hold some levels, and what the user should know about them.
#[derive(Debug, Default)]
pub struct Export {
    /// The files, with paths that are relative to `folder`.
    pub files: Vec<NamedFile>,
    /// The folder that holds all of the game's level files. It is empty, or ends in `/`.
    pub folder: String,
    /// Which token a colour got, and what a new level took from its template. Each is safe to print.
    pub notes: Vec<String>,
    /// What the game may not load as expected. Each is safe to print.
    pub warnings: Vec<String>,
}

/// Why nothing was written. [`Display`] writes the message, which is safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WriteError {
    /// What cannot be written, and why.
    pub message: String,
    /// The rules that the files cannot hold. Dropping them would remove this error.
    pub rules: Vec<String>,
}

impl Display for WriteError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for WriteError {}

impl WriteError {
    fn new(message: impl Display) -> Self {
        Self { message: clean(&message.to_string()), rules: Vec::new() }
    }

    /// Puts the level's title before a message that lacks a subject.
    fn about(self, index: usize, level: &Level) -> Self {
        Self {
            message: format!(
                "level {}{} {}",
                index + 1,
                bracketed(level.name.as_deref()),
                self.message
            ),
            ..self
        }
    }

    fn unreadable(
        FileDiagnostic { file, diagnostic }: FileDiagnostic,
        files: &[NamedFile],
    ) -> Self {
        let place = file.map(|file| format!("{}, line {}: ", files[file].path, diagnostic.line));
        Self::new(place.unwrap_or_default() + &diagnostic.cause)
    }
}

/// Notes and warnings, each once.
#[derive(Default)]
struct Log {
    notes: BTreeSet<String>,
    warnings: BTreeSet<String>,
}

impl Log {
    fn warn(&mut self, warning: impl Into<String>) {
        self.warnings.insert(warning.into());
    }
}

/// One of the game's levels.
struct Template<'a> {
    file: &'a ScannedFile<'a>,
    /// The levels of that file.
    siblings: &'a [Scanned<'a>],
    scanned: &'a Scanned<'a>,
    level: Level,
    origin: Origin,
}

/// Writes `levels` like the game's `files`. `dropped` has the keys of rules that need not survive.
///
/// A level that was read from one of the files goes back into a file of that name. A new level gets a
/// file of its own or, in a game that keeps several levels in a file, joins the last.
///
/// # Errors
/// The first level that would not be read back with the same cells and rules.
pub fn write(
    game: &GameFile,
    files: &[NamedFile],
    levels: &[Level],
    dropped: &[String],
) -> Result<Export, WriteError> {
    let (written, Log { notes, warnings }) = write_files(game, files, levels, dropped)?;
    let files = written.into_iter().map(|(_, file)| file).collect();
    Ok(Export {
        files,
        folder: names::shared_folder(&game.files),
        notes: Vec::from_iter(notes),
        warnings: Vec::from_iter(warnings),
    })
}

/// The files that change if some levels get new shot limits, with their paths as given. Each limit comes
/// with its level's index, and 0 is no limit. No other byte changes.
///
/// # Errors
/// As [`write()`], or if the files have no place for a shot limit.
pub fn with_shot_limits(
    game: &GameFile,
    files: &[NamedFile],
    limits: &[(usize, u32)],
) -> Result<Vec<NamedFile>, WriteError> {
    if !game.has_value("shot_limit") {
        return Err(WriteError::new(
            "the game's files have no place for a shot limit; declare one with `{shot_limit}` in `text.before`, or in `json.values`",
        ));
    }
    let mut levels = super::read(game, files).levels;
    for &(index, limit) in limits {
        if let Some(level) = levels.get_mut(index) {
            level.rules.shot_limit = Some(limit).filter(|&shots| shots > 0);
        }
    }
    let written = write_files(game, files, &levels, &[])?.0.into_iter();
    let changed = written.filter_map(|(old, new)| {
        Some((&files[old?], new)).filter(|(old, new)| old.bytes != new.bytes)
    });
    Ok(changed.map(|(old, new)| NamedFile::new(&old.path, new.bytes)).collect())
}

/// Each file to write, after the index of the file that it replaces.
type Written = Vec<(Option<usize>, NamedFile)>;

fn write_files(
    game: &GameFile,
    files: &[NamedFile],
    levels: &[Level],
    dropped: &[String],
) -> Result<(Written, Log), WriteError> {
    let form = Form::new(game).map_err(WriteError::new)?;
    let texts =
        FileText::decode_all(files).map_err(|error| WriteError::unreadable(error, files))?;
    let scanned = scan_all(&form, &texts);
    let templates =
        templates(&form, &scanned).map_err(|error| WriteError::unreadable(error, files))?;
    if templates.is_empty() {
        return Err(WriteError::new(
            "the game has no level file to take the form from; save one level from the game first",
        ));
    }
    if levels.is_empty() {
        return Err(WriteError::new("there is no level to write"));
    }
    let (spellings, mut namer) = (Spellings::new(&form, &templates), Namer::new(&form, files));
    let (mut written, mut log) = (Vec::new(), Log::default());
    for output in plan::outputs(&form, &templates, levels, &mut log)? {
        let mut parts = Vec::new();
        for job in &output.jobs {
            let write = |log: &mut Log| {
                let cells = colours::assign(&form, job, &spellings.by_use, dropped, log)?;
                splice::level(&form, job, &cells, &spellings, log)
            };
            parts.push(write(&mut log).map_err(|error| error.about(job.index, job.level))?);
        }
        let frame = output.frame.file.text;
        let path = if output.replaces {
            namer.keep(&frame.file.path)
        } else {
            namer.create(&output.jobs[0], &mut log)
        };
        let Some(bytes) = frame.encoding.encode(&splice::file(&form, output.frame, &parts)?) else {
            let advice =
                "is not Unicode, so it cannot hold a level's name or key; save it as UTF-8";
            return Err(WriteError::new(format!("{} {advice}", frame.file.path)));
        };
        let file = NamedFile::new(path, bytes);
        check(&form, &file, &output.jobs, dropped)?;
        written.push((output.replaces.then_some(frame.index), file));
    }
    Ok((written, log))
}

fn templates<'a>(
    form: &Form<'_>,
    files: &'a [ScannedFile<'a>],
) -> Result<Vec<Template<'a>>, FileDiagnostic> {
    let mut templates = Vec::new();
    for file in files {
        let siblings = file.levels.as_deref().map_err(|fault| file.text.error(fault.clone()))?;
        for (index, scanned) in siblings.iter().enumerate() {
            let level = file.level(form, index).map_err(|fault| file.text.error(fault))?;
            templates.push(Template {
                file,
                siblings,
                scanned,
                origin: Origin::of(&level).unwrap_or_default(),
                level,
            });
        }
    }
    Ok(templates)
}

fn describe_layout(grid: Grid) -> String {
    format!(
        "{}{}",
        layout_name::of(grid.layout()),
        if grid.is_indented(0) { " flipped" } else { "" }
    )
}

/// Reads a written file back, and compares its levels with those that were meant.
fn check(
    form: &Form<'_>,
    file: &NamedFile,
    jobs: &[Job<'_>],
    dropped: &[String],
) -> Result<(), WriteError> {
    let files = std::slice::from_ref(file);
    let unreadable = |error| {
        WriteError::new(format!(
            "the levels would not be read back from {}",
            WriteError::unreadable(error, files)
        ))
    };
    let texts = FileText::decode_all(files).map_err(unreadable)?;
    let scanned = scan_all(form, &texts);
    let found = templates(form, &scanned).map_err(unreadable)?;
    if found.len() != jobs.len() {
        let (found, meant) = (counted(found.len(), "level"), jobs.len());
        return Err(WriteError::new(format!(
            "{} would be read back as {found}, not {meant}",
            file.path
        )));
    }
    jobs.iter().zip(found).try_for_each(|(job, found)| {
        compare::levels(form, job.level, &found.level, dropped)
            .map_err(|error| error.about(job.index, job.level))
    })
}

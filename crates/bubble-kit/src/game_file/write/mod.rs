//! Writes levels in the form of a game's own files.
//!
//! Each level takes one of the game's levels as its *template*. Its cells and values replace the
//! template's, and all other bytes are copied. The result is then read back and compared.

mod colours;
mod compare;
mod frozen_bubble;
mod names;
mod splice;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};

use bubble_core::Grid;
pub use frozen_bubble::write_frozen_bubble;
use names::Namer;
use splice::Spellings;

use super::file_text::{FileDiagnostic, FileText, NamedFile};
use super::form::{Form, SOURCE_KEY};
use super::read::{Origin, ScannedFile, scan_all};
use super::scan::Scanned;
use super::{Files, GameFile, layout_name};
use crate::Level;
use crate::wording::{bracketed, clean, counted, excerpt};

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

/// One of the game's levels.
struct Template<'a> {
    file: &'a ScannedFile<'a>,
    /// The levels of that file.
    siblings: &'a [Scanned<'a>],
    scanned: &'a Scanned<'a>,
    level: Level,
    origin: Origin,
}

/// A level to be written.
struct Job<'a> {
    /// The level's index among those that the caller gave.
    index: usize,
    level: &'a Level,
    template: &'a Template<'a>,
    /// The number of a new level. A level that came from its template keeps its own.
    new_number: Option<u32>,
}

/// A file to be written.
struct Output<'a> {
    /// The template whose file gives the encoding, and the text around the levels.
    frame: &'a Template<'a>,
    /// Whether it takes the place of that file.
    replaces: bool,
    jobs: Vec<Job<'a>>,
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
/// As [`write`], or if the files have no place for a shot limit.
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
    for output in plan(&form, &templates, levels, &mut log)? {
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
        let bytes = frame.encoding.encode(&splice::file(&form, output.frame, &parts)?).ok_or_else(
            || {
                WriteError::new(format!(
                    "{} is not Unicode, so it cannot hold a level's name or key; save it as UTF-8",
                    frame.file.path
                ))
            },
        )?;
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

/// Gives each level its template, its number and its file.
fn plan<'a>(
    form: &Form<'_>,
    templates: &'a [Template<'a>],
    levels: &'a [Level],
    log: &mut Log,
) -> Result<Vec<Output<'a>>, WriteError> {
    let place = |origin: &Origin| (origin.file.clone(), origin.level);
    let mut unused: BTreeMap<_, _> =
        templates.iter().zip(0..).map(|(it, order)| (place(&it.origin), (it, order))).collect();
    let by_layout: BTreeMap<_, _> =
        templates.iter().map(|it| (describe_layout(it.level.grid()), it)).collect();
    // A pack from an earlier release has no origins. Where files are numbered, a name alone proves little.
    let by_name: BTreeMap<_, _> =
        templates.iter().filter_map(|it| Some((it.level.name.as_ref()?, it))).collect();
    let namesake = |level: &Level| {
        let has_same_cells =
            |other: &Level| level.iter().map(|(pos, _)| pos).eq(other.iter().map(|(pos, _)| pos));
        by_name
            .get(level.name.as_ref()?)
            .filter(|it| it.origin.number.is_none() || has_same_cells(&it.level))
    };
    let last = &templates[templates.len() - 1];
    let has_several = form.game.json.as_ref().is_some_and(|json| json.levels.is_some())
        || last.siblings.len() > 1;
    let joins_last =
        form.paths.is_none() && (has_several || matches!(form.game.files, Files::Pattern(_)));
    let mut number =
        templates.iter().filter_map(|it| it.origin.number).max().unwrap_or(templates.len() as u32);

    let (mut outputs, mut by_file, mut latest) = (Vec::<Output<'_>>::new(), BTreeMap::new(), 0);
    for (index, level) in levels.iter().enumerate() {
        let own = Origin::of(level)
            .map(|origin| place(&origin))
            .or_else(|| Some(place(&namesake(level)?.origin)));
        let own = own.and_then(|place| unused.remove(&place));
        let layout = describe_layout(level.grid());
        let Some(&alike) = by_layout.get(&layout) else {
            let cause = format!(
                "is `{layout}`, but the game's levels are `{}`; `design --like` makes levels that fit",
                describe_layout(last.level.grid())
            );
            return Err(WriteError::new(cause).about(index, level));
        };
        if let Some((template, order)) = own
            && std::mem::replace(&mut latest, order) > order
            && template.siblings.len() == 1
        {
            log.warnings.insert(
                "the levels keep their files and numbers, so their new order is not written".into(),
            );
        }
        let own = own.map(|(template, _)| template);
        number = number.saturating_add(own.is_none().into());
        let job = Job {
            index,
            level,
            template: own.unwrap_or(alike),
            new_number: own.is_none().then_some(number),
        };
        warn_about_losses(form, &job, templates, log);
        let (frame, replaces) =
            own.or(joins_last.then_some(last)).map_or((alike, false), |it| (it, true));
        let position = if replaces {
            *by_file.entry(frame.file.text.index).or_insert(outputs.len())
        } else {
            outputs.len()
        };
        if position == outputs.len() {
            outputs.push(Output { frame, replaces, jobs: Vec::new() });
        }
        outputs[position].jobs.push(job);
    }
    let mut left_out = BTreeMap::<_, usize>::new();
    for (template, _) in unused.values().filter(|(it, _)| by_file.contains_key(&it.file.text.index))
    {
        *left_out.entry(&template.origin.file).or_default() += 1;
    }
    let describe = |(file, count): (&String, _)| {
        format!(
            "the new {} holds only the pack's levels, and lacks {} of the old one; to keep those, import the game into the pack too",
            excerpt(file),
            counted(count, "level")
        )
    };
    log.warnings.extend(left_out.into_iter().map(describe));
    Ok(outputs)
}

/// Warns about what the files do not hold, and about a size that the game may not expect.
fn warn_about_losses(form: &Form<'_>, job: &Job<'_>, templates: &[Template<'_>], log: &mut Log) {
    let (grid, used) = (job.level.grid(), job.level.used_rows());
    let is_taller =
        |it: &Template<'_>| it.scanned.positions.is_none() && used > it.scanned.rows.len();
    if is_taller(job.template) && !form.has_value("rows") && templates.iter().all(is_taller) {
        log.warnings.insert(
            "some levels have more rows than any of the game's; check that the game can load them"
                .into(),
        );
    }
    let is_other = |it: &Template<'_>| it.level.grid().cols() != grid.cols();
    if is_other(job.template) && !form.has_value("width") && templates.iter().all(is_other) {
        log.warnings.insert(format!("some levels have {} columns, unlike any of the game's; check that the game can load them", grid.cols()));
    }
    let has_no_place = |key: &&String| *key != SOURCE_KEY && !form.has_value(key);
    let lost = job.level.user_keys.0.iter().map(|(key, _)| key).filter(has_no_place);
    log.warnings.extend(lost.map(|key| {
        format!(
            "the levels' key `{}` has no place in the game's files, and is not written",
            excerpt(key)
        )
    }));
    if form.game.rows.is_none() && grid.rows() != super::read::usual_height(used) {
        log.warnings.insert(format!("the files do not hold the field's height, which is {} rows in some levels; `rows` declares it", grid.rows()));
    }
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

//! Opening files as `import` does, and saving levels in their form as `export` does.

use bubble_kit::Pack;
use bubble_kit::diagnostic::{Diagnostic, Severity};
use bubble_kit::export::export;
use bubble_kit::import::{Import, Importer, Options};
use bubble_kit::read::Format;
use bubble_kit::wording::counted;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::save::parse_all;
use crate::level::to_json;
use crate::listing::Problem;
use crate::{Js, to_js};

/// A file's name and contents.
#[derive(Serialize, Deserialize, Tsify)]
pub struct NamedText {
    name: String,
    text: String,
}

/// Files that were chosen or dropped together, and how to read them.
#[derive(Deserialize, Tsify)]
pub struct FileSet {
    files: Vec<NamedText>,
    /// The flags of `import`: each one's name without dashes, and its value.
    flags: Vec<(String, String)>,
}

impl FileSet {
    fn options(&self) -> Result<Options, String> {
        let mut options = Options::default();
        for (flag, value) in &self.flags {
            options
                .set(flag, value)
                .ok_or_else(|| format!("“{value}” is not a valid value for {flag}"))?;
        }
        Ok(options)
    }

    /// Returns the index of the first file that is refused, and its first error.
    fn import(&self, options: Options) -> Result<Import, (usize, Box<Diagnostic>)> {
        let mut importer = Importer::new(options);
        for (index, file) in self.files.iter().enumerate() {
            importer
                .add(None, file.text.as_bytes())
                .map_err(|mut errors| (index, errors.remove(0).into()))?;
        }
        Ok(importer.finish())
    }
}

/// One answer to the question that a file leaves open.
#[derive(Serialize, Tsify)]
pub struct OfferedAnswer {
    meaning: String,
    flags: Vec<(String, String)>,
}

/// One kind of cell, in all the grids.
#[derive(Serialize, Tsify)]
pub struct GridToken {
    text: String,
    colour: Option<u8>,
    count: usize,
}

/// The result of opening some files.
#[derive(Default, Serialize, Tsify)]
pub struct Opening {
    /// Empty while there is an error.
    levels: Vec<String>,
    /// The pack with no level in it, which holds the user's own keys.
    shell: String,
    /// Empty unless a file is a grid.
    tokens: Vec<GridToken>,
    /// The skipped lines and the warnings.
    notes: Vec<String>,
    /// The error, or else the first warning about a file that is no grid.
    problem: Option<Problem>,
    /// The possible answers, if the error is a question.
    answers: Vec<OfferedAnswer>,
    /// The index of the file that has the problem.
    file: usize,
}

/// Reads packs, Frozen Bubble files, board files and grids into one pack. Throws for a bad flag.
#[wasm_bindgen(js_name = openFiles)]
pub fn open_files(set: Ts<FileSet>) -> Js<Opening> {
    let set: FileSet = set.to_rust()?;
    let mut opening = Opening::default();
    let Import { mut pack, reports, tokens, .. } =
        match set.import(set.options().map_err(|it| JsError::new(&it))?) {
            Ok(import) => import,
            Err((file, mut error)) => {
                let answers = error.choices.drain(..).map(|choice| {
                    let flags = choice.flags.into_iter().map(|(flag, value)| (flag.into(), value));
                    OfferedAnswer { meaning: choice.meaning, flags: flags.collect() }
                });
                return to_js(Opening {
                    answers: answers.collect(),
                    problem: Some(Problem::new(*error, true)),
                    file,
                    ..opening
                });
            }
        };
    for (index, (report, NamedText { name, .. })) in reports.into_iter().zip(&set.files).enumerate()
    {
        if let Some((number, line)) = report.skipped.first() {
            let lines = counted(report.skipped.len(), "line");
            opening.notes.push(format!("{name}: skipped {lines}, from line {number}: {line}"));
        }
        let mut warnings =
            report.diagnostics.into_iter().filter(|it| it.severity == Severity::Warning);
        if report.format == Format::Foreign {
            // Only a grid is named after its file, so that a pack is saved as it was opened.
            let (stem, is_only) =
                (name.rsplit_once('.').map_or(&**name, |(stem, _)| stem), report.levels.len() == 1);
            for (level, number) in pack.levels[report.levels].iter_mut().zip(1..) {
                level.name.get_or_insert(if is_only {
                    stem.into()
                } else {
                    format!("{stem} {number}")
                });
            }
        } else if let Some(warning) = warnings.next().filter(|_| opening.problem.is_none()) {
            (opening.problem, opening.file) = (Some(Problem::new(warning, false)), index);
        }
        opening.notes.extend(warnings.map(|warning| format!("{name}: {}", warning.headline())));
    }
    let tokens = tokens.into_iter().filter(|token| token.count > 0);
    opening.tokens =
        tokens.map(|it| GridToken { text: it.text, colour: it.colour, count: it.count }).collect();
    opening.levels = pack.levels.iter().map(to_json).collect();
    opening.shell = Pack { levels: Vec::new(), ..pack }.to_string();
    to_js(opening)
}

/// Levels in the form of a game's own files.
#[derive(Serialize, Tsify)]
pub struct Exported {
    files: Vec<NamedText>,
    /// The warnings, then which token each colour got and what was copied from the first file.
    notes: Vec<String>,
}

/// Writes `levels` like the files of `set`. Throws if a level does not fit that form.
#[wasm_bindgen(js_name = exportLevels)]
pub fn export_levels(levels: Vec<String>, set: Ts<FileSet>) -> Js<Exported> {
    let (set, levels): (FileSet, _) = (set.to_rust()?, parse_all(&levels)?);
    let examples: Vec<_> =
        set.files.iter().map(|file| (&*file.name, file.text.as_bytes())).collect();
    let exported = set.options().and_then(|options| {
        let import = set.import(options.clone()).map_err(|(_, error)| error.headline())?;
        export(&levels, &examples, &import, &options)
    });
    let exported = exported.map_err(|message| JsError::new(&message))?;
    let files = exported
        .files
        .into_iter()
        .map(|it| NamedText { name: it.name, text: String::from_utf8_lossy(&it.bytes).into() });
    to_js(Exported { files: files.collect(), notes: [exported.warnings, exported.notes].concat() })
}

//! Suggests a game file for some level files. This is the only part that guesses, and
//! `docs/import.md` lists its rules. What those do not settle becomes a [`Question`].

mod field;
mod json;
mod lines;
mod sheet;
mod text;
mod tokens;
mod values;

use std::fmt::Display;
use std::ops::RangeInclusive;

use serde_json::{Value, json};

use super::file_text::{FileDiagnostic, FileText, NamedFile};
use super::form::Form;
use super::scan::{Scanned, scan};
use super::{GAME_FILE_VERSION, GameFile};
use crate::diagnostic::{Diagnostic, Fault};
use crate::level::rules::Rule;
use crate::wording::clean;

/// The flags of `import` that help to find a game file's keys, but are not keys themselves.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// The tokens that mean an empty cell. With `.` among them, every other token is a colour.
    pub empty: Vec<String>,
    /// The tokens for each rule that takes colours, such as `stones`.
    pub rule_tokens: Vec<(&'static Rule, Vec<String>)>,
    /// A JSON pointer to the grid, or to a value that holds it. `*` matches any key or index.
    pub at: Option<String>,
    /// The lines, from 1, that are rows.
    pub lines: Option<RangeInclusive<usize>>,
    /// The JSON key, or the start of the line, that has each level's shot limit.
    pub shot_limit_from: Option<String>,
}

/// A game file, and what it leaves open.
#[derive(Clone, Debug)]
pub struct Suggestion {
    /// The game file, with the first choice of each question.
    pub game: GameFile,
    /// What the files do not settle.
    pub questions: Vec<Question>,
    /// Each flag that names a token which no file has, and that token.
    pub unseen: Vec<(&'static str, String)>,
}

/// Something that the files do not settle.
#[derive(Clone, Debug)]
pub struct Question {
    /// The index of the file that raises it.
    pub file: usize,
    /// An error at the place that raises it. Its help lists the first few choices.
    pub diagnostic: Diagnostic,
    /// The possible answers. There is at least one.
    pub choices: Vec<Choice>,
}

/// One answer to a [`Question`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    /// What the answer says about the files, as words that can follow "if".
    pub meaning: String,
    /// The flags that give this answer, quoted for a shell.
    pub flags: String,
    /// The keys that give this answer, for [`GameFile::patched`].
    pub patch: Value,
}

impl Choice {
    fn new(meaning: impl Display, flags: impl Display, patch: Value) -> Self {
        Self { meaning: clean(&meaning.to_string()), flags: flags.to_string(), patch }
    }

    /// A choice that sets one key of the table `text`, with the flag of the same name.
    fn of_text(meaning: &str, key: &str, value: &str) -> Self {
        Self::new(meaning, flag(key, value), json!({"text": {key: value}}))
    }
}

/// A flag and its value, quoted for a shell.
fn flag(name: &str, value: &str) -> String {
    let is_plain =
        !value.is_empty() && value.chars().all(|c| c.is_alphanumeric() || "-_./".contains(c));
    if is_plain {
        format!("--{name} {value}")
    } else {
        format!("--{name} '{}'", value.replace('\'', r"'\''"))
    }
}

/// The help for a form of level that is not read.
const SAVE_AS_JSON: &str = "a grid is lines of cells, a JSON array of rows, or a JSON list of cells. For arrays in source \
    code, Unity and Godot assets, XML and Tiled maps, save the levels as JSON; to point at a grid, pass `--lines` or `--at`";

/// Looks at all of a game's files together, and fills in the keys that `declared` leaves out.
///
/// # Errors
/// The first fault that no answer could settle. The strict [reader](super::read) may find more.
pub fn suggest(
    files: &[NamedFile],
    declared: &GameFile,
    hints: &Hints,
) -> Result<Suggestion, FileDiagnostic> {
    let texts = FileText::decode_all(files)?;
    let game = GameFile { version: Some(GAME_FILE_VERSION), ..declared.clone() };
    let mut suggester = Suggester {
        texts: &texts,
        declared,
        hints,
        game,
        questions: Vec::new(),
        unseen: Vec::new(),
    };
    let result = if texts.is_empty() { Ok(()) } else { suggester.run() };
    let Suggester { game, questions, unseen, .. } = suggester;
    // After a question the work goes on with a guess, which may have caused a later fault.
    result.or_else(|error| if questions.is_empty() { Err(error) } else { Ok(()) })?;
    Ok(Suggestion { game, questions, unseen })
}

struct Suggester<'a> {
    texts: &'a [FileText<'a>],
    declared: &'a GameFile,
    hints: &'a Hints,
    game: GameFile,
    questions: Vec<Question>,
    unseen: Vec<(&'static str, String)>,
}

/// A level, and the file that holds it.
type Found<'a> = (&'a FileText<'a>, Scanned<'a>);

type Step<T = ()> = Result<T, FileDiagnostic>;

impl<'a> Suggester<'a> {
    fn run(&mut self) -> Step {
        let (first, Hints { at, lines, .. }) = (&self.texts[0], self.hints);
        let is_json = json::is_json(&first.text) || self.declared.json.is_some();
        for file in self.texts {
            let (cause, help) = if file.text.contains('\0') {
                ("this is not a text file", "save a spreadsheet as CSV, and text as UTF-8")
            } else if is_left_out(&file.text) && at.is_none() && lines.is_none() {
                ("this form of level is not read", SAVE_AS_JSON)
            } else if json::is_json(&file.text) != json::is_json(&first.text) {
                (
                    "some files are JSON and some are not",
                    "a game has one form; import each game by itself, and then import the packs together",
                )
            } else if is_json && lines.is_some() || !is_json && at.is_some() {
                (
                    "a flag has no effect on this file",
                    "`--at` is for JSON, and `--lines` is for text",
                )
            } else {
                continue;
            };
            return Err(file.error_at(0, cause, help));
        }
        self.name_files();
        self.declare_hinted_tokens();
        if is_json { self.find_json_grids() } else { self.find_text_grids() }?;
        self.settle_blank_cells()?;
        let levels = self.scan()?;
        self.settle_tokens(&levels)?;
        self.settle_field(&levels)?;
        self.name_values()
    }

    /// The levels, as the keys so far describe them.
    fn scan(&self) -> Step<Vec<Found<'a>>> {
        let (form, mut found) = (Form::new(&self.game)?, Vec::new());
        for file in self.texts {
            found.extend(
                scan(&form, &file.text)
                    .map_err(|fault| file.error(fault))?
                    .into_iter()
                    .map(|level| (file, level)),
            );
        }
        Ok(found)
    }

    /// Takes the only choice, or asks if there are several.
    fn settle(&mut self, file: &FileText<'_>, offset: usize, cause: &str, choices: Vec<Choice>) {
        match &choices[..] {
            [] => {}
            [only] => self.game = self.game.patched(&only.patch),
            _ => self.ask(file, offset, cause, choices),
        }
    }

    /// Records a question, and goes on with its first choice.
    fn ask(
        &mut self,
        file: &FileText<'_>,
        offset: usize,
        cause: impl Display,
        choices: Vec<Choice>,
    ) {
        const MAX_LISTED: usize = 4;
        let listed =
            choices.iter().take(MAX_LISTED).map(|it| format!("`{}` if {}", it.flags, it.meaning));
        let more = if choices.len() > MAX_LISTED { "; and so on" } else { "" };
        let help = format!("pass {}{more}", Vec::from_iter(listed).join("; or "));
        self.game = self.game.patched(&choices[0].patch);
        self.questions.push(Question {
            file: file.index,
            diagnostic: file.error(Fault::new(offset, cause, help)).diagnostic,
            choices,
        });
    }
}

/// Whether the text is XML, YAML or a Tiled map, in which something else may look like a grid.
fn is_left_out(text: &str) -> bool {
    let has_yaml_list = || {
        text.lines()
            .zip(text.lines().skip(1))
            .any(|(key, item)| key.ends_with(':') && item.starts_with("  - "))
    };
    text.contains("</") && text.starts_with('<')
        || text.starts_with("%YAML")
        || text.contains("\"tilewidth\"")
        || has_yaml_list()
}

/// The number of `items` that repeat an earlier one.
fn repeats<T: Ord>(items: impl IntoIterator<Item = T>) -> usize {
    let mut seen = std::collections::BTreeSet::new();
    items.into_iter().map(|item| usize::from(!seen.insert(item))).sum()
}

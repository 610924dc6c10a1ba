//! Opening files, as `import` does.

use bubble_core::Layout;
use bubble_kit::Pack;
use bubble_kit::diagnostic::Severity;
use bubble_kit::read::Format;
use bubble_kit::read::foreign::{self as import, Account, Importer, Options, Refusal};
use bubble_kit::wording::counted;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::level::to_json;
use crate::listing::Problem;
use crate::{Js, to_js};

/// A file that was chosen or dropped.
#[derive(Deserialize, Tsify)]
pub struct NamedText {
    name: String,
    text: String,
}

/// What `import` takes as flags.
#[derive(Default, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
pub struct Answers {
    empty: Vec<String>,
    stones: Vec<String>,
    is_padded: Option<bool>,
    flipped: bool,
    at: Option<String>,
    lines: Option<(usize, usize)>,
    all: bool,
}

impl From<Answers> for Options {
    fn from(Answers { empty, stones, is_padded, flipped, at, lines, all }: Answers) -> Self {
        let layout = is_padded.map(|is| if is { Layout::Alternating } else { Layout::Equal });
        let lines = lines.map(|(first, last)| first..=last);
        Self { empty, stones, layout, flipped, rows: None, at, lines, all }
    }
}

/// An [`import::Question`].
#[derive(Serialize, Tsify)]
#[serde(tag = "about", content = "choices", rename_all = "lowercase")]
pub enum Question {
    Empty,
    Layout,
    Array(Vec<String>),
    Lines(Vec<(usize, usize)>),
}

impl From<import::Question> for Question {
    fn from(question: import::Question) -> Self {
        match question {
            import::Question::Empty => Self::Empty,
            import::Question::Layout => Self::Layout,
            import::Question::Array(pointers) => Self::Array(pointers),
            import::Question::Lines(runs) => {
                Self::Lines(runs.into_iter().map(|run| run.into_inner()).collect())
            }
        }
    }
}

/// One kind of cell, in all the grids.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Token {
    text: String,
    colour: Option<u8>,
    is_stone: bool,
    count: usize,
}

/// How far the reading got.
#[derive(Default, Serialize, Tsify)]
pub struct Opening {
    /// There are none while a question or a fault stands.
    levels: Vec<String>,
    /// The pack with no level in it, which holds the user's own keys.
    shell: String,
    /// There are none unless a file is a grid.
    tokens: Vec<Token>,
    /// How the files were read, and what is worth a look.
    notes: Vec<String>,
    question: Option<Question>,
    /// A fault, or else the first warning.
    problem: Option<Problem>,
    /// The index of the file that the question or the problem is about.
    file: usize,
}

impl Opening {
    fn take(&mut self, account: Account, index: usize, prefix: &str) {
        let mut notes = account.warnings;
        if let Some(first) = account.skipped.first() {
            let (lines, number) = (counted(account.skipped.len(), "line"), first.number);
            notes.push(format!("skipped {lines}, from line {number}: {}", first.excerpt));
        }
        for grid in account.grids {
            notes.extend(grid.warnings);
            for import::Token { text, colour, is_stone, count } in grid.tokens {
                match self.tokens.iter_mut().find(|token| token.text == text) {
                    Some(token) => token.count += count,
                    None => self.tokens.push(Token { text, colour, is_stone, count }),
                }
            }
        }
        self.notes.extend(notes.iter().map(|note| format!("{prefix}: {note}")));
        let mut diagnostics = account.diagnostics.into_iter();
        let warning = diagnostics.find(|found| found.severity == Severity::Warning);
        if let (None, Some(warning)) = (&self.problem, warning) {
            (self.problem, self.file) = (Some(Problem::new(warning, false)), index);
        }
    }

    fn refused(refusal: Refusal, file: usize) -> Self {
        let opening = Self { file, ..Self::default() };
        match refusal {
            Refusal::Question(question) => Self { question: Some(question.into()), ..opening },
            Refusal::Fault(fault) => Self { problem: Some(Problem::new(*fault, true)), ..opening },
        }
    }
}

/// Reads packs, Frozen Bubble files, boards' text and grids into one pack.
#[wasm_bindgen(js_name = openFiles)]
pub fn open_files(files: Vec<Ts<NamedText>>, answers: Ts<Answers>) -> Js<Opening> {
    let mut importer = Importer::new(answers.to_rust()?.into());
    let mut opening = Opening::default();
    let mut names = Vec::new();
    for (index, file) in files.iter().enumerate() {
        let NamedText { name, text } = file.to_rust()?;
        let account = match importer.add(None, text.as_bytes()) {
            Ok(account) => account,
            Err(refusal) => return to_js(Opening::refused(refusal, index)),
        };
        names.extend((1..=account.levels).map(|number| grid_name(&name, &account, number)));
        opening.take(account, index, &name);
    }
    let Pack { levels, user_keys } = importer.finish();
    for (mut level, name) in levels.into_iter().zip(names) {
        level.name = level.name.or(name);
        opening.levels.push(to_json(&level));
    }
    opening.shell = Pack { levels: Vec::new(), user_keys }.to_string();
    to_js(opening)
}

/// Only a grid is named after its file, so that a pack is saved as it was opened.
fn grid_name(file: &str, account: &Account, number: usize) -> Option<String> {
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
    let name = if account.levels == 1 { stem.into() } else { format!("{stem} {number}") };
    (account.format == Format::Grid).then_some(name)
}

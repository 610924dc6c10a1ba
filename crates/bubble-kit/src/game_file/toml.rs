//! A game file as TOML text.

use serde_json::{Map, Value};
use toml::de::{DeTable, DeValue};

use super::file_text::Encoding;
use super::form::Form;
use super::{GAME_FILE_VERSION, GameFile, Question};
use crate::diagnostic::{Diagnostic, Fault, Source};
use crate::wording::{clean, clean_json};

/// Starts the comment above the choices of a question.
const QUESTION: &str = "# Open question: ";

/// The tables in the order in which they are written, each with its comment and the order of its keys.
const TABLES: [(&str, &str, &[&str]); 7] = [
    (
        "",
        "This file says how a game's level files are written. Check it, then run `bubble-cli validate` on it.\n\
        Paths are relative to this file. Set `rows` to the field's height; without it, a level gets 12 rows, or four\n\
        more than it fills.",
        &["version", "files", "rows", "width", "layout", "flipped"],
    ),
    (
        "text",
        "In the lines around a grid, a placeholder is one of the level's values. These names have a meaning:\n\
        {number}, {name}, {rows}, {width}, {colours}, and rules such as {shot_limit}.",
        &["separator", "columns", "before", "after"],
    ),
    (
        "json",
        "JSON pointers to the parts of a level.",
        &["levels", "grid", "cells", "row", "column", "token"],
    ),
    (
        "json.values",
        "The level's values. These names have a meaning: number, name, rows, width, colours, and rules such as\nshot_limit.",
        &[],
    ),
    (
        "tokens",
        "Every token that may appear, and the cell that it means. \".\" is an empty cell.",
        &[],
    ),
    (
        "rules",
        "A pack's rules, for every level, such as stones = \"#\" or may_swap = true.\nThe ceiling never drops unless pressure_every is set.",
        &[],
    ),
    ("tuning", "The target of each level, for `bubble-cli tune`.", &["bot", "win_rate"]),
];

impl GameFile {
    /// Reads and checks a game file.
    ///
    /// # Errors
    /// The first mistake, or the first question that has not been answered.
    pub fn from_toml(bytes: &[u8]) -> Result<Self, Diagnostic> {
        let (_, text) = Encoding::decode(bytes);
        parse(&text).map_err(|fault| fault.in_source(&Source::new(text.as_bytes())))
    }

    /// The text of `bubble.toml`. The keys that `questions` leave open are commented-out choices.
    pub fn to_toml(&self, questions: &[Question]) -> String {
        let keys = Self { version: Some(GAME_FILE_VERSION), ..self.clone() }.to_json();
        let mut text = String::new();
        for (name, comment, order) in TABLES {
            let mut table = table_in(&keys, name);
            let mut choices = String::new();
            for question in
                questions.iter().filter(|it| !table_in(&it.choices[0].patch, name).is_empty())
            {
                choices +=
                    &format!("\n{QUESTION}{}. Uncomment one answer.\n", question.diagnostic.cause);
                for choice in &question.choices {
                    choices += &format!("# If {}:\n", clean(&choice.meaning));
                    for (key, value) in table_in(&choice.patch, name) {
                        choices += &format!("# {}\n", assignment(&key, &value));
                        table.remove(&key);
                    }
                }
            }
            if table.is_empty() && choices.is_empty() && name != "rules" {
                continue;
            }
            text += &if name.is_empty() { String::new() } else { format!("\n[{name}]\n") };
            text.extend(comment.lines().map(|line| format!("# {line}\n")));
            let mut entries: Vec<_> = table.into_iter().collect();
            entries.sort_by_key(|(key, _)| order.iter().position(|known| known == key));
            text.extend(entries.iter().map(|(key, value)| assignment(key, value) + "\n"));
            text += &choices;
        }
        text
    }
}

/// The keys of a table that are set, without those that are written as tables of their own.
fn table_in(keys: &Value, name: &str) -> Map<String, Value> {
    let table =
        name.split('.').filter(|step| !step.is_empty()).fold(keys, |table, step| &table[step]);
    let is_table = |key: &str| {
        TABLES.iter().any(|(other, ..)| *other == format!("{name}.{key}").trim_start_matches('.'))
    };
    let entries = table
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(key, value)| !value.is_null() && !is_table(key));
    entries.map(|(key, value)| (key.clone(), value.clone())).collect()
}

fn assignment(key: &str, value: &Value) -> String {
    let is_bare = key.len() > 1 && key.chars().all(|c| c.is_ascii_lowercase() || c == '_');
    format!("{} = {}", if is_bare { key.into() } else { inline(&key.into()) }, inline(value))
}

/// A value on one line. JSON's strings, numbers and booleans are valid TOML.
fn inline(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(inline)).join(", ")),
        Value::Object(members) => {
            let members = members.iter().filter(|(_, value)| !value.is_null());
            format!(
                "{{ {} }}",
                Vec::from_iter(members.map(|(key, value)| assignment(key, value))).join(", ")
            )
        }
        _ => clean_json(&value.to_string()),
    }
}

fn parse(text: &str) -> Result<GameFile, Fault> {
    let describe = |error: toml::de::Error| {
        Fault::new(
            error.span().map_or(0, |span| span.start),
            error.message(),
            "`bubble-cli init` writes a game file to start from",
        )
    };
    let document = DeTable::parse(text).map_err(describe)?.into_inner();
    // A newer version may have other keys, so this comes first.
    let version = document.get("version").and_then(|version| version.get_ref().as_integer());
    if version.is_none_or(|version| version.as_str() != GAME_FILE_VERSION.to_string()) {
        let cause =
            format!("this release reads only a game file with `version = {GAME_FILE_VERSION}`");
        return Err(Fault::new(
            find_key(&document, "version").unwrap_or(0),
            cause,
            "add that line at the top, or use a newer release",
        ));
    }
    let game: GameFile = toml::from_str(text).map_err(describe)?;
    check_answers(text, &document)?;
    if game.files == Default::default() {
        return Err(Fault::new(
            0,
            "the game file names no level files",
            "add a line like `files = \"levels/{number}.csv\"`",
        ));
    }
    Form::new(&game).and_then(|_| game.targets(None)).map_err(|error| {
        Fault::new(find_key(&document, &error.key).unwrap_or(0), error, "correct it")
    })?;
    Ok(game)
}

/// Refuses a question for which none of the commented-out keys has been set.
fn check_answers(text: &str, document: &DeTable<'_>) -> Result<(), Fault> {
    for (offset, _) in text.match_indices(QUESTION) {
        let header =
            text[..offset].lines().rev().find_map(|line| line.strip_prefix('[')?.split_once(']'));
        let prefix = header.map_or(String::new(), |(table, _)| format!("{table}."));
        let mut block = text[offset..].lines().take_while(|line| !line.trim().is_empty());
        let is_set = |line: &str| {
            let choice = DeTable::parse(line.trim_start_matches('#'))
                .map(|it| it.into_inner())
                .unwrap_or_default();
            choice
                .keys()
                .any(|key| find_key(document, &format!("{prefix}{}", key.get_ref())).is_some())
        };
        if !block.any(is_set) {
            return Err(Fault::new(
                offset,
                "this question has no answer yet",
                "remove the `#` before the keys of one answer",
            ));
        }
    }
    Ok(())
}

/// The offset of a key, which is given after its table and a dot if it is in one.
fn find_key(document: &DeTable<'_>, path: &str) -> Option<usize> {
    let (table, key) = match path.split_once('.') {
        Some((name, key)) => {
            (document.get(name).map(|it| it.get_ref()).and_then(DeValue::as_table)?, key)
        }
        None => (document, path),
    };
    table.get_key_value(key).map(|(key, _)| key.span().start)
}

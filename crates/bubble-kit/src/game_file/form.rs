//! [`Form`], a game file whose keys have been checked and parsed.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use bubble_core::Rules;
use bubble_core::text::MAX_SIDE;
use serde_json::Value;

use super::file_text::{FileDiagnostic, file_name};
use super::pattern::Pattern;
use super::scan::{Splitter, normalise};
use super::{Files, GameFile, JsonKeys, parse_range};
use crate::diagnostic::Source;
use crate::level::rules::{self, Changes, Rule};
use crate::level::{Tuning, WinRate, colour};
use crate::wording::{clean, counted, excerpt};

/// The key of a level that says which of a game's files the level came from.
pub const SOURCE_KEY: &str = "source";

/// What the name of one of a level's values stands for.
#[derive(Clone, Copy, Debug)]
pub enum ValueKind {
    Number,
    Name,
    Rows,
    Width,
    Colours,
    /// A rule that is a whole number.
    Rule(&'static Rule),
    /// A key of the level's own.
    Own,
    /// A name that a pack needs for something else.
    Reserved,
}

impl ValueKind {
    pub fn of(name: &str) -> Self {
        match (name, rules::find(name)) {
            ("number", _) => Self::Number,
            ("name", _) => Self::Name,
            ("rows", _) => Self::Rows,
            ("width", _) => Self::Width,
            ("colours", _) => Self::Colours,
            (_, Some(rule)) if Changes::default().set(rule, 1.into()).is_some() => Self::Rule(rule),
            (_, Some(_)) | ("rules" | "board" | "tuning" | SOURCE_KEY, _) => Self::Reserved,
            _ => Self::Own,
        }
    }

    pub const fn is_number(self) -> bool {
        !matches!(self, Self::Name | Self::Own | Self::Reserved)
    }
}

/// A mistake in a game file's keys. [`Display`] writes a message that is safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyError {
    /// The key, after its table and a dot if it is in one.
    pub(super) key: String,
    pub(super) cause: String,
}

impl KeyError {
    fn new(key: impl Display, cause: impl Display) -> Self {
        Self { key: key.to_string(), cause: cause.to_string() }
    }
}

impl Display for KeyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` is wrong: {}", excerpt(&self.key), clean(&self.cause))
    }
}

impl std::error::Error for KeyError {}

impl From<KeyError> for FileDiagnostic {
    fn from(error: KeyError) -> Self {
        Self { file: None, diagnostic: Source::new(b"").error_at(0, error, "correct that key") }
    }
}

fn require(holds: bool, key: &str, cause: impl Display) -> Result<(), KeyError> {
    if holds { Ok(()) } else { Err(KeyError::new(key, cause)) }
}

pub struct Form<'a> {
    pub game: &'a GameFile,
    /// The pattern of the files' paths, and of their names alone, if `files` has a placeholder.
    pub paths: Option<[Pattern; 2]>,
    pub splitter: Splitter,
    pub before: Vec<Pattern>,
    pub after: Vec<Pattern>,
    /// The cell of each [normalised](normalise) token.
    pub tokens: BTreeMap<String, Option<u8>>,
    pub rules: Rules,
    /// The colours of `rules.palette`, in their declared order.
    pub palette: Vec<u8>,
}

impl<'a> Form<'a> {
    pub fn new(game: &'a GameFile) -> Result<Self, KeyError> {
        for (key, size, least) in [("rows", game.rows, 1), ("width", game.width, 2)] {
            let is_valid = size.is_none_or(|size| (least..=MAX_SIDE).contains(&size));
            require(is_valid, key, format!("it is a number from {least} to {MAX_SIDE}"))?;
        }
        game.json.iter().try_for_each(|json| check_pointers(json, game))?;
        let default = if game.json.is_some() { "" } else { "," };
        let separator = game.text.separator.as_deref().unwrap_or(default);
        let is_usable = !separator.contains(['\r', '\n', '"']);
        require(is_usable, "text.separator", "a line end or a quote cannot separate cells")?;
        let separator = if separator.trim().is_empty() { separator } else { separator.trim() };
        let columns = game.text.columns.as_deref().map(parse_range).transpose();
        let columns = columns.map_err(|cause| KeyError::new("text.columns", cause))?;
        let patterns = |key, lines: &Option<Vec<String>>| {
            // Blank lines may stand anywhere around a grid, so they need no pattern.
            let lines = lines.iter().flatten().filter(|line| !line.trim().is_empty());
            let patterns = lines.map(|line| Pattern::of_line(line, separator));
            patterns.collect::<Result<Vec<_>, _>>().map_err(|cause| KeyError::new(key, cause))
        };
        let tokens = parse_tokens(game, separator)?;
        let has_blank_cells = tokens.contains_key(if separator.is_empty() { " " } else { "" });
        let form = Self {
            game,
            paths: path_patterns(&game.files).map_err(|cause| KeyError::new("files", cause))?,
            splitter: Splitter::new(separator, columns, has_blank_cells),
            before: patterns("text.before", &game.text.before)?,
            after: patterns("text.after", &game.text.after)?,
            tokens,
            rules: game.level_rules()?,
            palette: game.palette(),
        };
        for (key, name) in form.value_names() {
            let is_free = !matches!(ValueKind::of(name), ValueKind::Reserved);
            require(
                is_free,
                key,
                format!(
                    "a value cannot be called `{name}`; only a rule that is a whole number can differ between levels"
                ),
            )?;
            let has_palette = name != "colours" || !form.palette.is_empty();
            require(
                has_palette,
                key,
                "`colours` counts the colours of `rules.palette`, which is not set",
            )?;
        }
        Ok(form)
    }

    /// The name of each value that the files hold, after the key that declares it.
    fn value_names(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let lines = [("text.before", &self.before), ("text.after", &self.after)].into_iter();
        let in_text = lines.flat_map(|(key, patterns)| {
            patterns.iter().flat_map(Pattern::placeholders).map(move |it| (key, &*it.name))
        });
        in_text.chain(self.pointers().map(|(name, _)| ("json.values", name)))
    }

    /// The name and pointer of each of `json.values`.
    pub fn pointers(&self) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
        let values = self.game.json.iter().flat_map(|json| json.values.iter().flatten());
        values.map(|(name, pointer)| (&**name, &**pointer))
    }

    pub fn has_value(&self, name: &str) -> bool {
        self.value_names().any(|(_, declared)| declared == name)
    }

    /// The text of a value in a file's path.
    pub fn path_value<'p>(&self, path: &'p str, name: &str) -> Option<&'p str> {
        let [whole, last] = self.paths.as_ref()?;
        let in_name = || Some((file_name(path), last.capture(file_name(path))?));
        let (text, values) = whole.capture(path).map(|values| (path, values)).or_else(in_name)?;
        values.into_iter().find(|(it, _)| it.name == name).map(|(_, span)| &text[span])
    }
}

fn path_patterns(files: &Files) -> Result<Option<[Pattern; 2]>, String> {
    let Files::Pattern(text) = files else { return Ok(None) };
    let (whole, last) = (Pattern::of_path(text)?, Pattern::of_path(file_name(text))?);
    if text.contains('*') {
        return Err("in place of `*`, write `{number}` or `{name}`".into());
    }
    let has_placeholder = whole.placeholders().next().is_some();
    Ok(has_placeholder.then_some([whole, last]))
}

fn check_pointers(json: &JsonKeys, game: &GameFile) -> Result<(), KeyError> {
    let JsonKeys { levels, grid, cells, row, column, token, values } = json;
    let named = ["levels", "grid", "cells", "row", "column", "token"].into_iter();
    let named = named.zip([levels, grid, cells, row, column, token].map(Option::as_ref));
    for (key, pointer) in named.chain(values.iter().flatten().map(|(_, it)| ("values", Some(it)))) {
        let is_pointer = pointer.is_none_or(|it| it.is_empty() || it.starts_with('/'));
        require(
            is_pointer,
            &format!("json.{key}"),
            "a pointer starts with a slash, as in \"/board/cells\"",
        )?;
    }
    require(grid.is_some() != cells.is_some(), "json", "it needs either `grid` or `cells`")?;
    let is_complete = cells.is_none() || [row, column, token].into_iter().all(Option::is_some);
    require(is_complete, "json.cells", "a list of cells needs `row`, `column` and `token` too")?;
    let has_lines = game.text.before.iter().chain(&game.text.after).any(|lines| !lines.is_empty());
    require(!has_lines, "text", "JSON has no lines around its grid; use `json.values`")
}

fn parse_tokens(
    game: &GameFile,
    separator: &str,
) -> Result<BTreeMap<String, Option<u8>>, KeyError> {
    let mut tokens = BTreeMap::new();
    let is_by_character = separator.is_empty() && game.json.is_none();
    for (token, cell) in &game.tokens {
        let key = format!("tokens.{token}");
        let parsed = colour::parse(cell);
        let is_cell = parsed.is_some() || cell == "." || cell == "-";
        require(is_cell, &key, "a cell is one character, as on a board, or \".\" if it is empty")?;
        let token =
            if separator.is_empty() && token == " " { " ".into() } else { normalise(token) };
        let fits = !is_by_character || token.chars().count() == 1;
        require(fits, &key, "with no separator, a token is one character")?;
        // In a JSON array, a space is trimmed like any other.
        tokens.extend((token == " " && game.json.is_some()).then(|| (String::new(), parsed)));
        let earlier = tokens.insert(token.into_owned(), parsed);
        require(
            earlier.is_none_or(|it| it == parsed),
            &key,
            "another spelling of this token has another cell",
        )?;
    }
    Ok(tokens)
}

impl GameFile {
    /// The rules of a level that has no value of its own.
    ///
    /// # Errors
    /// The first rule that is unknown or has a wrong value.
    pub fn level_rules(&self) -> Result<Rules, KeyError> {
        let mut changes = Changes::default();
        for (key, value) in &self.rules {
            let error = |cause: String| KeyError::new(format!("rules.{key}"), cause);
            let rule = rules::find(key).ok_or_else(|| error("there is no such rule".into()))?;
            changes.set(rule, value.clone()).ok_or_else(|| error(rule.error(value)))?;
        }
        let mut rules = Rules::default();
        rules.pressure_every = 0;
        changes.apply(&mut rules);
        Ok(rules)
    }

    /// The colours that a new level may have: the palette or, without one, the tokens' ordinary cells.
    pub fn colours(&self) -> Vec<u8> {
        let (mut colours, rules) = (self.palette(), self.level_rules().unwrap_or_default());
        if colours.is_empty() {
            colours = distinct(self.tokens.values().filter_map(|cell| colour::parse(cell)));
        }
        colours.retain(|&colour| rules.is_ordinary(colour));
        colours
    }

    /// Whether each level's file has a place for the value with this name, such as `shot_limit`.
    pub fn has_value(&self, name: &str) -> bool {
        Form::new(self).is_ok_and(|form| form.has_value(name))
    }

    fn palette(&self) -> Vec<u8> {
        let text = self.rules.get("palette").and_then(Value::as_str).unwrap_or_default();
        distinct(colour::split_cells(text).filter_map(colour::parse))
    }

    /// The target of each level. `count` is the number of levels, where that is known.
    pub(super) fn targets(&self, count: Option<usize>) -> Result<Vec<Tuning>, KeyError> {
        let Some(keys) = &self.tuning else { return Ok(Vec::new()) };
        let listed = keys.win_rate.as_array().cloned();
        let rates = listed.unwrap_or_else(|| vec![keys.win_rate.clone(); count.unwrap_or(1)]);
        let (given, levels) = (counted(rates.len(), "win rate"), count.unwrap_or(rates.len()));
        let cause = format!("it lists {given}, but the game has {}", counted(levels, "level"));
        require(rates.len() == levels, "tuning.win_rate", cause)?;
        let target = |rate: &Value| {
            let win_rate = WinRate::try_from(rate.as_f64().unwrap_or(0.0));
            Ok(Tuning {
                bot: keys.bot,
                win_rate: win_rate.map_err(|it| KeyError::new("tuning.win_rate", it))?,
            })
        };
        rates.iter().map(target).collect()
    }
}

/// The first of each colour, in order.
pub fn distinct(colours: impl IntoIterator<Item = u8>) -> Vec<u8> {
    let mut seen = bubble_core::ColourSet::new();
    colours.into_iter().filter(|&colour| seen.insert(colour)).collect()
}

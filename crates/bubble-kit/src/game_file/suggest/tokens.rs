//! Declares each token, and gives it a cell.

use std::collections::BTreeMap;

use bubble_core::ColourSet;
use serde_json::json;

use super::{Choice, Found, Hints, Step, Suggester, flag, repeats};
use crate::game_file::file_text::FileText;
use crate::game_file::form::Form;
use crate::game_file::scan::{Row, RowKind, normalise};
use crate::game_file::scanned_file::describe_token;
use crate::level::colour;
use crate::level::rules::Rule;

const ALWAYS_EMPTY: [&str; 4] = ["", ".", "-", "null"];
/// These mean an empty cell in many games, in any case.
const OFTEN_EMPTY: [&str; 9] = ["-1", "_", "none", "null", "nil", "nan", "na", "n/a", "empty"];
/// The usual names of colours, each with its letter, so that `blue` is `b` with or without `black`.
const COLOUR_NAMES: &str =
    "red=r green=g blue=b yellow=y purple=p orange=o cyan=c black=k brown=n pink=i gray=a grey=a";
/// The number of plain characters that can be cells.
const MAX_TOKENS: usize = 91;

/// Whether a token is a name, as opposed to a number or a single character.
pub fn is_word(token: &str) -> bool {
    token.chars().nth(1).is_some() && token.contains(char::is_alphabetic)
}

/// Whether a field could be a cell. A name may be `light blue`, but `1 2` lacks a separator, `rows:` is
/// a label, and `[1` is source code.
pub fn could_be_token(field: &str) -> bool {
    const MAX_BYTES: usize = 40;
    let is_code =
        field.contains(|c| "[]{}()=\";\u{fffd}".contains(c)) || field.ends_with([':', ',']);
    let is_name = |word: &str| is_word(word) && word.chars().all(char::is_alphabetic);
    let is_phrase = field.contains(char::is_whitespace) && !field.split(' ').all(is_name);
    field.chars().nth(1).is_none() || field.len() <= MAX_BYTES && !is_code && !is_phrase
}

/// A token from a flag, spelled as the files' tokens are.
fn hinted(token: &str) -> String {
    if token == " " { token.into() } else { normalise(token).into() }
}

impl Hints {
    /// Each rule's tokens. `--palette` takes `red,blue` or `rgb`.
    pub fn split_rule_tokens(&self) -> Vec<(&'static Rule, Vec<String>)> {
        let split = |(rule, texts): &(&'static Rule, Vec<String>)| match texts.concat() {
            _ if rule.flags[0].is_repeated => texts.iter().map(|it| hinted(it)).collect(),
            list if list.contains(',') => list.split_terminator(',').map(hinted).collect(),
            list => colour::split_cells(&list).map(String::from).collect(),
        };
        self.rule_tokens.iter().map(|entry| (entry.0, split(entry))).collect()
    }

    /// The key of the first rule whose flag names `token`.
    fn rule_of(&self, token: &str) -> Option<&'static str> {
        let mut rules = self.split_rule_tokens().into_iter();
        rules.find(|(_, tokens)| tokens.iter().any(|it| it == token)).map(|(rule, _)| rule.key)
    }
}

/// Where a token is first seen, and how it is used.
struct Usage<'a> {
    file: &'a FileText<'a>,
    offset: usize,
    /// Whether it stands somewhere other than at the end of a row, so that it cannot be mere padding.
    is_inner: bool,
    /// Whether it shares a row with other tokens, so that it cannot be a dividing line.
    is_mixed: bool,
    fills_last_row: bool,
}

impl<'a> Suggester<'a> {
    /// Whether a token is known to be a cell, wherever it stands.
    pub(super) fn is_declared(&self, token: &str) -> bool {
        ALWAYS_EMPTY.contains(&token)
            || self.game.tokens.contains_key(token)
            || self.hints.rule_of(token).is_some()
    }

    /// Declares the tokens that the user has named, spelled as those in the files are.
    pub(super) fn declare_hinted_tokens(&mut self) {
        let declared = self.declared.tokens.iter();
        self.game.tokens = declared.map(|(token, cell)| (hinted(token), cell.clone())).collect();
        let empty = self.hints.empty.iter().filter(|token| *token != ".");
        self.game.tokens.extend(empty.map(|token| (hinted(token), ".".into())));
    }

    /// Declares a blank field as an empty cell, unless it only pads every row. Asks about a space.
    pub(super) fn settle_blank_cells(&mut self) -> Step {
        let (splitter, levels) = (Form::new(&self.game)?.splitter, self.scan()?);
        let is_split = levels[0].1.rows[0].kind != RowKind::JsonArray;
        if splitter.has_blank_cells || splitter.separator == " " || !is_split {
            return Ok(());
        }
        let has_blank =
            |row: &Row<'_>| row.cells.iter().any(|it| normalise(&row.text[it.clone()]).is_empty());
        if !splitter.separator.is_empty() {
            let rows = || levels.iter().flat_map(|(_, level)| &level.rows);
            let is_padded = |row: &Row<'_>| {
                row.text.trim_end_matches([' ', '"']).ends_with(&splitter.separator)
            };
            if rows().any(has_blank) || rows().any(is_padded) && !rows().all(is_padded) {
                self.game.tokens.insert(String::new(), ".".into());
            }
            return Ok(());
        }
        for (file, level) in &levels {
            let mut pairs = level.rows.iter().zip(level.rows.iter().skip(2));
            let uneven = pairs.find(|(above, row)| above.indent() != row.indent()).map(|it| it.1);
            if let Some(row) = level.rows.iter().find(|row| has_blank(row)).or(uneven) {
                let patch = json!({"tokens": {" ": "."}});
                let choices = vec![Choice::new("a space is an empty cell", "--empty ' '", patch)];
                self.ask(file, row.span.start, "this row has spaces that may be cells", choices);
                break;
            }
        }
        Ok(())
    }

    pub(super) fn settle_tokens(&mut self, levels: &[Found<'a>]) -> Step {
        let mut found = find_tokens(&Form::new(&self.game)?, levels)?;
        self.note_unseen(&found);
        let is_empty = |token: &str| {
            ALWAYS_EMPTY.contains(&token) || self.game.tokens.get(token).is_some_and(|it| it == ".")
        };
        let has_empty = !self.hints.empty.is_empty()
            || self.declared.tokens.values().any(|cell| cell == ".")
            || found.iter().any(|(token, usage)| usage.is_inner && is_empty(token));
        let declared =
            Vec::from_iter(found.keys().filter(|token| self.is_declared(token)).cloned());
        self.assign_cells(found.keys().cloned().collect());
        found.retain(|token, _| {
            !declared.contains(token) && !self.hints.empty.contains(&".".into())
        });

        let is_often_empty = |token: &str| {
            OFTEN_EMPTY.contains(&&*token.to_lowercase())
                || !has_empty && ["0", "E"].contains(&token)
        };
        let lacks_empty = !has_empty && !found.keys().any(|token| is_often_empty(token));
        for (token, usage) in &found {
            let is_line = !usage.is_mixed && !token.contains(char::is_alphanumeric);
            if is_often_empty(token) || lacks_empty && usage.fills_last_row || is_line {
                let name = describe_token(token);
                let choice = |meaning: &str, empty: &str, cell: &str| {
                    let patch = json!({"tokens": {token: cell}});
                    Choice::new(format!("{name} is {meaning}"), flag("empty", empty), patch)
                };
                let choices = vec![
                    choice("an empty cell", token, "."),
                    choice("a colour", ".", &self.game.tokens[token]),
                ];
                let cause = format!("{name} may be an empty cell or a colour");
                self.ask(usage.file, usage.offset, cause, choices);
            }
        }
        Ok(())
    }

    /// Records the flags that name a token which no file has. A full level has no empty cell, and a palette
    /// may have colours that are on no board.
    fn note_unseen(&mut self, found: &BTreeMap<String, Usage<'_>>) {
        let empty =
            self.hints.empty.iter().filter(|it| !["0", "-1", ".", "-", " "].contains(&it.as_str()));
        self.unseen.extend(empty.map(|token| ("empty", hinted(token))));
        for (rule, tokens) in self.hints.split_rule_tokens() {
            let flag = &rule.flags[0];
            self.unseen
                .extend(tokens.into_iter().filter(|_| flag.is_repeated).map(|it| (flag.name, it)));
        }
        self.unseen.retain(|(_, token)| !found.contains_key(token));
    }

    /// Declares `tokens` and those that the rules' flags name, and sets those rules. A token of one plain
    /// character keeps it. Any other gets a free character, its initial if possible.
    fn assign_cells(&mut self, mut tokens: Vec<String>) {
        let letter = |token: &str| {
            let mut names = COLOUR_NAMES.split(' ').filter_map(|entry| entry.split_once('='));
            names.find(|(name, _)| name.eq_ignore_ascii_case(token)).map(|(_, letter)| letter)
        };
        let rule_tokens = self.hints.split_rule_tokens();
        tokens.extend(rule_tokens.iter().flat_map(|(_, tokens)| tokens.clone()));
        tokens.sort_by_key(|token| (colour::parse(token).is_none(), letter(token).is_none()));
        let mut taken: ColourSet =
            self.game.tokens.values().filter_map(|it| colour::parse(it)).collect();
        for token in tokens {
            let usual = match self.hints.rule_of(&token) {
                Some("stones") => "#@%&",
                Some("random") => "?",
                _ => letter(&token).unwrap_or_default(),
            };
            let initials = token.to_lowercase().replace(|c: char| !c.is_ascii_alphabetic(), "");
            let wishes =
                colour::parse(&token).into_iter().chain(usual.bytes()).chain(initials.bytes());
            let mut wishes = wishes.chain(b'a'..=b'z').chain(b'A'..=b'Z').chain(b'!'..=u8::MAX);
            let is_empty = ALWAYS_EMPTY.contains(&&*token);
            let cell = || {
                wishes.find(|&it| !is_empty && taken.insert(it)).map_or(".".into(), colour::spell)
            };
            self.game.tokens.entry(token).or_insert_with(cell);
        }
        for (rule, tokens) in rule_tokens {
            let cells: String = tokens.iter().map(|token| &*self.game.tokens[token]).collect();
            self.game.rules.insert(rule.key.into(), cells.into());
        }
    }
}

fn find_tokens<'a>(form: &Form<'_>, levels: &[Found<'a>]) -> Step<BTreeMap<String, Usage<'a>>> {
    let mut found = BTreeMap::new();
    for &(file, ref level) in levels {
        for (index, row) in level.rows.iter().enumerate() {
            let tokens = Vec::from_iter(row.cells.iter().map(|cell| row.token(form, cell)));
            let is_full =
                level.rows.len() > 1 && tokens.len() > 2 && repeats(&tokens) + 1 == tokens.len();
            for (col, token) in tokens.iter().enumerate() {
                let offset = row.offset_of(&row.cells[col]);
                let is_declared = form.tokens.contains_key(&**token);
                if !is_declared && row.kind != RowKind::JsonArray && !could_be_token(token) {
                    let cause = format!("{} cannot be a cell", describe_token(token));
                    return Err(file.error_at(
                        offset,
                        cause,
                        "correct the row, or name the rows with `--lines`",
                    ));
                }
                let new =
                    Usage { file, offset, is_inner: false, is_mixed: false, fills_last_row: false };
                let usage = found.entry(token.to_string()).or_insert(new);
                usage.is_inner |= col + 1 < tokens.len();
                usage.is_mixed |= !is_full;
                usage.fills_last_row |= is_full && index + 1 == level.rows.len();
                if found.len() > MAX_TOKENS {
                    let cause = format!("the files have more than {MAX_TOKENS} kinds of cell");
                    return Err(file.error_at(offset, cause, "a cell must name only its colour"));
                }
            }
        }
    }
    Ok(found)
}

//! Declares each token, and gives it a cell.

use std::collections::BTreeMap;

use bubble_core::ColourSet;
use serde_json::json;

use super::{Choice, Found, Hints, Step, Suggester, flag};
use crate::game_file::file_text::Fault;
use crate::game_file::form::Form;
use crate::game_file::read::describe_token;
use crate::game_file::scan::{RowKind, normalise};
use crate::level::colour;
use crate::level::rules::Rule;

const ALWAYS_EMPTY: [&str; 4] = ["", ".", "-", "null"];
/// These mean an empty cell in many games, in any case.
const OFTEN_EMPTY: [&str; 9] = ["-1", "_", "none", "null", "nil", "nan", "na", "n/a", "empty"];
/// The names of colours that do not get their initial, so that `blue` is `b` with or without `black`.
const LETTERS: [(&str, u8); 6] = [
    ("black", b'k'),
    ("brown", b'n'),
    ("gray", b'a'),
    ("grey", b'a'),
    ("pink", b'i'),
    ("gold", b'd'),
];
const COMMON_COLOURS: [&str; 9] =
    ["red", "green", "blue", "yellow", "purple", "orange", "cyan", "magenta", "white"];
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
        field.contains(['[', ']', '{', '}', '(', ')', '=', '"', ';', char::REPLACEMENT_CHARACTER])
            || field.ends_with([':', ',']);
    let is_phrase = field.contains(char::is_whitespace)
        && !field.split(' ').all(|word| is_word(word) && word.chars().all(char::is_alphabetic));
    field.chars().nth(1).is_none() || field.len() <= MAX_BYTES && !is_code && !is_phrase
}

/// A token from a flag, spelled as the files' tokens are.
fn hinted(token: &str) -> String {
    if token == " " { token.into() } else { normalise(token).into() }
}

impl Hints {
    /// Each rule's tokens. `--palette` takes `red,blue` or `rgb`.
    pub fn split_rule_tokens(&self) -> Vec<(&'static Rule, Vec<String>)> {
        let split = |rule: &Rule, text: &str| match text {
            _ if rule.flags[0].is_repeated => vec![hinted(text)],
            _ if text.contains(',') => {
                text.split(',').filter(|it| !it.is_empty()).map(hinted).collect()
            }
            _ => colour::split_cells(text).map(String::from).collect(),
        };
        self.rule_tokens
            .iter()
            .map(|(rule, texts)| (*rule, texts.iter().flat_map(|it| split(rule, it)).collect()))
            .collect()
    }
}

impl<'a> Suggester<'a> {
    /// Whether a token is known to be a cell, wherever it stands.
    pub(super) fn is_declared(&self, token: &str) -> bool {
        let is_named = || {
            self.hints
                .split_rule_tokens()
                .iter()
                .any(|(_, tokens)| tokens.iter().any(|it| it == token))
        };
        ALWAYS_EMPTY.contains(&token) || self.game.tokens.contains_key(token) || is_named()
    }

    pub(super) fn declare_hinted_tokens(&mut self) {
        let empty = self.hints.empty.iter().filter(|token| *token != ".");
        self.game.tokens.extend(empty.map(|token| (hinted(token), ".".into())));
    }

    /// Declares a blank field as an empty cell, unless it only pads every row. Asks about a space.
    pub(super) fn settle_blank_cells(&mut self) -> Step {
        let splitter = Form::new(&self.game)?.splitter;
        if splitter.has_blank_cells || splitter.separator == " " {
            return Ok(());
        }
        let levels = self.scan()?;
        let rows = || {
            levels.iter().flat_map(|(file, level)| {
                level.rows.iter().enumerate().map(move |(index, row)| (*file, level, index, row))
            })
        };
        let rows = || rows().filter(|(.., row)| row.kind != RowKind::JsonArray);
        let is_inner =
            |text: &str, cell: &std::ops::Range<usize>| normalise(&text[cell.clone()]).is_empty();
        if splitter.separator.is_empty() {
            let is_uneven = |level: &super::Scanned<'_>, index: usize| {
                index > 1 && level.rows[index].indent() != level.rows[index - 2].indent()
            };
            let mut spaced = rows().filter(|&(_, level, index, row)| {
                is_uneven(level, index) || row.cells.iter().any(|it| is_inner(&row.text, it))
            });
            if let Some((file, .., row)) = spaced.next() {
                let choice = Choice::new(
                    "a space is an empty cell",
                    "--empty ' '",
                    json!({"tokens": {" ": "."}}),
                );
                self.ask(
                    file,
                    row.span.start,
                    "this row has spaces that may be cells",
                    vec![choice],
                );
            }
            return Ok(());
        }
        let padded = rows()
            .filter(|(.., row)| {
                row.text.trim_end_matches([' ', '"']).ends_with(&splitter.separator)
            })
            .count();
        let is_padding = padded == 0 || padded == rows().count();
        if !is_padding || rows().any(|(.., row)| row.cells.iter().any(|it| is_inner(&row.text, it)))
        {
            self.game.tokens.insert(String::new(), ".".into());
        }
        Ok(())
    }

    pub(super) fn settle_tokens(&mut self, levels: &[Found<'a>]) -> Step {
        let game = self.game.clone();
        let form = Form::new(&game)?;
        // Each token's first place, and whether it has been seen where it cannot be padding.
        let mut found = BTreeMap::new();
        for (file, level) in levels {
            for cell in level.cells() {
                let token = cell.row.token(&form, cell.span);
                if !could_be_token(&token)
                    && !form.tokens.contains_key(&*token)
                    && cell.row.kind != RowKind::JsonArray
                {
                    let cause = format!("{} cannot be a cell", describe_token(&token));
                    return Err(file.error(Fault::new(
                        cell.offset(),
                        cause,
                        "correct the row; every level has the same lines around its grid",
                    )));
                }
                let is_inner =
                    cell.row.cells.last() != Some(cell.span) || level.positions.is_some();
                found.entry(token).or_insert((*file, cell.offset(), false)).2 |= is_inner;
                if found.len() > MAX_TOKENS {
                    let cause = format!("the files have more than {MAX_TOKENS} kinds of cell");
                    return Err(file.error(Fault::new(
                        cell.offset(),
                        cause,
                        "a cell must name only its colour",
                    )));
                }
            }
        }
        let rule_tokens = self.hints.split_rule_tokens();
        let named =
            Vec::from_iter(rule_tokens.iter().flat_map(|(rule, tokens)| {
                tokens.iter().map(move |token| (Some(*rule), &**token))
            }));
        let is_usual = |token: &str| ["0", "-1", ".", "-", " "].contains(&token);
        let unseen_empty =
            self.hints.empty.iter().filter(|it| !found.contains_key(&*hinted(it)) && !is_usual(it));
        self.unseen.extend(unseen_empty.map(|token| ("empty", token.clone())));
        for (rule, tokens) in rule_tokens.iter().filter(|(rule, _)| rule.flags[0].is_repeated) {
            let unseen = tokens.iter().filter(|token| !found.contains_key(token.as_str()));
            self.unseen.extend(unseen.map(|token| (rule.flags[0].name, token.clone())));
        }

        let new = Vec::from_iter(
            found
                .keys()
                .map(|token| &**token)
                .filter(|token| !self.is_declared(token) && !form.tokens.contains_key(*token)),
        );
        self.assign_cells(
            named
                .into_iter()
                .chain(found.keys().map(|token| (None, &**token)))
                .filter(|(_, it)| !form.tokens.contains_key(*it)),
        );
        for (rule, tokens) in rule_tokens {
            let cells: String = tokens
                .iter()
                .filter_map(|token| self.game.tokens.get(token).map(|cell| &**cell))
                .collect();
            self.game.rules.insert(rule.key.into(), cells.into());
        }

        let is_empty = |token: &str| self.game.tokens.get(token).is_some_and(|cell| cell == ".");
        let has_empty = !self.hints.empty.is_empty()
            || found.iter().any(|(token, &(.., is_inner))| is_inner && is_empty(token))
            || self.declared.tokens.values().any(|cell| cell == ".");
        let is_usual = |token: &str| {
            OFTEN_EMPTY.iter().any(|it| it.eq_ignore_ascii_case(token))
                || !has_empty && ["0", "E"].contains(&token)
        };
        let lacks_empty = !has_empty && !found.keys().any(|token| is_usual(token));
        let fills = |token: &str, row: &crate::game_file::scan::Row<'_>| {
            row.cells.len() > 2 && row.cells.iter().all(|cell| row.token(&form, cell) == token)
        };
        for &token in new.iter().filter(|_| !self.hints.empty.iter().any(|it| it == ".")) {
            let grids = || {
                levels
                    .iter()
                    .map(|(_, level)| level)
                    .filter(|level| level.positions.is_none() && level.rows.len() > 1)
            };
            let is_mark = !token.contains(char::is_alphanumeric);
            let ends_level =
                lacks_empty && grids().any(|level| fills(token, &level.rows[level.rows.len() - 1]));
            let is_only_in_lines = is_mark
                && grids().flat_map(|level| &level.rows).all(|row| {
                    fills(token, row) || row.cells.iter().all(|it| row.token(&form, it) != token)
                });
            if is_usual(token) || ends_level || is_only_in_lines && grids().next().is_some() {
                let ((file, offset, _), name) = (found[token], describe_token(token));
                let empty = Choice::new(
                    format!("{name} is an empty cell"),
                    flag("empty", token),
                    json!({"tokens": {token: "."}}),
                );
                let colour = Choice::new(
                    format!("{name} is a colour"),
                    "--empty .",
                    json!({"tokens": {token: self.game.tokens[token]}}),
                );
                self.ask(
                    file,
                    offset,
                    format!("{name} may be an empty cell or a colour"),
                    vec![empty, colour],
                );
            }
        }
        Ok(())
    }

    /// A token of one plain character keeps it. Any other gets a free character, its initial if possible.
    fn assign_cells<'t>(&mut self, tokens: impl Iterator<Item = (Option<&'static Rule>, &'t str)>) {
        let mut tokens = Vec::from_iter(tokens);
        let letter = |token: &str| {
            LETTERS
                .iter()
                .find(|(name, _)| name.eq_ignore_ascii_case(token))
                .map(|&(_, letter)| letter)
        };
        let is_colour_name = |token: &str| {
            letter(token).is_some()
                || COMMON_COLOURS.iter().any(|it| it.eq_ignore_ascii_case(token))
        };
        tokens.sort_by_key(|(_, token)| (colour::parse(token).is_none(), !is_colour_name(token)));
        let mut taken: ColourSet =
            self.game.tokens.values().filter_map(|cell| colour::parse(cell)).collect();
        for (rule, token) in tokens {
            let marks = match rule.map(|rule| rule.key) {
                Some("stones") => "#@%&",
                Some("random") => "?",
                _ => "",
            };
            let initials =
                token.bytes().filter(u8::is_ascii_alphabetic).map(|it| it.to_ascii_lowercase());
            let wishes = colour::parse(token)
                .into_iter()
                .chain(marks.bytes())
                .chain(letter(token))
                .chain(initials);
            let mut wishes = wishes.chain(b'a'..=b'z').chain(b'A'..=b'Z').chain(b'!'..=u8::MAX);
            let cell = || match ALWAYS_EMPTY.contains(&token) {
                true => ".".into(),
                false => {
                    wishes.find(|&cell| taken.insert(cell)).map_or(String::new(), colour::spell)
                }
            };
            self.game.tokens.entry(token.into()).or_insert_with(cell);
        }
    }
}

//! The user's answers to what a file cannot settle.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

use bubble_core::Layout;

use super::{Separator, normalise};
use crate::level::rules::{RULES, Rule};

/// The tokens that always mean an empty cell.
const ALWAYS_EMPTY: [&str; 4] = ["", ".", "-", "null"];

/// The flags of `import` and `export` that say how to read a game's files. A *token* is the text of
/// a cell, such as `3` or `red`.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// More tokens that mean an empty cell. With any at all, even `.`, every other token is a colour.
    pub empty: Vec<String>,
    /// The tokens for each rule that takes colours, such as `stones`.
    pub rule_tokens: Vec<(&'static Rule, Vec<String>)>,
    /// The layout of a grid whose rows have one length.
    pub layout: Option<Layout>,
    /// Whether the top row of such a grid is indented.
    pub flipped: bool,
    /// The height of every level's field.
    pub rows: Option<usize>,
    /// A JSON pointer to the grid, or to a value that holds it. `*` matches any key or index.
    pub at: Option<String>,
    /// The lines, from 1, that are the grid. With `all`, the lines that hold the grids.
    pub lines: Option<RangeInclusive<usize>>,
    /// The fields of each line, from 1, that are cells.
    pub columns: Option<RangeInclusive<usize>>,
    /// What stands between the cells of a line.
    pub separator: Option<Separator>,
    /// Whether each grid in a file is a level.
    pub all: bool,
    /// The JSON key, or the start of the line, that has each level's shot limit.
    pub shot_limit_from: Option<String>,
}

impl Options {
    /// Applies one flag of a [`Choice`](crate::diagnostic::Choice), as the command line would.
    /// Returns `None` for an unknown flag or a bad value.
    #[must_use]
    pub fn set(&mut self, flag: &str, value: &str) -> Option<()> {
        match (flag, value) {
            ("empty", _) => self.empty.push(value.into()),
            ("layout", "equal") => self.layout = Some(Layout::Equal),
            ("layout", "alternating") => self.layout = Some(Layout::Alternating),
            ("flipped", _) => self.flipped = true,
            ("rows", _) => self.rows = Some(value.parse().ok()?),
            ("at", _) => self.at = Some(value.into()),
            ("lines", _) => self.lines = Some(parse_range(value).ok()?),
            ("columns", _) => self.columns = Some(parse_range(value).ok()?),
            ("separator", _) => self.separator = Some(value.parse().ok()?),
            ("all", _) => self.all = true,
            ("shot-limit-from", _) => self.shot_limit_from = Some(value.into()),
            _ => {
                let has_flag = |rule: &&Rule| rule.flags.iter().any(|it| it.name == flag);
                let rule = RULES.iter().find(has_flag).filter(|rule| rule.holds_colours())?;
                match self.rule_tokens.iter_mut().find(|(other, _)| other.key == rule.key) {
                    Some((_, tokens)) => tokens.push(value.into()),
                    None => self.rule_tokens.push((rule, vec![value.into()])),
                }
            }
        }
        Some(())
    }

    /// The same options, with each token spelled as a grid's would be, and each list split up.
    #[must_use]
    pub(crate) fn normalised(mut self) -> Self {
        for (rule, tokens) in &mut self.rule_tokens {
            if !rule.flags[0].is_repeated {
                *tokens = tokens.iter().flat_map(|list| split_list(list)).collect();
            }
        }
        let rule_tokens = self.rule_tokens.iter_mut().flat_map(|(_, tokens)| tokens);
        rule_tokens.chain(&mut self.empty).for_each(|token| *token = normalise(token).into());
        self
    }

    pub(crate) fn is_empty(&self, token: &str) -> bool {
        ALWAYS_EMPTY.contains(&token) || self.empty.iter().any(|empty| empty == token)
    }

    /// The rules whose flags name `token`.
    pub(crate) fn rules_of(&self, token: &str) -> impl Iterator<Item = &'static Rule> {
        let named =
            self.rule_tokens.iter().filter(move |(_, tokens)| tokens.iter().any(|it| it == token));
        named.map(|&(rule, _)| rule)
    }

    /// Whether `token` is known to be a cell, wherever it stands.
    pub(super) fn names(&self, token: &str) -> bool {
        self.is_empty(token) || self.rules_of(token).next().is_some()
    }
}

/// Splits `red,blue` at its commas, and `rgb` into characters.
fn split_list(list: &str) -> Vec<String> {
    if list.contains(',') {
        list.split(',').filter(|token| !token.is_empty()).map(String::from).collect()
    } else {
        crate::level::colour::split_cells(list).map(String::from).collect()
    }
}

/// Parses the value of `--lines` or `--columns`.
///
/// # Errors
/// A message that shows the forms.
pub fn parse_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let number = |text: &str| text.parse().ok().map(NonZeroUsize::get);
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let last = if last.is_empty() { Some(usize::MAX) } else { number(last) };
    let range = number(first).zip(last).map(|(first, last)| first..=last);
    range.filter(|range| !range.is_empty()).ok_or("expected numbers from 1, as in 3-12 or 3-")
}

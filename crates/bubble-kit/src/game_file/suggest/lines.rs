//! Turns the lines around a grid into patterns.

use std::collections::BTreeSet;

use regex_lite::Regex;

use super::values::own_name;
use crate::game_file::pattern::literal;
use crate::game_file::scan::Splitter;

/// A line with more numbers than this is a heading of columns or other data, and is kept as it is.
const MAX_VALUES: usize = 5;

pub struct Patterns<'a> {
    splitter: Splitter,
    shot_limit_from: Option<&'a str>,
    number: Regex,
    /// The names in the lines above the grid, which those below it must not use again.
    taken_above: BTreeSet<String>,
}

impl<'a> Patterns<'a> {
    pub fn new(separator: &str, shot_limit_from: Option<&'a str>) -> Self {
        let number =
            Regex::new(r"(?:\B[-+])?[0-9]+(?:\.[0-9]+)?").expect("the expression is valid");
        Self {
            splitter: Splitter::new(separator, None, false),
            shot_limit_from,
            number,
            taken_above: BTreeSet::new(),
        }
    }

    /// A pattern for each of the lines on one side of a grid, given that line of every file.
    pub fn suggest<'l>(
        &mut self,
        is_above: bool,
        lines: impl Iterator<Item = Vec<&'l str>>,
    ) -> Vec<String> {
        let mut taken = if is_above { BTreeSet::new() } else { self.taken_above.clone() };
        let patterns = lines.map(|samples| self.pattern(&samples, &mut taken)).collect();
        if is_above {
            self.taken_above.extend(taken);
        }
        patterns
    }

    /// Each number becomes a value, named after the words before it. If the lines differ in more than
    /// their numbers, all that follows their common start is one value.
    fn pattern(&self, samples: &[&str], taken: &mut BTreeSet<String>) -> String {
        let is_padding = |c: char| c.is_whitespace() || self.splitter.separator.contains(c);
        let samples = Vec::from_iter(samples.iter().map(|line| {
            line.replace('"', "").trim_start().trim_end_matches(is_padding).to_owned()
        }));
        let texts = |line: &str| Vec::from_iter(self.number.split(line).map(String::from));
        let squeezed = |line: &str| texts(line).join("0").replace(char::is_whitespace, "");
        let (first, mut pieces) = (&samples[0], texts(&samples[0]));
        let is_alike = samples.iter().all(|line| squeezed(line) == squeezed(first));
        if !is_alike {
            let is_shared =
                |end: &usize| samples.iter().all(|line| line.starts_with(&first[..*end]));
            let breaks = first
                .char_indices()
                .take_while(|(_, c)| !c.is_ascii_digit())
                .filter(|(_, c)| !c.is_alphabetic());
            let end = breaks
                .map(|(start, c)| start + c.len_utf8())
                .take_while(is_shared)
                .last()
                .unwrap_or(0);
            pieces = vec![first[..end].into(), String::new()];
        } else if pieces.len() > MAX_VALUES + 1 && samples.iter().all(|line| line == first) {
            return literal(first);
        }
        // In `LIMIT 0/29`, the limit follows the slash.
        let has_key = |key: &str| {
            pieces[0].strip_prefix(key).is_some_and(|rest| !rest.contains(char::is_alphabetic))
        };
        let limit = self
            .shot_limit_from
            .filter(|key| has_key(key))
            .map(|_| pieces[1..].iter().take_while(|it| *it == "/").count());

        let (mut pattern, mut words) =
            (String::new(), if is_alike { "value" } else { "title" }.to_owned());
        for (index, piece) in pieces[..pieces.len() - 1].iter().enumerate() {
            let own = Vec::from_iter(
                piece.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()),
            )
            .join("_");
            words = if own.is_empty() { words } else { own.to_lowercase() };
            let name =
                if limit == Some(index) { "shot_limit".into() } else { own_name(&words, taken) };
            pattern += &format!("{}{{{name}}}", literal(piece));
        }
        pattern + &literal(&pieces[pieces.len() - 1])
    }
}

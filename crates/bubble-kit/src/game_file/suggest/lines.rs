//! Turns the lines around a grid into patterns.

use std::collections::BTreeSet;

use regex_lite::Regex;

use super::values::own_name;
use crate::game_file::TextKeys;
use crate::game_file::pattern::literal;

/// A line with more numbers than this is a heading of columns or other data, and is kept as it is.
const MAX_VALUES: usize = 5;

/// A pattern for each of the lines on one side of a grid, given that line of several levels. `keys` has
/// the separator, and any patterns of the other side.
pub fn patterns(
    lines: &[Vec<&str>],
    keys: &TextKeys,
    shot_limit_from: Option<&str>,
) -> Vec<String> {
    let number = Regex::new(r"(?:\B[-+])?[0-9]+(?:\.[0-9]+)?").expect("the expression is valid");
    let names = keys.before.iter().flatten().flat_map(|line| line.split(['{', '}']));
    let mut taken: BTreeSet<String> = names.map(String::from).collect();
    let is_padding = |c: char| c.is_whitespace() || keys.separator.iter().any(|it| it.contains(c));
    let clean =
        |line: &&str| line.replace('"', "").trim_start().trim_end_matches(is_padding).to_owned();
    let pattern = |samples: &Vec<&str>| {
        let pieces = fixed_pieces(&Vec::from_iter(samples.iter().map(clean)), &number);
        // In `LIMIT 0/29`, the limit follows the slash.
        let rest = shot_limit_from.and_then(|key| pieces[0].strip_prefix(key));
        let slashes = pieces[1..].iter().take_while(|piece| *piece == "/").count();
        let limit = rest.is_some_and(|rest| !rest.contains(char::is_alphabetic)).then_some(slashes);

        let (mut pattern, mut name) = (literal(&pieces[0]), String::from("title"));
        for (index, pair) in pieces.windows(2).enumerate() {
            let words = pair[0].split(|c: char| !c.is_alphabetic()).filter(|it| !it.is_empty());
            name = Some(Vec::from_iter(words).join("_").to_lowercase())
                .filter(|it| !it.is_empty())
                .unwrap_or(name);
            let name = if limit == Some(index) {
                "shot_limit".into()
            } else {
                own_name(&name, &mut taken)
            };
            pattern += &format!("{{{name}}}{}", literal(&pair[1]));
        }
        pattern
    };
    lines.iter().map(pattern).collect()
}

/// The text before, between and after the values of a line. Each number is a value. If the samples differ
/// in more than their numbers, all that follows their common start is one value.
fn fixed_pieces(samples: &[String], number: &Regex) -> Vec<String> {
    let first = &samples[0];
    let skeleton = |line: &str| number.replace_all(line, "0").replace(char::is_whitespace, "");
    if samples.iter().any(|line| skeleton(line) != skeleton(first)) {
        let start = first.split(|c: char| c.is_ascii_digit()).next().unwrap_or_default();
        let ends = start
            .match_indices(|c: char| !c.is_alphabetic())
            .map(|(at, it)| &first[..at + it.len()]);
        let shared = ends.take_while(|start| samples.iter().all(|line| line.starts_with(start)));
        return vec![shared.last().unwrap_or_default().into(), String::new()];
    }
    let pieces = Vec::from_iter(number.split(first).map(String::from));
    let is_constant = pieces.len() > MAX_VALUES + 1 && samples.iter().all(|line| line == first);
    if is_constant { vec![first.clone()] } else { pieces }
}

//! Text with `{placeholders}`: the lines around a grid, and the paths of a game's files.

use regex_lite::{Regex, escape};

use super::Files;
use super::file_text::{Span, file_name};
use super::form::ValueKind;

/// What editors and spreadsheets may add between the words of a line.
const FILLER: &str = "[\\s\u{a0}\"]";

/// A place for one of a level's values.
#[derive(Clone, Debug)]
pub struct Placeholder {
    pub name: String,
    /// A number is filled up with zeros to this many digits.
    pub digits: usize,
}

enum Part {
    Literal(char),
    Value(Placeholder),
}

pub struct Pattern {
    /// The pattern as it was declared.
    pub text: String,
    parts: Vec<Part>,
    regex: Regex,
}

impl Pattern {
    /// The pattern of a line. It also matches the line with other spacing, with quotes, and with
    /// padding fields at its end.
    pub fn of_line(text: &str, separator: &str) -> Result<Self, String> {
        let is_padding = |c: char| c.is_whitespace() || separator.contains(c);
        let parts = parse(text.trim_start().trim_end_matches(is_padding))?;
        let mut regex = format!("^{FILLER}*");
        for (index, part) in parts.iter().enumerate() {
            let is_value = |index: usize| matches!(parts.get(index), Some(Part::Value(_)));
            regex += &match part {
                Part::Value(value) if ValueKind::of(&value.name).is_number() => r"(\S*?)".into(),
                Part::Value(_) => "(.*?)".into(),
                Part::Literal(c) if c.is_alphanumeric() => c.to_string(),
                Part::Literal(' ' | '\t') if is_value(index - 1) => format!("{FILLER}+"),
                Part::Literal(' ' | '\t' | '"') => format!("{FILLER}*"),
                Part::Literal(c) => format!("{FILLER}*{}{FILLER}*", escape(&c.to_string())),
            };
        }
        let padding =
            if separator.is_empty() { String::new() } else { format!("|{}", escape(separator)) };
        Self::new(text, parts, &format!("{regex}(?:{FILLER}{padding})*$"))
    }

    /// The pattern of a path.
    pub fn of_path(text: &str) -> Result<Self, String> {
        let parts = parse(text)?;
        let piece = |part: &Part| match part {
            Part::Literal(c) => Ok(escape(&c.to_string())),
            Part::Value(value) if value.name == "number" => Ok("([0-9]+)".into()),
            Part::Value(value) if value.name == "name" => Ok("([^/]+?)".into()),
            Part::Value(_) => Err("a path can hold only `{number}` and `{name}`"),
        };
        let regex = parts.iter().map(piece).collect::<Result<String, _>>()?;
        Self::new(text, parts, &format!("^{regex}$"))
    }

    fn new(text: &str, parts: Vec<Part>, regex: &str) -> Result<Self, String> {
        let regex = Regex::new(regex).map_err(|_| "the pattern is too long")?;
        Ok(Self { text: text.into(), parts, regex })
    }

    pub fn placeholders(&self) -> impl Iterator<Item = &Placeholder> {
        self.parts
            .iter()
            .filter_map(|part| if let Part::Value(it) = part { Some(it) } else { None })
    }

    /// Whether the pattern has text of its own, other than spaces and `separator`.
    pub fn has_fixed_text(&self, separator: &str) -> bool {
        let is_fixed = |c: char| !c.is_whitespace() && !separator.contains(c);
        self.parts.iter().any(|part| matches!(part, Part::Literal(c) if is_fixed(*c)))
    }

    /// Where each value is in `text`, if that matches.
    pub fn capture(&self, text: &str) -> Option<Vec<(&Placeholder, Span)>> {
        let captures = self.regex.captures(text)?;
        let spans = captures.iter().skip(1).flatten().map(|found| found.range());
        Some(self.placeholders().zip(spans).collect())
    }

    /// The pattern with each placeholder replaced.
    pub fn fill(&self, value: impl Fn(&Placeholder) -> String) -> String {
        let piece = |part: &Part| match part {
            Part::Literal(c) => c.to_string(),
            Part::Value(placeholder) => value(placeholder),
        };
        self.parts.iter().map(piece).collect()
    }
}

/// The pattern that matches only `text`.
pub fn literal(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}")
}

fn parse(mut text: &str) -> Result<Vec<Part>, &'static str> {
    const HELP: &str =
        "a placeholder is like `{name}` or `{number:03}`, and any other brace is doubled";
    let mut parts = Vec::new();
    while let Some(first) = text.chars().next() {
        text = &text[first.len_utf8()..];
        if first == '{' && !text.starts_with('{') {
            let inside;
            (inside, text) = text.split_once('}').ok_or(HELP)?;
            let (name, digits) = inside.split_once(':').unwrap_or((inside, "0"));
            if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || "_-".contains(c)) {
                return Err(HELP);
            }
            let digits = digits.parse::<u8>().or(Err(HELP))?.into();
            parts.push(Part::Value(Placeholder { name: name.into(), digits }));
        } else {
            if "{}".contains(first) {
                text = text.strip_prefix(first).ok_or(HELP)?;
            }
            parts.push(Part::Literal(first));
        }
    }
    Ok(parts)
}

impl Files {
    /// Whether this is one of the game's level files. A path with no folder is compared by name alone.
    pub fn matches(&self, path: &str) -> bool {
        let own = |declared| if path.contains('/') { declared } else { file_name(declared) };
        match self {
            Self::Pattern(text) => {
                Pattern::of_path(own(text)).is_ok_and(|it| it.capture(path).is_some())
            }
            Self::List(paths) => paths.iter().any(|listed| own(listed) == path),
        }
    }

    /// The paths of the level files. `list` gives the names in a folder, whose path is empty or ends in `/`.
    pub fn expand(&self, list: impl Fn(&str) -> Vec<String>) -> Vec<String> {
        let text = match self {
            Self::List(paths) => return paths.clone(),
            Self::Pattern(text) => text,
        };
        let mut paths = vec![String::new()];
        for (index, step) in
            text.split('/').filter_map(|step| Pattern::of_path(step).ok()).enumerate()
        {
            let children = |parent: &String| {
                let folder = if index == 0 { String::new() } else { format!("{parent}/") };
                let mut names = vec![step.fill(|_| String::new())];
                if step.placeholders().next().is_some() {
                    names = list(&folder);
                    names.retain(|name| !name.starts_with('.') && step.capture(name).is_some());
                    names.sort();
                }
                names.into_iter().map(move |name| format!("{folder}{name}"))
            };
            paths = paths.iter().flat_map(children).collect();
        }
        paths
    }
}

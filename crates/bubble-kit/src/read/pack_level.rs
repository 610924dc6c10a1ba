//! One element of a pack's `levels`.

use bubble_core::Rules;
use serde::{Deserialize, Deserializer, de};
use serde_json::Value;
use serde_json::value::RawValue;

use super::board::{BoardLine, BoardText, HEADER_HELP};
use super::item::WrittenLevel;
use super::json::{self, Node};
use super::pack::{keys_other_than, misplaced_rule};
use super::{Item, LevelItem};
use crate::Level;
use crate::diagnostic::{Diagnostic, Severity, Source};
use crate::level::Tuning;
use crate::level::rules::{self, Changes, RULES};
use crate::wording::excerpt;

const KEYS: [&str; 4] = ["name", "rules", "board", "tuning"];
const BOARD_HELP: &str =
    r#"a board is a string for each line, as in `"board": ["12x4 alternating", "r r . g"]`"#;

/// Reads one element of a pack's `levels`.
impl<'de> Deserialize<'de> for Level {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // A `Value` would round the user's numbers, and sort their keys.
        let json = Box::<RawValue>::deserialize(deserializer)?;
        let source = Source::new(json.get().as_bytes());
        let parsed = parse(&source, Node::new(json.get()));
        parsed.map(|(level, _)| level).map_err(|fault| de::Error::custom(fault.cause))
    }
}

/// The level or its first fault, and any note on it.
pub fn read<'a>(
    source: &'a Source<'a>,
    json: Node<'a>,
    number: u64,
) -> (Item<'a>, Option<Diagnostic>) {
    let members = Vec::from_iter(json.members());
    let name = value_of("name", &members).and_then(|name| json::string(name.text));
    let note = misplaced_rule(source, &members, &["rule", "Rules"]).or_else(|| {
        let json = value_of("tuning", &members).filter(|&json| parse_tuning(json).is_none())?;
        let cause = "this `tuning` is not a target, and is kept as a key of your own";
        Some(source.error_at(json.start, cause, Tuning::HELP).with_severity(Severity::Note))
    });
    let item = match parse(source, json) {
        Ok((level, board)) => {
            Item::Level(LevelItem { number, level, written: WrittenLevel::Board(board) })
        }
        Err(fault) => Item::Diagnostic(fault.in_level(number, name.as_deref())),
    };
    (item, note.map(|note| note.in_level(number, name.as_deref())))
}

/// A key that is `null` counts as left out.
fn value_of<'a>(name: &str, members: &[Node<'a>]) -> Option<Node<'a>> {
    members.iter().copied().find(|member| member.name() == name && member.text != "null")
}

fn parse<'a>(source: &'a Source<'a>, json: Node<'a>) -> Result<(Level, BoardText<'a>), Diagnostic> {
    if !json.text.starts_with('{') {
        let help = r#"write it like `{"board": ["12x4 alternating", "r r . g"]}`"#;
        return Err(source.error_at(json.start, "a level must be an object", help));
    }
    let members = &json.unique_members(source)?;
    let name = value_of("name", members).map(|name| {
        json::string(name.text).map(String::from).ok_or_else(|| {
            source.error_at(name.start, "`name` must be a string", "put it in double quotes")
        })
    });
    let name = name.transpose()?;
    let rules = value_of("rules", members)
        .map_or(Ok(Rules::default()), |json| parse_rules(source, json))?;
    let board = value_of("board", members);
    let board = board_text(
        source,
        board.ok_or_else(|| source.error_at(json.start, "it has no `board`", BOARD_HELP))?,
    )?;
    let mut level = board.parse()?;
    level.name = name;
    level.rules = rules;
    level.tuning = value_of("tuning", members).and_then(parse_tuning);
    // Older packs may use the key `tuning` for something else.
    let is_users = level.tuning.is_none() && value_of("tuning", members).is_some();
    let ours = if is_users { &KEYS[..3] } else { &KEYS };
    level.user_keys = keys_other_than(ours, members.iter().copied());
    Ok((level, board))
}

fn parse_tuning(json: Node<'_>) -> Option<Tuning> {
    json.text.starts_with('{').then(|| serde_json::from_str(json.text).ok())?
}

fn parse_rules(source: &Source<'_>, json: Node<'_>) -> Result<Rules, Diagnostic> {
    if !json.text.starts_with('{') {
        let help = r#"write it like `"rules": {"may_swap": true}`, or leave it out"#;
        return Err(source.error_at(json.start, "`rules` must be an object", help));
    }
    let mut changes = Changes::default();
    for member in json.unique_members(source)? {
        let rule = rules::find(&member.name()).ok_or_else(|| unknown_rule(source, member))?;
        // The table of specials is an object of objects.
        for inner in member.unique_members(source)? {
            inner.unique_members(source)?;
        }
        // No rule takes an array, so one stands in for JSON that no `Value` can hold, such as 1e999.
        let value = serde_json::from_str(member.text).unwrap_or(Value::Array(Vec::new()));
        changes.set(rule, value.clone()).ok_or_else(|| {
            let default = rule.default_value();
            let help = format!("correct it, or leave it out for the default, {default}");
            source.error_at(member.start, rule.error(&value), help)
        })?;
    }
    Ok(changes.to_rules())
}

fn unknown_rule(source: &Source<'_>, member: Node<'_>) -> Diagnostic {
    /// How alike two names must be, from 0 to 1, for one to be offered in place of the other.
    const MIN_LIKENESS: f64 = 0.6;
    let name = excerpt(&member.name());
    let keys = RULES.each_ref().map(|rule| rule.key);
    let likeness = |key: &str| strsim::sorensen_dice(key, &name.to_lowercase());
    let nearest = keys.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let help = match nearest.filter(|key| likeness(key) >= MIN_LIKENESS) {
        Some(key) => format!("did you mean `{key}`? A key of your own goes beside `rules`"),
        None => format!("the rules are {}; a key of your own goes beside `rules`", keys.join(", ")),
    };
    source.error_at(member.key_start(), format!("there is no rule `{name}`"), help)
}

fn board_text<'a>(source: &'a Source<'a>, json: Node<'a>) -> Result<BoardText<'a>, Diagnostic> {
    if !json.text.starts_with('[') {
        return Err(source.error_at(json.start, "`board` must be an array", BOARD_HELP));
    }
    let mut board: Option<BoardText<'_>> = None;
    for line in json.children() {
        let text = json::string(line.text).filter(|text| !text.contains(['\n', '\r']));
        let not_a_line =
            || source.error_at(line.start, "this is not a string of one line", BOARD_HELP);
        let line = BoardLine {
            start: line.start,
            text: text.ok_or_else(not_a_line)?,
            json: Some(line.text),
        };
        match &mut board {
            _ if line.text.trim().is_empty() => {}
            Some(board) => board.push(line),
            None => board = Some(BoardText::new(source, line)),
        }
    }
    board.ok_or_else(|| source.error_at(json.start, "the board has no header", HEADER_HELP))
}

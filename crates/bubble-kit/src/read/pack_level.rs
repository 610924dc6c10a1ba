//! One element of a pack's `levels`.

use std::ops::ControlFlow;

use bubble_core::Rules;
use serde::{Deserialize, Deserializer, de};
use serde_json::Value;
use serde_json::value::RawValue;

use super::board::{BoardLine, BoardText, HEADER_HELP};
use super::item::WrittenLevel;
use super::json::{self, Member, check_unique};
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
        let (json, source) = (json.get(), Source::new(json.get().as_bytes()));
        let parsed = parse(&source, json, &json::members(json).0);
        parsed.map(|(level, _)| level).map_err(|fault| de::Error::custom(fault.cause))
    }
}

/// The level or its first fault, and any note on it. `json` has no syntax error.
pub fn read<'a>(
    source: &'a Source<'a>,
    json: &'a str,
    number: u64,
) -> (Item<'a>, Option<Diagnostic>) {
    let (members, _) = json::members(json);
    let name = value_of("name", &members).and_then(json::string);
    let note = misplaced_rule(source, &members, &["rule", "Rules"]).or_else(|| {
        let json = value_of("tuning", &members).filter(|json| parse_tuning(json).is_none())?;
        let cause = "this `tuning` is not a target, and is kept as a key of your own";
        Some(source.error(json, cause, Tuning::HELP).with_severity(Severity::Note))
    });
    let item = match parse(source, json, &members) {
        Ok((level, board)) => {
            Item::Level(LevelItem { number, level, written: WrittenLevel::Board(board) })
        }
        Err(fault) => Item::Diagnostic(fault.in_level(number, name.as_deref())),
    };
    (item, note.map(|note| note.in_level(number, name.as_deref())))
}

/// A key that is `null` counts as left out.
fn value_of<'a>(name: &str, members: &[Member<'a>]) -> Option<&'a str> {
    members
        .iter()
        .find(|member| member.name == name && member.value != "null")
        .map(|found| found.value)
}

fn parse<'a>(
    source: &'a Source<'a>,
    json: &'a str,
    members: &[Member<'a>],
) -> Result<(Level, BoardText<'a>), Diagnostic> {
    if !json.starts_with('{') {
        let help = r#"write it like `{"board": ["12x4 alternating", "r r . g"]}`"#;
        return Err(source.error(json, "a level must be an object", help));
    }
    check_unique(source, members)?;
    if let Some(name) = value_of("name", members).filter(|name| json::string(name).is_none()) {
        return Err(source.error(name, "`name` must be a string", "put it in double quotes"));
    }
    let rules = value_of("rules", members)
        .map_or(Ok(Rules::default()), |json| parse_rules(source, json))?;
    let board = value_of("board", members);
    let board = board_text(
        source,
        board.ok_or_else(|| source.error(json, "it has no `board`", BOARD_HELP))?,
    )?;
    let mut level = board.parse()?;
    level.name = value_of("name", members).and_then(json::string).map(String::from);
    level.rules = rules;
    level.tuning = value_of("tuning", members).and_then(parse_tuning);
    // Older packs may use the key `tuning` for something else.
    let is_users = level.tuning.is_none() && value_of("tuning", members).is_some();
    let ours = if is_users { &KEYS[..3] } else { &KEYS };
    level.user_keys = keys_other_than(ours, members);
    Ok((level, board))
}

fn parse_tuning(json: &str) -> Option<Tuning> {
    json.starts_with('{').then(|| serde_json::from_str(json).ok())?
}

fn parse_rules(source: &Source<'_>, json: &str) -> Result<Rules, Diagnostic> {
    if !json.starts_with('{') {
        let help = r#"write it like `"rules": {"may_swap": true}`, or leave it out"#;
        return Err(source.error(json, "`rules` must be an object", help));
    }
    let (members, _) = json::members(json);
    check_unique(source, &members)?;
    let mut changes = Changes::default();
    for member in &members {
        let rule = rules::find(&member.name).ok_or_else(|| unknown_rule(source, member))?;
        // The table of specials is an object of objects.
        let inner = json::members(member.value).0;
        check_unique(source, &inner)?;
        inner.iter().try_for_each(|it| check_unique(source, &json::members(it.value).0))?;
        // No rule takes an array, so one stands in for JSON that no `Value` can hold, such as 1e999.
        let value = serde_json::from_str(member.value).unwrap_or(Value::Array(Vec::new()));
        changes.set(rule, value.clone()).ok_or_else(|| {
            let default = rule.default_value();
            let help = format!("correct it, or leave it out for the default, {default}");
            source.error(member.value, rule.error(&value), help)
        })?;
    }
    Ok(changes.to_rules())
}

fn unknown_rule(source: &Source<'_>, member: &Member<'_>) -> Diagnostic {
    /// How alike two names must be, from 0 to 1, for one to be offered in place of the other.
    const MIN_LIKENESS: f64 = 0.6;
    let name = excerpt(&member.name);
    let keys = RULES.each_ref().map(|rule| rule.key);
    let likeness = |key: &str| strsim::sorensen_dice(key, &name.to_lowercase());
    let nearest = keys.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let help = match nearest.filter(|key| likeness(key) >= MIN_LIKENESS) {
        Some(key) => format!("did you mean `{key}`? A key of your own goes beside `rules`"),
        None => format!("the rules are {}; a key of your own goes beside `rules`", keys.join(", ")),
    };
    source.error(member.key, format!("there is no rule `{name}`"), help)
}

fn board_text<'a>(source: &'a Source<'a>, json: &'a str) -> Result<BoardText<'a>, Diagnostic> {
    if !json.starts_with('[') {
        return Err(source.error(json, "`board` must be an array", BOARD_HELP));
    }
    let mut board: Option<BoardText<'_>> = None;
    let stray = json::for_each_element(json, |json| {
        let Some(text) = json::string(json).filter(|text| !text.contains(['\n', '\r'])) else {
            return ControlFlow::Break(json);
        };
        match &mut board {
            _ if text.trim().is_empty() => {}
            Some(board) => board.push(BoardLine::Quoted { json, text }),
            None => board = Some(BoardText::new(source, BoardLine::Quoted { json, text })),
        }
        ControlFlow::Continue(())
    });
    match stray {
        ControlFlow::Break(json) => {
            Err(source.error(json, "this is not a string of one line", BOARD_HELP))
        }
        _ => board.ok_or_else(|| source.error(json, "the board has no header", HEADER_HELP)),
    }
}

//! One element of a pack's `levels`.

use std::ops::ControlFlow;

use bubble_core::Rules;

use super::board::{BoardText, HEADER_HELP, Line};
use super::json::{self, Member};
use super::pack::{check_unique, keys_other_than, misplaced_rule};
use super::{Entry, Item, Problem};
use crate::Level;
use crate::level::rules::{self, Changes, RULES};
use crate::wording::excerpt;

const KEYS: [&str; 3] = ["name", "rules", "board"];
const BOARD_HELP: &str =
    r#"a board is a string for each line, as in `"board": ["12x4 alternating", "r r . g"]`"#;

/// The level that `json` holds, or what is wrong with it.
pub fn parse_level(json: &str) -> Result<Level, String> {
    match read(json, 1).0 {
        Item::Level(entry) => Ok(entry.level),
        Item::Problem(fault) => Err(fault.cause),
    }
}

/// The level or its first fault, and any note on it. `json` has no syntax error.
pub fn read(json: &str, number: u64) -> (Item<'_>, Option<Problem<'_>>) {
    let (members, _) = json::members(json);
    let name = value_of("name", &members).and_then(json::string).map(String::from);
    let note = misplaced_rule(&members, &["rule", "Rules"]);
    let note = note.map(|note| note.in_level(number, name.clone()));
    let item = match parse(json, &members) {
        Ok((mut level, source)) => {
            level.name = name;
            Item::Level(Entry { number, level, source })
        }
        Err(fault) => Item::Problem(fault.in_level(number, name)),
    };
    (item, note)
}

/// A key that is `null` counts as left out.
fn value_of<'a>(name: &str, members: &[Member<'a>]) -> Option<&'a str> {
    members
        .iter()
        .find(|member| member.name == name && member.value != "null")
        .map(|found| found.value)
}

fn parse<'a>(json: &'a str, members: &[Member<'a>]) -> Result<(Level, BoardText<'a>), Problem<'a>> {
    if !json.starts_with('{') {
        let help = r#"write it like `{"board": ["12x4 alternating", "r r . g"]}`"#;
        return Err(Problem::fault(json, "a level must be an object", help));
    }
    check_unique(members)?;
    if let Some(name) = value_of("name", members).filter(|name| json::string(name).is_none()) {
        return Err(Problem::fault(name, "`name` must be a string", "put it in double quotes"));
    }
    let rules = value_of("rules", members).map_or(Ok(Rules::default()), parse_rules)?;
    let board = value_of("board", members);
    let source =
        board_text(board.ok_or_else(|| Problem::fault(json, "it has no `board`", BOARD_HELP))?)?;
    let mut level = source.parse()?;
    level.rules = rules;
    level.user_keys = keys_other_than(&KEYS, members);
    Ok((level, source))
}

fn parse_rules(json: &str) -> Result<Rules, Problem<'_>> {
    if !json.starts_with('{') {
        let help = r#"write it like `"rules": {"may_swap": true}`, or leave it out"#;
        return Err(Problem::fault(json, "`rules` must be an object", help));
    }
    let (members, _) = json::members(json);
    check_unique(&members)?;
    let mut changes = Changes::default();
    for member in &members {
        let rule = rules::find(&member.name).ok_or_else(|| unknown_rule(member))?;
        json::scalar(member.value).and_then(|value| changes.set(rule, value)).ok_or_else(|| {
            let default = rule.default_value();
            let help = format!("correct it, or leave it out for the default, {default}");
            Problem::fault(member.value, format!("`{}` must be {}", rule.key, rule.takes()), help)
        })?;
    }
    Ok(changes.to_rules())
}

fn unknown_rule<'a>(member: &Member<'a>) -> Problem<'a> {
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
    Problem::fault(member.key, format!("there is no rule `{name}`"), help)
}

fn board_text(json: &str) -> Result<BoardText<'_>, Problem<'_>> {
    if !json.starts_with('[') {
        return Err(Problem::fault(json, "`board` must be an array", BOARD_HELP));
    }
    let mut source: Option<BoardText<'_>> = None;
    let stray = json::for_each_element(json, |json| {
        let Some(text) = json::string(json).filter(|text| !text.contains(['\n', '\r'])) else {
            return ControlFlow::Break(json);
        };
        match &mut source {
            _ if text.trim().is_empty() => {}
            Some(source) => source.push(Line::Quoted { json, text }),
            None => source = Some(BoardText::new(Line::Quoted { json, text })),
        }
        ControlFlow::Continue(())
    });
    match stray {
        ControlFlow::Break(json) => {
            Err(Problem::fault(json, "this is not a string of one line", BOARD_HELP))
        }
        _ => source.ok_or_else(|| Problem::fault(json, "the board has no header", HEADER_HELP)),
    }
}

//! Changes shot limits and targets in a pack's text, and no other byte.

use std::ops::ControlFlow;

use serde_json::{Value, json};

use crate::Level;
use crate::diagnostic::offset_in;
use crate::read::json::{for_each_element, members};

/// Gives some levels of a pack the shot limit and the target of their tuned versions. `tuned` has the
/// index of each such level, in rising order.
///
/// Returns `None` unless the result holds exactly those levels. That happens if the pack was edited
/// after they were read, or if a level uses the key `tuning` for something else.
pub fn rewrite_pack(text: &str, tuned: &[(usize, Level)]) -> Option<String> {
    let mut levels = Vec::new();
    let _ = for_each_element(member(text.trim_start_matches('\u{feff}'), "levels")?, |json| {
        levels.push(json);
        ControlFlow::<()>::Continue(())
    });
    let (mut output, mut copied) = (String::new(), 0);
    for (index, level) in tuned {
        let (old, start) = levels.get(*index).map(|&json| (json, offset_in(text, json)))?;
        output += text.get(copied..start)?;
        output += &rewrite_level(old, level)?;
        copied = start + old.len();
    }
    Some(output + &text[copied..])
}

fn rewrite_level(json: &str, new: &Level) -> Option<String> {
    let values = |level: &Level| {
        [
            (["rules", "shot_limit"], json!(level.rules.shot_limit)),
            (["tuning", "bot"], json!(level.tuning.map(|tuning| tuning.bot))),
            (["tuning", "win_rate"], json!(level.tuning.map(|tuning| tuning.win_rate))),
        ]
    };
    let pairs = values(&serde_json::from_str(json).ok()?).into_iter().zip(values(new));
    let changed = pairs.filter(|(old, new)| old != new);
    let json = changed.fold(json.to_owned(), |json, (_, (path, value))| set(&json, &path, &value));
    (serde_json::from_str::<Level>(&json).ok()? == *new).then_some(json)
}

fn member<'a>(object: &'a str, key: &str) -> Option<&'a str> {
    members(object).0.into_iter().find(|member| member.name == key).map(|member| member.value)
}

/// Returns `json` with `value` at `path`. A new member goes last, and is indented like the one before
/// it. Where the path meets something that is not an object, such as `null`, that is replaced.
fn set(json: &str, path: &[&str], value: &Value) -> String {
    let Some((key, rest)) = path.split_first() else { return value.to_string() };
    if let Some(old) = member(json, key) {
        let start = offset_in(json, old);
        return [&json[..start], &set(old, rest, value), &json[start + old.len()..]].concat();
    }
    let added = format!("\"{key}\": {}", set("null", rest, value));
    let Some(last) = members(json).0.pop() else { return format!("{{{added}}}") };
    let before = &json[..offset_in(json, last.key)];
    let indent = Some(&before[before.trim_end().len()..]).filter(|indent| !indent.is_empty());
    let (start, end) = json.split_at(offset_in(json, last.value) + last.value.len());
    format!("{start},{}{added}{end}", indent.unwrap_or(" "))
}

//! Edits a pack's text in place, so that the user's own formatting is kept.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::read::json::Node;
use crate::wording::clean_json;
use crate::{Level, Pack};

/// Inserts the levels of `new` after the last level in `text`, and those of its own keys that `text`
/// lacks before `levels`. Returns `None` unless `text` is a pack.
pub fn append_to_pack(text: &str, new: &Pack) -> Option<String> {
    /// The text from just after the `[` of an array to the end of its last element.
    fn contents(array: Node<'_>) -> Option<&str> {
        Some(array.text.strip_prefix('[')?.strip_suffix(']')?.trim_end())
    }
    let (pack, new_text) = (Node::new(text), new.to_string());
    let levels = pack.member("levels")?;
    let (old, added) = (contents(levels)?, contents(Node::new(&new_text).member("levels")?)?);
    let comma = if old.is_empty() || added.is_empty() { "" } else { "," };
    let added = added.replace('\n', if text.contains("\r\n") { "\r\n" } else { "\n" });

    let (key, end) = (levels.key_start(), levels.start + 1 + old.len());
    let indent = &text[text[..key].trim_end().len()..key];
    let taken = BTreeSet::from_iter(pack.members().map(Node::name));
    let keys = new.user_keys.iter().filter(|&(name, _)| !taken.contains(name));
    let keys = keys.map(|(name, json)| clean_json(&format!("{}: {json},", json!(name))) + indent);
    Some(
        [&text[..key], &String::from_iter(keys), &text[key..end], comma, &added, &text[end..]]
            .concat(),
    )
}

/// Gives some levels of a pack the shot limit and the target of their tuned versions. `tuned` has the
/// index of each such level, in rising order.
///
/// Returns `None` unless the result holds exactly those levels. That happens if the pack was edited
/// after they were read, or if a level uses the key `tuning` for something else.
pub fn rewrite_pack(text: &str, tuned: &[(usize, Level)]) -> Option<String> {
    let levels = Vec::from_iter(Node::new(text).member("levels")?.children());
    let (mut output, mut copied) = (String::new(), 0);
    for (index, level) in tuned {
        let old = levels.get(*index)?;
        output += text.get(copied..old.start)?;
        output += &rewrite_level(old.text, level)?;
        copied = old.span().end;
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

/// Returns `json` with `value` at `path`. A new member goes last, and is indented like the one before
/// it. Where the path meets something that is not an object, such as `null`, that is replaced.
fn set(json: &str, path: &[&str], value: &Value) -> String {
    let Some((key, rest)) = path.split_first() else { return value.to_string() };
    if let Some(old) = Node::new(json).member(key) {
        return [&json[..old.start], &set(old.text, rest, value), &json[old.span().end..]].concat();
    }
    let added = format!("\"{key}\": {}", set("null", rest, value));
    let Some(last) = Node::new(json).members().last() else { return format!("{{{added}}}") };
    let before = &json[..last.key_start()];
    let indent = Some(&before[before.trim_end().len()..]).filter(|indent| !indent.is_empty());
    let (start, end) = json.split_at(last.span().end);
    format!("{start},{}{added}{end}", indent.unwrap_or(" "))
}

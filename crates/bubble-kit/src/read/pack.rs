//! The top of a pack: `version` and `levels`.

use std::ops::ControlFlow;

use super::board::starts_with_size;
use super::json::{self, Member};
use super::{Item, pack_level, utf8_prefix};
use crate::diagnostic::{Diagnostic, Severity, Source, offset_in};
use crate::level::rules::{RULES, whole_number};
use crate::level::{PACK_VERSION, UserKeys};

const KEYS: [&str; 2] = ["version", "levels"];
const SHAPE: &str =
    r#"a pack is like `{"version": 1, "levels": [{"board": ["12x4 alternating", "r r . g"]}]}`"#;

/// Whether the text, which may be damaged or cut short, has a `board` that starts with a size, or is
/// a pack with no level. Other games' files have `levels` and `board` too.
pub fn is_pack(text: &[u8]) -> bool {
    let parts = || text.split(|byte| b"\"'".contains(byte)).map(String::from_utf8_lossy);
    let has = |key: &str| parts().any(|part| part == key);
    let mut pairs = parts().zip(parts().skip(2));
    let is_empty_array =
        |part: &str| part.split_whitespace().collect::<String>().starts_with(":[]");
    pairs.any(|(key, first_line)| key == "board" && starts_with_size(&first_line))
        || has("version")
            && parts()
                .zip(parts().skip(1))
                .any(|(key, rest)| key == "levels" && is_empty_array(&rest))
}

pub fn read<B>(
    source: &Source<'_>,
    each: &mut impl FnMut(Item<'_>) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let (text, bad_byte) = utf8_prefix(source);
    if text.trim_start().starts_with('[') {
        let cause = "this JSON is an array, so it is not a pack";
        return each(Item::Diagnostic(source.error(text.trim_start(), cause, shape_or_import())));
    }
    let (members, syntax_error) = json::members(text);
    let last_fault =
        bad_byte.or(syntax_error.map(|error| json::syntax_error(source, text, &error)));
    let levels = match levels(source, text, &members, last_fault.is_none()) {
        Ok(levels) => levels,
        Err(fault) => return each(Item::Diagnostic(last_fault.unwrap_or(fault))),
    };

    let mut note = misplaced_rule(source, &members, &["rules"]);
    let (mut number, mut has_noted) = (0, false);
    let mut after_last_level = &levels[1..];
    json::for_each_element(levels, |json| {
        after_last_level = &levels[offset_in(levels, json) + json.len()..];
        number += 1;
        let (item, level_note) = pack_level::read(source, json, number);
        if let Some(note) = note.take().or(level_note).filter(|_| !has_noted) {
            has_noted = true;
            each(Item::Diagnostic(note))?;
        }
        each(item)
    })?;

    each(Item::Diagnostic(match last_fault {
        Some(fault) if is_in_next_level(source, &fault, after_last_level) => {
            fault.in_level(number + 1, None)
        }
        Some(fault) => fault,
        None if number == 0 => source.warning(levels, "the pack has no level", SHAPE),
        None => return ControlFlow::Continue(()),
    }))
}

fn shape_or_import() -> String {
    format!("{SHAPE}; `bubble-cli import` makes one from another game's grid")
}

/// Whether `fault` is inside the object that comes next in `levels`.
fn is_in_next_level(source: &Source<'_>, fault: &Diagnostic, rest_of_levels: &str) -> bool {
    let next = rest_of_levels.trim_start().trim_start_matches(',').trim_start();
    next.starts_with('{')
        && (fault.line, fault.column) > source.locate(offset_in(source.text, next))
}

/// The text of `levels`. In a pack that is not whole, `version` may lie beyond the damage.
fn levels<'a>(
    source: &Source<'_>,
    text: &'a str,
    members: &[Member<'a>],
    is_whole: bool,
) -> Result<&'a str, Diagnostic> {
    let find = |name| members.iter().find(|member| member.name == name).map(|member| member.value);
    let start = text.trim_start();
    json::check_unique(source, members)?;
    if let Some(json) = find("version") {
        check_version(source, json)?;
    }
    match find("levels") {
        None if find("board").is_some() => {
            Err(source.error(start, "this level is not inside a pack's `levels`", SHAPE))
        }
        None => Err(source.error(
            start,
            "this JSON has no `levels`, so it is not a pack",
            shape_or_import(),
        )),
        Some(json) if !json.starts_with('[') => {
            Err(source.error(json, "`levels` must be an array", SHAPE))
        }
        Some(_) if is_whole && find("version").is_none() => {
            Err(source.error(start, "the pack has no `version`", "add `\"version\": 1`"))
        }
        Some(json) => Ok(json),
    }
}

fn check_version(source: &Source<'_>, json: &str) -> Result<(), Diagnostic> {
    match json::scalar(json).as_ref().and_then(whole_number) {
        Some(1..=PACK_VERSION) => Ok(()),
        Some(version @ 1..) => Err(source.error(
            json,
            format!("the pack is of version {version}, and this release reads only {PACK_VERSION}"),
            "use a newer release; or, if you meant your own version, give that another key",
        )),
        _ => {
            Err(source.error(json, "this is not the number of a version", "write `\"version\": 1`"))
        }
    }
}

/// A note on the first of the user's keys that has the name of a rule, or one of `other_names`.
pub fn misplaced_rule(
    source: &Source<'_>,
    members: &[Member<'_>],
    other_names: &[&str],
) -> Option<Diagnostic> {
    let names = || RULES.iter().map(|rule| rule.key).chain(other_names.iter().copied());
    let member = members.iter().find(|member| names().any(|name| name == member.name))?;
    let cause = format!("`{}` has no effect here, and is kept as a key of your own", member.name);
    let help = "a rule counts only inside a level's `rules`";
    Some(source.error(member.key, cause, help).with_severity(Severity::Note))
}

pub fn user_keys(source: &Source<'_>) -> UserKeys {
    match json::members(utf8_prefix(source).0) {
        (members, None) => keys_other_than(&KEYS, &members),
        (_, Some(_)) => UserKeys::default(),
    }
}

pub fn keys_other_than(ours: &[&str], members: &[Member<'_>]) -> UserKeys {
    let theirs = members.iter().filter(|member| !ours.contains(&&*member.name));
    UserKeys(theirs.map(|member| (member.name.to_string(), member.value.into())).collect())
}

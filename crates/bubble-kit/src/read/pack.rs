//! The top of a pack: `version` and `levels`.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use super::header::starts_with_size;
use super::json::{self, Member};
use super::{Item, Problem, offset_in, pack_level, utf8_prefix};
use crate::diagnostic::Severity;
use crate::level::rules::{RULES, whole_number};
use crate::level::{PACK_VERSION, UserKeys};
use crate::wording::excerpt;

const KEYS: [&str; 2] = ["version", "levels"];
const SHAPE: &str =
    r#"a pack is like `{"version": 1, "levels": [{"board": ["12x4 alternating", "r r . g"]}]}`"#;

/// Whether the text, which may be damaged or cut short, has `levels` and a board's header in a string.
/// Other games' files have `levels` too.
pub fn is_pack(text: &[u8]) -> bool {
    let strings = || text.split(|&byte| byte == b'"').filter_map(|part| str::from_utf8(part).ok());
    strings().any(|string| string == "levels") && strings().any(starts_with_size)
}

pub fn read<'a, B>(
    bytes: &'a [u8],
    each: &mut impl FnMut(Item<'a>) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let (text, bad_byte) = utf8_prefix(bytes);
    if text.trim_start().starts_with('[') {
        let cause = "this JSON is an array, so it is not a pack";
        return each(Item::Problem(Problem::fault(text.trim_start(), cause, shape_or_import())));
    }
    let (members, syntax_fault) = json::members(text);
    let last_fault = bad_byte.or(syntax_fault);
    let levels = match levels(text, &members, last_fault.is_none()) {
        Ok(levels) => levels,
        Err(fault) => return each(Item::Problem(last_fault.unwrap_or(fault))),
    };

    let mut note = misplaced_rule(&members, &["rules"]);
    let (mut number, mut has_noted) = (0, false);
    let mut after_last_level = &levels[1..];
    json::for_each_element(levels, |json| {
        after_last_level = &levels[offset_in(levels, json) + json.len()..];
        number += 1;
        let (item, level_note) = pack_level::read(json, number);
        if let Some(note) = note.take().or(level_note).filter(|_| !has_noted) {
            has_noted = true;
            each(Item::Problem(note))?;
        }
        each(item)
    })?;

    each(Item::Problem(match last_fault {
        Some(fault) if is_in_level(fault.place, after_last_level) => {
            fault.in_level(number + 1, None)
        }
        Some(fault) => fault,
        None if number == 0 => Problem {
            severity: Severity::Warning,
            ..Problem::fault(levels, "the pack has no level", SHAPE)
        },
        None => return ControlFlow::Continue(()),
    }))
}

fn shape_or_import() -> String {
    format!("{SHAPE}; `bubble-cli import` makes one from another game's grid")
}

/// Whether `place` is inside the object that comes next in `levels`.
fn is_in_level(place: &[u8], rest_of_levels: &str) -> bool {
    let next = rest_of_levels.trim_start().trim_start_matches(',').trim_start();
    next.starts_with('{') && offset_in(next, place) > 0
}

/// The text of `levels`. In a pack that is not whole, `version` may lie beyond the damage.
fn levels<'a>(
    text: &'a str,
    members: &[Member<'a>],
    is_whole: bool,
) -> Result<&'a str, Problem<'a>> {
    let find = |name| members.iter().find(|member| member.name == name).map(|member| member.value);
    let start = text.trim_start();
    check_unique(members)?;
    if let Some(json) = find("version") {
        check_version(json)?;
    }
    match find("levels") {
        None if find("board").is_some() => {
            Err(Problem::fault(start, "this level is not inside a pack's `levels`", SHAPE))
        }
        None => Err(Problem::fault(
            start,
            "this JSON has no `levels`, so it is not a pack",
            shape_or_import(),
        )),
        Some(json) if !json.starts_with('[') => {
            Err(Problem::fault(json, "`levels` must be an array", SHAPE))
        }
        Some(_) if is_whole && find("version").is_none() => {
            Err(Problem::fault(start, "the pack has no `version`", "add `\"version\": 1`"))
        }
        Some(json) => Ok(json),
    }
}

fn check_version(json: &str) -> Result<(), Problem<'_>> {
    match json::scalar(json).as_ref().and_then(whole_number) {
        Some(1..=PACK_VERSION) => Ok(()),
        Some(version @ 1..) => Err(Problem::fault(
            json,
            format!("the pack is of version {version}, and this release reads only {PACK_VERSION}"),
            "use a newer release; or, if you meant your own version, give that another key",
        )),
        _ => Err(Problem::fault(
            json,
            "this is not the number of a version",
            "write `\"version\": 1`",
        )),
    }
}

/// Parsers differ on which of two equal keys counts.
pub fn check_unique<'a>(members: &[Member<'a>]) -> Result<(), Problem<'a>> {
    let mut seen = BTreeSet::new();
    members.iter().find(|member| !seen.insert(&member.name)).map_or(Ok(()), |twin| {
        let cause = format!("`{}` is given twice", excerpt(&twin.name));
        Err(Problem::fault(twin.key, cause, "keep one of the two"))
    })
}

/// A note on the first of the user's keys that has the name of a rule, or one of `other_names`.
pub fn misplaced_rule<'a>(members: &[Member<'a>], other_names: &[&str]) -> Option<Problem<'a>> {
    let names = || RULES.iter().map(|rule| rule.key).chain(other_names.iter().copied());
    let member = members.iter().find(|member| names().any(|name| name == member.name))?;
    let cause = format!("`{}` has no effect here, and is kept as a key of your own", member.name);
    let help = "a rule counts only inside a level's `rules`";
    Some(Problem { severity: Severity::Note, ..Problem::fault(member.key, cause, help) })
}

pub fn user_keys(bytes: &[u8]) -> UserKeys {
    match json::members(utf8_prefix(bytes).0) {
        (members, None) => keys_other_than(&KEYS, &members),
        (_, Some(_)) => UserKeys::default(),
    }
}

pub fn keys_other_than(ours: &[&str], members: &[Member<'_>]) -> UserKeys {
    let theirs = members.iter().filter(|member| !ours.contains(&&*member.name));
    UserKeys(theirs.map(|member| (member.name.to_string(), member.value.into())).collect())
}

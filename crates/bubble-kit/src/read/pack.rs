//! The top of a pack: `version` and `levels`.

use std::ops::ControlFlow;

use super::board::starts_with_size;
use super::json::{self, Node};
use super::{Item, pack_level, utf8_prefix};
use crate::diagnostic::{Diagnostic, Severity, Source};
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
        let (start, cause) = (Node::new(text).start, "this JSON is an array, so it is not a pack");
        return each(Item::Diagnostic(source.error_at(start, cause, shape_or_import())));
    }
    // The levels that stand before any damage are still read.
    let syntax_error = json::syntax_error(text);
    let pack = Node::new(&text[..syntax_error.as_ref().map_or(text.len(), |fault| fault.offset)]);
    let mut damage = bad_byte.or(syntax_error.map(|fault| fault.in_source(source)));
    let checked = pack
        .unique_members(source)
        .and_then(|members| Ok((levels(source, pack.start, &members, damage.is_none())?, members)));
    let (levels, members) = match checked {
        Ok(found) => found,
        Err(fault) => return each(Item::Diagnostic(damage.unwrap_or(fault))),
    };

    let (mut note, mut has_noted) = (misplaced_rule(source, &members, &["rules"]), false);
    for (level, number) in levels.children().zip(1..) {
        if level.is_cut_short {
            damage = damage.map(|fault| fault.in_level(number, None));
            break;
        }
        let (item, level_note) = pack_level::read(source, level, number);
        if let Some(note) = note.take().or(level_note).filter(|_| !has_noted) {
            has_noted = true;
            each(Item::Diagnostic(note))?;
        }
        each(item)?;
    }
    each(Item::Diagnostic(match damage {
        Some(fault) => fault,
        None if levels.children().next().is_some() => return ControlFlow::Continue(()),
        None => source
            .error_at(levels.start, "the pack has no level", SHAPE)
            .with_severity(Severity::Warning),
    }))
}

fn shape_or_import() -> String {
    format!("{SHAPE}; `bubble-cli import` makes one from another game's grid")
}

/// The member `levels` of the pack at `start`. In a pack that is not whole, `version` may lie beyond
/// the damage.
fn levels<'a>(
    source: &Source<'_>,
    start: usize,
    members: &[Node<'a>],
    is_whole: bool,
) -> Result<Node<'a>, Diagnostic> {
    let find = |name| members.iter().copied().find(|member| member.name() == name);
    if let Some(json) = find("version") {
        check_version(source, json)?;
    }
    match find("levels") {
        None if find("board").is_some() => {
            Err(source.error_at(start, "this level is not inside a pack's `levels`", SHAPE))
        }
        None => Err(source.error_at(
            start,
            "this JSON has no `levels`, so it is not a pack",
            shape_or_import(),
        )),
        Some(json) if !json.text.starts_with('[') => {
            Err(source.error_at(json.start, "`levels` must be an array", SHAPE))
        }
        Some(_) if is_whole && find("version").is_none() => {
            Err(source.error_at(start, "the pack has no `version`", "add `\"version\": 1`"))
        }
        Some(json) => Ok(json),
    }
}

fn check_version(source: &Source<'_>, json: Node<'_>) -> Result<(), Diagnostic> {
    match json::scalar(json.text).as_ref().and_then(whole_number) {
        Some(1..=PACK_VERSION) => Ok(()),
        Some(version @ 1..) => Err(source.error_at(
            json.start,
            format!("the pack is of version {version}, and this release reads only {PACK_VERSION}"),
            "use a newer release; or, if you meant your own version, give that another key",
        )),
        _ => Err(source.error_at(
            json.start,
            "this is not the number of a version",
            "write `\"version\": 1`",
        )),
    }
}

/// A note on the first of the user's keys that has the name of a rule, or one of `other_names`.
pub fn misplaced_rule(
    source: &Source<'_>,
    members: &[Node<'_>],
    other_names: &[&str],
) -> Option<Diagnostic> {
    let names = || RULES.iter().map(|rule| rule.key).chain(other_names.iter().copied());
    let member = members.iter().find(|member| names().any(|name| name == member.name()))?;
    let cause = format!("`{}` has no effect here, and is kept as a key of your own", member.name());
    let help = "a rule counts only inside a level's `rules`";
    Some(source.error_at(member.key_start(), cause, help).with_severity(Severity::Note))
}

pub fn user_keys(text: &[u8]) -> UserKeys {
    let text = str::from_utf8(text).ok().filter(|text| json::syntax_error(text).is_none());
    keys_other_than(&KEYS, text.map(Node::new).into_iter().flat_map(Node::members))
}

pub fn keys_other_than<'a>(ours: &[&str], members: impl Iterator<Item = Node<'a>>) -> UserKeys {
    let theirs = members.filter(|member| !ours.contains(&&*member.name()));
    UserKeys(theirs.map(|member| (member.name().into(), member.text.into())).collect())
}

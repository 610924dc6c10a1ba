//! Grids in JSON: arrays of rows, where a row is an array of cells or a string.

mod rows;

use std::collections::BTreeSet;

use rows::{elements, read_rows};
use serde_json::value::RawValue;

use super::table::{Row, Table, has_repeats};
use super::{GridReader, shape};
use crate::diagnostic::{Choice, Diagnostic};
use crate::level::rules::whole_number;
use crate::read::json::{self, Member};
use crate::wording::excerpt;

/// No grid is looked for deeper than this, which bounds the time and the stack.
const MAX_DEPTH: usize = 32;

/// Whether the text starts as JSON does. A title such as `[Level 1]` does not.
pub fn looks_like_json(text: &str) -> bool {
    let mut marks = text.chars().filter(|&c| !c.is_whitespace() && c != '\u{feff}');
    match [marks.next(), marks.next()] {
        [Some('{'), Some('"')] | [Some('['), Some('[' | '{' | '"')] => true,
        [Some('{' | '['), _] => syntax_error(text).is_none(),
        _ => false,
    }
}

pub fn syntax_error(text: &str) -> Option<serde_json::Error> {
    serde_json::from_str::<&RawValue>(text).err()
}

/// An array that looks like a level.
struct FoundArray<'a> {
    /// The steps of its JSON pointer, each with whether it is an array's index.
    path: Vec<(String, bool)>,
    table: Result<Table<'a>, Diagnostic>,
}

impl FoundArray<'_> {
    fn pointer(&self) -> String {
        self.path.iter().map(|(step, _)| format!("/{step}")).collect()
    }

    /// The pointer, with `*` for each index.
    fn pattern(&self) -> String {
        self.path
            .iter()
            .map(|(step, is_index)| format!("/{}", if *is_index { "*" } else { step }))
            .collect()
    }
}

pub fn tables<'a>(reader: &mut GridReader<'a, '_>) -> Result<Vec<Table<'a>>, Diagnostic> {
    if let Some(error) = syntax_error(reader.text) {
        return Err(json::syntax_error(&reader.source, reader.text, &error));
    }
    let options = reader.options;
    let at: Vec<&str> = options.at.iter().flat_map(|at| at.split('/').skip(1)).collect();
    let candidates = search(reader, reader.text.trim(), &at, &mut Vec::new())?;
    reader.file.used_flags.extend(["at", "columns"]);
    if let (Some(at), []) = (&options.at, &candidates[..]) {
        let cause = format!("there is no grid at `{}`", excerpt(at));
        return Err(reader.source.error(
            reader.text,
            cause,
            "leave out `--at` to see where the grids are",
        ));
    }
    check_choice(reader, &candidates);
    let has_rivals = candidates.len() > 1 && !options.all;
    let name_place = |candidate: FoundArray<'a>| {
        let place = format!("the array at `{}`", excerpt(&candidate.pointer()));
        match candidate.table {
            Ok(table) if candidate.path.is_empty() => {
                Some(Ok(Table { origin: "a JSON array".into(), ..table }))
            }
            Ok(table) => Some(Ok(Table { origin: place, ..table })),
            Err(_) if has_rivals => None,
            Err(mut error) => {
                if !candidate.path.is_empty() {
                    error.cause = format!("{place} cannot be read: {}", error.cause);
                }
                Some(Err(error))
            }
        }
    };
    candidates.into_iter().filter_map(name_place).collect()
}

/// Asks which arrays are levels, unless that is clear.
fn check_choice(reader: &mut GridReader<'_, '_>, candidates: &[FoundArray<'_>]) {
    let (options, place) = (reader.options, reader.text.trim_start());
    let only = |it: &FoundArray<'_>| {
        Choice::new("at", it.pointer(), format!("only `{}` is wanted", excerpt(&it.pointer())))
    };
    let patterns: BTreeSet<String> = candidates.iter().map(FoundArray::pattern).collect();
    let each = |pattern: &String| {
        Choice::new("at", pattern, format!("the levels are at `{}`", excerpt(pattern)))
            .and_switch("all")
    };
    // Two grids in each element of a list are not two levels: one may be a path or a second layer.
    let has_layers = patterns.len() > 1 && patterns.iter().any(|pattern| pattern.contains("*/"));
    let is_data = |it: &&FoundArray<'_>| {
        it.table.as_ref().is_ok_and(|table| !has_repeats(table.rows.iter().flat_map(Row::tokens)))
    };

    if has_layers && (options.all || candidates.len() > patterns.len()) {
        reader.ask(
            place,
            "the JSON has grids under different keys",
            patterns.iter().map(each).collect(),
        );
    } else if candidates.len() > 1 && !options.all {
        let all = Choice::new("all", "", "each is a level");
        let choices = [all].into_iter().chain(candidates.iter().map(only)).collect();
        reader.ask(
            place,
            format!("there are {} arrays that look like levels", candidates.len()),
            choices,
        );
    } else if let Some(data) = candidates.iter().find(is_data)
        && options.at.is_none()
        && !data.path.is_empty()
        && (patterns.len() > 1 || candidates.iter().all(|it| is_data(&it)))
    {
        let cause = format!(
            "the cells at `{}` hardly repeat, so it may not be a level",
            excerpt(&data.pointer())
        );
        let choices = if options.all {
            patterns.iter().map(each).collect()
        } else {
            vec![Choice::new("at", data.pointer(), "it is a level")]
        };
        reader.ask(place, cause, choices);
    }
}

/// Finds the arrays in `json` that look like levels. `at` is what is left of the user's pointer.
fn search<'a>(
    reader: &mut GridReader<'a, '_>,
    json: &'a str,
    at: &[&str],
    path: &mut Vec<(String, bool)>,
) -> Result<Vec<FoundArray<'a>>, Diagnostic> {
    let is_array = json.starts_with('[');
    let members = if is_array { elements_as_members(json) } else { json::members(json).0 };
    if is_array && at.is_empty() {
        let is_named =
            reader.options.at.as_ref().is_some_and(|at| at.split('/').count() == path.len() + 1);
        if let Some(rows) = read_rows(reader, &members, is_named) {
            let rows = rows.and_then(|rows| shape::check_lengths(reader, &rows).map(|()| rows));
            let table = rows.map(|rows| Table {
                origin: String::new(),
                rows,
                extent: json,
                shot_limit: None,
                members: Vec::new(),
            });
            return Ok(vec![FoundArray { path: path.clone(), table }]);
        }
    }

    let (mut found, mut barren, mut holder) = (Vec::new(), Vec::new(), None);
    for member in &members {
        let step = member.name.replace('~', "~0").replace('/', "~1");
        let is_wanted = at.first().is_none_or(|&wanted| wanted == "*" || wanted == step);
        if is_wanted && member.value.starts_with(['[', '{']) && path.len() < MAX_DEPTH {
            path.push((step, is_array));
            let inner = search(reader, member.value, at.get(1..).unwrap_or_default(), path)?;
            if inner.is_empty() {
                barren.push((found.len(), path.clone(), member.value));
            } else {
                holder = Some(member);
            }
            found.extend(inner);
            path.pop();
        }
    }
    let Some(holder) = holder else { return Ok(found) };

    // A level that has no readable grid must not vanish from a list of levels. One is enough to refuse it.
    let key = found[0]
        .path
        .get(path.len() + 1)
        .filter(|(_, is_index)| !is_index)
        .map(|(key, _)| key.clone());
    for (index, mut path, sibling) in barren {
        let has_key = key
            .as_ref()
            .is_some_and(|key| json::members(sibling).0.iter().any(|it| it.name == *key));
        if has_key || is_array && sibling[..1] == holder.value[..1] {
            path.extend(key.clone().map(|key| (key, false)));
            let help =
                "the other levels have a grid here; correct this one, or choose levels with `--at`";
            found.insert(
                index,
                FoundArray {
                    path,
                    table: Err(reader.source.error(sibling, "it is not a grid", help)),
                },
            );
            break;
        }
    }
    if !is_array {
        json::check_unique(&reader.source, &members)?;
        add_context(reader, json, &members, holder, &mut found)?;
    }
    Ok(found)
}

/// Gives the grids inside an object its shot limit, and gives a lone grid its other members.
fn add_context<'a>(
    reader: &GridReader<'a, '_>,
    object: &'a str,
    members: &[Member<'a>],
    holder: &Member<'a>,
    found: &mut [FoundArray<'a>],
) -> Result<(), Diagnostic> {
    let is_limit =
        |member: &&Member<'_>| Some(&*member.name) == reader.options.shot_limit_from.as_deref();
    let is_lone = found.len() == 1;
    for table in found.iter_mut().filter_map(|candidate| candidate.table.as_mut().ok()) {
        if let Some(member) = members
            .iter()
            .find(is_limit)
            .filter(|it| table.shot_limit.is_none() && it.value != "null")
        {
            let digits = member.value.trim_matches('"');
            let limit = json::scalar(digits).as_ref().and_then(whole_number).ok_or_else(|| {
                reader.source.error(
                    member.value,
                    "the shot limit is not a whole number",
                    "write 0 for no limit",
                )
            })?;
            table.shot_limit = Some((limit, digits));
        }
        if is_lone && table.extent == holder.value {
            table.extent = object;
            table.members.extend(
                members.iter().filter(|it| it.name != holder.name && !is_limit(it)).cloned(),
            );
        }
    }
    Ok(())
}

/// An array's elements, each named by its index.
fn elements_as_members(json: &str) -> Vec<Member<'_>> {
    let member =
        |(index, value): (usize, _)| Member { name: index.to_string().into(), key: value, value };
    elements(json).into_iter().enumerate().map(member).collect()
}

//! Grids in JSON. Values stay slices of the text, so that a fault has a place.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::table::{Row, Source, Table, normalise};
use super::{Options, Question, Refusal, shape};
use crate::read::locate_error;
use crate::wording::excerpt;

/// No grid is looked for at a longer pointer. That bounds the depth, and so the time and the stack.
const MAX_POINTER_BYTES: usize = 200;

const GRID: &str = "a grid is an array of rows, each an array of numbers, strings or null";

/// Whether it starts as JSON does, or has an array of arrays under a comment or in source code.
/// A title such as `[Level 1]` is neither.
pub fn is_meant(text: &str) -> bool {
    let marks: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    let opens_grid = |marks: &[u8]| matches!(marks, [b'[', b'[', b'"' | b'-' | b'0'..=b'9' | b'n']);
    match marks[..] {
        [b'{', b'"', ..] | [b'[', b'[' | b'{' | b'"', ..] => true,
        _ if marks.windows(3).any(opens_grid) => true,
        [b'{' | b'[', ..] => serde_json::from_str::<&RawValue>(text).is_ok(),
        _ => false,
    }
}

pub fn tables<'a>(source: Source<'a>, options: &Options) -> Result<Vec<Table<'a>>, Refusal> {
    let root: &RawValue = serde_json::from_str(source.0).map_err(|error| syntax(source, &error))?;
    let mut pointer = options.at.clone().unwrap_or_default();
    let start = descend(root.get(), &pointer).ok_or_else(|| {
        let cause = format!("there is nothing at `{}`", excerpt(&pointer));
        source.fault(root.get(), cause, "leave out `--at` to see where the grids are")
    })?;
    let mut grids = Vec::new();
    find_grids(start, &mut pointer, &mut grids);

    // A ragged array is no rival to a grid, but with `all`, or alone, it is a grid with a fault.
    let is_regular = |rows: &[Row<'_>]| shape::first_misfit(rows).is_none();
    let mut warnings = Vec::new();
    if !options.all && grids.iter().any(|(_, rows)| is_regular(rows)) {
        let ragged = grids.extract_if(.., |(_, rows)| !is_regular(rows)).collect::<Vec<_>>();
        warnings.extend(ragged.first().map(|(pointer, _)| {
            format!("the array at `{}` is left out, as its rows are ragged", excerpt(pointer))
        }));
    }
    if grids.is_empty() {
        return Err(source.fault(start, "there is no grid in this JSON", GRID));
    }
    if grids.len() > 1 && !options.all {
        return Err(Question::Array(grids.into_iter().map(|grid| grid.0).collect()).into());
    }
    let tables = grids.into_iter().map(|(pointer, rows)| {
        let origin = match pointer.as_str() {
            "" => "a JSON array".into(),
            _ => format!("the JSON array at {}", excerpt(&pointer)),
        };
        Table { origin, rows, warnings: warnings.clone() }
    });
    Ok(tables.collect())
}

fn syntax(source: Source<'_>, error: &serde_json::Error) -> Refusal {
    let (offset, cause) = locate_error(source.0, error);
    let help = "JSON is one value with nothing around it, with double quotes, no comments, and no \
        comma before a closing bracket";
    source.fault(&source.0[offset..], format!("this is not JSON: {cause}"), help)
}

fn descend<'a>(root: &'a str, pointer: &str) -> Option<&'a str> {
    let mut steps = pointer.split('/');
    steps.next().filter(|start| start.is_empty())?;
    steps.try_fold(root, |json, step| Some(children(json).into_iter().find(|it| it.0 == step)?.1))
}

fn find_grids<'a>(json: &'a str, pointer: &mut String, grids: &mut Vec<(String, Vec<Row<'a>>)>) {
    if let Some(rows) = as_grid(json) {
        grids.push((pointer.clone(), rows));
        return;
    }
    let length = pointer.len();
    for (step, child) in children(json) {
        if child.starts_with(['[', '{']) && length + step.len() < MAX_POINTER_BYTES {
            pointer.extend(["/", &step]);
            find_grids(child, pointer, grids);
            pointer.truncate(length);
        }
    }
}

/// An array's elements or an object's members, in order, each after its step in a pointer.
fn children(json: &str) -> Vec<(String, &str)> {
    if let Some(elements) = elements(json) {
        return elements.enumerate().map(|(index, json)| (index.to_string(), json)).collect();
    }
    let members: BTreeMap<String, &RawValue> = serde_json::from_str(json).unwrap_or_default();
    let step = |key: String| key.replace('~', "~0").replace('/', "~1");
    let mut members: Vec<_> = members.into_iter().map(|(key, it)| (step(key), it.get())).collect();
    members.sort_by_key(|(_, json)| json.as_ptr());
    members
}

fn elements(json: &str) -> Option<impl Iterator<Item = &str>> {
    Some(serde_json::from_str::<Vec<&RawValue>>(json).ok()?.into_iter().map(RawValue::get))
}

fn as_grid(json: &str) -> Option<Vec<Row<'_>>> {
    let first_cell = json.strip_prefix('[')?.trim_start().strip_prefix('[')?.trim_start();
    if first_cell.starts_with(['[', '{']) {
        return None;
    }
    let row =
        |place| Some(Row { place, cells: elements(place)?.map(cell).collect::<Option<_>>()? });
    let mut rows: Vec<Row<'_>> = elements(json)?.map(row).collect::<Option<_>>()?;
    while rows.pop_if(|row| row.cells.is_empty()).is_some() {}
    rows.iter().any(|row| row.cells.len() > 1).then_some(rows)
}

fn cell(json: &str) -> Option<Cow<'_, str>> {
    match json.bytes().next()? {
        b'[' | b'{' | b't' | b'f' => None,
        b'"' if json.contains('\\') => {
            Some(normalise(&serde_json::from_str::<String>(json).ok()?).to_owned().into())
        }
        _ => Some(normalise(json).into()),
    }
}

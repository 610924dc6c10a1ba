//! Reads one JSON array as the rows of a grid.

use std::borrow::Cow;
use std::collections::BTreeSet;

use serde_json::value::RawValue;

use crate::diagnostic::Diagnostic;
use crate::read::foreign::table::{Cell, Row, normalise, repeats};
use crate::read::foreign::{GridReader, Separator, shape};
use crate::read::json::{self, Member};

/// The text of each element of an array. Any other value has none.
pub fn elements(json: &str) -> Vec<&str> {
    let elements = serde_json::from_str::<Vec<&RawValue>>(json).unwrap_or_default();
    elements.into_iter().map(RawValue::get).collect()
}

/// Reads an array's elements as rows. Returns `None` if the array does not look like a level.
pub fn read_rows<'a>(
    reader: &mut GridReader<'a, '_>,
    rows: &[Member<'a>],
    is_named: bool,
) -> Option<Result<Vec<Row<'a>>, Diagnostic>> {
    let mut rows: Vec<&str> = rows.iter().map(|row| row.value).collect();
    if rows.first()?.starts_with('"') {
        return (is_named || looks_like_rows(&rows)).then(|| read_strings(reader, &rows));
    }
    while rows.pop_if(|row| row.starts_with('[') && elements(row).is_empty()).is_some() {}
    let cells: Vec<Vec<&str>> = rows.iter().map(|row| elements(row)).collect();
    let is_nested = |cell: &&str| cell.starts_with(['[', '{']);
    let has_row = cells.iter().any(|row| row.len() > 1 && !row.iter().any(is_nested));
    let is_of_objects = cells.iter().flatten().all(|cell| !cell.contains('['))
        && cells.iter().any(|row| row.len() > 1);
    // Each element may be a level whose rows are strings. Names of colours repeat, and rows seldom do.
    let is_list_of_levels = (reader.options.all || !is_named)
        && cells.iter().any(|level| looks_like_rows(level))
        && 2 * repeats(cells.iter().flatten().copied()) < cells.iter().flatten().count();
    if !(has_row || is_of_objects) || is_list_of_levels {
        return None;
    }
    let read_cell =
        |json: &'a str| match json::string(json) {
            Some(text) => Ok(Cell { token: normalise(&text).into_owned().into(), written: json }),
            None if is_nested(&json) || ["true", "false"].contains(&json) => Err(reader
                .source
                .error(json, "this is not a cell", "a cell is a number, a string or null")),
            None => Ok(Cell::new(json)),
        };
    let read_row = |(text, cells): (&'a str, Vec<&'a str>)| match text.starts_with('[') {
        true => Ok(Row {
            text,
            indent: 0,
            cells: cells.into_iter().map(read_cell).collect::<Result<_, _>>()?,
        }),
        false => Err(reader.source.error(text, "this is not a row", "the other rows are arrays")),
    };
    Some(rows.into_iter().zip(cells).map(read_row).collect())
}

/// Whether these values are strings in which a few characters repeat, unlike names or prose.
fn looks_like_rows(values: &[&str]) -> bool {
    const MAX_KINDS: usize = 14;
    let texts: Vec<_> = values.iter().filter_map(|json| json::string(json)).collect();
    let rows: Vec<_> = texts.iter().map(|text| Separator::None.loose_fields(text)).collect();
    let characters = || rows.iter().flatten().map(|cell| &*cell.token);
    let is_other = |(text, row): &(&Cow<'_, str>, &Vec<Cell<'_>>)| {
        let is_colour_code = text.len() == 7
            && text.starts_with('#')
            && text[1..].chars().all(|c| c.is_ascii_hexdigit());
        let is_colour_name = ["red", "green", "blue", "yellow", "purple", "empty"]
            .iter()
            .any(|name| name.eq_ignore_ascii_case(text));
        row.len() < 3 || is_colour_code || is_colour_name
    };
    let others = texts.iter().zip(&rows).filter(is_other).count() + values.len() - texts.len();
    let kinds = characters().collect::<BTreeSet<_>>().len();
    values.len() > 1
        && 2 * others < values.len()
        && kinds <= MAX_KINDS
        && 3 * kinds <= characters().count()
}

fn read_strings<'a>(
    reader: &mut GridReader<'a, '_>,
    rows: &[&'a str],
) -> Result<Vec<Row<'a>>, Diagnostic> {
    let texts: Vec<_> = rows.iter().map(|row| json::string(row).unwrap_or_default()).collect();
    let count_rows = |separator: Separator| {
        let fields = texts.iter().map(|text| separator.fields(text));
        fields
            .filter(|cells| cells.len() > 1 && cells.iter().all(|cell| separator.allows(cell)))
            .count()
    };
    let separator =
        reader.options.separator.or(Separator::usual().max_by_key(|&it| count_rows(it)));
    let separator = separator.unwrap_or(Separator::None);
    reader.file.used_flags.insert("separator");
    let read_row = |(&json, text): (&&'a str, &Cow<'_, str>)| {
        let fields = separator.fields(text);
        if text.is_empty() || !fields.iter().all(|cell| separator.allows(cell)) {
            return Err(reader.source.error(
                json,
                format!("this is not a row {separator}"),
                shape::LENGTHS_HELP,
            ));
        }
        let spans = json::spans(json, text, fields.iter().map(|cell| cell.written));
        let cells = fields
            .iter()
            .zip(spans)
            .map(|(cell, written)| Cell { token: cell.token.to_string().into(), written });
        Ok(Row { text: json, indent: text.len() - text.trim_start().len(), cells: cells.collect() })
    };
    rows.iter().zip(&texts).map(read_row).collect()
}

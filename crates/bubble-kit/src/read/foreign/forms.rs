//! Forms of level that are not read. Each gets a message that says what it is and what to do.

use super::{Options, to_text};
use crate::diagnostic::{Diagnostic, Source};

pub const CELL_LIST: &str = "this looks like a list of cells with their coordinates, not a grid";
pub const WRITE_ROWS: &str = "write a short script that saves each level as rows of cells, in CSV or \
    as a JSON array of arrays";

/// JSON with this many objects side by side, and no grid, probably has an object for each cell.
const MANY_OBJECTS: usize = 20;

/// The error for a file that holds levels in a form that is not read.
pub fn unsupported_form(bytes: &[u8]) -> Option<Diagnostic> {
    let text = &*to_text(bytes);
    let has_key = |key: &str| text.contains(&format!("\"{key}\""));
    let coordinates = [["x", "y"], ["row", "col"], ["row", "column"], ["q", "r"], ["r", "c"]];
    let has_coordinates = |keys: &[&str; 2]| {
        let lower = text.to_ascii_lowercase();
        keys.iter().all(|key| lower.matches(&format!("\"{key}\":")).nth(1).is_some())
    };
    let (cause, help) = if is_tiled_map(text) {
        (
            "this looks like a Tiled map",
            "in Tiled, export the layer of bubbles as CSV, and import that with `--empty -1`",
        )
    } else if super::json::looks_like_json(text) {
        if coordinates.iter().any(has_coordinates) {
            (CELL_LIST, WRITE_ROWS)
        } else if text.split_whitespace().collect::<String>().matches("},{").count() >= MANY_OBJECTS
        {
            ("this looks like a level whose cells are objects", WRITE_ROWS)
        } else if (has_key("width") || has_key("cols") || has_key("columns"))
            && has_array_of_cells(text)
        {
            ("this looks like a level whose cells are in one flat array", WRITE_ROWS)
        } else {
            return None;
        }
    } else if is_yaml(text) {
        ("this looks like YAML, such as a Unity asset, not a grid", WRITE_ROWS)
    } else if text.lines().filter(|line| has_array_of_cells(line)).nth(1).is_some()
        || has_nested_array(text)
    {
        (
            "this looks like an array in source code",
            "copy the array alone into a file of JSON, with double quotes and no comments, or have your program print it as JSON",
        )
    } else {
        return None;
    };
    let flag = if super::json::looks_like_json(text) { "--at" } else { "--lines" };
    let help = format!("{help}; if it does hold a grid, name that with `{flag}`");
    Some(Source::new(text.as_bytes()).error(text.trim_start(), cause, help))
}

pub fn is_tiled_map(text: &str) -> bool {
    text.contains("tilewidth") && (text.contains("<layer") || text.contains("\"layers\""))
}

/// Whether a key on a line of its own has a list or an indented key below it.
fn is_yaml(text: &str) -> bool {
    let lines = || text.lines().filter(|line| !line.trim().is_empty());
    let is_key = |word: &str| word.len() > 1 && word.ends_with(':');
    let is_item = |line: &str| line.trim_start().starts_with("- ");
    let is_nested =
        |line: &str| line.starts_with(' ') && line.split_whitespace().next().is_some_and(is_key);
    let mut triples = lines().zip(lines().skip(1)).zip(lines().skip(2));
    text.starts_with("%YAML")
        || triples.any(|((key, first), second)| {
            !key.trim().contains(' ')
                && is_key(key.trim())
                && (is_nested(first) || is_item(first) && is_item(second))
        })
}

/// Whether a bracket opens a list of three or more short values, as in `[1, 1, 2]` or `{'R', 'G', 'B'}`.
pub fn has_array_of_cells(text: &str) -> bool {
    text.split(['[', '{', '(']).skip(1).any(|inside| {
        let list = inside.split([']', '}', ')']).next().unwrap_or(inside);
        let is_value = |value: &str| value.trim().len() <= 12 && !value.trim().contains([':', ' ']);
        list.split(',').take(3).filter(|value| !value.trim().is_empty() && is_value(value)).count()
            == 3
    })
}

fn has_nested_array(text: &str) -> bool {
    has_array_of_cells(text) && ["[[", "{{", "(("].iter().any(|opening| text.contains(opening))
}

/// The error for a file in which nothing like a level was found.
pub fn no_grid(source: &Source<'_>, text: &str, options: &Options) -> Diagnostic {
    let (cause, help) = if text.contains('\0') {
        ("this is not a text file", "save a spreadsheet as CSV, and text as UTF-8")
    } else if super::json::looks_like_json(text) {
        (
            "there is no grid in this JSON",
            "a grid is an array of rows, each an array of cells or a string; to point at one, pass `--at`",
        )
    } else if options.lines.is_some() {
        (
            "there is no grid on the chosen lines",
            "check `--lines`, and name an unusual separator with `--separator`",
        )
    } else {
        (
            "there is no grid in this file",
            "a grid is lines of cells, in which a few kinds of cell repeat; to point at one, pass `--lines`, and `--separator` if that is unusual",
        )
    };
    source.error(text, cause, help)
}

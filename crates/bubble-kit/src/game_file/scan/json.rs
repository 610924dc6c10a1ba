//! The levels of a JSON file, found by the game file's pointers.

use std::borrow::Cow;
use std::collections::BTreeSet;

use bubble_core::Pos;

use super::{
    MAX_LENGTH, MAX_LEVELS, MAX_LINE_BYTES, Row, RowKind, Scanned, Slot, check_count, check_length,
    normalise,
};
use crate::diagnostic::Fault;
use crate::game_file::JsonKeys;
use crate::game_file::file_text::Span;
use crate::game_file::form::{Form, ValueKind};
use crate::read::json::{Node, string, syntax_error};
use crate::wording::excerpt;

impl<'a> Node<'a> {
    /// The value that `text` holds, unless it has a syntax error.
    pub fn parse(text: &'a str) -> Result<Self, Fault> {
        syntax_error(text).map_or(Ok(Self::new(text)), Err)
    }

    /// The step of a pointer that leads to this value, which is its parent's child number `index`.
    pub fn step(self, index: usize) -> String {
        self.key().map_or(index.to_string(), |_| self.name().replace('~', "~0").replace('/', "~1"))
    }

    /// The values at `pointer`, in which `*` matches any key or index. Each comes with its own pointer.
    pub fn select(self, pointer: &str) -> Result<Vec<(String, Self)>, Fault> {
        let mut found = vec![(String::new(), self)];
        for wanted in pointer.split('/').skip(1) {
            for (path, parent) in std::mem::take(&mut found) {
                let mut seen = BTreeSet::new();
                for (index, child) in parent.children().enumerate() {
                    let step = child.step(index);
                    if wanted != "*" && wanted != step {
                        continue;
                    }
                    if let Some(key) = child.key().filter(|_| !seen.insert(step.clone())) {
                        let cause = format!("`{}` is given twice", excerpt(&step));
                        return Err(Fault::new(key.start, cause, "keep one of the two"));
                    }
                    check_count(found.len() + 1, MAX_LEVELS, "levels or rows", child.start)?;
                    found.push((format!("{path}/{step}"), child));
                }
            }
        }
        Ok(found)
    }

    /// The first value at `pointer`.
    pub fn get(self, pointer: &str) -> Result<Option<Self>, Fault> {
        Ok(self.select(pointer)?.into_iter().next().map(|(_, node)| node))
    }
}

/// Where a pointer leads in the text of one cell.
pub fn part_of(cell: &str, pointer: Option<&str>) -> Option<Span> {
    Some(Node::new(cell).get(pointer?).ok()??.span())
}

/// The token of a cell in an array, or `None` if the cell has none.
pub fn token<'a>(form: &Form<'_>, cell: &'a str) -> Option<Cow<'a, str>> {
    let pointer = form.game.json.as_ref().and_then(|keys| keys.token.as_deref());
    let written = if cell.starts_with(['[', '{']) { &cell[part_of(cell, pointer)?] } else { cell };
    match string(written) {
        Some(text) => Some(normalise(&text).into_owned().into()),
        None => (!written.starts_with(['[', '{'])).then(|| normalise(written)),
    }
}

pub fn levels<'a>(
    form: &Form<'_>,
    keys: &JsonKeys,
    text: &'a str,
) -> Result<Vec<Scanned<'a>>, Fault> {
    let pointer = keys.levels.as_ref().map_or(String::new(), |levels| format!("{levels}/*"));
    let found = Node::parse(text)?.select(&pointer)?;
    if found.is_empty() {
        let cause = format!("there is no level at `{}`", excerpt(&pointer));
        return Err(Fault::new(0, cause, "`json.levels` points at the array of levels"));
    }
    let scan = |(path, node): (String, Node<'a>)| {
        let grid = keys.grid.as_ref().or(keys.cells.as_ref()).map_or("", |pointer| pointer);
        level(form, keys, node, grid).map_err(|fault| match &*(path + grid) {
            "" => fault,
            place => Fault { cause: format!("at `{}`, {}", excerpt(place), fault.cause), ..fault },
        })
    };
    found.into_iter().map(scan).collect()
}

fn level<'a>(
    form: &Form<'_>,
    keys: &JsonKeys,
    node: Node<'a>,
    grid: &str,
) -> Result<Scanned<'a>, Fault> {
    let help = "each level has an array there; correct the file, or the pointer";
    let no_grid = || Fault::new(node.start, "there is no grid", help);
    let array = node.get(grid)?.filter(|array| array.text.starts_with('['));
    let (array, mut rows) = (array.ok_or_else(no_grid)?, Vec::new());
    if keys.cells.is_some() {
        rows.push(row(form, array)?);
    } else {
        for element in array.children() {
            let row = row(form, element)?;
            check_length(&rows, &row)?;
            rows.push(row);
        }
    }
    let first = rows.first().ok_or_else(no_grid)?;
    let positions = keys.cells.as_ref().map(|_| positions(keys, first)).transpose()?;

    let mut values = Vec::new();
    for (name, pointer) in form.pointers() {
        values.extend(node.get(pointer)?.map(|value| slot(name, value)));
    }
    // Where the levels are the members of an object, each key is the level's number or name.
    if let Some(key) = node.key() {
        let has_digit = key.text.contains(|c: char| c.is_ascii_digit());
        values.push(slot(if has_digit { "number" } else { "name" }, key));
    }
    Ok(Scanned { span: node.key_start()..node.span().end, rows, positions, values })
}

fn row<'a>(form: &Form<'_>, node: Node<'a>) -> Result<Row<'a>, Fault> {
    let (written, span) = (node.text, node.span());
    if let Some(text) = string(written) {
        check_count(text.len(), MAX_LINE_BYTES, "bytes in this row", span.start)?;
        let cells = form.splitter.cells(&text);
        return Ok(Row { kind: RowKind::JsonString, span, text, cells });
    }
    if !written.starts_with('[') {
        return Err(Fault::new(
            span.start,
            "this is not a row",
            "a row is an array of cells, or a string",
        ));
    }
    let cells: Vec<Span> = Node::new(written).children().map(Node::span).collect();
    if let Some(cell) = cells.iter().find(|&cell| token(form, &written[cell.clone()]).is_none()) {
        let help = "a cell is a number, a string or null; in an object or an array, `json.token` points at it";
        return Err(Fault::new(span.start + cell.start, "this is not a cell", help));
    }
    Ok(Row { kind: RowKind::JsonArray, span, text: written.into(), cells })
}

fn positions(keys: &JsonKeys, list: &Row<'_>) -> Result<Vec<Pos>, Fault> {
    let mut seen = BTreeSet::new();
    let position = |cell: &Span| {
        let (written, offset) = (&list.text[cell.clone()], list.offset_of(cell));
        let index = |pointer: &Option<String>| {
            let index = normalise(&written[part_of(written, pointer.as_deref())?]).parse().ok();
            index.filter(|&index| index < MAX_LENGTH)
        };
        let (row, col) = index(&keys.row).zip(index(&keys.column)).ok_or_else(|| {
            Fault::new(
                offset,
                "this cell has no position",
                "`json.row` and `json.column` point at whole numbers from 0 to 99",
            )
        })?;
        let twice = || Fault::new(offset, "this position is listed twice", "keep one of the two");
        seen.insert((row, col)).then_some(Pos::new(row, col)).ok_or_else(twice)
    };
    list.cells.iter().map(position).collect()
}

fn slot(name: &str, node: Node<'_>) -> Slot {
    let (kind, written) = (ValueKind::of(name), node.text);
    let is_digit = |c: char| c.is_ascii_digit();
    let inside = match (kind, written.rfind(is_digit)) {
        _ if !written.starts_with('"') || !kind.is_number() => None,
        // A level's number may be part of an identifier, such as "L007".
        (ValueKind::Number, Some(last)) => {
            Some(written[..last].trim_end_matches(is_digit).len()..last + 1)
        }
        _ => Some(1..written.len() - 1),
    };
    let is_json = inside.is_none();
    let span = inside.map_or(node.span(), |it| node.start + it.start..node.start + it.end);
    Slot { name: name.into(), span, is_json, digits: 0 }
}

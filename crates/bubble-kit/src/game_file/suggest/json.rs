//! Finds the grids in JSON, and the values beside them.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::sheet::best_separator;
use super::values::own_name;
use super::{Choice, SAVE_AS_JSON, Step, Suggester, flag, repeats};
use crate::game_file::file_text::FileText;
use crate::game_file::scan::MAX_LENGTH;
use crate::read::json::{Node, string};
use crate::wording::excerpt;

/// No grid is looked for deeper than this, which bounds the time and the stack.
const MAX_DEPTH: usize = 16;
/// The most places to offer, and the most values to declare.
const MAX_FOUND: usize = 64;
/// The usual keys of a cell's row and column.
const COORDINATES: [[&str; 2]; 4] = [["row", "col"], ["row", "column"], ["y", "x"], ["r", "c"]];

/// Whether the text starts as JSON does. A title such as `[Level 1]` does not.
pub fn is_json(text: &str) -> bool {
    let mut marks = text.chars().filter(|c| !c.is_whitespace());
    match [marks.next(), marks.next()] {
        [Some('{'), Some('"')] | [Some('['), Some('[' | '{' | '"')] => true,
        [Some('{' | '['), _] => Node::parse(text).is_ok(),
        _ => false,
    }
}

/// The arrays that look like levels, by their pointer with `*` for each index of a list of levels.
type Places<'a> = BTreeMap<String, (&'a FileText<'a>, Node<'a>)>;

fn search<'a>(
    file: &'a FileText<'a>,
    node: Node<'a>,
    at: &[&str],
    path: &str,
    places: &mut Places<'a>,
) {
    if at.is_empty() && looks_like_level(node.text) {
        places.entry(path.into()).or_insert((file, node));
        return;
    }
    for (index, child) in node.children().enumerate().filter(|(_, it)| it.is_nested()) {
        let own = child.step(index);
        let step = match at.first() {
            Some(&wanted) if wanted != "*" && wanted != own => continue,
            Some(wanted) => wanted,
            None if child.key().is_none() => "*",
            None => &*own,
        };
        if path.matches('/').count() < MAX_DEPTH && places.len() < MAX_FOUND {
            search(file, child, at.get(1..).unwrap_or_default(), &format!("{path}/{step}"), places);
        }
    }
}

/// The text of an array's first elements.
fn elements(json: &str) -> Vec<&str> {
    let children = Node::new(json).children().take(MAX_LENGTH);
    children.filter(|child| child.key().is_none()).map(|child| child.text).collect()
}

/// The members of an object, or the elements of an array, each after its pointer.
fn parts(json: &str) -> Vec<(String, &str)> {
    let children = Node::new(json).children().take(MAX_FOUND).enumerate();
    children.map(|(index, it)| (format!("/{}", it.step(index)), it.text)).collect()
}

/// The pointers to a cell's row and column.
fn coordinates(cell: &str) -> Option<[String; 2]> {
    let parts = parts(cell);
    let find = |key: &str| {
        parts
            .iter()
            .find(|(pointer, _)| pointer[1..].eq_ignore_ascii_case(key))
            .map(|(pointer, _)| pointer.clone())
    };
    COORDINATES
        .iter()
        .find_map(|[row, column]| Some([find(row)?, find(column)?]))
        .filter(|_| parts.len() > 2 && !cell.contains("[["))
}

/// Whether these values are strings of about one length in which a few characters repeat, unlike names.
fn are_rows(values: &[&str]) -> bool {
    let Some(rows) = values.iter().map(|json| string(json)).collect::<Option<Vec<_>>>() else {
        return false;
    };
    let lengths = || {
        rows.iter()
            .map(|row| row.chars().filter(|c| c.is_alphanumeric() || !" ,;".contains(*c)).count())
    };
    let (total, longest) = (lengths().sum::<usize>(), lengths().max().unwrap_or(0));
    let is_colour_code = |row: &str| row.len() == 7 && row.starts_with('#');
    let is_even = 2 * lengths().filter(|length| length + 1 >= longest).count() > rows.len();
    rows.len() > 1
        && longest > 2
        && is_even
        && !rows.iter().all(|row| is_colour_code(row))
        && 3 * (total - repeats(rows.iter().flat_map(|row| row.chars())).min(total)) <= total
}

fn looks_like_level(json: &str) -> bool {
    let values = elements(json);
    let rows = Vec::from_iter(values.iter().map(|row| elements(row)));
    let cells = || rows.iter().flatten();
    // Each element may be a level whose rows are strings. Names of colours repeat, and rows seldom do.
    let is_list_of_levels =
        rows.iter().any(|level| are_rows(level)) && 2 * repeats(cells()) < cells().count();
    let has_row = rows.iter().any(|row| {
        row.len() > 1 && row.iter().all(|cell| !cell.contains('[') || cell.starts_with('"'))
    });
    has_row && !is_list_of_levels
        || are_rows(&values)
        || values.first().is_some_and(|cell| coordinates(cell).is_some())
}

/// The keys that say where the levels at `place` are, in a patch.
fn keys_for(place: &str, (_, node): &(&FileText<'_>, Node<'_>)) -> Value {
    let (levels, grid) =
        place.rsplit_once("/*").map_or((None, place), |(levels, grid)| (Some(levels), grid));
    match elements(node.text).first().and_then(|cell| coordinates(cell)) {
        Some([row, column]) => {
            json!({"json": {"levels": levels, "cells": grid, "row": row, "column": column}})
        }
        None => json!({"json": {"levels": levels, "grid": grid}}),
    }
}

impl<'a> Suggester<'a> {
    pub(super) fn find_json_grids(&mut self) -> Step {
        if self.game.json.as_ref().is_none_or(|keys| keys.grid.is_none() && keys.cells.is_none()) {
            self.find_place()?;
        }
        let keys = self.game.json.clone().unwrap_or_default();
        let grid = keys.grid.as_deref().or(keys.cells.as_deref()).unwrap_or_default();
        let pointer = keys.levels.as_ref().map_or(String::new(), |levels| format!("{levels}/*"));
        let mut levels = Vec::new();
        for file in self.texts {
            let found = Node::parse(&file.text).and_then(|root| root.select(&pointer));
            levels.extend(found.map_err(|it| file.error(it))?.into_iter().map(|(_, node)| node));
        }
        let grids = levels.iter().take(MAX_FOUND).filter_map(|level| level.get(grid).ok()?);
        let rows = Vec::from_iter(grids.flat_map(|grid| elements(grid.text)));
        let strings = Vec::from_iter(rows.iter().filter_map(|row| string(row)));
        if !strings.is_empty() && self.game.text.separator.is_none() {
            self.game.text.separator =
                Some(best_separator(&Vec::from_iter(strings.iter().map(|row| &**row))).into());
        }
        if keys.token.is_none() {
            let in_rows = || rows.iter().copied().flat_map(elements).collect();
            self.settle_token(if keys.cells.is_some() { rows.clone() } else { in_rows() });
        }
        if keys.values.is_none() {
            let values = self.find_values(&levels, grid);
            self.game = self.game.patched(&json!({"json": {"values": values}}));
        }
        Ok(())
    }

    fn find_place(&mut self) -> Step {
        let (mut places, at) = (
            Places::new(),
            Vec::from_iter(self.hints.at.iter().flat_map(|at| at.split('/').skip(1))),
        );
        for file in self.texts {
            let root = Node::parse(&file.text).map_err(|fault| file.error(fault))?;
            search(file, root, &at, "", &mut places);
            // The user may point at a grid that does not look like one.
            let named = self.hints.at.as_ref().filter(|_| places.is_empty());
            places.extend(named.and_then(|at| Some((at.clone(), (file, root.get(at).ok()??)))));
        }
        let Some((place, (file, node))) = places.first_key_value() else {
            let at = self
                .hints
                .at
                .as_ref()
                .map_or("in this JSON".into(), |at| format!("at `{}`", excerpt(at)));
            return Err(self.texts[0].error_at(0, format!("there is no grid {at}"), SAVE_AS_JSON));
        };
        let cells = elements(node.text).into_iter().flat_map(elements);
        let is_data = !place.is_empty()
            && self.hints.at.is_none()
            && cells.clone().next().is_some()
            && repeats(cells) == 0;
        if places.len() == 1 && !is_data {
            self.game = self.game.patched(&keys_for(place, &places[place]));
            return Ok(());
        }
        let choice = |place: &str, found| {
            Choice::new(
                format!("the levels are at `{}`", excerpt(place)),
                flag("at", place),
                keys_for(place, found),
            )
        };
        let mut choices = Vec::from_iter(places.iter().map(|(place, found)| choice(place, found)));
        // Places that differ in one key may be levels that are stored by name.
        let steps = Vec::from_iter(place.split('/'));
        let with_wildcard = |place: &str, index: usize| {
            Vec::from_iter(
                place.split('/').enumerate().map(|(at, step)| if at == index { "*" } else { step }),
            )
            .join("/")
        };
        let is_shared = |&index: &usize| {
            !place.contains('*')
                && places
                    .keys()
                    .all(|other| with_wildcard(other, index) == with_wildcard(place, index))
        };
        if let Some(index) = (1..steps.len()).find(is_shared).filter(|_| places.len() > 1) {
            choices.insert(0, choice(&with_wildcard(place, index), &places[place]));
        }
        let cause = if places.len() > 1 {
            "several arrays look like levels"
        } else {
            "the cells of this array do not repeat, so it may not be a level"
        };
        self.ask(file, node.start, cause, choices);
        Ok(())
    }

    /// Finds the token in cells that are objects, if most are. It is the one member that is not a position.
    fn settle_token(&mut self, cells: Vec<&str>) {
        let objects = Vec::from_iter(cells.iter().filter(|cell| cell.starts_with('{')));
        let is_bubble =
            |cell: &&&str| !cell.starts_with('{') && !["null", "0", "-1"].contains(cell);
        if objects.len() <= cells.iter().filter(is_bubble).count() {
            return;
        }
        let positions = Vec::from_iter(
            objects.first().and_then(|cell| coordinates(cell)).into_iter().flatten(),
        );
        let scalars = objects
            .iter()
            .flat_map(|cell| parts(cell))
            .filter(|(_, value)| !value.starts_with(['[', '{']));
        let pointers = BTreeSet::from_iter(
            scalars.map(|(pointer, _)| pointer).filter(|it| !positions.contains(it)),
        );
        let choice = |it: &String| {
            Choice::new(
                format!("`{}` has its colour", excerpt(it)),
                flag("token", it),
                json!({"json": {"token": it}}),
            )
        };
        let (file, choices) =
            (&self.texts[0], pointers.iter().take(MAX_FOUND).map(choice).collect());
        self.settle(
            file,
            file.text.find(objects[0]).unwrap_or(0),
            "a cell has several keys",
            choices,
        );
        if let [row, column] = &positions[..] {
            self.game = self.game.patched(&json!({"json": {"row": row, "column": column}}));
        }
    }

    /// Names the other members of the objects around each grid, the nearest first.
    fn find_values(&self, levels: &[Node<'_>], grid: &str) -> BTreeMap<String, String> {
        let (mut values, mut seen, mut taken) = (BTreeMap::new(), BTreeSet::new(), BTreeSet::new());
        for (end, _) in grid.rmatch_indices('/') {
            let parents =
                levels.iter().filter_map(|level| Some(level.get(&grid[..end]).ok()??.text));
            for (step, _) in parents.filter(|parent| parent.starts_with('{')).flat_map(parts) {
                let (key, pointer) = (
                    step[1..].replace("~1", "/").replace("~0", "~"),
                    format!("{}{step}", &grid[..end]),
                );
                if format!("{grid}/").starts_with(&format!("{pointer}/"))
                    || values.len() >= MAX_FOUND
                    || !seen.insert(pointer.clone())
                {
                    continue;
                }
                let is_limit = self.hints.shot_limit_from.as_ref() == Some(&key)
                    && !values.contains_key("shot_limit");
                values.insert(
                    if is_limit { "shot_limit".into() } else { own_name(&key, &mut taken) },
                    pointer,
                );
            }
        }
        values
    }
}

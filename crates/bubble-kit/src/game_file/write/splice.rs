//! Puts a level's cells and values into the text of its template.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use bubble_core::Pos;
use serde_json::Value;

use super::colours::Assignment;
use super::{Job, Log, Template, WriteError};
use crate::game_file::file_text::Span;
use crate::game_file::form::{Form, ValueKind, distinct};
use crate::game_file::scan::json::part_of;
use crate::game_file::scan::{Row, RowKind, Slot, normalise};
use crate::game_file::scanned_file::plain_value;
use crate::level::rules::Rule;
use crate::read::json::Node;
use crate::wording::{clean_json, counted, excerpt};

/// A range of a text, and what replaces it.
type Edit = (Span, String);

/// The part of `text` in `span`, with the edits. An edit that overlaps an earlier one is left out.
fn apply(text: &str, span: Span, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|(old, _)| (old.start, old.end));
    let (mut result, mut copied) = (String::new(), span.start);
    for (old, new) in edits {
        if old.start >= copied {
            result.extend([&text[copied..old.start], &new]);
            copied = old.end;
        }
    }
    result + &text[copied..span.end]
}

/// Joins `parts` with the text that stands between the `spans` of `text`. The last such gap is repeated.
fn join(parts: &[String], text: &str, spans: &[Span], usual_gap: &str) -> String {
    let gap = |index: usize| match spans.get(index.min(spans.len().saturating_sub(2))..) {
        Some([first, second, ..]) => &text[first.end..second.start],
        _ => usual_gap,
    };
    let pieces = parts
        .iter()
        .enumerate()
        .flat_map(|(index, part)| [if index == 0 { "" } else { gap(index - 1) }, part]);
    pieces.collect()
}

/// What goes between two lines, or between two JSON values of which the first starts at `offset`.
fn usual_gap(form: &Form<'_>, text: &str, offset: usize) -> String {
    if form.game.json.is_some() {
        return format!(",{}", &text[text[..offset].trim_end().len()..offset]);
    }
    ["\r\r\n", "\r\n", "\r"].into_iter().find(|end| text.contains(end)).unwrap_or("\n").into()
}

/// The text of the `frame`'s file, with `levels` in place of its own.
pub fn file(
    form: &Form<'_>,
    frame: &Template<'_>,
    levels: &[String],
) -> Result<String, WriteError> {
    let text = &*frame.file.text.text;
    let spans = Vec::from_iter(frame.siblings.iter().map(|level| level.span.clone()));
    let is_one_list =
        || spans.windows(2).all(|pair| text[pair[0].end..pair[1].start].trim() == ",");
    if form.game.json.is_some() && levels.len() != spans.len() && !is_one_list() {
        let (path, count) = (&frame.file.text.file.path, counted(spans.len(), "level"));
        return Err(WriteError::new(format!(
            "{path} has its {count} in several lists, so it cannot hold {}",
            levels.len()
        )));
    }
    let mut gap = usual_gap(form, text, spans[0].start);
    if form.game.json.is_none() {
        gap = if let [top, second, ..] = &frame.scanned.rows[..] {
            &text[top.span.end..second.span.start]
        } else {
            &gap
        }
        .repeat(2);
    }
    let whole = spans[0].start..spans[spans.len() - 1].end;
    Ok(apply(text, 0..text.len(), vec![(whole, join(levels, text, &spans, &gap))]))
}

/// How the game's files write each cell.
pub struct Spellings {
    commonest: BTreeMap<(RowKind, Option<u8>), String>,
    /// The bubbles that the game's tokens mean, the commonest first.
    pub by_use: Vec<u8>,
}

impl Spellings {
    pub fn new(form: &Form<'_>, templates: &[Template<'_>]) -> Self {
        let (mut counts, mut uses) = (BTreeMap::<_, usize>::new(), BTreeMap::<_, usize>::new());
        for Template { scanned, level, .. } in templates {
            for cell in
                scanned.cells().filter(|cell| cell.pos.col < level.grid().row_len(cell.pos.row))
            {
                *counts
                    .entry((cell.row.kind, level.get(cell.pos), &cell.row.text[cell.span.clone()]))
                    .or_default() += 1;
                *uses.entry(level.get(cell.pos)).or_default() += 1;
            }
        }
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|&(_, count)| count);
        let mut by_use = distinct(form.tokens.values().flatten().copied());
        by_use.sort_by_key(|&cell| Reverse(uses.get(&Some(cell))));
        Self {
            commonest: counts
                .into_iter()
                .map(|((kind, cell, text), _)| ((kind, cell), text.into()))
                .collect(),
            by_use,
        }
    }

    /// A cell as the game writes it. A token that no file has is written like those that they do have.
    fn spell(
        &self,
        form: &Form<'_>,
        kind: RowKind,
        cell: Option<u8>,
    ) -> Result<String, WriteError> {
        if let Some(text) = self.commonest.get(&(kind, cell)) {
            return Ok(text.clone());
        }
        let mut tokens = form.game.tokens.keys().rev();
        let token =
            tokens.find(|token| form.tokens.get(&*form.splitter.token(token)) == Some(&cell));
        let token = token.ok_or(WriteError::new(
            "has empty cells, but the game has no token for them; declare one",
        ))?;
        let model = self
            .commonest
            .range((kind, None)..=(kind, Some(u8::MAX)))
            .next_back()
            .map_or("", |(_, text)| text);
        if kind != RowKind::JsonArray {
            let needs_quotes = !form.splitter.is_spaced()
                && (model.starts_with('"') || token.contains(&form.splitter.separator));
            return Ok(if needs_quotes { format!("\"{token}\"") } else { token.clone() });
        }
        let old = part_of(model, form.game.json.as_ref().and_then(|keys| keys.token.as_deref()))
            .unwrap_or(0..model.len());
        let is_literal = match serde_json::from_str(token) {
            Ok(Value::Number(_)) => !model[old.clone()].starts_with('"'),
            parsed => matches!(parsed, Ok(Value::Null | Value::Bool(_))),
        };
        let new = if is_literal { token.clone() } else { Value::from(&**token).to_string() };
        Ok(if token == "null" { new } else { apply(model, 0..model.len(), vec![(old, new)]) })
    }
}

/// The text of one level.
pub fn level(
    form: &Form<'_>,
    job: &Job<'_>,
    colours: &Assignment,
    spellings: &Spellings,
    log: &mut Log,
) -> Result<String, WriteError> {
    let Template { file, scanned, level: old, .. } = job.template;
    let (text, used) = (&*file.text.text, job.level.used_rows());
    let splicer = Splicer { form, job, colours, spellings, text };
    // A game may expect a fixed number of rows, so a short level is filled up with empty ones.
    let has_empty = form.tokens.values().any(Option::is_none) || job.new_number.is_none();
    let mut rows = used.max(if has_empty { scanned.rows.len() } else { 1 });
    let mut edits = Vec::new();
    if scanned.positions.is_some() {
        let stated =
            scanned.slot("rows").and_then(|slot| normalise(&text[slot.span.clone()]).parse().ok());
        let listed = scanned.cells().map(|cell| cell.pos.row + 1).max().unwrap_or(0);
        rows = used.max(stated.unwrap_or(listed));
        edits.extend(splicer.list(rows, scanned.cells().any(|cell| old.get(cell.pos).is_none()))?);
    } else {
        let spans = Vec::from_iter(scanned.rows.iter().map(|row| row.span.clone()));
        let written = (0..rows).map(|index| splicer.row(index)).collect::<Result<Vec<_>, _>>()?;
        let gap = usual_gap(form, text, spans[0].start);
        edits
            .push((spans[0].start..spans[spans.len() - 1].end, join(&written, text, &spans, &gap)));
    }
    edits.extend(
        scanned
            .values
            .iter()
            .filter_map(|slot| Some((slot.span.clone(), splicer.value(slot, rows, log)?))),
    );
    edits
        .extend(form.pointers().filter_map(|(name, pointer)| splicer.missing_value(name, pointer)));
    Ok(apply(text, scanned.span.clone(), edits))
}

struct Splicer<'a> {
    form: &'a Form<'a>,
    job: &'a Job<'a>,
    colours: &'a Assignment,
    spellings: &'a Spellings,
    /// The text of the template's file.
    text: &'a str,
}

impl Splicer<'_> {
    fn cell(&self, pos: Pos) -> Option<u8> {
        self.job.level.get(pos).map(|colour| self.colours.cells[&colour])
    }

    /// Whether the level came from its template, and this cell has not changed since.
    fn is_kept(&self, pos: Pos) -> bool {
        self.job.new_number.is_none() && self.job.template.level.get(pos) == self.cell(pos)
    }

    fn spell(&self, kind: RowKind, pos: Pos) -> Result<String, WriteError> {
        let text = self.spellings.spell(self.form, kind, self.cell(pos))?;
        let pointers = self
            .form
            .game
            .json
            .iter()
            .flat_map(|keys| [(&keys.row, pos.row), (&keys.column, pos.col)]);
        let edits = pointers.filter_map(|(pointer, index)| {
            Some((part_of(&text, pointer.as_deref())?, index.to_string()))
        });
        Ok(apply(&text, 0..text.len(), edits.collect()))
    }

    /// One row, in the manner of the template's nearest row with the same indent.
    fn row(&self, index: usize) -> Result<String, WriteError> {
        let (rows, old_grid, grid) = (
            &self.job.template.scanned.rows,
            self.job.template.level.grid(),
            self.job.level.grid(),
        );
        let positions = || (0..grid.row_len(index)).map(|col| Pos::new(index, col));
        let has_same_shape =
            (old_grid.cols(), old_grid.row_len(index)) == (grid.cols(), grid.row_len(index));
        if index < rows.len() && has_same_shape && positions().all(|pos| self.is_kept(pos)) {
            return Ok(self.text[rows[index].span.clone()].into());
        }
        let candidates = rows.iter().enumerate().filter(|(_, row)| !row.cells.is_empty());
        let nearest =
            candidates.min_by_key(|&(other, _)| (other.abs_diff(index) % 2, other.abs_diff(index)));
        let (model_index, model) = nearest.ok_or(WriteError::new("has a template with no cell"))?;
        let old = |col: usize| model.cells.get(col).map(|span| model.text[span.clone()].to_owned());
        let spell = |pos: Pos| {
            old(pos.col)
                .filter(|_| model_index == index && self.is_kept(pos))
                .map_or_else(|| self.spell(model.kind, pos), Ok)
        };
        let mut cells = positions().map(spell).collect::<Result<Vec<_>, _>>()?;
        let padding = old_grid.row_len(model_index)..model.cells.len();
        cells.extend(
            padding
                .filter(|_| grid.is_indented(index) == old_grid.is_indented(model_index))
                .filter_map(old),
        );

        let widest = rows
            .iter()
            .find(|row| row.cells.len() > 1)
            .filter(|_| model.cells.len() < 2)
            .unwrap_or(model);
        let usual =
            if model.kind == RowKind::JsonArray { "," } else { &self.form.splitter.separator };
        let whole = model.cells[0].start..model.cells[model.cells.len() - 1].end;
        let mut edits = vec![(whole, join(&cells, &widest.text, &widest.cells, usual))];
        // A row that is added goes on with the template's numbering.
        if let Some((span, number)) = row_number(model).filter(|_| index > model_index) {
            edits.push((span, (number as usize + index - model_index).to_string()));
        }
        let new = apply(&model.text, 0..model.text.len(), edits);
        Ok(if model.kind == RowKind::JsonString { Value::from(new).to_string() } else { new })
    }

    /// A new list of cells, unless none has changed.
    fn list(&self, rows: usize, lists_empty_cells: bool) -> Result<Option<Edit>, WriteError> {
        let (Template { scanned, level: old, .. }, grid) =
            (self.job.template, self.job.level.grid());
        if old.grid().cols() == grid.cols()
            && old.iter().chain(self.job.level.iter()).all(|(pos, _)| self.is_kept(pos))
        {
            return Ok(None);
        }
        let (list, mut cells) = (&scanned.rows[0], Vec::new());
        let kept: BTreeMap<_, _> = scanned
            .cells()
            .filter(|it| self.is_kept(it.pos))
            .map(|it| ((it.pos.row, it.pos.col), it))
            .collect();
        for pos in
            (0..rows).flat_map(|row| (0..grid.row_len(row)).map(move |col| Pos::new(row, col)))
        {
            match kept.get(&(pos.row, pos.col)) {
                Some(cell) => cells.push(cell.written().into()),
                None if lists_empty_cells || self.cell(pos).is_some() => {
                    cells.push(self.spell(list.kind, pos)?)
                }
                None => {}
            }
        }
        let whole = list
            .cells
            .first()
            .zip(list.cells.last())
            .map_or(1..1, |(first, last)| first.start..last.end);
        let new =
            join(&cells, &list.text, &list.cells, &usual_gap(self.form, &list.text, whole.start));
        Ok(Some((list.span.clone(), apply(&list.text, 0..list.text.len(), vec![(whole, new)]))))
    }

    /// The level's value of a rule, unless the template has that value too.
    fn changed_rule(&self, rule: &Rule) -> Option<u64> {
        let new = rule.get(&self.job.level.rules);
        (new != rule.get(&self.job.template.level.rules))
            .then(|| new.as_f64().unwrap_or(0.0) as u64)
    }

    /// The new text of a value, unless the template's text can stay.
    fn value(&self, slot: &Slot, rows: usize, log: &mut Log) -> Option<String> {
        let (Job { level, template, new_number, .. }, written) =
            (self.job, &self.text[slot.span.clone()]);
        let text = |value: Value| match value {
            Value::String(text) if !slot.is_json => text.replace(['\r', '\n'], " "),
            _ => value.to_string(),
        };
        let number = match ValueKind::of(&slot.name) {
            ValueKind::Number => u64::from((*new_number)?),
            ValueKind::Rows => rows as u64,
            ValueKind::Width => level.grid().cols() as u64,
            ValueKind::Colours => self.colours.count as u64,
            ValueKind::Rule(rule) => self.changed_rule(rule).inspect(|&new| {
                if new == 0 && rule.key == "shot_limit" {
                    log.warn("a level with no shot limit gets the limit 0; check that the game reads that as none");
                }
            })?,
            ValueKind::Name if new_number.is_none() && level.name == template.level.name => return None,
            ValueKind::Name => {
                let name = level.name.clone().filter(|name| !name.trim().is_empty());
                return Some(text(name.or(new_number.map(|number| format!("Level {number}")))?.into()));
            }
            ValueKind::Own | ValueKind::Reserved => {
                let Some(json) = level.user_keys.get(&slot.name) else {
                    let (name, shown) = (excerpt(&slot.name), excerpt(&Vec::from_iter(written.split_whitespace()).join(" ")));
                    log.notes.extend(new_number.map(|_| format!("a new level takes `{name}` from the last level: {shown}")));
                    return None;
                };
                let value = serde_json::from_str(json).unwrap_or(Value::Null);
                let is_same = if slot.is_json { json == clean_json(written) } else { value == plain_value(written) };
                return (!is_same).then(|| if slot.is_json { json.into() } else { text(value) });
            }
        };
        let is_padded = !slot.is_json
            && written.len() > 1
            && written.starts_with('0')
            && !written.contains('.');
        let digits = if is_padded { written.len() } else { slot.digits };
        (normalise(written).parse() != Ok(number)).then(|| format!("{number:0digits$}"))
    }

    /// Adds a member for a rule or a key that the level has, and that its JSON template leaves out.
    fn missing_value(&self, name: &str, pointer: &str) -> Option<Edit> {
        let scanned = self.job.template.scanned;
        let json = match ValueKind::of(name) {
            _ if scanned.slot(name).is_some() => return None,
            ValueKind::Rule(rule) => self.changed_rule(rule)?.to_string(),
            _ => self.job.level.user_keys.get(name)?.into(),
        };
        let (parent, key) = pointer.rsplit_once('/')?;
        let level = Node::new(&self.text[scanned.span.clone()]);
        let start = scanned.span.start + level.get(parent).ok()??.members().next()?.key_start();
        let key = Value::from(key.replace("~1", "/").replace("~0", "~"));
        Some((start..start, format!("{key}: {json}{}", usual_gap(self.form, self.text, start))))
    }
}

/// The place and value of the number before a line's first cell.
fn row_number(row: &Row<'_>) -> Option<(Span, u32)> {
    let label = &row.text[..row.cells[0].start];
    let start = label.find(|c: char| c.is_ascii_digit())?;
    let span =
        start..label.len() - label[start..].trim_start_matches(|c: char| c.is_ascii_digit()).len();
    Some((span.clone(), label[span].parse().ok()?))
}

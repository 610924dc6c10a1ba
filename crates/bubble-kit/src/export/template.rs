//! One of a game's files, with levels written in place of its own.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use bubble_core::{Grid, Layout, Pos};

use super::tokens::TokenChooser;
use super::{ExportLog, has_same_layout};
use crate::Level;
use crate::diagnostic::offset_in;
use crate::import::{Options, key_in_pack};
use crate::read::foreign::{GridFile, Row, Table};
use crate::read::json;
use crate::wording::{bracketed, counted, excerpt};

/// A range of the template's bytes, and what replaces it.
type Edit = (Range<usize>, Vec<u8>);

pub struct Template<'a> {
    bytes: &'a [u8],
    /// The same bytes as text. The tables are slices of it.
    text: &'a str,
    file: GridFile<'a>,
    options: &'a Options,
    /// How the template writes each of its tokens.
    spellings: BTreeMap<String, &'a str>,
}

impl<'a> Template<'a> {
    pub fn new(bytes: &'a [u8], text: &'a str, file: GridFile<'a>, options: &'a Options) -> Self {
        let cells = file.grids.iter().flat_map(|(table, _)| &table.rows).flat_map(|row| &row.cells);
        let spellings = cells.rev().map(|cell| (cell.token.to_string(), cell.written)).collect();
        Self { bytes, text, file, options, spellings }
    }

    /// The template with `levels`, each with its number, in place of its grids. Levels past the last
    /// grid repeat that grid's surroundings, and grids past the last level are left out.
    pub fn write(
        &self,
        levels: &[(&Level, usize)],
        chooser: &mut TokenChooser,
        log: &mut ExportLog,
    ) -> Result<Vec<u8>, String> {
        let grids = &self.file.grids;
        let extents = match &grids[..] {
            [_] if levels.len() == 1 => vec![self.range(self.text)],
            _ => grids.iter().map(|(table, _)| self.range(table.extent)).collect(),
        };
        let gaps: Vec<_> =
            extents.windows(2).map(|pair| &self.bytes[pair[0].end..pair[1].start]).collect();
        if self.is_json()
            && levels.len() != grids.len()
            && gaps.iter().any(|gap| gap.trim_ascii() != b",")
        {
            return Err(format!(
                "the template has {} under keys of their own, so it cannot hold {}",
                counted(grids.len(), "level"),
                levels.len()
            ));
        }
        let blank_line = self.line_end().repeat(2);
        let mut output = self.bytes[..extents[0].start].to_vec();
        for (index, &(level, number)) in levels.iter().enumerate() {
            if index > 0 {
                output.extend(
                    gaps.get(index - 1).or(gaps.last()).unwrap_or(&blank_line.as_bytes()).iter(),
                );
            }
            let slot = index.min(grids.len() - 1);
            let (table, field) = &grids[slot];
            let mut edits = self.key_edits(table, level, log);
            edits.extend(self.shot_limit_edit(table, level, log));
            let rows = self.rows_edit(table, *field, level, chooser, log);
            edits.push(rows.map_err(|reason| {
                format!("level {number}{} {reason}", bracketed(level.name.as_deref()))
            })?);
            output.extend(self.apply(extents[slot].clone(), edits));
        }
        output.extend(&self.bytes[extents[extents.len() - 1].end..]);

        let limits = grids.iter().filter_map(|(table, _)| table.shot_limit);
        let limits: BTreeSet<_> = limits.map(|(_, digits)| self.range(digits).start).collect();
        let holds_limit = |line: &str| limits.range(self.range(line)).next().is_some();
        for (number, line) in self.file.skipped.iter().filter(|(_, line)| !holds_limit(line)) {
            log.copied(format!("line {number}: {}", excerpt(line.trim())));
        }
        let (start, end) =
            (self.range(grids[0].0.extent).start, self.range(grids[grids.len() - 1].0.extent).end);
        if self.is_json()
            && [&self.bytes[..start], &self.bytes[end..]]
                .iter()
                .any(|outside| outside.contains(&b'"'))
        {
            log.copied("the JSON around the levels".into());
        }
        Ok(output)
    }

    fn rows_edit(
        &self,
        table: &Table<'a>,
        field: Grid,
        level: &Level,
        chooser: &mut TokenChooser,
        log: &mut ExportLog,
    ) -> Result<Edit, String> {
        let (grid, rows) = (level.grid(), &table.rows);
        if !has_same_layout(field, grid) {
            return Err(format!(
                "is {}, but the game's files are {}; `design --layout` sets the layout of new levels",
                describe(grid),
                describe(field)
            ));
        }
        if field.cols() != grid.cols() {
            log.warn(format!("some levels have {} columns, but the template has {}; check that the game can load them", grid.cols(), field.cols()));
        }
        let tokens = chooser.choose(level)?;
        let token_at = |pos| match level.get(pos) {
            Some(colour) => Ok(&*tokens[&colour]),
            None => chooser.empty.as_deref().ok_or(
                "has empty cells, but the game's files have none; name their token with `--empty`",
            ),
        };
        // A game may expect a fixed number of rows, so a short level is filled up with empty ones.
        let count = level.used_rows().max(if chooser.empty.is_some() { rows.len() } else { 1 });
        if count > rows.len() {
            log.warn(format!("some levels have more rows than the template's {}; check that the game allows that, and any row count that was copied", rows.len()));
        }
        let ranges: Vec<_> = rows.iter().map(|row| self.range(row.text)).collect();
        let gaps: Vec<_> =
            ranges.windows(2).map(|pair| &self.bytes[pair[0].end..pair[1].start]).collect();
        let usual_gap = if self.is_json() { ", " } else { self.line_end() }.as_bytes();

        let mut output = Vec::new();
        for index in 0..count {
            if index > 0 {
                output.extend(gaps.get(index - 1).or(gaps.last()).unwrap_or(&usual_gap).iter());
            }
            let cells = (0..grid.row_len(index)).map(|col| token_at(Pos::new(index, col)));
            output.extend(self.write_row(rows, index, &cells.collect::<Result<Vec<_>, _>>()?));
        }
        Ok((ranges[0].start..ranges[ranges.len() - 1].end, output))
    }

    /// Writes the row `index`, in the manner of the template's nearest row with the same indent.
    fn write_row(&self, rows: &[Row<'a>], index: usize, tokens: &[&str]) -> Vec<u8> {
        let past_end = index.saturating_sub(rows.len() - 1);
        let model = &rows[index.saturating_sub(past_end.next_multiple_of(2))];
        let mut edits: Vec<Edit> = Vec::new();
        if model.cells.len() == tokens.len() {
            let is_same = |old: &str, new: &str| {
                old == new || self.options.is_empty(old) && self.options.is_empty(new)
            };
            let changed =
                model.cells.iter().zip(tokens).filter(|(cell, token)| !is_same(&cell.token, token));
            edits.extend(
                changed.map(|(cell, token)| {
                    (self.range(cell.written), self.spell(token, model).into())
                }),
            );
        } else {
            let pair = rows.iter().find_map(|row| row.cells.first_chunk::<2>());
            let gap = pair.map_or("", |[a, b]| {
                &self.text[self.range(a.written).end..self.range(b.written).start]
            });
            let cells: Vec<_> = tokens.iter().map(|token| self.spell(token, model)).collect();
            let (first, last) = (&model.cells[0], &model.cells[model.cells.len() - 1]);
            edits.push((
                self.range(first.written).start..self.range(last.written).end,
                cells.join(gap).into(),
            ));
        }
        // Rows that are added go on with the template's numbering.
        if past_end > 0
            && let (Some(own), Some(last)) =
                (self.row_number(model), self.row_number(&rows[rows.len() - 1]))
            && let Ok(last) = last.parse::<u32>()
        {
            edits.push((self.range(own), (u64::from(last) + past_end as u64).to_string().into()));
        }
        self.apply(self.range(model.text), edits)
    }

    /// The digits before a row's first cell.
    fn row_number(&self, row: &Row<'a>) -> Option<&'a str> {
        let label = &row.text[..offset_in(row.text, row.cells[0].written)];
        label.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty())
    }

    /// How the template writes a token, or would write one that only the other files have.
    fn spell(&self, token: &str, row: &Row<'a>) -> String {
        let quoted = serde_json::Value::from(token).to_string();
        let quotes_numbers = || {
            self.spellings
                .iter()
                .any(|(token, written)| written.starts_with('"') && token.parse::<i64>().is_ok())
        };
        match self.spellings.get(token) {
            Some(&written) => written.into(),
            None if self.is_json() && row.text.starts_with('"') => {
                quoted[1..quoted.len() - 1].into()
            }
            None if self.is_json() => {
                let is_literal = token == "null"
                    || token.parse::<serde_json::Number>().is_ok() && !quotes_numbers();
                if is_literal { token.into() } else { quoted }
            }
            None if row.cells.iter().all(|cell| cell.written.starts_with('"')) => {
                format!("\"{token}\"")
            }
            None => token.into(),
        }
    }

    fn shot_limit_edit(
        &self,
        table: &Table<'a>,
        level: &Level,
        log: &mut ExportLog,
    ) -> Option<Edit> {
        let extent = self.range(table.extent);
        let warning = match (table.shot_limit, level.rules.shot_limit) {
            (Some((old, _)), new) if old == new.unwrap_or(0) => return None,
            (Some((_, digits)), Some(new))
                if self.file.grids.len() == 1 || extent.contains(&self.range(digits).start) =>
            {
                return Some((self.range(digits), new.to_string().into()));
            }
            (None, None) => return None,
            (Some((old, _)), Some(_)) => {
                format!("the template's levels share the shot limit {old}, which is kept")
            }
            (Some((old, _)), None) => {
                format!("a level with no shot limit gets the template's, {old}")
            }
            (None, Some(_)) => {
                "the levels' shot limits are not written; `--shot-limit-from` says where they go"
                    .into()
            }
        };
        log.warn(warning);
        None
    }

    /// Writes a level's name and its own keys over the template's, and adds the keys that it lacks.
    fn key_edits(&self, table: &Table<'a>, level: &Level, log: &mut ExportLog) -> Vec<Edit> {
        let mut keys: BTreeMap<&str, &str> =
            level.user_keys.0.iter().map(|(key, json)| (&**key, &**json)).collect();
        let (mut edits, mut seen) = (Vec::new(), BTreeSet::new());
        for member in &table.members {
            let new = match key_in_pack(member) {
                _ if !seen.insert(&member.name) => None,
                Some(key) => keys.remove(&*key).map(String::from),
                None if json::string(member.value).as_deref() == level.name.as_deref() => continue,
                None => level.name.as_deref().map(|name| serde_json::Value::from(name).to_string()),
            };
            match new {
                Some(json) => edits.push((self.range(member.value), json.into())),
                None => log.copied(format!(
                    "`{}`: {}",
                    excerpt(&member.name),
                    excerpt(&member.value.split_whitespace().collect::<Vec<_>>().join(" "))
                )),
            }
        }
        let taken = json::members(table.extent).0;
        for (key, json) in keys {
            let is_taken = taken.iter().any(|it| it.name == key)
                || self.options.shot_limit_from.as_deref() == Some(key);
            if let Some(first) = taken.first().filter(|_| self.is_json() && !is_taken) {
                let (start, indent) = (
                    self.range(first.key).start,
                    &table.extent[1..offset_in(table.extent, first.key)],
                );
                edits.push((
                    start..start,
                    format!("{}: {json},{indent}", serde_json::Value::from(key)).into(),
                ));
            } else {
                log.warn(format!(
                    "the levels' key `{}` has no place in the template, and is not written",
                    excerpt(key)
                ));
            }
        }
        edits
    }

    /// The bytes in `range`, with the edits that lie in it.
    fn apply(&self, range: Range<usize>, mut edits: Vec<Edit>) -> Vec<u8> {
        edits.sort_by_key(|(range, _)| range.start);
        let (mut output, mut copied) = (Vec::new(), range.start);
        for (old, new) in edits {
            output.extend(&self.bytes[copied..old.start]);
            output.extend(new);
            copied = old.end;
        }
        output.extend(&self.bytes[copied..range.end]);
        output
    }

    fn range(&self, part: &str) -> Range<usize> {
        let start = offset_in(self.text, part);
        start..start + part.len()
    }

    fn is_json(&self) -> bool {
        self.file.is_json
    }

    fn line_end(&self) -> &'static str {
        ["\r\n", "\r"].into_iter().find(|end| self.text.contains(end)).unwrap_or("\n")
    }
}

fn describe(grid: Grid) -> String {
    let layout = if grid.layout() == Layout::Equal { "equal" } else { "alternating" };
    format!("`{layout}{}`", if grid.is_indented(0) { " flipped" } else { "" })
}

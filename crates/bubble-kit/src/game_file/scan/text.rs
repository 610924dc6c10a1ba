//! The levels of a text file: lines above the grid, its rows, and lines below it.

use super::{
    MAX_LEVELS, MAX_LINE_BYTES, Row, RowKind, Scanned, Slot, Splitter, check_count, check_length,
};
use crate::diagnostic::Fault;
use crate::game_file::file_text::Span;
use crate::game_file::form::Form;
use crate::game_file::pattern::Pattern;
use crate::wording::excerpt;

/// A line that is not blank.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// From 1.
    pub number: usize,
    pub start: usize,
    pub text: &'a str,
    /// Whether a blank line stands above it. In a file that has one after every line, as some
    /// programs write on Windows, it takes two.
    pub follows_gap: bool,
}

impl Line<'_> {
    const fn span(&self) -> Span {
        self.start..self.start + self.text.len()
    }
}

/// The lines that are not blank. Where a blank field is a cell, a line of such cells that continues
/// a block of lines counts as a row.
pub fn lines<'a>(splitter: &Splitter, text: &'a str) -> Result<Vec<Line<'a>>, Fault> {
    const MAX_LINES: usize = 10 * MAX_LEVELS;

    let (mut lines, mut start, mut number) = (Vec::<Line<'_>>::new(), 0, 1);
    while start < text.len() {
        let line = text[start..].split(['\r', '\n']).next().unwrap_or_default();
        check_count(line.len(), MAX_LINE_BYTES, "bytes in this line", start)?;
        let continues = lines.last().is_some_and(|last| last.number + 1 == number);
        if !splitter.is_blank(line)
            || continues && splitter.has_blank_cells && splitter.cells(line).len() > 1
        {
            lines.push(Line { number, start, text: line, follows_gap: false });
            check_count(lines.len(), MAX_LINES, "lines", start)?;
        }
        start += line.len() + if text[start + line.len()..].starts_with("\r\n") { 2 } else { 1 };
        number += 1;
    }
    let spacing = lines.windows(2).map(|pair| pair[1].number - pair[0].number).min().unwrap_or(1);
    for index in 1..lines.len() {
        let is_wide = lines[index].number - lines[index - 1].number > spacing;
        lines[index].follows_gap = is_wide || splitter.is_blank(lines[index - 1].text);
    }
    Ok(lines)
}

pub fn levels<'a>(form: &Form<'_>, text: &'a str) -> Result<Vec<Scanned<'a>>, Fault> {
    let lines = lines(&form.splitter, text)?;
    let mut scanner = Scanner { form, rest: &lines, end: 0 };
    let mut levels = Vec::new();
    while levels.is_empty() || scanner.peek().is_some() {
        check_count(levels.len() + 1, MAX_LEVELS, "levels in the file", scanner.end)?;
        levels.push(scanner.level()?);
    }
    Ok(levels)
}

struct Scanner<'f, 'a> {
    form: &'f Form<'f>,
    rest: &'f [Line<'a>],
    /// The end of the last line that was used.
    end: usize,
}

impl<'f, 'a> Scanner<'f, 'a> {
    fn level(&mut self) -> Result<Scanned<'a>, Fault> {
        let (form, mut values, mut rows) = (self.form, Vec::new(), Vec::new());
        let start = self.peek().map_or(0, |line| line.start);
        form.before.iter().try_for_each(|pattern| self.expect(pattern, &mut values))?;
        if self.peek().is_none() {
            return Err(Fault::new(
                self.end,
                "the file ends where a grid should be",
                "add the level's rows",
            ));
        }
        while let Some(line) = self.rest.first().filter(|line| !self.ends_grid(line, &rows)) {
            let cells = form.splitter.cells(line.text);
            if cells.is_empty() {
                return Err(Fault::new(
                    line.start,
                    "this line has no cell in `text.columns`",
                    "correct either of them",
                ));
            }

            let row = Row { kind: RowKind::Line, span: line.span(), text: line.text.into(), cells };
            check_length(&rows, &row)?;
            rows.push(row);
            (self.rest, self.end) = (&self.rest[1..], line.span().end);
        }
        form.after.iter().try_for_each(|pattern| self.expect(pattern, &mut values))?;
        Ok(Scanned { span: start..self.end, rows, positions: None, values })
    }

    /// The next line, after any rows of blank cells, which mean nothing outside a grid.
    fn peek(&mut self) -> Option<&'f Line<'a>> {
        while self.rest.first().is_some_and(|line| self.form.splitter.is_blank(line.text)) {
            self.rest = &self.rest[1..];
        }
        self.rest.first()
    }

    fn ends_grid(&self, line: &Line<'_>, rows: &[Row<'_>]) -> bool {
        let (form, Some(top)) = (self.form, rows.first()) else { return false };
        if form.splitter.is_blank(line.text) {
            return false;
        }
        let Some(next) = form.after.first().or(form.before.first()) else {
            return line.follows_gap;
        };
        // Where each level has a file and a heading of its own, a blank line in a grid is harmless.
        let is_separated = line.follows_gap && form.paths.is_none();
        let is_row_sized = form.splitter.cells(line.text).len().abs_diff(top.cells.len()) <= 1
            || self.is_row(line);
        let is_distinct =
            next.has_fixed_text(&form.splitter.separator) || line.follows_gap || !is_row_sized;
        is_separated || is_distinct && next.capture(line.text).is_some()
    }

    /// Whether a line could be one of the shorter rows that `width` allows.
    fn is_row(&self, line: &Line<'_>) -> bool {
        self.form.game.width.is_some() && self.has_only_tokens(line)
    }

    fn has_only_tokens(&self, line: &Line<'_>) -> bool {
        let Form { splitter, tokens, .. } = self.form;
        splitter
            .cells(line.text)
            .into_iter()
            .all(|cell| tokens.contains_key(&*splitter.token(&line.text[cell])))
    }

    fn expect(&mut self, pattern: &Pattern, values: &mut Vec<Slot>) -> Result<(), Fault> {
        let expected = |offset: usize, found: &str| {
            let cause = format!("expected a line like `{}`{found}", excerpt(&pattern.text));
            Fault::new(
                offset,
                cause,
                "every level has the lines of `text.before` and `text.after`, in that order",
            )
        };
        let Some(line) = self.peek() else { return Err(expected(self.end, ", but the file ends")) };
        let after_gap = if line.follows_gap { " after the blank line" } else { "" };
        let found = pattern.capture(line.text).ok_or_else(|| expected(line.start, after_gap))?;
        // A pattern that matches any line must not take the top row of a level that lacks its title.
        let length = |line: &Line<'_>| self.form.splitter.cells(line.text).len();
        let is_like_next =
            self.rest.get(1).is_some_and(|next| length(next).abs_diff(length(line)) <= 1);
        if found.len() == 1
            && !pattern.has_fixed_text("")
            && is_like_next
            && self.has_only_tokens(line)
        {
            return Err(expected(line.start, ", but this is a row"));
        }
        values.extend(found.into_iter().map(|(placeholder, span)| Slot {
            name: placeholder.name.clone(),
            span: line.start + span.start..line.start + span.end,
            is_json: false,
            digits: placeholder.digits,
        }));
        (self.rest, self.end) = (&self.rest[1..], line.span().end);
        Ok(())
    }
}

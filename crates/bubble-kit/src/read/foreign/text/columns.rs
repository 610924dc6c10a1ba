//! Columns that may not be cells: row numbers, labels, and a spreadsheet's blank margins.

use std::collections::BTreeSet;

use super::Block;
use super::sheet::Line;
use crate::diagnostic::{Choice, Diagnostic, offset_in};
use crate::read::foreign::table::{Cell, is_counting, is_number, repeats};
use crate::read::foreign::{GridReader, Separator};

/// Removes the heading and the first column if they count from a blank corner, as pandas writes them.
pub fn remove_numbering(block: &mut Block<'_>) {
    let [heading, rows @ ..] = &block[..] else { return };
    let numbers = rows.iter().filter_map(|line| line.row.tokens().next());
    let is_numbered =
        is_counting(numbers) || rows.len() == 1 && rows[0].row.tokens().next() == Some("0");
    if heading.row.cells[0].is_blank() && is_counting(heading.row.tokens().skip(1)) && is_numbered {
        block.remove(0);
        block.iter_mut().for_each(|line| _ = line.row.cells.remove(0));
    }
}

/// Removes blank columns on the right, and asks about other columns that may not be cells.
pub fn check<'a>(
    reader: &mut GridReader<'a, '_>,
    block: &mut Block<'a>,
    separator: Separator,
) -> Result<(), Diagnostic> {
    if separator == Separator::Spaces && reader.options.separator.is_none() {
        check_gaps(reader, block)?;
    }
    if reader.options.columns.as_ref().is_none_or(|columns| *columns.end() == usize::MAX) {
        remove_trailing_blanks(reader, block);
    }
    if reader.options.columns.is_some() {
        return Ok(());
    }
    let (margin, width) = (left_margin(block), block[0].row.cells.len());
    let is_blank_column = |&col: &usize| {
        let is_blank = |line: &Line<'_>| line.row.cells.get(col).is_none_or(Cell::is_blank);
        let has_more =
            |line: &Line<'_>| line.row.cells.iter().skip(col).any(|cell| !cell.is_blank());
        block.len() > 1 && block.iter().all(is_blank) && block.iter().any(has_more)
    };
    let (cause, kept) = if margin > 0 && margin < width {
        ("the columns on the left are blank, and may be a margin", margin + 1..=usize::MAX)
    } else if let Some(gap) = (2..width.saturating_sub(1)).find(is_blank_column) {
        ("a blank column may separate the grid from notes or from another grid", 1..=gap)
    } else if is_labels(block, |cells| cells.split_first()) {
        ("the first column may be the numbers or labels of the rows", 2..=usize::MAX)
    } else if block.iter().all(|line| line.row.cells.len() == width)
        && is_labels(block, |cells| cells.split_last())
    {
        ("the last column may be the numbers or labels of the rows", 1..=width - 1)
    } else {
        return Ok(());
    };
    let last = if *kept.end() == usize::MAX { String::new() } else { kept.end().to_string() };
    let choices = vec![
        Choice::new("columns", format!("{}-{last}", kept.start()), "only those columns hold cells"),
        Choice::new("columns", "1-", "every column holds cells"),
    ];
    reader.ask(block[0].row.text, cause, choices);
    for line in block {
        line.row.cells.truncate(*kept.end());
        line.row.cells.drain(..line.row.cells.len().min(kept.start() - 1));
    }
    Ok(())
}

/// The number of blank columns on the left.
fn left_margin(block: &[Line<'_>]) -> usize {
    let blanks = |line: &Line<'_>| line.row.cells.iter().take_while(|cell| cell.is_blank()).count();
    block.iter().map(blanks).min().unwrap_or(0)
}

/// Whether the column that `split` takes off each row counts, or has only tokens of its own.
fn is_labels<'b, 'a>(
    block: &'b [Line<'a>],
    split: impl Fn(&'b [Cell<'a>]) -> Option<(&'b Cell<'a>, &'b [Cell<'a>])>,
) -> bool {
    let (column, rest): (Vec<_>, Vec<_>) =
        block.iter().filter_map(|line| split(&line.row.cells)).unzip();
    let column = || column.iter().map(|cell| &*cell.token);
    let others: BTreeSet<&str> = rest.iter().copied().flatten().map(|cell| &*cell.token).collect();
    let is_apart = repeats(column()) == 0 && column().all(|token| !others.contains(token));
    match block.len() {
        0 | 1 => false,
        2 => {
            is_counting(column())
                && is_apart
                && column().any(|token| {
                    token.len() > 1 || is_number(token) && !others.iter().any(|it| is_number(it))
                })
        }
        _ => is_counting(column()) || is_apart,
    }
}

/// A blank field at the end of every row is a trailing comma, or a spreadsheet's stray column. But
/// where blank fields are the grid's empty cells, it may be part of the field.
fn remove_trailing_blanks<'a>(reader: &mut GridReader<'a, '_>, block: &mut Block<'a>) {
    let trailing =
        |line: &Line<'_>| line.row.cells.iter().rev().take_while(|cell| cell.is_blank()).count();
    let (margin, columns) = (left_margin(block), block.iter().map(trailing).min().unwrap_or(0));
    let has_blank_cells = block.iter().any(|line| {
        let inner = line.row.cells.iter().skip(margin);
        let blanks = inner.filter(|cell| cell.is_blank()).count();
        blanks > trailing(line) || blanks > columns + 1
    });
    if columns > 0 && has_blank_cells {
        let cause = "each row ends in a blank field, which is read as an empty cell";
        reader.warn(
            block[0].row.text,
            cause,
            "if it is not a cell, name the cells with `--columns`",
        );
    } else {
        block.iter_mut().for_each(|line| line.row.cells.truncate(line.row.cells.len() - columns));
    }
}

/// Refuses a gap that is wide enough for a cell, since some games write an empty cell as a space.
fn check_gaps(reader: &GridReader<'_, '_>, block: &[Line<'_>]) -> Result<(), Diagnostic> {
    let pairs = || block.iter().flat_map(|line| line.row.cells.windows(2));
    let gap = |pair: &[Cell<'_>]| {
        offset_in(reader.text, pair[1].written)
            - offset_in(reader.text, pair[0].written)
            - pair[0].written.len()
    };
    let width = block[0].row.cells[0].written.len();
    let narrowest = pairs().map(gap).min().unwrap_or(0);
    let is_aligned = pairs().flatten().all(|cell| cell.written.len() == width);
    let Some(pair) = pairs().find(|pair| is_aligned && gap(pair) >= 2 * narrowest + width) else {
        return Ok(());
    };
    let cause = "the gap before this cell is wide enough to be an empty cell; if it is one, write `.` there";
    Err(reader.source.question(
        pair[1].written,
        cause,
        vec![Choice::new("separator", "space", "gaps mean nothing")],
    ))
}

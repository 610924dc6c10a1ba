//! Grids in lines of text, among titles and other lines.
//!
//! Each separator is tried. A *run* is consecutive lines of about the same number of cells, less
//! any title at either end, and the separator with the longest run is the file's.

mod choose;
mod edges;
mod sheet;
mod split;

use sheet::{Line, Sheet, numbered_lines, numbers_of};
use split::Separator;
pub use split::is_separator;

use super::table::{Row, Source, Table};
use super::{Account, Options, Question, Refusal, SkippedLine};
use crate::wording::excerpt;

const GRID: &str = "a grid is lines of cells between commas, semicolons, tabs or spaces, or of one \
    character each; an array in source code must be saved as JSON";

pub fn tables<'a>(
    source: Source<'a>,
    options: &Options,
    account: &mut Account,
) -> Result<Vec<Table<'a>>, Refusal> {
    if source.0.contains('\0') {
        let help = "save a spreadsheet as CSV, and text as UTF-8";
        return Err(source.fault(source.0, "this is not a text file", help));
    }
    let sheets = Separator::ALL.into_iter().rev().map(|it| Sheet::new(source.0, it, options));
    let sheet = sheets.filter(|sheet| !sheet.runs.is_empty()).max_by_key(Sheet::longest_run_bytes);
    let place = if options.lines.is_some() { "on the chosen lines" } else { "in this file" };
    let sheet =
        sheet.ok_or_else(|| source.fault(source.0, format!("there is no grid {place}"), GRID))?;
    let grids = match &options.lines {
        Some(chosen) => vec![sheet.chosen_grid(chosen, source)?],
        None => sheet.grids(source, options)?,
    };
    let numbers: Vec<_> = grids.iter().map(|grid| numbers_of(&sheet.lines[grid.clone()])).collect();
    if grids.len() > 1 && !options.all {
        return Err(Question::Lines(numbers).into());
    }
    if options.lines.is_none() {
        grids.iter().try_for_each(|grid| refuse_row_numbers(&sheet.lines[grid.clone()], source))?;
    }
    for (number, text) in numbered_lines(source.0) {
        let grid = numbers.get(numbers.partition_point(|grid| *grid.end() < number));
        if !grid.is_some_and(|grid| grid.contains(&number)) && !text.chars().all(is_separator) {
            account.skipped.push(SkippedLine { number, excerpt: excerpt(text.trim()) });
        }
    }
    Ok(grids.into_iter().map(|grid| table(&sheet.lines[grid], sheet.separator)).collect())
}

fn table<'a>(lines: &[Line<'a>], separator: Separator) -> Table<'a> {
    let mut warnings = Vec::new();
    let mut blank_columns = lines.iter().map(Line::trailing_blanks).min().unwrap_or(0);
    // Where blanks are the empty cells, a last column of them may be part of the field. Where they
    // are not, it is a comma after each row's last cell, or a spreadsheet's stray column.
    let has_blank_cells = lines.iter().any(|line| {
        let blanks = line.cells.iter().filter(|cell| cell.is_empty()).count();
        blanks > line.trailing_blanks() || blanks > blank_columns + 1
    });
    if blank_columns > 0 && has_blank_cells {
        warnings.push("each row ends in a blank field, which is read as an empty cell".into());
        blank_columns = 0;
    }
    let row = |line: &Line<'a>| Row {
        place: line.text,
        cells: line.cells[..line.cells.len() - blank_columns].iter().map(|&it| it.into()).collect(),
    };
    let rows = lines.iter().map(row).collect();
    let origin = match numbers_of(lines).into_inner() {
        (first, last) if first == last => format!("line {first}, {}", separator.description()),
        (first, last) => format!("lines {first}-{last}, {}", separator.description()),
    };
    Table { origin, rows, warnings }
}

/// pandas writes them by default, and people add them to find their way.
fn refuse_row_numbers(lines: &[Line<'_>], source: Source<'_>) -> Result<(), Refusal> {
    const FEWEST_ROWS: usize = 6;
    let numbers: Vec<u32> = lines.iter().map_while(|line| line.cells[0].parse().ok()).collect();
    let counts_up = numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
    let last = lines[lines.len() - 1].cells[0];
    let is_colour = lines.iter().any(|line| line.cells[1..].contains(&last));
    if numbers.len() < lines.len().max(FEWEST_ROWS) || !counts_up || is_colour {
        return Ok(());
    }
    let (first, last) = numbers_of(lines).into_inner();
    let help = format!("remove that column; if it holds bubbles, pass `--lines {first}-{last}`");
    Err(source.fault(lines[0].text, "the first column may be the numbers of the rows", help))
}

//! The field that a table's rows make.
//!
//! ```text
//!   1,1,2,2     1,1,2       1,1,2,2     1,1,2,2
//!   .,2,1       2,.,1,1     .,2,1,1     .,2,1,.
//!   alternating flipped     equal       equal, or alternating with padding
//! ```

use bubble_core::text::MAX_SIDE;
use bubble_core::{Grid, Layout};

use super::table::{Row, Source, is_empty};
use super::{Options, Question, Refusal};
use crate::wording::counted;

const USUAL_HEIGHT: usize = 12;
/// The rows that a field has below its lowest bubble, at the least.
const ROOM_TO_PLAY: usize = 4;

pub const LENGTHS_HELP: &str = "rows have one length, or two in turn that differ by one; \
    write out each empty cell";

/// The index of the first row whose length breaks the pattern.
pub fn first_misfit(rows: &[Row<'_>]) -> Option<usize> {
    let length = |index: usize| rows[index].cells.len();
    (1..rows.len()).find(|&index| match index {
        1 => length(0).abs_diff(length(1)) > 1,
        _ => length(index) != length(index - 2),
    })
}

pub fn check_lengths(rows: &[Row<'_>], source: Source<'_>) -> Result<(), Refusal> {
    let Some(index) = first_misfit(rows) else { return Ok(()) };
    let other = index.saturating_sub(2);
    let cause = format!(
        "row {} has {}, but row {} has {}",
        index + 1,
        counted(rows[index].cells.len(), "cell"),
        other + 1,
        rows[other].cells.len()
    );
    Err(source.fault(rows[index].place, cause, LENGTHS_HELP))
}

/// The field for rows that have passed [`check_lengths`]. It takes any padding off them.
pub fn grid_without_padding(
    rows: &mut [Row<'_>],
    source: Source<'_>,
    options: &Options,
) -> Result<Grid, Refusal> {
    let top = rows[0].cells.len();
    let second = rows.get(1).map_or(top, |row| row.cells.len());
    let (layout, is_flipped) = if top == second {
        settle_equal_rows(rows, source, options)?
    } else if options.layout == Some(Layout::Equal) {
        let cause = format!("the layout cannot be equal: rows have {top} and {second} cells");
        return Err(source.fault(rows[1].place, cause, "leave out `--layout`"));
    } else {
        (Layout::Alternating, top < second)
    };

    let cols = top.max(second);
    let grid = Grid::new(height(rows, source, options)?, cols, layout).ok();
    let grid = grid.filter(|_| cols <= MAX_SIDE).ok_or_else(|| {
        let cause = format!("the grid has {}", counted(cols, "column"));
        source.fault(rows[0].place, cause, format!("a level has 2 to {MAX_SIDE}"))
    })?;
    Ok(if is_flipped { grid.flipped() } else { grid })
}

/// Gives the layout, and whether the top row is indented.
fn settle_equal_rows(
    rows: &mut [Row<'_>],
    source: Source<'_>,
    options: &Options,
) -> Result<(Layout, bool), Refusal> {
    let ends_empty = |row: &Row<'_>| row.cells.last().is_some_and(|cell| is_empty(cell, options));
    let ends_blank = |row: &Row<'_>| row.cells.last().is_some_and(|cell| cell.is_empty());
    // A spreadsheet pads short rows with blanks, even if the first is one of them.
    let is_top_padded =
        rows.iter().step_by(2).all(ends_blank) && !rows.iter().skip(1).step_by(2).all(ends_empty);
    let is_flipped = options.flipped || is_top_padded;
    let first_indented = usize::from(!is_flipped);
    let unpadded = rows.iter().skip(first_indented).step_by(2).find(|row| !ends_empty(row));

    match (options.layout, unpadded) {
        (Some(Layout::Alternating), None) => {
            rows.iter_mut().skip(first_indented).step_by(2).for_each(|row| _ = row.cells.pop());
            Ok((Layout::Alternating, is_flipped))
        }
        (Some(Layout::Alternating), Some(row)) => Err(source.fault(
            row.place,
            "the layout cannot be alternating: this indented row would lose its last bubble",
            "if that cell is padding, name it with `--empty`; `--flipped` indents the other rows",
        )),
        (None, None) if rows.len() > 1 => Err(Question::Layout.into()),
        _ => Ok((Layout::Equal, options.flipped)),
    }
}

fn height(rows: &[Row<'_>], source: Source<'_>, options: &Options) -> Result<usize, Refusal> {
    let has_bubble = |row: &Row<'_>| row.cells.iter().any(|cell| !is_empty(cell, options));
    let used = rows.iter().rposition(has_bubble).map_or(0, |lowest| lowest + 1);
    let height = options.rows.unwrap_or(used + ROOM_TO_PLAY);
    let height = height.clamp(if options.rows.is_some() { 1 } else { USUAL_HEIGHT }, MAX_SIDE);
    if used > height {
        let cause =
            format!("row {used} has a bubble, but the field has {}", counted(height, "row"));
        return Err(source.fault(rows[used - 1].place, cause, height_help(used)));
    }
    Ok(height)
}

pub fn height_help(used_rows: usize) -> String {
    if used_rows > MAX_SIDE {
        format!("a level has at most {MAX_SIDE} rows")
    } else {
        format!("it needs `--rows {used_rows}` or more")
    }
}

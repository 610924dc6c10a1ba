//! The field that a level's rows make.
//!
//! ```text
//!   1,1,2,2       1,1,2       1,1,2,2        1,1,2,2
//!   .,2,1         2,.,1,1     .,2,1,1        .,2,1,.
//!   alternating   flipped     equal, with    equal, or alternating
//!                             either indent  with padding
//! ```

use bubble_core::text::MAX_SIDE;
use bubble_core::{Grid, Layout};

use super::form::Form;
use super::scan::{Row, RowKind, Scanned};
use crate::diagnostic::Fault;
use crate::wording::counted;

/// The width and whether the top row is indented, if the rows have two lengths in turn.
pub fn shown_by_lengths(rows: &[Row<'_>]) -> Option<(usize, bool)> {
    let (top, second) = (rows[0].cells.len(), rows.get(1)?.cells.len());
    (top != second && check_lengths(rows).is_ok()).then_some((top.max(second), top < second))
}

/// Whether the top row is indented, if the text indents every second row by the same amount.
pub fn shown_by_indent(form: &Form<'_>, rows: &[Row<'_>]) -> Option<bool> {
    let [top, second, ..] = rows else { return None };
    // Numbers that are aligned to the right start at different places too.
    let first_end = |row: &Row<'_>| row.cells.first().map(|cell| cell.end);
    let is_regular = rows.windows(3).all(|three| three[0].indent() == three[2].indent());
    let is_shown =
        is_regular && top.indent() != second.indent() && first_end(top) != first_end(second);
    (is_shown && !form.splitter.has_blank_cells).then_some(top.indent() > second.indent())
}

/// Checks that the rows have one length, or two in turn that differ by one.
pub fn check_lengths(rows: &[Row<'_>]) -> Result<(), Fault> {
    let length = |index: usize| rows[index].cells.len();
    let breaks_pattern = |&index: &usize| match index {
        1 => length(0).abs_diff(length(1)) > 1,
        _ => length(index) != length(index - 2),
    };
    let Some(index) = (1..rows.len()).find(breaks_pattern) else { return Ok(()) };
    let (found, other) = (counted(length(index), "cell"), index.saturating_sub(2));
    let cause =
        format!("row {} has {found}, but row {} has {}", index + 1, other + 1, length(other));
    let help = "write out each empty cell; or set `width`, if a short row ends in empty cells";
    Err(Fault::new(rows[index].span.start, cause, help))
}

/// The level's field, as tall as a field can be. `own_width` is the level's value `width`.
pub fn field(
    form: &Form<'_>,
    level: &Scanned<'_>,
    own_width: Option<usize>,
) -> Result<Grid, Fault> {
    let (game, rows) = (form.game, &level.rows[..]);
    let fault = |cause: &str, help: &str| Fault::new(level.start(), cause, help);
    let is_list = level.positions.is_some();
    let width = own_width.filter(|_| is_list || game.width.is_some()).or(game.width);
    match width {
        None if is_list => {
            return Err(fault("a list of cells does not show the field's width", "set `width`"));
        }
        None => check_lengths(rows)?,
        Some(_) => {}
    }
    // With a width, rows of two lengths may only have left out an empty cell.
    let shown = shown_by_lengths(rows).filter(|&(cols, is_flipped)| {
        width.is_none_or(|width| {
            width == cols && game.layout != Some(Layout::Equal) && game.flipped != Some(!is_flipped)
        })
    });
    let (cols, layout, is_flipped) = match (shown, game.layout) {
        (Some(_), Some(Layout::Equal)) => {
            return Err(fault(
                "the layout cannot be equal, because the rows have two lengths",
                "correct `layout`",
            ));
        }
        (Some((cols, is_flipped)), _) => (cols, Layout::Alternating, is_flipped),
        (None, Some(layout)) => {
            (width.unwrap_or(rows[0].cells.len()), layout, game.flipped == Some(true))
        }
        (None, None) => {
            return Err(fault(
                "the rows do not show the layout",
                "set `layout` to \"equal\" or \"alternating\"",
            ));
        }
    };
    let seen = shown.map_or(shown_by_indent(form, rows), |_| game.flipped);
    if seen == Some(!is_flipped) {
        return Err(fault(
            "`flipped` does not agree with the row that this level indents",
            "correct the file, or `flipped`",
        ));
    }
    let grid =
        Grid::new(MAX_SIDE, cols, layout).ok().filter(|_| cols <= MAX_SIDE).ok_or_else(|| {
            fault(
                &format!("the grid has {}", counted(cols, "column")),
                &format!("a level has 2 to {MAX_SIDE}"),
            )
        })?;
    let grid = if is_flipped { grid.flipped() } else { grid };
    if form.splitter.is_spaced()
        && !form.splitter.has_blank_cells
        && rows[0].kind != RowKind::JsonArray
    {
        check_short_rows(rows, grid)?;
    }
    Ok(grid)
}

/// Refuses a short row in which spaces may stand for the missing cells, since filling it at its end
/// would move its bubbles.
fn check_short_rows(rows: &[Row<'_>], grid: Grid) -> Result<(), Fault> {
    let widest_gap =
        |row: &Row<'_>| row.cells.windows(2).map(|pair| pair[1].start - pair[0].end).max();
    let model = |index: usize| {
        rows.iter().skip(index % 2).step_by(2).find(|row| row.cells.len() >= grid.row_len(index))
    };
    let has_hole = |&(index, row): &(usize, &Row<'_>)| {
        let (full, half_a_cell) = model(index).map_or((&rows[0], 1), |row| (row, 0));
        row.cells.len() < grid.row_len(index)
            && (row.indent() > full.indent() + half_a_cell
                || widest_gap(row) > widest_gap(full).max(Some(1)))
    };
    rows.iter().enumerate().find(has_hole).map_or(Ok(()), |(_, row)| {
        let help =
            "write out each empty cell; with no separator, a space can be declared as its token";
        Err(Fault::new(
            row.span.start,
            "this row is short, and its spaces may stand for cells",
            help,
        ))
    })
}

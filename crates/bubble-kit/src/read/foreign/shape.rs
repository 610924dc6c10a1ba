//! Settles the field that a table's rows make, and which of its cells are empty.
//!
//! ```text
//!   1,1,2,2       1,1,2       1,1,2,2        1,1,2,2
//!   .,2,1         2,.,1,1     .,2,1,1        .,2,1,.
//!   alternating   flipped     equal, with    equal, or alternating
//!                             either indent  with padding
//! ```

use std::collections::BTreeSet;

use bubble_core::text::MAX_SIDE;
use bubble_core::{Grid, Layout};

use super::table::{Cell, Row, Table, is_number};
use super::{GridReader, NOT_UTF8, forms};
use crate::diagnostic::{Choice, Diagnostic};
use crate::wording::{counted, excerpt};

const USUAL_HEIGHT: usize = 12;
/// A field has at least this many rows below its lowest bubble.
const ROOM_TO_PLAY: usize = 4;
/// The number of plain characters that can be colours.
const MAX_TOKENS: usize = 91;

pub const LENGTHS_HELP: &str = "rows have one length, or two lengths in turn that differ by one; \
    write out each empty cell";

/// Checks a table, removes any padding from its rows, and returns its field.
pub fn settle<'a>(
    reader: &mut GridReader<'a, '_>,
    table: &mut Table<'a>,
) -> Result<Grid, Diagnostic> {
    let rows = &mut table.rows[..];
    check_lengths(reader, rows)?;
    check_coordinates(reader, rows)?;
    let open_tokens = unsettled_tokens(reader, rows);
    let (top, second) = (rows[0].cells.len(), rows[rows.len().min(2) - 1].cells.len());
    let (layout, is_flipped) = if top == second {
        settle_equal_rows(reader, rows, &open_tokens)?
    } else if reader.options.layout == Some(Layout::Equal) {
        let cause = format!("the layout cannot be equal: rows have {top} and {second} cells");
        return Err(reader.source.error(rows[1].text, cause, "leave out `--layout`"));
    } else {
        (Layout::Alternating, top < second)
    };
    reader.file.used_flags.extend(is_flipped.then_some("flipped"));
    check_tokens(reader, rows)?;

    let cols = top.max(second);
    let grid = Grid::new(height(reader, rows)?, cols, layout).ok().filter(|_| cols <= MAX_SIDE);
    let grid = grid.ok_or_else(|| {
        let cause = format!("the grid has {}", counted(cols, "column"));
        reader.source.error(rows[0].text, cause, format!("a level has 2 to {MAX_SIDE}"))
    })?;
    Ok(if is_flipped { grid.flipped() } else { grid })
}

fn cells<'r, 'a>(rows: &'r [Row<'a>]) -> impl Iterator<Item = &'r Cell<'a>> {
    rows.iter().flat_map(|row| &row.cells)
}

pub fn check_lengths(reader: &GridReader<'_, '_>, rows: &[Row<'_>]) -> Result<(), Diagnostic> {
    let length = |index: usize| rows[index].cells.len();
    let breaks_pattern = |&index: &usize| match index {
        1 => length(0).abs_diff(length(1)) > 1,
        _ => length(index) != length(index - 2),
    };
    let Some(index) = (1..rows.len()).find(breaks_pattern) else { return Ok(()) };
    let (found, other) = (counted(length(index), "cell"), index.saturating_sub(2));
    let cause =
        format!("row {} has {found}, but row {} has {}", index + 1, other + 1, length(other));
    Err(reader.source.error(rows[index].text, cause, LENGTHS_HELP))
}

/// Refuses two other ways to store a hexagonal board that look like a grid. `--columns` overrides this.
fn check_coordinates(reader: &mut GridReader<'_, '_>, rows: &[Row<'_>]) -> Result<(), Diagnostic> {
    if reader.options.columns.is_some() {
        return Ok(());
    }
    let is_record =
        |row: &Row<'_>| (3..=4).contains(&row.cells.len()) && row.tokens().take(2).all(is_number);
    let pairs: BTreeSet<Vec<_>> = rows.iter().map(|row| row.tokens().take(2).collect()).collect();
    let is_cell_list = rows.len() >= 8 && pairs.len() == rows.len() && rows.iter().all(is_record);

    let mut bubbles_by_parity = [0, 0];
    for (index, row) in rows.iter().enumerate() {
        let bubbles =
            row.tokens().zip(index..).filter(|(token, _)| !reader.options.is_empty(token));
        bubbles.for_each(|(_, sum)| bubbles_by_parity[sum % 2] += 1);
    }
    let has_equal_rows = rows.len() > 1 && rows[0].cells.len() == rows[1].cells.len();
    let (cause, help) = match bubbles_by_parity {
        _ if is_cell_list => (forms::CELL_LIST, forms::WRITE_ROWS),
        [0, count] | [count, 0] if count >= 6 && has_equal_rows => (
            "the bubbles lie on a checkerboard, so each cell may take two columns",
            "remove the filler between the cells of each row",
        ),
        _ => return Ok(()),
    };
    let question = reader.source.question(
        rows[0].text,
        cause,
        vec![Choice::new("columns", "1-", "each field is a cell")],
    );
    let help = format!("{help}; or {}", question.help.as_deref().unwrap_or_default());
    Err(question.with_help(help))
}

/// Whether a token other than `0` means an empty cell in many games.
pub(crate) fn is_often_empty(token: &str) -> bool {
    let usual = ["-1", "_", "none", "null", "nil", "nan", "na", "n/a", "empty"];
    usual.iter().any(|empty| empty.eq_ignore_ascii_case(token))
}

/// The tokens that may be colours or empty cells, if no flag says which.
fn unsettled_tokens(reader: &GridReader<'_, '_>, rows: &[Row<'_>]) -> Vec<String> {
    let options = reader.options;
    let tokens: BTreeSet<&str> = cells(rows).map(|cell| &*cell.token).collect();
    let has_empty = tokens.iter().any(|token| options.is_empty(token));
    let has_contest_letters =
        tokens.iter().all(|token| matches!(token.as_bytes(), [b'a'..=b'z' | b'E']));
    let may_be_empty = |token: &&str| match *token {
        _ if options.names(token) => false,
        "0" => !has_empty,
        "E" => has_contest_letters && tokens.len() > 1,
        _ => is_often_empty(token),
    };
    tokens.iter().copied().filter(may_be_empty).map(String::from).collect()
}

/// Call this once the padding is gone, because padding says nothing about how empty cells are written.
fn check_tokens(reader: &mut GridReader<'_, '_>, rows: &[Row<'_>]) -> Result<(), Diagnostic> {
    let mut seen = BTreeSet::new();
    for cell in cells(rows) {
        let (cause, help) = match seen.insert(&cell.token) {
            true if cell.token.contains([NOT_UTF8, char::REPLACEMENT_CHARACTER]) => {
                ("this cell is not UTF-8 text".into(), "save the file as UTF-8")
            }
            true if seen.len() > MAX_TOKENS => (
                format!("the grid has more than {MAX_TOKENS} kinds of cell"),
                "a cell must name only its colour",
            ),
            _ => continue,
        };
        return Err(reader.source.error(cell.written, cause, help));
    }

    let open = unsettled_tokens(reader, rows);
    let Some(first) = cells(rows).find(|cell| open.iter().any(|it| *it == cell.token)) else {
        return Ok(());
    };
    if reader.options.empty.is_empty() {
        let names: Vec<_> = open.iter().map(|token| format!("`{}`", excerpt(token))).collect();
        let empty = open
            .iter()
            .zip(&names)
            .map(|(token, name)| Choice::new("empty", token, format!("{name} is an empty cell")));
        let colours = if open.len() == 1 {
            format!("{} is a colour", names[0])
        } else {
            "they are colours".into()
        };
        let choices = empty.chain([Choice::new("empty", ".", colours)]).collect();
        reader.ask(
            first.written,
            format!("{} may be a colour or an empty cell", names.join(" or ")),
            choices,
        );
    } else {
        reader.file.used_flags.insert("empty");
    }
    Ok(())
}

/// Returns the layout, and whether the top row is indented.
fn settle_equal_rows(
    reader: &mut GridReader<'_, '_>,
    rows: &mut [Row<'_>],
    open_tokens: &[String],
) -> Result<(Layout, bool), Diagnostic> {
    let options = reader.options;
    let may_be_empty = |token: &str| {
        options.is_empty(token)
            || options.empty.is_empty() && open_tokens.iter().any(|it| it == token)
    };
    let indented = |is_flipped: bool| rows.iter().skip(usize::from(!is_flipped)).step_by(2);
    let unpadded = |is_flipped| {
        indented(is_flipped).find(|row| !row.tokens().last().is_some_and(may_be_empty))
    };
    let may_be_padded = |is_flipped| rows.len() > 1 && unpadded(is_flipped).is_none();
    // A spreadsheet pads short rows with blanks, even if the first is one of them.
    let is_top_padded = options.layout == Some(Layout::Alternating)
        && !may_be_padded(false)
        && rows.len() > 1
        && indented(true).all(|row| row.tokens().last() == Some(""));

    let visible = visible_indent(rows);
    if options.flipped && visible == Some(false) {
        let cause = "the top row cannot be indented, because the file indents the second";
        return Err(reader.source.error(rows[1].text, cause, "leave out `--flipped`"));
    }
    let known = visible.or((options.flipped || is_top_padded).then_some(true));
    let is_flipped = known.unwrap_or(false);
    match options.layout {
        Some(Layout::Alternating) => {
            if let Some(row) = unpadded(is_flipped) {
                let cause = "the layout cannot be alternating: this indented row would lose its last bubble";
                let help = "if that cell is padding, name it with `--empty`; `--flipped` indents the other rows";
                return Err(reader.source.error(row.text, cause, help));
            }
            rows.iter_mut()
                .skip(usize::from(!is_flipped))
                .step_by(2)
                .for_each(|row| _ = row.cells.pop());
            return Ok((Layout::Alternating, is_flipped));
        }
        None if known.is_none() || may_be_padded(is_flipped) => {
            let flips =
                [false, true].into_iter().filter(|&flip| known.is_none_or(|known| known == flip));
            let choices =
                flips.flat_map(|flip| layout_choices(flip, may_be_padded(flip))).collect();
            let cause = match known {
                None => "the rows have one length, and nothing shows which are indented",
                Some(_) => "every indented row ends in an empty cell, which may be padding",
            };
            reader.ask(rows[0].text, cause, choices);
        }
        _ => {}
    }
    Ok((Layout::Equal, is_flipped))
}

fn layout_choices(is_flipped: bool, may_be_padded: bool) -> Vec<Choice> {
    let which = if is_flipped { "first" } else { "second" };
    let equal = format!("the {which} row is indented");
    let padded = format!("{equal} and its last cell is only padding");
    let mut choices = vec![Choice::new("layout", "equal", &equal)];
    choices.extend(may_be_padded.then(|| Choice::new("layout", "alternating", padded)));
    match is_flipped {
        false => choices,
        true if may_be_padded => {
            choices.into_iter().map(|choice| choice.and_switch("flipped")).collect()
        }
        true => vec![Choice::new("flipped", "", equal)],
    }
}

/// Whether the top row is indented, if the text indents every second row by the same amount.
fn visible_indent(rows: &[Row<'_>]) -> Option<bool> {
    let [top, second, ..] = rows else { return None };
    // Numbers that are aligned to the right start at different places too.
    let width = |row: &Row<'_>| row.cells.first().map(|cell| cell.written.chars().count());
    let is_alignment =
        width(top).zip(width(second)).is_some_and(|(a, b)| top.indent + a == second.indent + b);
    let is_regular = rows.windows(3).all(|three| three[0].indent == three[2].indent);
    (top.indent != second.indent && is_regular && !is_alignment)
        .then_some(top.indent > second.indent)
}

fn height(reader: &GridReader<'_, '_>, rows: &[Row<'_>]) -> Result<usize, Diagnostic> {
    let has_bubble = |row: &Row<'_>| row.tokens().any(|token| !reader.options.is_empty(token));
    let used = rows.iter().rposition(has_bubble).map_or(0, |lowest| lowest + 1);
    let height = reader.options.rows.unwrap_or((used + ROOM_TO_PLAY).max(USUAL_HEIGHT));
    let height = height.clamp(1, MAX_SIDE);
    if used <= height {
        return Ok(height);
    }
    let cause = format!("row {used} has a bubble, but the field has {}", counted(height, "row"));
    let help = match used {
        ..=MAX_SIDE => format!("it needs `--rows {used}` or more"),
        _ => format!("a level has at most {MAX_SIDE} rows"),
    };
    Err(reader.source.error(rows[used - 1].text, cause, help))
}

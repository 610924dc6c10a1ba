//! What the problem promises of a case, beyond what the reader demands.

use bubble_core::text::{Case, Remark, Spot};
use bubble_core::{CellSet, Pos};

use crate::report::{Diagnostic, counted};

/// Whether `remark` is one that [`broken_promises`] finds again, in every case.
pub fn is_about_a_promise(remark: Remark) -> bool {
    matches!(remark, Remark::OneRow | Remark::EmptyShot)
}

pub fn broken_promises(case: &Case<'_>) -> impl Iterator<Item = Diagnostic> + use<> {
    let at_header = |remark: Remark| Diagnostic::of_remark(remark, case.header_spot());
    let one_row = (case.grid().rows() == 1).then(|| at_header(Remark::OneRow));
    let empty_shot = case.get(case.shot()).is_none().then(|| at_header(Remark::EmptyShot));
    one_row.into_iter().chain(empty_shot).chain(floating(&case.floating(), |pos| case.spot(pos)))
}

/// Points at the first of the `loose` bubbles, if there is one.
pub fn floating<'a, const R: usize, const C: usize>(
    loose: &CellSet<R, C>,
    spot: impl Fn(Pos) -> Option<Spot<'a>>,
) -> Option<Diagnostic> {
    if loose.is_empty() {
        return None;
    }
    let first = loose.iter().next()?;
    let (bubbles, row, col) =
        (counted(loose.len(), "floating bubble"), first.row + 1, first.col + 1);
    let cause = format!("{bubbles}, starting at row {row}, column {col}");
    let help =
        "every bubble must be connected to the top row; `bubble-cli render` shows which are not";
    Some(Diagnostic::new(cause, spot(first)?).help(help))
}

//! What the problem promises of a case, and the game needs of a level, beyond what the reader demands.

use bubble_core::text::{Remark, Spot, Step};
use bubble_core::{CellSet, Pos};

use super::Diagnostic;
use crate::puzzle::Kind;
use crate::wording::counted;

/// One promise that a case or level breaks. Describing it is the slow part.
pub(super) enum Breach {
    Remark(Remark),
    Floating { count: usize, first: Pos },
    EmptyLevel,
}

/// Whether `remark` is one that [`broken_promises`] finds again, in every case.
pub fn is_about_a_promise(remark: Remark) -> bool {
    matches!(remark, Remark::OneRow | Remark::EmptyShot)
}

/// An error for each promise that the step's case or level breaks.
pub fn broken_promises(step: &Step<'_>) -> impl Iterator<Item = Diagnostic> {
    breaches(step).filter_map(|breach| breach.describe(step))
}

pub(super) fn breaches(step: &Step<'_>) -> impl Iterator<Item = Breach> + use<> {
    let found = match step {
        Step::Case(case) => [
            (case.grid().rows() == 1).then_some(Breach::Remark(Remark::OneRow)),
            case.get(case.shot()).is_none().then_some(Breach::Remark(Remark::EmptyShot)),
            floating(&case.floating()),
        ],
        Step::Level(level) => {
            let board = level.board();
            [board.is_empty().then_some(Breach::EmptyLevel), floating(&board.floating()), None]
        }
        _ => [None, None, None],
    };
    found.into_iter().flatten()
}

fn floating<const R: usize, const C: usize>(loose: &CellSet<R, C>) -> Option<Breach> {
    if loose.is_empty() {
        return None;
    }
    Some(Breach::Floating { count: loose.len(), first: loose.iter().next()? })
}

impl Breach {
    pub(super) fn describe(self, step: &Step<'_>) -> Option<Diagnostic> {
        let (cause, pos, help) = match (self, step) {
            (Self::Remark(remark), Step::Case(case)) => {
                return Some(
                    Diagnostic::of_remark(remark, case.header_spot(), Kind::Case).into_error(),
                );
            }
            (Self::Remark(_), _) => return None,
            (Self::Floating { count, first }, _) => {
                let (bubbles, row, col) =
                    (counted(count, "floating bubble"), first.row + 1, first.col + 1);
                (
                    format!("{bubbles}, starting at row {row}, column {col}"),
                    first,
                    "every bubble must be connected to the top row; `bubble-cli render` shows which are not",
                )
            }
            (Self::EmptyLevel, _) => (
                "the level has no bubble".into(),
                Pos::new(0, 0),
                "the game has no colour to deal, and stops; add a bubble or remove the level",
            ),
        };
        let (spot, kind) = locate(step, pos)?;
        Some(Diagnostic::new(cause, spot, kind).with_help(help))
    }
}

fn locate<'a>(step: &Step<'a>, pos: Pos) -> Option<(Spot<'a>, Kind)> {
    match step {
        Step::Case(case) => Some((case.spot(pos)?, Kind::Case)),
        Step::Level(level) => Some((level.spot(pos)?, Kind::Level)),
        _ => None,
    }
}

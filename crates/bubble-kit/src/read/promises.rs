//! What the problem promises of a case, and a game needs of a level, beyond what the readers demand.

use bubble_core::text::{Case, Remark, Spot, Step};
use bubble_core::{Board, CellSet, Pos, Rules};

use super::{Diagnostic, Kind, SmallBoard};
use crate::Level;
use crate::wording::counted;

/// One promise that a case or level breaks. Describing it is the slow part.
#[derive(Clone, Copy)]
pub(super) enum BrokenPromise {
    Remark(Remark),
    Floating { count: usize, first: Pos },
    NoBubble,
    OnlyStones,
}

/// Whether `remark` is one that [`broken_promises`] finds again, in every case.
pub fn is_about_a_promise(remark: Remark) -> bool {
    matches!(remark, Remark::OneRow | Remark::EmptyShot)
}

/// An error for each promise that the step's case or level breaks.
pub fn broken_promises(step: &Step<'_>) -> impl Iterator<Item = Diagnostic> {
    of_step(step, &Rules::default()).filter_map(|broken| broken.describe(step))
}

pub(super) fn of_step(
    step: &Step<'_>,
    rules: &Rules,
) -> impl Iterator<Item = BrokenPromise> + use<> {
    let found = match step {
        Step::Case(case) => of_case(case),
        Step::Level(level) => of_board(&level.board(), rules),
        _ => [None; 3],
    };
    found.into_iter().flatten()
}

fn of_case(case: &Case<'_>) -> [Option<BrokenPromise>; 3] {
    [
        (case.grid().rows() == 1).then_some(BrokenPromise::Remark(Remark::OneRow)),
        case.get(case.shot()).is_none().then_some(BrokenPromise::Remark(Remark::EmptyShot)),
        floating(&case.floating()),
    ]
}

pub(super) fn of_level(level: &Level) -> [Option<BrokenPromise>; 3] {
    match level.sized_board() {
        Ok::<SmallBoard, _>(board) => of_board(&board, &level.rules),
        Err(_) => of_board(&level.board(), &level.rules),
    }
}

fn of_board<const R: usize, const C: usize>(
    board: &Board<R, C>,
    rules: &Rules,
) -> [Option<BrokenPromise>; 3] {
    let is_won = board.iter().all(|(_, colour)| rules.is_stone(colour));
    [
        board.is_empty().then_some(BrokenPromise::NoBubble),
        (is_won && !board.is_empty()).then_some(BrokenPromise::OnlyStones),
        floating(&board.floating()),
    ]
}

fn floating<const R: usize, const C: usize>(cells: &CellSet<R, C>) -> Option<BrokenPromise> {
    if cells.is_empty() {
        return None;
    }
    Some(BrokenPromise::Floating { count: cells.len(), first: cells.iter().next()? })
}

impl BrokenPromise {
    /// The cell to point at.
    pub(super) fn pos(self) -> Pos {
        if let Self::Floating { first, .. } = self { first } else { Pos::new(0, 0) }
    }

    pub(super) fn cause(self) -> String {
        match self {
            Self::Remark(remark) => remark.to_string(),
            Self::Floating { count, first } => {
                let (row, col) = (first.row + 1, first.col + 1);
                format!(
                    "{}, starting at row {row}, column {col}",
                    counted(count, "floating bubble")
                )
            }
            Self::NoBubble => "the level has no bubble".into(),
            Self::OnlyStones => "the level has only stones".into(),
        }
    }

    pub(super) fn help(self) -> &'static str {
        match self {
            Self::Remark(remark) => super::advice::for_remark(remark, Kind::Case),
            Self::Floating { .. } => {
                "every bubble must be connected to the top row; `bubble-cli render` shows which are not"
            }
            Self::NoBubble | Self::OnlyStones => {
                "the game has no colour to deal, and stops; add a bubble or remove the level"
            }
        }
    }

    pub(super) fn describe(self, step: &Step<'_>) -> Option<Diagnostic> {
        let (spot, kind) = self.locate(step)?;
        Some(Diagnostic::new(self.cause(), spot, kind).with_help(self.help()))
    }

    fn locate<'a>(self, step: &Step<'a>) -> Option<(Spot<'a>, Kind)> {
        match (step, self) {
            (Step::Case(case), Self::Remark(_)) => Some((case.header_spot(), Kind::Case)),
            (Step::Case(case), _) => Some((case.spot(self.pos())?, Kind::Case)),
            (Step::Level(level), _) => Some((level.spot(self.pos())?, Kind::Level)),
            _ => None,
        }
    }
}

//! A `Board` as the [`Field`] that a turn is played on.

use super::effects::{self, Effects, Field, Piece};
use crate::{Board, CellSet, Outcome, Pos, Rules, bfs};

/// A board on which a shot has just landed.
#[derive(Clone, Copy)]
pub(super) struct Landed<'a, const R: usize, const C: usize> {
    pub board: &'a Board<R, C>,
    pub rules: &'a Rules,
    pub shot: Pos,
    pub colour: u8,
}

impl<const R: usize, const C: usize> Landed<'_, R, C> {
    pub fn outcome(&self) -> Outcome<R, C> {
        let Some(Effects { popped, dropped }) = effects::play(self) else {
            return Outcome::default();
        };
        Outcome { popped, dropped }
    }

    fn piece(&self, pos: Pos, colour: u8) -> Piece<CellSet<R, C>> {
        Piece { cell: CellSet::from_iter([pos]), colour, role: self.rules.role_in_turn(colour) }
    }
}

impl<const R: usize, const C: usize> Field for Landed<'_, R, C> {
    type Set = CellSet<R, C>;

    const EMPTY: Self::Set = CellSet::new();

    fn count(cells: Self::Set) -> usize {
        cells.len()
    }

    fn min_group(&self) -> usize {
        self.rules.min_group
    }

    fn shot(&self) -> Piece<Self::Set> {
        self.piece(self.shot, self.colour)
    }

    fn group(&self, colour: u8) -> Self::Set {
        self.board.flood(self.shot, |_, other| other == colour).map(|(pos, _)| pos).collect()
    }

    fn floating_without(&self, gone: Self::Set) -> Self::Set {
        bfs::floating(self.board, gone)
    }
}

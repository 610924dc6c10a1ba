//! A `Board` as the [`Field`] that a turn is played on.

use super::effects::{self, Effects, Field, Piece};
use crate::{Board, CellSet, Outcome, Pos, Role, Rules, Specials, bfs};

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
        let Some(Effects { popped, triggered, dropped }) = effects::play(self) else {
            return Outcome::default();
        };
        let replaces = !(triggered - popped).is_empty();
        let specials = if replaces { self.rules.specials } else { Specials::default() };
        Outcome { popped, dropped, triggered, specials }
    }

    fn bubbles(&self, cells: CellSet<R, C>) -> impl Iterator<Item = (Pos, u8)> {
        cells.into_iter().filter_map(|pos| Some((pos, self.board.get(pos)?)))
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

    fn without(cells: Self::Set, others: Self::Set) -> Self::Set {
        cells - others
    }

    fn has_specials(&self) -> bool {
        !self.rules.specials.is_empty()
    }

    fn min_group(&self) -> usize {
        self.rules.min_group
    }

    fn shot(&self) -> Piece<Self::Set> {
        self.piece(self.shot, self.colour)
    }

    fn ordinary(&self, cells: Self::Set) -> Self::Set {
        let is_ordinary = |&(_, colour): &_| self.rules.role_in_turn(colour) == Role::Ordinary;
        self.bubbles(cells).filter(is_ordinary).map(|(pos, _)| pos).collect()
    }

    fn pieces(&self, cells: Self::Set) -> impl Iterator<Item = Piece<Self::Set>> {
        self.bubbles(cells).map(|(pos, colour)| self.piece(pos, colour))
    }

    fn spread(&self, cells: Self::Set) -> Self::Set {
        cells.spread(self.board.grid().with_spare_row())
    }

    fn rows(&self, cells: Self::Set) -> Self::Set {
        cells.into_iter().flat_map(|pos| self.board.grid().row_cells(pos.row)).collect()
    }

    fn on_screen(&self, colour: u8) -> Self::Set {
        let earlier = self.board.bubbles() - self.shot().cell;
        let lowest_row = || earlier.into_iter().last().map(|pos| pos.row);
        let first_row = self.rules.screen_rows_of(self.board.grid().rows(), lowest_row).start;
        let same =
            self.board.iter().filter(|&(pos, other)| pos.row >= first_row && other == colour);
        same.map(|(pos, _)| pos).collect()
    }

    fn group(&self, colour: u8) -> Self::Set {
        let joins = |_, other| match self.rules.role_in_turn(other) {
            Role::Ordinary | Role::Random => other == colour,
            Role::Special(special) => special.joins(colour),
            Role::Stone => false,
        };
        self.board.flood(self.shot, joins).map(|(pos, _)| pos).collect()
    }

    fn floating_without(&self, gone: Self::Set) -> Self::Set {
        bfs::floating(self.board, gone)
    }
}

//! The simple flood fill: a breadth-first search whose queue has a fixed size.

use crate::rows::Rows;
use crate::rules::{self, Flood};
use crate::{Board, CellSet, Outcome, Pos};

/// The iterator that [`Board::group`] returns. It yields each bubble with its distance in steps
/// from the start, nearest first.
#[derive(Clone, Debug)]
pub struct Group<'a, const R: usize, const C: usize> {
    search: Search<'a, R, C>,
    colour: Option<u8>,
}

impl<'a, const R: usize, const C: usize> Group<'a, R, C> {
    pub(crate) fn new(board: &'a Board<R, C>, start: Pos) -> Self {
        Self { search: Search::new(board, [start], |_, _| true), colour: board.get(start) }
    }
}

impl<const R: usize, const C: usize> Iterator for Group<'_, R, C> {
    type Item = (Pos, usize);

    fn next(&mut self) -> Option<(Pos, usize)> {
        self.search.step(|_, colour| Some(colour) == self.colour)
    }
}

/// A breadth-first search through the bubbles that a predicate accepts. It calls the predicate at
/// most once for each bubble.
#[derive(Clone, Debug)]
pub(crate) struct Search<'a, const R: usize, const C: usize> {
    board: &'a Board<R, C>,
    seen: CellSet<R, C>,
    /// A cell is queued at most once, so the queue has a slot for each cell and never wraps.
    queue: Rows<[(u16, u16); C], R>,
    head: usize,
    tail: usize,
    /// The cells before `wave_end` in the queue are at most `distance` away.
    wave_end: usize,
    distance: usize,
}

impl<'a, const R: usize, const C: usize> Search<'a, R, C> {
    pub fn new(
        board: &'a Board<R, C>,
        starts: impl IntoIterator<Item = Pos>,
        mut joins: impl FnMut(Pos, u8) -> bool,
    ) -> Self {
        let seen = CellSet::new();
        let queue = Rows::filled([(0, 0); C]);
        let mut search = Self { board, seen, queue, head: 0, tail: 0, wave_end: 0, distance: 0 };
        starts.into_iter().for_each(|pos| search.visit(pos, &mut joins));
        search.wave_end = search.tail;
        search
    }

    /// The next bubble, with its distance.
    pub fn step(&mut self, mut joins: impl FnMut(Pos, u8) -> bool) -> Option<(Pos, usize)> {
        if self.head == self.tail {
            return None;
        }
        if self.head == self.wave_end {
            self.wave_end = self.tail;
            self.distance += 1;
        }
        let (row, col) = self.queue.get(self.head / C)?[self.head % C];
        let pos = Pos::new(row.into(), col.into());
        self.head += 1;
        let neighbours = self.board.grid().with_spare_row().neighbours(pos);
        neighbours.for_each(|next| self.visit(next, &mut joins));
        Some((pos, self.distance))
    }

    fn visit(&mut self, pos: Pos, joins: &mut impl FnMut(Pos, u8) -> bool) {
        if let Some(colour) = self.board.get(pos)
            && self.seen.insert(pos)
            && joins(pos, colour)
            && let Some(slots) = self.queue.get_mut(self.tail / C)
        {
            slots[self.tail % C] = (pos.row as u16, pos.col as u16);
            self.tail += 1;
        }
    }
}

/// The bubbles that are not connected to the top row once `gone` is removed.
pub(crate) fn floating<const R: usize, const C: usize>(
    board: &Board<R, C>,
    gone: CellSet<R, C>,
) -> CellSet<R, C> {
    let stays = |pos, _| !gone.contains(pos);
    let mut search = Search::new(board, board.grid().row_cells(0), stays);
    while search.step(stays).is_some() {}
    board.bubbles() - gone - search.seen
}

pub(crate) struct Bfs<'a, const R: usize, const C: usize> {
    pub board: &'a Board<R, C>,
    pub shot: Pos,
}

impl<const R: usize, const C: usize> Bfs<'_, R, C> {
    pub fn outcome(&self) -> Outcome<R, C> {
        rules::shoot(self, |&popped, &dropped| Outcome::new(popped, dropped)).unwrap_or_default()
    }
}

impl<const R: usize, const C: usize> Flood for Bfs<'_, R, C> {
    type Set = CellSet<R, C>;

    fn group(&self) -> Self::Set {
        self.board.group(self.shot).map(|(pos, _)| pos).collect()
    }

    fn floating_without(&self, gone: &Self::Set) -> Self::Set {
        floating(self.board, *gone)
    }

    fn count(&self, set: &Self::Set) -> usize {
        set.len()
    }
}

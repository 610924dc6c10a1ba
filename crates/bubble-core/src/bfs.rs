//! The plain flood: breadth-first search on a fixed queue.

use crate::rows::Rows;
use crate::rules::Flood;
use crate::{Board, CellSet, Pos};

/// A breadth-first search, from [`Board::group`]. It gives each bubble with its distance in steps
/// from the start, nearest first.
#[derive(Clone, Debug)]
pub struct Group<'a, const R: usize, const C: usize> {
    board: &'a Board<R, C>,
    /// The one colour to pass through, or any.
    colour: Option<u8>,
    seen: CellSet<R, C>,
    /// A cell joins at most once, so there is a slot for each and the queue never wraps.
    queue: Rows<[(u16, u16); C], R>,
    head: usize,
    tail: usize,
    /// The cells before `wave_end` in the queue are at most `distance` away.
    wave_end: usize,
    distance: usize,
}

impl<'a, const R: usize, const C: usize> Group<'a, R, C> {
    pub(crate) fn new(
        board: &'a Board<R, C>,
        colour: Option<u8>,
        avoid: CellSet<R, C>,
        starts: impl IntoIterator<Item = Pos>,
    ) -> Self {
        let queue = Rows::filled([(0, 0); C]);
        let mut search =
            Self { board, colour, seen: avoid, queue, head: 0, tail: 0, wave_end: 0, distance: 0 };
        starts.into_iter().for_each(|pos| search.visit(pos));
        search.wave_end = search.tail;
        search
    }

    fn visit(&mut self, pos: Pos) {
        let joins = self.board.get(pos).is_some_and(|found| self.colour.is_none_or(|c| c == found));
        if joins
            && self.seen.insert(pos)
            && let Some(slots) = self.queue.get_mut(self.tail / C)
        {
            slots[self.tail % C] = (pos.row as u16, pos.col as u16);
            self.tail += 1;
        }
    }

    /// Runs to the end, and gives all that was reached or avoided.
    fn finish(mut self) -> CellSet<R, C> {
        while self.next().is_some() {}
        self.seen
    }
}

impl<const R: usize, const C: usize> Iterator for Group<'_, R, C> {
    type Item = (Pos, usize);

    fn next(&mut self) -> Option<(Pos, usize)> {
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
        self.board.grid().with_spare_row().neighbours(pos).for_each(|next| self.visit(next));
        Some((pos, self.distance))
    }
}

/// The bubbles that do not hang from the top row once `gone` is taken away.
pub(crate) fn loose<const R: usize, const C: usize>(
    board: &Board<R, C>,
    gone: CellSet<R, C>,
) -> CellSet<R, C> {
    board.bubbles() - Group::new(board, None, gone, board.grid().row_cells(0)).finish()
}

pub(crate) struct Bfs<'a, const R: usize, const C: usize> {
    pub board: &'a Board<R, C>,
    pub shot: Pos,
}

impl<const R: usize, const C: usize> Flood for Bfs<'_, R, C> {
    type Set = CellSet<R, C>;

    fn group(&self) -> Self::Set {
        self.board.group(self.shot).finish()
    }

    fn loose_without(&self, gone: &Self::Set) -> Self::Set {
        loose(self.board, *gone)
    }

    fn count(&self, set: &Self::Set) -> usize {
        set.len()
    }
}

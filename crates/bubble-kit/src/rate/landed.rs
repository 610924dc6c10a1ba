//! A position as the [`Field`] that the core plays a turn on.

use bubble_core::Role;
use bubble_core::effects::{Field, Piece};

use super::bits::Bits;
use super::position::Position;
use super::simulator::Simulator;

/// A position in which a shot has just landed. Without `SPECIALS`, the turn compiles to the two floods
/// of a plain level.
pub struct Landed<'a, B, const SPECIALS: bool> {
    pub simulator: &'a Simulator<'a, B>,
    /// The position with the shot in its cell.
    pub position: &'a Position<B>,
    pub shot: B,
    pub kind: usize,
    /// The result of [`Simulator::matching`] for the shot's kind.
    pub matching: B,
}

impl<B: Bits, const SPECIALS: bool> Field for Landed<'_, B, SPECIALS> {
    type Set = B;

    const EMPTY: B = B::EMPTY;

    fn count(cells: B) -> usize {
        cells.count() as usize
    }

    fn without(cells: B, others: B) -> B {
        cells & !others
    }

    fn has_specials(&self) -> bool {
        SPECIALS
    }

    fn min_group(&self) -> usize {
        self.simulator.rules.min_group
    }

    #[inline(always)]
    fn shot(&self) -> Piece<B> {
        let role = if SPECIALS { self.simulator.kinds.role(self.kind) } else { Role::Ordinary };
        Piece { cell: self.shot, colour: self.kind as u8, role }
    }

    fn ordinary(&self, cells: B) -> B {
        cells & self.position.coloured
    }

    fn pieces(&self, cells: B) -> impl Iterator<Item = Piece<B>> {
        (cells & self.position.bubbles).cells().map(|cell| {
            let kind = self.position.kind_at(cell);
            Piece {
                cell: B::single(cell),
                colour: kind as u8,
                role: self.simulator.kinds.role(kind),
            }
        })
    }

    fn spread(&self, cells: B) -> B {
        let tables = self.simulator.tables;
        tables.numbering.spread(cells) & tables.above[self.position.rows() + 1]
    }

    fn rows(&self, cells: B) -> B {
        let tables = self.simulator.tables;
        let rows = cells.cells().map(|cell| tables.cells[cell].row);
        rows.fold(B::EMPTY, |all, row| all | tables.above[row + 1] & !tables.above[row])
    }

    fn on_screen(&self, kind: u8) -> B {
        let mut earlier = *self.position;
        earlier.keep(earlier.bubbles & !self.shot);
        let hidden = self.simulator.tables.above[self.simulator.screen(&earlier).start];
        self.position.of_kind(kind.into()) & !hidden
    }

    #[inline(always)]
    fn group(&self, kind: u8) -> B {
        let is_shots_own = !SPECIALS || usize::from(kind) == self.kind;
        let matching = if is_shots_own {
            self.matching
        } else {
            self.simulator.matching(self.position, kind.into())
        };
        self.simulator.tables.numbering.flood(self.shot, matching | self.shot)
    }

    fn floating_without(&self, gone: B) -> B {
        let (tables, left) = (self.simulator.tables, self.position.bubbles & !gone);
        left & !tables.numbering.flood(tables.top_row(), left)
    }
}

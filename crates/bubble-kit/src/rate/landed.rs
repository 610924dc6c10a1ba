//! A position as the [`Field`] that the core plays a turn on.

use bubble_core::Role;
use bubble_core::effects::{Field, Piece};

use super::bits::Bits;
use super::position::Position;
use super::simulator::Simulator;

/// A position in which a shot has just landed.
pub struct Landed<'a, B> {
    pub simulator: &'a Simulator<'a, B>,
    /// The position with the shot in its cell.
    pub position: &'a Position<B>,
    pub shot: B,
    pub colour: usize,
    /// The bubbles of the shot's colour.
    pub same_colour: B,
}

impl<B: Bits> Field for Landed<'_, B> {
    type Set = B;

    const EMPTY: B = B::EMPTY;

    fn count(cells: B) -> usize {
        cells.count() as usize
    }

    fn min_group(&self) -> usize {
        self.simulator.rules.min_group
    }

    fn shot(&self) -> Piece<B> {
        Piece { cell: self.shot, colour: self.colour as u8, role: Role::Ordinary }
    }

    fn group(&self, _: u8) -> B {
        self.simulator.tables.numbering.flood(self.shot, self.same_colour | self.shot)
    }

    fn floating_without(&self, gone: B) -> B {
        let (tables, left) = (self.simulator.tables, self.position.bubbles & !gone);
        left & !tables.numbering.flood(tables.top_row(), left)
    }
}

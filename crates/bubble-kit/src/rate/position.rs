//! The state of a game on bitboards.

use super::bits::{Bits, ones};
use super::numbering::Numbering;
use super::view::View;

const PLANES: usize = 5;
pub const MAX_COLOURS: usize = 1 << PLANES;

#[derive(Clone, Copy)]
pub struct Position<B> {
    /// All bubbles, including stones and specials.
    pub bubbles: B,
    /// The ordinary bubbles.
    pub coloured: B,
    /// Plane `i` holds the bubbles whose kind has bit `i` set. `coloured` stands in for the top bit.
    planes: [B; PLANES],
    /// The rows that the field has left.
    pub rows: u32,
    /// The shots until the next ceiling drop or new row, or 0 if there are none.
    pub shots_until_pressure: u32,
}

impl<B: Bits> Position<B> {
    pub fn new(numbering: Numbering, view: &View) -> Self {
        let mut position = Self {
            bubbles: B::EMPTY,
            coloured: B::EMPTY,
            planes: [B::EMPTY; PLANES],
            rows: view.grid.rows() as u32,
            shots_until_pressure: view.shots_until_pressure,
        };
        for &(pos, kind) in &view.bubbles {
            position.place(B::single(numbering.index(pos)), kind);
        }
        position
    }

    pub fn rows(&self) -> usize {
        self.rows as usize
    }

    /// The stones and the specials.
    pub fn uncoloured(&self) -> B {
        self.bubbles & !self.coloured
    }

    pub fn of_kind(&self, kind: usize) -> B {
        let among = if kind < MAX_COLOURS { self.coloured } else { self.uncoloured() };
        let planes = self.planes.iter().enumerate();
        planes.fold(among, |all, (i, &plane)| all & if kind >> i & 1 == 1 { plane } else { !plane })
    }

    /// The kind of the bubble in `cell`.
    pub fn kind_at(&self, cell: usize) -> usize {
        let top_bit = usize::from(!self.coloured.has(cell));
        self.planes.iter().rfold(top_bit, |kind, plane| kind << 1 | usize::from(plane.has(cell)))
    }

    /// Whether both positions have the same bubbles in the same cells.
    pub fn has_bubbles_of(&self, other: &Self) -> bool {
        (self.bubbles, self.coloured, self.planes) == (other.bubbles, other.coloured, other.planes)
    }

    pub fn links(&self, numbering: Numbering) -> Links<B> {
        let steps = numbering.steps();
        let onward = steps.map(|step| {
            let both = self.coloured & self.coloured >> step;
            self.planes.iter().fold(both, |same, &plane| same & !(plane ^ plane >> step))
        });
        Links { coloured: self.coloured, steps, onward }
    }

    /// A hash that is the same on every platform, which matters because it breaks ties.
    pub fn hash(&self) -> u64 {
        let mix = |hash: u64, word: u64| {
            let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
            (product >> 64) as u64 ^ product as u64
        };
        let pressure = mix(1, u64::from(self.rows) << 32 | u64::from(self.shots_until_pressure));
        let boards = [self.bubbles, self.coloured].into_iter().chain(self.planes);
        boards.fold(pressure, |hash, board| board.words().fold(hash, mix))
    }

    /// Fills empty `cells`.
    pub fn place(&mut self, cells: B, kind: usize) {
        self.bubbles = self.bubbles | cells;
        if kind < MAX_COLOURS {
            self.coloured = self.coloured | cells;
        }
        for plane in ones((kind % MAX_COLOURS) as u64) {
            self.planes[plane] = self.planes[plane] | cells;
        }
    }

    /// Changes the bubbles in `cells` to another kind.
    pub fn replace(&mut self, cells: B, kind: usize) {
        self.keep(self.bubbles & !cells);
        self.place(cells, kind);
    }

    /// Takes away every bubble that is not in `kept`.
    pub fn keep(&mut self, kept: B) {
        self.bubbles = kept;
        self.coloured = self.coloured & kept;
        self.planes.iter_mut().for_each(|plane| *plane = *plane & kept);
    }
}

/// The pairs of neighbours that have the same colour.
pub struct Links<B> {
    pub coloured: B,
    steps: [usize; 3],
    /// The bubbles that are linked to the right, down to the left, and down to the right.
    pub onward: [B; 3],
}

impl<B: Bits> Links<B> {
    /// The bubbles with no neighbour of the same colour.
    pub fn unlinked(&self) -> B {
        let pairs = self.onward.into_iter().zip(self.steps);
        pairs.fold(self.coloured, |left, (links, step)| left & !(links | links << step))
    }

    /// The number of groups, by Euler's formula: bubbles minus links plus triangles. The result is one
    /// too low for each ring around a hole.
    pub fn groups(&self) -> i32 {
        let [right, down_left, down_right] = self.onward;
        let runs = (self.coloured & !right).count();
        runs - (down_left & !down_right).count() - (down_right & !right).count()
    }
}

//! A game as the search holds it, and a turn on bitboards.

use std::array;

use bubble_core::{Game, Grid, Pos};

use super::bits::{Bits, ones};
use super::field::Field;

const PLANES: usize = 5;
pub const MAX_COLOURS: usize = 1 << PLANES;

/// What a player sees of a game, which is all that the search is told: there is no dealer in here.
pub struct View {
    pub grid: Grid,
    bubbles: Vec<(Pos, u8)>,
    /// The search knows a colour by its place in here. Those on the board come first.
    pub palette: Vec<u8>,
    /// The loaded colour and the next, as places in the palette.
    pub waiting: [usize; 2],
    clock: Clock,
}

impl View {
    pub fn of<const R: usize, const C: usize>(game: &Game<R, C>) -> Self {
        let (board, mut palette) = (game.board(), Vec::new());
        let mut number = |colour: u8| {
            palette.iter().position(|&known| known == colour).unwrap_or_else(|| {
                palette.push(colour);
                palette.len() - 1
            })
        };
        let bubbles = board.iter().map(|(pos, colour)| (pos, number(colour) as u8)).collect();
        let waiting = [game.loaded(), game.next()].map(|colour| colour.map_or(0, &mut number));
        let (period, left) =
            (game.rules().pressure_every, game.shots_until_pressure().unwrap_or(0));
        Self { grid: board.grid(), bubbles, palette, waiting, clock: Clock { period, left } }
    }
}

/// When the ceiling comes down. Both are 0 if it never does.
#[derive(Clone, Copy)]
pub struct Clock {
    pub period: u32,
    /// The shots until it next does.
    pub left: u32,
}

#[derive(Clone, Copy)]
pub struct Position<B> {
    pub bubbles: B,
    /// The bits of each bubble's colour, and zero where there is no bubble.
    planes: [B; PLANES],
    /// A bit for each colour on the board.
    pub colours: u32,
    pub rows: usize,
    pub clock: Clock,
}

impl<B: Bits> Position<B> {
    pub fn new(field: &Field<B>, view: &View) -> Self {
        let (rows, clock) = (view.grid.rows(), view.clock);
        let mut position =
            Self { bubbles: B::EMPTY, planes: [B::EMPTY; PLANES], colours: 0, rows, clock };
        for &(pos, colour) in &view.bubbles {
            position.place(B::single(field.numbering.index(pos)), colour.into());
        }
        position
    }

    pub fn is_won(&self) -> bool {
        self.colours == 0
    }

    pub fn colours(&self) -> impl Iterator<Item = usize> + use<B> {
        ones(self.colours.into())
    }

    pub fn of_colour(&self, colour: usize) -> B {
        let planes = self.planes.iter().enumerate();
        planes.fold(self.bubbles, |all, (i, &plane)| {
            all & if colour >> i & 1 == 1 { plane } else { !plane }
        })
    }

    /// The bubbles whose neighbour `step` bits on has their colour.
    pub fn links(&self, step: usize) -> B {
        let both = self.bubbles & self.bubbles >> step;
        self.planes.iter().fold(both, |same, &plane| same & !(plane ^ plane >> step))
    }

    /// The position after `colour` lands in `cell`, unless that loses. `alike` is
    /// [`of_colour`](Self::of_colour), which the caller keeps for all the cells that it tries.
    pub fn after(&self, field: &Field<B>, cell: usize, colour: usize, alike: B) -> Option<Self> {
        let (mut next, shot) = (*self, B::single(cell));
        next.place(shot, colour);
        let group = field.numbering.flood(shot, alike | shot);
        if group != shot && group.count() >= 3 {
            next.keep(field.numbering.flood(field.top_row(), next.bubbles & !group));
            if next.is_won() {
                return Some(next);
            }
        }
        if next.clock.left == 1 {
            (next.rows, next.clock.left) = (next.rows - 1, next.clock.period);
        } else {
            next.clock.left = next.clock.left.saturating_sub(1);
        }
        (!next.bubbles.meets(!field.above[next.rows])).then_some(next)
    }

    /// The same on every platform, since it breaks ties.
    pub fn hash(&self) -> u64 {
        let mix = |hash: u64, word: u64| {
            let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
            (product >> 64) as u64 ^ product as u64
        };
        self.planes
            .iter()
            .fold(self.bubbles.words().fold(1, mix), |hash, plane| plane.words().fold(hash, mix))
    }

    fn place(&mut self, cell: B, colour: usize) {
        self.bubbles = self.bubbles | cell;
        self.planes =
            array::from_fn(|i| self.planes[i] | if colour >> i & 1 == 1 { cell } else { B::EMPTY });
        self.colours |= 1 << colour;
    }

    fn keep(&mut self, kept: B) {
        (self.bubbles, self.planes) = (kept, self.planes.map(|plane| plane & kept));
        let left = self.colours().filter(|&colour| self.of_colour(colour) != B::EMPTY);
        self.colours = left.fold(0, |all, colour| all | 1 << colour);
    }
}

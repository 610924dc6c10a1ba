//! A game as the search holds it, and a turn on bitboards.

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
        for plane in ones(colour as u64) {
            self.planes[plane] = self.planes[plane] | cell;
        }
        self.colours |= 1 << colour;
    }

    fn keep(&mut self, kept: B) {
        self.bubbles = kept;
        self.planes.iter_mut().for_each(|plane| *plane = *plane & kept);
        let left = self.colours().filter(|&colour| self.of_colour(colour) != B::EMPTY);
        self.colours = left.fold(0, |all, colour| all | 1 << colour);
    }
}

#[cfg(test)]
mod tests {
    use bubble_core::{Board, Layout, Rules, Status};

    use super::*;
    use crate::generate::StableRng;
    use crate::search::bits::Wide;

    fn plays_as_a_game_does<B: Bits>(max_rows: usize, max_cols: usize) {
        let (mut rng, mut endings) = (StableRng::new(1, 0), Vec::new());
        for seed in 0..300 {
            let layout = [Layout::Alternating, Layout::Equal][rng.below(2)];
            let grid =
                Grid::new(1 + rng.below(max_rows), 2 + rng.below(max_cols - 1), layout).unwrap();
            let grid = [grid, grid.flipped()][rng.below(2)];
            let (depth, colours) = (rng.below(grid.rows()), [2, 3, 30][rng.below(3)]);
            let fill =
                |pos: Pos| (pos.row <= depth && rng.below(4) > 0).then(|| rng.below(colours) as u8);
            let mut rules = Rules::default();
            rules.pressure_every = seed % 5;
            let mut game =
                Game::new(Board::<12, 100>::from_fn(grid, fill).unwrap(), rules, seed.into());

            let (field, view) = (Field::<B>::new(grid, 1.0), View::of(&game));
            let mut position = Some(Position::new(&field, &view));
            while let (Some(old), Ok(turn)) = (position, game.fire(rng.below(160) as f64 - 80.0)) {
                let cell = field.numbering.index(turn.landed().pos);
                let colour = view.palette.iter().position(|&c| c == turn.landed().colour).unwrap();
                position = old.after(&field, cell, colour, old.of_colour(colour));
                assert_eq!(position.is_none(), turn.status() == Status::Lost);
                if let Some(new) = position {
                    let spelled = |colour| {
                        let (field, byte) = (&field, view.palette[colour]);
                        new.of_colour(colour).cells().map(move |cell| (field.cells[cell], byte))
                    };
                    let mut bubbles: Vec<_> = new.colours().flat_map(spelled).collect();
                    bubbles.sort();
                    assert!(game.board().iter().eq(bubbles), "{}", game.board());
                    assert_eq!(new.is_won(), turn.status() == Status::Won);
                }
            }
            endings.push(game.status());
        }
        assert!(endings.contains(&Status::Won) && endings.contains(&Status::Lost));
    }

    #[test]
    fn a_turn_is_that_of_a_game_on_every_width() {
        plays_as_a_game_does::<u128>(12, 8);
        plays_as_a_game_does::<Wide<4>>(12, 17);
        plays_as_a_game_does::<Wide<16>>(8, 100);
    }
}

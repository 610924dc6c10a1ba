//! The choices that make one game differ from another.

use crate::bfs::Bfs;
use crate::rules::DEFAULT_MIN_GROUP;
use crate::{Board, ColourSet, Geometry, Outcome, Pos};

/// The rules of a [`Game`](crate::Game). The defaults are those of Frozen Bubble's one-player game.
///
/// ```
/// use bubble_core::{Pressure, Rules};
///
/// let mut rules = Rules::default();
/// rules.pressure = Pressure::NewRow;
/// rules.pressure_every = 5;
/// rules.stones = "#@".bytes().collect();
/// rules.shot_limit = Some(30);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rules {
    /// The measures of the field and of a shot's flight.
    pub geometry: Geometry,
    /// The smallest group that pops, the shot included. The default is 3.
    pub min_group: usize,
    /// Whether the player may [swap](crate::Game::swap) the loaded bubble and the next. The default
    /// is no.
    pub may_swap: bool,
    /// Whether a waiting bubble is dealt again once its colour has left the board. The default is no.
    pub redeal: bool,
    /// What brings the bubbles nearer. The default is the ceiling.
    pub pressure: Pressure,
    /// The number of shots from one pressure to the next; 0 is never. The default is 9.
    pub pressure_every: u32,
    /// Whether only shots that pop nothing count towards the pressure. A pop leaves the count as it
    /// is. The default is no.
    pub misses_only: bool,
    /// A game that is not won after this many shots is lost. The default is none.
    pub shot_limit: Option<u32>,
    /// Colours that never pop and are never dealt, but drop. They need not be cleared. The default
    /// is none.
    pub stones: ColourSet,
    /// One more stone, beside [`stones`](Self::stones). The default is none.
    pub stone: Option<u8>,
    /// Colours that only your code hands out, such as bombs. They pop and drop like any other, but
    /// are never dealt or put in a new row, and [`redeal`](Self::redeal) leaves them in the cannon.
    /// As the player may never get one, they need not be cleared. The default is none.
    pub specials: ColourSet,
}

impl Rules {
    /// Whether `colour` is in [`stones`](Self::stones), or is the [`stone`](Self::stone).
    pub fn is_stone(&self, colour: u8) -> bool {
        self.stones.contains(colour) || self.stone == Some(colour)
    }

    /// The colours on `board` that may be dealt, which are also those that must be cleared.
    pub(super) fn ordinary_colours<const R: usize, const C: usize>(
        &self,
        board: &Board<R, C>,
    ) -> ColourSet {
        let colours = board.iter().map(|(_, colour)| colour);
        colours
            .filter(|&colour| !self.is_stone(colour) && !self.specials.contains(colour))
            .collect()
    }

    /// What pops and drops if the bubble at `shot` is the one just shot: [`Board::outcome`] under
    /// these rules.
    pub fn outcome<const R: usize, const C: usize>(
        &self,
        board: &Board<R, C>,
        shot: Pos,
    ) -> Outcome<R, C> {
        if board.get(shot).is_some_and(|colour| self.is_stone(colour)) {
            return Outcome::default();
        }
        Bfs { board, shot, min_group: self.min_group }.outcome()
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            geometry: Geometry::new(),
            min_group: DEFAULT_MIN_GROUP,
            may_swap: false,
            redeal: false,
            pressure: Pressure::Ceiling,
            pressure_every: 9,
            misses_only: false,
            shot_limit: None,
            stones: ColourSet::new(),
            stone: None,
            specials: ColourSet::new(),
        }
    }
}

/// A way to bring every bubble a row nearer to the cannon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pressure {
    /// The ceiling comes down. No bubble's [`Pos`](crate::Pos) changes.
    Ceiling,
    /// A full row of dealt colours comes in at the top. Every bubble's row grows by one.
    NewRow,
}

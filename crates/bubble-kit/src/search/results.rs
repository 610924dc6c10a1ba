//! What the search gives.

use std::fmt;

use bubble_core::Pos;

/// One shot. To replay it, [`load`](bubble_core::Game::load) its colour and [`fire`](bubble_core::Game::fire) at its angle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    /// The bubble that is shot.
    pub colour: u8,
    /// Degrees from straight up, negative to the left.
    pub angle: f64,
    /// Where it lands, counted from the ceiling.
    pub cell: Pos,
}

/// The shortest way found to clear a board, with a free choice among the colours on it.
#[derive(Clone, Debug, PartialEq)]
pub enum Par {
    /// These shots win.
    Found(Vec<Shot>),
    /// Every way that the search considers loses.
    NotFound,
    /// The budget ran out first.
    OutOfBudget,
}

impl Par {
    /// The shots, if a way was found.
    pub fn shots(&self) -> Option<&[Shot]> {
        if let Self::Found(shots) = self { Some(shots) } else { None }
    }
}

/// One game of the bot.
#[derive(Clone, Debug, PartialEq)]
pub struct Playthrough {
    /// Its shots, as they were fired.
    pub shots: Vec<Shot>,
    /// How it ended.
    pub ending: Ending,
}

/// How a game of the bot ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It cleared the board.
    Won,
    /// The field overflowed, or no cell had a wide enough window.
    Lost,
    /// It was broken off.
    OutOfBudget,
}

/// The board is more than the search can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLarge;

impl fmt::Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("too large to search: the limits are 50 rows, about 1,000 cells and 32 colours")
    }
}

impl std::error::Error for TooLarge {}

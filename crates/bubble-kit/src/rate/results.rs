//! What the search gives.

use std::fmt;

use bubble_core::Pos;
use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::level::colour::spell;

/// One shot. To replay it, [`load`](bubble_core::Game::load) its colour and
/// [`fire`](bubble_core::Game::fire) at its angle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    /// The bubble that is shot.
    pub colour: u8,
    /// Degrees from straight up, negative to the left.
    pub angle: f64,
    /// Where it lands, counted from the ceiling.
    pub cell: Pos,
    /// Whether the bubble is the next one, so that a swap comes first.
    pub swaps: bool,
}

/// As in `rate --json`, where cells count from 1.
impl Serialize for Shot {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Shot", 3)?;
        object.serialize_field("bubble", &spell(self.colour))?;
        object.serialize_field("angle", &self.angle)?;
        object.serialize_field("cell", &[self.cell.row + 1, self.cell.col + 1])?;
        object.end()
    }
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
    /// There is no way: stones shut in a bubble that can neither pop nor drop.
    Sealed,
    /// New rows come in, so it would depend on their colours.
    DependsOnDeal,
}

impl Par {
    /// The shots, if a way was found.
    pub fn shots(&self) -> Option<&[Shot]> {
        if let Self::Found(shots) = self { Some(shots) } else { None }
    }

    /// Why there is no par, if there is none.
    pub const fn why_none(&self) -> Option<&'static str> {
        match self {
            Self::Found(_) => None,
            Self::NotFound => Some("no way to win was found"),
            Self::OutOfBudget => Some("the search ran out of budget"),
            Self::Sealed => Some("stones shut some bubbles in"),
            Self::DependsOnDeal => Some("new rows make it depend on the deal"),
        }
    }
}

/// One game of a bot.
#[derive(Clone, Debug, PartialEq)]
pub struct Playthrough {
    /// The seed of its `Game`.
    pub seed: u32,
    /// Its shots, as they were fired.
    pub shots: Vec<Shot>,
    /// How it ended.
    pub ending: Ending,
    /// The work that it took.
    pub nodes: u64,
}

/// How a game of a bot ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It cleared the board.
    Won,
    /// The game was lost or could not be won, or the bot had no shot to make.
    Lost,
    /// It was broken off.
    OutOfBudget,
}

/// Why a search gave nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchError {
    /// The field is more than the search can hold.
    TooLarge,
    /// The search's shots did not win when they were fired in a `Game`.
    ParDoesNotReplay,
}

impl fmt::Display for SearchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TooLarge => "too large to search: the limits are about 1,000 cells and 32 colours",
            Self::ParDoesNotReplay => {
                "the search found a par that does not win when it is replayed, which is a bug in bubble"
            }
        })
    }
}

impl std::error::Error for SearchError {}

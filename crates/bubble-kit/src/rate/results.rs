//! The results and errors of the search.

use std::fmt;

use bubble_core::Pos;
use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::position::MAX_COLOURS;
use crate::level::colour::spell;

/// One shot. To replay it, [`load`](bubble_core::Game::load) its colour and
/// [`fire`](bubble_core::Game::fire) at its angle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AimedShot {
    /// The colour of the bubble.
    pub colour: u8,
    /// Degrees from straight up, negative to the left.
    pub angle: f64,
    /// Where the bubble lands, counted from the ceiling.
    pub cell: Pos,
    /// Whether the bubble is the next one, so that a swap comes first.
    pub swaps: bool,
}

/// The form that `rate --json` prints, in which cells count from 1.
impl Serialize for AimedShot {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("AimedShot", 3)?;
        object.serialize_field("bubble", &spell(self.colour))?;
        object.serialize_field("angle", &self.angle)?;
        object.serialize_field("cell", &[self.cell.row + 1, self.cell.col + 1])?;
        object.end()
    }
}

/// The shortest win found, when the player may choose any colour that can be dealt.
#[derive(Clone, Debug, PartialEq)]
pub enum Par {
    /// These shots win.
    Found(Vec<AimedShot>),
    /// Every line of play that the search considers loses.
    NotFound,
    /// The budget ran out first.
    OutOfBudget,
    /// No play can win: stones are in the way for good, or the goal asks for too much.
    Unwinnable,
    /// The level has new rows or random cells, so par would depend on their colours.
    DependsOnDeal,
}

impl Par {
    /// The shots, if a solution was found.
    pub fn shots(&self) -> Option<&[AimedShot]> {
        if let Self::Found(shots) = self { Some(shots) } else { None }
    }

    /// The number of shots, if a solution was found.
    pub fn length(&self) -> Option<usize> {
        self.shots().map(<[_]>::len)
    }

    /// Why there is no par, if there is none.
    pub const fn why_none(&self) -> Option<&'static str> {
        match self {
            Self::Found(_) => None,
            Self::NotFound => Some("no way to win was found"),
            Self::OutOfBudget => Some("the search ran out of budget"),
            Self::Unwinnable => Some("the level cannot be won"),
            Self::DependsOnDeal => Some("new rows or random cells make it depend on the deal"),
        }
    }
}

/// One game of a bot.
#[derive(Clone, Debug, PartialEq)]
pub struct Playthrough {
    /// The seed that the `Game` was started with.
    pub seed: u32,
    /// The shots as they were fired, including any aiming error.
    pub shots: Vec<AimedShot>,
    /// How the game ended.
    pub ending: Ending,
    /// The number of search nodes used.
    pub nodes: u64,
}

/// How a game of a bot ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The bot won.
    Won,
    /// The game was lost or could not be won, or the bot had no shot to make.
    Lost,
    /// The game used up its budget and was left unfinished.
    OutOfBudget,
}

/// Why a level could not be rated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchError {
    /// The level has a [flaw](crate::validate::flaws) that leaves no game to play.
    InvalidLevel,
    /// The field does not fit in the largest bitboard.
    TooLarge {
        /// The most rows that fit, for a field of this width and layout.
        max_rows: usize,
    },
    /// The level has more colours than the search can hold.
    TooManyColours,
    /// The search's shots did not win when they were fired in a `Game`.
    ParDoesNotReplay,
}

impl fmt::Display for SearchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InvalidLevel => f.write_str("the level is not valid, so it cannot be rated"),
            Self::TooLarge { max_rows } => write!(
                f,
                "too large to rate: a field of this width and layout can have at most {max_rows} rows"
            ),
            Self::TooManyColours => write!(f, "too many colours to rate: the limit is {MAX_COLOURS}"),
            Self::ParDoesNotReplay => f.write_str(
                "the search found a par that does not win when it is replayed, which is a bug in bubble",
            ),
        }
    }
}

impl std::error::Error for SearchError {}

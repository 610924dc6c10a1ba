//! How the search for a level ends.

use std::fmt;

use super::median_test::MedianTest;
use crate::Level;
use crate::level::colour;
use crate::rate::SearchError;
use crate::validate::Flaw;
use crate::wording::counted;

/// A valid level that the bot can win.
#[derive(Clone, Debug, PartialEq)]
pub struct Designed {
    /// The level, which is named after its subject until it is [kept](super::Designer::keep).
    pub level: Level,
    /// The median that was wanted.
    pub target: f64,
    /// The bot's median with no shot limit, in games that had no part in choosing the level.
    pub median: usize,
    /// The percentage of its games that the bot wins within the level's shot limit.
    pub won: f64,
}

impl Designed {
    /// A warning for the user, if the level is not within a tenth or one shot of its target.
    pub fn shortfall(&self) -> Option<String> {
        (!MedianTest::new(self.target).allows(self.median)).then(|| {
            let wanted = (self.target * 10.0).round() / 10.0;
            let reached = counted(self.median, "shot");
            format!("a median of {wanted} was not reached with this size, colours and rules; the nearest was {reached}")
        })
    }
}

/// Why a search found no level at all.
#[derive(Clone, Debug, PartialEq)]
pub enum DesignError {
    /// The bot cannot play on such a field.
    Search(SearchError),
    /// The rules would give every level this flaw.
    InvalidRules(Flaw),
    /// The rules' palette has fewer colours than each level should have.
    PaletteTooSmall {
        /// The ordinary colours in the palette.
        available: usize,
        /// The fewest colours that a level may have.
        wanted: usize,
    },
    /// A placement names a cell that cannot be placed.
    CannotPlace {
        /// The cell.
        cell: u8,
        /// Why not, and what to do.
        reason: &'static str,
    },
    /// No sketch had room for the colours that were wanted.
    NoRoom,
    /// No sketch was valid with both the colours and the placements that were wanted.
    NoRoomToPlace,
    /// Every sketch had the outline of a level that the new ones [follow](super::Designer::follow).
    NoNewOutline,
    /// A target's median is above the shot limit, so most games of that level would be lost.
    MedianAboveLimit {
        /// The highest median in the pack.
        median: f64,
        /// The limit in the pack's rules.
        shot_limit: u32,
    },
    /// On each level that was tried, the bot won under half of its games within this shot limit.
    LimitTooTight(u32),
    /// The bot won less than this percentage of its games on each level that was tried.
    TooFewWins(f64),
}

impl From<SearchError> for DesignError {
    fn from(error: SearchError) -> Self {
        Self::Search(error)
    }
}

impl fmt::Display for DesignError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Search(ref error) => error.fmt(f),
            Self::InvalidRules(ref flaw) => {
                write!(f, "every level would have {}; {}", flaw.summary(), flaw.help())
            }
            Self::PaletteTooSmall { available, wanted } => write!(
                f,
                "the palette has {}, but each level should have at least {wanted}; ask for fewer colours, or add some to the palette",
                counted(available, "colour")
            ),
            Self::NoRoom => f.write_str(
                "no level with so many colours could be drawn at this size; try fewer colours or a larger field",
            ),
            Self::CannotPlace { cell, reason } => write!(f, "cannot place `{}`: {reason}", colour::spell(cell)),
            Self::NoRoomToPlace => f.write_str(
                "no valid level with these stones, specials and colours could be drawn; place fewer, allow the colours that they hide, or try a larger field",
            ),
            Self::NoNewOutline => f.write_str(
                "the existing levels have every outline that could be drawn at this size; try a larger field",
            ),
            Self::MedianAboveLimit { median, shot_limit } => write!(
                f,
                "a level with a median of {median:.0} shots is usually lost under a shot limit of {shot_limit}; lower the median, raise the limit, or ask for a win rate in place of the limit"
            ),
            Self::LimitTooTight(limit) => write!(
                f,
                "the bot won under half of its games within the limit of {} on every level near the target; try a higher limit or fewer colours",
                counted(limit, "shot")
            ),
            Self::TooFewWins(percent) => write!(
                f,
                "the bot won under {percent}% of its games on every level that was tried; try easier rules, fewer colours or more rows"
            ),
        }
    }
}

impl std::error::Error for DesignError {}

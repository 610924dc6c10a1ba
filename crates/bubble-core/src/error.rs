use core::fmt;

/// Why a call failed. A call that fails changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A grid needs at least one row and two columns.
    TooSmall,
    /// The grid has more rows or columns than the board's type has room for.
    TooLarge,
    /// The position is neither in the grid nor in the spare row.
    Outside,
    /// The cell already holds a bubble.
    Taken,
    /// The spare row holds a bubble.
    Overflowed,
    /// A number is NaN, or outside the range that its function states.
    OutOfRange,
    /// The game has been won or lost.
    GameOver,
    /// The game's rules do not allow this move.
    NotAllowed,
    /// The table of [`Specials`](crate::Specials) is full.
    TooManySpecials,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TooSmall => "a grid needs at least one row and two columns",
            Self::TooLarge => "the grid is larger than the board's capacity",
            Self::Outside => "the position is outside the board",
            Self::Taken => "the cell already holds a bubble",
            Self::Overflowed => "the field has overflowed into the spare row",
            Self::OutOfRange => "the number is out of range",
            Self::GameOver => "the game is over",
            Self::NotAllowed => "the rules do not allow this move",
            Self::TooManySpecials => "there is no room for another special",
        })
    }
}

impl core::error::Error for Error {}

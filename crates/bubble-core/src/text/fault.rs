use core::fmt;

use super::MAX_SIDE;

/// An error in a file: text that has no single clear meaning. Rows are counted from 1, as in the
/// file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fault {
    /// A character that is neither a cell, a digit nor a separator.
    Character(char),
    /// In a level file, a character that is neither `0` to `7`, `-` nor a separator.
    LevelCell(char),
    /// A byte that is not UTF-8.
    Byte(u8),
    /// Text where the first header should be.
    NoHeader,
    /// A header that is not four numbers, written on one line, two on a line, or one on a line.
    BrokenHeader,
    /// `H` is not 1 to 100.
    Height,
    /// `W` is not 2 to 100.
    Width,
    /// The shot's row is outside the board.
    #[non_exhaustive]
    ShotRow {
        /// How many rows the board has.
        rows: usize,
    },
    /// The shot's column is outside its row.
    #[non_exhaustive]
    ShotColumn {
        /// The shot's row.
        row: usize,
        /// How many cells that row has.
        cells: usize,
    },
    /// A row of the wrong length.
    #[non_exhaustive]
    RowLength {
        /// Which row.
        row: usize,
        /// How many cells it has.
        found: usize,
        /// How many it should have.
        expected: usize,
    },
    /// The board ends early.
    #[non_exhaustive]
    MissingRow {
        /// The first row that is missing.
        row: usize,
        /// How many rows there should be.
        rows: usize,
    },
    /// A row after the board's last.
    ExtraRow,
    /// One board has this letter in both upper and lower case, which may or may not mean two
    /// colours.
    MixedCase(char),
    /// The end marker `0 0 0 0` is followed by more text.
    EarlyZeros,
    /// The stated number of cases is wrong. This is reported last, and its [`Spot`](super::Spot)
    /// has a position but no text.
    #[non_exhaustive]
    WrongCount {
        /// How many cases there are.
        found: u64,
    },
    /// More than [`MAX_CASE_BYTES`](super::MAX_CASE_BYTES) were read without completing a case. The
    /// reader stops here.
    TooLong,
    /// A blank line inside a level. The next row has seven cells, so it cannot start a new level.
    BlankLineInLevel,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = |one: bool| if one { "" } else { "s" };
        match *self {
            Self::Character(c) | Self::LevelCell(c) if c.is_ascii_graphic() => {
                write!(f, "unexpected character `{c}`")
            }
            Self::Character(c) | Self::LevelCell(c) => {
                write!(f, "unexpected character U+{:04X}", u32::from(c))
            }
            Self::Byte(byte) => write!(f, "byte 0x{byte:02X} is not UTF-8 text"),
            Self::NoHeader => write!(f, "expected a header, `H W h w`"),
            Self::BrokenHeader => write!(f, "the header is not four numbers, `H W h w`"),
            Self::Height => write!(f, "the height H is outside 1 to {MAX_SIDE}"),
            Self::Width => write!(f, "the width W is outside 2 to {MAX_SIDE}"),
            Self::ShotRow { rows } => {
                write!(f, "the shot is outside the board, whose rows are 1 to {rows}")
            }
            Self::ShotColumn { row, cells } => {
                write!(f, "the shot is outside row {row}, whose columns are 1 to {cells}")
            }
            Self::RowLength { row, found, expected } => {
                write!(
                    f,
                    "row {row} has {found} cell{}, but should have {expected}",
                    plural(found == 1)
                )
            }
            Self::MissingRow { row, rows } => write!(f, "row {row} of {rows} is missing"),
            Self::ExtraRow => write!(f, "there is an extra row after the board's last"),
            Self::MixedCase(letter) => {
                let (upper, lower) = (letter.to_ascii_uppercase(), letter.to_ascii_lowercase());
                write!(f, "the board has both `{upper}` and `{lower}`")
            }
            Self::EarlyZeros => write!(f, "`0 0 0 0` is not the last thing in the file"),
            Self::WrongCount { found } => {
                write!(f, "the count is wrong: the file has {found} case{}", plural(found == 1))
            }
            Self::TooLong => write!(f, "1 MiB of text from here on completes no case"),
            Self::BlankLineInLevel => write!(f, "there is a blank line inside the level"),
        }
    }
}

impl core::error::Error for Fault {}

use core::fmt;

/// A departure from the canonical form that leaves one clear meaning.
///
/// A reader reports each kind once for a file, where it first occurs. A file with no remark and no
/// fault is canonical: it is ASCII, ends every line with LF, has single spaces in headers, and has
/// no leading zeros or blank lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Remark {
    /// A byte order mark, which is ignored anywhere.
    ByteOrderMark,
    /// A line that ends in CRLF or CR.
    CarriageReturn,
    /// An empty line.
    BlankLine,
    /// The last line has no line end.
    NoLastLineEnd,
    /// A number with a leading zero.
    LeadingZero,
    /// A tab, a repeated space, or a space at either end of a line.
    ExtraSpace,
    /// A no-break space, comma, semicolon, `"` or `` ` ``, all of which separate like a space.
    Separator,
    /// Separators between the cells of a row.
    SpacedRow,
    /// A header on two lines, or four.
    SplitHeader,
    /// A row that shares its line with a header or another row.
    SharedLine,
    /// A header straight after the last cell of a row, as when files with no last line end are joined.
    JoinedHeader,
    /// Words before the first header on its line, or one line above it with at most one number.
    /// In a level file, one line above the first level.
    Title,
    /// A count of cases, alone on the first line.
    CaseCount,
    /// A whole board as one word on its header's line.
    JoinedRows,
    /// A capital other than `E`, read as its lower case.
    Capitals,
    /// `0 0 0 0` as the last thing in the file.
    ClosingZeros,
    /// A shot on an empty cell, which pops nothing.
    EmptyShot,
    /// A board of one row.
    OneRow,
    /// A file with no case.
    NoCase,
    /// The file is not a contest file, but holds [levels](super::Level). Only
    /// [`Title`](Self::Title) and the two remarks below can follow.
    LevelFile,
    /// A level of 1 to 9 rows. The place is the blank line that ends it, or the end of the file.
    ShortLevel,
    /// A level of 11 or 12 rows.
    LongLevel,
}

impl Remark {
    /// Whether the remark deserves a warning. The others are only about formatting.
    pub const fn is_warning(self) -> bool {
        matches!(
            self,
            Self::Title
                | Self::CaseCount
                | Self::JoinedRows
                | Self::Capitals
                | Self::ClosingZeros
                | Self::EmptyShot
                | Self::OneRow
                | Self::NoCase
                | Self::ShortLevel
                | Self::LongLevel
        )
    }

    pub(super) const fn is_about_the_file(self) -> bool {
        matches!(self, Self::Title | Self::CaseCount | Self::ByteOrderMark | Self::LevelFile)
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::ByteOrderMark => "the file has a byte order mark",
            Self::CarriageReturn => "a line ends in CRLF or CR",
            Self::BlankLine => "a line is blank",
            Self::NoLastLineEnd => "the last line has no line end",
            Self::LeadingZero => "a number has a leading zero",
            Self::ExtraSpace => "a line has a tab or a needless space",
            Self::Separator => "a comma, semicolon, quote or no-break space stands for a space",
            Self::SpacedRow => "a row has separators between its cells",
            Self::SplitHeader => "a header is spread over several lines",
            Self::SharedLine => "a row does not have a line to itself",
            Self::JoinedHeader => "a header starts straight after a row",
            Self::Title => "the file starts with a title",
            Self::CaseCount => "the file starts with a count of cases",
            Self::JoinedRows => "a whole board is one word",
            Self::Capitals => "capitals were read as their lower case, but `E` was read as empty",
            Self::ClosingZeros => "the file ends with `0 0 0 0`",
            Self::EmptyShot => "the shot is on an empty cell",
            Self::OneRow => "a board has only one row",
            Self::NoCase => "the file has no case",
            Self::LevelFile => "this is a Frozen Bubble level file",
            Self::ShortLevel => "the level has fewer than 10 rows",
            Self::LongLevel => "the level has more than 10 rows",
        })
    }
}

/// A set of kinds of remark.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Remarks(u32);

impl Remarks {
    pub const ALL: Self = Self(u32::MAX);

    /// The remarks that only a contest file can get.
    pub const CONTEST_ONLY: Self = Self(
        !(1 << Remark::LevelFile as u32
            | 1 << Remark::Title as u32
            | 1 << Remark::ShortLevel as u32
            | 1 << Remark::LongLevel as u32),
    );

    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn contains(self, remark: Remark) -> bool {
        self.0 >> remark as u32 & 1 == 1
    }

    pub const fn is_superset(self, other: Self) -> bool {
        other.0 & !self.0 == 0
    }

    pub const fn insert(&mut self, remark: Remark) {
        self.0 |= 1 << remark as u32;
    }
}

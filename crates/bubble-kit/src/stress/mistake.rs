//! The mistakes that have a name.

/// A well-known way to get the problem wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "`describe` says what each is")]
pub enum Mistake {
    SquareGrid,
    EightNeighbours,
    ParitySwapped,
    ParityIgnored,
    WrongNeighbour,
    PopsPairs,
    PopsAny,
    NeedsFour,
    WholeColour,
    NeighboursOnly,
    CountsSmallGroup,
    NothingFalls,
    DropsOnly,
    PhantomCell,
    CountsEmpty,
    OneAnchor,
    CornerAnchor,
    EmptyAnchor,
    ThroughEmpty,
    NeverClimbs,
    OneColourHolds,
    StateLeak,
    FirstCaseOnly,
    LastCaseOnly,
}

impl Mistake {
    /// Returns the mistake's name, and advice on how to fix it.
    pub const fn describe(self) -> (&'static str, &'static str) {
        match self {
            Self::SquareGrid => (
                "square-grid",
                "A bubble has six neighbours, not four: two beside it, two above and two below.",
            ),
            Self::EightNeighbours => (
                "eight-neighbours",
                "A bubble has six neighbours, not eight: only two of the three cells above it touch it, and two below.",
            ),
            Self::ParitySwapped => (
                "parity-swapped",
                "Counting from 1, an odd row touches columns c-1 and c above and below, and an even row c and c+1.",
            ),
            Self::ParityIgnored => (
                "parity-ignored",
                "Odd and even rows have different neighbours. Counting from 1, an odd row touches columns c-1 and c above and below, and an even row c and c+1.",
            ),
            Self::WrongNeighbour => (
                "wrong-neighbour",
                "One neighbour is missing or wrong. The neighbours of (r, c) are (r, c-1), (r, c+1), (r-1, c), (r+1, c), (r-1, d) and (r+1, d), where d is c-1 in an odd row and c+1 in an even row, counting from 1.",
            ),
            Self::PopsPairs => {
                ("pops-pairs", "A group pops only with three or more bubbles; count the shot once.")
            }
            Self::PopsAny => {
                ("pops-any", "A group of one or two does not pop, and then nothing drops: print 0.")
            }
            Self::NeedsFour => {
                ("needs-four", "A group of three pops, and the shot is one of the three.")
            }
            Self::WholeColour => (
                "whole-colour",
                "Only the bubbles connected to the shot through its own colour pop, not all of that colour.",
            ),
            Self::NeighboursOnly => (
                "neighbours-only",
                "The group is not just the shot's neighbours. Keep searching from each bubble of the same colour that you find.",
            ),
            Self::CountsSmallGroup => (
                "counts-small-group",
                "If the group has fewer than three bubbles, nothing pops: print 0.",
            ),
            Self::NothingFalls => (
                "nothing-falls",
                "After a pop, add every bubble that is no longer connected to the top row. Popped and empty cells hold nothing up.",
            ),
            Self::DropsOnly => {
                ("drops-only", "The answer counts the popped group as well as what drops.")
            }
            Self::PhantomCell => {
                ("phantom-cell", "Even rows have W-1 cells; do not count a Wth one.")
            }
            Self::CountsEmpty => {
                ("counts-empty", "A cell marked E holds no bubble; do not count it as dropped.")
            }
            Self::OneAnchor => (
                "one-anchor",
                "When you look for bubbles still attached to the ceiling, start from every bubble in the top row, not just the first one.",
            ),
            Self::CornerAnchor => (
                "corner-anchor",
                "When you look for bubbles still attached to the ceiling, start from every bubble in the top row, not just from column 1.",
            ),
            Self::EmptyAnchor => (
                "empty-anchor",
                "When you look for bubbles still attached to the ceiling, start only from the top-row cells that still hold a bubble.",
            ),
            Self::ThroughEmpty => (
                "through-empty",
                "When you look for bubbles still attached to the ceiling, do not pass through empty or popped cells.",
            ),
            Self::NeverClimbs => (
                "never-climbs",
                "When you look for bubbles still attached to the ceiling, visit all six neighbours, including the two above: a bubble can be held from below.",
            ),
            Self::OneColourHolds => (
                "one-colour-holds",
                "When you look for bubbles still attached to the ceiling, ignore colours: bubbles of any colours hold each other up.",
            ),
            Self::StateLeak => (
                "state-leak",
                "The answer to a case depends on the case before it. Reset every array and counter for each case.",
            ),
            Self::FirstCaseOnly => (
                "first-case-only",
                "A file holds many cases; read them in a loop until the input ends.",
            ),
            Self::LastCaseOnly => (
                "last-case-only",
                "Print an answer for each case, inside the loop that reads them.",
            ),
        }
    }
}

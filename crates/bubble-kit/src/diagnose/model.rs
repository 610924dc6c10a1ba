//! The known mistakes, and what a solution with each one would print.

use bubble_core::Pos;

use crate::{CellSet, Puzzle};

/// A well-known way to get the problem wrong.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "`describe` says what each is")]
pub enum Mistake {
    SquareGrid,
    EightNeighbours,
    ParitySwapped,
    PopsPairs,
    NeedsFour,
    NothingFalls,
    CountsSmallGroup,
    PhantomCell,
    /// The same, where the searches also pass through that cell.
    PhantomBubble,
    OneAnchor,
    StateLeak,
    FirstCaseOnly,
}

use Mistake::*;

impl Mistake {
    /// Those that show in a single case, so that [`answer`](Self::answer) predicts them.
    pub const WITHIN_A_CASE: [Self; 10] = [
        SquareGrid,
        EightNeighbours,
        ParitySwapped,
        PopsPairs,
        NeedsFour,
        NothingFalls,
        CountsSmallGroup,
        PhantomCell,
        PhantomBubble,
        OneAnchor,
    ];

    /// Its name, and a sentence on the cure.
    pub const fn describe(self) -> (&'static str, &'static str) {
        match self {
            SquareGrid => (
                "square-grid",
                "A bubble has six neighbours, not four: two beside it, two above and two below.",
            ),
            EightNeighbours => (
                "eight-neighbours",
                "A bubble has six neighbours, not eight: only two of the three cells above it touch it, and two below.",
            ),
            ParitySwapped => (
                "parity-swapped",
                "Counting from 1, an odd row touches columns c-1 and c above and below, and an even row c and c+1.",
            ),
            PopsPairs => {
                ("pops-pairs", "A group pops only with three or more bubbles; count the shot once.")
            }
            NeedsFour => ("needs-four", "A group of three pops, and the shot is one of the three."),
            NothingFalls => (
                "nothing-falls",
                "After a pop, add every bubble that is no longer connected to the top row.",
            ),
            CountsSmallGroup => (
                "counts-small-group",
                "If the group has fewer than three bubbles, nothing pops: print 0.",
            ),
            PhantomCell | PhantomBubble => {
                ("phantom-cell", "Even rows have W-1 cells; do not count a Wth one.")
            }
            OneAnchor => (
                "one-anchor",
                "Start the second search from every bubble left in the top row, not just the first.",
            ),
            StateLeak => (
                "state-leak",
                "Each case is right alone, so clear the board, the marks and the counters between cases.",
            ),
            FirstCaseOnly => (
                "first-case-only",
                "A file holds many cases; read them in a loop until the input ends.",
            ),
        }
    }

    /// What a solution with this mistake prints.
    pub fn answer(self, case: &Puzzle) -> usize {
        let Some(shot) = case.shot() else { return 0 };
        let colour = case.get(shot);
        let group = self.flood(case, vec![shot], |pos| case.get(pos) == colour);
        let smallest = match self {
            PopsPairs => 2,
            NeedsFour => 4,
            _ => 3,
        };
        if group.len() < smallest {
            return if self == CountsSmallGroup { group.len() } else { 0 };
        }
        if self == NothingFalls {
            return group.len();
        }
        let grid = case.grid();
        let is_phantom =
            |pos: Pos| pos.row < grid.rows() && pos.col < grid.cols() && !grid.contains(pos);
        let is_left = |pos: Pos| {
            (case.get(pos).is_some() || (self == PhantomBubble && is_phantom(pos)))
                && !group.contains(pos)
        };
        let top_row = case.bubbles().filter(|&pos| pos.row == 0 && is_left(pos));
        let anchors = top_row.take(if self == OneAnchor { 1 } else { usize::MAX }).collect();
        let phantoms =
            if matches!(self, PhantomCell | PhantomBubble) { grid.rows() / 2 } else { 0 };
        case.bubbles().count() + phantoms - self.flood(case, anchors, is_left).len()
    }

    fn flood(self, case: &Puzzle, mut todo: Vec<Pos>, passes: impl Fn(Pos) -> bool) -> CellSet {
        let mut reached = CellSet::new();
        while let Some(pos) = todo.pop() {
            if passes(pos) && reached.insert(pos) {
                let near = |at: usize| at.saturating_sub(1)..=at + 1;
                let square =
                    near(pos.row).flat_map(|row| near(pos.col).map(move |col| Pos::new(row, col)));
                todo.extend(square.filter(|&next| self.touches(case, pos, next)));
            }
        }
        reached
    }

    /// Whether `next`, which is in the 3×3 square around `pos`, is taken for its neighbour.
    fn touches(self, case: &Puzzle, pos: Pos, next: Pos) -> bool {
        let is_straight = next.row == pos.row || next.col == pos.col;
        // `next` may be a phantom, which is no cell's neighbour, so the question is asked both ways.
        let is_beside = |from: Pos, to: Pos| case.grid().neighbours(from).any(|other| other == to);
        let is_true = || is_beside(pos, next) || is_beside(next, pos);
        match self {
            SquareGrid => is_straight,
            EightNeighbours => true,
            ParitySwapped => is_straight || !is_true(),
            _ => is_true(),
        }
    }
}

//! Both floods against the oracle.

use std::fmt;

use arbitrary::Arbitrary;
use bubble_core::text::{Reader, Shortcuts, Step};
use bubble_oracle::{Cell, Cells, Field};

use crate::pattern::Pattern;
use crate::{cells, pos};

/// A contest case of any size.
#[derive(Arbitrary, Clone, Debug)]
pub struct Puzzle {
    size_class: u8,
    rows: u8,
    cols: u8,
    shot: u16,
    pattern: Pattern,
}

impl Puzzle {
    /// Its board and shot. Neither side is over `max_side`.
    pub fn build(&self, max_side: usize) -> (Field, Cell) {
        let (rows, cols) = match self.size_class % 8 {
            0 | 1 => (1..17, 2..17),
            2 => (1..101, 2..8),
            3 => (1..30, 2..65),
            4 => (1..12, 60..69),
            5 | 6 => (1..20, 65..101),
            _ => (1..101, 2..101),
        };
        let pick = |range: std::ops::Range<usize>, byte: u8| {
            (range.start + usize::from(byte) % range.len()).min(max_side)
        };
        let mut field = Field::contest(pick(rows, self.rows), pick(cols, self.cols));
        self.pattern.fill(&mut field);
        let is_anywhere = self.shot % 16 == 15 || field.bubbles.is_empty();
        let targets =
            if is_anywhere { field.cells() } else { field.bubbles.keys().copied().collect() };
        let shot = targets[usize::from(self.shot) % targets.len()];
        (field, shot)
    }
}

/// How many of the boards checked were of the kinds that matter.
#[derive(Debug, Default)]
pub struct Tally {
    /// All of them.
    pub boards: usize,
    /// Those where something pops.
    pub pop: usize,
    /// Those where something drops.
    pub drop: usize,
    /// Those of more than 64 columns.
    pub wide: usize,
}

impl Tally {
    /// None yet.
    pub const fn new() -> Self {
        Self { boards: 0, pop: 0, drop: 0, wide: 0 }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [pop, drop, wide] =
            [self.pop, self.drop, self.wide].map(|n| 100 * n / self.boards.max(1));
        write!(f, "{} boards: {pop}% pop, {drop}% drop, {wide}% pass 64 columns", self.boards)
    }
}

/// The defaults, and each shortcut forced on and off, with the best vectors and without them.
fn every_choice() -> Vec<Shortcuts> {
    let mut choices = Vec::new();
    for usual in [Shortcuts::default(), Shortcuts::default().on_baseline()] {
        let mut bare = usual;
        (bare.small_boards, bare.nearby_from, bare.sources) = (false, usize::MAX, false);
        let [mut passes_only, mut runs_at_once, mut nearby, mut sources] = [bare; 4];
        passes_only.patience = u32::MAX;
        runs_at_once.patience = 0;
        nearby.nearby_from = 0;
        sources.sources = true;
        choices.extend([usual, passes_only, runs_at_once, nearby, sources]);
    }
    choices
}

/// Every way to solve a puzzle gives the oracle's cells.
pub fn check(puzzle: &Puzzle, tally: &mut Tally) {
    let (field, shot) = puzzle.build(100);
    let (popped, dropped) = field.outcome(shot);
    let floating = field.floating(&Cells::new());
    let text = field.to_case(shot);

    let board = crate::board::<100, 100>(&field);
    let outcome = board.outcome(pos(shot));
    assert_eq!((&cells(outcome.popped), &cells(outcome.dropped)), (&popped, &dropped), "{text}");
    assert_eq!(cells(board.floating()), floating, "{text}");

    // The first copy goes through the grammar, and the others through the fast path.
    let crlf = text.replace('\n', "\r\n");
    let file = [&text, &text, &crlf, &crlf, &text].map(String::as_str).concat();
    let floating = board.floating();
    for shortcuts in every_choice() {
        let (mut reader, mut rest, mut cases) =
            (Reader::with_shortcuts(shortcuts), file.as_bytes(), 0);
        loop {
            match reader.read(&mut rest, true) {
                Step::Case(case) => {
                    assert_eq!(case.outcome(), outcome, "{shortcuts:?}\n{text}");
                    assert_eq!(case.total(), popped.len() + dropped.len(), "{shortcuts:?}\n{text}");
                    assert_eq!(case.floating(), floating, "{shortcuts:?}\n{text}");
                    cases += 1;
                }
                Step::Remark(..) => {}
                Step::End => break,
                step => panic!("{step:?} in\n{text}"),
            }
        }
        assert_eq!(cases, 5);
    }

    tally.boards += 1;
    tally.pop += usize::from(!popped.is_empty());
    tally.drop += usize::from(!dropped.is_empty());
    tally.wide += usize::from(field.cols > 64);
}

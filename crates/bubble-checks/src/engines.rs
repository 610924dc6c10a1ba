//! Every flood against the oracle.

use std::sync::LazyLock;

use arbitrary::{Arbitrary, Result, Unstructured};
use bubble_core::text::{Reader, Step};
use bubble_oracle::{Cell, Cells, Field};

use crate::{cells, pos};

/// Each gives the bit flood another stride.
const LINE_ENDS: [&str; 4] = ["\n", "\r\n", " \n", " \r\n"];

/// One way to solve a case.
#[derive(Clone, Copy, Debug)]
pub enum Engine {
    /// Breadth-first search on a board.
    Bfs,
    /// The bit flood on a case's text.
    Bits {
        /// Which of the processor's instruction sets to use.
        instruction_set: usize,
        /// How lines end. With none, the grammar reads the case, and not the fast path.
        line_end: Option<&'static str>,
        /// Whether more text follows, which the scanner loads but must ignore.
        is_followed: bool,
    },
}

/// A reader for each instruction set that has already made its remarks, so that its fast path
/// declines no case.
static READERS: LazyLock<Vec<Reader>> = LazyLock::new(|| {
    let prime = |mut reader: Reader| {
        let mut text = b"1 2 1 1 \r\nEa\n".as_slice();
        while !matches!(reader.read(&mut text, false), Step::Incomplete) {}
        reader
    };
    Reader::for_each_instruction_set().map(prime).collect()
});

/// Every engine in every configuration.
pub static ENGINES: LazyLock<Vec<Engine>> = LazyLock::new(|| {
    let mut engines = vec![Engine::Bfs];
    for instruction_set in 0..READERS.len() {
        engines.push(Engine::Bits { instruction_set, line_end: None, is_followed: false });
        for line_end in LINE_ENDS.map(Some) {
            let bits = |is_followed| Engine::Bits { instruction_set, line_end, is_followed };
            engines.extend([false, true].map(bits));
        }
    }
    engines
});

impl Arbitrary<'_> for Engine {
    fn arbitrary(input: &mut Unstructured<'_>) -> Result<Self> {
        input.choose(&ENGINES).copied()
    }
}

/// All that an engine says of a case.
#[derive(Debug, PartialEq)]
pub struct Answer {
    /// What pops.
    pub popped: Cells,
    /// What drops.
    pub dropped: Cells,
    floating: Cells,
    total: usize,
}

impl Engine {
    fn solve(self, field: &Field, shot: Cell) -> Answer {
        let (outcome, floating, total) = match self {
            Self::Bfs => {
                let board = crate::board::<100, 100>(field);
                let outcome = board.outcome(pos(shot));
                (outcome, board.floating(), outcome.total())
            }
            Self::Bits { instruction_set, line_end, is_followed } => {
                let mut file = field.to_case(shot, line_end.unwrap_or("\n"));
                if is_followed {
                    file.extend([field.get(shot).unwrap_or(b'E'); 300]);
                }
                let (mut reader, mut text) = (READERS[instruction_set].clone(), file.as_slice());
                let step = match line_end {
                    Some(_) => reader.read(&mut text, true),
                    None => reader.read_without_fast_path(&mut text, true),
                };
                let Step::Case(case) = step else { panic!("{self:?}: {step:?} in {field:?}") };
                (case.outcome(), case.floating(), case.total())
            }
        };
        let [popped, dropped, floating] = [outcome.popped, outcome.dropped, floating].map(cells);
        Answer { popped, dropped, floating, total }
    }
}

/// Each of `engines` gives the oracle's answer, which is returned.
pub fn check(field: &Field, shot: Cell, engines: &[Engine]) -> Answer {
    let (popped, dropped) = field.outcome(shot);
    let total = popped.len() + dropped.len();
    let expected = Answer { popped, dropped, floating: field.floating(&[]), total };
    for engine in engines {
        assert_eq!(engine.solve(field, shot), expected, "{engine:?} at {shot:?} in {field:?}");
    }
    expected
}

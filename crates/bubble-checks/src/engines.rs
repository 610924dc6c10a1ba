//! Every flood against the oracle.

use std::sync::LazyLock;

use arbitrary::{Arbitrary, Result, Unstructured};
use bubble_core::Outcome;
use bubble_core::text::{Reader, Step};
use bubble_kit::CellSet;
use bubble_oracle::{Cell, Cells, Field};

use crate::pos;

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

/// For each instruction set, a reader after an LF and one after a CR. Each has made its remarks, so
/// that its fast path declines no case, and has buffers full of bubbles, so that a stale one shows.
static READERS: LazyLock<Vec<[Reader; 2]>> = LazyLock::new(|| {
    let mut full = Field::contest(100, 100);
    full.fill(|_| Some(b'a'));
    let prime = |mut reader: Reader, line_end| {
        let file = [b"1 2 1 1 \r\nEa\r\n".into(), full.to_case((0, 0), line_end)].concat();
        let mut text = file.as_slice();
        while !matches!(reader.read_without_fast_path(&mut text, false), Step::Incomplete) {}
        reader
    };
    Reader::for_each_instruction_set()
        .map(|reader| ["\n", "\r"].map(|end| prime(reader.clone(), end)))
        .collect()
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

/// What to ask an engine. The bit flood is compiled apart for each.
#[derive(Clone, Copy, Debug)]
pub enum Question {
    /// How many bubbles go.
    Total,
    /// Which pop and which drop.
    Outcome,
    /// The bubbles that float with the shot in place.
    Floating,
}

impl Question {
    /// All three.
    pub const ALL: [Self; 3] = [Self::Total, Self::Floating, Self::Outcome];
}

/// This takes one byte, where deriving it would take four.
impl Arbitrary<'_> for Question {
    fn arbitrary(input: &mut Unstructured<'_>) -> Result<Self> {
        input.choose(&Self::ALL).copied()
    }
}

/// The answer to a [`Question`].
#[derive(Debug, PartialEq)]
#[allow(missing_docs, clippy::large_enum_variant)]
pub enum Answer {
    Total(usize),
    Outcome { popped: CellSet, dropped: CellSet },
    Floating(CellSet),
}

impl From<Outcome<100, 100>> for Answer {
    fn from(Outcome { popped, dropped, .. }: Outcome<100, 100>) -> Self {
        Self::Outcome { popped, dropped }
    }
}

impl Engine {
    fn answer(self, question: Question, field: &Field, shot: Cell) -> Answer {
        let Self::Bits { instruction_set, line_end, is_followed } = self else {
            let board = crate::board(field);
            return match question {
                Question::Total => Answer::Total(board.outcome(pos(shot)).total()),
                Question::Outcome => board.outcome(pos(shot)).into(),
                Question::Floating => Answer::Floating(board.floating()),
            };
        };
        // The fast path takes CRLF only after a case that ended so, and with its LF still unread.
        let is_crlf = line_end.is_some_and(|line_end| line_end.ends_with("\r\n"));
        let mut file = if is_crlf { vec![b'\n'] } else { Vec::new() };
        file.append(&mut field.to_case(shot, line_end.unwrap_or("\n")));
        if is_followed {
            file.extend([field.get(shot).unwrap_or(b'E'); 300]);
        }
        let (mut reader, mut text) =
            (READERS[instruction_set][usize::from(is_crlf)].clone(), file.as_slice());
        let step = match line_end {
            Some(_) => reader.read(&mut text, true),
            None => reader.read_without_fast_path(&mut text, true),
        };
        let Step::Case(case) = step else { panic!("{self:?}: {step:?} in {field:?}") };
        match question {
            Question::Total => Answer::Total(case.total()),
            Question::Outcome => case.outcome().into(),
            Question::Floating => Answer::Floating(case.floating()),
        }
    }
}

/// Each of `engines` gives the oracle's answer, which is returned.
pub fn check(field: &Field, shot: Cell, question: Question, engines: &[Engine]) -> Answer {
    let set = |cells: Cells| cells.into_iter().map(pos).collect();
    let expected = match question {
        Question::Floating => Answer::Floating(set(field.floating(&[]))),
        Question::Total => {
            let (popped, dropped) = field.outcome(shot);
            Answer::Total(popped.len() + dropped.len())
        }
        Question::Outcome => {
            let (popped, dropped) = field.outcome(shot);
            Answer::Outcome { popped: set(popped), dropped: set(dropped) }
        }
    };
    for engine in engines {
        let answer = engine.answer(question, field, shot);
        assert_eq!(answer, expected, "{engine:?} at {shot:?} in {field:?}");
    }
    expected
}

//! What the unit tests of the fast path and the floods share.
//!
//! Every shortcut has a fallback that gives the same answers, so a right answer does not show that
//! a shortcut works. In test builds each method [`record`]s that it ran.

extern crate std;

use core::cell::RefCell;
use core::ops::{Range, RangeInclusive};
pub use std::vec::Vec;

use bubble_oracle::{Cell, Field};
use fastrand::Rng;

use super::bits::words::MARGIN;
use super::bits::{BitFlood, MAX_WORDS, Scan, TextBoard, every_instruction_set, index_of};
use super::{Reader, Step};
use crate::Pos;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    Grammar,
    OneWord,
    OneVector,
    AnySize {
        capacity: usize,
    },
    TextBfs,
    RasterFill,
    Labelling,
    /// Labelling went through a word run by run.
    Junction,
}

std::thread_local!(static RECORDED: RefCell<Vec<Method>> = RefCell::default());

pub fn record(method: Method) {
    RECORDED.with_borrow_mut(|methods| methods.push(method));
}

/// The methods that `action` runs, in order.
pub fn methods_of(action: impl FnOnce()) -> Vec<Method> {
    RECORDED.take();
    action();
    RECORDED.take()
}

/// The methods that solve a case, whose answer must be the oracle's. `cell` gives its letters.
pub fn methods_for(size: Cell, shot: Cell, cell: impl Fn(usize, usize) -> u8) -> Vec<Method> {
    let mut field = Field::contest(size.0, size.1);
    field.fill(|(row, col)| Some(cell(row, col)).filter(|&letter| letter != b'E'));
    let (text, mut reader) = (field.to_case(shot, "\n"), Reader::new());
    let Step::Case(case) = reader.read(&mut text.as_slice(), true) else { panic!("{field:?}") };
    let (popped, dropped) = field.outcome(shot);
    methods_of(|| assert_eq!(case.total(), popped.len() + dropped.len()))
}

/// The words of a bitboard for any board, with its margins.
pub type PaddedWords = [u64; MAX_WORDS + 2 * MARGIN];

/// A random board, as the oracle and as the scanner hold it.
pub struct Sample {
    pub field: Field,
    pub shot: Cell,
    pub scan: Scan,
    /// The rows, and their length before the bytes that follow them.
    pub text: Vec<u8>,
    pub len: usize,
}

/// Boards from sparse to solid, with each line end and each instruction set.
pub fn samples(
    count: u64,
    rows: RangeInclusive<usize>,
    cols: RangeInclusive<usize>,
) -> impl Iterator<Item = Sample> {
    (0..count).flat_map(move |seed| {
        let mut rng = Rng::with_seed(seed);
        let mut field = Field::contest(rng.usize(rows.clone()), rng.usize(cols.clone()));
        let (holes, others) = (rng.choice([0, 2, 60, 120]).unwrap(), rng.u8(..) >> rng.u8(..8));
        // Rows that repeat make long upright strands.
        let (period, mut row_rng) = (rng.choice([2, 4, 100]).unwrap(), Rng::with_seed(0));
        field.fill(|(row, col)| {
            if col == 0 {
                row_rng.seed(seed << 8 | (row % period) as u64);
            }
            let colour = if row_rng.u8(..) < others { b'z' } else { b'a' };
            (row_rng.u8(..) >= holes).then_some(colour)
        });
        let shot = rng.choice(field.cells()).unwrap();
        let line_end = rng.choice(["\n", "\r\n", " \r\n"]).unwrap();
        let case = field.to_case(shot, line_end);
        let mut text = case.splitn(2, |&byte| byte == b'\n').nth(1).unwrap().to_vec();
        let len = text.len();
        text.resize(len + rng.choice([0, 5, 300]).unwrap(), b'a');

        every_instruction_set().map(move |instruction_set| {
            let (mut scan, stride) =
                (Scan::new(instruction_set), field.cols() + line_end.len() - 1);
            scan.load(&text, len, field.cols(), stride, Pos::new(shot.0, shot.1));
            Sample { field: field.clone(), shot, scan, text: text.clone(), len }
        })
    })
}

impl Sample {
    pub fn board(&self) -> TextBoard<'_> {
        TextBoard { text: &self.text, scan: &self.scan }
    }

    /// Where the board's words lie in a [`PaddedWords`].
    pub fn span(&self) -> Range<usize> {
        MARGIN..MARGIN + self.len.div_ceil(64)
    }

    pub fn bitboard(&self, cells: &[Cell]) -> PaddedWords {
        let mut words = [0; _];
        for &(row, col) in cells {
            let index = index_of(Pos::new(row, col), self.scan.stride);
            words[MARGIN + index / 64] |= 1 << (index % 64);
        }
        words
    }

    /// `words`, which have no margin, hold exactly `cells`.
    #[track_caller]
    pub fn assert_holds(&self, words: &[u64], cells: &[Cell]) {
        let expected = &self.bitboard(cells)[MARGIN..][..words.len().max(self.span().len())];
        assert_eq!(words, expected, "at {:?} in {:?}", self.shot, self.field);
    }

    /// Both of `flood`'s searches give the oracle's cells.
    pub fn check(&self, flood: &impl BitFlood) {
        let (group, expected) = (flood.group(), self.field.group(self.shot));
        let sets = [
            (flood.floating_without(&flood.empty()), self.field.floating(&[])),
            (flood.floating_without(&group), self.field.floating(&expected)),
            (group, expected),
        ];
        for (set, cells) in sets {
            self.assert_holds(flood.words(&set), &cells);
            assert_eq!(flood.count(&set), cells.len());
        }
    }
}

//! Ways to make a board simpler. Each result still meets the problem's constraints.

use std::collections::BTreeSet;
use std::ops::Range;

use bubble_core::Pos;

use crate::generate::Size;
use crate::{CellSet, Puzzle};

/// A pair of functions: one counts a board's rows, columns or bubbles, and one removes a range of them.
type Removal = (fn(&Puzzle) -> usize, fn(&Puzzle, Range<usize>) -> Option<Puzzle>);

pub const REMOVALS: [Removal; 3] = [
    (|case| case.grid().rows(), without_rows),
    (|case| case.grid().cols(), without_cols),
    (|case| case.bubbles().count(), without_bubbles),
];

/// The ranges to try removing from `len` items, from longest to shortest and from last to first.
pub fn spans(len: usize) -> impl Iterator<Item = Range<usize>> {
    let lengths = (0..len.next_power_of_two().ilog2()).rev().map(|power| 1 << power);
    lengths.flat_map(move |span: usize| {
        let stride = match span {
            // Above 32 items, try only about four offsets.
            _ if len > 32 => span.max(len / 4),
            // Cutting two rows keeps the others' indent, so try that at every offset.
            2 => 1,
            _ => span,
        };
        (1..=len).rev().step_by(stride).map(move |end| end.saturating_sub(span)..end)
    })
}

/// Boards of the same size that are easier to read.
pub fn tidier(case: &Puzzle) -> impl Iterator<Item = Puzzle> {
    with_fewer_colours(case).take(32).chain(with_earlier_shot(case).take(16))
}

/// A key that orders boards from simple to complex.
pub fn complexity(case: &Puzzle) -> impl Ord + use<> {
    let colours: usize = case.bubbles().filter_map(|pos| case.get(pos)).map(usize::from).sum();
    (case.grid().cells().count(), case.bubbles().count(), colours, case.shot())
}

fn size_of(case: &Puzzle) -> Option<Size> {
    Size::new(case.grid().rows(), case.grid().cols())
}

/// Where `index` is once `gone` is cut out.
fn after_cut(index: usize, gone: &Range<usize>) -> usize {
    if index < gone.end { index.min(gone.start) } else { index - gone.len() }
}

/// Where `index` was before `gone` was cut out.
fn before_cut(index: usize, gone: &Range<usize>) -> usize {
    if index < gone.start { index } else { index + gone.len() }
}

fn without_rows(case: &Puzzle, gone: Range<usize>) -> Option<Puzzle> {
    let size = Size::new(case.grid().rows() - gone.len(), case.grid().cols())?;
    let shot = Pos::new(after_cut(case.shot().row, &gone), case.shot().col);
    size.repaired_case(shot, |pos| case.get(Pos::new(before_cut(pos.row, &gone), pos.col)))
}

fn without_cols(case: &Puzzle, gone: Range<usize>) -> Option<Puzzle> {
    let size = Size::new(case.grid().rows(), case.grid().cols() - gone.len())?;
    let shot = Pos::new(case.shot().row, after_cut(case.shot().col, &gone));
    size.repaired_case(shot, |pos| case.get(Pos::new(pos.row, before_cut(pos.col, &gone))))
}

fn without_bubbles(case: &Puzzle, gone: Range<usize>) -> Option<Puzzle> {
    let gone: CellSet = case.bubbles().skip(gone.start).take(gone.len()).collect();
    size_of(case)?.repaired_case(case.shot(), |pos| case.get(pos).filter(|_| !gone.contains(pos)))
}

/// Replaces one colour with an earlier letter: one already on the board, or the first unused one.
fn with_fewer_colours(case: &Puzzle) -> impl Iterator<Item = Puzzle> {
    let colours: BTreeSet<u8> = case.bubbles().filter_map(|pos| case.get(pos)).collect();
    let free = (b'a'..=b'z').find(|letter| !colours.contains(letter));
    let changes = colours.iter().rev().flat_map(|&old| {
        colours.iter().copied().chain(free).filter(move |&new| new < old).map(move |new| (old, new))
    });
    changes.collect::<Vec<_>>().into_iter().filter_map(|(old, new)| {
        size_of(case)?.repaired_case(case.shot(), |pos| {
            case.get(pos).map(|colour| if colour == old { new } else { colour })
        })
    })
}

fn with_earlier_shot(case: &Puzzle) -> impl Iterator<Item = Puzzle> {
    let earlier = case.bubbles().take_while(|&pos| pos < case.shot());
    earlier.filter_map(|shot| size_of(case)?.repaired_case(shot, |pos| case.get(pos)))
}

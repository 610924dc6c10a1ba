//! Models of wrong solutions, which predict what a solution with given mistakes would print.

use bubble_core::Pos;

use super::Mistake::{self, *};
use crate::{CellSet, Puzzle};

/// A set of steps to the cells around one, with a bit for each:
///
/// ```text
/// 8 7 6
/// 5 . 3
/// 2 1 0
/// ```
type Steps = u16;

const ODD_ROW: Steps = 0b110_101_110;
const EVEN_ROW: Steps = 0b011_101_011;
const STRAIGHT: Steps = 0b010_101_010;
const ALL: Steps = 0b111_101_111;
const UP: Steps = 0b111_000_000;
const DOWN: Steps = 0b000_000_111;
const LEFT: Steps = 0b000_100_000;
const RIGHT: Steps = 0b000_001_000;

/// One variant of a mistake, and the change that it makes to a model.
#[derive(Clone, Copy)]
pub(super) struct Variant(pub Mistake, fn(&mut Model));

pub(super) const VARIANTS: [Variant; 32] = [
    Variant(SquareGrid, |model| model.steps = [STRAIGHT; 2]),
    Variant(EightNeighbours, |model| model.steps = [ALL; 2]),
    Variant(ParitySwapped, |model| model.steps = [EVEN_ROW, ODD_ROW]),
    Variant(ParityIgnored, |model| model.steps = [ODD_ROW; 2]),
    Variant(ParityIgnored, |model| model.steps = [EVEN_ROW; 2]),
    Variant(PopsPairs, |model| model.smallest_group = 2),
    Variant(PopsAny, |model| model.smallest_group = 1),
    Variant(NeedsFour, |model| model.smallest_group = 4),
    Variant(WholeColour, |model| model.popped = Reach::WholeColour),
    Variant(WholeColour, |model| {
        (model.measured, model.popped) = (Reach::WholeColour, Reach::WholeColour)
    }),
    Variant(NeighboursOnly, |model| model.measured = Reach::Neighbours),
    Variant(NeighboursOnly, |model| {
        (model.measured, model.popped) = (Reach::Neighbours, Reach::Neighbours)
    }),
    Variant(CountsSmallGroup, |model| model.counts_small_group = true),
    Variant(NothingFalls, |model| model.skips_dropped = true),
    Variant(DropsOnly, |model| model.skips_popped = true),
    Variant(PhantomCell, |model| model.phantom = Phantom::Counted),
    Variant(PhantomCell, |model| model.phantom = Phantom::Bubble),
    Variant(CountsEmpty, |model| model.counts_empty = true),
    Variant(CountsEmpty, |model| (model.counts_empty, model.phantom) = (true, Phantom::Counted)),
    Variant(OneAnchor, |model| model.anchors = Anchors::First),
    Variant(CornerAnchor, |model| model.anchors = Anchors::Corner),
    Variant(EmptyAnchor, |model| model.starts_from = &[CellState::Empty]),
    Variant(EmptyAnchor, |model| model.starts_from = &[CellState::Empty, CellState::Popped]),
    Variant(EmptyAnchor, |model| {
        (model.starts_from, model.subtracts_held) = (&[CellState::Empty], true)
    }),
    Variant(EmptyAnchor, |model| {
        (model.starts_from, model.subtracts_held) = (&[CellState::Empty, CellState::Popped], true);
    }),
    Variant(ThroughEmpty, |model| model.walks_through = &[CellState::Empty]),
    Variant(ThroughEmpty, |model| model.walks_through = &[CellState::Empty, CellState::Popped]),
    Variant(ThroughEmpty, |model| model.walks_through = &[CellState::Empty, CellState::Phantom]),
    Variant(NeverClimbs, |model| model.barred_steps = UP),
    // These two model a single top-to-bottom pass in place of a search.
    Variant(NeverClimbs, |model| model.barred_steps = UP | LEFT),
    Variant(NeverClimbs, |model| model.barred_steps = UP | LEFT | RIGHT),
    Variant(OneColourHolds, |model| model.holds_by_colour = true),
];

/// The rules that a solution follows, which may be wrong.
#[derive(Clone, Copy)]
pub(super) struct Model {
    /// The steps to a cell's neighbours from an odd row, and from an even row.
    steps: [Steps; 2],
    /// The bubbles whose number decides whether anything pops.
    measured: Reach,
    smallest_group: usize,
    popped: Reach,
    counts_small_group: bool,
    skips_popped: bool,
    skips_dropped: bool,
    counts_empty: bool,
    phantom: Phantom,
    // The other fields describe the search for bubbles attached to the ceiling. That search treats
    // the kinds of cell in `starts_from` and `walks_through` as bubbles too.
    anchors: Anchors,
    starts_from: &'static [CellState],
    walks_through: &'static [CellState],
    barred_steps: Steps,
    holds_by_colour: bool,
    /// Whether every cell reached, even an empty one, is subtracted from the number of bubbles.
    subtracts_held: bool,
}

/// Which bubbles of the shot's colour the solution treats as the group.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    Connected,
    Neighbours,
    WholeColour,
}

/// What a cell is after the pop.
#[derive(Clone, Copy, PartialEq)]
enum CellState {
    Remaining,
    Popped,
    Empty,
    /// The `W`th cell of an even row, which does not exist.
    Phantom,
    Outside,
}

#[derive(Clone, Copy, PartialEq)]
enum Phantom {
    Ignored,
    Counted,
    /// The missing cell acts as a bubble: it can drop, and it can hold up others.
    Bubble,
}

#[derive(Clone, Copy, PartialEq)]
enum Anchors {
    All,
    First,
    Corner,
}

impl Model {
    pub const RIGHT: Self = Self {
        steps: [ODD_ROW, EVEN_ROW],
        measured: Reach::Connected,
        smallest_group: 3,
        popped: Reach::Connected,
        counts_small_group: false,
        skips_popped: false,
        skips_dropped: false,
        counts_empty: false,
        phantom: Phantom::Ignored,
        anchors: Anchors::All,
        starts_from: &[],
        walks_through: &[],
        barred_steps: 0,
        holds_by_colour: false,
        subtracts_held: false,
    };

    pub fn with(mut self, variant: Variant) -> Self {
        variant.1(&mut self);
        self
    }

    /// The models whose table of neighbours has one step missing or wrong, or lacks a step or a direction in every row.
    pub fn with_a_wrong_neighbour() -> impl Iterator<Item = Self> {
        let each = |steps: Steps| (0..9).map(|bit| 1 << bit).filter(move |step| steps & step != 0);
        let typos = move |steps: Steps| {
            let others = move || each(ALL & !steps).chain([0]);
            each(steps).flat_map(move |lost| others().map(move |other| steps & !lost | other))
        };
        let lost_in_both = each(ODD_ROW)
            .flat_map(move |odd| each(EVEN_ROW).map(move |even| (odd, even)))
            .chain([UP, DOWN, LEFT | RIGHT].map(|lost| (lost, lost)))
            .map(|(odd, even)| [ODD_ROW & !odd, EVEN_ROW & !even]);
        (typos(ODD_ROW).map(|steps| [steps, EVEN_ROW]))
            .chain(typos(EVEN_ROW).map(|steps| [ODD_ROW, steps]))
            .chain(lost_in_both)
            .map(|steps| Self { steps, ..Self::RIGHT })
    }

    pub fn answer(&self, case: &Puzzle) -> i64 {
        let (grid, shot) = (case.grid(), case.shot());
        let mut group = self.group(case, shot, self.measured);
        if group.len() < self.smallest_group {
            return if self.counts_small_group { group.len() as i64 } else { 0 };
        }
        if self.popped != self.measured {
            group = self.group(case, shot, self.popped);
        }
        let cell = |pos: Pos| match case.get(pos) {
            Some(_) if group.contains(pos) => CellState::Popped,
            Some(_) => CellState::Remaining,
            None if grid.contains(pos) => CellState::Empty,
            None if pos.row >= grid.rows() || pos.col >= grid.cols() => CellState::Outside,
            None if self.phantom == Phantom::Bubble => CellState::Remaining,
            None => CellState::Phantom,
        };
        let is_remaining_or = |others: &[CellState], pos| {
            cell(pos) == CellState::Remaining || others.contains(&cell(pos))
        };
        let anchors = (0..if self.anchors == Anchors::Corner { 1 } else { grid.cols() })
            .map(|col| Pos::new(0, col))
            .filter(|&pos| is_remaining_or(self.starts_from, pos))
            .take(if self.anchors == Anchors::First { 1 } else { usize::MAX });
        let held = self.flood(anchors.collect(), self.barred_steps, |from, to| {
            is_remaining_or(self.walks_through, to)
                && (!self.holds_by_colour || case.get(from) == case.get(to))
        });
        let is_counted = |&pos: &Pos| match cell(pos) {
            CellState::Popped => !self.skips_popped,
            CellState::Remaining => !self.skips_dropped && !held.contains(pos),
            CellState::Empty => self.counts_empty,
            CellState::Phantom | CellState::Outside => self.phantom == Phantom::Counted,
        };
        let row = |row| (0..grid.cols()).map(move |col| Pos::new(row, col));
        let miscounted =
            held.iter().filter(|&pos| self.subtracts_held && cell(pos) != CellState::Remaining);
        (0..grid.rows()).flat_map(row).filter(is_counted).count() as i64 - miscounted.count() as i64
    }

    fn group(&self, case: &Puzzle, shot: Pos, reach: Reach) -> CellSet {
        let is_alike = |pos| case.get(pos) == case.get(shot);
        match reach {
            Reach::Connected => self.flood(vec![shot], 0, |_, to| is_alike(to)),
            Reach::Neighbours => self.flood(vec![shot], 0, |from, to| from == shot && is_alike(to)),
            Reach::WholeColour => case.bubbles().filter(|&pos| is_alike(pos)).collect(),
        }
    }

    fn flood(
        &self,
        mut todo: Vec<Pos>,
        barred: Steps,
        joins: impl Fn(Pos, Pos) -> bool,
    ) -> CellSet {
        let mut reached: CellSet = todo.iter().copied().collect();
        while let Some(from) = todo.pop() {
            let steps = self.steps[from.row % 2] & !barred;
            for bit in (0..9).filter(|bit| steps >> bit & 1 == 1) {
                let (row, col) = (from.row + 1, from.col + 1);
                // A step off the top or the left wraps round to a place that is outside too.
                let to = Pos::new(row.wrapping_sub(bit / 3), col.wrapping_sub(bit % 3));
                if joins(from, to) && reached.insert(to) {
                    todo.push(to);
                }
            }
        }
        reached
    }
}

//! Bubble Shooter done the slow and obvious way, for tests and fuzzing to trust.
//!
//! It shares nothing with `bubble-core`, not even a table of neighbours: a bubble is a point, and
//! two bubbles touch if their points are close.

mod flight;

use std::collections::{BTreeMap, BTreeSet};

pub use flight::{Landing, Measures};

/// A row and a column, from 0.
pub type Cell = (usize, usize);

/// Cells in reading order.
pub type Cells = BTreeSet<Cell>;

/// A field of bubbles. Row `rows` is the spare row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    /// The number of rows, without the spare one.
    pub rows: usize,
    /// The number of cells in a row that is not indented.
    pub cols: usize,
    /// Whether indented rows are as long as the others.
    pub equal_rows: bool,
    /// Whether row 0 is indented.
    pub top_indented: bool,
    /// The colour of each bubble.
    pub bubbles: BTreeMap<Cell, u8>,
}

impl Field {
    /// An empty field of the contest problem.
    pub fn contest(rows: usize, cols: usize) -> Self {
        Self { rows, cols, equal_rows: false, top_indented: false, bubbles: BTreeMap::new() }
    }

    /// The distance from the left wall to a cell's centre, in radii.
    fn across(&self, (row, col): Cell) -> usize {
        2 * col + 1 + (row + usize::from(self.top_indented)) % 2
    }

    /// The distance between the walls, in radii.
    fn width(&self) -> usize {
        2 * self.cols + usize::from(self.equal_rows)
    }

    /// The cells of `row` that fit between the walls.
    pub fn row(&self, row: usize) -> Vec<Cell> {
        (0..self.cols)
            .map(|col| (row, col))
            .filter(|&cell| self.across(cell) < self.width())
            .collect()
    }

    /// Every cell above the spare row.
    pub fn cells(&self) -> Vec<Cell> {
        (0..self.rows).flat_map(|row| self.row(row)).collect()
    }

    /// The bubbles that touch `cell`. Touching centres are two radii apart, and rows are √3.
    pub fn touching(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let near = |at: usize| at.saturating_sub(1)..at + 2;
        let square = near(cell.0).flat_map(move |row| near(cell.1).map(move |col| (row, col)));
        square.filter(move |&other| {
            let (dx, dy) =
                (self.across(cell).abs_diff(self.across(other)), cell.0.abs_diff(other.0));
            dx * dx + 3 * dy * dy == 4 && self.bubbles.contains_key(&other)
        })
    }

    fn flood(&self, mut todo: Vec<Cell>, passes: impl Fn(Cell) -> bool) -> Cells {
        let mut filled = Cells::new();
        while let Some(cell) = todo.pop() {
            if self.bubbles.contains_key(&cell) && passes(cell) && filled.insert(cell) {
                todo.extend(self.touching(cell));
            }
        }
        filled
    }

    /// The connected bubbles of `shot`'s colour.
    pub fn group(&self, shot: Cell) -> Cells {
        self.flood(vec![shot], |cell| self.bubbles.get(&cell) == self.bubbles.get(&shot))
    }

    /// The bubbles, other than those `gone`, with no path to the top row.
    pub fn floating(&self, gone: &Cells) -> Cells {
        let held = self.flood(self.row(0), |cell| !gone.contains(&cell));
        self.bubbles
            .keys()
            .copied()
            .filter(|cell| !held.contains(cell) && !gone.contains(cell))
            .collect()
    }

    /// What pops, and what drops.
    pub fn outcome(&self, shot: Cell) -> (Cells, Cells) {
        let group = self.group(shot);
        if group.len() >= 3 {
            let dropped = self.floating(&group);
            (group, dropped)
        } else {
            (Cells::new(), Cells::new())
        }
    }

    /// Moves every bubble straight down a row.
    pub fn shift_down(&mut self) {
        self.top_indented = !self.top_indented;
        self.bubbles = self.bubbles.iter().map(|(&(row, col), &c)| ((row + 1, col), c)).collect();
    }

    /// The field as a case of a contest file.
    pub fn to_case(&self, shot: Cell) -> String {
        let mut text = format!("{} {} {} {}\n", self.rows, self.cols, shot.0 + 1, shot.1 + 1);
        for row in 0..self.rows {
            text.extend(
                self.row(row).iter().map(|cell| self.bubbles.get(cell).map_or('E', |&c| c.into())),
            );
            text.push('\n');
        }
        text
    }
}

//! Bubble Shooter done the obvious way, for tests and fuzzing to trust.
//!
//! It shares nothing with `bubble-core`, not even a table of neighbours: a bubble is a point, and
//! two bubbles touch if their points are close. The points lie in one flat array, a radius apart,
//! inside a border that is always empty:
//!
//! ```text
//!   . . . . . . . . . .
//!   . . . a . b . c . .
//!   . . . . d . e . . .
//!   . . . . . . . . . .
//! ```

mod flight;
mod flood;
mod game;
mod specials;

use std::collections::BTreeSet;
use std::fmt;

pub use flight::{Landing, Measures};
pub use game::{Game, Rules, Turn};
pub use specials::{Blast, Shot, Special};

/// A row and a column, from 0.
pub type Cell = (usize, usize);

/// Cells in reading order.
pub type Cells = Vec<Cell>;

/// A field of bubbles. Row `rows` is the spare row.
#[derive(Clone)]
pub struct Field {
    rows: usize,
    cols: usize,
    equal_rows: bool,
    top_indented: bool,
    points: Vec<Option<u8>>,
}

impl Field {
    /// An empty field. With `equal_rows`, indented rows are as long as the others.
    pub fn new(rows: usize, cols: usize, equal_rows: bool, top_indented: bool) -> Self {
        let mut field = Self { rows, cols, equal_rows, top_indented, points: Vec::new() };
        field.points = vec![None; (rows + 3) * field.pitch()];
        field
    }

    /// An empty field of the contest problem.
    pub fn contest(rows: usize, cols: usize) -> Self {
        Self::new(rows, cols, false, false)
    }

    /// The number of rows, without the spare one.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of cells in a row that is not indented.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// Whether indented rows are as long as the others.
    pub fn has_equal_rows(&self) -> bool {
        self.equal_rows
    }

    /// Whether row 0 is indented.
    pub fn is_top_indented(&self) -> bool {
        self.top_indented
    }

    /// The distance from the left wall to a cell's centre, in radii.
    fn across(&self, (row, col): Cell) -> usize {
        2 * col + 1 + (row + usize::from(self.top_indented)) % 2
    }

    /// The distance between the walls, in radii.
    fn width(&self) -> usize {
        2 * self.cols + usize::from(self.equal_rows)
    }

    /// The number of points in a row of the array.
    fn pitch(&self) -> usize {
        self.width() + 4
    }

    fn point(&self, cell: Cell) -> usize {
        (cell.0 + 1) * self.pitch() + self.across(cell) + 2
    }

    /// The cells of `row` that fit between the walls.
    pub fn row(&self, row: usize) -> impl ExactSizeIterator<Item = Cell> + use<> {
        (0..(self.width() + 1 - self.across((row, 0))) / 2).map(move |col| (row, col))
    }

    /// Every cell above the spare row.
    pub fn cells(&self) -> Cells {
        let mut cells = Vec::with_capacity(self.rows * self.cols);
        (0..self.rows).for_each(|row| cells.extend(self.row(row)));
        cells
    }

    /// Whether `cell` is in the field or its spare row.
    pub fn contains(&self, cell: Cell) -> bool {
        cell.0 <= self.rows && self.across(cell) < self.width()
    }

    /// The colour of the bubble in `cell`.
    pub fn get(&self, cell: Cell) -> Option<u8> {
        if self.contains(cell) { self.points[self.point(cell)] } else { None }
    }

    /// Fills or empties `cell`, which must be in the field.
    pub fn set(&mut self, cell: Cell, colour: Option<u8>) {
        assert!(self.contains(cell));
        let point = self.point(cell);
        self.points[point] = colour;
    }

    /// Asks `colour` about each cell above the spare row, in reading order.
    pub fn fill(&mut self, mut colour: impl FnMut(Cell) -> Option<u8>) {
        for cell in self.cells() {
            let point = self.point(cell);
            self.points[point] = colour(cell);
        }
    }

    /// The cells that hold a bubble, the spare row's too.
    pub fn bubbles(&self) -> Cells {
        self.occupied(&self.points)
    }

    /// The colours of the bubbles.
    pub fn colours(&self) -> BTreeSet<u8> {
        self.points.iter().flatten().copied().collect()
    }

    /// Whether the spare row holds a bubble.
    pub fn has_overflowed(&self) -> bool {
        self.row(self.rows).any(|cell| self.get(cell).is_some())
    }

    fn occupied(&self, points: &[Option<u8>]) -> Cells {
        let mut cells = Vec::new();
        for row in 0..=self.rows {
            cells.extend(self.row(row).filter(|&cell| points[self.point(cell)].is_some()));
        }
        cells
    }

    /// Moves every bubble straight down a row. The spare row must be empty.
    pub fn shift_down(&mut self) {
        let pitch = self.pitch();
        self.points.rotate_right(pitch);
        self.top_indented = !self.top_indented;
    }

    /// Makes the last row the spare row. The spare row must be empty.
    pub fn lose_row(&mut self) {
        self.rows -= 1;
    }

    /// The field as a case of a contest file, with `line_end` after each line.
    pub fn to_case(&self, shot: Cell, line_end: &str) -> Vec<u8> {
        let header = format!("{} {} {} {}{line_end}", self.rows, self.cols, shot.0 + 1, shot.1 + 1);
        let mut text = header.into_bytes();
        for row in 0..self.rows {
            text.extend(self.row(row).map(|cell| self.points[self.point(cell)].unwrap_or(b'E')));
            text.extend(line_end.bytes());
        }
        text
    }
}

/// Draws the field, so that a failed check shows it.
impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in 0..=self.rows {
            write!(f, "\n{:1$}", "", self.across((row, 0)))?;
            for cell in self.row(row) {
                write!(f, "{} ", self.get(cell).unwrap_or(b'.').escape_ascii())?;
            }
        }
        Ok(())
    }
}

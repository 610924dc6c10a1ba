//! Where the cells are, and which of them touch.

use crate::Error;

/// A cell's position, counted from 0 at the top left. Positions sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pos {
    /// The row, from the top.
    pub row: usize,
    /// The cell within its row, from the left.
    pub col: usize,
}

impl Pos {
    /// The cell at `row` and `col`.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }
}

/// How long the indented rows are.
///
/// ```text
///  Alternating      Equal
///  |o o o o|        |o o o o |
///  | o o o |        | o o o o|
///  |o o o o|        |o o o o |
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// Rows of W and W-1 cells, as in the contest problem and Frozen Bubble.
    Alternating,
    /// Every row has W cells.
    Equal,
}

/// The shape of a field: its size, its layout, and which rows are indented by half a cell.
///
/// ```
/// use bubble_core::{Grid, Layout, Pos};
///
/// let grid = Grid::new(3, 3, Layout::Alternating)?;
/// assert_eq!(grid.row_len(1), 2);
/// assert!(grid.neighbours(Pos::new(0, 0)).eq([Pos::new(0, 1), Pos::new(1, 0)]));
/// # Ok::<(), bubble_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    pub(crate) layout: Layout,
    pub(crate) top_indented: bool,
}

impl Grid {
    /// A grid whose top row is not indented.
    ///
    /// # Errors
    /// [`Error::TooSmall`] without at least one row and two columns.
    pub const fn new(rows: usize, cols: usize, layout: Layout) -> Result<Self, Error> {
        if rows < 1 || cols < 2 {
            return Err(Error::TooSmall);
        }
        Ok(Self { rows, cols, layout, top_indented: false })
    }

    /// The same grid with the other rows indented.
    #[must_use]
    pub const fn flipped(self) -> Self {
        Self { top_indented: !self.top_indented, ..self }
    }

    /// The number of rows. It is also the index of a [board](crate::Board)'s spare row.
    pub const fn rows(self) -> usize {
        self.rows
    }

    /// The number of cells in a row that is not indented.
    pub const fn cols(self) -> usize {
        self.cols
    }

    /// How long the indented rows are.
    pub const fn layout(self) -> Layout {
        self.layout
    }

    /// Whether `row` is indented by half a cell. The pattern continues below the last row.
    pub const fn is_indented(self, row: usize) -> bool {
        (row % 2 == 1) != self.top_indented
    }

    /// The number of cells in `row`. The pattern continues below the last row.
    pub const fn row_len(self, row: usize) -> usize {
        match self.layout {
            Layout::Alternating if self.is_indented(row) => self.cols - 1,
            _ => self.cols,
        }
    }

    /// Whether `pos` is a cell of this grid.
    pub const fn contains(self, pos: Pos) -> bool {
        pos.row < self.rows && pos.col < self.row_len(pos.row)
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Pos> + Clone {
        (0..self.rows).flat_map(move |row| self.row_cells(row))
    }

    /// The cells of this grid that touch `pos`, in reading order.
    ///
    /// ```text
    ///   row not indented       row indented
    ///      c-1   c               c   c+1
    ///   c-1  [c]  c+1         c-1 [c]  c+1
    ///      c-1   c               c   c+1
    /// ```
    pub fn neighbours(self, pos: Pos) -> impl Iterator<Item = Pos> + Clone {
        let left = if self.is_indented(pos.row) { 0 } else { -1 };
        let steps = [(-1, left), (-1, left + 1), (0, -1), (0, 1), (1, left), (1, left + 1)];
        steps.into_iter().filter_map(move |(down, across)| {
            let row = pos.row.checked_add_signed(down)?;
            let col = pos.col.checked_add_signed(across)?;
            Some(Pos { row, col }).filter(|&next| self.contains(next))
        })
    }

    pub(crate) fn row_cells(self, row: usize) -> impl Iterator<Item = Pos> + Clone {
        (0..self.row_len(row)).map(move |col| Pos { row, col })
    }

    /// The same columns and indents, with another number of rows.
    ///
    /// # Errors
    /// [`Error::TooSmall`] without at least one row.
    pub const fn with_rows(self, rows: usize) -> Result<Self, Error> {
        if rows < 1 { Err(Error::TooSmall) } else { Ok(Self { rows, ..self }) }
    }

    /// The same grid with one more row, so that methods such as [`cells`](Self::cells) include a
    /// [board](crate::Board)'s spare row.
    #[must_use]
    pub const fn with_spare_row(self) -> Self {
        Self { rows: self.rows.saturating_add(1), ..self }
    }
}

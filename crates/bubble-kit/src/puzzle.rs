//! A contest case that can be kept, edited and written out.

use std::fmt::{self, Display, Write};

use bubble_core::text::{Case, MAX_SIDE};
use bubble_core::{Grid, Layout, Pos};

use crate::Board;

/// How a contest file spells an empty cell.
const EMPTY: u8 = b'E';

/// Why a puzzle was not made or not changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditError {
    /// A case has 1 to 100 rows and 2 to 100 columns.
    Size,
    /// The position is not a cell of the puzzle.
    Outside,
    /// The colour is not a letter, is `E`, or is on the board already as a capital or a small letter.
    Colour,
}

impl Display for EditError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Size => "a case has 1 to 100 rows and 2 to 100 columns",
            Self::Outside => "that cell is outside the board",
            Self::Colour => "this board cannot have that colour",
        })
    }
}

impl std::error::Error for EditError {}

/// A case of the contest problem, stored as one byte per cell. [`Display`] writes it as in a
/// contest file, and that text can always be read again.
///
/// A puzzle need not meet the problem's constraints: bubbles may float, and the shot's cell may be empty.
/// An edit changes only what it names.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    grid: Grid,
    shot: Pos,
    cells: Box<[u8]>,
}

impl Puzzle {
    /// A case, which asks `colour` about each cell. To resize one, make another from its cells.
    pub fn case(
        rows: usize,
        cols: usize,
        shot: Pos,
        colour: impl FnMut(Pos) -> Option<u8>,
    ) -> Result<Self, EditError> {
        let grid = Grid::new(rows, cols, Layout::Alternating).ok();
        let grid = grid.filter(|_| rows.max(cols) <= MAX_SIDE).ok_or(EditError::Size)?;
        if !grid.contains(shot) {
            return Err(EditError::Outside);
        }
        Self::checked(grid, shot, colour)
    }

    /// A case that was read, with its colours in lower case.
    pub fn from_case(case: &Case<'_>) -> Self {
        Self::filled(case.grid(), case.shot(), |pos| case.get(pos))
    }

    /// A case that was read, with any capitals kept. This is slower.
    pub fn from_case_as_spelled(case: &Case<'_>) -> Self {
        // A board spells each colour one way, so one look at the text for each is enough.
        let mut spellings = [None; 256];
        Self::filled(case.grid(), case.shot(), |pos| {
            let spelling = &mut spellings[usize::from(case.get(pos)?)];
            *spelling = spelling.or_else(|| case.spot(pos)?.after.first().copied());
            *spelling
        })
    }

    fn filled(grid: Grid, shot: Pos, mut colour: impl FnMut(Pos) -> Option<u8>) -> Self {
        Self { grid, shot, cells: grid.cells().map(|pos| colour(pos).unwrap_or(EMPTY)).collect() }
    }

    fn checked(
        grid: Grid,
        shot: Pos,
        mut colour: impl FnMut(Pos) -> Option<u8>,
    ) -> Result<Self, EditError> {
        let mut is_used = [false; 256];
        let puzzle = Self::filled(grid, shot, |pos| {
            colour(pos).inspect(|&colour| is_used[usize::from(colour)] = true)
        });
        let is_used = |colour: u8| is_used[usize::from(colour)];
        let is_unambiguous = |colour: u8| {
            let has_twin = colour.is_ascii_uppercase() && is_used(colour.to_ascii_lowercase());
            colour.is_ascii_alphabetic() && colour != EMPTY && !has_twin
        };
        let is_sound = (0..=u8::MAX).filter(|&colour| is_used(colour)).all(is_unambiguous);
        is_sound.then_some(puzzle).ok_or(EditError::Colour)
    }

    /// The board's shape.
    pub const fn grid(&self) -> Grid {
        self.grid
    }

    /// Where the shot is.
    pub const fn shot(&self) -> Pos {
        self.shot
    }

    /// The colour at `pos`, if there is a bubble.
    pub fn get(&self, pos: Pos) -> Option<u8> {
        let index = || pos.row * self.grid.cols() - pos.row / 2 + pos.col;
        self.grid.contains(pos).then(|| self.cells[index()]).filter(|&cell| cell != EMPTY)
    }

    /// The cells that hold a bubble, in reading order.
    pub fn bubbles(&self) -> impl Iterator<Item = Pos> {
        self.grid.cells().filter(|&pos| self.get(pos).is_some())
    }

    /// Paints or erases one cell.
    pub fn set(&mut self, pos: Pos, colour: Option<u8>) -> Result<(), EditError> {
        if !self.grid.contains(pos) {
            return Err(EditError::Outside);
        }
        let edited = |cell: Pos| if cell == pos { colour } else { self.get(cell) };
        *self = Self::checked(self.grid, self.shot, edited)?;
        Ok(())
    }

    /// Moves the shot to any cell, even an empty one.
    pub fn move_shot(&mut self, pos: Pos) -> Result<(), EditError> {
        if !self.grid.contains(pos) {
            return Err(EditError::Outside);
        }
        self.shot = pos;
        Ok(())
    }

    /// The puzzle as a board of the core.
    pub fn board(&self) -> Board {
        Board::from_fn(self.grid, |pos| self.get(pos)).expect("a board has room for any puzzle")
    }

    /// Popped plus dropped.
    pub fn answer(&self) -> usize {
        self.board().outcome(self.shot).total()
    }
}

impl Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { grid, shot, .. } = *self;
        let mut cells = self.cells.iter();
        writeln!(f, "{} {} {} {}", grid.rows(), grid.cols(), shot.row + 1, shot.col + 1)?;
        for row in 0..grid.rows() {
            let mut row = cells.by_ref().take(grid.row_len(row));
            row.try_for_each(|&cell| f.write_char(cell.into()))?;
            writeln!(f)?;
        }
        Ok(())
    }
}

/// The contest file that holds `cases`.
pub fn file_of(cases: &[Puzzle]) -> String {
    cases.iter().map(Puzzle::to_string).collect()
}

/// The right answer to each of `cases`.
pub fn answers_to(cases: &[Puzzle]) -> Vec<String> {
    cases.iter().map(|case| case.answer().to_string()).collect()
}

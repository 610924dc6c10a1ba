//! A case or a level that can be kept, edited and written out.

use std::fmt::{self, Display, Write};

use bubble_core::text::{Case, Level, MAX_SIDE};
use bubble_core::{Grid, Layout, Pos};

use crate::Board;

/// No colour is this byte, so it can stand for an empty cell in a level too.
const EMPTY: u8 = b'E';

/// A level is written with at least this many rows, as Frozen Bubble's own are.
const LEVEL_ROWS: usize = 10;

/// The two formats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Kind {
    /// A case of the contest problem. Its colours are letters, and it has a shot.
    #[default]
    Case,
    /// A Frozen Bubble level, in a field of 12 rows and 8 columns. Its colours are `0` to `7`.
    Level,
}

impl Kind {
    /// "case" or "level".
    pub const fn noun(self) -> &'static str {
        match self {
            Self::Case => "case",
            Self::Level => "level",
        }
    }

    /// "Case 3" or "Level 3".
    pub fn title(self, number: u64) -> String {
        match self {
            Self::Case => format!("Case {number}"),
            Self::Level => format!("Level {number}"),
        }
    }

    /// Whether a file of this kind can spell `colour`.
    pub const fn has_colour(self, colour: u8) -> bool {
        match self {
            Self::Case => colour.is_ascii_alphabetic() && colour != EMPTY,
            Self::Level => matches!(colour, b'0'..=b'7'),
        }
    }
}

/// Why a puzzle was not made or not changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditError {
    /// A case has 1 to 100 rows and 2 to 100 columns.
    Size,
    /// The position is not a cell of the puzzle.
    Outside,
    /// The format cannot spell the colour, or the board already spells it in the other case.
    Colour,
    /// A level has no shot.
    NotACase,
}

impl Display for EditError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Size => "a case has 1 to 100 rows and 2 to 100 columns",
            Self::Outside => "that cell is outside the board",
            Self::Colour => "this board cannot have that colour",
            Self::NotACase => "a level has no shot",
        })
    }
}

impl std::error::Error for EditError {}

/// A case or a level, at a byte a cell. [`Display`] writes it in its own format, and what that
/// writes always reads back.
///
/// It need not keep the problem's promises: bubbles may float, and the shot's cell may be empty.
/// An edit changes only what it names.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    grid: Grid,
    /// A level has none.
    shot: Option<Pos>,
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
        Self::checked(grid, Some(shot), colour)
    }

    /// A level, which asks `colour` about each cell.
    pub fn level(colour: impl FnMut(Pos) -> Option<u8>) -> Result<Self, EditError> {
        Self::checked(bubble_core::Board::<12, 8>::new(Layout::Alternating).grid(), None, colour)
    }

    /// A case that was read, with its colours in lower case.
    pub fn from_case(case: &Case<'_>) -> Self {
        Self::filled(case.grid(), Some(case.shot()), |pos| case.get(pos))
    }

    /// A case that was read, with any capitals kept. This is slower.
    pub fn from_case_as_spelled(case: &Case<'_>) -> Self {
        // A board spells each colour one way, so one look at the text for each is enough.
        let mut spellings = [None; 256];
        Self::filled(case.grid(), Some(case.shot()), |pos| {
            let spelling = &mut spellings[usize::from(case.get(pos)?)];
            *spelling = spelling.or_else(|| case.spot(pos)?.after.first().copied());
            *spelling
        })
    }

    /// A level that was read.
    pub fn from_level(level: &Level<'_>) -> Self {
        let board = level.board();
        Self::filled(board.grid(), None, |pos| board.get(pos))
    }

    fn filled(grid: Grid, shot: Option<Pos>, mut colour: impl FnMut(Pos) -> Option<u8>) -> Self {
        Self { grid, shot, cells: grid.cells().map(|pos| colour(pos).unwrap_or(EMPTY)).collect() }
    }

    fn checked(
        grid: Grid,
        shot: Option<Pos>,
        mut colour: impl FnMut(Pos) -> Option<u8>,
    ) -> Result<Self, EditError> {
        let mut is_used = [false; 256];
        let puzzle = Self::filled(grid, shot, |pos| {
            colour(pos).inspect(|&colour| is_used[usize::from(colour)] = true)
        });
        let is_used = |colour: u8| is_used[usize::from(colour)];
        let is_clear = |colour: u8| {
            let has_twin = colour.is_ascii_uppercase() && is_used(colour.to_ascii_lowercase());
            puzzle.kind().has_colour(colour) && !has_twin
        };
        let is_sound = (0..=u8::MAX).filter(|&colour| is_used(colour)).all(is_clear);
        is_sound.then_some(puzzle).ok_or(EditError::Colour)
    }

    /// Which format it has.
    pub const fn kind(&self) -> Kind {
        if self.shot.is_some() { Kind::Case } else { Kind::Level }
    }

    /// Its shape.
    pub const fn grid(&self) -> Grid {
        self.grid
    }

    /// Where the shot is. A level has none.
    pub const fn shot(&self) -> Option<Pos> {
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

    /// Moves a case's shot to any cell, even an empty one.
    pub fn move_shot(&mut self, pos: Pos) -> Result<(), EditError> {
        let shot = self.shot.as_mut().ok_or(EditError::NotACase)?;
        *shot = Some(pos).filter(|&pos| self.grid.contains(pos)).ok_or(EditError::Outside)?;
        Ok(())
    }

    /// Its bubbles on a board, for the core's rules.
    pub fn board(&self) -> Board {
        Board::from_fn(self.grid, |pos| self.get(pos)).expect("a board has room for any puzzle")
    }

    /// Popped plus dropped. With no shot that is 0.
    pub fn answer(&self) -> usize {
        self.shot.map_or(0, |shot| self.board().outcome(shot).total())
    }

    fn write_case(&self, shot: Pos, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (grid, mut cells) = (self.grid, self.cells.iter());
        writeln!(f, "{} {} {} {}", grid.rows(), grid.cols(), shot.row + 1, shot.col + 1)?;
        for row in 0..grid.rows() {
            let mut row = cells.by_ref().take(grid.row_len(row));
            row.try_for_each(|&cell| f.write_char(cell.into()))?;
            writeln!(f)?;
        }
        Ok(())
    }

    fn write_level(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let used_rows = self.bubbles().last().map_or(0, |pos| pos.row + 1);
        for row in 0..used_rows.max(LEVEL_ROWS) {
            let mut gap = if self.grid.is_indented(row) { "  " } else { "" };
            for col in 0..self.grid.row_len(row) {
                write!(f, "{gap}{}", self.get(Pos::new(row, col)).map_or('-', char::from))?;
                gap = "   ";
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

impl Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.shot {
            Some(shot) => self.write_case(shot, f),
            None => self.write_level(f),
        }
    }
}

/// The file that holds `puzzles`, which are all of one kind.
pub fn file_of(puzzles: &[Puzzle]) -> String {
    let are_levels = puzzles.first().is_some_and(|first| first.kind() == Kind::Level);
    let texts: Vec<String> = puzzles.iter().map(Puzzle::to_string).collect();
    texts.join(if are_levels { "\n" } else { "" })
}

/// The right answer to each of `cases`.
pub fn answers_to(cases: &[Puzzle]) -> Vec<String> {
    cases.iter().map(|case| case.answer().to_string()).collect()
}

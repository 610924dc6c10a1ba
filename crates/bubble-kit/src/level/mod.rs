//! A level, whatever file it came from, and the files that hold levels.

pub mod colour;
mod pack;
pub mod rules;
mod specials;
mod tuning;

use std::fmt::{self, Display};

use bubble_core::text::MAX_SIDE;
use bubble_core::{ColourSet, Error, Grid, Pos, Rules};
pub use pack::{PACK_VERSION, Pack, UserKeys};
pub use tuning::{Bot, Tuning, WinRate};

use crate::{Board, Puzzle};

/// A name, rules and a board of at most 100 rows and 100 columns, with nothing in its spare row.
///
/// With serde it is one element of a [`Pack`]'s `levels`. [`Display`] writes its board's text.
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    /// Users' text: [`clean`](crate::wording::clean) it before it is shown.
    pub name: Option<String>,
    /// The level's rules. A pack stores all of them, but of the geometry only the maximum angle.
    pub rules: Rules,
    /// How hard the level should be.
    pub tuning: Option<Tuning>,
    /// The keys of the pack's level that are the user's own.
    pub user_keys: UserKeys,
    grid: Grid,
    /// `grid.cols()` entries a row, up to the last bubble.
    cells: Vec<Option<u8>>,
}

impl Level {
    /// A level with no name and the default rules, which asks `colour` about each cell in reading
    /// order.
    ///
    /// # Errors
    /// [`Error::TooLarge`] if `grid` has more than 100 rows or columns.
    pub fn from_fn(grid: Grid, colour: impl FnMut(Pos) -> Option<u8>) -> Result<Self, Error> {
        Ok(Self::empty(grid)?.filled(colour))
    }

    /// A level with no bubble, no name and the default rules.
    ///
    /// # Errors
    /// As [`from_fn`](Self::from_fn).
    pub fn empty(grid: Grid) -> Result<Self, Error> {
        let fits = grid.rows().max(grid.cols()) <= MAX_SIDE;
        fits.then(|| Self::empty_unchecked(grid)).ok_or(Error::TooLarge)
    }

    /// A level with the bubbles of `board`, no name and the default rules.
    ///
    /// # Errors
    /// As [`from_fn`](Self::from_fn); [`Error::Overflowed`] if the spare row holds a bubble.
    pub fn from_board<const R: usize, const C: usize>(
        board: &bubble_core::Board<R, C>,
    ) -> Result<Self, Error> {
        if board.has_overflowed() {
            return Err(Error::Overflowed);
        }
        let mut level = Self::empty(board.grid())?;
        board.iter().for_each(|(pos, colour)| level.put(pos, colour));
        Ok(level)
    }

    fn empty_unchecked(grid: Grid) -> Self {
        Self {
            name: None,
            rules: Rules::default(),
            tuning: None,
            user_keys: UserKeys::default(),
            grid,
            cells: Vec::new(),
        }
    }

    fn filled(mut self, mut colour: impl FnMut(Pos) -> Option<u8>) -> Self {
        for pos in self.grid.cells() {
            if let Some(colour) = colour(pos) {
                self.put(pos, colour);
            }
        }
        self
    }

    /// The field's shape.
    pub const fn grid(&self) -> Grid {
        self.grid
    }

    /// The colour at `pos`, if there is a bubble.
    pub fn get(&self, pos: Pos) -> Option<u8> {
        *self.cells.get(self.grid.contains(pos).then(|| self.index(pos))?)?
    }

    /// Each bubble with its colour, stones included, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Pos, u8)> + Clone {
        let cols = self.grid.cols();
        let cells = self.cells.iter().enumerate();
        cells.filter_map(move |(index, &cell)| Some((Pos::new(index / cols, index % cols), cell?)))
    }

    /// The colours that can be dealt, each once, in rising order. That includes those under a cover,
    /// but no stone, special or mark of a random cell.
    pub fn colours(&self) -> Vec<u8> {
        let visible: ColourSet = self.iter().map(|(_, colour)| colour).collect();
        let all = visible.iter().fold(visible, |all, cell| all | self.rules.hidden_colours(cell));
        all.iter().filter(|&colour| self.rules.is_ordinary(colour)).collect()
    }

    /// How many rows there are down to the lowest bubble.
    pub const fn used_rows(&self) -> usize {
        self.cells.len().div_ceil(self.grid.cols())
    }

    /// The level as a board of the core, with room for any level.
    pub fn board(&self) -> Board {
        self.sized_board().expect("a board has room for any level")
    }

    /// The level as a board of a chosen capacity. A small one is much quicker to copy.
    ///
    /// # Errors
    /// [`Error::TooLarge`] if the field has more than `R` rows or `C` columns.
    pub fn sized_board<const R: usize, const C: usize>(
        &self,
    ) -> Result<bubble_core::Board<R, C>, Error> {
        let mut board = bubble_core::Board::empty(self.grid)?;
        self.iter().try_for_each(|(pos, colour)| board.place(pos, colour))?;
        Ok(board)
    }

    /// Paints or erases one cell. Nothing pops or drops.
    ///
    /// # Errors
    /// [`Error::Outside`].
    pub fn set(&mut self, pos: Pos, colour: Option<u8>) -> Result<(), Error> {
        if !self.grid.contains(pos) {
            return Err(Error::Outside);
        }
        let index = self.index(pos);
        if let Some(colour) = colour {
            self.put(pos, colour);
        } else if let Some(cell) = self.cells.get_mut(index) {
            *cell = None;
            while self.cells.pop_if(|cell| cell.is_none()).is_some() {}
        }
        Ok(())
    }

    /// The same name, rules and keys, with another board. To resize a level, pass `|pos| self.get(pos)`.
    ///
    /// # Errors
    /// As [`from_fn`](Self::from_fn).
    pub fn with_board(
        &self,
        grid: Grid,
        colour: impl FnMut(Pos) -> Option<u8>,
    ) -> Result<Self, Error> {
        Ok(Self { grid, cells: Self::from_fn(grid, colour)?.cells, ..self.clone() })
    }

    /// The same level with no shot limit.
    #[must_use]
    pub fn without_limit(&self) -> Self {
        let mut level = self.clone();
        level.rules.shot_limit = None;
        level
    }

    const fn index(&self, pos: Pos) -> usize {
        pos.row * self.grid.cols() + pos.col
    }

    fn put(&mut self, pos: Pos, colour: u8) {
        let index = self.index(pos);
        self.cells.resize(self.cells.len().max(index + 1), None);
        self.cells[index] = Some(colour);
    }
}

/// The case's board as it stands, with the shot's bubble on it and no row below it.
impl From<&Puzzle> for Level {
    fn from(case: &Puzzle) -> Self {
        Self::empty_unchecked(case.grid()).filled(|pos| case.get(pos))
    }
}

/// One of Frozen Bubble's levels, in its field of 12 rows.
impl From<&bubble_core::text::Level<'_>> for Level {
    fn from(level: &bubble_core::text::Level<'_>) -> Self {
        let board = level.board();
        Self::empty_unchecked(board.grid()).filled(|pos| board.get(pos))
    }
}

impl Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.board().fmt(f)
    }
}

//! The board: which bubble is in each cell, and the operations that change that.

use crate::bfs::{self, Bfs, Group, Search};
use crate::rows::Rows;
use crate::{CellSet, Error, Grid, Layout, Outcome, Pos};

/// A field of bubbles, with room for `R` rows of `C` cells. A colour is any byte.
///
/// Below its [`Grid`]'s last row a board has a **spare row**, where a shot lands when the field is
/// full. It needs no room in `R`, and its bubbles pop and drop like any others.
///
/// To store a board, use its [text form](#impl-Display-for-Board<R,+C>) or the `serde` feature.
/// Both keep the spare row and which rows are indented, which a cell-by-cell copy can lose.
///
/// `R` is 1 to 65,535 and `C` is 2 to 128; other sizes do not compile.
///
/// ```
/// use bubble_core::{Board, Layout, Pos};
///
/// // r r .
/// //  g .
/// let mut board = Board::<12, 8>::new(Layout::Alternating);
/// board.place(Pos::new(0, 0), b'r')?;
/// board.place(Pos::new(0, 1), b'r')?;
/// board.place(Pos::new(1, 0), b'g')?;
///
/// let shot = Pos::new(0, 2);
/// board.place(shot, b'r')?;
/// let outcome = board.outcome(shot);
/// assert_eq!((outcome.popped.len(), outcome.dropped.len()), (3, 1));
///
/// board.apply(&outcome);
/// assert!(board.is_empty());
/// # Ok::<(), bubble_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board<const R: usize, const C: usize> {
    grid: Grid,
    /// The cells that hold a bubble. All of them are in the grid or in its spare row.
    bubbles: CellSet<R, C>,
    /// Zero where there is no bubble, so that equal boards compare equal.
    colours: Rows<[u8; C], R>,
}

impl<const R: usize, const C: usize> Board<R, C> {
    /// An empty board of `R` rows and `C` columns, whose top row is not indented.
    pub const fn new(layout: Layout) -> Self {
        const { assert!(R >= 1 && R <= u16::MAX as usize && C >= 2, "no board has this size") };
        let grid = Grid { rows: R, cols: C, layout, top_indented: false };
        Self { grid, bubbles: CellSet::new(), colours: Rows::filled([0; C]) }
    }

    /// Makes a board of the shape `grid`, calling `colour` for each cell in reading order.
    ///
    /// The spare row starts empty.
    ///
    /// # Errors
    /// [`Error::TooLarge`] if `grid` has more than `R` rows or `C` columns.
    pub fn from_fn(grid: Grid, colour: impl FnMut(Pos) -> Option<u8>) -> Result<Self, Error> {
        Self::empty(grid).map(|_| Self::from_fitting(grid, colour))
    }

    /// Makes an empty board of the shape `grid`.
    ///
    /// # Errors
    /// [`Error::TooLarge`] if `grid` has more than `R` rows or `C` columns.
    pub const fn empty(grid: Grid) -> Result<Self, Error> {
        if grid.rows() > R || grid.cols() > C {
            return Err(Error::TooLarge);
        }
        Ok(Self::empty_fitting(grid))
    }

    pub(crate) const fn empty_fitting(grid: Grid) -> Self {
        Self { grid, ..Self::new(grid.layout()) }
    }

    pub(crate) fn from_fitting(grid: Grid, mut colour: impl FnMut(Pos) -> Option<u8>) -> Self {
        let mut board = Self::empty_fitting(grid);
        grid.cells().for_each(|pos| board.set(pos, colour(pos)));
        board
    }

    /// The field's current shape, without the spare row.
    pub const fn grid(&self) -> Grid {
        self.grid
    }

    /// The colour at `pos`, if there is a bubble.
    pub fn get(&self, pos: Pos) -> Option<u8> {
        self.colours.get(pos.row)?.get(pos.col).copied().filter(|_| self.bubbles.contains(pos))
    }

    /// The cells that hold a bubble.
    pub const fn bubbles(&self) -> CellSet<R, C> {
        self.bubbles
    }

    /// Each bubble with its colour, in reading order, the spare row included.
    pub fn iter(&self) -> impl Iterator<Item = (Pos, u8)> + Clone {
        self.bubbles.iter().filter_map(|pos| Some((pos, self.get(pos)?)))
    }

    /// Whether no bubble is left.
    pub fn is_empty(&self) -> bool {
        self.bubbles.is_empty()
    }

    /// The colours left on the board, each once, in rising order.
    pub fn colours(&self) -> impl Iterator<Item = u8> + Clone + use<R, C> {
        let mut present = [false; 256];
        for (_, colour) in self.iter() {
            present[usize::from(colour)] = true;
        }
        (0..=u8::MAX).filter(move |&colour| present[usize::from(colour)])
    }

    /// The lowest row that holds a bubble.
    pub fn lowest_row(&self) -> Option<usize> {
        (0..=self.grid.rows()).rfind(|&row| self.row_has_bubbles(row))
    }

    /// Whether the spare row holds a bubble. Most games are then lost.
    pub fn has_overflowed(&self) -> bool {
        self.row_has_bubbles(self.grid.rows())
    }

    /// Puts a bubble in an empty cell, of the grid or of the spare row. Nothing pops yet.
    ///
    /// # Errors
    /// [`Error::Outside`] or [`Error::Taken`].
    pub fn place(&mut self, pos: Pos, colour: u8) -> Result<(), Error> {
        if !self.grid.with_spare_row().contains(pos) {
            return Err(Error::Outside);
        }
        if self.bubbles.contains(pos) {
            return Err(Error::Taken);
        }
        self.set(pos, Some(colour));
        Ok(())
    }

    /// Removes the bubble at `pos`, if there is one, and returns its colour. Nothing drops.
    pub fn remove(&mut self, pos: Pos) -> Option<u8> {
        self.get(pos).inspect(|_| self.set(pos, None))
    }

    /// Removes the bubbles in `cells`. Nothing drops.
    ///
    /// Together with [`floating`](Self::floating), this is enough to implement a bomb:
    ///
    /// ```
    /// use bubble_core::{Board, Grid, Layout, Pos};
    ///
    /// let mut board = Board::<4, 2>::from_fn(Grid::new(4, 2, Layout::Alternating)?, |_| Some(0))?;
    /// board.remove_all(board.grid().with_spare_row().neighbours(Pos::new(2, 0)));
    /// board.remove_all(board.floating());
    /// assert_eq!(board.lowest_row(), Some(0));
    /// # Ok::<(), bubble_core::Error>(())
    /// ```
    pub fn remove_all(&mut self, cells: impl IntoIterator<Item = Pos>) {
        cells.into_iter().for_each(|pos| self.set(pos, None));
    }

    /// What pops and drops if the bubble at `shot` is the one just shot. A group of three or
    /// more pops, and an empty cell pops nothing.
    pub fn outcome(&self, shot: Pos) -> Outcome<R, C> {
        Bfs { board: self, shot }.outcome()
    }

    /// What would pop and drop if a bubble of `colour` landed at `pos`, by the rule of
    /// [`outcome`](Self::outcome). For a game's own rules, use
    /// [`Game::preview`](crate::Game::preview).
    ///
    /// # Errors
    /// As [`place`](Self::place).
    pub fn preview(&self, pos: Pos, colour: u8) -> Result<Outcome<R, C>, Error> {
        let mut after = self.clone();
        after.place(pos, colour)?;
        Ok(after.outcome(pos))
    }

    /// Replaces the triggered specials, and removes what popped and what dropped. An outcome holds only
    /// positions, so apply it before [`push_row`](Self::push_row) moves the bubbles.
    pub fn apply(&mut self, outcome: &Outcome<R, C>) {
        for pos in outcome.triggered {
            self.set(pos, self.get(pos).map(|colour| outcome.colour_after(pos, colour)));
        }
        self.remove_all(outcome.popped | outcome.dropped);
    }

    /// The connected bubbles of `start`'s colour with their distance from it, nearest first.
    ///
    /// ```
    /// use bubble_core::{Board, Grid, Layout, Pos};
    ///
    /// let board = Board::<1, 4>::from_fn(Grid::new(1, 4, Layout::Equal)?, |_| Some(7))?;
    /// let waves = board.group(Pos::new(0, 1)).map(|(pos, distance)| (pos.col, distance));
    /// assert!(waves.eq([(1, 0), (0, 1), (2, 1), (3, 2)]));
    /// # Ok::<(), bubble_core::Error>(())
    /// ```
    pub fn group(&self, start: Pos) -> Group<'_, R, C> {
        Group::new(self, start)
    }

    /// Like [`group`](Self::group), but `joins` decides which bubbles belong, including `start`. It
    /// is called at most once for each bubble.
    ///
    /// ```
    /// use bubble_core::{Board, Pos};
    ///
    /// // A wildcard joins any group.
    /// let board: Board<1, 5> = "r * r g r".parse()?;
    /// let group = board.flood(Pos::new(0, 0), |_, colour| colour == b'r' || colour == b'*');
    /// assert!(group.map(|(pos, _)| pos.col).eq([0, 1, 2]));
    /// # Ok::<(), bubble_core::ParseBoardError>(())
    /// ```
    pub fn flood(
        &self,
        start: Pos,
        mut joins: impl FnMut(Pos, u8) -> bool,
    ) -> impl Iterator<Item = (Pos, usize)> {
        let mut search = Search::new(self, [start], &mut joins);
        core::iter::from_fn(move || search.step(&mut joins))
    }

    /// The bubbles that are not connected to the top row.
    pub fn floating(&self) -> CellSet<R, C> {
        bfs::floating(self, CellSet::new())
    }

    /// Moves every bubble down a row and fills a new top row, calling `colour` for each column.
    ///
    /// The indent flips, so no bubble moves sideways. The last row moves into the spare row.
    /// A gap in the new row can leave bubbles [`floating`](Self::floating).
    ///
    /// ```text
    ///   a b c          x y
    ///    d e    ->    a b c
    ///                  d e
    /// ```
    ///
    /// # Errors
    /// [`Error::Overflowed`] if the spare row holds a bubble.
    pub fn push_row(&mut self, mut colour: impl FnMut(usize) -> Option<u8>) -> Result<(), Error> {
        self.check_room()?;
        self.bubbles.rows.push_front(0);
        self.colours.push_front([0; C]);
        self.grid = self.grid.flipped();
        self.grid.row_cells(0).for_each(|pos| self.set(pos, colour(pos.col)));
        Ok(())
    }

    /// Brings the ceiling, and all that hangs from it, a row nearer to the cannon.
    ///
    /// Positions count from the ceiling, so they do not change. Instead the grid loses its last
    /// row, which becomes the spare row. [`Point`](crate::Point)s count from the ceiling too: to
    /// draw one, add a row's height for every row that the grid has lost.
    ///
    /// # Errors
    /// [`Error::Overflowed`] if the spare row holds a bubble; [`Error::TooSmall`] at one row.
    pub fn lower_ceiling(&mut self) -> Result<(), Error> {
        self.check_room()?;
        if self.grid.rows == 1 {
            return Err(Error::TooSmall);
        }
        self.grid.rows -= 1;
        Ok(())
    }

    pub(crate) fn check_room(&self) -> Result<(), Error> {
        if self.has_overflowed() { Err(Error::Overflowed) } else { Ok(()) }
    }

    pub(crate) fn row_has_bubbles(&self, row: usize) -> bool {
        self.bubbles.rows.get(row).is_some_and(|&bits| bits != 0)
    }

    pub(crate) fn set(&mut self, pos: Pos, colour: Option<u8>) {
        if let Some(cell) = self.colours.get_mut(pos.row).and_then(|row| row.get_mut(pos.col)) {
            *cell = colour.unwrap_or(0);
            match colour {
                Some(_) => self.bubbles.insert(pos),
                None => self.bubbles.remove(pos),
            };
        }
    }
}

//! What a picture shows.

use std::collections::BTreeSet;
use std::ops::Range;

use bubble_core::{Board, Flight, Geometry, Grid, Point, Pos, Rules};

use super::{Look, Shape};

/// A highlight on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mark {
    /// The bubble that was shot.
    Shot,
    /// A bubble of the shot's group, when that group does not pop.
    Group,
    /// A bubble that pops.
    Popped,
    /// A special that is triggered, and leaves another cell behind.
    Changed,
    /// A bubble that drops.
    Dropped,
    /// A bubble that is not connected to the top row, but does not drop.
    Floating,
    /// A bubble that is often still there when a game is lost.
    Left,
}

impl Mark {
    /// The mark's label in a legend.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Shot => "shot",
            Self::Group => "group",
            Self::Popped => "popped",
            Self::Dropped => "dropped",
            Self::Floating => "floating",
            Self::Changed => "changed",
            Self::Left => "often left",
        }
    }
}

/// One cell of a scene.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SceneCell {
    /// The colour of the cell's bubble, which may be any byte.
    pub colour: Option<u8>,
    /// How the bubble looks, if there is one.
    pub look: Look,
    /// What happens to the bubble. [`Scene::shot`] marks the shot separately.
    pub mark: Option<Mark>,
    /// The cell's distance, in steps, from the start of the search that reached it.
    pub wave: Option<usize>,
}

/// A board of any size and layout, with the marks and text to draw on it. The title and the caption
/// may be any text, and are escaped when they are drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// Such as "Case 2".
    pub title: String,
    /// Such as "5 popped + 3 dropped = 8".
    pub caption: String,
    /// The geometry that places the cells and the flight.
    pub geometry: Geometry,
    /// The cell to mark as the shot.
    pub shot: Option<Pos>,
    /// A path to draw, with the cannon.
    pub flight: Option<Flight>,
    /// The field, and the row below it if that holds a bubble.
    drawn: Grid,
    /// The board's grid, down to the bottom of the screen.
    field: Grid,
    /// The first row on screen, which is 0 unless the field has scrolled.
    screen_top: usize,
    spare_row: usize,
    /// The cells, with `cols` entries for each row. A short row leaves its last entry unused.
    cells: Vec<SceneCell>,
}

impl Scene {
    /// A scene of the board alone, with no title or caption. `rules` give its cells' looks and
    /// its geometry. A scrolling field is drawn down to the bottom of the screen.
    pub fn new<const R: usize, const C: usize>(board: &Board<R, C>, rules: &Rules) -> Self {
        Self::with_screen(board, rules, rules.screen_rows(board))
    }

    /// As [`new`](Self::new), with these rows on screen.
    pub(super) fn with_screen<const R: usize, const C: usize>(
        board: &Board<R, C>,
        rules: &Rules,
        screen: Range<usize>,
    ) -> Self {
        let grid = board.grid();
        let field = grid.with_rows(screen.end).unwrap_or(grid);
        let is_below_field = board.lowest_row() == Some(field.rows());
        let drawn = if is_below_field { field.with_spare_row() } else { field };
        let mut scene = Self {
            title: String::new(),
            caption: String::new(),
            geometry: rules.geometry,
            shot: None,
            flight: None,
            drawn,
            field,
            screen_top: screen.start,
            spare_row: grid.rows(),
            cells: vec![SceneCell::default(); drawn.rows() * drawn.cols()],
        };
        for (pos, colour) in board.iter() {
            let look = Look::of(rules, colour);
            scene.edit(pos, |cell| (cell.colour, cell.look) = (Some(colour), look));
        }
        scene
    }

    /// Marks `cells`, replacing any mark that they have. Cells outside the scene are ignored.
    pub fn mark(&mut self, mark: Mark, cells: impl IntoIterator<Item = Pos>) {
        cells.into_iter().for_each(|pos| self.edit(pos, |cell| cell.mark = Some(mark)));
    }

    /// Numbers the cells of each wave, from 0.
    pub fn number_waves(&mut self, waves: &[Vec<Pos>]) {
        for (wave, cells) in waves.iter().enumerate() {
            cells.iter().for_each(|&pos| self.edit(pos, |cell| cell.wave = Some(wave)));
        }
    }

    fn edit(&mut self, pos: Pos, change: impl FnOnce(&mut SceneCell)) {
        if let Some(index) = self.index(pos) {
            change(&mut self.cells[index]);
        }
    }

    fn index(&self, pos: Pos) -> Option<usize> {
        self.drawn.contains(pos).then(|| pos.row * self.drawn.cols() + pos.col)
    }

    /// The cells to draw: the field's, and the spare row's if that holds a bubble.
    pub const fn grid(&self) -> Grid {
        self.drawn
    }

    /// Whether `row` is below the field.
    pub const fn is_spare(&self, row: usize) -> bool {
        row >= self.spare_row
    }

    /// The first row on screen, if a scrolling field has rows above it.
    pub(super) fn screen_top(&self) -> Option<usize> {
        Some(self.screen_top).filter(|&row| row > 0)
    }

    /// The cell at `pos`. A position outside the scene is empty.
    pub fn cell(&self, pos: Pos) -> SceneCell {
        self.index(pos).map(|index| self.cells[index]).unwrap_or_default()
    }

    /// Each cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (Pos, SceneCell)> {
        self.drawn.cells().map(|pos| (pos, self.cell(pos)))
    }

    /// The distance between the walls, in diameters.
    pub fn width(&self) -> f64 {
        self.geometry.width(self.field)
    }

    /// Where a shot starts.
    pub fn cannon(&self) -> Point {
        self.geometry.cannon(self.field)
    }

    /// The centre of a cell.
    pub fn centre(&self, pos: Pos) -> Point {
        self.geometry.centre(self.field, pos)
    }

    /// The drawn cell that `point` is in.
    pub fn cell_at(&self, point: Point) -> Option<Pos> {
        self.geometry.cell_at(self.field, point).filter(|&pos| self.drawn.contains(pos))
    }

    /// The marks that are in the picture.
    pub(super) fn legend(&self) -> Vec<Mark> {
        let marks = self.cells.iter().filter_map(|cell| cell.mark);
        let marks: BTreeSet<Mark> = marks.chain(self.shot.map(|_| Mark::Shot)).collect();
        marks.into_iter().collect()
    }

    /// The look and the colour of each kind of cell that is not an ordinary bubble.
    pub(super) fn kinds(&self) -> BTreeSet<(Look, u8)> {
        let cells = self.cells.iter().filter(|cell| cell.look.shape != Shape::Bubble);
        cells.filter_map(|cell| Some((cell.look, cell.colour?))).collect()
    }

    /// The highest wave, if any cell is numbered.
    pub(super) fn last_wave(&self) -> Option<usize> {
        self.cells.iter().filter_map(|cell| cell.wave).max()
    }

    /// What the numbers on the cells mean, if there are any.
    pub(super) fn wave_legend(&self) -> Option<&'static str> {
        let has_second_search =
            self.cells.iter().any(|cell| cell.wave.is_some() && cell.mark.is_none());
        self.last_wave().map(|_| match has_second_search {
            true => "numbers: steps from the shot if popped, or else from the top row",
            false => "numbers: steps from the shot",
        })
    }
}

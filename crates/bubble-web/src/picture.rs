//! Boards as plain data for the page to draw, and finding the cell at a point. Lengths are in
//! bubble diameters.

use bubble_core::{Geometry, Grid, Layout, Point, Pos, Rules};
use bubble_kit::Level;
use bubble_kit::picture::{self, Paint, Shape};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{Js, to_js};

/// A cell, counted from 0, and its centre.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
pub struct BoardCell {
    pub row: usize,
    pub col: usize,
    pub x: f64,
    pub y: f64,
}

impl BoardCell {
    pub fn new(grid: Grid, pos: Pos) -> Self {
        let Point { x, y } = Geometry::default().centre(grid, pos);
        Self { row: pos.row, col: pos.col, x, y }
    }
}

/// How a bubble is drawn: by its role under the rules, or by its state in a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Look {
    Plain,
    /// The current search has not reached the bubble yet.
    Unreached,
    Queued,
    Visited,
    Popped,
    Dropped,
    Floating,
    /// A bubble that must go for the level to be won, but that no shot can remove.
    Blocked,
    /// A stone, with its kind's fill as 0xRRGGBB.
    Stone(u32),
    /// A stone that the goal says must be dropped.
    Rescue,
    /// A cell that gets a random colour when a game starts.
    Random,
    Special(SpecialLook),
}

/// How a special is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
pub struct SpecialLook {
    /// The kind of picture, as `render`'s legend names it.
    name: &'static str,
    /// A bomb's radius, or a cover's layers.
    count: u8,
    /// The colour that it hides.
    colour: Option<u8>,
    rgb: u32,
}

impl Look {
    /// The look of a cell that holds `cell` under `rules`.
    pub fn of(rules: &Rules, cell: u8) -> Self {
        let look = picture::Look::of(rules, cell);
        let count = match look.shape {
            Shape::Bubble => return Self::Plain,
            Shape::Random => return Self::Random,
            Shape::Stone { .. } if rules.is_target(cell) => return Self::Rescue,
            Shape::Stone { .. } => return Self::Stone(look.paint().rgb),
            Shape::Bomb { radius } => radius,
            Shape::Ice { layers } | Shape::Armour { layers } | Shape::Crate { layers } => layers,
            Shape::LineBlast
            | Shape::ColourBlast
            | Shape::Spike
            | Shape::Wildcard
            | Shape::Star => 1,
        };
        let (name, colour, rgb) = (look.name(), look.colour, look.paint().rgb);
        Self::Special(SpecialLook { name, count, colour, rgb })
    }
}

/// The look of each of the 256 colours in a saved game.
#[wasm_bindgen(js_name = looksIn)]
pub fn looks_in(game: &str) -> Result<Vec<Ts<Look>>, JsError> {
    let game = bubble_js::restore(game)?;
    (0..=u8::MAX).map(|cell| to_js(Look::of(game.rules(), cell))).collect()
}

/// One row of a picture. `x` and `y` are the centre of its first cell. The cells are in parallel
/// arrays, because those convert to JavaScript fastest.
#[derive(Debug, Serialize, Tsify)]
pub struct PictureRow {
    x: f64,
    y: f64,
    /// Each cell's colour. 0 is an empty cell, so a bubble whose colour is the byte 0 has 256.
    colours: Vec<u16>,
    pub looks: Vec<Look>,
    pub waves: Vec<Option<usize>>,
}

/// A [`Grid`] as plain data, which the page passes back to [`point_at`].
#[derive(Debug, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct GridShape {
    rows: usize,
    cols: usize,
    is_equal: bool,
    is_flipped: bool,
}

impl GridShape {
    fn of(grid: Grid) -> Self {
        let is_equal = grid.layout() == Layout::Equal;
        Self { rows: grid.rows(), cols: grid.cols(), is_equal, is_flipped: grid.is_indented(0) }
    }

    fn grid(&self) -> Result<Grid, bubble_core::Error> {
        let layout = if self.is_equal { Layout::Equal } else { Layout::Alternating };
        let grid = Grid::new(self.rows, self.cols, layout)?;
        Ok(if self.is_flipped { grid.flipped() } else { grid })
    }
}

/// A board, and what is marked on it.
#[derive(Debug, Serialize, Tsify)]
pub struct Picture {
    shape: GridShape,
    width: f64,
    pub rows: Vec<PictureRow>,
    shot: Option<BoardCell>,
    /// If the level scrolls, the top and the bottom of the screen when a game starts.
    screen: Option<(f64, f64)>,
}

impl Picture {
    /// Builds the picture of `level`. `mark` returns each bubble's look and its wave in a search.
    pub fn new(
        level: &Level,
        shot: Option<Pos>,
        mark: impl Fn(Pos) -> (Look, Option<usize>),
    ) -> Self {
        let grid = level.grid();
        let mark = |pos| level.get(pos).map_or((Look::Plain, None), |_| mark(pos));
        let row = |row| {
            let cells = (0..grid.row_len(row)).map(|col| Pos::new(row, col));
            let BoardCell { x, y, .. } = BoardCell::new(grid, Pos::new(row, 0));
            let (looks, waves) = cells.clone().map(mark).unzip();
            let occupied = |colour| if colour == 0 { 256 } else { u16::from(colour) };
            let colours = cells.map(|pos| level.get(pos).map_or(0, occupied)).collect();
            PictureRow { x, y, colours, looks, waves }
        };
        let screen = (level.rules.visible_rows > 0).then(|| {
            let rows = level.rules.screen_rows(&level.board());
            let y = |row| BoardCell::new(grid, Pos::new(row, 0)).y;
            (y(rows.start) - 0.5, y(rows.end - 1) + 0.5)
        });
        Self {
            screen,
            shape: GridShape::of(grid),
            width: Geometry::default().width(grid),
            rows: (0..grid.rows()).map(row).collect(),
            shot: shot.map(|pos| BoardCell::new(grid, pos)),
        }
    }
}

/// A cell and its neighbours.
#[derive(Serialize, Tsify)]
pub struct Neighbourhood {
    cell: BoardCell,
    neighbours: Vec<BoardCell>,
}

/// The cell at a point of a board of this shape, with its neighbours.
#[wasm_bindgen(js_name = pointAt)]
pub fn point_at(
    shape: Ts<GridShape>,
    x: f64,
    y: f64,
) -> Result<Option<Ts<Neighbourhood>>, JsError> {
    let grid = shape.to_rust()?.grid()?;
    let pos = Geometry::default().cell_at(grid, Point::new(x, y)).filter(|&pos| grid.contains(pos));
    let around = |pos| Neighbourhood {
        cell: BoardCell::new(grid, pos),
        neighbours: grid.neighbours(pos).map(|next| BoardCell::new(grid, next)).collect(),
    };
    pos.map(around).map(to_js).transpose()
}

/// A bubble's CSS colour, and a text colour that is legible on it.
#[derive(Serialize, Tsify)]
pub struct Swatch {
    fill: String,
    ink: &'static str,
}

/// The swatch for a colour, which matches what `render` draws.
#[wasm_bindgen]
pub fn swatch(colour: u8) -> Js<Swatch> {
    let paint = Paint::of(colour);
    let ink = if paint.is_light() { "#14162b" } else { "#ffffff" };
    to_js(Swatch { fill: format!("#{:06x}", paint.rgb), ink })
}

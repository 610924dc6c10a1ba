//! The properties of `bubble-core`, written once for the seeded tests and the fuzz targets.
//! A check panics if its property fails.

pub mod engines;
pub mod flight;
pub mod game;
mod pattern;
pub mod reader;

use bubble_core::{Board, Grid, Layout, Pos};
use bubble_oracle::{Cell, Cells, Field};

fn pos((row, col): Cell) -> Pos {
    Pos::new(row, col)
}

fn cells(set: impl IntoIterator<Item = Pos>) -> Cells {
    set.into_iter().map(|pos| (pos.row, pos.col)).collect()
}

fn board<const R: usize, const C: usize>(field: &Field) -> Board<R, C> {
    let layout = if field.equal_rows { Layout::Equal } else { Layout::Alternating };
    let grid = Grid::new(field.rows, field.cols, layout).unwrap();
    let grid = if field.top_indented { grid.flipped() } else { grid };
    Board::from_fn(grid, |pos| field.bubbles.get(&(pos.row, pos.col)).copied()).unwrap()
}

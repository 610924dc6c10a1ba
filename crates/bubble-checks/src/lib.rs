//! The project's properties, written once for the seeded tests and the fuzz targets.
//!
//! A check panics if its property fails. Its input is read from plain bytes in such a way that
//! changing a byte changes a cell or one choice, which lets coverage guide a fuzzer.

pub mod engines;
mod fields;
pub mod flight;
pub mod forms;
pub mod game;
pub mod game_files;
pub mod import;
pub mod kit;
pub mod level_files;
pub mod moves;
pub mod reader;
pub mod saves;

use bubble_core::{Board, Grid, Layout, Pos};
use bubble_oracle::{Cell, Cells, Field};
pub use fields::{LargeCase, SmallCase};

fn pos((row, col): Cell) -> Pos {
    Pos::new(row, col)
}

fn cell(pos: Pos) -> Cell {
    (pos.row, pos.col)
}

fn cells(set: impl IntoIterator<Item = Pos>) -> Cells {
    set.into_iter().map(cell).collect()
}

fn board<const R: usize, const C: usize>(field: &Field) -> Board<R, C> {
    let layout = if field.has_equal_rows() { Layout::Equal } else { Layout::Alternating };
    let grid = Grid::new(field.rows(), field.cols(), layout).unwrap();
    let grid = if field.is_top_indented() { grid.flipped() } else { grid };
    Board::from_fn(grid, |pos| field.get(cell(pos))).unwrap()
}

/// `board` has the shape and the bubbles of `field`.
#[track_caller]
fn assert_same<const R: usize, const C: usize>(field: &Field, board: &Board<R, C>) {
    let bubbles = field.bubbles().into_iter().map(|cell| (pos(cell), field.get(cell).unwrap()));
    assert!(board.iter().eq(bubbles), "{field:?}\n{board:?}");
    let grid = board.grid();
    assert_eq!(
        (grid.rows(), grid.row_len(0), grid.row_len(1), grid.is_indented(0)),
        (field.rows(), field.row(0).len(), field.row(1).len(), field.is_top_indented())
    );
}

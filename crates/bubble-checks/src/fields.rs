//! Fields whose cells are the input's bytes.

use arbitrary::{Arbitrary, Result, Unstructured};
use bubble_oracle::{Cell, Field};

/// What the four values of a cell stand for, from solid to sparse. `a` and `z` are the two ends
/// of the range that the scanner takes for colours.
const PALETTES: [&[u8; 4]; 9] =
    [b"aEzm", b"aEaE", b"azaz", b"aaaE", b"azaE", b"EazE", b"aaaz", b"aezm", b"EEEa"];

/// Cells packed four to a byte. Past its end, it repeats.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tile<'a> {
    palette: &'static [u8; 4],
    bytes: &'a [u8],
}

impl<'a> Tile<'a> {
    pub fn new(palette: u8, bytes: &'a [u8]) -> Self {
        let bytes = if bytes.is_empty() { &[0] } else { bytes };
        Self { palette: PALETTES[usize::from(palette) % PALETTES.len()], bytes }
    }

    /// Takes the bytes for `cells` cells, or as many as are left.
    pub fn take(input: &mut Unstructured<'a>, cells: usize) -> Result<Self> {
        Ok(Self::new(input.arbitrary()?, input.bytes(cells.div_ceil(4).min(input.len()))?))
    }

    fn cells(self) -> Vec<Option<u8>> {
        let colours = self.palette.map(|letter| (letter != b'E').then_some(letter));
        let four = |byte: &u8| [0, 2, 4, 6].map(|shift| colours[usize::from(byte >> shift & 3)]);
        self.bytes.iter().flat_map(four).collect()
    }

    /// Covers `field` with copies of the tile, whose rows have `width` cells.
    pub fn cover(self, field: &mut Field, width: usize) {
        let cells = self.cells();
        field.fill(|(row, col)| cells[(row * width + col % width) % cells.len()]);
    }
}

/// The cell of `field` that two bytes stand for.
pub(crate) fn cell_of(field: &Field, [row, col]: [u8; 2]) -> Cell {
    let row = usize::from(row) % field.rows();
    (row, usize::from(col) % field.row(row).len())
}

/// A contest case of up to about 300 cells, which is past what the floods for small boards take.
/// The input gives the width and every cell, so its length gives the height.
#[derive(Debug)]
pub struct SmallCase(pub Field, pub Cell);

impl<'a> Arbitrary<'a> for SmallCase {
    fn arbitrary(input: &mut Unstructured<'a>) -> Result<Self> {
        let (width, shot): (u8, _) = input.arbitrary()?;
        let cols = 2 + usize::from(if width < 192 { width % 16 } else { width - 176 });
        let tile = Tile::take(input, 300)?;
        let mut field = Field::contest((4 * tile.bytes.len()).div_ceil(cols).min(100), cols);
        tile.cover(&mut field, cols);
        let shot = cell_of(&field, shot);
        Ok(Self(field, shot))
    }
}

/// A contest case of any size: a repeating tile, which may be as large as the board, with a path
/// drawn over it from the shot. Each leg of the path repeats too, so one stroke makes a spiral and
/// four a snake.
#[derive(Debug)]
pub struct LargeCase(pub Field, pub Cell);

impl<'a> Arbitrary<'a> for LargeCase {
    fn arbitrary(input: &mut Unstructured<'a>) -> Result<Self> {
        // Squaring favours few rows, which are quicker to check and show most bugs as well.
        let rows = 1 + input.int_in_range(0..=255usize)?.pow(2) * 99 / (255 * 255);
        let cols = input.int_in_range(2..=100)?;
        let mut field = Field::contest(rows, cols);
        let shot = cell_of(&field, input.arbitrary()?);
        let width = cols.min(input.int_in_range(1..=255)?);
        let mut path = Vec::new();
        for _leg in 0..input.int_in_range(0..=3)? {
            let (strokes, repeats) = (input.int_in_range(1..=6)?, input.int_in_range(1..=32)?);
            path.extend(input.bytes(strokes.min(input.len()))?.repeat(repeats));
        }
        Tile::take(input, rows * cols)?.cover(&mut field, width);
        draw(&mut field, shot, &path);
        Ok(Self(field, shot))
    }
}

/// Each byte is a straight stroke: a turn, a length, and whether it paints or erases. Most stop
/// short of the path so far, which keeps it winding.
fn draw(field: &mut Field, mut pen: Cell, strokes: &[u8]) {
    const INK: Option<u8> = Some(b'q');
    let (mut down, mut right) = (0, 1);
    for &stroke in strokes {
        (down, right) = if stroke & 1 == 0 { (right, -down) } else { (-right, down) };
        let step = |field: &Field, (row, col): Cell| {
            let row = row.saturating_add_signed(down).min(field.rows() - 1);
            (row, col.saturating_add_signed(right).min(field.row(row).len() - 1))
        };
        for _ in 0..[1, 2, 3, 4, 7, 15, 40, 100][usize::from(stroke >> 1 & 7)] {
            let next = step(field, pen);
            if next == pen || stroke < 160 && field.get(step(field, next)) == INK {
                break;
            }
            field.set(pen, INK.filter(|_| stroke < 224));
            pen = next;
        }
    }
}

/// A game's starting position: up to 12 rows of 10, in either layout and with either indent.
#[derive(Clone, Debug)]
pub(crate) struct Start(pub Field);

/// The board that holds any [`Start`].
pub(crate) type GameBoard = bubble_core::Board<12, 10>;

/// A game on a [`GameBoard`].
pub(crate) type Game = bubble_core::Game<12, 10>;

impl<'a> Arbitrary<'a> for Start {
    fn arbitrary(input: &mut Unstructured<'a>) -> Result<Self> {
        let (rows, cols) = (12 - input.int_in_range(0..=11)?, 10 - input.int_in_range(0..=8)?);
        let mut field = Field::new(rows, cols, input.arbitrary()?, input.arbitrary()?);
        let filled_rows = input.int_in_range(0..=rows)?;
        Tile::take(input, filled_rows * cols)?.cover(&mut field, cols);
        for row in filled_rows..rows {
            field.row(row).for_each(|cell| field.set(cell, None));
        }
        Ok(Self(field))
    }
}

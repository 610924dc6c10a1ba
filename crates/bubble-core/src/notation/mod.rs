//! A board as text.

mod error;
mod line;

use core::fmt::{self, Write};
use core::str::FromStr;

use error::Cause;
pub use error::ParseBoardError;
use line::LineParser;

use crate::{Board, Layout, Pos};

const LAYOUTS: [(Layout, &str); 2] =
    [(Layout::Alternating, "alternating"), (Layout::Equal, "equal")];
const FLIPPED: &str = "flipped";

/// Writes the whole board, so that [`parse`](str::parse) gives it back.
///
/// ```text
/// 12x4 alternating
/// r r . g
///  b . g
/// ```
///
/// The first line has the rows, the columns, the [`Layout`] and, if the top row is indented, the word
/// `flipped`. Then come the rows, down to the last that holds a bubble, which may be the spare row.
/// `.` is an empty cell. A colour is its ASCII character, or like `\x07` if that cannot be seen or is
/// one of `.-\`.
impl<const R: usize, const C: usize> fmt::Display for Board<R, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let grid = self.grid();
        write!(f, "{}x{}", grid.rows(), grid.cols())?;
        for (_, name) in LAYOUTS.iter().filter(|&&(layout, _)| layout == grid.layout()) {
            write!(f, " {name}")?;
        }
        if grid.is_indented(0) {
            write!(f, " {FLIPPED}")?;
        }
        let rows = self.lowest_row().map_or(0, |row| row + 1);
        for pos in (0..rows).flat_map(|row| grid.row_cells(row)) {
            if pos.col == 0 {
                f.write_char('\n')?;
            }
            if pos.col > 0 || grid.is_indented(pos.row) {
                f.write_char(' ')?;
            }
            match self.get(pos) {
                None => f.write_char('.')?,
                Some(colour) if colour.is_ascii_graphic() && !br".-\".contains(&colour) => {
                    f.write_char(colour.into())?;
                }
                Some(colour) => write!(f, "\\x{colour:02x}")?,
            }
        }
        Ok(())
    }
}

/// Reads what [`Display`](fmt::Display) writes, with these leniencies:
///
/// - Without the first line, the board has `R` rows and `C` columns. Its layout is
///   [`Equal`](Layout::Equal) if the second row has `C` cells too.
/// - `-` is an empty cell as well, so one level of Frozen Bubble is a `Board<12, 8>`.
/// - Spaces, indents, blank lines, the kind of line end and a byte order mark are ignored.
///
/// ```
/// use bubble_core::{Board, Pos};
///
/// let board: Board<12, 4> = "rr.g\nb.g".parse()?;
/// assert_eq!(board.get(Pos::new(1, 0)), Some(b'b'));
/// assert_eq!(board.to_string(), "12x4 alternating\nr r . g\n b . g");
///
/// let error = "rr.g\nb.".parse::<Board<12, 4>>().unwrap_err();
/// assert_eq!(error.to_string(), "line 2, column 3: this row needs 3 cells, but has 2");
/// # Ok::<(), bubble_core::ParseBoardError>(())
/// ```
impl<const R: usize, const C: usize> FromStr for Board<R, C> {
    type Err = ParseBoardError;

    fn from_str(text: &str) -> Result<Self, ParseBoardError> {
        let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
        let lines = lines.zip(1..).map(|(text, number)| LineParser::new(text, number));
        let mut lines = lines.filter(|line| !line.is_blank()).peekable();

        let first = *lines.peek().ok_or(LineParser::new("", 1).error(Cause::NoBoard))?;
        let grid = if let Some(grid) = first.header(R, C)? {
            lines.next();
            grid
        } else {
            let is_equal = lines.clone().nth(1).is_some_and(|second| second.count() == C);
            Self::new(if is_equal { Layout::Equal } else { Layout::Alternating }).grid()
        };

        let mut board = Self::empty_fitting(grid);
        for (row, mut line) in lines.enumerate() {
            if row > grid.rows() {
                return Err(line.error(Cause::ExtraRow { rows: grid.rows() }));
            }
            let (expected, found) = (grid.row_len(row), line.count());
            for (col, colour) in line.by_ref().take(expected).enumerate() {
                board.set(Pos::new(row, col), colour?);
            }
            if found != expected {
                // If the extra text is not a valid cell, that is the more useful error.
                line.clone().try_for_each(|cell| cell.map(drop))?;
                return Err(line.error(Cause::RowLength { expected, found }));
            }
        }
        Ok(board)
    }
}

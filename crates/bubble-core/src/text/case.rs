use core::fmt;

use super::bits::{TextBoard, index_of};
use super::cursor::Location;
use super::header::Header;
use super::{EMPTY, MAX_CASE_BYTES, MAX_SIDE, Reader, Spot, spot};
use crate::{Board, CellSet, Grid, Outcome, Pos};

/// One valid case of a contest file. It borrows the text and the [`Reader`](super::Reader).
///
/// Its answers come from the bit-parallel flood fill, which works on the text without building a
/// board. To use the simple search instead, call [`board`](Self::board).
#[derive(Clone, Copy)]
pub struct Case<'a> {
    /// All the text that was consumed for this case.
    pub(super) text: &'a [u8],
    /// A slice that starts with the case's rows, which contain only cells and line ends.
    pub(super) rows: &'a [u8],
    pub(super) reader: &'a Reader,
}

/// The current case's header. It is kept in the reader, so that a `Case` is cheap to move.
#[derive(Clone, Copy, Debug)]
pub(super) struct CaseInfo {
    pub header: Header,
    /// Where the header is in the case's text.
    pub start: Location,
}

impl fmt::Debug for Case<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Case");
        fields.field("number", &self.number()).field("grid", &self.grid());
        fields.field("shot", &self.shot()).finish_non_exhaustive()
    }
}

impl<'a> Case<'a> {
    /// The case's number in the file, counted from 1.
    pub const fn number(&self) -> u64 {
        self.reader.cases
    }

    /// The line where the case's header starts, counted from 1.
    pub const fn line(&self) -> u64 {
        self.reader.current.start.line
    }

    /// The board's shape.
    pub const fn grid(&self) -> Grid {
        self.reader.current.header.grid
    }

    /// Where the shot is, counted from 0.
    pub const fn shot(&self) -> Pos {
        self.reader.current.header.shot
    }

    /// The colour at `pos`, if there is a bubble.
    pub fn get(&self, pos: Pos) -> Option<u8> {
        let index = self.grid().contains(pos).then(|| index_of(pos, self.reader.scan.stride))?;
        self.rows.get(index).copied().filter(|&cell| cell != EMPTY)
    }

    /// The answer: popped plus dropped. It is quicker than the whole [`outcome`](Self::outcome).
    #[inline(always)]
    pub fn total(&self) -> usize {
        self.text_board().total()
    }

    /// What pops and what drops.
    pub fn outcome(&self) -> Outcome<MAX_SIDE, MAX_SIDE> {
        self.text_board().outcome(self.grid())
    }

    /// The bubbles that are not connected to the top row before anything pops.
    pub fn floating(&self) -> CellSet<MAX_SIDE, MAX_SIDE> {
        self.text_board().floating(self.grid())
    }

    /// The board, with the shot on it. Its colours are the bytes `b'a'` to `b'z'`.
    pub fn board(&self) -> Board<MAX_SIDE, MAX_SIDE> {
        Board::from_fitting(self.grid(), |pos| self.get(pos))
    }

    /// Where the header is written.
    pub fn header_spot(&self) -> Spot<'a> {
        Spot::new(self.text, self.reader.current.start, Some(self.number()))
    }

    /// Where a cell is written, if the board has it.
    pub fn spot(&self, pos: Pos) -> Option<Spot<'a>> {
        spot::of_cell(
            self.text,
            self.reader.current.start,
            self.number(),
            self.grid(),
            pos,
            u8::is_ascii_alphabetic,
        )
    }

    #[inline(always)]
    fn text_board(&self) -> TextBoard<'a> {
        // The `min` never shortens the rows. It makes the compiler pass the slice in two registers,
        // instead of copying it through memory, which stalls the processor.
        TextBoard {
            text: &self.rows[..self.rows.len().min(MAX_CASE_BYTES)],
            scan: &self.reader.scan,
        }
    }
}

use super::cursor::Mark;
use super::header::Header;
use super::{EMPTY, MAX_SIDE, Spot, spot};
use crate::bits::Bits;
use crate::{Board, CellSet, Grid, Outcome, Pos};

/// One checked case of a contest file. It borrows the text and the [`Reader`](super::Reader).
///
/// Its answers come from the bit-parallel flood, with no board of colours built. For the plain
/// search, ask its [`board`](Self::board).
#[derive(Clone, Copy, Debug)]
pub struct Case<'a> {
    pub(super) number: u64,
    pub(super) header: Header,
    /// All that was read for this case, and where its header is in that.
    pub(super) text: &'a [u8],
    pub(super) start: Mark,
    /// The rows, with nothing in them but cells and line ends.
    pub(super) rows: &'a [u8],
    pub(super) bits: &'a Bits,
}

impl<'a> Case<'a> {
    /// Which case of the file this is, from 1.
    pub const fn number(&self) -> u64 {
        self.number
    }

    /// The line where its header starts, from 1.
    pub const fn line(&self) -> u64 {
        self.start.line
    }

    /// The board's shape.
    pub const fn grid(&self) -> Grid {
        self.header.grid
    }

    /// Where the shot is, counted from 0.
    pub const fn shot(&self) -> Pos {
        self.header.shot
    }

    /// The colour at `pos`, if there is a bubble.
    pub fn get(&self, pos: Pos) -> Option<u8> {
        let index = self.grid().contains(pos).then(|| self.bits.index_of(pos))?;
        self.rows.get(index).copied().filter(|&cell| cell != EMPTY)
    }

    /// The answer: popped plus dropped. It is quicker than the whole [`outcome`](Self::outcome).
    #[inline]
    pub fn total(&self) -> usize {
        self.bits.total()
    }

    /// What pops and what drops.
    pub fn outcome(&self) -> Outcome<MAX_SIDE, MAX_SIDE> {
        self.bits.outcome(self.grid())
    }

    /// The bubbles that are not connected to the top row before anything pops.
    pub fn floating(&self) -> CellSet<MAX_SIDE, MAX_SIDE> {
        self.bits.floating(self.grid())
    }

    /// The board, with the shot on it. Its colours are the bytes `b'a'` to `b'z'`.
    pub fn board(&self) -> Board<MAX_SIDE, MAX_SIDE> {
        Board::from_fitting(self.grid(), |pos| self.get(pos))
    }

    /// Where the header is written.
    pub fn header_spot(&self) -> Spot<'a> {
        Spot::new(self.text, self.start, self.number)
    }

    /// Where a cell is written, if the board has it.
    pub fn spot(&self, pos: Pos) -> Option<Spot<'a>> {
        spot::of_cell(self.text, self.start, self.number, self.grid(), pos, u8::is_ascii_alphabetic)
    }
}

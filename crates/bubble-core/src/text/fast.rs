//! The fast path: a case that is written the usual way is checked where it lies.
//!
//! It accepts a case, waits for the rest of one, or declines it. It has no faults or remarks of its own. So it takes CRLF, a
//! blank line and the like only once the full grammar has remarked on them.

use super::case::Latest;
use super::cursor::Mark;
use super::header::Header;
use super::remark::Remarks;
use super::{EMPTY, Remark};
use crate::Pos;
use crate::bits::{Scan, index_of, row_start};

pub(super) enum Seen {
    /// A case, with where its rows start and where it ends.
    Whole { case: Latest, rows: usize, end: Mark },
    /// The text ends inside a case that is right so far.
    Beginning,
}

/// Checks the case at `from` in `text`, or declines it.
#[inline(always)]
pub(super) fn accept(text: &[u8], from: Mark, given: Remarks, scan: &mut Scan) -> Option<Seen> {
    let start = skip_line_ends(text, from, given)?;
    let (numbers, header_len) = numbers(text.get(start.offset..)?.first_chunk()?)?;
    let header = Header::new(numbers).ok()?;
    let header_end = start.offset + header_len;
    let crlf = match text.get(header_end..)? {
        [b'\n', ..] => false,
        [b'\r', b'\n', ..] if given.contains(Remark::CarriageReturn) => true,
        _ => return None,
    };
    let (height, stride) = (header.grid.rows(), header.grid.cols() + usize::from(crlf));
    let (rows, len) = (header_end + 1 + usize::from(crlf), row_start(height, stride));
    let board = &text[rows..];
    if board.len() < len {
        return is_beginning(board, stride, crlf, scan).then_some(Seen::Beginning);
    }

    let is_plain = rows_end_right(&board[..len], stride, crlf)
        && scan.take(board, len, header.grid.cols(), stride, header.shot) == header.cell_count()
        && (height > 1 || given.contains(Remark::OneRow))
        && (board[index_of(header.shot, stride)] != EMPTY || given.contains(Remark::EmptyShot));
    // As in the full grammar, a case ends at the CR of a CRLF.
    let (offset, line) = (rows + len - usize::from(crlf), start.line + 1 + height as u64);
    let end = Mark { offset, line, column: 1, after_cr: crlf };
    is_plain.then_some(Seen::Whole { case: Latest { header, start }, rows, end })
}

/// Whether `part` is whole rows and then some cells. Every piece of a
/// large file ends so, and the full grammar would be slow to find out.
#[cold]
fn is_beginning(part: &[u8], stride: usize, crlf: bool, scan: &mut Scan) -> bool {
    let rows = 2 * part.len() / (2 * stride + 1);
    let (whole, line_end) = (row_start(rows, stride), 1 + usize::from(crlf));
    row_start(rows + 1, stride) - line_end >= part.len()
        && rows > 0
        && rows_end_right(&part[..whole], stride, crlf)
        && scan.take(part, part.len(), stride, stride, Pos::default())
            == part.len() - rows * line_end
}

/// Passes the LF of a CRLF, and then at most one blank line.
#[inline(always)]
fn skip_line_ends(text: &[u8], from: Mark, given: Remarks) -> Option<Mark> {
    let offset = usize::from(from.after_cr && *text.first()? == b'\n');
    let blank = match text.get(offset..)? {
        _ if from.column > 1 => return None,
        _ if !given.contains(Remark::BlankLine) => 0,
        [b'\n', ..] => 1,
        [b'\r', b'\n', ..] if given.contains(Remark::CarriageReturn) => 2,
        _ => 0,
    };
    Some(Mark {
        offset: offset + blank,
        line: from.line + u64::from(blank > 0),
        column: 1,
        after_cr: false,
    })
}

/// Four numbers of up to three digits with single spaces between, and their length.
#[inline(always)]
fn numbers(text: &[u8; 16]) -> Option<([usize; 4], usize)> {
    let (rows, end) = number(text, 0)?;
    let (cols, end) = number_after_space(text, end)?;
    let (row, end) = number_after_space(text, end)?;
    let (col, end) = number_after_space(text, end)?;
    Some(([rows, cols, row, col], end))
}

#[inline(always)]
fn number_after_space(text: &[u8; 16], space: usize) -> Option<(usize, usize)> {
    if text[space] == b' ' { number(text, space + 1) } else { None }
}

/// The number at `at`, and where it ends.
#[inline(always)]
fn number(text: &[u8; 16], at: usize) -> Option<(usize, usize)> {
    let digit = |index: usize| usize::from(text[at + index]).wrapping_sub(b'0'.into());
    match (digit(0), digit(1), digit(2)) {
        (0 | 10.., _, _) => None,
        (units, 10.., _) => Some((units, at + 1)),
        (tens, units, 10..) => Some((10 * tens + units, at + 2)),
        (hundreds, tens, units) => Some((100 * hundreds + 10 * tens + units, at + 3)),
    }
}

/// Whether every row of `board` has its line end. With the count of cells, that proves each byte.
#[inline(always)]
fn rows_end_right(board: &[u8], stride: usize, crlf: bool) -> bool {
    if crlf { rows_end_in(b"\r\n", board, stride) } else { rows_end_in(b"\n", board, stride) }
}

#[inline(always)]
fn rows_end_in<const N: usize>(line_end: &[u8; N], board: &[u8], stride: usize) -> bool {
    let mut rest = board;
    while let Some((pair, later)) = rest.split_at_checked(2 * stride + 1) {
        if !(pair[..=stride].ends_with(line_end) && pair.ends_with(line_end)) {
            return false;
        }
        rest = later;
    }
    board.ends_with(line_end)
}

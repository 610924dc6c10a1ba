//! The fast path: a case that is written the usual way is checked where it lies.
//!
//! It accepts a case, waits for the rest of one, or declines it. It has no faults or remarks of its
//! own, so it takes CRLF, a blank line and the like only once the full grammar has met them.

use super::bits::{Scan, index_of, row_start};
use super::case::Latest;
use super::cursor::Mark;
use super::header::Header;
use super::remark::Remarks;
use super::{EMPTY, Remark};
use crate::Pos;

pub(super) enum Seen {
    /// A case, with where its rows start and where it ends.
    Whole { case: Latest, rows: usize, end: Mark },
    /// The text ends inside a case that is right so far.
    Beginning,
}

/// Checks the case at `from` in `text`, or declines it. Its lines must end as the last case's did.
#[inline(always)]
pub(super) fn accept(text: &[u8], from: Mark, given: Remarks, scan: &mut Scan) -> Option<Seen> {
    match (from.column, from.after_cr, text) {
        (1, false, _) => case(b"\n", text, from, given, scan),
        (1, true, [b'\n', ..]) => case(b"\r\n", text, from, given, scan),
        _ => None,
    }
}

#[inline(always)]
fn case<const N: usize>(
    line_end: &[u8; N],
    text: &[u8],
    from: Mark,
    given: Remarks,
    scan: &mut Scan,
) -> Option<Seen> {
    // As in the full grammar, a case ends at the CR of a CRLF, and the next begins with its LF.
    let lf = N - 1;
    let mut start = Mark { offset: lf, line: from.line, column: 1, after_cr: false };
    if given.contains(Remark::BlankLine) && text[lf..].starts_with(line_end) {
        (start.offset, start.line) = (lf + N, from.line + 1);
    }
    let first_line: &[u8; 17] = text[start.offset..].first_chunk()?;
    let (numbers, header_len) = numbers(first_line)?;
    let header =
        Header::new(numbers).ok().filter(|_| first_line[header_len..].starts_with(line_end))?;

    let (height, cols) = (header.grid.rows(), header.grid.cols());
    let (rows, stride) = (start.offset + header_len + N, cols + lf);
    let (board, len) = (&text[rows..], row_start(height, stride));
    if board.len() < len {
        return is_beginning(line_end, board, stride, scan).then_some(Seen::Beginning);
    }
    let is_plain = rows_end_in(line_end, &board[..len], stride)
        && scan.take(board, len, cols, stride, header.shot) == header.cell_count()
        && (height > 1 || given.contains(Remark::OneRow))
        && (board[index_of(header.shot, stride)] != EMPTY || given.contains(Remark::EmptyShot));
    let end = Mark { offset: rows + len - lf, line: start.line + 1 + height as u64, ..from };
    is_plain.then_some(Seen::Whole { case: Latest { header, start }, rows, end })
}

/// Whether `part` is whole rows and then some cells. Every piece of a large file ends so, and the
/// full grammar would be slow to find out.
#[cold]
fn is_beginning<const N: usize>(
    line_end: &[u8; N],
    part: &[u8],
    stride: usize,
    scan: &mut Scan,
) -> bool {
    let rows = 2 * part.len() / (2 * stride + 1);
    part.len() + N <= row_start(rows + 1, stride)
        && rows_end_in(line_end, &part[..row_start(rows, stride)], stride)
        && scan.take(part, part.len(), stride, stride, Pos::default()) == part.len() - rows * N
}

/// Four numbers of up to three digits with single spaces between, and their length.
#[inline(always)]
fn numbers(text: &[u8; 17]) -> Option<([usize; 4], usize)> {
    let (rows, end) = number(text, 0)?;
    let (cols, end) = number_after_space(text, end)?;
    let (row, end) = number_after_space(text, end)?;
    let (col, end) = number_after_space(text, end)?;
    Some(([rows, cols, row, col], end))
}

#[inline(always)]
fn number_after_space(text: &[u8; 17], space: usize) -> Option<(usize, usize)> {
    if text[space] == b' ' { number(text, space + 1) } else { None }
}

/// The number at `at`, and where it ends.
#[inline(always)]
fn number(text: &[u8; 17], at: usize) -> Option<(usize, usize)> {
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

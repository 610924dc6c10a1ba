//! The fast path: a case that is written the usual way is checked in place, with no copy.
//!
//! The fast path accepts a case, waits for the rest of one, or declines and leaves it to the
//! grammar. It never reports a fault or a remark itself. So it accepts CRLF, blank lines or a space
//! at the end of each row only after the grammar has reported the first of that kind.

#[cfg(test)]
mod tests;

use super::bits::{Scan, index_of, row_start};
use super::case::CaseInfo;
use super::cursor::Location;
use super::header::Header;
use super::remark::Remarks;
use super::{EMPTY, MAX_CASE_BYTES, Remark};
use crate::Pos;

/// The longest header, `100 100 100 100`, with a space and CRLF.
const HEADER_BYTES: usize = 18;

/// The most blank bytes to skip. After more, a case could exceed [`MAX_CASE_BYTES`], which only the
/// grammar enforces.
const MAX_BLANK_BYTES: usize = MAX_CASE_BYTES / 2;

pub(super) enum Match {
    /// A case, with where its rows start and where it ends.
    Case { case: CaseInfo, rows: usize, end: Location },
    /// The text ends inside a case that is valid so far.
    Prefix,
}

/// Checks the case at `from` in `text`, or declines it. The case must use CRLF if the previous one
/// did. With `SPACED`, a line may end in a space; [`Remark::ExtraSpace`] must then have been
/// reported.
#[inline(always)]
pub(super) fn accept<const SPACED: bool>(
    text: &[u8],
    from: Location,
    reported: Remarks,
    scan: &mut Scan,
) -> Option<Match> {
    match (from.column, from.after_cr, text) {
        (1, false, _) => {
            accept_with_line_end(b"\n", SPACED.then_some(b" \n"), text, from, reported, scan)
        }
        (1, true, [b'\n', ..]) => {
            accept_with_line_end(b"\r\n", SPACED.then_some(b" \r\n"), text, from, reported, scan)
        }
        _ => None,
    }
}

/// `spaced_end` is `line_end` after a space. Their lengths are constants, so comparisons
/// with them are inlined.
#[inline(always)]
fn accept_with_line_end<const N: usize, const M: usize>(
    line_end: &[u8; N],
    spaced_end: Option<&[u8; M]>,
    text: &[u8],
    from: Location,
    reported: Remarks,
    scan: &mut Scan,
) -> Option<Match> {
    let is_spaced = |text: &[u8]| matches!(spaced_end, Some(end) if text.starts_with(end));
    // As in the grammar, a case ends at the CR of a CRLF, and the next begins with its LF.
    let mut start = Location { offset: N - 1, line: from.line, column: 1, after_cr: false };
    while *text.get(start.offset)? <= b' ' {
        start.offset += match &text[start.offset..] {
            _ if start.offset > MAX_BLANK_BYTES => return None,
            line if line.starts_with(line_end) && reported.contains(Remark::BlankLine) => N,
            line if is_spaced(line) => M,
            _ => return None,
        };
        start.line += 1;
    }

    let first_line: &[u8; HEADER_BYTES] = text[start.offset..].first_chunk()?;
    let (numbers, header_len) = numbers(first_line)?;
    let header = Header::new(numbers).ok()?;
    let rows = match &first_line[header_len..] {
        rest if rest.starts_with(line_end) => start.offset + header_len + N,
        rest if is_spaced(rest) => start.offset + header_len + M,
        _ => return None,
    };

    let (board, height) = (&text[rows..], header.grid.rows());
    let checked = match board.get(header.grid.cols()..) {
        Some(rest) if is_spaced(rest) => check_rows(spaced_end?, board, header, scan)?,
        _ => check_rows(line_end, board, header, scan)?,
    };
    let RowCheck::Whole { len, shot } = checked else { return Some(Match::Prefix) };
    let needs_remark = height == 1 && !reported.contains(Remark::OneRow)
        || shot == EMPTY && !reported.contains(Remark::EmptyShot);
    let (offset, line) = (rows + len - (N - 1), start.line + 1 + height as u64);
    let (case, end) = (CaseInfo { header, start }, Location { offset, line, ..from });
    (!needs_remark).then_some(Match::Case { case, rows, end })
}

enum RowCheck {
    /// All the rows are there. This holds their length in bytes, and the byte in the shot's cell.
    Whole {
        len: usize,
        shot: u8,
    },
    Prefix,
}

/// Validates the rows. If each has its line end in the right place and the total number of cells is
/// right, then every byte is valid.
#[inline(always)]
fn check_rows<const N: usize>(
    line_end: &[u8; N],
    board: &[u8],
    header: Header,
    scan: &mut Scan,
) -> Option<RowCheck> {
    let (cols, stride) = (header.grid.cols(), header.grid.cols() + N - 1);
    let len = row_start(header.grid.rows(), stride);
    if board.len() < len {
        return is_prefix(line_end, board, stride, scan).then_some(RowCheck::Prefix);
    }
    // The scan goes first, since reading in order is the quicker way to bring the text into cache.
    let is_valid = scan.load(board, len, cols, stride, header.shot) == header.cell_count()
        && rows_end_in(line_end, &board[..len], stride);
    is_valid.then_some(RowCheck::Whole { len, shot: board[index_of(header.shot, stride)] })
}

/// Whether `part` is some whole rows followed by some cells. Nearly every buffer of a large file
/// ends like that, and the grammar would be slow to find it out.
#[cold]
fn is_prefix<const N: usize>(
    line_end: &[u8; N],
    part: &[u8],
    stride: usize,
    scan: &mut Scan,
) -> bool {
    let rows = 2 * part.len() / (2 * stride + 1);
    part.len() + N <= row_start(rows + 1, stride)
        && rows_end_in(line_end, &part[..row_start(rows, stride)], stride)
        && scan.load(part, part.len(), stride, stride, Pos::default()) == part.len() - rows * N
}

/// Parses four numbers of up to three digits with single spaces between them. Also returns their
/// length in bytes.
#[inline(always)]
fn numbers(text: &[u8; HEADER_BYTES]) -> Option<([usize; 4], usize)> {
    let (rows, end) = number(text, 0)?;
    let (cols, end) = number_after_space(text, end)?;
    let (row, end) = number_after_space(text, end)?;
    let (col, end) = number_after_space(text, end)?;
    Some(([rows, cols, row, col], end))
}

#[inline(always)]
fn number_after_space(text: &[u8; HEADER_BYTES], space: usize) -> Option<(usize, usize)> {
    if text[space] == b' ' { number(text, space + 1) } else { None }
}

/// The number at `at`, and where it ends.
#[inline(always)]
fn number(text: &[u8; HEADER_BYTES], at: usize) -> Option<(usize, usize)> {
    let digit = |index: usize| usize::from(text[at + index]).wrapping_sub(b'0'.into());
    match (digit(0), digit(1), digit(2)) {
        (0 | 10.., _, _) => None,
        (units, 10.., _) => Some((units, at + 1)),
        (tens, units, 10..) => Some((10 * tens + units, at + 2)),
        (hundreds, tens, units) => Some((100 * hundreds + 10 * tens + units, at + 3)),
    }
}

/// Whether every row of `board` has its line end.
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

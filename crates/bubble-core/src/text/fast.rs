//! The fast path: a case that is written the usual way is checked where it lies.
//!
//! It accepts a case or declines it, and has no faults or remarks of its own. So it takes CRLF, a
//! blank line and the like only once the full grammar has remarked on them.

use super::cursor::Mark;
use super::header::Header;
use super::remark::Remarks;
use super::{EMPTY, Remark};
use crate::bits::{Bits, row_start};

pub(super) struct Accepted {
    pub header: Header,
    /// Where the header starts, where the rows start, and where the case ends.
    pub start: Mark,
    pub rows: usize,
    pub end: Mark,
}

/// Takes the case at `from` in `text` into `bits`, or declines it.
#[inline(always)]
pub(super) fn accept(text: &[u8], from: Mark, given: Remarks, bits: &mut Bits) -> Option<Accepted> {
    let start = skip_line_ends(text, from, given)?;
    let (numbers, header_len) = numbers(text.get(start.offset..)?.first_chunk()?)?;
    let header = Header::new(numbers).ok()?;
    let (height, cols) = (header.grid.rows(), header.grid.cols());

    let header_end = start.offset + header_len;
    let crlf = match text.get(header_end..)? {
        [b'\n', ..] => false,
        [b'\r', b'\n', ..] if given.contains(Remark::CarriageReturn) => true,
        _ => return None,
    };
    let rows = header_end + 1 + usize::from(crlf);
    let stride = cols + usize::from(crlf);
    let len = row_start(height, stride);
    let board = text.get(rows..rows + len)?;

    let ends_right =
        if crlf { rows_end_in(b"\r\n", board, stride) } else { rows_end_in(b"\n", board, stride) };
    let is_plain = ends_right
        && bits.scan(&text[rows..], len, cols, stride, header.shot) == header.cell_count()
        && (height > 1 || given.contains(Remark::OneRow))
        && (board[bits.index_of(header.shot)] != EMPTY || given.contains(Remark::EmptyShot));

    // As in the full grammar, a case ends at the CR of a CRLF.
    let (offset, line) = (rows + len - usize::from(crlf), start.line + 1 + height as u64);
    let end = Mark { offset, line, column: 1, after_cr: crlf };
    is_plain.then_some(Accepted { header, start, rows, end })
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
    let (mut numbers, mut at) = ([0; 4], 0);
    for (index, number) in numbers.iter_mut().enumerate() {
        if index > 0 {
            (text[at % 16] == b' ').then_some(())?;
            at += 1;
        }
        matches!(text[at % 16], b'1'..=b'9').then_some(())?;
        for _ in 0..3 {
            let digit = text[at % 16].wrapping_sub(b'0');
            if digit > 9 {
                break;
            }
            *number = *number * 10 + usize::from(digit);
            at += 1;
        }
    }
    Some((numbers, at))
}

/// Whether every row of `board` ends in `line_end`.
#[inline(always)]
fn rows_end_in<const N: usize>(line_end: &[u8; N], board: &[u8], stride: usize) -> bool {
    let mut rest = board;
    let mut all_right = true;
    while let Some((pair, later)) = rest.split_at_checked(2 * stride + 1) {
        all_right &= pair[..=stride].ends_with(line_end) & pair.ends_with(line_end);
        rest = later;
    }
    all_right & board.ends_with(line_end)
}

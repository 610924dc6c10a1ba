//! A canonical header's numbers, with no branch on how many digits each has.
//!
//! ```text
//!   text         1 2 ␣ 9 ␣ 1 0 0 ␣ 7 ⏎
//!   not digits   . . 1 . 1 . . . 1 . 1      The first four say where each number ends.
//! ```

use fearless_simd::{Level, dispatch, prelude::*, u8x16};

/// Four numbers of up to three digits with single spaces between, and their length.
#[inline(always)]
pub(super) fn canonical(text: &[u8; 20]) -> Option<([usize; 4], usize)> {
    let (digits, spaces, zeros) = dispatch!(Level::baseline(), simd => {
        let bytes = u8x16::from_slice(simd, &text[..16]);
        let digits = (bytes - b'0').simd_le(9).to_bitmask();
        (digits as u32, bytes.simd_eq(b' ').to_bitmask() as u32, bytes.simd_eq(b'0').to_bitmask() as u32)
    });
    let (mut numbers, mut ends, mut start, mut end) = ([0; 4], !digits, 0u32, 0);
    for number in &mut numbers {
        end = ends.trailing_zeros();
        ends &= ends - 1;
        let bytes = u32::from_le_bytes(*text[start as usize % 16..].first_chunk()?);
        // The digits move to the top bytes, and one product sums the tens and the units.
        let values =
            u64::from((bytes & 0x0f0f_0f0f).wrapping_shl(8 * start.wrapping_sub(end))) >> 8;
        *number = ((values & 0xff) * 100 + ((values >> 8) * (10 << 8 | 1) >> 8 & 0xff)) as usize;
        start = end + 1;
    }
    let ours = (1 << end) - 1;
    let (digits, gaps) = (digits & ours, !digits & ours);
    let starts = gaps << 1 | 1;
    let is_long = digits & digits >> 1 & digits >> 2 & digits >> 3;
    ((gaps & !spaces) | (starts & (zeros | !digits)) | is_long == 0)
        .then_some((numbers, end as usize))
}

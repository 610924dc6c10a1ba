//! Most groups are a handful of cells. On a large board, walking to them in the text is quicker
//! than finding all the bubbles of their colour.
//!
//! ```text
//!   c b d c b d
//!    d a-a b c        Only the bytes around the three are looked at.
//!   b c a d b c
//! ```

use super::{Lattice, Scan};

/// A walk gives up after this many cells.
const LONGEST: usize = 16;

/// Puts the shot's group in `group`, which starts empty, and gives its size, unless it is large.
#[inline(always)]
pub fn group(board: Lattice<'_>, group: &mut [u64]) -> Option<usize> {
    let Scan { len, shot, stride, .. } = *board.scan;
    let (text, stride) = (&board.text[..len], stride as isize);
    let colour = Some(text[shot]).filter(u8::is_ascii_lowercase)?;
    let (mut found, mut count, mut done) = ([shot; LONGEST], 1, 0);
    group[shot / 64] = 1 << (shot % 64);
    while let Some(&cell) = found[..count].get(done) {
        for step in [-stride - 1, -stride, -1, 1, stride, stride + 1] {
            let next = cell.wrapping_add_signed(step);
            if text.get(next) == Some(&colour) && group[next / 64] >> (next % 64) & 1 == 0 {
                group[next / 64] |= 1 << (next % 64);
                *found.get_mut(count)? = next;
                count += 1;
            }
        }
        done += 1;
    }
    Some(count)
}

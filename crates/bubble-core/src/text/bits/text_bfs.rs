//! Breadth-first search on the text itself, for a small group on a large board.
//!
//! Most groups are a handful of cells. Visiting those is quicker than making a bit for every
//! bubble of their colour.
//!
//! ```text
//!   c b d c b d
//!    d a-a b c        Only the bytes around the three are looked at.
//!   b c a d b c
//! ```

use super::{Scan, TextBoard};

/// The search gives up on a larger group.
const MAX_CELLS: usize = 16;

/// Writes the shot's group to `group`, which must start empty, and returns its size. For a large
/// group or an empty cell it returns `None`, and may leave some bits set in `group`.
#[inline(always)]
pub fn group(board: TextBoard<'_>, group: &mut [u64]) -> Option<usize> {
    let Scan { len, shot, stride, .. } = *board.scan;
    let (text, stride) = (&board.text[..len], stride as isize);
    let colour = Some(text[shot]).filter(u8::is_ascii_lowercase)?;
    let (mut queue, mut count, mut head) = ([shot; MAX_CELLS], 1, 0);
    group[shot / 64] = 1 << (shot % 64);
    while let Some(&cell) = queue[..count].get(head) {
        for step in [-stride - 1, -stride, -1, 1, stride, stride + 1] {
            let next = cell.wrapping_add_signed(step);
            if text.get(next) == Some(&colour) && group[next / 64] >> (next % 64) & 1 == 0 {
                group[next / 64] |= 1 << (next % 64);
                *queue.get_mut(count)? = next;
                count += 1;
            }
        }
        head += 1;
    }
    Some(count)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::testing::{Method, Vec, methods_for, samples};

    #[test]
    fn finds_the_oracles_group_unless_it_is_large() {
        let mut found = Vec::new();
        for sample in samples(600, 1..=12, 2..=70) {
            let (expected, mut words) = (sample.field.group(sample.shot), [0; 16]);
            let size = group(sample.board(), &mut words);
            assert_eq!(size, Some(expected.len()).filter(|size| (1..=MAX_CELLS).contains(size)));
            if size.is_some() {
                sample.assert_holds(&words, &expected);
            }
            found.extend(size);
        }
        assert!(found.len() > 100 && found.contains(&MAX_CELLS), "{found:?}");
    }

    #[test]
    fn takes_a_small_group_on_a_large_board() {
        let no_two_alike = |row: usize, col: usize| b"abc"[(col + 2 * (row % 2)) % 3];
        assert_eq!(methods_for((100, 100), (50, 50), no_two_alike)[1..], [Method::TextBfs]);
    }
}

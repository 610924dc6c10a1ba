//! Telling a grid from a file of our own formats that has a fault.

use super::Options;
use super::table::is_integer;
use super::text::is_separator;
use crate::read::LevelFile;
use crate::read::{self, Format};

/// Whether to look for grids in `bytes`, which were read as `file`.
pub fn is_grid(file: &LevelFile, bytes: &[u8], options: &Options) -> bool {
    let has_fault = file.fault().is_some();
    let levels = file.pack.levels.len();
    let mut lines = bytes.split(|byte| b"\r\n".contains(byte));
    match file.format {
        Format::Grid => true,
        Format::Pack => has_fault && (options.at.is_some() || !read::is_pack(bytes)),
        Format::Boards => levels == 0 && !lines.flat_map(str::from_utf8).any(read::is_header),
        Format::Contest => levels == 0 && !is_damaged_case(bytes),
        // With no `-`, its `0` may well mean empty.
        Format::FrozenBubble => has_fault && levels < 2 || !lines.any(is_level_row_with_gap),
    }
}

/// Whether it starts with a header of the contest problem, or nearly, over a row of its letters.
/// As a grid, its `E` would be a colour.
fn is_damaged_case(bytes: &[u8]) -> bool {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(256)]);
    let mut words = head.trim_start_matches('\u{feff}').split_whitespace().peekable();
    let numbers = std::iter::from_fn(|| words.next_if(|word| is_integer(word))).count();
    let is_row =
        |word: &str| word.len() > 1 && word.bytes().all(|it| it.is_ascii_lowercase() || it == b'E');
    (4..=5).contains(&numbers) && words.next().is_some_and(is_row)
}

/// Whether it is a row of Frozen Bubble's cells, at least one of which is `-`.
fn is_level_row_with_gap(line: &[u8]) -> bool {
    let cells = || line.iter().filter(|&&byte| !is_separator(byte.into()) && byte != b'"');
    (7..=8).contains(&cells().count())
        && cells().all(|cell| matches!(cell, b'0'..=b'9' | b'-'))
        && cells().any(|&cell| cell == b'-')
}

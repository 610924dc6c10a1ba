//! Writing Frozen Bubble's level files.

use std::fmt::{self, Display};

use bubble_core::{Board, Layout, Pos};

use super::{Level, rules};

/// The rows of each of the game's own levels.
const ROWS: usize = 10;
const COLOURS: &[u8; 8] = b"01234567";

/// Why a level cannot go into a Frozen Bubble file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Misfit {
    /// Which level, from 1.
    pub number: usize,
    /// Words that can follow "level 3".
    pub reason: &'static str,
}

impl Display for Misfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "level {} {}", self.number, self.reason)
    }
}

impl std::error::Error for Misfit {}

/// A valid Frozen Bubble file of `levels`. It has no room for names or the user's keys. A colour
/// other than `0` to `7` gets the lowest of those that its level does not use.
///
/// # Errors
/// The first level that the game could not play as it is.
pub fn frozen_bubble_file(levels: &[Level]) -> Result<String, Misfit> {
    frozen_bubble_misfit(levels).map_or(Ok(()), Err)?;
    Ok(levels.iter().map(text_of).collect::<Vec<_>>().join("\n"))
}

/// The first level that the game could not play as it is.
pub(crate) fn frozen_bubble_misfit(levels: &[Level]) -> Option<Misfit> {
    let misfit = |(level, number)| Some(Misfit { number, reason: misfit_reason(level)? });
    levels.iter().zip(1..).find_map(misfit)
}

fn misfit_reason(level: &Level) -> Option<&'static str> {
    Some(if level.grid() != Board::<12, 8>::new(Layout::Alternating).grid() {
        "has a field other than Frozen Bubble's, which is 12x8 alternating"
    } else if rules::changed(&level.rules).any(|(key, value)| key != "pressure_every" || value != 0)
    {
        // An imported grid has no pressure only because its file says nothing about it.
        "has rules other than Frozen Bubble's"
    } else if level.used_rows() > ROWS {
        "has bubbles below row 10"
    } else if level.used_rows() == 0 {
        "has no bubble"
    } else if level.colours().len() > COLOURS.len() {
        "has more than 8 colours"
    } else if !level.board().floating().is_empty() {
        "has floating bubbles"
    } else {
        return None;
    })
}

fn text_of(level: &Level) -> String {
    let (grid, used) = (level.grid(), level.colours());
    let others = used.iter().filter(|colour| !COLOURS.contains(colour));
    let renamed: Vec<_> = others.zip(COLOURS.iter().filter(|free| !used.contains(free))).collect();
    let digit =
        |colour| renamed.iter().find(|pair| *pair.0 == colour).map_or(colour, |pair| *pair.1);

    let mut text = String::new();
    for row in 0..ROWS {
        let mut gap = if grid.is_indented(row) { "  " } else { "" };
        for col in 0..grid.row_len(row) {
            text += gap;
            text.push(level.get(Pos::new(row, col)).map_or(b'-', digit).into());
            gap = "   ";
        }
        text.push('\n');
    }
    text
}

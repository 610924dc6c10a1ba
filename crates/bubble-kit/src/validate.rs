//! Checks that a level which has been read can be played and won.
//!
//! `validate`, `rate` and the page all call [`flaws`], so they agree on which levels are valid.

use std::fmt::{self, Display};

use bubble_core::{Grid, Pos, Pressure};

use crate::Level;
use crate::wording::counted;

/// A reason why a level is not valid. [`Display`] writes the error message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// The board is empty.
    NoBubble,
    /// Every bubble is a stone, so there is no colour to deal.
    OnlyStones,
    /// These bubbles are not connected to the top row.
    Floating(Vec<Pos>),
    /// These bubbles must be cleared, but stones that can never drop keep every shot from them.
    Sealed(Vec<Pos>),
}

impl Flaw {
    /// The cells concerned, in reading order. There are none if the flaw is in the whole level.
    pub fn cells(&self) -> &[Pos] {
        match self {
            Self::Floating(cells) | Self::Sealed(cells) => cells,
            _ => &[],
        }
    }

    /// A few words that can follow "the level has", such as "2 floating bubbles".
    pub fn summary(&self) -> String {
        match self {
            Self::NoBubble => "no bubble".into(),
            Self::OnlyStones => "only stones".into(),
            Self::Floating(cells) => counted(cells.len(), "floating bubble"),
            Self::Sealed(cells) => counted(cells.len(), "bubble") + " sealed in by stones",
        }
    }

    /// How to fix the level.
    pub const fn help(&self) -> &'static str {
        match self {
            Self::NoBubble | Self::OnlyStones => {
                "the game has no colour to deal, and stops; add a bubble or remove the level"
            }
            Self::Floating(_) => {
                "every bubble must be connected to the top row; `bubble-cli render` shows which are not"
            }
            Self::Sealed(_) => {
                "stones that are joined to the top row never drop, so the level cannot be won; \
                 leave a gap between them"
            }
        }
    }
}

impl Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let summary = self.summary();
        match self.cells().first() {
            Some(Pos { row, col }) => {
                write!(f, "{summary}, starting at row {}, column {}", row + 1, col + 1)
            }
            None => write!(f, "the level has {summary}"),
        }
    }
}

/// Every reason why `level` is not valid under its own rules. A valid level has none.
///
/// No search is made, so a valid level may still be too hard to win.
pub fn flaws(level: &Level) -> Vec<Flaw> {
    let rules = &level.rules;
    if level.used_rows() == 0 {
        return vec![Flaw::NoBubble];
    }
    let mut flaws = Vec::new();
    if level.iter().all(|(_, colour)| rules.is_stone(colour)) {
        flaws.push(Flaw::OnlyStones);
    }
    let attached = Region::flood(level, 0, |pos| level.get(pos).is_some());
    let floating = bubbles_where(level, |pos, _| !attached.contains(pos));
    if !floating.is_empty() {
        flaws.push(Flaw::Floating(floating));
    }
    let is_permanent = permanent_bubbles(level, &attached);
    let sealed = bubbles_where(level, |pos, colour| is_permanent(pos) && !rules.is_stone(colour));
    if !sealed.is_empty() {
        flaws.push(Flaw::Sealed(sealed));
    }
    flaws
}

fn bubbles_where(level: &Level, is_wanted: impl Fn(Pos, u8) -> bool) -> Vec<Pos> {
    level.iter().filter(|&(pos, colour)| is_wanted(pos, colour)).map(|(pos, _)| pos).collect()
}

/// Returns a test for the bubbles that can never pop or drop: the stones that are joined to the top
/// row through other stones, and the `attached` bubbles that those stones wall off from the cannon.
fn permanent_bubbles(level: &Level, attached: &Region) -> impl Fn(Pos) -> bool {
    let rules = &level.rules;
    // A new row comes between the stones and the ceiling, after which any stone can drop.
    let has_new_rows = rules.pressure == Pressure::NewRow && rules.pressure_every > 0;
    let reachable = (!has_new_rows && !rules.stones.is_empty()).then(|| {
        let is_stone = |pos| level.get(pos).is_some_and(|colour| rules.is_stone(colour));
        let fixed_stones = Region::flood(level, 0, is_stone);
        Region::flood(level, level.used_rows(), |pos| !fixed_stones.contains(pos))
    });
    move |pos| attached.contains(pos) && reachable.as_ref().is_some_and(|open| !open.contains(pos))
}

/// A connected set of cells, which unlike a board's floods may include empty cells.
struct Region {
    grid: Grid,
    cells: Vec<bool>,
}

impl Region {
    /// The cells that can be reached from `row` through cells that are `passable`. The flood stops
    /// one row below the lowest bubble, so its cost does not depend on the empty rows of the field.
    fn flood(level: &Level, row: usize, passable: impl Fn(Pos) -> bool) -> Self {
        let grid = level.grid().with_spare_row();
        let mut cells = vec![false; (level.used_rows() + 1) * grid.cols()];
        let mut pending: Vec<_> = (0..grid.row_len(row)).map(|col| Pos::new(row, col)).collect();
        while let Some(pos) = pending.pop() {
            if let Some(is_in @ false) = cells.get_mut(pos.row * grid.cols() + pos.col)
                && passable(pos)
            {
                *is_in = true;
                pending.extend(grid.neighbours(pos));
            }
        }
        Self { grid, cells }
    }

    fn contains(&self, pos: Pos) -> bool {
        self.cells[pos.row * self.grid.cols() + pos.col]
    }
}

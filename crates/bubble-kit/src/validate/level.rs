//! Checks that a level which has been read can be played and won.
//!
//! `validate`, `rate` and the page all call [`flaws`], so they agree on which levels are valid.

use bubble_core::{ColourSet, Deal, Grid, Pos, Rules};

use super::Flaw;
use crate::Level;

/// Every reason why `level` is not valid under its own rules. A valid level has none.
///
/// No search is made, so a valid level may still be too hard to win.
pub fn flaws(level: &Level) -> Vec<Flaw> {
    let rules = &level.rules;
    if level.used_rows() == 0 {
        return vec![Flaw::NoBubble];
    }
    let attached = Region::flood(level, 0, |pos| level.get(pos).is_some());
    let floating = bubbles_where(level, |pos, _| !attached.contains(pos));
    let is_permanent = permanent_bubbles(level, &attached);
    let flaws = [
        colour_flaw(level),
        (!floating.is_empty()).then_some(Flaw::Floating(floating)),
        if rules.has_goal() { goal_flaw(level, is_permanent) } else { sealed(level, is_permanent) },
        Flaw::of_rules(rules),
        has_blank_screen(rules, level.grid()).then_some(Flaw::BlankScreen),
    ];
    flaws.into_iter().flatten().collect()
}

fn colour_flaw(level: &Level) -> Option<Flaw> {
    let rules = &level.rules;
    let has_random_cells = level.iter().any(|(_, colour)| rules.random.contains(colour));
    if !has_random_cells && level.iter().all(|(_, colour)| rules.is_stone(colour)) {
        return Some(Flaw::OnlyStones);
    }
    let needs_palette = has_random_cells || rules.deal == Deal::Palette;
    (needs_palette && rules.palette_for(&level.board()).is_empty()).then_some(Flaw::NoPalette)
}

fn sealed(level: &Level, is_permanent: impl Fn(Pos) -> bool) -> Option<Flaw> {
    let cells = bubbles_where(level, |pos, colour| is_permanent(pos) && !is_stone(level, colour));
    let solid = solid_colours(level);
    let (undealt, sealed): (Vec<_>, _) = cells
        .into_iter()
        .partition(|&pos| level.get(pos).is_some_and(|colour| solid.contains(colour)));
    if undealt.is_empty() {
        (!sealed.is_empty()).then_some(Flaw::Sealed(sealed))
    } else {
        Some(Flaw::NeverDealt(undealt))
    }
}

fn goal_flaw(level: &Level, is_permanent: impl Fn(Pos) -> bool) -> Option<Flaw> {
    let (rules, grid, board) = (&level.rules, level.grid(), level.board());
    // A random cell never keeps its own colour, but it may get one that has to be collected.
    let collected = rules.goal_collect - rules.random;
    let may_get_collected = !(rules.palette_for(&board) & collected).is_empty();
    let wanted = if may_get_collected { collected | rules.random } else { collected };
    let on_board: ColourSet = board.colours().collect();
    if rules.remaining(&board).to_open == 0 && (on_board & wanted).is_empty() {
        return Some(Flaw::GoalMet);
    }

    // New rows make the top row long and short in turn.
    let top_row_len = if rules.has_new_rows() { grid.cols() } else { grid.row_len(0) };
    let Some(may_stay) = top_row_len.checked_sub(rules.goal_top_row) else {
        return Some(Flaw::GoalUnreachable(Vec::new()));
    };
    let stays_in_top_row = bubbles_where(level, |pos, _| pos.row == 0 && is_permanent(pos));
    let is_top_row_blocked = stays_in_top_row.len() > may_stay;
    let obstacles = bubbles_where(level, |pos, colour| {
        is_permanent(pos) && (collected.contains(colour) || is_top_row_blocked && pos.row == 0)
    });
    (!obstacles.is_empty()).then_some(Flaw::GoalUnreachable(obstacles))
}

/// Whether the gap alone fills the screen once the field has scrolled up far enough.
pub(crate) fn has_blank_screen(rules: &Rules, grid: Grid) -> bool {
    (1..=rules.scroll_gap).contains(&rules.visible_rows) && rules.visible_rows < grid.rows()
}

/// Whether a cell of this colour is a stone once the game has started.
fn is_stone(level: &Level, colour: u8) -> bool {
    level.rules.is_stone(colour) && !level.rules.random.contains(colour)
}

fn bubbles_where(level: &Level, is_wanted: impl Fn(Pos, u8) -> bool) -> Vec<Pos> {
    level.iter().filter(|&(pos, colour)| is_wanted(pos, colour)).map(|(pos, _)| pos).collect()
}

/// Returns a test for the `attached` bubbles that can never pop or drop.
///
/// It assumes the best: that every bubble pops if it can be dealt and nothing solid walls it off from
/// the cannon. That may drop some walls, so it repeats until nothing more can go.
fn permanent_bubbles(level: &Level, attached: &Region) -> impl Fn(Pos) -> bool + use<> {
    let solid = solid_colours(level);
    // A new row comes between the bubbles and the ceiling, after which any of them can drop.
    let mut left = (!level.rules.has_new_rows() && !solid.is_empty()).then(|| attached.clone());
    while let Some(before) = &left {
        let is_wall = |pos| {
            before.contains(pos) && level.get(pos).is_some_and(|colour| solid.contains(colour))
        };
        let reachable = Region::flood(level, level.used_rows(), |pos| !is_wall(pos));
        let after = Region::flood(level, 0, |pos| before.contains(pos) && !reachable.contains(pos));
        if after == *before {
            break;
        }
        left = Some(after);
    }
    move |pos| left.as_ref().is_some_and(|left| left.contains(pos))
}

/// The colours on the board that never pop: stones, and any that the palette does not deal.
fn solid_colours(level: &Level) -> ColourSet {
    let rules = &level.rules;
    let palette = (rules.deal == Deal::Palette).then(|| rules.palette_for(&level.board()));
    let is_undealt = |colour| {
        rules.is_ordinary(colour)
            && palette.is_some_and(|it| !it.is_empty() && !it.contains(colour))
    };
    let colours = level.iter().map(|(_, colour)| colour);
    colours.filter(|&colour| is_stone(level, colour) || is_undealt(colour)).collect()
}

/// A connected set of cells, which unlike a board's floods may include empty cells.
#[derive(Clone, PartialEq)]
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

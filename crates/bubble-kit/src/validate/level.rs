//! Checks that a level which has been read can be played and won.
//!
//! `validate`, `rate` and the page all call [`flaws`], so they agree on which levels are valid.

use bubble_core::{Deal, Grid, Matches, Pos, Role, Rules};

use super::Flaw;
use super::permanent::{Permanent, attached, permanent};
use crate::Level;

/// Every reason why `level` is not valid under its own rules. A valid level has none.
///
/// No search is made, so a valid level may still be too hard to win.
pub fn flaws(level: &Level) -> Vec<Flaw> {
    let rules = &level.rules;
    if level.used_rows() == 0 {
        return vec![Flaw::NoBubble];
    }
    let held = attached(level, |_| true);
    let floating = bubbles_where(level, |pos, _| !held.contains(pos));
    let permanent = permanent(level, held);
    let blocked =
        if rules.has_goal() { goal_flaw(level, &permanent) } else { sealed(rules, &permanent) };
    let is_never_dealt = matches!(blocked, Some(Flaw::NeverDealt(_)));
    let flaws = [
        colour_flaw(level),
        Flaw::Floating(floating).if_any_cell(),
        blocked,
        Flaw::OutsidePalette(bubbles_where(level, |_, cell| !fits_palette(rules, cell)))
            .if_any_cell()
            .filter(|_| !is_never_dealt),
        bad_special(rules),
        Flaw::of_rules(rules),
        has_blank_screen(rules, level.grid()).then_some(Flaw::BlankScreen),
    ];
    flaws.into_iter().flatten().collect()
}

fn colour_flaw(level: &Level) -> Option<Flaw> {
    let rules = &level.rules;
    let has = |is_wanted: &dyn Fn(u8) -> bool| level.iter().any(|(_, colour)| is_wanted(colour));
    let has_random_cells = has(&|colour| rules.random.contains(colour));
    // With a goal to meet and a palette to deal from, specials alone make a level.
    let needs_no_colour = rules.has_goal()
        && rules.deal == Deal::Palette
        && has(&|colour| rules.specials.contains(colour));
    if !(has_random_cells || needs_no_colour || has(&|colour| rules.must_clear(colour))) {
        return Some(Flaw::OnlyStones);
    }
    let needs_palette = has_random_cells || rules.deal == Deal::Palette;
    (needs_palette && rules.palette_for(&level.board()).is_empty()).then_some(Flaw::NoPalette)
}

/// Whether every ordinary colour that `cell` has or hides is in the palette or the goal. Anything fits
/// if the rules declare no palette.
pub(crate) fn fits_palette(rules: &Rules, cell: u8) -> bool {
    let is_declared = |colour| {
        !rules.is_ordinary(colour)
            || rules.palette.contains(colour)
            || rules.goal_collect.contains(colour)
    };
    rules.palette.is_empty()
        || is_declared(cell) && rules.hidden_colours(cell).iter().all(is_declared)
}

/// The first special that the other rules contradict.
pub(crate) fn bad_special(rules: &Rules) -> Option<Flaw> {
    let mut specials = rules.specials.iter();
    let (colour, _) = specials.find(|&(colour, special)| {
        let names =
            |mark| special.becomes == Some(mark) || special.matches == Matches::Colour(mark);
        rules.role(colour) != Role::Special(special) || rules.random.iter().any(names)
    })?;
    Some(Flaw::BadSpecial(colour))
}

fn sealed(rules: &Rules, permanent: &[Permanent]) -> Option<Flaw> {
    let cells = |is_wanted: &dyn Fn(&Permanent) -> bool| {
        cells_of(permanent, |bubble| rules.must_clear(bubble.colour) && is_wanted(bubble))
    };
    // A shot can reach these bubbles, so the fault is their own.
    let undealt = cells(&|bubble| bubble.is_exposed && rules.is_ordinary(bubble.colour));
    let found = [
        Flaw::NeverDealt(undealt),
        Flaw::NeverUncovered(cells(&|bubble| bubble.is_exposed)),
        Flaw::Sealed(cells(&|_| true)),
    ];
    found.into_iter().find_map(Flaw::if_any_cell)
}

fn goal_flaw(level: &Level, permanent: &[Permanent]) -> Option<Flaw> {
    let (rules, grid, board) = (&level.rules, level.grid(), level.board());
    // A random cell never keeps its own colour, but it may get one that has to be collected.
    let is_collected = |colour| rules.is_target(colour) && !rules.random.contains(colour);
    let may_get_collected = rules.palette_for(&board).iter().any(is_collected);
    let is_wanted =
        |colour| is_collected(colour) || may_get_collected && rules.random.contains(colour);
    if rules.remaining(&board).to_open == 0 && !board.colours().any(is_wanted) {
        return Some(Flaw::GoalMet);
    }

    // New rows make the top row long and short in turn.
    let top_row_len = if rules.has_new_rows() { grid.cols() } else { grid.row_len(0) };
    let Some(may_stay) = top_row_len.checked_sub(rules.goal_top_row) else {
        return Some(Flaw::GoalUnreachable(Vec::new()));
    };
    let is_top_row_blocked = cells_of(permanent, |bubble| bubble.pos.row == 0).len() > may_stay;
    let obstacles = cells_of(permanent, |&Permanent { pos, colour, .. }| {
        is_collected(colour) && level.get(pos).is_some_and(is_collected)
            || is_top_row_blocked && pos.row == 0
    });
    Flaw::GoalUnreachable(obstacles).if_any_cell()
}

/// Whether the gap alone fills the screen once the field has scrolled up far enough.
pub(crate) fn has_blank_screen(rules: &Rules, grid: Grid) -> bool {
    (1..=rules.scroll_gap).contains(&rules.visible_rows) && rules.visible_rows < grid.rows()
}

fn cells_of(bubbles: &[Permanent], is_wanted: impl Fn(&Permanent) -> bool) -> Vec<Pos> {
    bubbles.iter().filter(|bubble| is_wanted(bubble)).map(|bubble| bubble.pos).collect()
}

fn bubbles_where(level: &Level, is_wanted: impl Fn(Pos, u8) -> bool) -> Vec<Pos> {
    level.iter().filter(|&(pos, colour)| is_wanted(pos, colour)).map(|(pos, _)| pos).collect()
}

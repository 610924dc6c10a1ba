//! Draws sketches: levels that look designed, but that no bot has played yet.
//!
//! A sketch starts as an outline, which is then coloured, and given stones and captives.

mod canvas;
mod captives;
mod colours;
mod hanging;
mod knobs;
mod motifs;
mod outline;
mod paint;
mod stamps;
mod stones;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use bubble_core::{ColourSet, Pos, Rules};
use canvas::Canvas;
use colours::ColourScheme;
pub use colours::available_colours;
pub use knobs::{Knobs, THEMES};
use outline::Outline;
pub use outline::section_rows;

use super::PackSpec;
use super::groups::{Visited, groups};
use crate::{Level, validate};

/// Draws a valid level, named after its subject. Returns `None` if the random choices gave a poor
/// outline, too few colours or a trivial goal.
pub fn sketch(spec: &PackSpec, knobs: &mut Knobs) -> Option<Level> {
    let rules = &spec.rules;
    let mut level = Level::from_fn(spec.grid, |_| None).ok()?;
    let outline = Outline::draw(spec, knobs)?;
    let scheme = ColourScheme::choose(spec, outline.sections.len(), knobs);
    for (first_row, canvas) in &outline.sections {
        let is_top = *first_row == 0;
        let cells = fill(canvas, is_top, rules, &scheme, knobs);
        let rows = canvas.used_rows();
        for pos in canvas.grid.cells().take_while(|pos| pos.row < rows) {
            let colour = canvas.index(canvas.hex(pos)).and_then(|index| cells[index]);
            level.set(Pos::new(first_row + pos.row, pos.col), colour).ok()?;
        }
        // Something to collect in the top section makes the player climb the whole level.
        if is_top && !shows_any(&level, rules.goal_collect - rules.random) {
            return None;
        }
    }
    level.name = Some(outline.subject.into());
    level.rules = *rules;

    let is_acceptable = spec.colours.contains(&level.colours().len())
        && shows_any(&level, rules.random)
        // A very low field has no room for stones.
        && (shows_any(&level, obstacle_colours(rules)) || spec.grid.rows() < 4)
        && validate::flaws(&level).is_empty()
        && (knobs.is_very_easy() || !one_pop_collects_everything(&level));
    is_acceptable.then_some(level)
}

/// Returns the colour of each of a section's cells, by its [index](Canvas::index).
fn fill(
    canvas: &Canvas,
    is_top: bool,
    rules: &Rules,
    scheme: &ColourScheme,
    knobs: &mut Knobs,
) -> Vec<Option<u8>> {
    let mut cells = paint::paint(canvas, &scheme.palette, scheme.count, knobs);
    let mut put = |cell, colour| {
        if let Some(index) = canvas.index(cell) {
            cells[index] = Some(colour);
        }
    };
    if let Some(stone) = knobs.pick(obstacle_colours(rules).iter()) {
        stones::place(canvas, knobs).into_iter().for_each(|cell| put(cell, stone));
    }
    if let Some(captive) = knobs.pick(captive_colours(rules).iter()) {
        captives::place(canvas, is_top, knobs).into_iter().for_each(|cell| put(cell, captive));
    }
    cells
}

/// The stones that are only in the way.
fn obstacle_colours(rules: &Rules) -> ColourSet {
    rules.stones - rules.goal_collect - rules.random
}

/// The stones that the player has to drop.
fn captive_colours(rules: &Rules) -> ColourSet {
    (rules.stones & rules.goal_collect) - rules.random
}

/// Whether `level` has a bubble of one of the `wanted` colours, if any is wanted.
fn shows_any(level: &Level, wanted: ColourSet) -> bool {
    wanted.is_empty() || level.iter().any(|(_, colour)| wanted.contains(colour))
}

/// Whether popping one group would pop or drop every bubble that has to be collected.
fn one_pop_collects_everything(level: &Level) -> bool {
    let (grid, wanted) = (level.grid(), level.rules.goal_collect);
    let leaves_nothing = |group: &Vec<Pos>| {
        let mut seen = Visited::new(level);
        group.iter().for_each(|&pos| _ = seen.insert(pos));
        // Breadth first, because the highest bubble to collect is usually near the ceiling.
        let mut queue: VecDeque<Pos> = (0..grid.cols()).map(|col| Pos::new(0, col)).collect();
        while let Some(pos) = queue.pop_front() {
            let Some(colour) = level.get(pos).filter(|_| seen.insert(pos)) else { continue };
            if wanted.contains(colour) {
                return false;
            }
            queue.extend(grid.neighbours(pos));
        }
        true
    };
    !wanted.is_empty() && groups(level, 0..level.used_rows()).iter().any(leaves_nothing)
}

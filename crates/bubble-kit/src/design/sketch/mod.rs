//! Draws sketches: levels that look designed, but that no bot has played yet.
//!
//! A sketch starts as an outline, which is then coloured, and given stones and specials.

mod canvas;
mod captives;
mod colours;
mod hanging;
mod knobs;
mod motifs;
mod orders;
mod outline;
mod paint;
mod place;
mod stamps;
mod stones;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use bubble_core::{ColourSet, Pos};
use colours::ColourScheme;
pub use colours::available_colours;
pub use knobs::{Knobs, THEMES};
use outline::Outline;
pub use outline::section_rows;
use stones::Sites;

use super::PackSpec;
use super::groups::{Visited, groups};
use crate::{Level, validate};

/// Draws a valid level, named after its subject. Returns `None` if the random choices gave a poor
/// outline, too few colours or a trivial goal.
pub fn sketch(spec: &PackSpec, knobs: &mut Knobs) -> Option<Level> {
    let rules = &spec.rules;
    let mut level = Level::from_fn(spec.grid, |_| None).ok()?;
    let outline = Outline::draw(spec, knobs)?;
    let sites = Sites::choose(&outline, rules, knobs);
    let orders = orders::choose(spec, &outline, &sites, knobs);
    let kinds = orders.iter().flat_map(|order| &order.kinds);
    let hidden = kinds.flat_map(|&kind| rules.hidden_colours(kind).iter()).collect();
    let scheme = ColourScheme::choose(spec, hidden, outline.sections.len(), knobs);
    for (first_row, canvas) in &outline.sections {
        let cells = paint::paint(canvas, &scheme.palette, scheme.count, knobs);
        let rows = canvas.used_rows();
        for pos in canvas.grid.cells().take_while(|pos| pos.row < rows) {
            let colour = canvas.index(canvas.hex(pos)).and_then(|index| cells[index]);
            level.set(Pos::new(first_row + pos.row, pos.col), colour).ok()?;
        }
    }
    level.name = Some(outline.subject.into());
    level.rules = *rules;
    orders.iter().try_for_each(|order| place::place(&mut level, order, &sites, knobs))?;

    // Something to collect in the top section makes the player climb the whole level.
    let top_rows = outline.sections.first()?.1.used_rows();
    let shows_any = |wanted: ColourSet, rows: usize| {
        let mut cells = level.iter().take_while(|(pos, _)| pos.row < rows);
        wanted.is_empty() || cells.any(|(_, colour)| wanted.contains(colour))
    };
    let is_acceptable = shows_any(rules.goal_collect - rules.random, top_rows)
        && shows_any(rules.random, usize::MAX)
        && spec.colours.contains(&level.colours().len())
        && validate::flaws(&level).is_empty()
        && (knobs.is_very_easy() || !one_pop_collects_everything(&level));
    is_acceptable.then_some(level)
}

/// Whether popping one group would pop or drop every bubble that has to be collected.
fn one_pop_collects_everything(level: &Level) -> bool {
    let (grid, rules) = (level.grid(), &level.rules);
    let leaves_nothing = |group: &Vec<Pos>| {
        let mut seen = Visited::new(level);
        group.iter().for_each(|&pos| _ = seen.insert(pos));
        // Breadth first, because the highest bubble to collect is usually near the ceiling.
        let mut queue: VecDeque<Pos> = (0..grid.cols()).map(|col| Pos::new(0, col)).collect();
        while let Some(pos) = queue.pop_front() {
            let Some(colour) = level.get(pos).filter(|_| seen.insert(pos)) else { continue };
            if rules.is_target(colour) {
                return false;
            }
            queue.extend(grid.neighbours(pos));
        }
        true
    };
    !rules.goal_collect.is_empty() && groups(level, 0..level.used_rows()).iter().any(leaves_nothing)
}

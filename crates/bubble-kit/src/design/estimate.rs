//! Estimates a level's median from its groups, at about a thousandth of the cost of a rating.

use std::ops::Range;

use bubble_core::Pos;

use super::groups::groups;
use super::sketch::section_rows;
use crate::Level;

/// Estimates the expert's median, typically to within a third under the default rules. The search
/// corrects the scale for other rules and bots.
///
/// A player can aim only at the screen, so a deep level is estimated one section at a time.
pub fn estimate_median(level: &Level) -> f64 {
    let rows = level.used_rows();
    let step = section_rows(level.grid(), &level.rules).unwrap_or(rows).max(1);
    let sections = (0..rows).step_by(step).map(|top| top..rows.min(top + step));
    sections.map(|section| estimate_section(level, section)).sum()
}

/// Only the groups that hold on to the top of `rows` have to pop, and a single bubble takes two
/// shots. The other groups are in the way, and each colour lengthens the wait for the right one.
fn estimate_section(level: &Level, rows: Range<usize>) -> f64 {
    let is_stone = |pos| level.get(pos).is_some_and(|colour| !level.rules.must_clear(colour));
    let is_anchored = |&pos: &Pos| {
        let mut neighbours = level.grid().neighbours(pos);
        pos.row == rows.start || neighbours.any(|near| near.row == rows.start && is_stone(near))
    };
    let groups = groups(level, rows.clone());
    let anchors = groups.iter().filter(|group| group.iter().any(is_anchored));
    let shots: usize = anchors.map(|group| if group.len() == 1 { 2 } else { 1 }).sum();
    0.75 * ((shots.max(1) * groups.len() * level.colours().len()) as f64).sqrt()
}

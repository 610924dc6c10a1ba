//! Places the captives of a rescue: stones that the player has to drop.

use std::cmp::Reverse;

use super::canvas::{Canvas, Hex, hex};
use super::knobs::Knobs;

/// The least distance between two captives, so that different bubbles hold each one up.
const SPACING: i32 = 3;

/// Returns the cells that become captives. They are well enclosed and far apart. A harder level has
/// more of them, and nearer the ceiling, where less of the level can be cut away above them.
/// A section below the top one gets only one captive, or a mirrored pair.
pub fn place(canvas: &Canvas, is_top: bool, knobs: &mut Knobs) -> Vec<Hex> {
    let wanted = if is_top { knobs.scaled(2, 3 + canvas.reach / 10) as usize } else { 1 };
    let highest_row = knobs.scaled(canvas.depth / 2, 1).max(1);
    let cells = canvas.filled().into_iter().map(|(cell, _)| cell);
    let mut cells = knobs.shuffled(cells.filter(|cell| cell.row >= highest_row));
    let enclosure = |cell: &Hex| {
        cell.neighbours().into_iter().filter(|&near| canvas.get(near).is_some()).count() as i32
    };
    cells.sort_by_key(|cell| Reverse(enclosure(cell) - cell.row));

    let mut captives: Vec<Hex> = Vec::new();
    for cell in cells {
        let twin = hex(cell.row, if canvas.is_mirrored { -cell.x } else { cell.x });
        let mut others = captives.iter().copied().chain((twin != cell).then_some(twin));
        if captives.len() < wanted && others.all(|other| cell.distance(other) >= SPACING) {
            captives.push(cell);
            captives.extend((twin != cell).then_some(twin));
        }
    }
    captives
}

//! The groups of a level: sets of touching bubbles of one colour, which pop together.

use std::ops::Range;

use bubble_core::Pos;

use crate::Level;

/// Returns the groups within `rows`. A random cell or a cover is a group of its own, and stones and
/// other specials are in none.
pub fn groups(level: &Level, rows: Range<usize>) -> Vec<Vec<Pos>> {
    let (grid, rules) = (level.grid(), &level.rules);
    let mut seen = Visited::new(level);
    let mut groups = Vec::new();
    for (start, colour) in level.iter().filter(|(pos, _)| rows.contains(&pos.row)) {
        let is_ordinary = rules.is_ordinary(colour);
        if !is_ordinary && rules.must_clear(colour) {
            groups.push(vec![start]);
        } else if is_ordinary && seen.insert(start) {
            let (mut group, mut frontier) = (Vec::new(), vec![start]);
            while let Some(pos) = frontier.pop() {
                group.push(pos);
                frontier.extend(grid.neighbours(pos).filter(|&near| {
                    rows.contains(&near.row) && level.get(near) == Some(colour) && seen.insert(near)
                }));
            }
            groups.push(group);
        }
    }
    groups
}

/// The bubbles of a level that a search has visited.
pub struct Visited {
    cols: usize,
    cells: Vec<bool>,
}

impl Visited {
    pub fn new(level: &Level) -> Self {
        let cols = level.grid().cols();
        Self { cols, cells: vec![false; level.used_rows() * cols] }
    }

    /// Marks the bubble at `pos`, and returns whether it was unmarked.
    pub fn insert(&mut self, pos: Pos) -> bool {
        !std::mem::replace(&mut self.cells[pos.row * self.cols + pos.col], true)
    }
}

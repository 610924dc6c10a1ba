//! Shapes that fill an area.

use std::cmp::Reverse;

use bubble_core::Pos;

use super::CaseBuilder;

impl CaseBuilder<'_> {
    pub(super) fn random(&mut self) -> Pos {
        let percent = self.rng.within(55..=100);
        let last_colour = self.rng.within(1..=4);
        self.scatter(0, percent, 0..=last_colour);
        let held = self.held();
        self.best_sampled_shot(&Vec::from_iter(held))
    }

    pub(super) fn game(&mut self) -> Pos {
        let rows = self.grid.rows();
        let colours = self.rng.within(3..=6);
        let mut depth = self.rng.within(rows.div_ceil(2)..=rows);
        for col in 0..self.grid.cols() {
            depth = (depth + self.rng.below(3)).clamp(3, rows + 1) - 1;
            for pos in (0..depth).map(|row| Pos::new(row, col)) {
                let beside = self.pick_cell(self.grid.neighbours(pos));
                let copied = self.board.get(beside).filter(|_| self.rng.percent(80));
                let colour = copied.map_or_else(|| self.rng.below(colours), usize::from);
                if self.rng.percent(85) {
                    self.paint(pos, colour);
                }
            }
        }
        let held = self.held();
        let is_lowest =
            |pos: &Pos| (pos.row + 1..rows).all(|row| !held.contains(Pos::new(row, pos.col)));
        self.best_sampled_shot(&held.iter().filter(is_lowest).collect::<Vec<_>>())
    }

    pub(super) fn mono(&mut self) -> Pos {
        self.scatter(0, 100, 0..=0);
        self.pick_cell(self.grid.cells())
    }

    pub(super) fn rainbow(&mut self) -> Pos {
        let shot = self.grow_group(3);
        let mut others: Vec<Pos> =
            self.grid.cells().filter(|&pos| self.board.get(pos).is_none()).collect();
        self.rng.shuffle(&mut others);
        for (index, pos) in others.into_iter().enumerate() {
            self.paint(pos, (index + 1) % 26);
        }
        shot
    }

    pub(super) fn exact_group(&mut self, size: usize) -> Pos {
        let shot = self.grow_group(size);
        let group = self.board.bubbles();
        // A column up to the top row keeps the group from floating.
        let col = shot.col.min(self.grid.cols() - 2);
        for pos in (0..shot.row).map(|row| Pos::new(row, col)) {
            if !group.contains(pos) {
                self.paint(pos, 1);
            }
        }
        let percent = self.rng.within(35..=90);
        self.scatter(0, percent, 0..=2);
        for pos in group.iter().flat_map(|pos| self.grid.neighbours(pos)).collect::<Vec<_>>() {
            if !group.contains(pos) && self.board.get(pos) == Some(0) {
                self.paint(pos, 1);
            }
        }
        shot
    }

    pub(super) fn thread(&mut self) -> Pos {
        let (rows, cols) = (self.grid.rows(), self.grid.cols());
        let length = self.rng.within(3..=(rows / 3).max(3));
        let col = self.rng.below(cols - 1);
        (0..cols).for_each(|col| self.paint(Pos::new(0, col), 1));
        (1..=length).for_each(|row| self.paint(Pos::new(row, col), 0));
        self.paint(Pos::new(length + 1, col), 2);
        let percent = self.rng.within(80..=100);
        self.scatter(length + 1, percent, 1..=3);
        Pos::new(self.rng.within(1..=length), col)
    }

    /// Paints a connected group of colour 0 on the empty board, and returns one of its cells.
    fn grow_group(&mut self, size: usize) -> Pos {
        let grid = self.grid;
        let first = self.pick_cell(grid.cells());
        self.paint(first, 0);
        for _ in 1..size {
            let group = self.board.bubbles();
            let next = self.pick_cell(
                group
                    .iter()
                    .flat_map(|pos| grid.neighbours(pos))
                    .filter(|&pos| !group.contains(pos)),
            );
            self.paint(next, 0);
        }
        first
    }

    /// Samples four of `choices`, and returns the one that drops most, or else one that pops.
    fn best_sampled_shot(&mut self, choices: &[Pos]) -> Pos {
        let mut board = self.board.clone();
        board.remove_all(self.board.floating());
        let tries = (0..4).filter_map(|_| self.rng.pick(choices));
        let rank = |&shot: &Pos| {
            let outcome = board.outcome(shot);
            Reverse((outcome.dropped.len(), !outcome.popped.is_empty()))
        };
        tries.min_by_key(rank).unwrap_or_default()
    }
}

//! Shapes made of thin paths. One column of cells zigzags, but is connected.

use bubble_core::Pos;

use super::CaseBuilder;

impl CaseBuilder<'_> {
    pub(super) fn comb(&mut self) -> Pos {
        let (rows, cols) = (self.grid.rows(), self.grid.cols());
        for col in (0..cols).step_by(2) {
            let length = if col == 0 { rows } else { self.rng.within(rows.div_ceil(2)..=rows) };
            (0..length).for_each(|row| self.paint(Pos::new(row, col), 1 + col / 2 % 3));
        }
        let (row, col) = (self.rng.within(0..=(rows - 3) / 2), 2 * self.rng.below(cols / 2));
        (0..row).for_each(|row| self.paint(Pos::new(row, col), 1 + col / 2 % 3));
        (row..row + 3).for_each(|row| self.paint(Pos::new(row, col), 0));
        Pos::new(row, col)
    }

    pub(super) fn snake(&mut self) -> Pos {
        let (rows, cols) = (self.grid.rows(), self.grid.cols());
        let mut path = vec![Pos::new(0, 0)];
        for (turn, col) in (0..cols - 1).step_by(2).enumerate() {
            let (near, far) = if turn % 2 == 0 { (1, rows - 1) } else { (rows - 1, 1) };
            if col > 0 {
                path.push(Pos::new(near, col - 1));
            }
            path.extend(line(Pos::new(near, col), Pos::new(far, col)));
        }
        self.paint_and_cut(&path)
    }

    pub(super) fn spiral(&mut self) -> Pos {
        let (mut top, mut bottom, mut left, mut right) =
            (1, self.grid.rows() - 1, 0, self.grid.cols() - 2);
        let mut path = vec![Pos::new(0, 0)];
        while top + 2 <= bottom && left + 4 <= right {
            let corners =
                [(top, left), (bottom, left), (bottom, right), (top, right), (top, left + 2)];
            for side in corners.map(|(row, col)| Pos::new(row, col)).windows(2) {
                path.extend(line(side[0], side[1]));
            }
            path.push(Pos::new(top + 1, left + 2));
            (top, bottom, left, right) = (top + 2, bottom - 2, left + 2, right - 2);
        }
        path.dedup();
        self.paint_and_cut(&path)
    }

    /// A randomized depth-first search, which enters only cells that touch nothing else.
    pub(super) fn maze(&mut self) -> Pos {
        let grid = self.grid;
        let mut trail = vec![Pos::new(0, self.rng.below(grid.cols()))];
        self.paint(trail[0], 1);
        let mut longest = Vec::new();
        while let Some(&end) = trail.last() {
            let touching = |pos: Pos| {
                grid.neighbours(pos).filter(|&next| self.board.get(next).is_some()).count()
            };
            let is_free =
                |&pos: &Pos| pos.row > 0 && self.board.get(pos).is_none() && touching(pos) == 1;
            if let Some(next) =
                self.rng.pick(&grid.neighbours(end).filter(is_free).collect::<Vec<_>>())
            {
                self.paint(next, 1);
                trail.push(next);
            } else {
                if trail.len() > longest.len() {
                    longest.clone_from(&trail);
                }
                trail.pop();
            }
        }
        self.paint_and_cut(&longest)
    }

    /// Paints `path`. The shot is mostly on three cells of another colour, which cut it.
    fn paint_and_cut(&mut self, path: &[Pos]) -> Pos {
        path.iter().for_each(|&pos| self.paint(pos, 1));
        let start = self.rng.within(0..=path.len().saturating_sub(3));
        if self.rng.percent(75) {
            path[start..].iter().take(3).for_each(|&pos| self.paint(pos, 0));
        }
        path[start]
    }
}

/// The cells from one to another in the same row or column, both included.
fn line(from: Pos, to: Pos) -> impl Iterator<Item = Pos> {
    let towards = |from: usize, to: usize, steps: usize| {
        if from < to { to.min(from + steps) } else { from - steps.min(from - to) }
    };
    let length = from.row.abs_diff(to.row) + from.col.abs_diff(to.col);
    (0..=length).map(move |steps| {
        Pos::new(towards(from.row, to.row, steps), towards(from.col, to.col, steps))
    })
}

//! What touches what, and a flood fill with a queue.

use std::sync::LazyLock;

use crate::{Cell, Cells, Field};

/// The rows and radii from a point to those that touch it. Touching centres are two radii apart,
/// and rows are √3.
static TOUCHING: LazyLock<Vec<(isize, isize)>> = LazyLock::new(|| {
    let nearby = (-1..=1).flat_map(|dy| (-2..=2).map(move |dx| (dy, dx)));
    nearby.filter(|(dy, dx)| dx * dx + 3 * dy * dy == 4).collect()
});

impl Field {
    fn steps(&self) -> [isize; 6] {
        std::array::from_fn(|index| TOUCHING[index].0 * self.pitch() as isize + TOUCHING[index].1)
    }

    /// The bubbles that touch `cell`.
    pub fn touching(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let points = self.steps().map(|step| self.point(cell).wrapping_add_signed(step));
        points.into_iter().filter(|&point| self.points[point].is_some()).map(|p| self.cell_at(p))
    }

    fn cell_at(&self, point: usize) -> Cell {
        let row = point / self.pitch() - 1;
        (row, (point - self.point((row, 0))) / 2)
    }

    /// Erases from `points` all that `starts` reach through colours that `pass`, and lists it.
    fn erase(
        &self,
        points: &mut [Option<u8>],
        starts: impl Iterator<Item = Cell>,
        pass: impl Fn(u8) -> bool,
    ) -> Vec<usize> {
        let steps = self.steps();
        let mut erase = |&point: &usize| points[point].take_if(|colour| pass(*colour)).is_some();
        let mut erased: Vec<_> = starts.map(|cell| self.point(cell)).filter(&mut erase).collect();
        let mut done = 0;
        while let Some(&point) = erased.get(done) {
            for next in steps.map(|step| point.wrapping_add_signed(step)) {
                if erase(&next) {
                    erased.push(next);
                }
            }
            done += 1;
        }
        erased
    }

    /// The connected bubbles of `shot`'s colour.
    pub fn group(&self, shot: Cell) -> Cells {
        let Some(colour) = self.get(shot) else { return Cells::new() };
        let mut group = vec![None; self.points.len()];
        for point in self.erase(&mut self.points.clone(), [shot].into_iter(), |c| c == colour) {
            group[point] = Some(colour);
        }
        self.occupied(&group)
    }

    /// The bubbles, other than those `gone`, with no path to the top row.
    pub fn floating(&self, gone: &[Cell]) -> Cells {
        let mut left = self.points.clone();
        gone.iter().for_each(|&cell| left[self.point(cell)] = None);
        self.erase(&mut left, self.row(0), |_| true);
        self.occupied(&left)
    }

    /// What pops, and what drops.
    pub fn outcome(&self, shot: Cell) -> (Cells, Cells) {
        let group = self.group(shot);
        if group.len() >= 3 {
            let dropped = self.floating(&group);
            (group, dropped)
        } else {
            (Cells::new(), Cells::new())
        }
    }
}

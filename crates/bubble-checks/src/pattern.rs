//! Large boards from a few bytes.

use arbitrary::Arbitrary;
use bubble_oracle::{Cell, Field};
use fastrand::Rng;

/// A way to fill a field of any size.
#[derive(Arbitrary, Clone, Debug)]
pub struct Pattern {
    kind: Kind,
    seed: u16,
    colours: u8,
    holes: u8,
    /// Single cells, which let the fuzzer make small changes.
    edits: [Option<(u16, u8)>; 4],
}

#[derive(Arbitrary, Clone, Copy, Debug)]
enum Kind {
    Scatter,
    /// Each cell mostly copies the one two rows up, which makes long strands.
    Strands,
    /// Each cell mostly copies the one on its left.
    Bands,
    Maze,
}

impl Pattern {
    pub fn fill(&self, field: &mut Field) {
        let mut rng = Rng::with_seed(self.seed.into());
        let colours = [1, 2, 2, 2, 3, 3, 4, 26][usize::from(self.colours % 8)];
        let cells = field.cells();
        if let Kind::Maze = self.kind {
            grow_maze(field, &mut rng, colours);
        } else {
            for &(row, col) in &cells {
                let model = match self.kind {
                    Kind::Strands if row >= 2 => Some((row - 2, col)),
                    Kind::Bands if col >= 1 => Some((row, col - 1)),
                    _ => None,
                };
                let fresh = (rng.u8(..) >= self.holes % 160).then(|| b'a' + rng.u8(..colours));
                let copied = model.filter(|_| rng.u8(..) >= 16);
                set(
                    field,
                    (row, col),
                    copied.map_or(fresh, |cell| field.bubbles.get(&cell).copied()),
                );
            }
        }
        for &(cell, colour) in self.edits.iter().flatten() {
            set(
                field,
                cells[usize::from(cell) % cells.len()],
                (colour % 4 > 0).then_some(b'`' + colour % 4),
            );
        }
    }
}

fn set(field: &mut Field, cell: Cell, colour: Option<u8>) {
    match colour {
        Some(colour) => field.bubbles.insert(cell, colour),
        None => field.bubbles.remove(&cell),
    };
}

/// A winding tree, whose colour changes now and then.
fn grow_maze(field: &mut Field, rng: &mut Rng, colours: u8) {
    let mut path = vec![(0, 0)];
    let mut colour = b'a';
    field.bubbles.insert((0, 0), colour);
    while let Some(&(row, col)) = path.last() {
        let square = (row.max(2) - 1..field.rows.min(row + 2))
            .flat_map(|row| (col.max(1) - 1..col + 2).map(move |col| (row, col)));
        let free: Vec<Cell> = square
            .filter(|cell| cell.1 + 1 < field.cols && !field.bubbles.contains_key(cell))
            .filter(|&cell| field.touching(cell).eq([(row, col)]))
            .collect();
        let Some(next) = rng.choice(free) else {
            path.pop();
            continue;
        };
        if rng.u8(..) < 8 {
            colour = b'a' + rng.u8(..colours);
        }
        field.bubbles.insert(next, colour);
        path.push(next);
    }
}

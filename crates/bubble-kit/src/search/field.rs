//! The tables for fields of one width, at every height of the ceiling.

use std::cell::OnceCell;

use bubble_core::{Grid, Pos};

use super::arcs::{self, Arc, DEGREE, Span};
use super::bits::Bits;
use super::masks::Masks;
use super::numbering::{MAX_ARRANGED_STRIDE, Numbering};
use super::shadows;

/// A window must be this much wider than asked, since the core finds its edges a hair apart from ours.
const MARGIN: i32 = 10;

pub struct Field<B> {
    pub numbering: Numbering,
    /// The cells of the first 0, 1, 2, … rows.
    pub above: Vec<B>,
    /// The cell of each bit that stands for one.
    pub cells: Vec<Pos>,
    shape: Grid,
    min_window: i32,
    /// By the number of rows. Each is made when it is first needed.
    heights: Vec<OnceCell<Height<B>>>,
}

struct Height<B> {
    arcs: Vec<Arc>,
    /// On a larger field, masks would take longer to make than they save.
    masks: Option<Masks<B>>,
}

impl<B: Bits> Field<B> {
    /// For grids like `shape`, of as many rows as fit.
    pub fn new(shape: Grid, min_window: f64) -> Self {
        let numbering = Numbering::of(shape);
        let (mut above, mut cells) = (vec![B::EMPTY], vec![Pos::default(); B::LEN]);
        for row in (0..).take_while(|&row| bits_needed(shape, row) <= B::LEN) {
            let mut so_far = above[row];
            for pos in (0..shape.row_len(row)).map(|col| Pos::new(row, col)) {
                cells[numbering.index(pos)] = pos;
                so_far = so_far | B::single(numbering.index(pos));
            }
            above.push(so_far);
        }
        let heights = above.iter().map(|_| OnceCell::new()).collect();
        let min_window = (min_window.clamp(0.0, 180.0) * DEGREE) as i32 + MARGIN;
        Self { numbering, above, cells, shape, min_window, heights }
    }

    pub fn top_row(&self) -> B {
        self.above[1]
    }

    /// The cells that have a wide enough window.
    pub fn moves(&self, bubbles: B, rows: usize) -> B {
        match &self.height(rows).masks {
            Some(masks) => masks.reachable(bubbles, self.frontier(bubbles, rows)),
            None => {
                self.windows(bubbles, rows).fold(B::EMPTY, |all, (_, cell)| all | B::single(cell))
            }
        }
    }

    /// What [`moves`](Self::moves) and a look at `children` positions cost, in nodes. A node is about
    /// the work of one position on a level.
    pub fn cost(&self, rows: usize, children: usize) -> u64 {
        let height = self.height(rows);
        let listing = if height.masks.is_some() { 4 } else { 4 + height.arcs.len() / 32 };
        (listing + children * B::LEN / 128) as u64
    }

    /// The windows that are wide enough, each with its cell.
    pub fn windows(&self, bubbles: B, rows: usize) -> impl Iterator<Item = (Span, usize)> {
        let all = shadows::windows(&self.height(rows).arcs, bubbles, self.frontier(bubbles, rows));
        all.into_iter().filter(|(span, _)| span.width() >= self.min_window)
    }

    fn frontier(&self, bubbles: B, rows: usize) -> B {
        (self.numbering.spread(bubbles) | self.top_row()) & self.above[rows + 1] & !bubbles
    }

    fn height(&self, rows: usize) -> &Height<B> {
        self.heights[rows].get_or_init(|| {
            let grid =
                Grid::new(rows, self.shape.cols(), self.shape.layout()).unwrap_or(self.shape);
            let arcs = arcs::arcs(if self.shape.is_indented(0) { grid.flipped() } else { grid });
            let is_small = B::LEN <= 128 && rows <= 16 && grid.cols() < MAX_ARRANGED_STRIDE;
            let masks = is_small.then(|| Masks::new(&arcs, self.numbering, self.min_window));
            Height { arcs, masks }
        })
    }
}

/// The bits that a field like `shape` takes, with `rows` rows and the spare one.
pub fn bits_needed(shape: Grid, rows: usize) -> usize {
    Numbering::of(shape).index(Pos::new(rows, shape.row_len(rows)))
}

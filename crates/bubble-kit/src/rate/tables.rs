//! The tables that list a board's moves, for fields of one width at every height of the ceiling.

use std::cell::OnceCell;

use bubble_core::{Grid, Pos};

use super::arcs::{Arcs, DEGREE, Span};
use super::bits::{Bits, Huge};
use super::masks::Masks;
use super::numbering::{MAX_ARRANGED_STRIDE, Numbering};
use super::shadows;

/// A window must be this much wider than asked, since the core finds its edges a hair apart from ours.
const MARGIN: i32 = 10;

/// With wider windows, masks would take longer to make than they save.
const MAX_MASKED_WINDOW: i32 = 8 * DEGREE as i32;

pub struct MoveTables<B> {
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
    arcs: Arcs,
    masks: Option<Masks<B>>,
}

impl<B: Bits> MoveTables<B> {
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

    pub fn lowest_row(&self, bubbles: B) -> usize {
        bubbles.last().map_or(0, |last| self.cells[last].row)
    }

    /// The cells of the [`windows`](Self::windows).
    pub fn moves(&self, bubbles: B, rows: usize) -> B {
        let Height { arcs, masks } = self.height(rows);
        let wide = masks
            .as_ref()
            .map(|masks| masks.reachable(arcs, bubbles, self.frontier(bubbles, rows)));
        wide.filter(|&cells| cells != B::EMPTY).unwrap_or_else(|| {
            self.windows(bubbles, rows)
                .iter()
                .fold(B::EMPTY, |all, &(_, cell)| all | B::single(cell))
        })
    }

    /// What [`moves`](Self::moves) and a look at `children` positions cost, in nodes. A node is about
    /// the work of one position.
    pub fn cost(&self, rows: usize, children: usize) -> u64 {
        let height = self.height(rows);
        let listing = if height.masks.is_some() { 4 } else { 4 + height.arcs.all.len() / 128 };
        let each_child = if B::LEN < Huge::LEN { 1 } else { Huge::LEN / 128 };
        (listing + children * each_child) as u64
    }

    /// The windows to aim at, each with its cell: those that are wide enough or, if there is none,
    /// those at least half as wide as the widest.
    pub fn windows(&self, bubbles: B, rows: usize) -> Vec<(Span, usize)> {
        let mut windows =
            shadows::windows(&self.height(rows).arcs, bubbles, self.frontier(bubbles, rows));
        let widest = windows.iter().map(|(span, _)| span.width()).max().unwrap_or(0);
        let min_width = if widest < self.min_window { widest / 2 } else { self.min_window };
        windows.retain(|(span, _)| span.width() >= min_width);
        windows
    }

    fn frontier(&self, bubbles: B, rows: usize) -> B {
        (self.numbering.spread(bubbles) | self.top_row()) & self.above[rows + 1] & !bubbles
    }

    fn height(&self, rows: usize) -> &Height<B> {
        self.heights[rows].get_or_init(|| {
            let grid =
                Grid::new(rows, self.shape.cols(), self.shape.layout()).unwrap_or(self.shape);
            let arcs = Arcs::new(if self.shape.is_indented(0) { grid.flipped() } else { grid });
            let has_masks = B::LEN < Huge::LEN
                && grid.cols() < MAX_ARRANGED_STRIDE
                && self.min_window <= MAX_MASKED_WINDOW;
            let masks = has_masks.then(|| Masks::new(&arcs, self.numbering, self.min_window));
            Height { arcs, masks }
        })
    }
}

/// The bits that a field like `shape` takes, with `rows` rows and the spare one.
pub fn bits_needed(shape: Grid, rows: usize) -> usize {
    Numbering::of(shape).index(Pos::new(rows, shape.row_len(rows)))
}

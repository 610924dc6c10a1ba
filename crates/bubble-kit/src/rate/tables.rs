//! Lists the cells that a shot can reach, for fields of one width and any height.

use std::cell::OnceCell;
use std::ops::Range;

use bubble_core::{Grid, Pos};

use super::arcs::{AngleRange, Arcs, DEGREE};
use super::bits::{Bits, Huge};
use super::masks::Masks;
use super::numbering::{MAX_ARRANGED_STRIDE, Numbering};
use super::shadows;
use super::view::with_rows;

/// A window must be this much wider than the minimum, because the core rounds its edges differently.
const MARGIN: i32 = 10;

/// With wider windows, masks would take longer to make than they save.
const MAX_MASKED_WINDOW: i32 = 8 * DEGREE as i32;

/// Masks are made only for fields of at most this many bits. Larger ones have too many approaches.
const MAX_MASKED_BITS: usize = 384;

pub struct MoveTables<B> {
    pub numbering: Numbering,
    /// `above[row]` holds all the cells above `row`.
    pub above: Vec<B>,
    /// The cell for each bit index.
    pub cells: Vec<Pos>,
    shape: Grid,
    min_window: i32,
    max_angle: f64,
    /// The tables for each number of rows, built on first use.
    heights: Vec<OnceCell<HeightTables<B>>>,
}

struct HeightTables<B> {
    arcs: Arcs,
    masks: Option<Masks<B>>,
}

impl<B: Bits> MoveTables<B> {
    /// Tables for grids with the columns and indents of `shape`, and as many rows as fit in `B`.
    pub fn new(shape: Grid, min_window: f64, max_angle: f64) -> Self {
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
        Self { numbering, above, cells, shape, min_window, max_angle, heights }
    }

    pub fn top_row(&self) -> B {
        self.above[1]
    }

    pub fn lowest_row(&self, bubbles: B) -> usize {
        bubbles.last().map_or(0, |last| self.cells[last].row)
    }

    /// The cells of the [`windows`](Self::windows).
    pub fn moves(&self, bubbles: B, screen: Range<usize>) -> B {
        let band = self.band(bubbles, &screen);
        let HeightTables { arcs, masks } = self.height(band.rows);
        let wide = masks.as_ref().map(|masks| {
            masks.reachable(arcs, band.bubbles, self.frontier(&band) & !band.off_screen)
        });
        match wide {
            Some(cells) if cells != B::EMPTY => cells << band.offset,
            _ => {
                let windows = self.windows(bubbles, screen);
                windows.iter().fold(B::EMPTY, |all, &(_, cell)| all | B::single(cell))
            }
        }
    }

    /// The cost in nodes of one call to [`moves`](Self::moves) and of evaluating `children`
    /// positions. A node is about the work of one position on a small field.
    pub fn cost(&self, screen: Range<usize>, children: usize) -> u64 {
        let height = self.height(screen.end - first_band_row(&screen));
        let listing = if height.masks.is_some() { 4 } else { 4 + height.arcs.all.len() / 128 };
        let each_child = if B::LEN < Huge::LEN { 1 } else { Huge::LEN / 128 };
        (listing + children * each_child) as u64
    }

    /// The windows to aim at, each with its cell, when the rows in `screen` are visible. These are
    /// the windows that are wide enough or, if there is none, at least half as wide as the widest.
    pub fn windows(&self, bubbles: B, screen: Range<usize>) -> Vec<(AngleRange, usize)> {
        let band = self.band(bubbles, &screen);
        let arcs = &self.height(band.rows).arcs;
        let mut windows = shadows::windows(arcs, band.bubbles, self.frontier(&band));
        windows.retain(|&(_, cell)| !band.off_screen.has(cell));
        let widest = windows.iter().map(|(span, _)| span.width()).max().unwrap_or(0);
        let min_width = if widest < self.min_window { widest / 2 } else { self.min_window };
        windows.retain(|(span, _)| span.width() >= min_width);
        windows.iter_mut().for_each(|(_, cell)| *cell += band.offset);
        windows
    }

    fn band(&self, bubbles: B, screen: &Range<usize>) -> Band<B> {
        let first_row = first_band_row(screen);
        let offset = self.numbering.index(Pos::new(first_row, 0));
        Band {
            bubbles: bubbles >> offset,
            rows: screen.end - first_row,
            off_screen: self.above[screen.start - first_row],
            offset,
        }
    }

    /// The empty cells that touch a bubble or the ceiling.
    fn frontier(&self, &Band { bubbles, rows, .. }: &Band<B>) -> B {
        (self.numbering.spread(bubbles) | self.top_row()) & self.above[rows + 1] & !bubbles
    }

    fn height(&self, rows: usize) -> &HeightTables<B> {
        self.heights[rows].get_or_init(|| {
            let arcs = Arcs::new(with_rows(self.shape, rows), self.max_angle);
            let has_masks = bits_needed(self.shape, rows) <= MAX_MASKED_BITS
                && self.shape.cols() < MAX_ARRANGED_STRIDE
                && self.min_window <= MAX_MASKED_WINDOW;
            let masks = has_masks.then(|| Masks::new(&arcs, self.numbering, self.min_window));
            HeightTables { arcs, masks }
        })
    }
}

/// The rows that matter to a shot that lands on screen, moved up to the ceiling.
///
/// A shot only flies upwards, so these are the screen's rows and the one above them. The band starts
/// at an even row to keep the indents. The tables for two heights thus serve every scroll position.
struct Band<B> {
    bubbles: B,
    rows: usize,
    /// The cells of the band that are above the screen.
    off_screen: B,
    /// How many bits the band was moved by.
    offset: usize,
}

fn first_band_row(screen: &Range<usize>) -> usize {
    screen.start.saturating_sub(1) / 2 * 2
}

/// The bits that a field like `shape` takes, with `rows` rows and the spare row below them.
pub fn bits_needed(shape: Grid, rows: usize) -> usize {
    Numbering::of(shape).index(Pos::new(rows, shape.row_len(rows)))
}

//! The search behind one interface, on the narrowest bitboard that holds the field.

use bubble_core::{Grid, Pos};

use super::arcs::{DEGREE, Span};
use super::bits::{Bits, Wide};
use super::field::{Field, bits_needed};
use super::numbering::Numbering;
use super::position::{MAX_COLOURS, Position, View};
use super::{TooLarge, bot, par};

/// A taller field's tables would take too long to make.
const MAX_ROWS: usize = 50;

pub trait Engine {
    /// The cells and colours of the shortest way found.
    fn par(&self, view: &View, budget: u64) -> (Option<Vec<(Pos, u8)>>, bool);

    /// The bot's cell, and the nodes that it took to choose.
    fn choose(&self, view: &View) -> (Option<Pos>, u64);

    /// The middle of `cell`'s widest window.
    fn angle(&self, view: &View, cell: Pos) -> Option<f64>;

    /// The cells with a window, listed `times` times over.
    fn moves(&self, view: &View, times: usize) -> Vec<Pos>;
}

/// The engine that was used last. Its tables take some milliseconds to make.
#[derive(Default)]
pub struct Cache(Option<((Numbering, usize), Box<dyn Engine>)>);

impl Cache {
    pub fn engine(&mut self, view: &View, min_window: f64) -> Result<&dyn Engine, TooLarge> {
        let bits = bits_needed(view.grid, view.grid.rows());
        let width = [128, 256, 1024].into_iter().find(|&width| bits <= width);
        let fits = view.grid.rows() <= MAX_ROWS && view.palette.len() <= MAX_COLOURS;
        let key = (Numbering::of(view.grid), width.filter(|_| fits).ok_or(TooLarge)?);
        self.0.take_if(|(old, _)| *old != key);
        Ok(&*self.0.get_or_insert_with(|| (key, new_engine(view.grid, key.1, min_window))).1)
    }
}

fn new_engine(grid: Grid, width: usize, min_window: f64) -> Box<dyn Engine> {
    match width {
        128 => Box::new(Field::<u128>::new(grid, min_window)),
        256 => Box::new(Field::<Wide<4>>::new(grid, min_window)),
        _ => Box::new(Field::<Wide<16>>::new(grid, min_window)),
    }
}

impl<B: Bits> Engine for Field<B> {
    fn par(&self, view: &View, budget: u64) -> (Option<Vec<(Pos, u8)>>, bool) {
        let found = par::search(self, &Position::new(self, view), budget);
        let spelled = |(cell, colour): par::Move| {
            (self.cells[usize::from(cell)], view.palette[usize::from(colour)])
        };
        (found.moves.map(|moves| moves.into_iter().map(spelled).collect()), found.is_cut_short)
    }

    fn choose(&self, view: &View) -> (Option<Pos>, u64) {
        let (cell, nodes) = bot::choose(self, &Position::new(self, view), view.waiting);
        (cell.map(|cell| self.cells[cell]), nodes)
    }

    fn angle(&self, view: &View, cell: Pos) -> Option<f64> {
        let windows = self.windows(Position::new(self, view).bubbles, view.grid.rows());
        let own = windows.filter(|&(_, index)| self.cells[index] == cell);
        own.map(|(span, _)| span).max_by_key(|span| span.width()).map(middle)
    }

    fn moves(&self, view: &View, times: usize) -> Vec<Pos> {
        let bubbles = Position::new(self, view).bubbles;
        let list = |_| Field::moves(self, std::hint::black_box(bubbles), view.grid.rows());
        let moves = (0..times).map(list).fold(B::EMPTY, |all, moves| all | moves);
        moves.cells().map(|cell| self.cells[cell]).collect()
    }
}

/// In degrees, to two decimals or as many more as keep it well inside the window.
fn middle(window: Span) -> f64 {
    let unit =
        [10_000, 1000, 100, 10].into_iter().find(|unit| window.width() >= 4 * unit).unwrap_or(1);
    f64::from((window.from.midpoint(window.to) + unit / 2).div_euclid(unit) * unit) / DEGREE
}

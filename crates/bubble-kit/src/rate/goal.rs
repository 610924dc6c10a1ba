//! A level's goal on bitboards: whether it is met, and what is still in its way.

use super::bits::{Bits, ones};
use super::position::Position;
use super::tables::MoveTables;
use super::view::View;

/// Bubbles that lie deeper than this many layers all count as equally deep.
const MAX_LAYERS: usize = 12;

pub struct Goal<B> {
    /// How many cells of the top row must be empty.
    open_cells: i32,
    /// The colours to collect, with a bit for each.
    colours: u64,
    /// The cells of the stones to drop.
    rescues: B,
    /// The simulator treats a new row as a drop of the ceiling. So in a position with fewer rows than
    /// this, a new row has filled the top row.
    rows_before_new_row: usize,
}

/// What stands between a position and the goal.
pub struct Obstacles {
    /// The number of bubbles that the goal needs removed.
    pub bubbles: i32,
    /// The layers of other bubbles that cover each of them, summed.
    pub layers: i32,
}

impl<B: Bits> Goal<B> {
    /// Returns `None` if the game is won by clearing the board.
    pub fn new(tables: &MoveTables<B>, view: &View) -> Option<Self> {
        let rules = &view.rules;
        let rescues = view.rescues.iter().map(|&pos| B::single(tables.numbering.index(pos)));
        rules.has_goal().then(|| Self {
            open_cells: rules.goal_top_row.min(B::LEN) as i32,
            colours: view.colour_mask(rules.goal_collect),
            rescues: rescues.fold(B::EMPTY, |all, cell| all | cell),
            rows_before_new_row: if rules.has_new_rows() { view.grid.rows() } else { 0 },
        })
    }

    pub fn collects(&self, colour: usize) -> bool {
        self.colours >> colour & 1 == 1
    }

    pub fn is_met(&self, tables: &MoveTables<B>, position: &Position<B>) -> bool {
        self.to_open(tables, position) == 0
            && self.to_collect(position) | self.to_rescue(position) == B::EMPTY
    }

    pub fn obstacles(&self, tables: &MoveTables<B>, position: &Position<B>) -> Obstacles {
        let numbering = tables.numbering;
        let (to_open, to_rescue) = (self.to_open(tables, position), self.to_rescue(position));
        // A stone is sure to drop once all the bubbles around its cluster are gone.
        let holders = numbering.spread(numbering.flood(to_rescue, position.stones()));
        let to_remove = self.to_collect(position) | holders & position.coloured;

        // Start from the open space under the bubbles, and peel off one layer at a time.
        let lowest_row = tables.lowest_row(position.bubbles);
        let field = tables.above[lowest_row + 2];
        let mut reached = numbering.flood(!tables.above[lowest_row + 1], field & !position.bubbles);
        let mut layers = 0;
        for _ in 0..MAX_LAYERS {
            reached = numbering.spread(reached) & field;
            let in_top_row = (tables.top_row() & position.coloured & reached).count();
            match (to_open - in_top_row).max(0) + (to_remove & !reached).count() {
                0 => break,
                covered => layers += covered,
            }
        }
        Obstacles { bubbles: to_open + (to_remove | to_rescue).count(), layers }
    }

    /// How many more cells of the top row must be emptied.
    fn to_open(&self, tables: &MoveTables<B>, position: &Position<B>) -> i32 {
        if position.rows() < self.rows_before_new_row {
            return self.open_cells;
        }
        (self.open_cells - (tables.top_row() & !position.bubbles).count()).max(0)
    }

    fn to_collect(&self, position: &Position<B>) -> B {
        ones(self.colours).fold(B::EMPTY, |all, colour| all | position.of_colour(colour))
    }

    fn to_rescue(&self, position: &Position<B>) -> B {
        self.rescues & position.stones()
    }
}

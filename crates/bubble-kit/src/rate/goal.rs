//! A level's goal on bitboards: whether it is met, and what is still in its way.

use super::bits::{Bits, Huge, ones};
use super::kinds::RESCUE;
use super::position::Position;
use super::tables::MoveTables;
use super::view::View;

/// Bubbles that lie deeper than this many layers all count as equally deep.
const MAX_LAYERS: usize = 12;

pub struct Goal {
    /// How many cells of the top row must be empty.
    open_cells: i32,
    /// The kinds to collect by popping, triggering or dropping them, with a bit for each.
    collected: u64,
    /// The kinds that can only be collected by dropping them.
    rescued: u64,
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

impl Goal {
    /// Returns `None` if the game is won by clearing the board.
    pub fn new(view: &View) -> Option<Self> {
        let rules = &view.rules;
        let targets = |can_be_triggered| {
            let specials = view.kinds.specials.iter().filter(|it| rules.is_target(it.colour));
            let specials = specials.filter(|it| it.special.can_be_triggered() == can_be_triggered);
            specials.fold(0, |mask, it| mask | 1 << it.kind)
        };
        let has_rescues = !(rules.goal_collect & rules.stones).is_empty();
        rules.has_goal().then(|| Self {
            open_cells: rules.goal_top_row.min(Huge::LEN) as i32,
            collected: view.kinds.mask(rules.goal_collect) | targets(true),
            rescued: u64::from(has_rescues) << RESCUE | targets(false),
            rows_before_new_row: if rules.has_new_rows() { view.grid.rows() } else { 0 },
        })
    }

    pub fn collects(&self, kind: usize) -> bool {
        self.collected >> kind & 1 == 1
    }

    pub fn is_met<B: Bits>(&self, tables: &MoveTables<B>, position: &Position<B>) -> bool {
        self.to_open(tables, position) == 0
            && of_kinds(position, self.collected | self.rescued) == B::EMPTY
    }

    pub fn obstacles<B: Bits>(&self, tables: &MoveTables<B>, position: &Position<B>) -> Obstacles {
        let numbering = tables.numbering;
        let (to_open, to_rescue) =
            (self.to_open(tables, position), of_kinds(position, self.rescued));
        // A stone is sure to drop once all the bubbles around its cluster are gone.
        let holders = numbering.spread(numbering.flood(to_rescue, position.uncoloured()));
        let to_remove = of_kinds(position, self.collected) | holders & position.coloured;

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
    fn to_open<B: Bits>(&self, tables: &MoveTables<B>, position: &Position<B>) -> i32 {
        if position.rows() < self.rows_before_new_row {
            return self.open_cells;
        }
        (self.open_cells - (tables.top_row() & !position.bubbles).count()).max(0)
    }
}

fn of_kinds<B: Bits>(position: &Position<B>, kinds: u64) -> B {
    ones(kinds).fold(B::EMPTY, |all, kind| all | position.of_kind(kind))
}

//! A turn on bitboards. It is a copy of the core's turn, under the same [`Rules`], and is tested
//! against it. A coming row counts as a drop of the ceiling.

use bubble_core::Rules;

use super::bits::Bits;
use super::position::{Links, Position};
use super::tables::MoveTables;
use super::view::View;

/// What stays the same through one search.
pub struct Simulator<'a, B> {
    pub tables: &'a MoveTables<B>,
    pub rules: &'a Rules,
    colour_count: usize,
    /// A bubble in one of these cells never drops, and so has to pop.
    pub pinned: B,
    /// For each step, the cells whose neighbour that way is pinned.
    before_pinned: [B; 3],
}

impl<'a, B: Bits> Simulator<'a, B> {
    /// With the position that `view` shows.
    pub fn new(tables: &'a MoveTables<B>, view: &'a View) -> (Self, Position<B>) {
        let numbering = tables.numbering;
        let start = Position::<B>::new(numbering, view);
        let fixed_stones = numbering.flood(tables.top_row(), start.bubbles & !start.coloured);
        let pinned = tables.top_row() | numbering.spread(fixed_stones);
        let simulator = Self {
            tables,
            rules: &view.rules,
            colour_count: view.palette.len(),
            pinned,
            before_pinned: numbering.steps().map(|step| pinned >> step),
        };
        (simulator, start)
    }

    /// The cells that have a wide enough window.
    pub fn moves(&self, position: &Position<B>) -> B {
        self.tables.moves(position.bubbles, position.rows())
    }

    /// The colours on the board, each with its bubbles.
    pub fn colours(&self, position: &Position<B>) -> impl Iterator<Item = (usize, B)> {
        let all = (0..self.colour_count).map(|colour| (colour, position.of_colour(colour)));
        all.filter(|&(_, alike)| alike != B::EMPTY)
    }

    /// The position after `colour` lands in `cell`, unless that loses. `alike` is
    /// [`of_colour`](Position::of_colour), which the caller keeps for all the cells that it tries.
    pub fn after(
        &self,
        position: &Position<B>,
        cell: usize,
        colour: usize,
        alike: B,
    ) -> Option<Position<B>> {
        let (numbering, rules) = (self.tables.numbering, self.rules);
        let (mut next, shot) = (*position, B::single(cell));
        next.place(shot, colour);
        let group = numbering.flood(shot, alike | shot);
        let size = if group == shot { 1 } else { group.count() as usize };
        let pops = size >= rules.min_group;
        if pops {
            next.keep(numbering.flood(self.tables.top_row(), next.bubbles & !group));
            if next.is_won() {
                return Some(next);
            }
        }
        if !(pops && rules.misses_only) {
            if next.shots_until_pressure == 1 {
                next.rows -= 1;
                next.shots_until_pressure = rules.pressure_every;
            } else {
                next.shots_until_pressure = next.shots_until_pressure.saturating_sub(1);
            }
        }
        (!next.bubbles.meets(!self.tables.above[next.rows()])).then_some(next)
    }

    /// The bubbles with no like neighbour, where that makes them harder to pop than a pair.
    pub fn singles(&self, links: &Links<B>) -> B {
        if self.rules.min_group > 2 { links.unlinked() } else { B::EMPTY }
    }

    /// A bubble for each run of pinned bubbles of one colour.
    pub fn pinned_runs(&self, links: &Links<B>) -> B {
        let onward = links.onward.into_iter().zip(self.before_pinned);
        onward.fold(links.coloured & self.pinned, |ends, (links, before)| ends & !(links & before))
    }
}

//! Plays a turn on bitboards. The core's [`effects`] decide what a shot removes. The colours of a new
//! row are not known in advance, so it is treated as a drop of the ceiling.

use std::ops::Range;

use bubble_core::effects::{self, Effects};
use bubble_core::{Deal, Rules};

use super::bits::Bits;
use super::goal::Goal;
use super::landed::Landed;
use super::position::{Links, Position};
use super::tables::MoveTables;
use super::view::View;

/// The rules and tables that stay the same throughout one search.
pub struct Simulator<'a, B> {
    pub tables: &'a MoveTables<B>,
    pub rules: &'a Rules,
    /// `None` if the game is won by clearing the board.
    pub goal: Option<Goal<B>>,
    colour_count: usize,
    /// The colours that are dealt, with a bit for each. `None` deals the colours on the board.
    palette: Option<u64>,
    /// The *pinned* cells: those that touch the ceiling, or a stone that can never drop. A bubble in
    /// one of them can only be removed by popping it.
    pub pinned: B,
    /// For each direction in `Numbering::steps`, the cells whose neighbour that way is pinned.
    before_pinned: [B; 3],
}

impl<'a, B: Bits> Simulator<'a, B> {
    /// Returns the simulator for `view`, and the starting position.
    pub fn new(tables: &'a MoveTables<B>, view: &'a View) -> (Self, Position<B>) {
        let numbering = tables.numbering;
        let start = Position::<B>::new(numbering, view);
        let fixed_stones = numbering.flood(tables.top_row(), start.stones());
        let pinned = tables.top_row() | numbering.spread(fixed_stones);
        let simulator = Self {
            tables,
            rules: &view.rules,
            goal: Goal::new(tables, view),
            colour_count: view.colours.len(),
            palette: (view.rules.deal == Deal::Palette)
                .then(|| view.colour_mask(view.rules.palette)),
            pinned,
            before_pinned: numbering.steps().map(|step| pinned >> step),
        };
        (simulator, start)
    }

    /// The rows that are on screen, as in [`Rules::screen_rows`].
    pub fn screen(&self, position: &Position<B>) -> Range<usize> {
        let lowest_row = || position.bubbles.last().map(|last| self.tables.cells[last].row);
        self.rules.screen_rows_of(position.rows(), lowest_row)
    }

    /// The cells on screen that have a wide enough window.
    pub fn moves(&self, position: &Position<B>) -> B {
        self.tables.moves(position.bubbles, self.screen(position))
    }

    /// The cost in nodes of listing the moves of `position` and evaluating `children` of them.
    pub fn cost(&self, position: &Position<B>, children: usize) -> u64 {
        self.tables.cost(self.screen(position), children)
    }

    #[inline]
    pub fn is_won(&self, position: &Position<B>) -> bool {
        match &self.goal {
            None => position.coloured == B::EMPTY,
            Some(goal) => goal.is_met(self.tables, position),
        }
    }

    /// The colours that may be dealt, each with its bubbles.
    pub fn colours(&self, position: &Position<B>) -> impl Iterator<Item = (usize, B)> {
        let all = (0..self.colour_count).map(|colour| (colour, position.of_colour(colour)));
        all.filter(|&(colour, same_colour)| match self.palette {
            None => same_colour != B::EMPTY,
            Some(palette) => palette >> colour & 1 == 1,
        })
    }

    /// The position after `colour` lands in `cell`, or `None` if that loses. `same_colour` is the result
    /// of [`of_colour`](Position::of_colour), which the caller computes once for all cells.
    pub fn after(
        &self,
        position: &Position<B>,
        cell: usize,
        colour: usize,
        same_colour: B,
    ) -> Option<Position<B>> {
        let rules = self.rules;
        let (mut next, shot) = (*position, B::single(cell));
        next.place(shot, colour);
        let landed = Landed { simulator: self, position: &next, shot, colour, same_colour };
        let effects = effects::play(&landed);
        let pops = effects.is_some();
        if let Some(Effects { popped, dropped }) = effects {
            next.keep(next.bubbles & !(popped | dropped));
            if self.is_won(&next) {
                return Some(next);
            }
            if next.coloured == B::EMPTY && self.palette.is_none() {
                // The goal is not met, and no colour is left to deal.
                return None;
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

    /// The bubbles with no neighbour of their colour, if that makes them harder to pop than a pair.
    pub fn singles(&self, links: &Links<B>) -> B {
        if self.rules.min_group > 2 { links.unlinked() } else { B::EMPTY }
    }

    /// A bubble for each run of pinned bubbles of one colour.
    pub fn pinned_runs(&self, links: &Links<B>) -> B {
        let onward = links.onward.into_iter().zip(self.before_pinned);
        onward.fold(links.coloured & self.pinned, |ends, (links, before)| ends & !(links & before))
    }
}

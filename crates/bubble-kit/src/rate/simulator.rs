//! Plays a turn on bitboards. The core's [`effects`] decide what a shot removes. The colours of a new
//! row are not known in advance, so it is treated as a drop of the ceiling.

use std::ops::Range;

use bubble_core::effects::{self, Effects};
use bubble_core::{Deal, Matches, Role, Rules, Special};

use super::bits::Bits;
use super::goal::Goal;
use super::kinds::{Kinds, RESCUE, STONE, SpecialKind};
use super::landed::Landed;
use super::position::{Links, Position};
use super::tables::MoveTables;
use super::view::View;

/// The rules and tables that stay the same throughout one search.
pub struct Simulator<'a, B> {
    pub tables: &'a MoveTables<B>,
    pub rules: &'a Rules,
    pub kinds: &'a Kinds,
    /// `None` if the game is won by clearing the board.
    pub goal: Option<Goal>,
    /// The colours that are dealt, with a bit for each. `None` deals the colours on the board.
    palette: Option<u64>,
    aims_above_screen: bool,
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
        let inert = view.kinds.select(&start, |it| !it.special.can_be_triggered());
        let stones = start.of_kind(STONE) | start.of_kind(RESCUE) | inert;
        let fixed_stones = numbering.flood(tables.top_row(), stones);
        let pinned = tables.top_row() | numbering.spread(fixed_stones);
        let simulator = Self {
            tables,
            rules: &view.rules,
            goal: Goal::new(view),
            kinds: &view.kinds,
            palette: (view.rules.deal == Deal::Palette)
                .then(|| view.kinds.mask(view.rules.palette)),
            aims_above_screen: view.aims_above_screen,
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

    /// The rows that a bot aims at.
    pub fn aimed_rows(&self, position: &Position<B>) -> Range<usize> {
        let screen = self.screen(position);
        if self.aims_above_screen { 0..screen.end } else { screen }
    }

    /// The cells in the [`aimed_rows`](Self::aimed_rows) that have a wide enough window.
    pub fn moves(&self, position: &Position<B>) -> B {
        self.tables.moves(position.bubbles, self.aimed_rows(position))
    }

    /// The *walls*: bubbles that no dealt colour can remove by landing next to them.
    pub fn walls(&self, position: &Position<B>) -> B {
        let gives_way = |it: &SpecialKind| {
            it.layers > 0 && Special { on_blast: false, ..it.special }.can_be_triggered()
        };
        let dealt = self.colours(position).fold(B::EMPTY, |all, kind| all | position.of_kind(kind));
        position.bubbles & !(dealt | self.kinds.select(position, gives_way))
    }

    /// Whether a wall hangs into the screen from above it. It would keep the field from scrolling
    /// even if all else on screen were cleared.
    pub fn has_hanging_wall(&self, position: &Position<B>) -> bool {
        let (above, first_row) = (&self.tables.above, self.screen(position).start);
        first_row > 0 && self.walls(position).meets(above[first_row + 1] & !above[first_row])
    }

    #[inline]
    pub fn is_won(&self, position: &Position<B>) -> bool {
        match &self.goal {
            None => self.is_clear(position),
            Some(goal) => goal.is_met(self.tables, position),
        }
    }

    #[inline]
    fn is_clear(&self, position: &Position<B>) -> bool {
        position.coloured == B::EMPTY && self.kinds.select(position, |it| it.must_clear) == B::EMPTY
    }

    #[inline]
    pub fn has_specials(&self) -> bool {
        !self.kinds.specials.is_empty()
    }

    /// Whether an ordinary colour is on the board, in view or hidden.
    pub fn has_colour(&self, position: &Position<B>, kind: usize) -> bool {
        let hides = |it: &SpecialKind| it.hides.contains(self.kinds.colours[kind]);
        position.of_kind(kind) != B::EMPTY || self.kinds.select(position, hides) != B::EMPTY
    }

    /// The ordinary colours that may be dealt.
    pub fn colours(&self, position: &Position<B>) -> impl Iterator<Item = usize> {
        (0..self.kinds.colours.len()).filter(|&kind| match self.palette {
            None => self.has_colour(position, kind),
            Some(palette) => palette >> kind & 1 == 1,
        })
    }

    /// The bubbles that have or match the colour `kind`.
    #[inline]
    pub fn matching(&self, position: &Position<B>, kind: usize) -> B {
        let same = if kind < STONE { position.of_kind(kind) } else { B::EMPTY };
        same | self.kinds.select(position, |it| it.special.joins(kind as u8))
    }

    /// The cells in which a shot of `kind` is not *lone*. A lone shot joins no bubble and affects no
    /// special, so it does the same wherever it lands.
    #[inline]
    pub fn busy_cells(&self, position: &Position<B>, kind: usize, matching: B) -> B {
        let numbering = self.tables.numbering;
        if !self.has_specials() {
            return numbering.spread(matching);
        }
        // With a group of one, a shot that joins nothing still pops, and thaws what is near it.
        if self.kinds.role(kind) != Role::Ordinary || self.rules.min_group <= 1 {
            return !B::EMPTY;
        }
        let affected =
            self.kinds.select(position, |it| it.special.on_touch || it.beneath == Some(kind));
        numbering.spread(matching | affected | self.bare(position))
    }

    /// The specials that wait for a group to pop next to them, but touch no ordinary bubble.
    pub fn bare(&self, position: &Position<B>) -> B {
        let waits = |it: &SpecialKind| it.special.on_near && it.special.matches == Matches::Nothing;
        let alone = position.uncoloured() & !self.tables.numbering.spread(position.coloured);
        if alone == B::EMPTY { alone } else { alone & self.kinds.select(position, waits) }
    }

    /// The position after a shot of `kind` lands in `cell`, or `None` if that loses. The caller
    /// computes [`matching`](Self::matching) once for all cells.
    #[inline]
    pub fn after(
        &self,
        position: &Position<B>,
        cell: usize,
        kind: usize,
        matching: B,
    ) -> Option<Position<B>> {
        if self.has_specials() || kind >= STONE {
            self.play::<true>(position, cell, kind, matching)
        } else {
            self.play::<false>(position, cell, kind, matching)
        }
    }

    fn play<const SPECIALS: bool>(
        &self,
        position: &Position<B>,
        cell: usize,
        kind: usize,
        matching: B,
    ) -> Option<Position<B>> {
        let rules = self.rules;
        let (mut next, shot) = (*position, B::single(cell));
        next.place(shot, kind);
        let effects = effects::play(&Landed::<_, SPECIALS> {
            simulator: self,
            position: &next,
            shot,
            kind,
            matching,
        });
        let pops = effects.as_ref().is_some_and(|effects| effects.popped != B::EMPTY);
        if let Some(Effects { popped, triggered, dropped }) = effects {
            next.keep(next.bubbles & !(popped | dropped));
            if SPECIALS && triggered.meets(next.bubbles) {
                self.replace_specials(&mut next, triggered);
            }
            if self.is_won(&next) {
                return Some(next);
            }
            if self.palette.is_none() && self.is_clear(&next) {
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

    /// Replaces each triggered special that is still on the board with what it becomes.
    fn replace_specials(&self, position: &mut Position<B>, triggered: B) {
        for cell in (triggered & position.bubbles).cells() {
            if let Role::Special(special) = self.kinds.role(position.kind_at(cell))
                && let Some(kind) = special.becomes
            {
                position.replace(B::single(cell), kind.into());
            }
        }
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

//! A whole game, written from its rules.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::{Cell, Cells, Field, Shot, Special};

/// The choices that make one game differ from another.
#[derive(Clone, Debug)]
pub struct Rules {
    /// The smallest group that pops.
    pub min_group: usize,
    /// Whether a waiting bubble is dealt again once its colour has left the field.
    pub redeal: bool,
    /// Whether the pressure is a new row, and not a lower ceiling.
    pub adds_rows: bool,
    /// The pressure comes after each this many shots, or never for 0.
    pub pressure_every: u32,
    /// Whether shots that pop are left out of that count.
    pub misses_only: bool,
    /// The number of shots after which the game is lost.
    pub shot_limit: Option<u32>,
    /// The colours that never pop and are never dealt.
    pub stones: BTreeSet<u8>,
    /// The special bubbles.
    pub specials: BTreeMap<u8, Special>,
    /// The rows on screen, or 0 if the field does not scroll.
    pub visible_rows: usize,
    /// The empty rows that scrolling keeps below the lowest bubble.
    pub scroll_gap: usize,
    /// How many cells of the top row must be empty to win.
    pub goal_top_row: usize,
    /// The colours that must be gone to win.
    pub goal_collect: BTreeSet<u8>,
    /// The colours that are replaced with random ones.
    pub random: BTreeSet<u8>,
    /// The colours that replace them, or none for those of the starting field.
    pub palette: BTreeSet<u8>,
    /// Whether bubbles are dealt from the palette, and not from the field.
    pub deals_palette: bool,
}

/// What one shot did.
#[derive(Clone, Debug)]
pub struct Turn {
    /// The bubbles that popped.
    pub popped: Cells,
    /// The specials that were triggered.
    pub triggered: Cells,
    /// The bubbles that fell.
    pub dropped: Cells,
    /// Whether the pressure came.
    pub is_pressed: bool,
}

/// The state of a game.
#[derive(Clone, Debug)]
pub struct Game {
    /// The bubbles. The field loses a row each time that the ceiling comes down.
    pub field: Field,
    /// The loaded bubble and the next.
    pub waiting: [u8; 2],
    /// How many shots have been fired.
    pub shots: u32,
    /// How many rows the ceiling has come down.
    pub ceiling: usize,
    /// How many shots have counted towards the pressure since it was last due.
    pub counted_shots: u32,
    /// The present rules.
    pub rules: Rules,
    random_state: u64,
    is_crushed: bool,
}

impl Game {
    /// Deals two bubbles.
    pub fn new(field: Field, rules: Rules, seed: u64) -> Self {
        let mut game = Self {
            field,
            waiting: [0; 2],
            shots: 0,
            ceiling: 0,
            counted_shots: 0,
            rules,
            random_state: seed,
            is_crushed: false,
        };
        let start = game.field.clone();
        game.colour_random_cells();
        let has_random_cells = !start.colours().is_disjoint(&game.rules.random);
        let may_draw_goal =
            !game.ordinary(&game.rules.palette).is_disjoint(&game.rules.goal_collect);
        while game.is_won() && has_random_cells && may_draw_goal {
            game.field = start.clone();
            game.colour_random_cells();
        }
        game.waiting = [(); 2].map(|()| game.deal_shot());
        game
    }

    /// The bubbles left to clear, the cells of the top row left to open, and the bubbles left to
    /// collect.
    pub fn remaining(&self) -> [usize; 3] {
        let Rules { goal_top_row, goal_collect, stones, specials, .. } = &self.rules;
        let count = |wanted: &dyn Fn(u8) -> bool| {
            let bubbles = self.field.bubbles().into_iter().filter_map(|cell| self.field.get(cell));
            bubbles
                .filter(|&it| wanted(it) || self.rules.hidden(it).into_iter().any(wanted))
                .count()
        };
        if *goal_top_row == 0 && goal_collect.is_empty() {
            return [count(&|it| !stones.contains(&it) && !specials.contains_key(&it)), 0, 0];
        }
        let open = self.field.row(0).filter(|&cell| self.field.get(cell).is_none()).count();
        [0, (open..*goal_top_row).count(), count(&|it| goal_collect.contains(&it))]
    }

    /// Whether nothing remains.
    pub fn is_won(&self) -> bool {
        self.remaining() == [0; 3]
    }

    /// Whether it is not won, and there is no room, no shot or no colour left.
    pub fn is_lost(&self) -> bool {
        let is_spent = self.rules.shot_limit.is_some_and(|limit| self.shots >= limit);
        let is_full = self.is_crushed || self.field.has_overflowed();
        (is_full || is_spent || self.dealt_colours().is_empty()) && !self.is_won()
    }

    /// Whether the ceiling ever comes down, or rows ever come in.
    pub fn has_pressure(&self) -> bool {
        self.rules.pressure_every > 0 && self.rules.visible_rows == 0
    }

    /// The rows on screen. The screen starts at the bottom of the field, and moves up for as long
    /// as that keeps the gap below every bubble.
    pub fn screen_rows(&self) -> Range<usize> {
        let Rules { visible_rows, scroll_gap, .. } = self.rules;
        let mut end = self.field.rows();
        if visible_rows == 0 || visible_rows >= end {
            return 0..end;
        }
        let bubbles = self.field.bubbles();
        let keeps_gap = |end: usize| {
            scroll_gap <= end && bubbles.iter().all(|&(row, _)| row + scroll_gap < end)
        };
        while end > visible_rows && keeps_gap(end - 1) {
            end -= 1;
        }
        end - visible_rows..end
    }

    /// Lands the loaded bubble in `cell`. All within `blast` pops, if there is one, and else the rules decide.
    pub fn land(&mut self, cell: Cell, blast: Option<&[Cell]>) -> Turn {
        let (colours_before, first_row) = (self.colours(), self.screen_rows().start);
        let colour = self.waiting[0];
        self.waiting = [self.waiting[1], self.deal_shot()];
        self.shots += 1;
        self.field.set(cell, Some(colour));

        let (mut popped, mut triggered) = (self.field.bubbles(), Cells::new());
        if let Some(blast) = blast {
            popped.retain(|cell| blast.contains(cell));
        } else {
            popped.clear();
            for cell in (Shot { field: &self.field, rules: &self.rules, cell, first_row })
                .waves()
                .into_keys()
            {
                let special = self.field.get(cell).and_then(|colour| self.rules.special(colour));
                triggered.extend(special.map(|_| cell));
                match special.and_then(|special| special.becomes) {
                    None => popped.push(cell),
                    becomes => self.field.set(cell, becomes),
                }
            }
        }
        let only_sticks = popped.is_empty() && triggered.is_empty();
        let dropped = if only_sticks { Cells::new() } else { self.field.floating(&popped) };
        popped.iter().chain(&dropped).for_each(|&cell| self.field.set(cell, None));

        let mut is_pressed = false;
        if self.has_pressure() && (popped.is_empty() || !self.rules.misses_only) {
            self.counted_shots += 1;
            if self.counted_shots >= self.rules.pressure_every {
                self.counted_shots = 0;
                let is_over = self.is_won() || self.field.has_overflowed();
                is_pressed = !is_over && !self.dealt_colours().is_empty() && self.press();
            }
        }
        self.redeal(&colours_before);
        Turn { popped, triggered, dropped, is_pressed }
    }

    /// Goes on with another field and other rules.
    pub fn edit(&mut self, field: Field, rules: Rules) {
        let needs_bubbles = self.is_won() || self.dealt_colours().is_empty();
        let colours_before = self.colours();
        self.ceiling = (self.ceiling + self.field.rows()).saturating_sub(field.rows());
        if field.rows() > 1 {
            self.is_crushed = false;
        }
        self.field = field;
        self.rules = rules;
        self.colour_random_cells();
        if self.is_won() {
            return;
        }
        if needs_bubbles {
            self.waiting = [(); 2].map(|()| self.deal_shot());
        } else {
            self.redeal(&colours_before);
        }
    }

    fn redeal(&mut self, colours_before: &BTreeSet<u8>) {
        let mut gone = colours_before - &self.colours();
        gone.retain(|colour| !self.rules.specials.contains_key(colour));
        for index in 0..2 {
            if self.rules.redeal && gone.contains(&self.waiting[index]) {
                self.waiting[index] = self.deal(&self.dealt_colours());
            }
        }
    }

    /// Says whether there was room.
    fn press(&mut self) -> bool {
        if self.rules.adds_rows {
            let colours = self.dealt_colours();
            self.field.shift_down();
            for cell in self.field.row(0) {
                let colour = self.deal(&colours);
                self.field.set(cell, Some(colour));
            }
        } else if self.field.rows() > 1 {
            self.field.lose_row();
            self.ceiling += 1;
        } else {
            self.is_crushed = true;
        }
        !self.is_crushed
    }

    fn colour_random_cells(&mut self) {
        let uses_palette = self.rules.deals_palette || !self.rules.random.is_empty();
        if uses_palette && self.rules.palette.is_empty() {
            self.rules.palette = self.ordinary(&self.colours());
        }
        let palette = self.ordinary(&self.rules.palette);
        for cell in self.field.bubbles() {
            if self.field.get(cell).is_some_and(|colour| self.rules.random.contains(&colour)) {
                let colour = self.deal(&palette);
                if !palette.is_empty() {
                    self.field.set(cell, Some(colour));
                }
            }
        }
    }

    fn ordinary(&self, colours: &BTreeSet<u8>) -> BTreeSet<u8> {
        let mut ordinary = &(colours - &self.rules.stones) - &self.rules.random;
        ordinary.retain(|colour| !self.rules.specials.contains_key(colour));
        ordinary
    }

    /// The colours on the field, in view or hidden.
    fn colours(&self) -> BTreeSet<u8> {
        let with_hidden = |colour| self.rules.hidden(colour).into_iter().chain([colour]);
        self.field.colours().into_iter().flat_map(with_hidden).collect()
    }

    /// Draws one of a hundred lots, of which each special has as many as its chance.
    fn deal_shot(&mut self) -> u8 {
        let specials = self.rules.specials.iter();
        let lots: Vec<_> =
            specials.flat_map(|(&colour, it)| vec![colour; it.chance.into()]).collect();
        let special = if lots.is_empty() {
            None
        } else {
            lots.get(usize::from(self.deal(&(0..100).collect())))
        };
        special.copied().unwrap_or_else(|| self.deal(&self.dealt_colours()))
    }

    fn dealt_colours(&self) -> BTreeSet<u8> {
        if self.rules.deals_palette {
            self.ordinary(&self.rules.palette)
        } else {
            self.ordinary(&self.colours())
        }
    }

    /// Takes the next word of SplitMix64 as a fraction of the way along `colours`.
    fn deal(&mut self, colours: &BTreeSet<u8>) -> u8 {
        self.random_state = self.random_state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixers = [(30, 0xbf58_476d_1ce4_e5b9), (27, 0x94d0_49bb_1331_11eb), (31, 1)];
        let mix = |word: u64, (shift, factor)| (word ^ word >> shift as u32).wrapping_mul(factor);
        let word = mixers.into_iter().fold(self.random_state, mix);
        let index = u128::from(word) * colours.len() as u128 / (1 << 64);
        colours.iter().nth(index as usize).copied().unwrap_or(0)
    }
}

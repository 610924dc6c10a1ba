//! A whole game, written from its rules.

use std::collections::BTreeSet;

use crate::{Cell, Cells, Field};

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
    /// The colours that pop, but are never dealt and never dealt again.
    pub specials: BTreeSet<u8>,
}

/// What one shot did.
#[derive(Clone, Debug)]
pub struct Turn {
    /// The bubbles that popped.
    pub popped: Cells,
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
        game.waiting = [(); 2].map(|()| game.deal(&game.dealt_colours()));
        game
    }

    /// Whether only stones and specials are left.
    pub fn is_won(&self) -> bool {
        self.dealt_colours().is_empty()
    }

    /// Whether it is not won, and there is no room or no shot left.
    pub fn is_lost(&self) -> bool {
        let is_spent = self.rules.shot_limit.is_some_and(|limit| self.shots >= limit);
        (self.is_crushed || self.field.has_overflowed() || is_spent) && !self.is_won()
    }

    /// Lands the loaded bubble in `cell`. All within `blast` pops, if there is one, and else its group.
    pub fn land(&mut self, cell: Cell, blast: Option<&[Cell]>) -> Turn {
        let colours_before = self.field.colours();
        let colour = self.waiting[0];
        self.waiting = [self.waiting[1], self.deal(&self.dealt_colours())];
        self.shots += 1;
        self.field.set(cell, Some(colour));

        let group = self.field.group(cell);
        let popped = match blast {
            Some(blast) => {
                self.field.bubbles().into_iter().filter(|it| blast.contains(it)).collect()
            }
            None if group.len() >= self.rules.min_group && !self.rules.stones.contains(&colour) => {
                group
            }
            None => Cells::new(),
        };
        let dropped = if popped.is_empty() { Cells::new() } else { self.field.floating(&popped) };
        popped.iter().chain(&dropped).for_each(|&cell| self.field.set(cell, None));

        let mut is_pressed = false;
        if self.rules.pressure_every > 0 && (popped.is_empty() || !self.rules.misses_only) {
            self.counted_shots += 1;
            if self.counted_shots >= self.rules.pressure_every {
                self.counted_shots = 0;
                is_pressed = !self.is_won() && !self.field.has_overflowed() && self.press();
            }
        }
        self.redeal(&colours_before);
        Turn { popped, dropped, is_pressed }
    }

    /// Goes on with another field and other rules.
    pub fn edit(&mut self, field: Field, rules: Rules) {
        let was_won = self.is_won();
        let colours_before = self.field.colours();
        self.ceiling = (self.ceiling + self.field.rows()).saturating_sub(field.rows());
        if field.rows() > 1 {
            self.is_crushed = false;
        }
        self.field = field;
        self.rules = rules;
        if self.is_won() {
            return;
        }
        if was_won {
            self.waiting = [(); 2].map(|()| self.deal(&self.dealt_colours()));
        } else {
            self.redeal(&colours_before);
        }
    }

    fn redeal(&mut self, colours_before: &BTreeSet<u8>) {
        let gone = &(colours_before - &self.field.colours()) - &self.rules.specials;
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

    fn dealt_colours(&self) -> BTreeSet<u8> {
        &(&self.field.colours() - &self.rules.stones) - &self.rules.specials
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

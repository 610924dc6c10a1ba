//! A whole game, written from its rules.

use std::collections::BTreeSet;

use crate::{Cell, Cells, Field};

/// The choices that make one game differ from another.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    /// The smallest group that pops.
    pub min_group: usize,
    /// Whether a waiting bubble is dealt again once its colour has left the field.
    pub redeal: bool,
    /// Whether the pressure is a new row, and not a lower ceiling.
    pub adds_rows: bool,
    /// The pressure comes after each this many shots, or never for 0.
    pub pressure_every: u32,
    /// The colour that never pops and is never dealt.
    pub stone: Option<u8>,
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
    rules: Rules,
    random: u64,
    is_crushed: bool,
}

impl Game {
    /// Deals two bubbles.
    pub fn new(field: Field, rules: Rules, seed: u64) -> Self {
        let (waiting, random) = ([0; 2], seed);
        let mut game =
            Self { field, waiting, shots: 0, ceiling: 0, rules, random, is_crushed: false };
        game.waiting = [(); 2].map(|()| game.deal(&game.colours()));
        game
    }

    /// Whether only stones are left.
    pub fn is_won(&self) -> bool {
        self.colours().is_empty()
    }

    /// Whether it is not won, and there is no room left.
    pub fn is_lost(&self) -> bool {
        (self.is_crushed || self.field.has_overflowed()) && !self.is_won()
    }

    /// Lands the loaded bubble in `cell`. Gives what pops, what drops, and whether the pressure came.
    pub fn land(&mut self, cell: Cell) -> (Cells, Cells, bool) {
        let colour = self.waiting[0];
        self.waiting = [self.waiting[1], self.deal(&self.colours())];
        self.shots += 1;
        self.field.set(cell, Some(colour));

        let (mut popped, mut dropped) = (self.field.group(cell), Cells::new());
        if popped.len() < self.rules.min_group || Some(colour) == self.rules.stone {
            popped.clear();
        } else {
            dropped = self.field.floating(&popped);
        }
        popped.iter().chain(&dropped).for_each(|&cell| self.field.set(cell, None));

        let is_due = self.shots.is_multiple_of(self.rules.pressure_every);
        let is_pressed = is_due && !self.is_won() && !self.is_lost() && self.press();
        for index in 0..2 {
            if self.rules.redeal && !self.field.colours().contains(&self.waiting[index]) {
                self.waiting[index] = self.deal(&self.colours());
            }
        }
        (popped, dropped, is_pressed)
    }

    /// Says whether there was room.
    fn press(&mut self) -> bool {
        if self.rules.adds_rows {
            let colours = self.colours();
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

    /// The colours that may be dealt.
    fn colours(&self) -> BTreeSet<u8> {
        let mut colours = self.field.colours();
        colours.retain(|&colour| Some(colour) != self.rules.stone);
        colours
    }

    /// Takes the next word of SplitMix64 as a fraction of the way along `colours`.
    fn deal(&mut self, colours: &BTreeSet<u8>) -> u8 {
        self.random = self.random.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixers = [(30, 0xbf58_476d_1ce4_e5b9), (27, 0x94d0_49bb_1331_11eb), (31, 1)];
        let mix = |word: u64, (shift, factor)| (word ^ word >> shift as u32).wrapping_mul(factor);
        let word = mixers.into_iter().fold(self.random, mix);
        let index = u128::from(word) * colours.len() as u128 / (1 << 64);
        colours.iter().nth(index as usize).copied().unwrap_or(0)
    }
}

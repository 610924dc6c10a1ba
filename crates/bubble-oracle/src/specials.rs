//! What a shot does among special bubbles, worked out one cell at a time.

use std::collections::{BTreeMap, BTreeSet};

use crate::{Cell, Field, Rules};

/// How a special behaves.
#[derive(Clone, Copy, Debug)]
pub struct Special {
    /// The one colour that it matches.
    pub matches: Option<u8>,
    /// Whether it matches every colour.
    pub is_wild: bool,
    /// Whether a shot that lands next to it triggers it.
    pub on_touch: bool,
    /// Whether a group that pops next to it triggers it.
    pub on_near: bool,
    /// Whether a blast triggers it.
    pub on_blast: bool,
    /// What it blasts.
    pub blast: Option<Blast>,
    /// What it leaves behind.
    pub becomes: Option<u8>,
    /// The percentage of shots that it is dealt as.
    pub chance: u8,
}

/// What a special blasts.
#[derive(Clone, Copy, Debug)]
pub enum Blast {
    /// The cells within this many steps.
    Steps(usize),
    /// Its row.
    Row,
    /// The shot's colour, on screen.
    Colour,
    /// The shot.
    Shot,
}

impl Rules {
    /// How `colour` behaves in a turn, if it is a special. Being a stone comes first.
    pub fn special(&self, colour: u8) -> Option<Special> {
        self.specials.get(&colour).copied().filter(|_| !self.stones.contains(&colour))
    }

    /// The colours that `colour` hides.
    pub(crate) fn hidden(&self, colour: u8) -> BTreeSet<u8> {
        let layer = |colour: u8| self.special(colour).filter(|_| !self.random.contains(&colour));
        let layers = std::iter::successors(layer(colour), |outer| layer(outer.becomes?));
        // A longer chain than this has come round to a layer that it has already passed.
        let named = layers.take(self.specials.len()).flat_map(|it| [it.matches, it.becomes]);
        named.flatten().filter(|&named| layer(named).is_none()).collect()
    }
}

/// A shot that has landed.
pub struct Shot<'a> {
    /// The field, with the shot in it.
    pub field: &'a Field,
    /// The game's rules.
    pub rules: &'a Rules,
    /// Where it landed.
    pub cell: Cell,
    /// The top row of the screen when it was fired.
    pub first_row: usize,
}

impl Shot<'_> {
    /// Each bubble that pops or is triggered, with its wave.
    pub fn waves(&self) -> BTreeMap<Cell, usize> {
        let group = self.popping_group();
        let mut waves = self.distances(|cell| group.contains(&cell));
        let first_wave = waves.values().max().map_or(0, |last| last + 1);
        for cell in self.field.bubbles() {
            let Some(special) = self.special(cell) else { continue };
            let is_next_to = |other: Cell| self.field.steps_between(cell, other) == 1;
            let goes_off = if group.contains(&cell) || cell == self.cell {
                special.blast.is_some()
            } else {
                special.on_touch && is_next_to(self.cell)
                    || special.on_near && group.iter().any(|&other| is_next_to(other))
            };
            if goes_off {
                waves.insert(cell, first_wave);
            }
        }
        for wave in first_wave.. {
            let sources: Vec<_> = waves.iter().filter(|it| *it.1 == wave).map(|it| *it.0).collect();
            if sources.is_empty() {
                break;
            }
            for cell in self.field.bubbles() {
                let is_vulnerable =
                    self.special(cell).map_or(self.ordinary(cell).is_some(), |it| it.on_blast);
                if is_vulnerable && sources.iter().any(|&source| self.blasts(source, cell)) {
                    waves.entry(cell).or_insert(wave + 1);
                }
            }
        }
        waves
    }

    /// Whether the bubble in `source` has a blast that reaches `target`.
    pub fn blasts(&self, source: Cell, target: Cell) -> bool {
        match self.special(source).and_then(|special| special.blast) {
            None => false,
            Some(Blast::Steps(steps)) => self.field.steps_between(source, target) <= steps,
            Some(Blast::Row) => source.0 == target.0,
            Some(Blast::Shot) => target == self.cell,
            Some(Blast::Colour) => {
                let has =
                    |cell| self.colour(cell).is_some_and(|it| Some(it) == self.field.get(target));
                target.0 >= self.first_row
                    && match self.colour(self.cell) {
                        Some(_) => has(self.cell),
                        None => self.field.touching(self.cell).any(has),
                    }
            }
        }
    }

    fn popping_group(&self) -> BTreeSet<Cell> {
        let is_wild = |cell| self.special(cell).is_some_and(|special| special.is_wild);
        // A wildcard tries each colour on the field, and then none, which leaves only wildcards.
        let mut colours: BTreeSet<_> = self.colour(self.cell).map(Some).into_iter().collect();
        if is_wild(self.cell) {
            colours.extend(self.field.bubbles().into_iter().map(|cell| self.colour(cell)));
        }
        let groups = colours.into_iter().map(|colour| {
            self.distances(|cell| is_wild(cell) || colour.is_some() && self.colour(cell) == colour)
        });
        groups
            .filter(|group| group.len() >= self.rules.min_group)
            .flat_map(BTreeMap::into_keys)
            .collect()
    }

    /// The steps from the shot to each bubble that it is connected to through those that `pass`.
    fn distances(&self, pass: impl Fn(Cell) -> bool) -> BTreeMap<Cell, usize> {
        let (mut found, mut ring) = (BTreeMap::new(), BTreeSet::from([self.cell]));
        for steps in 0.. {
            ring.retain(|&cell| pass(cell) && !found.contains_key(&cell));
            if ring.is_empty() {
                break;
            }
            found.extend(ring.iter().map(|&cell| (cell, steps)));
            ring = ring.iter().flat_map(|&cell| self.field.touching(cell)).collect();
        }
        found
    }

    fn special(&self, cell: Cell) -> Option<Special> {
        self.rules.special(self.field.get(cell)?)
    }

    fn ordinary(&self, cell: Cell) -> Option<u8> {
        let is_plain =
            |it: &u8| !self.rules.stones.contains(it) && !self.rules.specials.contains_key(it);
        self.field.get(cell).filter(is_plain)
    }

    /// The one colour that a bubble has or matches.
    fn colour(&self, cell: Cell) -> Option<u8> {
        self.ordinary(cell).or_else(|| self.special(cell)?.matches)
    }
}

impl Field {
    /// A step to another row also moves one radius across, and a step within a row moves two.
    fn steps_between(&self, from: Cell, to: Cell) -> usize {
        let rows = from.0.abs_diff(to.0);
        rows + self.across(from).abs_diff(self.across(to)).saturating_sub(rows) / 2
    }
}

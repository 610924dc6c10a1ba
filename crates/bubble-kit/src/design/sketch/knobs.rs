//! A sketch's random choices. A knob is a choice that is biased by the difficulty.

use crate::rng::StableRng;

/// How far one knob may stray from the difficulty, so that levels of one difficulty differ.
const SPREAD: i32 = 35;

/// At `-SPREAD` every knob is at its easy end. A lower difficulty shrinks the outline.
const EASIEST: i32 = -SPREAD - 80;

const HARDEST: i32 = 100 + SPREAD;
const STEP: i32 = 6;

/// The number of themes to choose from, which is more than it takes for them to repeat.
pub const THEMES: usize = 1 << 20;

pub struct Knobs {
    pub rng: StableRng,
    /// From `EASIEST` to `HARDEST`. Knobs span their ranges between 0 and 100.
    difficulty: i32,
    /// Selects the motif and its variant. Consecutive themes draw different things.
    pub theme: usize,
}

impl Knobs {
    pub fn new(rng: StableRng, difficulty: i32) -> Self {
        Self { rng, difficulty, theme: 0 }
    }

    pub fn turn(&mut self, is_harder: bool) {
        let step = if is_harder { STEP } else { -STEP };
        self.difficulty = (self.difficulty + step).clamp(EASIEST, HARDEST);
    }

    pub fn is_at_its_hardest(&self) -> bool {
        self.difficulty == HARDEST
    }

    /// Whether every knob is at its easy end.
    pub fn is_very_easy(&self) -> bool {
        self.difficulty <= -SPREAD
    }

    /// Moves the difficulty towards 50 after a failed sketch, because the extremes fail most often.
    pub fn turn_towards_the_middle(&mut self) {
        self.difficulty += (50 - self.difficulty).signum();
    }

    /// `size`, or less if the difficulty is so low that no other knob can follow it.
    pub fn shrunk(&self, size: i32) -> i32 {
        size * (100 + SPREAD + self.difficulty).min(100) / 100
    }

    /// Picks the one of `choices` that the theme selects.
    pub fn themed<T: Copy>(&self, choices: &[T]) -> T {
        choices[self.theme % choices.len()]
    }

    /// Picks a number from `easy` to `hard` inclusive, nearer to `hard` the higher the difficulty is.
    pub fn scaled(&mut self, easy: i32, hard: i32) -> i32 {
        let percent = (self.difficulty + self.between(-SPREAD, SPREAD)).clamp(0, 99);
        let steps = ((hard - easy).abs() + 1) * percent / 100;
        easy + steps * (hard - easy).signum()
    }

    /// Picks a number from `low` to `high` inclusive. An empty range gives `low`.
    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        low + self.rng.below((high - low + 1).max(1) as usize) as i32
    }

    pub fn percent(&mut self, chance: i32) -> bool {
        self.between(0, 99) < chance
    }

    pub fn one_of<T: Copy, const N: usize>(&mut self, choices: [T; N]) -> T {
        choices[self.rng.below(N)]
    }

    pub fn pick<T>(&mut self, choices: impl IntoIterator<Item = T>) -> Option<T> {
        let mut choices: Vec<T> = choices.into_iter().collect();
        (!choices.is_empty()).then(|| choices.swap_remove(self.rng.below(choices.len())))
    }

    pub fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items: Vec<T> = items.into_iter().collect();
        self.rng.shuffle(&mut items);
        items
    }
}

//! The sum of a bot's games.

use std::collections::BTreeMap;

use super::{Ending, Playthrough};

/// The results of some games. It does not depend on the order in which they were added.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// How many were played.
    pub games: u32,
    /// How many of those ran out of budget.
    pub unfinished: u32,
    /// The work that they took.
    pub nodes: u64,
    /// For each number of shots, how many games were won in it, and the lowest number of one.
    wins: BTreeMap<usize, (u32, u32)>,
}

impl Tally {
    /// The tally of the one game `number`.
    pub fn of(number: u32, game: &Playthrough) -> Self {
        let win = (game.ending == Ending::Won).then_some((game.shots.len(), (1, number)));
        let unfinished = (game.ending == Ending::OutOfBudget).into();
        Self { games: 1, unfinished, nodes: game.nodes, wins: win.into_iter().collect() }
    }

    /// The games of both.
    #[must_use]
    pub fn merged(mut self, other: Self) -> Self {
        self.games += other.games;
        self.unfinished += other.unfinished;
        self.nodes += other.nodes;
        for (shots, (count, number)) in other.wins {
            let (total, lowest) = self.wins.entry(shots).or_insert((0, number));
            (*total, *lowest) = (*total + count, number.min(*lowest));
        }
        self
    }

    /// How many were won.
    pub fn won(&self) -> u32 {
        self.wins.values().map(|(count, _)| count).sum()
    }

    /// Each length of a won game, shortest first, with how many were won in it.
    pub fn wins(&self) -> impl Iterator<Item = (usize, u32)> {
        self.wins.iter().map(|(&shots, &(count, _))| (shots, count))
    }

    /// How many were won within `shots`.
    pub fn won_within(&self, shots: usize) -> u32 {
        self.wins.range(..=shots).map(|(_, (count, _))| count).sum()
    }

    /// The fewest shots within which `percent` of all the games were won.
    pub fn limit(&self, percent: f64) -> Option<usize> {
        // In floats, 1.1% of 3,000 games comes to a hair over 33.
        self.shots_to_win((percent * f64::from(self.games) / 100.0 - 1e-9).ceil() as u32)
    }

    /// The shots within which half of the won games ended.
    pub fn median(&self) -> Option<usize> {
        self.shots_to_win(self.won().div_ceil(2))
    }

    /// The shots within which a twentieth of the won games ended.
    pub fn good(&self) -> Option<usize> {
        self.shots_to_win(self.won().div_ceil(20))
    }

    /// The number of the first game that was won in [`median`](Self::median) shots.
    pub fn typical(&self) -> Option<u32> {
        Some(self.wins.get(&self.median()?)?.1)
    }

    fn shots_to_win(&self, games: u32) -> Option<usize> {
        self.wins().map(|(shots, _)| shots).find(|&shots| self.won_within(shots) >= games)
    }
}

//! The sum of the bot's games.

use std::collections::BTreeMap;

use super::{Ending, Playthrough};

/// The results of some games. It does not depend on the order in which they were added.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// How many were played.
    pub games: u32,
    /// How many of those ran out of budget.
    pub unfinished: u32,
    /// For each number of shots, how many games were won in it, and the lowest number of one.
    wins: BTreeMap<usize, (u32, u32)>,
}

impl Tally {
    /// The tally of the one game `number`.
    pub fn of(number: u32, game: &Playthrough) -> Self {
        let win = (game.ending == Ending::Won).then_some((game.shots.len(), (1, number)));
        let unfinished = (game.ending == Ending::OutOfBudget).into();
        Self { games: 1, unfinished, wins: win.into_iter().collect() }
    }

    /// The games of both.
    #[must_use]
    pub fn merged(mut self, other: Self) -> Self {
        self.games += other.games;
        self.unfinished += other.unfinished;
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

    /// The shots within which half of the won games ended.
    pub fn median(&self) -> Option<usize> {
        self.quantile(2)
    }

    /// The shots within which a twentieth of the won games ended.
    pub fn good(&self) -> Option<usize> {
        self.quantile(20)
    }

    /// The number of the first game that was won in [`median`](Self::median) shots.
    pub fn typical(&self) -> Option<u32> {
        Some(self.wins.get(&self.median()?)?.1)
    }

    fn quantile(&self, one_in: u32) -> Option<usize> {
        let (needed, mut so_far) = (self.won().div_ceil(one_in), 0);
        self.wins.iter().find_map(|(&shots, (count, _))| {
            so_far += count;
            (so_far >= needed).then_some(shots)
        })
    }
}

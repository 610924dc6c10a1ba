//! Statistics over a bot's games.

use std::collections::BTreeMap;

use super::{Ending, Playthrough};

/// The results of some games. It does not depend on the order in which they were added.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// The number of games played.
    pub games: u32,
    /// The number of games that ran out of budget.
    pub unfinished: u32,
    /// The number of search nodes that all the games used.
    pub nodes: u64,
    /// For each length in shots: how many won games had that length, and the lowest game number among them.
    wins: BTreeMap<usize, (u32, u32)>,
}

impl Tally {
    /// The tally of a single game.
    pub fn of(number: u32, game: &Playthrough) -> Self {
        let win = (game.ending == Ending::Won).then_some((game.shots.len(), (1, number)));
        let unfinished = (game.ending == Ending::OutOfBudget).into();
        Self { games: 1, unfinished, nodes: game.nodes, wins: win.into_iter().collect() }
    }

    /// Combines two tallies.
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

    /// The results that these games, played with no shot limit, would have had under `limit`. An
    /// unfinished game is far longer than any useful limit, so under one it is lost.
    #[must_use]
    pub fn within(&self, limit: Option<u32>) -> Self {
        let Some(limit) = limit else { return self.clone() };
        let wins = self.wins.range(..=limit as usize).map(|(&shots, &games)| (shots, games));
        Self { unfinished: 0, wins: wins.collect(), ..*self }
    }

    /// The number of games won.
    pub fn won(&self) -> u32 {
        self.wins.values().map(|(count, _)| count).sum()
    }

    /// The number of games that were won or lost. Every share is of these games, because an
    /// unfinished game is not a loss.
    pub const fn finished(&self) -> u32 {
        self.games - self.unfinished
    }

    /// The percentage of the finished games that were won, if any game finished.
    pub fn percent_won(&self) -> Option<f64> {
        (self.finished() > 0).then(|| 100.0 * f64::from(self.won()) / f64::from(self.finished()))
    }

    /// `wins` as a percentage of the finished games, such as "67%". It is rounded down, so "100%"
    /// means every game, and "0%" is kept for no game.
    pub fn format_share(&self, wins: u32) -> String {
        match (100 * u64::from(wins)).checked_div(self.finished().into()) {
            None => "-".into(),
            Some(0) if wins > 0 => "<1%".into(),
            Some(percent) => format!("{percent}%"),
        }
    }

    /// The 95% Wilson score interval of [`percent_won`](Self::percent_won), to two decimals.
    pub fn won_interval(&self) -> Option<[f64; 2]> {
        const Z: f64 = 1.96;
        let (share, games) = (self.percent_won()? / 100.0, f64::from(self.finished()));
        let centre = share + Z * Z / (2.0 * games);
        let margin = Z * (share * (1.0 - share) / games + Z * Z / (4.0 * games * games)).sqrt();
        let percent = |end: f64| (1e4 * end.abs() / (1.0 + Z * Z / games)).round() / 100.0;
        Some([percent(centre - margin), percent(centre + margin)])
    }

    /// Finished games divided by wins, rounded to one decimal, if any game was won.
    pub fn attempts_per_win(&self) -> Option<f64> {
        let (games, won) = (f64::from(self.finished()), f64::from(self.won()));
        (won > 0.0).then(|| (10.0 * games / won).round() / 10.0)
    }

    /// Each length of a won game, shortest first, with the number of such games.
    pub fn wins(&self) -> impl Iterator<Item = (usize, u32)> {
        self.wins.iter().map(|(&shots, &(count, _))| (shots, count))
    }

    /// The number of games won in at most `shots` shots.
    pub fn won_within(&self, shots: usize) -> u32 {
        self.wins.range(..=shots).map(|(_, (count, _))| count).sum()
    }

    /// The fewest shots within which `percent` of the finished games were won.
    pub fn limit(&self, percent: f64) -> Option<usize> {
        // The epsilon absorbs rounding: in floating point, 1.1% of 3,000 is slightly over 33.
        self.shots_to_win((percent * f64::from(self.finished()) / 100.0 - 1e-9).ceil() as u32)
    }

    /// The median of the shots in won games.
    pub fn median(&self) -> Option<usize> {
        self.shots_to_win(self.won().div_ceil(2))
    }

    /// The 5th percentile of the shots in won games.
    pub fn good(&self) -> Option<usize> {
        self.shots_to_win(self.won().div_ceil(20))
    }

    /// The number of the first game that was won in [`median`](Self::median) shots.
    pub fn typical(&self) -> Option<u32> {
        Some(self.wins.get(&self.median()?)?.1)
    }

    /// The length of the shortest won game, and the number of that game.
    pub fn shortest_win(&self) -> Option<(usize, u32)> {
        self.wins.first_key_value().map(|(&shots, &(_, number))| (shots, number))
    }

    fn shots_to_win(&self, games: u32) -> Option<usize> {
        self.wins().map(|(shots, _)| shots).find(|&shots| self.won_within(shots) >= games)
    }
}

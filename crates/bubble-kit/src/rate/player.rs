//! Lets the caller decide how a bot's games are run.

use std::mem;
use std::ops::Range;

use super::{Playthrough, SearchError, Searcher, Settings, Tally};
use crate::Level;

/// Plays a bot's games: one [`Searcher`], or several on threads.
pub trait Player {
    /// Plays the games with these `numbers` under `settings`, and returns them in order.
    fn playthroughs(
        &mut self,
        settings: Settings,
        level: &Level,
        numbers: Range<u32>,
    ) -> Result<Vec<Playthrough>, SearchError>;

    /// Plays the same games, and sums up their results.
    fn tally(
        &mut self,
        settings: Settings,
        level: &Level,
        numbers: Range<u32>,
    ) -> Result<Tally, SearchError> {
        let games = self.playthroughs(settings, level, numbers.clone())?;
        let tallies = numbers.zip(&games).map(|(number, game)| Tally::of(number, game));
        Ok(tallies.fold(Tally::default(), Tally::merged))
    }
}

/// The searcher keeps its own settings, so it may do other work between calls.
impl Player for Searcher {
    fn playthroughs(
        &mut self,
        settings: Settings,
        level: &Level,
        numbers: Range<u32>,
    ) -> Result<Vec<Playthrough>, SearchError> {
        let own_settings = mem::replace(&mut self.settings, settings);
        let games = numbers.map(|number| self.play(level, number)).collect();
        self.settings = own_settings;
        games
    }
}

//! Lets the caller decide how a bot's games are run.

use std::mem;
use std::ops::Range;

use super::{Playthrough, SearchError, Searcher, Settings, Tally};
use crate::Level;

/// The games in one step of a search. A step must be short, so that the page can stop between steps.
pub const GAMES_PER_STEP: u32 = 8;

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

    /// Adds one step's games to `tally`, whose games are numbered from `first`.
    fn play_more(
        &mut self,
        settings: Settings,
        level: &Level,
        first: u32,
        tally: &mut Tally,
    ) -> Result<(), SearchError> {
        let next = first + tally.games;
        *tally = self.tally(settings, level, next..next + GAMES_PER_STEP)?.merged(mem::take(tally));
        Ok(())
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

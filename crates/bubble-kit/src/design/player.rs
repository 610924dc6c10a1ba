//! Lets the caller decide how a search's games are run.

use std::ops::Range;

use crate::Level;
use crate::rate::{SearchError, Searcher, Tally};

/// Plays a search's games: one [`Searcher`], or several on threads. It must use the pack's settings.
pub trait Player {
    /// As [`Searcher::tally`].
    fn tally(&mut self, level: &Level, numbers: Range<u32>) -> Result<Tally, SearchError>;
}

impl Player for Searcher {
    fn tally(&mut self, level: &Level, numbers: Range<u32>) -> Result<Tally, SearchError> {
        self.tally(level, numbers)
    }
}

//! Lets the caller decide how a search's games are run.

use std::ops::Range;

use crate::Level;
use crate::rate::{Par, SearchError, Searcher, Tally};

/// Plays a search's games: one [`Searcher`], or several on threads. It must use the pack's settings.
pub trait Player {
    /// As [`Searcher::par`].
    fn par(&mut self, level: &Level) -> Result<Par, SearchError>;
    /// As [`Searcher::tally`].
    fn tally(&mut self, level: &Level, numbers: Range<u32>) -> Result<Tally, SearchError>;
}

impl Player for Searcher {
    fn par(&mut self, level: &Level) -> Result<Par, SearchError> {
        self.par(level)
    }

    fn tally(&mut self, level: &Level, numbers: Range<u32>) -> Result<Tally, SearchError> {
        self.tally(level, numbers)
    }
}

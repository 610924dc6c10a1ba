//! Who plays a search's games.

use std::ops::Range;

use crate::Level;
use crate::rate::{Par, SearchError, Searcher, Tally};

/// What plays for a search: a [`Searcher`], or several on threads. It has the order's settings.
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

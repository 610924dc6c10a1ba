//! One level's par and games, shared among threads. No job depends on another, or on who runs it.

use std::cell::RefCell;

use bubble_core::Board;
use bubble_kit::Puzzle;
use bubble_kit::search::{Par, Searcher, Settings, Shot, Tally, TooLarge};
use indicatif::ProgressBar;
use rayon::prelude::*;

pub struct Rating {
    pub bubbles: usize,
    pub colours: usize,
    pub par: Result<Par, TooLarge>,
    pub tally: Tally,
    /// A won game of the median length.
    pub typical: Option<Vec<Shot>>,
}

impl Rating {
    pub fn par_shots(&self) -> Option<&[Shot]> {
        self.par.as_ref().ok()?.shots()
    }

    /// What the search could not finish.
    pub fn shortfalls(&self) -> impl Iterator<Item = String> {
        const CURE: &str = "a higher --effort goes further";
        let par = match self.par {
            Err(too_large) => Some(too_large.to_string()),
            Ok(Par::OutOfBudget) => Some(format!("too large for the budget to find a par; {CURE}")),
            Ok(_) => None,
        };
        let Tally { unfinished, games, .. } = self.tally;
        let games = (unfinished > 0).then(|| {
            format!("too large for the budget in {unfinished} of {games} games, which count as not won; {CURE}")
        });
        par.into_iter().chain(games)
    }
}

pub struct Rater<'a> {
    pub settings: Settings,
    pub games: u32,
    /// It counts a step for each par and each game.
    pub progress: &'a ProgressBar,
}

impl Rater<'_> {
    pub fn rate(&self, puzzle: &Puzzle) -> Rating {
        // A turn copies the board, so a level's games are much quicker on one of its own size.
        match Board::<12, 8>::from_fn(puzzle.grid(), |pos| puzzle.get(pos)) {
            Ok(level) => self.rate_board(&level),
            Err(_) => self.rate_board(&puzzle.board()),
        }
    }

    fn rate_board<const R: usize, const C: usize>(&self, board: &Board<R, C>) -> Rating {
        let play = |number: u32| self.step(|searcher| searcher.tally(board, number..number + 1));
        let (par, tally) = rayon::join(
            || self.step(|searcher| searcher.par(board)),
            || {
                let games = (0..self.games).into_par_iter().map(play);
                games.try_reduce(Tally::default, |a, b| Ok(a.merged(b))).unwrap_or_default()
            },
        );
        let replay = |number| self.with_searcher(|searcher| searcher.play(board, number)).ok();
        let typical = tally.typical().and_then(replay).map(|game| game.shots);
        Rating {
            bubbles: board.iter().count(),
            colours: board.colours().count(),
            par,
            tally,
            typical,
        }
    }

    fn step<T>(&self, job: impl FnOnce(&mut Searcher) -> T) -> T {
        let result = self.with_searcher(job);
        self.progress.inc(1);
        result
    }

    /// Each thread keeps its tables from job to job. A run has only the one set of settings.
    fn with_searcher<T>(&self, job: impl FnOnce(&mut Searcher) -> T) -> T {
        thread_local!(static SEARCHER: RefCell<Option<Searcher>> = const { RefCell::new(None) });
        SEARCHER
            .with_borrow_mut(|kept| job(kept.get_or_insert_with(|| Searcher::new(self.settings))))
    }
}

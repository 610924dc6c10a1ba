//! Runs searches on several threads, for `rate`, `tune` and `design`.

use std::cell::RefCell;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::thread::available_parallelism;
use std::time::Duration;

use anyhow::{Context, Result};
use bubble_kit::Level;
use bubble_kit::rate::{Player, Playthrough, SearchError, Searcher, Settings, Tally};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::options::from_one;

const MAX_THREADS: usize = 64;

/// Levels are played in small batches, which keeps all threads busy while the rows come out in order.
pub const BATCH_PER_THREAD: usize = 4;

#[derive(clap::Args)]
pub struct Threads {
    /// How many threads to use, up to 64; the result is the same [default: all cores]
    #[arg(long, value_name = "N", value_parser = from_one::<NonZeroUsize>)]
    threads: Option<NonZeroUsize>,
}

impl Threads {
    pub fn pool(&self) -> Result<ThreadPool> {
        let threads = self.threads.or(available_parallelism().ok()).map_or(1, usize::from);
        let pool = ThreadPoolBuilder::new().num_threads(threads.min(MAX_THREADS)).build();
        pool.context("cannot start threads")
    }
}

/// Runs `job` with this thread's searcher, which keeps its tables between jobs. `job` must not wait for
/// other jobs: rayon would run one on this thread meanwhile, and borrow the searcher twice.
pub fn with_searcher<T>(settings: Settings, job: impl FnOnce(&mut Searcher) -> T) -> T {
    thread_local!(static SEARCHER: RefCell<Searcher> = RefCell::new(Searcher::new(Settings::default())));
    SEARCHER.with_borrow_mut(|searcher| {
        searcher.settings = settings;
        job(searcher)
    })
}

/// Plays the games with these `numbers` in parallel.
pub fn tally(
    settings: Settings,
    level: &Level,
    numbers: Range<u32>,
    after_each: impl Fn() + Sync,
) -> Result<Tally, SearchError> {
    let play = |number| {
        let game = with_searcher(settings, |searcher| searcher.play(level, number));
        after_each();
        Ok(Tally::of(number, &game?))
    };
    numbers.into_par_iter().map(play).try_reduce(Tally::default, |a, b| Ok(a.merged(b)))
}

/// Shares a step's games among the threads, which keeps them busy when few levels are left.
pub struct OnThreads;

impl Player for OnThreads {
    fn playthroughs(
        &mut self,
        settings: Settings,
        level: &Level,
        numbers: Range<u32>,
    ) -> Result<Vec<Playthrough>, SearchError> {
        let play = |number| with_searcher(settings, |searcher| searcher.play(level, number));
        numbers.into_par_iter().map(play).collect()
    }
}

/// Shows a progress line such as `3s rating: 40%` if standard error is a terminal. Dropping the bar
/// clears the line.
pub fn progress(activity: String, steps: u64) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{spinner} {elapsed} {msg}: {percent}%")?;
    let bar = ProgressBar::new(steps).with_style(style).with_message(activity);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    Ok(bar.with_finish(ProgressFinish::AndClear))
}

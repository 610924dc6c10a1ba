mod pictures;
mod results;
mod table;
mod win_range;

use std::mem;
use std::num::NonZeroU32;
use std::path::PathBuf;

use anyhow::Result;
use bubble_kit::Level;
use bubble_kit::rate::{Bot, Rating, SearchError, Settings};
use bubble_kit::read::Format;
use bubble_kit::why::{Diagnoser, Diagnosis};
use indicatif::ProgressBar;
use rayon::ThreadPool;
use rayon::prelude::*;

use self::results::Results;
use self::table::RatingTable;
use self::win_range::WinRange;
use crate::input::{self, Entry};
use crate::options::{self, NoMatch, RuleFlags, Selection, from_one};
use crate::parallel::{self, BATCH_PER_THREAD, OnThreads, Threads};

/// The part of the progress line that `--why` takes, in games.
const STEPS_FOR_WHY: u64 = 8000;

/// The heading lists the rules that a pack's levels share, so this many are read before it is printed.
const PACK_LOOKAHEAD: usize = 1000;

/// A level's rating and, with `--why`, its diagnosis.
type Rated = Result<(Rating, Option<Diagnosis>), SearchError>;

/// Measure how hard each level is, and how many shots to allow
///
/// A bot plays each level many times under the level's rules. The table shows the share of games that
/// it won, with a 95% confidence interval. `median` and `good` are the 50th and 5th percentile of the
/// shots in won games, and `limit` is the number of shots that it needs to win --win-rate of its games.
/// Par is the fewest shots found that win when the player may choose each colour.
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
#[command(
    after_help = "Examples:\n  bubble-cli rate pack.json --bot casual --win-rate 60 --sort\n  bubble-cli rate pack.json --bot casual --case 7 --why"
)]
pub struct Args {
    /// A pack, a board file, a Frozen Bubble file or a contest file; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    /// Rate only these levels or cases, as in 2 or 1-5,9, and draw a chart of wins
    #[arg(long, value_name = "LIST")]
    case: Option<Selection>,

    /// Say why each level of --case is hard, and which changes of one cell would help most
    #[arg(long, requires = "case")]
    why: bool,

    /// Draw par's shots for each level of --case
    #[arg(long, requires = "case", conflicts_with = "json")]
    shots: bool,

    /// The expert looks three shots ahead and never misses; the casual bot looks one ahead and can miss
    #[arg(long, default_value = "expert", value_parser = options::bot())]
    bot: Bot,

    /// The win rate that the suggested shot limit is for
    #[arg(long, value_name = "PERCENT", default_value_t = Settings::default().win_rate)]
    #[arg(value_parser = options::win_rate)]
    win_rate: f64,

    /// List the levels from easy to hard: by attempts per win, then median with no limit, then par
    #[arg(long)]
    sort: bool,

    /// How many games the bot plays on each level
    #[arg(long, value_name = "N", default_value_t = Settings::default().games)]
    games: u32,

    /// The seed for the dealt colours and the bot's aiming errors
    #[arg(long, value_name = "N", default_value_t = Settings::default().seed)]
    seed: u64,

    /// Aim at a cell only if a range of angles this wide lands in it [default: 1 on 12x8, less on
    /// larger fields]
    #[arg(long, value_name = "DEGREES", value_parser = options::window)]
    min_window: Option<f64>,

    /// The standard deviation of the bot's aim [default: 0, or 2 for the casual bot]
    #[arg(long, value_name = "DEGREES", value_parser = aim_error)]
    aim_error: Option<f64>,

    /// Multiply the search budgets by N; a high value can take 512 MB per thread
    #[arg(long, value_name = "N", default_value = "1", value_parser = from_one::<NonZeroU32>)]
    effort: NonZeroU32,

    #[command(flatten)]
    win_range: WinRange,

    /// Also draw a sheet with the pack's curve and a thumbnail of each level
    #[arg(long, short, value_name = "FILE.svg")]
    output: Option<PathBuf>,

    #[command(flatten)]
    threads: Threads,

    /// Print a JSON object for each level, with par's shots and a typical game
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    rules: RuleFlags,
}

fn aim_error(text: &str) -> Result<f64, &'static str> {
    let degrees = text.parse().ok().filter(|degrees| (0.0..=90.0).contains(degrees));
    degrees.ok_or("an aiming error is a number of degrees, from 0 to 90")
}

impl Args {
    pub fn run(self) -> Result<()> {
        self.win_range.check_order()?;
        let (pool, mut results) = (self.threads.pool()?, Results::new(&self)?);
        let batch_size = BATCH_PER_THREAD * pool.current_num_threads();
        let (mut pending, mut table) = (Vec::new(), None);
        let mut rate_all = |entries: Vec<Entry>| {
            table = table.take().or_else(|| RatingTable::new(self.settings(), &entries));
            let Some(table) = &table else { return Ok(()) };
            entries.chunks(batch_size).try_for_each(|batch| {
                let mut rated = batch.iter().zip(self.rate(&pool, batch)?);
                rated.try_for_each(|(entry, rating)| results.add(table, entry, rating))
            })
        };
        let reading = input::for_each_level(&self.file, self.case.as_ref(), &self.rules, |entry| {
            let wanted = if entry.format == Format::Pack { PACK_LOOKAHEAD } else { batch_size };
            pending.push(entry);
            if pending.len() == wanted { rate_all(mem::take(&mut pending)) } else { Ok(()) }
        });
        if reading.as_ref().is_err_and(anyhow::Error::is::<NoMatch>) {
            return reading;
        }
        // As in the other commands, the levels before a fault in the file still get their results.
        rate_all(pending)?;
        table.iter().try_for_each(|table| results.end_table(table))?;
        reading?;
        results.finish(table.as_ref())
    }

    const fn settings(&self) -> Settings {
        let Self { bot, games, win_rate, min_window, aim_error, seed, .. } = *self;
        Settings { bot, games, win_rate, min_window, aim_error, effort: self.effort.get(), seed }
    }

    fn rate(&self, pool: &ThreadPool, batch: &[Entry]) -> Result<Vec<Rated>> {
        let Some((first, last)) = batch.first().zip(batch.last()) else { return Ok(Vec::new()) };
        let activity =
            format!("rating {}s {} to {}", first.kind().noun(), first.number, last.number);
        let steps = u64::from(self.games) + 1 + if self.why { STEPS_FOR_WHY } else { 0 };
        let progress = parallel::progress(activity, batch.len() as u64 * steps)?;
        let ratings = batch.par_iter().map(|entry| self.rate_level(&entry.level, &progress));
        Ok(pool.install(|| ratings.collect()))
    }

    /// Searches for par and plays the games in parallel. The result does not depend on the threads.
    fn rate_level(&self, level: &Level, progress: &ProgressBar) -> Rated {
        let settings = self.settings();
        let search_par = || {
            let par = parallel::with_searcher(settings, |searcher| searcher.par(level));
            progress.inc(1);
            par
        };
        let play = || parallel::tally(settings, level, 0..self.games, || progress.inc(1));
        let (par, tally) = rayon::join(search_par, play);
        let (par, tally) = (par?, tally?);
        let mut rating = parallel::with_searcher(settings, |it| it.rating(level, par, tally));
        if self.sort && level.rules.shot_limit.is_some() {
            let unlimited = parallel::tally(settings, &level.without_limit(), 0..self.games, || ());
            rating.unlimited = Some(unlimited?);
        }
        Ok((rating, self.why.then(|| diagnose(level, settings, progress)).transpose()?))
    }
}

fn diagnose(
    level: &Level,
    settings: Settings,
    progress: &ProgressBar,
) -> Result<Diagnosis, SearchError> {
    let (mut diagnoser, mut shown) = (Diagnoser::new(level, settings), 0);
    loop {
        if let Some(diagnosis) = diagnoser.step(&mut OnThreads)? {
            return Ok(diagnosis);
        }
        let steps = (diagnoser.progress() * STEPS_FOR_WHY as f64) as u64;
        progress.inc(steps.saturating_sub(mem::replace(&mut shown, steps)));
    }
}

mod pictures;
mod table;

use std::mem;
use std::num::NonZeroU32;
use std::path::PathBuf;

use anyhow::{Context, Result};
use bubble_kit::Level;
use bubble_kit::diagnostic::{Kind, Severity};
use bubble_kit::rate::{Bot, Par, Rating, SearchError, Settings, Tally};
use indicatif::ProgressBar;
use rayon::ThreadPool;
use rayon::prelude::*;
use serde::Serialize;

use crate::input::{self, Entry};
use crate::options::{self, RuleFlags, Selection, from_one};
use crate::parallel::{self, Threads};
use crate::{output, report};

/// Small batches keep the rows coming, in order, and all threads busy.
const BATCH_PER_THREAD: usize = 4;

/// Say how hard each level is, and how many shots to allow
///
/// Par is the fewest shots found that clear the level, with a free choice among its colours. A bot then
/// plays dealt colours under the level's rules. Half of the games that it wins end within `median`
/// shots, and a twentieth within `good`. Allow it `limit` shots, and it wins --win-rate of all its games.
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
#[command(after_help = "Example:\n  bubble-cli rate pack.json --bot casual --win-rate 60 --sort")]
pub struct Args {
    /// A pack, a board's text, a Frozen Bubble file or a contest file; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    /// Rate only these levels or cases, as in 2 or 1-5,9, and draw par's shots and the share won
    #[arg(long, value_name = "LIST")]
    case: Option<Selection>,

    /// The expert thinks three shots ahead; the casual bot thinks of one, and can miss
    #[arg(long, default_value = "expert", value_parser = options::bot())]
    bot: Bot,

    /// The share of the games that `limit` lets the bot win
    #[arg(long, value_name = "PERCENT", default_value_t = Settings::default().win_rate)]
    #[arg(value_parser = options::win_rate)]
    win_rate: f64,

    /// List the levels from easy to hard: by attempts per win, then median, then par
    #[arg(long)]
    sort: bool,

    /// How many games the bot plays on each
    #[arg(long, value_name = "N", default_value_t = Settings::default().games)]
    games: u32,

    /// Decides the bot's colours and its errors of aim
    #[arg(long, value_name = "N", default_value_t = Settings::default().seed)]
    seed: u64,

    /// Aim only at cells whose window is at least this wide
    #[arg(long, value_name = "DEGREES")]
    #[arg(value_parser = options::window)]
    min_window: Option<f64>,

    /// The standard deviation of the bot's aim [default: 0, or 2 for the casual bot]
    #[arg(long, value_name = "DEGREES", value_parser = aim_error)]
    aim_error: Option<f64>,

    /// Multiplies the search's budget; a high one takes up to 512 MB a thread
    #[arg(long, value_name = "N", default_value = "1", value_parser = from_one::<NonZeroU32>)]
    effort: NonZeroU32,

    #[command(flatten)]
    threads: Threads,

    /// Print an object for each level, with par's shots and a typical game
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    rules: RuleFlags,
}

fn aim_error(text: &str) -> Result<f64, &'static str> {
    let degrees = text.parse().ok().filter(|degrees| (0.0..=90.0).contains(degrees));
    degrees.ok_or("an error of aim is a number of degrees, from 0 to 90")
}

impl Args {
    pub fn run(self) -> Result<()> {
        let pool = self.threads.pool()?;
        let (mut batch, mut held) = (Vec::new(), Vec::new());
        let mut is_first = true;
        let mut print = |kind: Kind, text: &str| {
            let lead = match (self.json, &self.case, mem::take(&mut is_first)) {
                (false, None, true) => table::heading(kind),
                (false, Some(_), false) => "\n".into(),
                _ => String::new(),
            };
            output::print(lead + text)
        };
        let mut finish = |batch: Vec<Entry>| {
            for (entry, rating) in batch.iter().zip(self.rate(&pool, &batch)?) {
                let (rating, text) = self.show(entry, rating)?;
                if self.sort {
                    held.push((rating.difficulty(), entry.kind(), text));
                } else {
                    print(entry.kind(), &text)?;
                }
            }
            anyhow::Ok(())
        };
        let reading = input::for_each_level(&self.file, self.case.as_ref(), &self.rules, |entry| {
            batch.push(entry);
            let is_full = batch.len() == BATCH_PER_THREAD * pool.current_num_threads();
            if is_full { finish(mem::take(&mut batch)) } else { Ok(()) }
        });
        // As with the other commands, what comes before a fault is still answered.
        finish(batch)?;
        held.sort_by(|a, b| a.0.cmp(&b.0));
        held.into_iter().try_for_each(|(_, kind, text)| print(kind, &text)).and(reading)
    }

    fn rate(&self, pool: &ThreadPool, batch: &[Entry]) -> Result<Vec<Result<Rating, SearchError>>> {
        let Some((first, last)) = batch.first().zip(batch.last()) else { return Ok(Vec::new()) };
        let Self { bot, games, win_rate, min_window, aim_error, seed, .. } = *self;
        let effort = self.effort.get();
        let settings = Settings { bot, games, win_rate, min_window, aim_error, effort, seed };
        let doing = format!("rating {}s {} to {}", first.kind().noun(), first.number, last.number);
        let progress = parallel::progress(doing, batch.len() as u64 * (u64::from(games) + 1))?;
        let ratings = batch.par_iter().map(|entry| rate(&entry.level, settings, &progress));
        Ok(pool.install(|| ratings.collect()))
    }

    /// Warns of what the search could not finish, and gives what to print.
    fn show(&self, entry: &Entry, rating: Result<Rating, SearchError>) -> Result<(Rating, String)> {
        let subject = format!("{} {}", entry.kind().noun(), entry.number);
        let warn = |text: &str| report::say(Severity::Warning, format_args!("{subject}: {text}"));
        let rating = match rating {
            Err(error) if error != SearchError::ParDoesNotReplay => {
                warn(&error.to_string());
                Rating::unrated(&entry.level)
            }
            other => other.with_context(|| subject.clone())?,
        };
        const CURE: &str = "a higher --effort goes further";
        if rating.par == Par::OutOfBudget {
            warn(&format!("the budget ran out before a par was found; {CURE}"));
        }
        if let Tally { unfinished: unfinished @ 1.., games, .. } = rating.tally {
            warn(&format!(
                "the budget ran out in {unfinished} of {games} games, which count as neither won nor lost; {CURE}"
            ));
        }

        let text = if self.json {
            serde_json::to_string(&Object { case: entry.number, rating: &rating })? + "\n"
        } else if self.case.is_some() {
            pictures::par(entry, &rating)?
                + &pictures::share_won(&rating)
                + &table::heading(entry.kind())
                + &table::row(entry.number, &rating)
        } else {
            table::row(entry.number, &rating)
        };
        Ok((rating, text))
    }
}

#[derive(Serialize)]
struct Object<'a> {
    case: u64,
    #[serde(flatten)]
    rating: &'a Rating,
}

/// Shares one level's par and games among the threads. No job depends on who runs it.
fn rate(level: &Level, settings: Settings, progress: &ProgressBar) -> Result<Rating, SearchError> {
    let search_par = || {
        let par = parallel::with_searcher(settings, |searcher| searcher.par(level));
        progress.inc(1);
        par
    };
    let play = || parallel::tally(settings, level, 0..settings.games, || progress.inc(1));
    let (par, tally) = rayon::join(search_par, play);
    parallel::with_searcher(settings, |searcher| Ok(searcher.rating(level, par?, tally?)))
}

mod rating;
mod view;

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::thread::available_parallelism;

use anyhow::{Context, Result};
use bubble_kit::Puzzle;
use bubble_kit::check::Severity;
use bubble_kit::search::Settings;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rating::{Rater, Rating};
use rayon::prelude::*;

use crate::options::{self, Selection, from_one};
use crate::output::{self, Protected};
use crate::{input, report};

const MAX_THREADS: usize = 64;

/// Say how hard each level is: its par, and how a bot fares on it
///
/// Par is the fewest shots found that clear the level, with a free choice among its colours. The bot
/// plays dealt colours under Frozen Bubble's rules. Half of the games that it wins end within
/// `median` shots, and a twentieth within `good`.
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
#[command(after_help = "Example:\n  bubble-cli rate levels.txt --case 2 --aim-error 1.5")]
pub struct Args {
    /// A Frozen Bubble level file or a contest file; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    /// Rate only these levels or cases, as in 2 or 1-5,9, and draw par's shots
    #[arg(long, value_name = "LIST")]
    case: Option<Selection>,

    /// How many games the bot plays on each
    #[arg(long, value_name = "N", default_value_t = 100)]
    games: u32,

    /// Decides the bot's colours and its errors of aim
    #[arg(long, value_name = "N", default_value_t = Settings::default().seed)]
    seed: u64,

    /// The ceiling drops a row after this many shots; 0 for never
    #[arg(long, value_name = "N", default_value_t = Settings::default().ceiling_every)]
    ceiling_every: u32,

    /// Aim only at cells whose window is at least this wide
    #[arg(long, value_name = "DEGREES", default_value_t = Settings::default().min_window)]
    #[arg(value_parser = options::window)]
    min_window: f64,

    /// The standard deviation of the bot's aim
    #[arg(long, value_name = "DEGREES", default_value = "0", value_parser = aim_error)]
    aim_error: f64,

    /// Multiplies the search's budget
    #[arg(long, value_name = "N", default_value = "1", value_parser = from_one::<NonZeroU32>)]
    effort: NonZeroU32,

    /// How many threads to use, up to 64; the result is the same [default: all cores]
    #[arg(long, value_name = "N", value_parser = from_one::<NonZeroUsize>)]
    threads: Option<NonZeroUsize>,

    /// Print an object for each level, with par's shots and a typical game
    #[arg(long)]
    json: bool,
}

fn aim_error(text: &str) -> Result<f64, &'static str> {
    let degrees = text.parse().ok().filter(|degrees| (0.0..=90.0).contains(degrees));
    degrees.ok_or("an error of aim is a number of degrees, from 0 to 90")
}

impl Args {
    pub fn run(self) -> Result<()> {
        Protected::input(&self.file).check_stdout()?;
        let mut puzzles = Vec::new();
        let reading = input::for_each_puzzle(&self.file, self.case.as_ref(), |number, puzzle| {
            puzzles.push((number, puzzle));
            Ok(())
        });
        // As with the other commands, what comes before a fault is still answered.
        self.rate(&puzzles).and(reading)
    }

    fn rate(&self, puzzles: &[(u64, Puzzle)]) -> Result<()> {
        let Self { ceiling_every, min_window, aim_error, seed, games, .. } = *self;
        let settings =
            Settings { ceiling_every, min_window, aim_error, effort: self.effort.get(), seed };
        let threads =
            self.threads.or(available_parallelism().ok()).map_or(1, usize::from).min(MAX_THREADS);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool.context("cannot start threads")?;

        let progress = ProgressBar::new(puzzles.len() as u64 * (u64::from(games) + 1))
            .with_style(ProgressStyle::with_template("{spinner} {elapsed} {percent}% rated")?)
            .with_finish(ProgressFinish::AndClear);
        progress.enable_steady_tick(std::time::Duration::from_millis(100));
        let rater = Rater { settings, games, progress: &progress };

        // Small batches keep the rows coming, in order, and all threads busy.
        let mut is_first = true;
        for batch in puzzles.chunks(4 * threads) {
            let ratings: Vec<Rating> =
                pool.install(|| batch.par_iter().map(|(_, puzzle)| rater.rate(puzzle)).collect());
            for ((number, puzzle), rating) in batch.iter().zip(&ratings) {
                let text =
                    self.show(*number, puzzle, rating, &settings, std::mem::take(&mut is_first))?;
                progress.suspend(|| {
                    for shortfall in rating.shortfalls() {
                        let noun = puzzle.kind().noun();
                        report::say(
                            Severity::Warning,
                            format_args!("{noun} {number}: {shortfall}"),
                        );
                    }
                    output::print(text)
                })?;
            }
        }
        Ok(())
    }

    fn show(
        &self,
        number: u64,
        puzzle: &Puzzle,
        rating: &Rating,
        settings: &Settings,
        is_first: bool,
    ) -> Result<String> {
        if self.json {
            return view::json(number, rating);
        }
        let (heading, row) = (view::heading(puzzle.kind()), view::row(number, rating));
        Ok(match (&self.case, is_first) {
            (Some(_), _) => {
                let gap = if is_first { "" } else { "\n" };
                format!("{gap}{}{heading}{row}", view::pictures(number, puzzle, rating, settings)?)
            }
            (None, true) => heading + &row,
            (None, false) => row,
        })
    }
}

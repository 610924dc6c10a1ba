use std::ops::{Range, RangeInclusive};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use bubble_core::{Grid, Layout};
use bubble_kit::design::{DesignError, Designed, Designer, MAX_COLOURS, PackSpec, Player};
use bubble_kit::diagnostic::Severity;
use bubble_kit::generate::Size;
use bubble_kit::rate::{Bot, Par, SearchError, Settings, Tally};
use bubble_kit::{Level, Pack};
use rayon::prelude::*;

use crate::options::{self, RuleFlags};
use crate::output::{PackFile, Protected};
use crate::parallel::{self, Threads, with_searcher};
use crate::report::{self, Exit};

const MAX_LEVELS: i64 = 10_000;
const MAX_MEDIAN: u32 = 1_000;

/// Make a pack of levels that rises from one difficulty to another
///
/// A level's difficulty is its median: the shots within which a bot ends half of the games that it
/// wins, with no shot limit. Frozen Bubble's levels run from about 6 to 42 for the expert.
#[derive(clap::Args)]
#[command(mut_arg("stone", |arg| arg.help("Give the levels stones of this colour, such as '#'; repeatable")))]
#[command(
    after_help = "Example:\n  bubble-cli design --levels 20 --median 6-30 --win-rate 80 -o pack.json"
)]
pub struct Args {
    /// How many levels to make
    #[arg(long, value_name = "N", default_value = "10")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=MAX_LEVELS))]
    levels: u16,

    /// The first level's median and the last one's; the others run evenly between them
    #[arg(long, value_name = "LOW[-HIGH]", default_value = "6-30")]
    #[arg(value_parser = |text: &str| span(text, MAX_MEDIAN))]
    median: RangeInclusive<u32>,

    /// The field, with the empty rows below the bubbles
    #[arg(long, value_name = "ROWSxCOLUMNS", default_value = "12x8", value_parser = options::size)]
    size: Size,

    /// Whether every second row is a cell shorter
    #[arg(long, default_value = "alternating", value_parser = options::layout())]
    layout: Layout,

    /// How many colours each level has, stones aside
    #[arg(long, alias = "colors", value_name = "LOW[-HIGH]", default_value = "3-8")]
    #[arg(value_parser = |text: &str| span(text, MAX_COLOURS as u32))]
    colours: RangeInclusive<u32>,

    /// Whose median it is: the expert thinks three shots ahead; the casual bot thinks of one, and can miss
    #[arg(long, default_value = "expert", value_parser = options::bot())]
    bot: Bot,

    /// Give each level the shot limit at which the bot wins this share of its games
    #[arg(long, value_name = "PERCENT", value_parser = options::win_rate)]
    win_rate: Option<f64>,

    /// Another seed gives other levels
    #[arg(long, value_name = "N", default_value_t = Settings::default().seed)]
    seed: u64,

    /// Write the pack to this file; `-` is standard output
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    rules: RuleFlags,
}

fn span(text: &str, max: u32) -> Result<RangeInclusive<u32>, String> {
    let (low, high) = text.split_once('-').unwrap_or((text, text));
    match (low.trim().parse(), high.trim().parse()) {
        (Ok(low @ 1..), Ok(high)) if low <= high && high <= max => Ok(low..=high),
        _ => Err(format!("expected a whole number from 1 to {max}, or a rising range, as in 4-8")),
    }
}

impl Args {
    pub fn run(self) -> Result<()> {
        let spec = self.spec()?;
        let destination = PackFile::open(&self.output, &Protected::default())?;
        destination.write(&Pack::from(self.design(spec)?))
    }

    fn spec(&self) -> Result<PackSpec> {
        let rules = self.rules.rules();
        ensure!(
            self.win_rate.is_none() || rules.shot_limit.is_none(),
            "--win-rate and --shot-limit both set the shot limit; give one of them"
        );
        Ok(PackSpec {
            levels: self.levels.into(),
            medians: self.median.clone(),
            grid: Grid::new(self.size.grid().rows(), self.size.grid().cols(), self.layout)?,
            rules,
            colours: *self.colours.start() as usize..=*self.colours.end() as usize,
            win_rate: self.win_rate,
            settings: Settings { bot: self.bot, seed: self.seed, ..Settings::default() },
        })
    }

    fn design(&self, spec: PackSpec) -> Result<Vec<Level>> {
        let pool = self.threads.pool()?;
        let progress = parallel::progress("designing".into(), self.levels.into())?;
        let settings = spec.settings;
        let mut designer = Designer::new(spec);
        let mut numbers = 1..;
        while let searches = designer.searches()
            && !searches.is_empty()
        {
            let results = searches.into_par_iter().with_max_len(1);
            let results = results
                .map(|search| search.run(&mut OnThreads(settings)))
                .inspect(|_| progress.inc(1));
            let results: Vec<_> = pool.install(|| results.collect());
            for (result, number) in results.into_iter().zip(&mut numbers) {
                let designed = progress.suspend(|| reported(number, result))?;
                designer.keep(designed.level);
            }
        }
        Ok(designer.into_levels())
    }
}

fn reported(number: usize, result: Result<Designed, DesignError>) -> Result<Designed> {
    match result {
        Ok(designed) => {
            if let Some(shortfall) = designed.shortfall() {
                report::say(Severity::Warning, format_args!("level {number}: {shortfall}"));
            }
            Ok(designed)
        }
        Err(DesignError::Search(error)) => Err(error.into()),
        Err(error) => {
            report::error(format_args!("level {number}: {error}"));
            Err(Exit::BadInput.into())
        }
    }
}

/// Shares a step's games among the threads, which keeps them busy when few levels are left.
struct OnThreads(Settings);

impl Player for OnThreads {
    fn par(&mut self, level: &Level) -> Result<Par, SearchError> {
        with_searcher(self.0, |searcher| searcher.par(level))
    }

    fn tally(&mut self, level: &Level, numbers: Range<u32>) -> Result<Tally, SearchError> {
        parallel::tally(self.0, level, numbers, || ())
    }
}

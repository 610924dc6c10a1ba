mod model;
mod table;
mod targets;

use anyhow::{Result, ensure};
use bubble_core::Rules;
use bubble_kit::Pack;
use bubble_kit::design::{DesignError, Designed, Designer, PackSpec};
use bubble_kit::diagnostic::Severity;
use bubble_kit::rate::{Bot, Settings};
use model::{Model, ModelFlags};
use rayon::prelude::*;
use targets::TargetFlags;

use crate::options::{self, RuleFlags};
use crate::output::{PackOptions, Protected};
use crate::parallel::{self, OnThreads, Threads};
use crate::report::{self, Exit};

/// Generate a pack of levels, each as hard as you ask
///
/// A level's difficulty is its median: the median number of shots in the games that a bot wins, with
/// no shot limit. For the expert bot, most of Frozen Bubble's levels have medians from 6 to 42.
#[derive(clap::Args)]
#[command(mut_arg("stone", |arg| arg.help("Give the levels stones of this colour, such as '#'; repeatable")))]
#[command(mut_arg("random", |arg| arg.help("Give the levels cells with this mark, such as '?', whose colours vary from game to game; repeatable")))]
#[command(mut_arg("palette", |arg| arg.help("The colours to draw the levels in, as in rgb or r,g,b [default: 0 to 9, then letters]")))]
#[command(mut_args(|arg| if arg.get_help_heading().is_some() { arg.help_heading("The levels' rules") } else { arg }))]
#[command(
    after_help = "Examples:\n  bubble-cli design --levels 20 --median 6-30 --win-rate 80 -o pack.json\n  bubble-cli design --median 10,18,12 --win-rate 95,50,75 -o pack.json\n  bubble-cli design --visible-rows 12 --median 20-50 --stone P --goal-collect P -o rescues.json\n  bubble-cli design --like pack.json --levels 5 --median 30 -o pack.json --append\n  bubble-cli design --like specials.json --place '*=2-4' --place RGB=8 -o bombs.json"
)]
pub struct Args {
    #[command(flatten)]
    targets: TargetFlags,

    #[command(flatten)]
    model: ModelFlags,

    /// The bot that the targets are for: the expert plans three shots ahead; the casual bot plans one, and can miss [default: expert]
    #[arg(long, value_parser = options::bot())]
    bot: Option<Bot>,

    /// The random seed; a different seed gives different levels
    #[arg(long, value_name = "N", default_value_t = Settings::default().seed)]
    seed: u64,

    #[command(flatten)]
    output: PackOptions,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    rules: RuleFlags,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let model = self.model.read_model()?;
        let spec = self.spec(&model)?;
        let destination = self.output.open(&Protected::default())?;
        let (bot, kept) = (spec.settings.bot, destination.kept_levels()?);
        let first_number = kept.len() + 1;
        let mut designer = Designer::new(spec)?;
        designer.follow(&model.levels);
        designer.follow(&kept);
        let designed = self.design(designer, first_number)?;
        let table = table::draw(&designed, first_number, bot);
        destination.write(&Pack::from(Vec::from_iter(designed.into_iter().map(|it| it.level))))?;
        report::to_stderr(&table);
        Ok(())
    }

    fn spec(&self, model: &Model) -> Result<PackSpec> {
        ensure!(
            self.targets.win_rate.is_none() || self.rules.rules().shot_limit.is_none(),
            "--win-rate and --shot-limit both set the shot limit; give one of them"
        );
        let mut spec = self.model.spec(model, &self.rules)?;
        let win_rate = model.win_rate().filter(|_| !self.sets_limit());
        spec.targets = self.targets.targets(win_rate, spec.rules.shot_limit)?;
        spec.settings.bot = self.bot.unwrap_or(spec.settings.bot);
        spec.settings.seed = self.seed;
        Ok(spec)
    }

    /// Whether `--shot-limit` was given, even as 0.
    fn sets_limit(&self) -> bool {
        // No flag leaves a limit of zero shots, because 0 means no limit.
        let mut rules = Rules::default();
        rules.shot_limit = Some(0);
        self.rules.apply(&mut rules);
        rules.shot_limit != Some(0)
    }

    fn design(&self, mut designer: Designer, first_number: usize) -> Result<Vec<Designed>> {
        let pool = self.threads.pool()?;
        let count = designer.spec().targets.len();
        let progress = parallel::progress("designing".into(), count as u64)?;
        let mut levels = Vec::new();
        while let searches = designer.searches()
            && !searches.is_empty()
        {
            let results = searches.into_par_iter().with_max_len(1);
            let results =
                results.map(|search| search.run(&mut OnThreads)).inspect(|_| progress.inc(1));
            let results: Vec<_> = pool.install(|| results.collect());
            for result in results {
                let designed =
                    progress.suspend(|| reported(first_number + levels.len(), result))?;
                levels.push(Designed { level: designer.keep(designed.level).clone(), ..designed });
            }
        }
        Ok(levels)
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

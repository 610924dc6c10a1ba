mod table;
mod write;

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use bubble_kit::diagnostic::Severity;
use bubble_kit::level::{Bot, Tuning, WinRate};
use bubble_kit::picture::svg::RatedLevel;
use bubble_kit::rate::Settings;
use bubble_kit::tune::{TuneReport, Tuner, Verdict};
use rayon::prelude::*;

use crate::input::{self, Entry};
use crate::options::{self, RuleFlags, Selection, Series};
use crate::output::{self, SheetFile};
use crate::parallel::{self, BATCH_PER_THREAD, OnThreads, Threads};
use crate::report::{self, Exit};

/// Check each level against its target win rate, and set the shot limit that meets it
///
/// A level's target is its key `tuning` in a pack, the table [tuning] of a game file, or --win-rate.
/// A level is on target if the bot's win rate is within 5 points of the target, or if no other limit
/// comes nearer. The bot plays until that is clear. Nothing is changed without --write.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  bubble-cli tune pack.json --bot casual --win-rate 95-60 --write\n  bubble-cli tune pack.json --no-swap\n  bubble-cli tune bubble.toml --check"
)]
pub struct Args {
    /// A pack, a game file, or any other file of levels; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    /// Write the new limits into the pack or the game's files, and new targets into a pack
    #[arg(long, conflicts_with = "check")]
    write: bool,

    /// Exit with 1 if a level is off target, invalid or unrated
    #[arg(long)]
    check: bool,

    /// Set the targets: one percentage, a range such as 95-60, or a list such as 95,50,75
    #[arg(long, value_name = "PERCENT", value_parser = options::win_rates)]
    win_rate: Option<Series>,

    /// Set the bot that the targets are for [default: each level's own, or else expert]
    #[arg(long, value_parser = options::bot())]
    bot: Option<Bot>,

    /// Tune only these levels, as in 2 or 1-5,9
    #[arg(long, value_name = "LIST")]
    case: Option<Selection>,

    /// The seed for the dealt colours and the bot's aiming errors
    #[arg(long, value_name = "N", default_value_t = Settings::default().seed)]
    seed: u64,

    /// Also draw a sheet with the targets, and the curve before and after
    #[arg(long, short, value_name = "FILE.svg")]
    output: Option<PathBuf>,

    #[command(flatten)]
    threads: Threads,

    /// Print a JSON object for each level
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    rules: RuleFlags,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let sheet = self.output.as_deref().map(|path| SheetFile::open(path, &self.file));
        let (sheet, mut entries) = (sheet.transpose()?, Vec::new());
        ensure!(
            !self.write || self.rules.is_empty(),
            "--write stores no rule, so limits that are tuned under a rule's flag would be wrong \
             for the file; change the rule in the file, and tune it without the flag"
        );
        input::for_each_level(&self.file, self.case.as_ref(), &self.rules, |entry| {
            entries.push(entry);
            Ok(())
        })?;
        let stored: Vec<_> = entries.iter().map(|entry| entry.level.tuning).collect();
        self.set_targets(&mut entries)?;
        if self.write {
            write::check(&self.file, &entries)?;
        }

        let reports = self.tune(&entries)?;
        if let Some(sheet) = sheet {
            let levels = entries.iter().zip(&reports);
            let levels =
                levels.map(|(entry, it)| RatedLevel::tuned(entry.number, &entry.level, it));
            let notes = format!("Seed {}", self.seed);
            sheet.write("Tuning", &notes, &levels.collect::<Vec<_>>())?;
        }
        let has_failed = self.explain(&entries, &reports);
        if self.write {
            write::write(&self.file, &entries, &stored, &reports)?;
        }
        ensure!(!has_failed, Exit::BadInput);
        Ok(())
    }

    /// Applies `--win-rate` and `--bot`, and refuses a file that then has nothing to tune.
    fn set_targets(&self, entries: &mut [Entry]) -> Result<()> {
        let count = entries.len();
        let win_rates = self.win_rate.as_ref().map(|series| series.values(count));
        if let Some(listed) = win_rates.as_ref().map(Vec::len).filter(|&listed| listed != count) {
            bail!("--win-rate lists {listed} targets, but the number of levels is {count}");
        }
        let mut win_rates = win_rates.into_iter().flatten().map(WinRate::rounded);
        for Entry { level, .. } in entries.iter_mut() {
            let bot = self.bot.or(level.tuning.map(|own| own.bot)).unwrap_or_default();
            let win_rate = win_rates.next().or(level.tuning.map(|own| own.win_rate));
            level.tuning = win_rate.map(|win_rate| Tuning { bot, win_rate });
        }
        if entries.iter().all(|entry| entry.level.tuning.is_none()) {
            report::error(match count {
                0 => "there is no level to tune",
                _ => "no level has a target; set them with --win-rate, as in --win-rate 95-60",
            });
            bail!(Exit::BadInput);
        }
        Ok(())
    }

    /// Tunes the levels in batches, and prints each batch when it is done.
    fn tune(&self, entries: &[Entry]) -> Result<Vec<TuneReport>> {
        // A closed pipe must not hide the exit code, or stop --write.
        let print = |text: &str| report::ignoring_closed_pipe(output::print(text));
        let (pool, mut reports) = (self.threads.pool()?, Vec::new());
        let progress = parallel::progress("tuning".into(), entries.len() as u64)?;
        let start = if self.check { Tuner::for_check } else { Tuner::new };
        let row = if self.json { table::json_line } else { table::row };
        let mut text = if self.json { String::new() } else { table::HEADING.into() };
        for batch in entries.chunks(BATCH_PER_THREAD * pool.current_num_threads()) {
            let tuned = batch.par_iter().map(|it| start(&it.level, self.seed).run(&mut OnThreads));
            let tuned: Vec<_> = pool.install(|| tuned.inspect(|_| progress.inc(1)).collect());
            text.extend(batch.iter().zip(&tuned).map(|(entry, report)| row(entry, report)));
            progress.suspend(|| print(&std::mem::take(&mut text)))?;
            reports.extend(tuned);
        }
        Ok(reports)
    }

    /// Names each level that needs the user's attention, and returns whether the run has failed.
    fn explain(&self, entries: &[Entry], reports: &[TuneReport]) -> bool {
        let mut has_failed = false;
        for (entry, found) in entries.iter().zip(reports) {
            let is_fixed = self.write && found.verdict.needs_new_limit();
            let fails = (self.check || self.write) && found.fails_check() && !is_fixed;
            // Without --check, the table says enough about a level that only needs a new limit.
            let is_notable = self.check || found.needs_an_edit();
            if let Some(message) = found.message().filter(|_| is_notable) {
                let severity = if fails { Severity::Error } else { Severity::Warning };
                report::say(severity, format_args!("{} {message}", entry.subject()));
            }
            has_failed |= fails;
        }
        let is_off = |found: &TuneReport| found.verdict == Verdict::OffTarget;
        if !self.write && !self.json && self.rules.is_empty() && reports.iter().any(is_off) {
            report::say(Severity::Note, "nothing was changed; --write sets the new limits");
        }
        has_failed
    }
}

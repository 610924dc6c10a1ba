//! Where the ratings go: standard output, the SVG sheet and the exit code.

use std::mem;

use anyhow::{Context, Result, bail, ensure};
use bubble_kit::diagnostic::{Kind, Severity};
use bubble_kit::picture::svg::RatedLevel;
use bubble_kit::rate::{Par, Rating, SearchError, Tally};
use bubble_kit::validate::{Flaw, flaws};
use bubble_kit::why::Diagnosis;
use bubble_kit::wording::{clean_json, counted};
use serde::Serialize;

use super::table::RatingTable;
use super::{Args, Rated, pictures};
use crate::input::Entry;
use crate::output::{self, SheetFile};
use crate::report::{self, Exit};

/// One level's line of `--json`.
#[derive(Serialize)]
struct JsonLine<'a> {
    case: u64,
    #[serde(flatten)]
    rating: &'a Rating,
    #[serde(flatten)]
    diagnosis: Option<Diagnosis>,
}

/// Collects the ratings of one run.
pub struct Results<'a> {
    args: &'a Args,
    sheet_file: Option<SheetFile>,
    /// The levels for the sheet. It stays empty without `--output`.
    sheet: Vec<RatedLevel>,
    /// With `--sort`, the difficulty and the text of each level, which are printed at the end.
    held: Vec<(u64, String)>,
    /// A message for each level that is outside the range of `--min-won` and `--max-won`.
    violations: Vec<String>,
    has_printed: bool,
}

impl<'a> Results<'a> {
    /// Opens the sheet's file, so that a bad path fails before the search starts.
    pub fn new(args: &'a Args) -> Result<Self> {
        let open = |path| SheetFile::open(path, &args.file);
        Ok(Self {
            args,
            sheet_file: args.output.as_deref().map(open).transpose()?,
            sheet: Vec::new(),
            held: Vec::new(),
            violations: Vec::new(),
            has_printed: false,
        })
    }

    pub fn add(&mut self, table: &RatingTable, entry: &Entry, mut rated: Rated) -> Result<()> {
        let diagnosis = rated.as_mut().ok().and_then(|(_, diagnosis)| diagnosis.take());
        let (rating, problem) = warn(entry, rated.map(|(rating, _)| rating))?;
        let row = table.row(entry, &rating, problem.as_deref());
        let text = if self.args.json {
            let line = JsonLine { case: entry.number, rating: &rating, diagnosis };
            clean_json(&serde_json::to_string(&line)?) + "\n"
        } else if self.args.case.is_some() {
            let shots = self.args.shots.then(|| pictures::par(entry, &rating)).transpose()?;
            let why = diagnosis.map(|diagnosis| pictures::why(entry, &diagnosis));
            let chart = pictures::share_won(&rating);
            [shots.unwrap_or_default(), chart, table.heading(), row, why.unwrap_or_default()]
                .concat()
        } else {
            row
        };
        if self.args.sort {
            self.held.push((rating.difficulty(), text));
        } else {
            self.print_level(table, &text)?;
        }
        let violation = self.args.win_range.violation(&entry.level, &rating.tally);
        self.violations.extend(violation.map(|why| format!("{} {why}", entry.subject())));
        if self.sheet_file.is_some() {
            self.sheet.push(RatedLevel {
                number: entry.number,
                level: entry.level.clone(),
                rating,
                tuned: None,
            });
        }
        Ok(())
    }

    /// Prints what `--sort` held back, and the legend.
    pub fn end_table(&mut self, table: &RatingTable) -> Result<()> {
        let mut held = mem::take(&mut self.held);
        held.sort_by_key(|&(difficulty, _)| difficulty);
        held.iter().try_for_each(|(_, text)| self.print_level(table, text))?;
        if self.args.json { Ok(()) } else { self.print(&table.legend()) }
    }

    /// Writes the sheet, and then fails if a level is outside the range. `table` is `None` if the
    /// file had no level.
    pub fn finish(mut self, table: Option<&RatingTable>) -> Result<()> {
        if table.is_none() && self.needs_every_level() {
            report::error("there is no level to rate");
            bail!(Exit::BadInput);
        }
        if let Some((file, table)) = self.sheet_file.zip(table) {
            if self.args.sort {
                self.sheet.sort_by_key(|rated| rated.rating.difficulty());
            }
            let notes =
                table.conditions() + "Par is the fewest shots found with a free choice of colours.";
            file.write("Ratings", &notes, &self.sheet)?;
        }
        self.violations.iter().for_each(report::error);
        ensure!(self.violations.is_empty(), Exit::BadInput);
        Ok(())
    }

    /// Whether the run has a result besides standard output, so that a closed pipe must not end it.
    const fn needs_every_level(&self) -> bool {
        self.sheet_file.is_some() || self.args.win_range.is_set()
    }

    fn print_level(&mut self, table: &RatingTable, text: &str) -> Result<()> {
        let lead =
            match (self.args.json, &self.args.case, mem::replace(&mut self.has_printed, true)) {
                (false, None, false) => table.heading(),
                (false, Some(_), true) => "\n".into(),
                _ => String::new(),
            };
        self.print(&(lead + text))
    }

    fn print(&self, text: &str) -> Result<()> {
        let printed = output::print(text);
        if self.needs_every_level() { report::ignoring_closed_pipe(printed) } else { printed }
    }
}

/// Warns about a level that is invalid, or that the search could not finish. Returns the rating to
/// show, and the reason if the level cannot be rated or won.
fn warn(entry: &Entry, rating: Result<Rating, SearchError>) -> Result<(Rating, Option<String>)> {
    const ADVICE: &str = "raise --effort to search for longer";
    let warn =
        |text: &str| report::say(Severity::Warning, format_args!("{}: {text}", entry.subject()));
    let flaws = flaws(&entry.level);
    let is_floating = |flaw: &Flaw| matches!(flaw, Flaw::Floating(_));
    // Floating bubbles do not stop a game, and are usual in contest cases.
    for flaw in flaws.iter().filter(|flaw| entry.kind() != Kind::Case || !is_floating(flaw)) {
        warn(&flaw.to_string());
    }
    let flaw = flaws.iter().find(|flaw| entry.kind() != Kind::Case || !is_floating(flaw));
    let problem = flaw.map(|flaw| format!("invalid: it has {}", flaw.summary()));
    let rating = match rating {
        Ok(rating) => rating,
        Err(SearchError::InvalidLevel) => Rating::unrated(&entry.level),
        Err(error @ SearchError::ParDoesNotReplay) => return Err(error).context(entry.subject()),
        Err(error) => {
            warn(&error.to_string());
            return Ok((Rating::unrated(&entry.level), Some(error.to_string())));
        }
    };
    if rating.par == Par::OutOfBudget {
        warn(&format!("the budget ran out before a par was found; {ADVICE}"));
    }
    if let Tally { unfinished: unfinished @ 1.., games, .. } = rating.tally {
        let games = counted(games, "game");
        warn(&format!(
            "the budget ran out in {unfinished} of {games}, which count as neither won nor lost; {ADVICE}"
        ));
    }
    Ok((rating, problem))
}

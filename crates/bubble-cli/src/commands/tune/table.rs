//! One level's line of the table, or of `--json`.

use bubble_kit::tune::TuneReport;
use bubble_kit::wording::{clean_json, excerpt};
use serde::Serialize;

use crate::input::Entry;

pub const HEADING: &str =
    "level  bot     target  limit   won  new limit   won  games  status        name\n";

/// The new limit and its win rate are blank if the limit stays.
pub fn row(entry: &Entry, report: &TuneReport) -> String {
    let [bot, target] = report.tuning.map_or(["-".into(), "-".into()], |tuning| {
        [tuning.bot.to_string(), tuning.win_rate.to_string()]
    });
    let figures = |limit: Option<u32>| {
        [limit.map_or("-".into(), |shots| shots.to_string()), report.format_won(limit)]
    };
    let [limit, won] = figures(report.limit);
    let is_changed = report.new_limit != report.limit;
    let [new_limit, new_won] = if is_changed { figures(report.new_limit) } else { <_>::default() };
    let (number, games, status) = (entry.number, report.tally.games, report.verdict.label());
    let name = excerpt(entry.level.name.as_deref().unwrap_or_default());
    let row = format!(
        "{number:>5}  {bot:<6}  {target:>6}  {limit:>5}  {won:>4}  {new_limit:>9}  {new_won:>4}  {games:>5}  {status:<12}  {name}"
    );
    format!("{}\n", row.trim_end())
}

pub fn json_line(entry: &Entry, report: &TuneReport) -> String {
    #[derive(Serialize)]
    struct Line<'a> {
        case: u64,
        name: &'a Option<String>,
        #[serde(flatten)]
        report: &'a TuneReport,
    }
    let line = Line { case: entry.number, name: &entry.level.name, report };
    clean_json(&serde_json::to_string(&line).expect("a report's keys are strings")) + "\n"
}

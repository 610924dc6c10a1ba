//! A rating as a row of a table.

use bubble_kit::diagnostic::Kind;
use bubble_kit::rate::{Par, Rating};
use bubble_kit::wording::excerpt;

pub fn heading(kind: Kind) -> String {
    format!("{:>5}  bubbles  colours  par   won  median  good  limit  name\n", kind.noun())
}

pub fn row(number: u64, rating: &Rating) -> String {
    let Rating { bubbles, colours, tally, .. } = rating;
    let [par, median, good, limit] =
        [rating.par.shots().map(<[_]>::len), tally.median(), tally.good(), rating.limit]
            .map(|shots| shots.map_or("-".into(), |shots| shots.to_string()));
    let any_ended = tally.unfinished < tally.games;
    let won = if any_ended { percent(tally.won(), tally.games) } else { "-".into() };
    let mut row = format!(
        "{number:>5}  {bubbles:>7}  {colours:>7}  {par:>3}  {won:>4}  {median:>6}  {good:>4}  {limit:>5}"
    );
    if let Some(name) = &rating.name {
        row += &format!("  {}", excerpt(name));
    }
    if let (Par::Unwinnable | Par::DependsOnDeal, Some(why)) = (&rating.par, rating.par.why_none())
    {
        row += &format!("  (no par: {why})");
    }
    row + "\n"
}

/// Rounded down, so that 100% is all; but 0% is none.
pub fn percent(won: u32, games: u32) -> String {
    match 100 * u64::from(won) / u64::from(games) {
        0 if won > 0 => "<1%".into(),
        percent => format!("{percent}%"),
    }
}

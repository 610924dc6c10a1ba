//! A rating as a row of a table, as pictures, and as JSON.

use anyhow::Result;
use bubble_core::{Game, Pos};
use bubble_kit::Puzzle;
use bubble_kit::picture::{Scene, text};
use bubble_kit::puzzle::Kind;
use bubble_kit::search::{Settings, Shot};
use serde::Serialize;

use super::Rating;
use crate::output;

pub fn heading(kind: Kind) -> String {
    format!("{:>5}  bubbles  colours  par   won  median  good\n", kind.noun())
}

pub fn row(number: u64, rating: &Rating) -> String {
    let Rating { bubbles, colours, tally, .. } = rating;
    let [par, median, good] = [rating.par_shots().map(<[_]>::len), tally.median(), tally.good()]
        .map(|shots| shots.map_or("-".into(), |shots| shots.to_string()));
    let any_ended = tally.unfinished < tally.games;
    let won = if any_ended { percent(tally.won(), tally.games) } else { "-".into() };
    format!("{number:>5}  {bubbles:>7}  {colours:>7}  {par:>3}  {won:>4}  {median:>6}  {good:>4}\n")
}

/// Rounded down, so that 100% is all; but 0% is none.
fn percent(won: u32, games: u32) -> String {
    match 100 * u64::from(won) / u64::from(games) {
        0 if won > 0 => "<1%".into(),
        percent => format!("{percent}%"),
    }
}

/// Par's shots, one by one.
pub fn pictures(
    number: u64,
    puzzle: &Puzzle,
    rating: &Rating,
    settings: &Settings,
) -> Result<String> {
    let (shots, has_colour) = (rating.par_shots().unwrap_or_default(), output::stdout_has_colour());
    let (mut game, mut drawn) = (Game::new(puzzle.board(), settings.rules(), 0), String::new());
    for &Shot { colour, angle, .. } in shots {
        let title = format!(
            "{}, shot {} of {}, colour {} at {angle} degrees",
            puzzle.kind().title(number),
            game.shots() + 1,
            shots.len(),
            char::from(colour)
        );
        // A scene counts from the ceiling, as the geometry does.
        let flight = game.rules().geometry.shoot(game.board(), angle)?;
        drawn += &text::draw(&Scene::of_shot(title, game.board(), flight, colour)?, has_colour);
        game.load(colour)?;
        if game.fire(angle)?.pressure().is_some() {
            drawn += "The ceiling drops a row.\n";
        }
        drawn.push('\n');
    }
    Ok(drawn)
}

#[derive(Serialize)]
struct Object {
    case: u64,
    bubbles: usize,
    colours: usize,
    par: Option<usize>,
    shots: Option<Vec<ShotObject>>,
    games: u32,
    won: u32,
    unfinished: u32,
    median: Option<usize>,
    good: Option<usize>,
    typical: Option<Vec<ShotObject>>,
}

#[derive(Serialize)]
struct ShotObject {
    bubble: char,
    angle: f64,
    cell: [usize; 2],
}

pub fn json(case: u64, rating: &Rating) -> Result<String> {
    let objects = |shots: &[Shot]| {
        let object = |&Shot { colour, angle, cell: Pos { row, col } }| ShotObject {
            bubble: colour.into(),
            angle,
            cell: [row + 1, col + 1],
        };
        shots.iter().map(object).collect()
    };
    let Rating { bubbles, colours, ref tally, .. } = *rating;
    let object = Object {
        case,
        bubbles,
        colours,
        par: rating.par_shots().map(<[_]>::len),
        shots: rating.par_shots().map(objects),
        games: tally.games,
        won: tally.won(),
        unfinished: tally.unfinished,
        median: tally.median(),
        good: tally.good(),
        typical: rating.typical.as_deref().map(objects),
    };
    Ok(serde_json::to_string(&object)? + "\n")
}

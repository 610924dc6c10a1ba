//! The text pictures that `rate --case` prints.

use anyhow::Result;
use bubble_core::Game;
use bubble_kit::level::colour::spell;
use bubble_kit::picture::{Scene, text};
use bubble_kit::rate::{AimedShot, Rating};
use bubble_kit::why::Diagnosis;

use crate::input::Entry;
use crate::output;

const BAR_WIDTH: u64 = 50;
const MAX_BARS: usize = 30;

/// Draws each of par's shots.
pub fn par(entry: &Entry, rating: &Rating) -> Result<String> {
    let shots = rating.par.shots().unwrap_or_default();
    let mut game = Game::new(entry.level.board(), entry.level.rules, 0);
    let mut drawn = String::new();
    for (&AimedShot { colour, angle, .. }, number) in shots.iter().zip(1..) {
        let title = format!(
            "{}, shot {number} of {}, colour {} at {angle} degrees",
            entry.title(),
            shots.len(),
            spell(colour)
        );
        // A scene counts from the ceiling, whereas `Game::aim` counts from the top of the screen.
        let flight = game.rules().shoot(game.board(), angle)?;
        let scene = Scene::of_shot(title, game.board(), game.rules(), flight, colour)?;
        drawn += &text::draw(&scene, output::stdout_has_colour());
        game.load(colour)?;
        if game.fire(angle)?.pressure().is_some() {
            drawn += "The ceiling drops a row.\n";
        }
        drawn.push('\n');
    }
    Ok(drawn)
}

/// Says why the level is hard, and draws the bubbles that are most often left.
pub fn why(entry: &Entry, diagnosis: &Diagnosis) -> String {
    let mut drawn = format!("\n{}\n\n", diagnosis.summary().join("\n"));
    let scene = diagnosis.scene(entry.title());
    drawn.extend(scene.map(|scene| text::draw(&scene, output::stdout_has_colour()) + "\n"));
    let changes =
        diagnosis.changes.iter().map(|change| format!("  {}\n", diagnosis.describe(change)));
    format!("{drawn}{}\n{}", diagnosis.changes_heading(), changes.collect::<String>())
}

/// A bar chart of the share of the finished games that was won within each number of shots.
pub fn share_won(Rating { tally, limit, .. }: &Rating) -> String {
    let lengths = || tally.wins().map(|(shots, _)| shots);
    let Some((shortest, longest)) = lengths().min().zip(lengths().max()) else {
        return String::new();
    };
    let step = (longest - shortest + 1).div_ceil(MAX_BARS);
    let mut rows: Vec<_> =
        (shortest..longest).step_by(step).chain([longest]).chain(*limit).collect();
    rows.sort_unstable();
    rows.dedup();

    let mut chart = String::from("shots  games won within that many shots\n");
    for shots in rows {
        let won = tally.won_within(shots);
        let bar =
            "#".repeat((BAR_WIDTH * u64::from(won)).div_ceil(tally.finished().into()) as usize);
        let mark = if Some(shots) == *limit { " <- limit" } else { "" };
        chart += &format!("{shots:>5}  {:>4} {bar}{mark}\n", tally.format_share(won));
    }
    chart + "\n"
}

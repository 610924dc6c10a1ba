//! Levels that look made by a person, before anyone has played them: a motif's outline, then
//! patterns of colour, then stones.

mod canvas;
mod hanging;
mod knobs;
mod motifs;
mod paint;
mod stamps;
mod stones;

use canvas::Canvas;
pub use knobs::Knobs;
use motifs::MOTIFS;

use super::{MAX_COLOURS, PackSpec};
use crate::Level;

/// Frozen Bubble's digits come first. The letters are drawn in other colours than those.
const COLOURS: &[u8; MAX_COLOURS] = b"0123456789gklmnopqrstuvwxy";

/// A valid level, named for what it shows. There is none if this roll of the dice came out poor,
/// or with too few colours.
pub fn sketch(spec: &PackSpec, knobs: &mut Knobs) -> Option<Level> {
    let mut level = Level::from_fn(spec.grid, |_| None).ok()?;
    let deepest = spec.grid.rows() as i32 * 3 / 4;
    let depth = knobs.scaled(deepest * 5 / 6, deepest);
    let mut canvas = Canvas::new(spec.grid, knobs.shrunk(depth).max(1));
    let subject = knobs.themed(&MOTIFS)(&mut canvas, knobs)?;
    canvas.drop_floating();
    if !is_full_enough(&canvas) {
        return None;
    }

    let is_stone = |colour: &u8| spec.rules.is_stone(*colour);
    let palette = COLOURS.iter().copied().filter(|colour| !is_stone(colour));
    let palette: Vec<u8> = palette.take(*spec.colours.end()).collect();
    let colours = colour_count(spec, palette.len(), knobs);
    let mut cells = paint::paint(&canvas, &palette, colours, knobs);
    if let Some(stone) = knobs.pick((0..=u8::MAX).filter(is_stone)) {
        let places = stones::place(&canvas, knobs);
        // Only a very low field does without.
        if places.is_empty() && deepest > 2 {
            return None;
        }
        for cell in places {
            cells[canvas.index(cell)?] = Some(stone);
        }
    }

    level.name = Some(subject.into());
    level.rules = spec.rules;
    let level = level.with_board(spec.grid, |pos| cells[canvas.index(canvas.hex(pos))?]).ok()?;
    let colours = level.colours().len();
    (colours > 0 && spec.colours.contains(&colours)).then_some(level)
}

fn colour_count(spec: &PackSpec, available: usize, knobs: &mut Knobs) -> i32 {
    let fewest = (*spec.colours.start()).min(MAX_COLOURS);
    // A new row of many colours takes luck to clear, so the games would differ too much in length.
    let keeps_few = spec.rules.has_new_rows() && !knobs.is_at_its_hardest();
    let most = if keeps_few { fewest + 1 } else { available };
    knobs.scaled(fewest as i32, most.min(available) as i32)
}

/// A few bubbles, or a strip along the ceiling, look like a mistake.
fn is_full_enough(canvas: &Canvas) -> bool {
    let filled = canvas.filled();
    let rows = filled.last().map_or(0, |(cell, _)| cell.row + 1);
    let per_row = (canvas.grid.cols() as i32).min(12);
    3 * rows >= 2 * canvas.depth && 10 * filled.len() as i32 >= 3 * per_row * canvas.depth
}

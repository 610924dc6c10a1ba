//! Failures that need a large board: either a long side, or many bubbles.

use bubble_core::text::MAX_SIDE;

use super::Note;
use crate::Puzzle;
use crate::diagnose::{Runner, Trial, Verdict};
use crate::generate::Shape::{self, *};
use crate::generate::StableRng;

/// A solution that fails with no side longer than this has no problem of size.
const SMALL: usize = 9;

pub fn note<R: Runner>(runner: &R, failure: &Trial, seed: u64) -> Result<Note, R::Error> {
    let sides = failure.cases.iter().flat_map(|case| [case.grid().rows(), case.grid().cols()]);
    let (longest, bubbles) = (sides.max().unwrap_or(0), failure.bubbles());
    let Some(safe) = longest_safe_side(runner, longest, seed)? else { return Ok(None) };

    // Far fuller boards pass. While all are small, the cause may still be a winding path, unless a
    // plain board fails too.
    if 2 * bubbles < safe * safe
        && (safe >= 30
            || !Trial::run(runner, boards(&[Mono, Random, Game], longest, seed))?.is_ok())
    {
        return Ok(Some(match safe + 1 {
            MAX_SIDE => "it fails only when H or W is 100; check the arrays' sizes: counting from 1, a border, and a string's end each take a place more".into(),
            side => format!(
                "it fails only when H or W is {side} or more, and they go up to 100; check the arrays' sizes, and all else that assumes a small board"
            ),
        }));
    }
    let suspects = match failure.verdict {
        Verdict::Crash if failure.stderr_has_any(&["Index", "out_of_range"]) => "an array's size",
        Verdict::Crash => "the stack, if the search is recursive, or an array's size",
        _ => "an array's size, a counter's type, or another limit",
    };
    Ok((bubbles >= 100 && failure.cases.len() == 1).then(|| {
        format!(
            "it passes boards of up to {safe}x{safe}, and needs hundreds of bubbles to fail; suspect {suspects}. A search can reach 9,950 cells, and a queue holds more if a cell can join it twice"
        )
    }))
}

/// Bisects for the longest side, below `failing`, at which boards of every shape pass.
fn longest_safe_side<R: Runner>(
    runner: &R,
    mut failing: usize,
    seed: u64,
) -> Result<Option<usize>, R::Error> {
    let verdict = |side| Ok(Trial::run(runner, boards(&Shape::ALL, side, seed))?.verdict);
    if failing <= SMALL || verdict(SMALL)? != Verdict::Ok {
        return Ok(None);
    }
    // Shrinking has mostly found the limit already.
    let (mut safe, mut side) = (SMALL, failing - 1);
    while side > safe {
        match verdict(side)? {
            Verdict::Ok => safe = side,
            Verdict::Timeout => return Ok(None),
            _ => failing = side,
        }
        side = safe.midpoint(failing);
    }
    Ok(Some(safe))
}

/// Square, tall and wide boards whose longer side is `side`.
fn boards(shapes: &[Shape], side: usize, seed: u64) -> Vec<Puzzle> {
    let mut rng = StableRng::new(seed, u64::MAX - 1);
    let (long, short) = (side..=side, 2..=6);
    let sizes =
        [(&long, &long), (&long, &short), (&short, &long), (&long, &short), (&short, &long)];
    let kinds = shapes.iter().flat_map(|shape| sizes.map(|size| (shape, size)));
    kinds
        .filter_map(|(shape, (rows, cols))| shape.make(&mut rng, rows.clone(), cols.clone()))
        .collect()
}

//! Failures that need a large board: a long side, many bubbles, or much time.

use super::{FEW_BUBBLES, Note};
use crate::Puzzle;
use crate::generate::Shape::{self, *};
use crate::rng::StableRng;
use crate::stress::{Runner, Trial, Verdict};
use crate::wording::counted;

/// A failure on a board with no side longer than this is not caused by size.
const SMALL: usize = 9;

pub fn note<R: Runner>(runner: &R, failure: &Trial, seed: u64) -> Result<Note, R::Error> {
    let sides = failure.cases.iter().flat_map(|case| [case.grid().rows(), case.grid().cols()]);
    let longest = sides.max().unwrap_or(0);
    let bubbles = failure.bubbles();
    let Some(safe) = longest_safe_side(runner, longest, seed)? else { return Ok(None) };

    // The side is to blame if far fuller boards pass. Under 30 a side, it could also be a winding
    // path that needs the room, so there a plain board must fail too.
    if 2 * bubbles < safe * safe
        && (safe >= 30
            || !Trial::run(runner, boards(&[Mono, Random, Game], longest, seed))?.is_ok())
    {
        return Ok(Some(format!(
            "the solution passes full boards of up to {safe}x{safe}, but fails on far fewer bubbles when H or W is {}; H and W go up to 100",
            safe + 1
        )));
    }
    Ok((bubbles >= 100 && failure.cases.len() == 1).then(|| {
        format!(
            "the solution passes boards of up to {safe}x{safe}, and the smallest failure found has {bubbles} bubbles; a board may have 9,950"
        )
    }))
}

/// Describes a timeout that is not caused by reading. `slowest` is the slowest board that finished.
pub fn slowness(failure: &Trial, sample: &Trial, slowest: Option<&Trial>) -> String {
    let bubbles = counted(failure.bubbles(), "bubble");
    if sample.verdict == Verdict::Timeout {
        return format!("the solution finishes on an empty input, but times out on only {bubbles}");
    }
    if failure.bubbles() < FEW_BUBBLES {
        return format!("the solution finishes on the sample, but times out on only {bubbles}");
    }
    let timed = slowest.map_or(String::new(), |one| {
        let grid = one.cases[0].grid();
        let seconds = one.took.as_secs_f64();
        format!(", and one {}x{} board takes it {seconds:.2} s", grid.rows(), grid.cols())
    });
    format!(
        "the solution finishes on the sample{timed}; a search that visits each cell once does 100x100 in well under a second"
    )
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
    // Shrinking has usually found the limit already, so try just below it first.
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

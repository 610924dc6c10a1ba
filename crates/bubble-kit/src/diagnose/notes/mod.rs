//! Causes that have no name. A note says what a probe showed, and then where to look.

pub mod pattern;
pub mod printing;
pub mod reading;
pub mod rewrites;
pub mod size;

use std::time::Duration;

use super::{Runner, Trial, Verdict};
use crate::Puzzle;
use crate::wording::counted;

/// There is none unless the probes bear it out.
pub type Note = Option<String>;

/// No real stack or clock runs out on so few bubbles, unless the search goes round in circles.
const FEW_BUBBLES: usize = 20;

/// A solution may loop on input in another form. A probe that is cut short only costs a note.
fn probe_time(runner: &impl Runner) -> Duration {
    runner.timeout() / 3
}

/// A bare segmentation fault on one small board.
pub fn small_fault(failure: &Trial) -> Note {
    let is_small = |case: &Puzzle| case.grid().cells().count() < FEW_BUBBLES;
    let is_fault = failure.status().is_some_and(|status| status.contains("SIGSEGV"));
    (is_fault && matches!(&failure.cases[..], [case] if is_small(case))).then(|| {
        "this board is too small to fill an array or the stack; look for a search that never ends because it does not mark its cells, or a bad index".into()
    })
}

/// A crash whose standard error says that the stack or the memory ran out.
pub fn exhaustion(failure: &Trial) -> Note {
    let stack = ["RecursionError", "StackOverflow", "overflowed its stack", "call stack size"];
    let memory = ["MemoryError", "bad_alloc", "out of memory"];
    let note = match (failure.stderr_has_any(&stack), failure.bubbles()) {
        _ if !failure.has_crashed() => return None,
        (true, ..FEW_BUBBLES) => {
            "its recursion does not end even on so few bubbles; mark a cell before the search goes on from it"
        }
        (true, _) => {
            "the stack ran out: a recursive search can go 9,950 calls deep; use a queue or a stack of your own"
        }
        _ if failure.stderr_has_any(&memory) => {
            "the memory ran out; check that the search marks a cell as it is queued, so that none is queued twice"
        }
        _ => return None,
    };
    Some(note.into())
}

/// A crash in the code that only a pop reaches.
pub fn crash_on_a_pop<R: Runner>(runner: &R, fresh: &Trial) -> Result<Note, R::Error> {
    let (pops, others): (Vec<_>, _) =
        fresh.cases.iter().cloned().partition(|case| case.answer() > 0);
    if !fresh.has_crashed() || !Trial::run(runner, others)?.is_ok() {
        return Ok(None);
    }
    for case in pops.into_iter().take(5) {
        if !Trial::run(runner, vec![case])?.has_crashed() {
            return Ok(None);
        }
    }
    Ok(Some("it is right where nothing pops, and crashed on all five boards tried where a group does; check the code that removes the group, and the second search".into()))
}

/// A timeout that the end of the input does not explain. `slowest` is a board that did end.
pub fn slowness(failure: &Trial, sample: &Trial, slowest: Option<&Trial>) -> String {
    const CURE: &str = "Visit each cell once: mark it as it joins the queue, not as it leaves, and do not search a list or the whole board for each bubble";
    let (bubbles, cases) = (counted(failure.bubbles(), "bubble"), failure.cases.len());
    if sample.verdict == Verdict::Timeout || failure.bubbles() < FEW_BUBBLES {
        let ended =
            if sample.verdict == Verdict::Timeout { "an empty input" } else { "the sample" };
        return format!(
            "it ends on {ended}, but not on these {bubbles}; look for an endless loop, such as a search that does not mark its cells"
        );
    }
    let place = match slowest.filter(|_| cases > 1) {
        _ if cases == 1 => "on this one board".into(),
        Some(one) => {
            let (grid, seconds) = (one.cases[0].grid(), one.took.as_secs_f64());
            let (rows, cols) = (grid.rows(), grid.cols());
            format!("on these cases together, and one {rows}x{cols} board takes it {seconds:.2} s")
        }
        None => "on these cases together".into(),
    };
    format!("it is too slow {place}; it did end on the sample. {CURE}")
}

/// A solution that does not do the same thing twice.
pub fn unrepeatable<R: Runner>(runner: &R, trial: &Trial) -> Result<Note, R::Error> {
    if trial.answers().is_none() {
        return Ok(None);
    }
    let again = Trial::run(runner, trial.cases.clone())?;
    Ok((again.answers().is_some() && again.got != trial.got).then(|| {
        "it gives different answers to the same input; look for a variable that is never set, a read outside an array, or the order of a set".into()
    }))
}

/// A solution on which one case has an effect on another.
pub fn order_matters<R: Runner>(
    runner: &R,
    failure: &Trial,
    fresh: &Trial,
) -> Result<Note, R::Error> {
    let mut matters = failure.cases.len() > 1 && failure.wrong().next() != Some(0);
    if !matters && fresh.answers().is_some() {
        let reversed = Trial::run(runner, fresh.cases.iter().rev().cloned().collect())?;
        matters = !reversed.got.iter().rev().eq(&fresh.got);
    }
    Ok(matters.then(|| {
        "what it does with a case depends on the cases before; check that each reads just its own lines, resets all that it uses, and stays inside its arrays".into()
    }))
}

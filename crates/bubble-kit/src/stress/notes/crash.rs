//! Crashes whose cause can be seen or tested.

use super::{FEW_BUBBLES, Note};
use crate::Puzzle;
use crate::stress::{NativeCrash, Runner, Trial};
use crate::wording::counted;

/// The stack overflow messages of Python, Java, Rust and Node.js.
const STACK_OVERFLOW: [&str; 4] =
    ["RecursionError", "StackOverflow", "overflowed its stack", "call stack size"];
const OR_JAVA_THREAD: &str = ", or run it in `new Thread(null, task, \"\", 1 << 26)`";

/// Notes a stack overflow that the exit status or standard error reports.
pub fn stack_overflow(failure: &Trial) -> Note {
    let has_overflowed = failure.ending.fault() == Some(NativeCrash::StackOverflow)
        || failure.has_crashed() && failure.stderr_has_any(&STACK_OVERFLOW);
    let bubbles = counted(failure.bubbles(), "bubble");
    let or_raise_the_limit = if failure.stderr.contains("RecursionError") {
        ", or call `sys.setrecursionlimit(20000)` first"
    } else if failure.stderr.contains("java.lang.StackOverflowError") {
        OR_JAVA_THREAD
    } else {
        ""
    };
    has_overflowed.then(|| match failure.bubbles() {
        ..FEW_BUBBLES => format!(
            "the stack ran out on only {bubbles}, too few for a search that enters each cell once"
        ),
        _ => format!("the stack ran out on {bubbles}; a recursive search can go 9,950 calls deep, so search with a queue instead{or_raise_the_limit}"),
    })
}

/// Notes a right Java solution that needs more than the JVM's default stack.
pub fn on_default_stack<R: Runner>(runner: &R, files: &[Vec<Puzzle>]) -> Result<Note, R::Error> {
    let Some(runner) = runner.with_default_stack() else { return Ok(None) };
    runner.announce("trying the default stack");
    for cases in files {
        if stack_overflow(&Trial::run(&runner, cases.clone())?).is_some() {
            return Ok(Some(format!(
                "the solution is right with the 64 MB stack of Kattis and DOMjudge, but overflows Java's default stack; for other judges, search with a queue{OR_JAVA_THREAD}"
            )));
        }
    }
    Ok(None)
}

/// Notes a solution that crashes exactly when a group pops.
pub fn on_every_pop<R: Runner>(runner: &R, fresh: &Trial) -> Result<Note, R::Error> {
    let (popping, others): (Vec<_>, _) =
        fresh.cases.iter().cloned().partition(|case| case.answer() > 0);
    if !fresh.has_crashed() || !Trial::run(runner, others)?.is_ok() {
        return Ok(None);
    }
    for case in popping.into_iter().take(5) {
        if !Trial::run(runner, vec![case])?.has_crashed() {
            return Ok(None);
        }
    }
    let note = "the solution is right where nothing pops, and crashed on all five boards tried where a group does";
    Ok(Some(note.into()))
}

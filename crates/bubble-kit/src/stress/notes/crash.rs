//! Crashes, and what a sanitizer says of them.

use super::{FEW_BUBBLES, Note};
use crate::stress::{Fault, Runner, Trial};
use crate::wording::{clean, counted};

/// How Python, Java, Rust and Node.js say it.
const STACK_OVERFLOW: [&str; 4] =
    ["RecursionError", "StackOverflow", "overflowed its stack", "call stack size"];
/// The symbols of `scanf`, and of `std::cin` in libstdc++ and in libc++.
const C_SYMBOLS: [&str; 3] = ["_scanf", "St3cin", "St3__13cin"];
/// In characters. A C++ function's name can fill a screen.
const LONGEST_QUOTE: usize = 300;

/// A crash of which the system or standard error says that the stack ran out.
pub fn stack_overflow(failure: &Trial) -> Note {
    let has_overflowed = failure.ending.fault() == Some(Fault::StackOverflow)
        || failure.has_crashed() && failure.stderr_has_any(&STACK_OVERFLOW);
    let bubbles = counted(failure.bubbles(), "bubble");
    has_overflowed.then(|| match failure.bubbles() {
        ..FEW_BUBBLES => format!(
            "the stack ran out on only {bubbles}, too few for a search that enters each cell once"
        ),
        _ => format!("the stack ran out on {bubbles}; a recursive search can go 9,950 calls deep"),
    })
}

/// A crash that comes with every pop, and only then.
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
    let note =
        "it is right where nothing pops, and crashed on all five boards tried where a group does";
    Ok(Some(note.into()))
}

/// The first finding of UndefinedBehaviorSanitizer, or the summary of another sanitizer.
pub fn sanitizer_report(trial: &Trial) -> Note {
    let mut findings =
        trial.stderr.lines().filter_map(|line| match line.strip_prefix("SUMMARY: ") {
            Some(summary) => summary.split_once("Sanitizer: ").map(|(_, finding)| finding),
            None => {
                // Go's panics say "runtime error" too, but name no column before it.
                let (place, _) = line.split_once(": runtime error: ")?;
                place.ends_with(|last: char| last.is_ascii_digit()).then_some(line)
            }
        });
    let finding: String = findings.next()?.chars().take(LONGEST_QUOTE).collect();
    Some(format!("the sanitizer says: {}", clean(&finding)))
}

/// Undefined behaviour can look like any failure, so the next probe is the user's to make.
pub fn sanitizer_advice(runner: &impl Runner, failure: &Trial) -> Note {
    let may_be_c =
        failure.ending.fault().is_some() || C_SYMBOLS.iter().any(|symbol| runner.mentions(symbol));
    let exception = if cfg!(windows) { " (MinGW has no -fsanitize)" } else { "" };
    (may_be_c && !runner.mentions("__asan_init")).then(|| {
        format!(
            "to check C or C++ for undefined behaviour, rebuild with `-Wall -g -fsanitize=address,undefined`{exception}, read the warnings, and run stress again, which will show what the sanitizer says"
        )
    })
}

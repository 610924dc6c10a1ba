//! Undefined behaviour in C and C++, which can look like any other failure, or like a pass.

use super::Note;
use crate::Puzzle;
use crate::stress::{Rebuild, Runner, Trial};
use crate::wording::clean;

/// The symbols of `scanf`, and of `std::cin` in libstdc++ and in libc++.
const C_SYMBOLS: [&str; 3] = ["_scanf", "St3cin", "St3__13cin"];
/// The most characters to quote from a report. A C++ function's name can fill a screen.
const LONGEST_QUOTE: usize = 300;

/// Quotes the first finding of UndefinedBehaviorSanitizer, or the summary of another sanitizer.
pub fn report(trial: &Trial) -> Note {
    let mut findings =
        trial.stderr.lines().filter_map(|line| match line.strip_prefix("SUMMARY: ") {
            Some(summary) => summary.split_once("Sanitizer: ").map(|(_, finding)| finding),
            None => {
                // Go's panics also say "runtime error", but without a column number before it.
                let (place, _) = line.split_once(": runtime error: ")?;
                place.ends_with(|last: char| last.is_ascii_digit()).then_some(line)
            }
        });
    let finding: String = findings.next()?.chars().take(LONGEST_QUOTE).collect();
    Some(format!("the sanitizer says: {}", clean(&finding)))
}

/// Runs a build with sanitizers on the failing input, if there is one, and on the files that
/// passed. Without the source, it can only advise the user to make that build.
pub fn check<R: Runner>(
    runner: &R,
    failure: Option<&Trial>,
    passed_files: Vec<Vec<Puzzle>>,
) -> Result<Note, R::Error> {
    let sanitized = match runner.rebuild_with_sanitizers()? {
        Rebuild::Sanitized(sanitized) => sanitized,
        Rebuild::NoSource => return Ok(failure.and_then(|failure| advice(runner, failure))),
        Rebuild::Unsupported => return Ok(None),
    };
    runner.announce("checking for undefined behaviour");
    if let Some(failure) = failure
        && let note @ Some(_) = report(&Trial::run(&sanitized, failure.cases.clone())?)
    {
        return Ok(note);
    }
    for cases in passed_files {
        // Sanitizers enlarge stack frames, so a correct solution may overflow only in this build.
        let note = report(&Trial::run(&sanitized, cases)?);
        if note.as_ref().is_some_and(|note| !note.contains("stack-overflow")) {
            return Ok(note);
        }
    }
    Ok(None)
}

fn advice(runner: &impl Runner, failure: &Trial) -> Note {
    let may_be_c =
        failure.ending.fault().is_some() || C_SYMBOLS.iter().any(|symbol| runner.mentions(symbol));
    let exception = if cfg!(windows) { " (MinGW has no -fsanitize)" } else { "" };
    (may_be_c && !runner.mentions("__asan_init")).then(|| {
        format!(
            "to check C or C++ for undefined behaviour, give stress the source file in place of the command, or rebuild with `-Wall -g -fsanitize=address,undefined`{exception} and run stress again"
        )
    })
}

//! What can be said of a failure that has no name.
//!
//! A note says what a probe showed, and may add a fact from the problem's statement. It gives a
//! cause only if the probe told that one from the others, and never guesses where to look.

pub mod crash;
pub mod formula;
pub mod pattern;
pub mod printing;
pub mod reading;
pub mod reruns;
pub mod rewrites;
pub mod sanitizer;
pub mod size;

use std::time::Duration;

use super::Runner;

/// There is none unless the probes bear it out.
pub type Note = Option<String>;

/// No real stack or clock runs out on so few bubbles, unless the search goes round in circles.
pub const FEW_BUBBLES: usize = 20;

/// A solution may loop on input in another form. A probe that is cut short only costs a note.
fn probe_timeout(runner: &impl Runner) -> Duration {
    runner.timeout() / 3
}

/// `symptom`, and that the solution mentions `freopen` if it does.
fn with_freopen(runner: &impl Runner, symptom: &str) -> String {
    match runner.mentions("freopen") {
        true => format!(
            "{symptom}. The program mentions `freopen`; a judge uses only standard input and output"
        ),
        false => symptom.into(),
    }
}

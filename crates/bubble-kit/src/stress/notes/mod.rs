//! Notes on failures that match no named mistake.
//!
//! A note says what a probe showed, and may add a fact from the problem's statement. It gives a
//! cause only if the probe ruled out the others, and never guesses where to look.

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

/// A sentence for the user, or `None` if the probe showed nothing.
pub type Note = Option<String>;

/// With fewer bubbles than this, a stack overflow or a timeout means an endless search.
pub const FEW_BUBBLES: usize = 20;

/// A shorter time limit for probes. A solution may hang on rewritten input, and stopping a probe
/// early only loses a note.
fn probe_timeout(runner: &impl Runner) -> Duration {
    runner.timeout() / 3
}

/// Adds a warning to `symptom` if the solution mentions `freopen`.
fn with_freopen(runner: &impl Runner, symptom: &str) -> String {
    match runner.mentions("freopen") {
        true => format!(
            "{symptom}. The program mentions `freopen`; a judge uses only standard input and output"
        ),
        false => symptom.into(),
    }
}

//! Messages on standard error, and the exit code.

mod diagnostic;
mod import;
mod reporter;

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::process::ExitCode;

use bubble_kit::diagnostic::Severity;
use bubble_kit::wording::{clean_lines, is_invisible};
pub use import::{describe_form, describe_levels, mention_shot_limit};
pub use reporter::Reporter;

/// An error that ends a command with this exit code, and prints no message.
#[derive(Clone, Copy, Debug)]
pub enum Exit {
    /// The input has an error, which has been reported.
    BadInput = 1,
    Interrupted = 130,
}

impl Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl std::error::Error for Exit {}

/// Reports why a command ended, and returns its exit code.
pub fn failure(cause: &anyhow::Error) -> ExitCode {
    if is_closed_pipe(cause) {
        ExitCode::SUCCESS
    } else if let Some(&exit) = cause.downcast_ref::<Exit>() {
        ExitCode::from(exit as u8)
    } else {
        error(format_args!("{cause:#}"));
        ExitCode::from(2)
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Treats a closed pipe as success, so that it does not hide the exit code of `validate` or `stress`.
pub fn ignoring_closed_pipe(result: anyhow::Result<()>) -> anyhow::Result<()> {
    result.or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })
}

pub fn exit_with_usage(error: &clap::Error) -> ! {
    // clap repeats arguments as they are, and a file's name may be among them.
    let is_safe = |arg: std::ffi::OsString| !arg.to_string_lossy().contains(is_invisible);
    if !error.use_stderr() || std::env::args_os().all(is_safe) {
        error.exit();
    }
    to_stderr(&clean_lines(&error.to_string()));
    std::process::exit(error.exit_code())
}

/// Prints an error that is not about a position in a file.
pub fn error(message: impl Display) {
    say(Severity::Error, message);
}

/// Prints a message that is not about a position in a file.
pub fn say(severity: Severity, message: impl Display) {
    to_stderr(&diagnostic::draw_message(severity, &message.to_string()));
}

/// Prints indented lines, in which users' text has been escaped. A long list ends in a count of the rest.
pub fn list(mut lines: impl ExactSizeIterator<Item = impl Display>) {
    const MAX_LISTED: usize = 20;
    lines.by_ref().take(MAX_LISTED).for_each(|line| to_stderr(&format!("  {line}")));
    if lines.len() > 0 {
        to_stderr(&format!("  and {} more", lines.len()));
    }
}

/// Prints text in which users' text has been escaped. Styles are removed if colour is off.
pub fn to_stderr(text: &str) {
    // If this fails there is nowhere left to say so.
    let _ = writeln!(anstream::stderr(), "{text}");
}

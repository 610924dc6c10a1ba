//! All that goes to standard error.

mod advice;
mod diagnostic;
mod voice;

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::process::ExitCode;

use anstyle::{AnsiColor, Style};
pub use diagnostic::Diagnostic;
pub use voice::Voice;

#[derive(Clone, Copy)]
pub enum Level {
    Error,
    Warning,
    Note,
}

impl Level {
    fn style(self) -> Style {
        let colour = match self {
            Self::Error => AnsiColor::BrightRed,
            Self::Warning => AnsiColor::Yellow,
            Self::Note => AnsiColor::BrightGreen,
        };
        colour.on_default().bold()
    }

    fn headline(self, message: impl Display) -> String {
        let name = match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        };
        let (style, bold) = (self.style(), Style::new().bold());
        format!("{style}{name}{style:#}{bold}: {}{bold:#}", clean(&message.to_string()))
    }
}

/// Ends a command that has nothing more to say.
#[derive(Clone, Copy, Debug)]
pub enum Halt {
    /// It has been reported.
    BadInput = 1,
    Interrupted = 130,
}

impl Display for Halt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl std::error::Error for Halt {}

/// Reports why a command ended, and gives its exit code.
pub fn failure(error: &anyhow::Error) -> ExitCode {
    if is_closed_pipe(error) {
        ExitCode::SUCCESS
    } else if let Some(&halt) = error.downcast_ref::<Halt>() {
        ExitCode::from(halt as u8)
    } else {
        say(Level::Error, format_args!("{error:#}"));
        ExitCode::from(2)
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// For a command whose exit code is its verdict, which a closed pipe must not change.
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

/// A message that has no place in a file.
pub fn say(level: Level, message: impl Display) {
    to_stderr(&level.headline(message));
}

fn to_stderr(text: &str) {
    // If this fails there is nowhere left to say so.
    let _ = writeln!(anstream::stderr(), "{text}");
}

/// Users' text with all that could steer a terminal, or hide in it, spelled out.
pub fn clean(text: &str) -> String {
    let mut cleaned = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\t' => cleaned.push(' '),
            _ if is_invisible(character) => cleaned.extend(character.escape_unicode()),
            _ => cleaned.push(character),
        }
    }
    cleaned
}

/// As [`clean`], for text whose lines should stay lines.
pub fn clean_lines(text: &str) -> String {
    text.lines().map(clean).collect::<Vec<_>>().join("\n")
}

fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// "1 case", "2 cases".
pub fn counted<N: Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    let ending = if count == N::from(1) { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

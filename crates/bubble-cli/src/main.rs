//! Solves, checks, draws and stress-tests Bubble Shooter. The rules are all in `bubble-core`.

mod args;
mod commands;
mod input;
mod judge;
mod output;
mod picture;
mod report;

use std::process::ExitCode;

/// A board with room for any case or level.
type Board = bubble_core::Board<100, 100>;
type CellSet = bubble_core::CellSet<100, 100>;

fn main() -> ExitCode {
    args::parse().run().unwrap_or_else(|error| report::failure(&error))
}

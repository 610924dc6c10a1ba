//! Solves, checks, draws and stress-tests Bubble Shooter. This crate holds only flags, streams,
//! threads, processes and printing; the rest is in `bubble-core` and `bubble-kit`.

mod args;
mod commands;
mod input;
mod options;
mod output;
mod parallel;
mod report;
mod wildcards;

use std::process::ExitCode;

fn main() -> ExitCode {
    args::parse().run().unwrap_or_else(|error| report::failure(&error))
}

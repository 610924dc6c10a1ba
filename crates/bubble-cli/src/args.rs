//! The top of the command line. Each command's own options are in its module.

use std::env;
use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;
use clap::{ColorChoice, CommandFactory, Parser, Subcommand};

use crate::commands::{
    aim, design, export, generate, import, init, manual, rate, render, solve, stress, tune,
    validate,
};
use crate::{report, wildcards};

/// Bubble Shooter (HDU 1547, ZOJ 2743): what pops and what drops, and why
#[derive(Parser)]
#[command(version, max_term_width = 100, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// When to use colour; `auto` heeds NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", display_order = 100)]
    color: ColorChoice,
}

const AFTER_HELP: &str = "\
Exit 0 is success, 1 is bad input or a failed test, and 2 is a wrong call or a file that cannot be \
read or written.

Example:
  bubble-cli solve contest.in";

#[derive(Subcommand)]
pub enum Command {
    Solve(solve::Args),
    Validate(validate::Args),
    Render(render::Args),
    Gen(generate::Args),
    Stress(stress::Args),
    Aim(aim::Args),
    Rate(rate::Args),
    Tune(tune::Args),
    Init(init::Args),
    Import(import::Args),
    Design(design::Args),
    Export(export::Args),
    Completions(manual::Completions),
    Man(manual::Man),
}

pub fn parse() -> Command {
    let mut words: Vec<OsString> = env::args_os().collect();
    if cfg!(windows) {
        words = wildcards::expand(Cli::command(), words);
    }
    let cli = Cli::try_parse_from(words).unwrap_or_else(|error| report::exit_with_usage(&error));
    match cli.color {
        ColorChoice::Auto => {}
        ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
        ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
    }
    cli.command
}

impl Command {
    pub fn run(self) -> Result<ExitCode> {
        match self {
            Self::Validate(args) => return args.run(),
            Self::Stress(args) => return args.run(),
            Self::Solve(args) => args.run(),
            Self::Render(args) => args.run(),
            Self::Gen(args) => args.run(),
            Self::Aim(args) => args.run(),
            Self::Rate(args) => args.run(),
            Self::Tune(args) => args.run(),
            Self::Init(args) => args.run(),
            Self::Import(args) => args.run(),
            Self::Design(args) => args.run(),
            Self::Export(args) => args.run(),
            Self::Completions(args) => args.run(Cli::command()),
            Self::Man(args) => args.run(Cli::command()),
        }
        .map(|()| ExitCode::SUCCESS)
    }
}

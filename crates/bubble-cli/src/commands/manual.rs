//! Shell completions and manual pages.

use anyhow::{Context, Result};
use clap_complete::Shell;

use crate::output;

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  bubble-cli completions fish > ~/.config/fish/completions/bubble-cli.fish"
)]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut program: clap::Command) -> Result<()> {
        // The generator panics on a failed write, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, env!("CARGO_BIN_NAME"), &mut script);
        output::print(script)
    }
}

/// Print a manual page
#[derive(clap::Args)]
#[command(after_help = "Example:\n  bubble-cli man stress | man -l -")]
pub struct Man {
    /// The command to describe, rather than the whole program
    command: Option<String>,
}

impl Man {
    pub fn run(self, program: clap::Command) -> Result<()> {
        let mut command = program.disable_help_subcommand(true);
        command.build();
        if let Some(name) = self.command {
            let found = command.find_subcommand(&name).cloned();
            command = found.with_context(|| format!("there is no command `{name}`"))?;
        }
        let mut page = Vec::new();
        clap_mangen::Man::new(command).render(&mut page)?;
        output::print(String::from_utf8_lossy(&page).replace(".SH EXTRA", ".SH EXAMPLES"))
    }
}

use anyhow::{Result, bail};
use bubble_core::text::{Remark, Step};
use bubble_kit::diagnostic::{Diagnostic, Severity};
use bubble_kit::read::FileContext;

use super::{Exit, diagnostic};

/// Prints the diagnostics of one file.
pub struct Reporter {
    pub name: String,
    pub context: FileContext,
}

impl Reporter {
    pub fn new(name: String) -> Self {
        Self { name, context: FileContext::default() }
    }

    pub fn print(&self, diagnostic: &Diagnostic) {
        super::to_stderr(&diagnostic::draw(diagnostic, &self.name));
    }

    /// Prints an error that ends the command.
    pub fn refuse<T>(&self, diagnostic: Diagnostic) -> Result<T> {
        self.print(&diagnostic.into_error());
        bail!(Exit::BadInput)
    }

    /// Prints the step's warning, or stops at its fault.
    pub fn warn_or_stop(&self, step: &Step<'_>) -> Result<()> {
        match self.context.problem(step) {
            Some(fault) if fault.severity == Severity::Error => self.refuse(fault),
            warning => {
                warning.iter().for_each(|warning| self.print(warning));
                Ok(())
            }
        }
    }

    /// The same, for a command that has no use for a level file.
    pub fn expect_cases(&self, step: &Step<'_>) -> Result<()> {
        match *step {
            Step::Remark(remark @ Remark::LevelFile, spot) => {
                self.refuse(self.context.remark(remark, spot))
            }
            _ => self.warn_or_stop(step),
        }
    }
}

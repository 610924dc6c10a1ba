use anyhow::{Result, bail};
use bubble_kit::diagnostic::{Diagnostic, Severity};

use super::{Exit, diagnostic};

/// Prints the diagnostics of one file.
pub struct Reporter {
    pub name: String,
}

impl Reporter {
    pub const fn new(name: String) -> Self {
        Self { name }
    }

    pub fn print(&self, diagnostic: &Diagnostic) {
        super::to_stderr(&diagnostic::draw(diagnostic, &self.name));
    }

    /// Prints a diagnostic as an error that ends the command.
    pub fn refuse<T>(&self, diagnostic: Diagnostic) -> Result<T> {
        self.print(&diagnostic.with_severity(Severity::Error));
        bail!(Exit::BadInput)
    }

    /// Prints a warning or a note, or ends the command at an error.
    pub fn warn_or_stop(&self, diagnostic: Diagnostic) -> Result<()> {
        if diagnostic.is_error() {
            return self.refuse(diagnostic);
        }
        if !diagnostic.is_about_spelling() {
            self.print(&diagnostic);
        }
        Ok(())
    }
}

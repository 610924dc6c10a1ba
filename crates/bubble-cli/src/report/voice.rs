use std::ops::ControlFlow;

use anyhow::{Result, bail};
use bubble_core::text::{Fault, Remark, Spot, Step};

use super::{Diagnostic, Halt, Level};
use crate::input::Flow;

/// Speaks about one file.
pub struct Voice {
    pub name: String,
    /// What it holds: "case" or "level".
    pub unit: &'static str,
    /// Kept because a wrong count is known only when its line is long gone.
    count: Option<Diagnostic>,
}

impl Voice {
    pub fn new(name: String) -> Self {
        Self { name, unit: "case", count: None }
    }

    /// Learns what later messages need from a remark.
    pub fn hear(&mut self, remark: Remark, spot: Spot<'_>) {
        match remark {
            Remark::LevelFile => self.unit = "level",
            Remark::CaseCount => self.count = Some(Diagnostic::of_remark(remark, spot)),
            _ => {}
        }
    }

    pub fn say(&self, level: Level, diagnostic: &Diagnostic) {
        diagnostic.print(level, &self.name, self.unit);
    }

    pub fn describe(&self, fault: Fault, spot: Spot<'_>) -> Diagnostic {
        let diagnostic = Diagnostic::of_fault(fault, spot);
        match (fault, &self.count) {
            (Fault::WrongCount { .. }, Some(count)) => diagnostic.with_line_of(count.clone()),
            (Fault::ExtraRow, _) if self.unit == "level" => {
                diagnostic.help("a level has 10 rows, and then a blank line")
            }
            _ => diagnostic,
        }
    }

    /// Reports an error that ends the command.
    pub fn refuse<T>(&self, diagnostic: &Diagnostic) -> Result<T> {
        self.say(Level::Error, diagnostic);
        bail!(Halt::BadInput)
    }

    /// What most commands do with a step that they have no use for: warn, or stop at a fault.
    pub fn complain(&self, step: Step<'_>) -> Flow {
        match step {
            Step::Remark(remark @ Remark::LevelFile, spot) => {
                return self.refuse(&Diagnostic::of_remark(remark, spot));
            }
            Step::Remark(remark, spot) if remark.is_warning() => {
                self.say(Level::Warning, &Diagnostic::of_remark(remark, spot));
            }
            Step::Fault(fault, spot) => return self.refuse(&self.describe(fault, spot)),
            _ => {}
        }
        Ok(ControlFlow::Continue(()))
    }
}

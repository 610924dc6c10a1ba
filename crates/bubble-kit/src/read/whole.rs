//! Reading a whole file of any format into a pack.

use std::ops::ControlFlow;

use bubble_core::text::{Reader, Step};

use crate::Pack;
use crate::diagnostic::{Diagnostic, Severity};
use crate::read::{Document, FileContext, Format, Item, MAX_FAULTS_SHOWN};

/// What a file holds.
#[derive(Clone, Debug)]
pub struct LevelFile {
    /// What kind of file it is. A [`Format::Grid`] has no level and one fault: import it.
    pub format: Format,
    /// Each level or contest case that has no fault. Its bubbles may float, and it may have none.
    pub pack: Pack,
    /// The warnings and faults, in order. Reading stops at the 20th fault.
    pub diagnostics: Vec<Diagnostic>,
}

impl LevelFile {
    /// The first fault. If there is one, the pack is not all that the file was meant to hold.
    pub fn fault(&self) -> Option<&Diagnostic> {
        self.faults().next()
    }

    fn faults(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error)
    }

    fn report(&mut self, diagnostic: Diagnostic) -> ControlFlow<()> {
        self.diagnostics.push(diagnostic);
        if self.faults().count() < MAX_FAULTS_SHOWN {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }

    fn read_document(&mut self, document: &Document<'_>) {
        self.pack.user_keys = document.user_keys();
        let _ = document.try_for_each(|item| match item {
            Item::Level(entry) => {
                self.pack.levels.push(entry.level);
                ControlFlow::Continue(())
            }
            Item::Problem(problem) => self.report(document.describe(problem)),
        });
    }

    fn read_steps(&mut self, mut text: &[u8]) {
        let (mut reader, mut context) = (Reader::new(), FileContext::default());
        loop {
            let step = reader.read(&mut text, true);
            context.observe(&step);
            self.pack.levels.extend(context.level(&step));
            let flow = context.problem(&step).map(|problem| self.report(problem));
            if matches!(step, Step::End) || flow.is_some_and(|flow| flow.is_break()) {
                return;
            }
        }
    }
}

/// Reads UTF-8 that holds a pack, boards' text, Frozen Bubble's levels or contest cases.
pub fn read_all(text: &[u8]) -> LevelFile {
    let mut file =
        LevelFile { format: Format::of(text), pack: Pack::default(), diagnostics: Vec::new() };
    match Document::new(text, file.format) {
        Some(document) => file.read_document(&document),
        None => file.read_steps(text),
    }
    file
}

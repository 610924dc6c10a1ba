//! The text, and the cases in it, kept in step.
//!
//! A browser takes seconds to lay out a text box of 100,000 lines. So the text lives here, and the
//! box holds an excerpt: all of a short text, or the selected case of a long one.

use std::ops::Range;

use bubble_kit::Puzzle;
use bubble_kit::puzzle::Kind;

use super::history::History;
use crate::listing::{Entry, Listing};

/// A text past either of these is long. A case of 100×100 with spaces in its rows has 20 KB.
const EXCERPT_BYTES: usize = 50_000;
const EXCERPT_LINES: usize = 1_000;

#[derive(Default)]
pub struct Document {
    text: Vec<u8>,
    /// It stays on show until the `pending` one is complete.
    listing: Listing,
    pending: Option<Listing>,
    /// Whether the listing's spans are those of an earlier text.
    is_stale: bool,
    /// It may be past the last case, while a fault hides the one that was selected.
    wanted: usize,
    /// What was typed, which stays in the box until something else changes.
    typed: Option<(Range<usize>, u64)>,
    history: History,
}

impl Document {
    pub fn text(&self) -> &[u8] {
        &self.text
    }

    pub fn listing(&self) -> &Listing {
        &self.listing
    }

    pub fn cases(&self) -> &[Entry] {
        if self.listing.kind() == Kind::Case { &self.listing.entries } else { &[] }
    }

    pub fn selected(&self) -> usize {
        self.wanted.min(self.cases().len().saturating_sub(1))
    }

    pub fn puzzle(&self) -> Option<&Puzzle> {
        self.cases().get(self.selected()).map(|entry| &entry.puzzle)
    }

    pub fn select(&mut self, index: usize) {
        self.refresh_spans();
        (self.wanted, self.typed) = (index, None);
    }

    /// The excerpt, and the number of its first line.
    pub fn excerpt(&self) -> (&[u8], u64) {
        let (range, line) = self.excerpt_range();
        (&self.text[range], line)
    }

    fn excerpt_range(&self) -> (Range<usize>, u64) {
        if let Some(typed) = &self.typed {
            return typed.clone();
        }
        let (cases, index) = (if self.is_stale { &[] } else { self.cases() }, self.selected());
        if fitting(&self.text) == self.text.len() {
            return (0..self.text.len(), 1);
        }
        let case = cases.get(index).filter(|_| index > 0);
        let (start, line) = case.map_or((0, 1), |case| (case.span.start, case.line));
        let end = cases.get(index + 1).map_or(self.text.len(), |next| next.span.start);
        (start..start + fitting(&self.text[start..end]), line)
    }

    pub fn load(&mut self, text: Vec<u8>) {
        self.history.record(&self.text, self.wanted);
        self.restore(text, 0);
    }

    fn restore(&mut self, text: Vec<u8>, wanted: usize) {
        (self.text, self.wanted, self.typed) = (text, wanted, None);
        (self.pending, self.is_stale) = (Some(Listing::default()), true);
    }

    pub fn retype(&mut self, text: &[u8]) {
        let (range, line) = self.excerpt_range();
        let typed = range.start..range.start + text.len();
        self.splice(range, text);
        self.typed = (fitting(text) == text.len()).then_some((typed, line));
        self.is_stale = true;
    }

    /// Rewrites the selected case, and no other byte. It says whether anything changed.
    pub fn edit(&mut self, change: impl FnOnce(&Puzzle) -> Option<Puzzle>) -> bool {
        self.refresh_spans();
        let changed = self.puzzle().and_then(|old| change(old).filter(|new| new != old));
        let Some(puzzle) = changed else { return false };
        let (index, written) = (self.selected(), puzzle.to_string());
        let (old, written) = (self.listing.entries[index].span.clone(), written.trim_end());
        self.splice(old.clone(), written.as_bytes());

        // Mending the listing lets the next edit go ahead before the text has been read again.
        let end = old.start + written.len();
        let entries = &mut self.listing.entries[index..];
        for Entry { span, .. } in &mut entries[1..] {
            *span = span.start - old.end + end..span.end - old.end + end;
        }
        let line = entries[0].line;
        entries[0] = Entry { answer: puzzle.answer(), puzzle, span: old.start..end, line };
        (self.wanted, self.typed) = (index, None);
        true
    }

    fn splice(&mut self, range: Range<usize>, text: &[u8]) {
        self.history.record(&self.text, self.wanted);
        self.text.splice(range, text.iter().copied());
        self.pending = Some(Listing::default());
    }

    /// Reads on for about `budget` bytes, and says whether the listing is up to date.
    pub fn read(&mut self, budget: usize) -> bool {
        if let Some(done) = self.pending.take_if(|pending| pending.read(&self.text, budget)) {
            (self.listing, self.is_stale) = (done, false);
        }
        self.pending.is_none()
    }

    fn refresh_spans(&mut self) {
        if self.is_stale {
            self.read(usize::MAX);
        }
    }

    pub fn checkpoint(&mut self) {
        self.history.checkpoint();
    }

    pub fn can_undo(&self) -> bool {
        !self.history.is_empty()
    }

    pub fn undo(&mut self) -> bool {
        self.history.pop().map(|(text, wanted)| self.restore(text, wanted)).is_some()
    }
}

/// How many of the first bytes of `text` an excerpt can hold. It never ends inside a character.
fn fitting(text: &[u8]) -> usize {
    let starts_character = |&end: &usize| text.get(end).is_none_or(|byte| byte & 0xc0 != 0x80);
    let most = (0..=text.len().min(EXCERPT_BYTES)).rfind(starts_character).unwrap_or(0);
    let mut line_ends = (0..most).filter(|&at| text[at] == b'\n');
    line_ends.nth(EXCERPT_LINES).map_or(most, |at| at + 1)
}

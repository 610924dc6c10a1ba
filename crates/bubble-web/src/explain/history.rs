//! Earlier texts, for undo.

use std::collections::VecDeque;

/// The oldest texts are forgotten past either of these. The latest is always kept.
const MAX_TEXTS: usize = 500;
const MAX_BYTES: usize = 128 << 20;

#[derive(Default)]
pub struct History {
    /// Each with its selected case.
    texts: VecDeque<(Vec<u8>, usize)>,
    /// Whether the next change starts a new step. A checkpoint with no change after it is no step.
    is_at_checkpoint: bool,
}

impl History {
    pub fn checkpoint(&mut self) {
        self.is_at_checkpoint = true;
    }

    /// Is shown the text before each change.
    pub fn record(&mut self, text: &[u8], selected: usize) {
        if !std::mem::take(&mut self.is_at_checkpoint) {
            return;
        }
        let mut bytes = text.len() + self.texts.iter().map(|(text, _)| text.len()).sum::<usize>();
        while (bytes > MAX_BYTES || self.texts.len() >= MAX_TEXTS)
            && let Some((oldest, _)) = self.texts.pop_front()
        {
            bytes -= oldest.len();
        }
        self.texts.push_back((text.to_vec(), selected));
    }

    pub fn pop(&mut self) -> Option<(Vec<u8>, usize)> {
        self.checkpoint();
        self.texts.pop_back()
    }

    pub fn is_empty(&self) -> bool {
        self.texts.is_empty()
    }
}

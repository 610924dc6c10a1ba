//! The outlines and subjects that a pack already has, which its next levels should not repeat.

use std::collections::{BTreeSet, VecDeque};

use crate::Level;

/// A subject may be repeated after this many levels.
const RECENT: usize = 32;

#[derive(Clone, Default)]
pub struct UsedOutlines {
    outlines: BTreeSet<u64>,
    recent_subjects: VecDeque<Option<String>>,
}

impl UsedOutlines {
    /// Records `level`, which must still be named after its subject.
    pub fn add(&mut self, level: &Level) {
        self.outlines.insert(outline_hash(level));
        self.recent_subjects.push_front(level.name.clone());
        self.recent_subjects.truncate(RECENT);
    }

    pub fn has_outline(&self, hash: u64) -> bool {
        self.outlines.contains(&hash)
    }

    /// The number of recent levels with the same subject as `level`.
    pub fn repeats(&self, level: &Level) -> usize {
        self.recent_subjects.iter().filter(|&subject| *subject == level.name).count()
    }
}

/// The FNV-1a hash of the bubbles' positions, which is the same on every platform. The low bits are
/// dropped, because FNV mixes them poorly.
pub fn outline_hash(level: &Level) -> u64 {
    let places = level.iter().map(|(pos, _)| (pos.row << 8 | pos.col) as u64);
    places.fold(0xcbf2_9ce4_8422_2325_u64, |hash, place| {
        (hash ^ place).wrapping_mul(0x0100_0000_01b3)
    }) >> 16
}

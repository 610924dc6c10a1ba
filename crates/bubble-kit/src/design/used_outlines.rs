//! The outlines and subjects that a pack already has, which its next levels should not repeat.

use std::collections::{BTreeSet, VecDeque};

use crate::Level;

/// A subject may be repeated after this many levels.
const RECENT: usize = 32;

#[derive(Clone, Default)]
pub struct UsedOutlines {
    outlines: BTreeSet<u64>,
    /// The outlines of the levels that the new ones follow. These are never repeated.
    forbidden: BTreeSet<u64>,
    recent_names: VecDeque<String>,
}

impl UsedOutlines {
    /// Records a new level. Its outline is repeated only if no other fits.
    pub fn add(&mut self, level: &Level) {
        self.outlines.insert(outline_hash(level));
        self.recent_names.push_front(level.name.clone().unwrap_or_default());
        self.recent_names.truncate(RECENT);
    }

    /// Records a level that the new ones follow.
    pub fn forbid(&mut self, level: &Level) {
        if self.forbidden.insert(outline_hash(level)) {
            self.add(level);
        }
    }

    /// The number of different outlines that the new levels follow.
    pub fn followed(&self) -> usize {
        self.forbidden.len()
    }

    pub fn is_forbidden(&self, hash: u64) -> bool {
        self.forbidden.contains(&hash)
    }

    pub fn has_outline(&self, hash: u64) -> bool {
        self.outlines.contains(&hash)
    }

    /// The number of recent levels with the subject of `sketch`. A name is a subject, or an
    /// adjective and a subject.
    pub fn repeats(&self, sketch: &Level) -> usize {
        let subject = sketch.name.as_deref().unwrap_or_default();
        let has_subject = |name: &&String| {
            *name == subject || name.split_once(' ').is_some_and(|(_, rest)| rest == subject)
        };
        self.recent_names.iter().filter(has_subject).count()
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

//! The contest's rule for what pops and what drops. It is written once, and every flood fill uses it.

use crate::{CellSet, Pos, Specials};

pub(crate) const DEFAULT_MIN_GROUP: usize = 3;

/// The two searches that the rule needs, on one board with one shot.
pub(crate) trait Flood {
    type Set;

    /// The bubbles of the shot's colour that are connected to it, itself included.
    fn group(&self) -> Self::Set;

    /// The bubbles that are not connected to the top row once `gone` is removed.
    fn floating_without(&self, gone: &Self::Set) -> Self::Set;

    fn count(&self, set: &Self::Set) -> usize;
}

/// Calls `then` with the bubbles that pop and those that drop. Returns `None` if nothing pops.
#[inline(always)]
pub(crate) fn shoot<F: Flood, T>(flood: &F, then: impl FnOnce(&F::Set, &F::Set) -> T) -> Option<T> {
    let group = flood.group();
    if flood.count(&group) < DEFAULT_MIN_GROUP {
        return None;
    }
    Some(then(&group, &flood.floating_without(&group)))
}

/// What a shot removes or changes.
///
/// If the shot's group is large enough, it pops, and specials may be triggered. Then every bubble that
/// is not connected to the top row drops, even one that floated before. If the shot only sticks, every
/// set is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Outcome<const R: usize, const C: usize> {
    /// The bubbles that pop, in the shot's group or by a blast, and the triggered specials that leave
    /// nothing behind.
    pub popped: CellSet<R, C>,
    /// The bubbles that fall.
    pub dropped: CellSet<R, C>,
    /// The [specials](crate::Special) that are triggered. Those that do not pop are replaced, and may
    /// then fall.
    pub triggered: CellSet<R, C>,
    /// Says what replaces the triggered specials. It is empty if none is replaced.
    pub(crate) specials: Specials,
}

impl<const R: usize, const C: usize> Outcome<R, C> {
    pub(crate) fn new(popped: CellSet<R, C>, dropped: CellSet<R, C>) -> Self {
        Self { popped, dropped, ..Self::default() }
    }

    /// What the bubble of `colour` at `pos` is once the specials have been replaced.
    pub(crate) fn colour_after(&self, pos: Pos, colour: u8) -> u8 {
        let special = self.specials.get(colour).filter(|_| self.triggered.contains(pos));
        special.and_then(|special| special.becomes).unwrap_or(colour)
    }

    /// Popped plus dropped: the contest problem's answer.
    pub fn total(&self) -> usize {
        self.popped.len() + self.dropped.len()
    }
}

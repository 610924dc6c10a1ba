//! The contest's rule for what pops and what drops. It is written once, and every flood fill uses it.

use crate::CellSet;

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

/// What a shot removes.
///
/// If the shot's group is large enough, it pops. Then every bubble that is not connected
/// to the top row drops, even one that floated before. With no pop, both sets are empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Outcome<const R: usize, const C: usize> {
    /// The shot's group.
    pub popped: CellSet<R, C>,
    /// The bubbles that fall.
    pub dropped: CellSet<R, C>,
}

impl<const R: usize, const C: usize> Outcome<R, C> {
    /// Popped plus dropped: the contest problem's answer.
    pub fn total(&self) -> usize {
        self.popped.len() + self.dropped.len()
    }
}

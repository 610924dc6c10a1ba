//! What a shot does once it has landed. It is written once, for any way of storing a set of cells:
//! a [`Game`](crate::Game) plays it on a `Board`, and the search for ratings on bitboards.

use core::ops::{BitAnd, BitOr};

use crate::Role;

/// A board with a shot in its cell. No method changes it.
pub trait Field {
    /// A set of cells.
    type Set: Copy + Eq + BitAnd<Output = Self::Set> + BitOr<Output = Self::Set>;

    /// The set with no cell.
    const EMPTY: Self::Set;

    /// The number of cells.
    fn count(cells: Self::Set) -> usize;

    /// The smallest group that pops.
    fn min_group(&self) -> usize;

    /// The bubble that was shot.
    fn shot(&self) -> Piece<Self::Set>;

    /// The shot, and the bubbles connected to it that have `colour`.
    fn group(&self, colour: u8) -> Self::Set;

    /// The bubbles that are not connected to the top row once `gone` is removed.
    fn floating_without(&self, gone: Self::Set) -> Self::Set;
}

/// One bubble of a [`Field`].
#[derive(Clone, Copy)]
pub struct Piece<S> {
    /// The set that holds only the bubble's cell.
    pub cell: S,
    /// The bubble's colour, as the field numbers its colours.
    pub colour: u8,
    /// The colour's role.
    pub role: Role,
}

/// What a shot did. The sets are those of an [`Outcome`](crate::Outcome).
pub struct Effects<S> {
    /// The bubbles that popped.
    pub popped: S,
    /// The bubbles that fell.
    pub dropped: S,
}

/// Plays the field's shot. Returns `None` if the shot only sticks.
#[inline(always)]
pub fn play<F: Field>(field: &F) -> Option<Effects<F::Set>> {
    let shot = field.shot();
    let popped = match shot.role {
        Role::Ordinary | Role::Special => field.group(shot.colour),
        Role::Stone | Role::Random => return None,
    };
    // Most shots touch no bubble of their colour, and comparing is cheaper than counting.
    let size = if popped == shot.cell { 1 } else { F::count(popped) };
    (size >= field.min_group()).then(|| Effects { popped, dropped: field.floating_without(popped) })
}

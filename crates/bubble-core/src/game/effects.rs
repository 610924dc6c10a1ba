//! What a shot does once it has landed. It is written once, for any way of storing a set of cells:
//! a [`Game`](crate::Game) plays it on a `Board`, and the search for ratings on bitboards.
//!
//! 1. The group is the connected bubbles that have or match the shot's colour. If it is large enough,
//!    its ordinary bubbles pop.
//! 2. Specials are triggered, each at most once, and their blasts pop bubbles and trigger others.
//! 3. All of this is decided on the board as the shot found it, so the order does not matter.
//! 4. Whatever floats drops.

use core::ops::{BitAnd, BitOr};

use crate::{Blast, Matches, Role, Special};

/// A board with a shot in its cell. No method changes it.
pub trait Field {
    /// A set of cells.
    type Set: Copy + Eq + BitAnd<Output = Self::Set> + BitOr<Output = Self::Set>;

    /// The set with no cell.
    const EMPTY: Self::Set;

    /// The number of cells.
    fn count(cells: Self::Set) -> usize;

    /// The cells of `cells` that are not in `others`.
    fn without(cells: Self::Set, others: Self::Set) -> Self::Set;

    /// Whether there may be a special on the board. If not, the turn does not look for one.
    fn has_specials(&self) -> bool;

    /// The smallest group that pops.
    fn min_group(&self) -> usize;

    /// The bubble that was shot.
    fn shot(&self) -> Piece<Self::Set>;

    /// The ordinary bubbles in `cells`.
    fn ordinary(&self, cells: Self::Set) -> Self::Set;

    /// Each bubble in `cells`.
    fn pieces(&self, cells: Self::Set) -> impl Iterator<Item = Piece<Self::Set>>;

    /// `cells` and their neighbours, whether or not they hold a bubble.
    fn spread(&self, cells: Self::Set) -> Self::Set;

    /// Every cell in the rows of `cells`.
    fn rows(&self, cells: Self::Set) -> Self::Set;

    /// The bubbles of `colour` that were on screen when the shot was fired.
    fn on_screen(&self, colour: u8) -> Self::Set;

    /// The shot, and the bubbles connected to it that are ordinary and have `colour`, or are special
    /// and [join](Special::joins) it.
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

impl<S> Piece<S> {
    /// The one colour that the bubble forms groups by, if there is one.
    fn group_colour(&self) -> Option<u8> {
        match self.role {
            Role::Ordinary => Some(self.colour),
            Role::Special(Special { matches: Matches::Colour(colour), .. }) => Some(colour),
            Role::Special(_) | Role::Stone | Role::Random => None,
        }
    }
}

/// What a shot did. The sets are those of an [`Outcome`](crate::Outcome).
pub struct Effects<S> {
    /// The bubbles that popped.
    pub popped: S,
    /// The specials that were triggered. The caller replaces those that did not pop.
    pub triggered: S,
    /// The bubbles that fell.
    pub dropped: S,
}

/// Plays the field's shot. Returns `None` if the shot only sticks.
#[inline(always)]
pub fn play<F: Field>(field: &F) -> Option<Effects<F::Set>> {
    let group = popping_group(field);
    let (mut popped, mut triggered) = (group, F::EMPTY);
    if field.has_specials() {
        let mut chain = Chain::start(field, group);
        while chain.step(field).is_some() {}
        triggered = F::without(chain.hit, field.ordinary(chain.hit));
        let replaced = select(field, triggered, |_, special| special.becomes.is_some());
        popped = F::without(chain.hit, replaced);
    }
    (popped | triggered != F::EMPTY).then(|| Effects {
        popped,
        triggered,
        dropped: field.floating_without(popped),
    })
}

/// The shot's group if that is large enough, and otherwise nothing.
#[inline(always)]
pub(super) fn popping_group<F: Field>(field: &F) -> F::Set {
    let shot = field.shot();
    let if_large = |group: F::Set| {
        // Most shots touch no bubble of their colour, and comparing is cheaper than counting.
        let size = if group == shot.cell { 1 } else { F::count(group) };
        if size >= field.min_group() { group } else { F::EMPTY }
    };
    match (shot.group_colour(), shot.role) {
        (Some(colour), _) => if_large(field.group(colour)),
        (None, Role::Special(Special { matches: Matches::Any, .. })) => {
            let wildcards = field.group(shot.colour);
            let groups = colours_around(field, wildcards).map(|colour| field.group(colour));
            groups.fold(if_large(wildcards), |all, group| all | if_large(group))
        }
        (None, _) => F::EMPTY,
    }
}

/// A chain reaction of specials, one wave at a time.
pub(super) struct Chain<S> {
    /// The bubbles that have popped or been triggered so far.
    pub hit: S,
    /// The specials whose blasts make the next wave.
    pub blasting: S,
}

impl<S: Copy + Eq + BitAnd<Output = S> + BitOr<Output = S>> Chain<S> {
    /// Pops `group`, and triggers the specials that need no blast.
    pub fn start<F: Field<Set = S>>(field: &F, group: S) -> Self {
        let shot = field.shot().cell;
        let (touched, near) = (field.spread(shot), field.spread(group));
        let triggered = select(field, touched | near, |cell, special| {
            let is_in = |cells: S| cell & cells != F::EMPTY;
            if cell == shot {
                special.blast != Blast::Nothing
            } else {
                special.on_touch && is_in(touched) || special.on_near && is_in(near)
            }
        });
        Self { hit: group | triggered, blasting: with_blast(field, group | triggered) }
    }

    /// Sets off the waiting blasts, if there are any, and returns the bubbles that they newly hit.
    pub fn step<F: Field<Set = S>>(&mut self, field: &F) -> Option<S> {
        if self.blasting == F::EMPTY {
            return None;
        }
        // Specials with the same blast go off together, so a board full of bombs costs one flood.
        let (mut reached, mut waiting) = (F::EMPTY, self.blasting);
        while let Some((_, Special { blast, .. })) = specials(field, waiting).next() {
            let alike = select(field, waiting, |_, special| special.blast == blast);
            reached = reached | reach(field, alike, blast);
            waiting = F::without(waiting, alike);
        }
        let reached = F::without(reached, self.hit);
        let triggered = select(field, reached, |_, special| special.on_blast);
        let wave = field.ordinary(reached) | triggered;
        *self = Self { hit: self.hit | wave, blasting: with_blast(field, triggered) };
        Some(wave)
    }
}

/// The cells that `blast` reaches from any of `cells`.
pub(super) fn reach<F: Field>(field: &F, cells: F::Set, blast: Blast) -> F::Set {
    match (blast, field.shot()) {
        (Blast::Nothing, _) => F::EMPTY,
        (Blast::Steps(steps), _) => (0..steps).fold(cells, |cells, _| field.spread(cells)),
        (Blast::Row, _) => field.rows(cells),
        (Blast::Shot, shot) => shot.cell,
        (Blast::Colour, shot) => match shot.group_colour() {
            Some(colour) => field.on_screen(colour),
            None => colours_around(field, shot.cell)
                .fold(F::EMPTY, |all, colour| all | field.on_screen(colour)),
        },
    }
}

fn colours_around<F: Field>(field: &F, cells: F::Set) -> impl Iterator<Item = u8> {
    field.pieces(field.spread(cells)).filter_map(|piece| piece.group_colour())
}

fn specials<F: Field>(field: &F, cells: F::Set) -> impl Iterator<Item = (F::Set, Special)> {
    field.pieces(F::without(cells, field.ordinary(cells))).filter_map(|piece| match piece.role {
        Role::Special(special) => Some((piece.cell, special)),
        Role::Ordinary | Role::Stone | Role::Random => None,
    })
}

/// The specials in `cells` that pass a test.
fn select<F: Field>(field: &F, cells: F::Set, test: impl Fn(F::Set, Special) -> bool) -> F::Set {
    let passing = specials(field, cells).filter(|&(cell, special)| test(cell, special));
    passing.fold(F::EMPTY, |all, (cell, _)| all | cell)
}

fn with_blast<F: Field>(field: &F, cells: F::Set) -> F::Set {
    select(field, cells, |_, special| special.blast != Blast::Nothing)
}

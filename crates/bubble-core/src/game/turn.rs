//! What one shot did, for an animation.

use core::iter;

use super::effects;
use super::waves::Waves;
use super::{Bubble, Landed, Pressure, Screen, Status};
use crate::{Board, CellSet, Flight, Outcome, Pos, Rules};

/// All that happened on one shot, from [`Game::fire`](crate::Game::fire).
///
/// The methods are listed in the order of events. Every cell and point is from the time of the
/// shot, before the [`pressure`](Self::pressure) or [scrolling](Self::scrolled) moved anything.
#[derive(Clone, Debug, PartialEq)]
pub struct Turn<const R: usize, const C: usize> {
    pub(super) flight: Flight,
    pub(super) colour: u8,
    /// The board with the shot in its cell, before anything was removed.
    pub(super) board: Board<R, C>,
    pub(super) rules: Rules,
    /// Whether the caller of [`fire_with`](crate::Game::fire_with) chose what pops.
    pub(super) is_custom: bool,
    pub(super) screen: Screen,
    pub(super) outcome: Outcome<R, C>,
    pub(super) pressure: Option<Pressure>,
    pub(super) scrolled: isize,
    pub(super) status: Status,
}

/// A special that was triggered in a [`Turn`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Triggered<const R: usize, const C: usize> {
    /// The special, as it was before the turn.
    pub bubble: Bubble,
    /// When it was triggered, in the waves of [`Turn::popped`].
    pub wave: usize,
    /// The bubble that it left behind. If there is none, the special is also among those that popped.
    pub becomes: Option<u8>,
    /// The cells that its blast reached, empty ones included. They were hit in the next wave.
    pub blast: CellSet<R, C>,
}

impl<const R: usize, const C: usize> Turn<R, C> {
    /// The shot's path.
    pub const fn flight(&self) -> Flight {
        self.flight
    }

    /// The bubble that stopped the shot, unless the ceiling did.
    pub fn struck(&self) -> Option<Bubble> {
        self.bubble(self.flight.struck()?)
    }

    /// The shot, in the cell where it landed.
    pub fn landed(&self) -> Bubble {
        self.screen.bubble(self.flight.cell(), self.colour)
    }

    /// The bubbles that popped, each with its wave, earliest first.
    ///
    /// The shot's group comes first: the shot is wave 0, and the bubbles that touch it are wave 1. In
    /// the wave after the group, its specials that have a blast go off, with any others that the shot
    /// triggered. Each blast hits in the wave after its own. If
    /// [`fire_with`](crate::Game::fire_with) popped bubbles that are not connected to the shot, they
    /// form the last wave.
    pub fn popped(&self) -> impl Iterator<Item = (Bubble, usize)> {
        let mut waves = self.waves();
        iter::from_fn(move || {
            let (pos, wave) = waves.next_in(&self.outcome.popped)?;
            Some((self.bubble(pos)?, wave))
        })
    }

    /// The specials that were triggered, earliest first.
    pub fn triggered(&self) -> impl Iterator<Item = Triggered<R, C>> {
        let mut waves = self.waves();
        iter::from_fn(move || {
            let (pos, wave) = waves.next_in(&self.outcome.triggered)?;
            let bubble = self.bubble(pos)?;
            let special = self.rules.specials.get(bubble.colour)?;
            let blast = effects::reach(&self.field(), CellSet::from_iter([pos]), special.blast);
            Some(Triggered { bubble, wave, becomes: special.becomes, blast })
        })
    }

    /// The bubbles that fell, in reading order. A special that was triggered first falls as what it
    /// became.
    pub fn dropped(&self) -> impl Iterator<Item = Bubble> + Clone {
        self.outcome.dropped.iter().filter_map(|pos| {
            Some(self.screen.bubble(pos, self.outcome.colour_after(pos, self.board.get(pos)?)))
        })
    }

    /// Whether the ceiling then came down, or a row came in.
    pub const fn pressure(&self) -> Option<Pressure> {
        self.pressure
    }

    /// How many rows the bubbles then scrolled down the screen. It is negative if they scrolled up,
    /// as they do when a shot sticks below the lowest bubble.
    pub const fn scrolled(&self) -> isize {
        self.scrolled
    }

    /// The game's status after the turn.
    pub const fn status(&self) -> Status {
        self.status
    }

    fn waves(&self) -> Waves<'_, R, C> {
        Waves::new(self.field(), self.is_custom.then_some(&self.outcome.popped))
    }

    fn field(&self) -> Landed<'_, R, C> {
        let shot = self.flight.cell();
        Landed { board: &self.board, rules: &self.rules, shot, colour: self.colour }
    }

    fn bubble(&self, pos: Pos) -> Option<Bubble> {
        Some(self.screen.bubble(pos, self.board.get(pos)?))
    }
}

//! What one shot did, for an animation.

use super::{Bubble, Pressure, Screen, Status};
use crate::{Board, CellSet, Flight, Outcome, Pos};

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
    pub(super) screen: Screen,
    pub(super) outcome: Outcome<R, C>,
    pub(super) pressure: Option<Pressure>,
    pub(super) scrolled: isize,
    pub(super) status: Status,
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

    /// The bubbles that popped, each with its wave, earliest first. The shot is wave 0, and the
    /// bubbles that touch it are wave 1. If [`fire_with`](crate::Game::fire_with) popped bubbles
    /// that are not connected to the shot, they form the last wave.
    pub fn popped(&self) -> impl Iterator<Item = (Bubble, usize)> {
        let popped = &self.outcome.popped;
        let joined = || self.board.flood(self.flight.cell(), |pos, _| popped.contains(pos));
        let waves = joined().last().map_or(0, |(_, wave)| wave + 1);
        let apart = *popped - joined().map(|(pos, _)| pos).collect::<CellSet<R, C>>();
        let cells = joined().chain(apart.into_iter().map(move |pos| (pos, waves)));
        cells.filter_map(|(pos, wave)| Some((self.bubble(pos)?, wave)))
    }

    /// The bubbles that fell, in reading order.
    pub fn dropped(&self) -> impl Iterator<Item = Bubble> + Clone {
        self.outcome.dropped.iter().filter_map(|pos| self.bubble(pos))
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

    fn bubble(&self, pos: Pos) -> Option<Bubble> {
        Some(self.screen.bubble(pos, self.board.get(pos)?))
    }
}

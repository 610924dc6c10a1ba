//! The choices that make one game differ from another.

use crate::Geometry;
use crate::rules::SMALLEST_GROUP_THAT_POPS;

/// The rules of a [`Game`](crate::Game). The defaults are those of Frozen Bubble's one-player game.
///
/// ```
/// use bubble_core::{Pressure, Rules};
///
/// let mut rules = Rules::default();
/// rules.pressure = Pressure::NewRow;
/// rules.pressure_every = 5;
/// rules.stone = Some(b'#');
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rules {
    /// The measures of the field and of a shot's flight.
    pub geometry: Geometry,
    /// The smallest group that pops, the shot included. The default is 3.
    pub min_group: usize,
    /// Whether the player may [swap](crate::Game::swap) the loaded bubble and the next. The default
    /// is no.
    pub may_swap: bool,
    /// Whether a waiting bubble is dealt again once its colour has left the board. The default is no.
    pub redeal: bool,
    /// What brings the bubbles nearer. The default is the ceiling.
    pub pressure: Pressure,
    /// The pressure comes on every shot whose number is a multiple of this, popping shots included;
    /// 0 is never. The default is 9.
    pub pressure_every: u32,
    /// A colour that never pops and is never dealt, but drops. The game is won when only stones are
    /// left. The default is none.
    pub stone: Option<u8>,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            geometry: Geometry::new(),
            min_group: SMALLEST_GROUP_THAT_POPS,
            may_swap: false,
            redeal: false,
            pressure: Pressure::Ceiling,
            pressure_every: 9,
            stone: None,
        }
    }
}

/// A way to bring every bubble a row nearer to the cannon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pressure {
    /// The ceiling comes down. No bubble's [`Pos`](crate::Pos) changes.
    Ceiling,
    /// A full row of dealt colours comes in at the top. Every bubble's row grows by one.
    NewRow,
}

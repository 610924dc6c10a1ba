//! The choices that make one game differ from another.

use super::Landed;
use crate::rules::DEFAULT_MIN_GROUP;
use crate::{Board, ColourSet, Geometry, Outcome, Pos, Specials};

/// The rules of a [`Game`](crate::Game). The defaults are those of Frozen Bubble's one-player game.
///
/// ```
/// use bubble_core::{Pressure, Rules};
///
/// let mut rules = Rules::default();
/// rules.pressure = Pressure::NewRow;
/// rules.pressure_every = 5;
/// rules.stones = "#@".bytes().collect();
/// rules.shot_limit = Some(30);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rules {
    /// The dimensions of the field, which decide how a shot flies.
    pub geometry: Geometry,
    /// The smallest group that pops, the shot included. The default is 3.
    pub min_group: usize,
    /// Whether the player may [swap](crate::Game::swap) the loaded bubble and the next. The default
    /// is no.
    pub may_swap: bool,
    /// Whether a waiting bubble is dealt again once its colour has left the board. The default is no.
    pub redeal: bool,
    /// What pushes the bubbles towards the cannon. The default is the ceiling.
    pub pressure: Pressure,
    /// The number of shots from one pressure to the next; 0 is never. The default is 9.
    pub pressure_every: u32,
    /// Whether only shots that pop nothing count towards the pressure. A pop leaves the count as it
    /// is. The default is no.
    pub misses_only: bool,
    /// A game that is not won after this many shots is lost. The default is none.
    pub shot_limit: Option<u32>,
    /// Colours that never pop and are never dealt, but drop. They need not be cleared. The default
    /// is none.
    pub stones: ColourSet,
    /// Special bubbles, such as bombs, ice and wildcards. A special is dealt only by its
    /// [`chance`](crate::Special::chance), never comes in a new row, and need not be cleared unless it
    /// [hides](Self::hidden_colours) a colour. The default is none.
    pub specials: Specials,
    /// The field scrolls, and the [screen](Self::screen_rows) shows this many rows. A scrolling game
    /// has no pressure, whatever `pressure_every` says. The default, 0, is no scrolling.
    pub visible_rows: usize,
    /// The empty rows that scrolling keeps between the lowest bubble and the bottom of the screen.
    /// The default is 4.
    pub scroll_gap: usize,
    /// A goal: at least this many cells of the top row must be empty. The default, 0, is no goal.
    ///
    /// With no goal, a game is won by clearing the board. With two goals, both must be met.
    pub goal_top_row: usize,
    /// A goal: no bubble of these colours may be left. A colour that is also a stone must be
    /// dropped, which makes a rescue. The default, none, is no goal.
    pub goal_collect: ColourSet,
    /// Colours that mark random cells. When a game starts, each such cell gets a colour of the
    /// [palette](Self::palette_for), chosen by the game's seed. The default is none.
    pub random: ColourSet,
    /// The colours for random cells and for [`Deal::Palette`]. The default, none, stands for the
    /// ordinary colours [on](Self::colours_on) the starting board. A game that needs those writes
    /// them into its own copy of the rules.
    pub palette: ColourSet,
    /// Where the colours of shots and new rows come from. The default is the board.
    pub deal: Deal,
}

impl Rules {
    /// Whether the ceiling ever comes down, or new rows ever come in.
    pub const fn has_pressure(&self) -> bool {
        self.pressure_every > 0 && self.visible_rows == 0
    }

    /// Whether new rows ever come in.
    pub fn has_new_rows(&self) -> bool {
        self.has_pressure() && self.pressure == Pressure::NewRow
    }

    /// The palette of a game that starts on `board`: the ordinary colours of
    /// [`palette`](Self::palette) or, if that is empty, of the board.
    pub fn palette_for<const R: usize, const C: usize>(&self, board: &Board<R, C>) -> ColourSet {
        if self.palette.is_empty() {
            self.colours_on(board)
        } else {
            self.palette - self.never_dealt()
        }
    }

    /// The colours that the next shot or new row is dealt from.
    pub(super) fn colours_to_deal<const R: usize, const C: usize>(
        &self,
        board: &Board<R, C>,
    ) -> ColourSet {
        match self.deal {
            Deal::Board => self.colours_on(board),
            Deal::Palette => self.palette_for(board),
        }
    }

    /// What pops and drops if the bubble at `shot` is the one just shot, and which specials are
    /// triggered: [`Board::outcome`] under these rules.
    pub fn outcome<const R: usize, const C: usize>(
        &self,
        board: &Board<R, C>,
        shot: Pos,
    ) -> Outcome<R, C> {
        let landed = board.get(shot).map(|colour| Landed { board, rules: self, shot, colour });
        landed.map_or_else(Outcome::default, |landed| landed.outcome())
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            geometry: Geometry::new(),
            min_group: DEFAULT_MIN_GROUP,
            may_swap: false,
            redeal: false,
            pressure: Pressure::Ceiling,
            pressure_every: 9,
            misses_only: false,
            shot_limit: None,
            stones: ColourSet::new(),
            specials: Specials::default(),
            visible_rows: 0,
            scroll_gap: 4,
            goal_top_row: 0,
            goal_collect: ColourSet::new(),
            random: ColourSet::new(),
            palette: ColourSet::new(),
            deal: Deal::Board,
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

/// Where the colours of shots and new rows come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Deal {
    /// The colours that are still on the board.
    Board,
    /// The [palette](Rules::palette), including colours that have left the board.
    Palette,
}

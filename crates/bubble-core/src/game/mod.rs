//! A whole game: dealing colours, playing turns, and deciding who has won.

mod colour_set;
mod dealer;
pub mod effects;
mod fire;
mod goal;
mod landed;
mod role;
mod rules;
#[cfg(feature = "serde")]
mod save;
mod screen;
mod scroll;
mod special;
mod turn;
mod waves;

pub use colour_set::ColourSet;
use dealer::Dealer;
pub use goal::Remaining;
use landed::Landed;
pub use role::Role;
pub use rules::{Deal, Pressure, Rules};
pub use screen::Bubble;
use screen::Screen;
pub use special::{Blast, Matches, Special, Specials};
pub use turn::{Triggered, Turn};

use crate::{Board, Error};

/// Whether a [`Game`] is still being played, and how it ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// The game is waiting for a shot.
    Playing,
    /// The goals are met or, with no goal, no bubble that [must be cleared](Rules::must_clear) is left.
    Won,
    /// The game is over without a win. [`Game::loss`] says why.
    Lost,
}

/// Why a [`Game`] was lost. If several reasons hold, the first in this list is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Loss {
    /// A bubble is below the last row, or the ceiling has no room left to come down.
    Overflowed,
    /// The [shot limit](Rules::shot_limit) has been reached.
    OutOfShots,
    /// The goal is not met, and no colour is left to deal.
    NothingToDeal,
}

/// A game for one player, on a [`Board<R, C>`].
///
/// A game is a plain value that includes its random number generator, so to undo a shot, keep a
/// clone. The same board, rules, seed and angles give the same game on every platform and in every
/// release.
///
/// ```
/// use bubble_core::{Game, Rules, Status};
///
/// let level = ". . . r r . . .
///               . . . r . . .";
/// let mut game = Game::<12, 8>::new(level.parse()?, Rules::default(), 1);
/// let undo = game.clone();
///
/// let turn = game.fire(0.0)?;
/// assert_eq!((turn.popped().count(), turn.status()), (4, Status::Won));
///
/// game = undo;
/// assert_eq!((game.shots(), game.loaded()), (0, Some(b'r')));
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Game<const R: usize, const C: usize> {
    board: Board<R, C>,
    rules: Rules,
    dealer: Dealer,
    /// The loaded bubble and the next.
    waiting: [u8; 2],
    shots: u32,
    /// The shots that have counted towards the next pressure.
    pressure_count: u32,
    /// How many rows the ceiling has come down. The board's grid has lost as many.
    ceiling: usize,
    /// Whether the ceiling had to come down when the field had only one row left, which loses the
    /// game.
    is_crushed: bool,
    status: Status,
}

impl<const R: usize, const C: usize> Game<R, C> {
    /// Starts a game: colours the [random cells](Rules::random), and deals two bubbles. If the colours
    /// leave nothing to collect, so that the game would start won, they are drawn again.
    ///
    /// The game is over at once if the board is won whatever those colours are, or has
    /// [overflowed](Board::has_overflowed).
    pub fn new(board: Board<R, C>, rules: Rules, seed: u64) -> Self {
        let mut game = Self {
            board: board.clone(),
            rules,
            dealer: Dealer { state: seed },
            waiting: [0; 2],
            shots: 0,
            pressure_count: 0,
            ceiling: 0,
            is_crushed: false,
            status: Status::Playing,
        };
        game.apply_palette();
        while game.remaining().is_zero() && game.rules.may_draw_target(&board) {
            game.board.clone_from(&board);
            game.apply_palette();
        }
        game.waiting = [game.deal(), game.deal()];
        game.update_status();
        game
    }

    /// The board. Its rows count from the ceiling, and its grid loses one each time that comes down.
    pub const fn board(&self) -> &Board<R, C> {
        &self.board
    }

    /// The rules.
    pub const fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Whether the game is being played, won or lost.
    pub const fn status(&self) -> Status {
        self.status
    }

    /// Why the game was lost, if it was.
    pub fn loss(&self) -> Option<Loss> {
        self.reason_to_lose().filter(|_| self.status == Status::Lost)
    }

    /// How far the game is from being won.
    pub fn remaining(&self) -> Remaining {
        self.rules.remaining(&self.board)
    }

    /// The colour in the cannon, unless the game is over.
    pub fn loaded(&self) -> Option<u8> {
        self.check_playing().ok().map(|()| self.waiting[0])
    }

    /// The colour that follows the loaded one, unless the game is over.
    pub fn next(&self) -> Option<u8> {
        self.check_playing().ok().map(|()| self.waiting[1])
    }

    /// The number of shots fired.
    pub const fn shots(&self) -> u32 {
        self.shots
    }

    /// How many more shots the [limit](Rules::shot_limit) allows, if there is one.
    pub fn shots_left(&self) -> Option<u32> {
        Some(self.rules.shot_limit?.saturating_sub(self.shots))
    }

    /// The number of shots until the next [`Pressure`], if the rules have any. At 1, the loaded
    /// bubble brings it. Under [`Rules::misses_only`], only misses count.
    pub fn shots_until_pressure(&self) -> Option<u32> {
        let left = self.rules.pressure_every.saturating_sub(self.pressure_count).max(1);
        self.rules.has_pressure().then_some(left)
    }

    /// Exchanges the loaded bubble and the next.
    ///
    /// # Errors
    /// [`Error::GameOver`]; [`Error::NotAllowed`] without [`Rules::may_swap`].
    pub fn swap(&mut self) -> Result<(), Error> {
        self.check_playing()?;
        if !self.rules.may_swap {
            return Err(Error::NotAllowed);
        }
        self.waiting.reverse();
        Ok(())
    }

    /// Replaces the loaded bubble with a colour of your own choice.
    ///
    /// # Errors
    /// [`Error::GameOver`].
    pub fn load(&mut self, colour: u8) -> Result<(), Error> {
        self.check_playing().map(|()| self.waiting[0] = colour)
    }

    /// Changes the board or the rules between shots, and returns what `change` returns.
    ///
    /// Nothing pops or drops, and any new random cells are coloured. The status is then worked out
    /// again, so a game that was over may go on. If it was won or had nothing to deal, it gets two
    /// new bubbles; otherwise [`Rules::redeal`] applies as after a shot. If the grid loses or gains
    /// rows, the [`ceiling`](Self::ceiling) moves by as many, or until it is back at the top.
    ///
    /// ```
    /// use bubble_core::{Game, Pos, Rules, Status};
    ///
    /// let mut rules = Rules::default();
    /// rules.shot_limit = Some(1);
    /// let mut game = Game::<12, 4>::new("r g b y\n g . .".parse()?, rules, 1);
    ///
    /// // A hammer.
    /// let dropped = game.edit(|board, _| {
    ///     board.remove_all([Pos::new(0, 0), Pos::new(0, 1)]);
    ///     let floating = board.floating();
    ///     board.remove_all(floating);
    ///     floating
    /// });
    /// assert_eq!(dropped.len(), 1);
    ///
    /// // Five more shots.
    /// assert_eq!(game.fire(0.0)?.status(), Status::Lost);
    /// game.edit(|_, rules| rules.shot_limit = Some(6));
    /// assert_eq!((game.status(), game.shots_left()), (Status::Playing, Some(5)));
    ///
    /// // A row of your own.
    /// game.edit(|board, _| board.push_row(|_| Some(b'p')))?;
    /// # Ok::<(), Box<dyn core::error::Error>>(())
    /// ```
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Board<R, C>, &mut Rules) -> T) -> T {
        let colours_before = self.rules.visible_or_hidden(&self.board);
        let height = self.ceiling + self.board.grid().rows();
        let needs_bubbles = self.status == Status::Won || self.has_nothing_to_deal();
        let result = change(&mut self.board, &mut self.rules);

        let rows = self.board.grid().rows();
        self.ceiling = height.saturating_sub(rows);
        self.is_crushed &= rows == 1;
        self.apply_palette();
        self.update_status();
        match (needs_bubbles, self.status) {
            (_, Status::Won) => {}
            (true, _) => self.waiting = [self.deal(), self.deal()],
            (false, _) => self.redeal(colours_before),
        }
        result
    }

    /// Fixes the palette, if the rules use one, and gives each random cell a colour from it.
    fn apply_palette(&mut self) {
        if self.rules.deal == Deal::Board && self.rules.random.is_empty() {
            return;
        }
        let palette = self.rules.palette_for(&self.board);
        if self.rules.palette.is_empty() {
            self.rules.palette = palette;
        }
        for pos in self.board.bubbles() {
            if self.board.get(pos).is_some_and(|colour| self.rules.random.contains(colour))
                && let Some(colour) = self.dealer.deal(palette)
            {
                self.board.set(pos, Some(colour));
            }
        }
    }

    /// Deals one shot: a special by its chance, or else a colour.
    fn deal(&mut self) -> u8 {
        self.dealer.deal_special(&self.rules.specials).unwrap_or_else(|| self.deal_colour())
    }

    /// With no colour to deal the game is over, so the fallback of 0 is never shown.
    fn deal_colour(&mut self) -> u8 {
        self.dealer.deal(self.rules.colours_to_deal(&self.board)).unwrap_or(0)
    }

    fn has_nothing_to_deal(&self) -> bool {
        self.rules.colours_to_deal(&self.board).is_empty()
    }

    /// Replaces each waiting bubble whose colour has just left the board, if the rules say so.
    fn redeal(&mut self, colours_before: ColourSet) {
        if !self.rules.redeal {
            return;
        }
        let colours = self.rules.visible_or_hidden(&self.board);
        self.waiting = self.waiting.map(|colour| {
            let has_left = colours_before.contains(colour) && !colours.contains(colour);
            if has_left && !self.rules.specials.contains(colour) {
                self.deal_colour()
            } else {
                colour
            }
        });
    }

    fn reason_to_lose(&self) -> Option<Loss> {
        if self.is_crushed || self.board.has_overflowed() {
            Some(Loss::Overflowed)
        } else if self.shots_left() == Some(0) {
            Some(Loss::OutOfShots)
        } else {
            self.has_nothing_to_deal().then_some(Loss::NothingToDeal)
        }
    }

    fn update_status(&mut self) {
        self.status = if self.remaining().is_zero() {
            Status::Won
        } else if self.reason_to_lose().is_some() {
            Status::Lost
        } else {
            Status::Playing
        };
    }

    fn check_playing(&self) -> Result<(), Error> {
        if self.status == Status::Playing { Ok(()) } else { Err(Error::GameOver) }
    }
}

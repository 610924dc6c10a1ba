//! A whole game: the dealing, the turns, the pressure and the end.

mod dealer;
mod rules;
#[cfg(feature = "serde")]
mod save;
mod screen;
mod turn;

use dealer::Dealer;
pub use rules::{Pressure, Rules};
pub use screen::Bubble;
use screen::Screen;
pub use turn::Turn;

use crate::{Board, CellSet, Error, Outcome, Pos, bfs};

/// How a [`Game`] stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// It waits for a shot.
    Playing,
    /// No bubble is left, or only stones.
    Won,
    /// A bubble is below the last row, or the ceiling has no room left to come down.
    Lost,
}

/// A game for one player, on a [`Board<R, C>`].
///
/// It is a plain value with the dealer inside, so to undo, keep a clone. The same board, rules, seed
/// and angles give the same game on every platform and in every release.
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
    /// The rows that the board's grid has lost.
    ceiling: usize,
    status: Status,
}

impl<const R: usize, const C: usize> Game<R, C> {
    /// Starts a game, and deals two bubbles. A board with nothing to pop is won already, and one
    /// that has [overflowed](Board::has_overflowed) is lost.
    pub fn new(board: Board<R, C>, rules: Rules, seed: u64) -> Self {
        let (dealer, status) = (Dealer { state: seed }, status_of(&board, &rules));
        let mut game = Self { board, rules, dealer, waiting: [0; 2], shots: 0, ceiling: 0, status };
        game.waiting = [game.deal(), game.deal()];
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

    /// How the game stands.
    pub const fn status(&self) -> Status {
        self.status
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

    /// How many more shots bring the pressure, if it ever comes. At 1, the loaded bubble does.
    pub fn shots_until_pressure(&self) -> Option<u32> {
        let every = self.rules.pressure_every;
        Some(every - self.shots.checked_rem(every)?)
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

    /// Plays a turn, at an angle in degrees from straight up, negative to the left.
    ///
    /// 1. A new next bubble is dealt, evenly among the colours on the board.
    /// 2. The shot lands. If its group is large enough, it pops, and all that then floats drops.
    /// 3. With nothing left to pop, the game is won.
    /// 4. Otherwise the pressure comes, if it is due. Then a bubble below the last row loses.
    ///
    /// # Errors
    /// [`Error::GameOver`]; [`Error::OutOfRange`] for NaN or an angle past
    /// [`max_angle`](crate::Geometry::max_angle).
    pub fn fire(&mut self, degrees: f64) -> Result<Turn<R, C>, Error> {
        let Rules { min_group, stone, .. } = self.rules;
        self.fire_with(degrees, |board, shot| {
            let group: CellSet<R, C> = board.group(shot).map(|(pos, _)| pos).collect();
            if group.len() >= min_group && board.get(shot) != stone {
                group
            } else {
                CellSet::new()
            }
        })
    }

    /// Like [`fire`](Self::fire), for special bubbles: `pop` is shown the board with the shot in
    /// its cell, and says which bubbles pop. They may be anywhere, and may be stones.
    ///
    /// ```
    /// use bubble_core::{Game, Rules};
    ///
    /// let level = "r g b y y b g r
    ///               r g b y b g r";
    /// let mut game = Game::<12, 8>::new(level.parse()?, Rules::default(), 1);
    ///
    /// // A bomb takes all within two steps.
    /// game.load(b'*')?;
    /// let turn = game.fire_with(0.0, |board, shot| {
    ///     let blast = board.flood(shot, |_, _| true).take_while(|&(_, steps)| steps <= 2);
    ///     blast.map(|(pos, _)| pos).collect()
    /// })?;
    /// assert_eq!(turn.popped().count(), 8);
    /// # Ok::<(), Box<dyn core::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`fire`](Self::fire).
    pub fn fire_with(
        &mut self,
        degrees: f64,
        pop: impl FnOnce(&Board<R, C>, Pos) -> CellSet<R, C>,
    ) -> Result<Turn<R, C>, Error> {
        let (flight, screen, [colour, next]) = (self.aim(degrees)?, self.screen(), self.waiting);
        let mut board = self.board.clone();
        board.place(flight.cell(), colour)?;
        let popped = pop(&board, flight.cell()) & board.bubbles();
        let dropped = if popped.is_empty() { popped } else { bfs::floating(&board, popped) };
        let outcome = Outcome { popped, dropped };

        let is_pressure_due = self.shots_until_pressure() == Some(1);
        self.waiting = [next, self.deal()];
        self.shots = self.shots.saturating_add(1);
        self.board.clone_from(&board);
        self.board.apply(&outcome);
        self.status = status_of(&self.board, &self.rules);

        let mut pressure = None;
        if is_pressure_due && self.status == Status::Playing {
            pressure = self.press().ok();
            self.status = pressure.map_or(Status::Lost, |_| status_of(&self.board, &self.rules));
        }
        if self.rules.redeal {
            self.waiting = self.waiting.map(|colour| self.deal_again_if_gone(colour));
        }
        Ok(Turn { flight, colour, board, screen, outcome, pressure, status: self.status })
    }

    fn press(&mut self) -> Result<Pressure, Error> {
        match self.rules.pressure {
            Pressure::Ceiling => {
                self.board.lower_ceiling()?;
                self.ceiling += 1;
            }
            Pressure::NewRow => {
                let colours = dealt_colours(&self.board, &self.rules);
                self.board.push_row(|_| self.dealer.deal(colours.clone()))?;
            }
        }
        Ok(self.rules.pressure)
    }

    /// With no colour to deal the game is over, so the 0 is never seen.
    fn deal(&mut self) -> u8 {
        self.dealer.deal(dealt_colours(&self.board, &self.rules)).unwrap_or(0)
    }

    fn deal_again_if_gone(&mut self, colour: u8) -> u8 {
        if self.board.iter().any(|(_, left)| left == colour) { colour } else { self.deal() }
    }

    fn check_playing(&self) -> Result<(), Error> {
        if self.status == Status::Playing { Ok(()) } else { Err(Error::GameOver) }
    }
}

fn dealt_colours<const R: usize, const C: usize>(
    board: &Board<R, C>,
    &Rules { stone, .. }: &Rules,
) -> impl Iterator<Item = u8> + Clone + use<R, C> {
    board.colours().filter(move |&colour| Some(colour) != stone)
}

fn status_of<const R: usize, const C: usize>(board: &Board<R, C>, rules: &Rules) -> Status {
    if board.iter().all(|(_, colour)| Some(colour) == rules.stone) {
        Status::Won
    } else if board.has_overflowed() {
        Status::Lost
    } else {
        Status::Playing
    }
}

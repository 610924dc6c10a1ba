//! The rule of a turn.

use super::{Game, Pressure, Turn};
use crate::{Board, CellSet, Error, Outcome, Pos, Rules, Sweep, bfs};

/// # Shooting
impl<const R: usize, const C: usize> Game<R, C> {
    /// What would pop and drop, under this game's rules, if a bubble of `colour` landed at `pos`.
    ///
    /// # Errors
    /// As [`Board::place`].
    pub fn preview(&self, pos: Pos, colour: u8) -> Result<Outcome<R, C>, Error> {
        let mut board = self.board.clone();
        board.place(pos, colour)?;
        Ok(self.rules.outcome(&board, pos))
    }

    /// Every cell that a shot can reach, with the angles that land there.
    ///
    /// # Errors
    /// [`Error::GameOver`].
    pub fn sweep(&self) -> Result<Sweep<R, C>, Error> {
        self.check_playing()?;
        self.rules.sweep(&self.board)
    }

    /// Plays a turn, at an angle in degrees from straight up, negative to the left.
    ///
    /// 1. A new next bubble is dealt, evenly among the colours that [`deal`](crate::Rules::deal)
    ///    allows, unless it is a special by its [`chance`](crate::Special::chance).
    /// 2. The shot lands. If its group is large enough, it pops. [Specials](crate::Special) are
    ///    triggered and replaced, and all that then floats drops.
    /// 3. If nothing [remains](Self::remaining) to be done, the game is won.
    /// 4. Otherwise the pressure comes, if it is due. Then a bubble below the last row loses.
    /// 5. So does having no [shots left](Self::shots_left), or no colour left to deal.
    ///
    /// # Errors
    /// [`Error::GameOver`]; [`Error::OutOfRange`] for NaN or an angle past
    /// [`max_angle`](crate::Geometry::max_angle).
    pub fn fire(&mut self, degrees: f64) -> Result<Turn<R, C>, Error> {
        self.play_turn(degrees, |rules, board, shot| rules.outcome(board, shot))
    }

    /// Like [`fire`](Self::fire), with a rule of your own: `pop` is shown the board with the shot in
    /// its cell, and says which bubbles pop. They may be anywhere, and may be stones. No special is
    /// triggered.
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
        let turn = self.play_turn(degrees, |_, board, shot| {
            let popped = pop(board, shot) & board.bubbles();
            let dropped = if popped.is_empty() { popped } else { bfs::floating(board, popped) };
            Outcome::new(popped, dropped)
        })?;
        Ok(Turn { is_custom: true, ..turn })
    }

    fn play_turn(
        &mut self,
        degrees: f64,
        outcome_of: impl FnOnce(&Rules, &Board<R, C>, Pos) -> Outcome<R, C>,
    ) -> Result<Turn<R, C>, Error> {
        let flight = self.aim(degrees)?;
        let (screen, first_row) = (self.screen(), self.screen_rows().start);
        let [colour, next] = self.waiting;
        let colours_before = self.rules.visible_or_hidden(&self.board);
        let mut board = self.board.clone();
        board.place(flight.cell(), colour)?;
        let outcome = outcome_of(&self.rules, &board, flight.cell());

        self.waiting = [next, self.deal()];
        self.board.clone_from(&board);
        self.board.apply(&outcome);
        let is_pressure_due = self.count_shot(&outcome);
        let pressure = if is_pressure_due && self.can_take_pressure() {
            let pressure = self.apply_pressure().ok();
            self.is_crushed = pressure.is_none();
            pressure
        } else {
            None
        };
        self.redeal(colours_before);
        self.update_status();
        let scrolled = first_row as isize - self.screen_rows().start as isize;
        Ok(Turn {
            flight,
            colour,
            board,
            rules: self.rules,
            is_custom: false,
            screen,
            outcome,
            pressure,
            scrolled,
            status: self.status,
        })
    }

    /// Counts a shot, and returns whether it brings the pressure.
    fn count_shot(&mut self, outcome: &Outcome<R, C>) -> bool {
        self.shots = self.shots.saturating_add(1);
        let counts = !self.rules.misses_only || outcome.popped.is_empty();
        let Some(left) = self.shots_until_pressure().filter(|_| counts) else { return false };
        self.pressure_count = if left == 1 { 0 } else { self.pressure_count + 1 };
        left == 1
    }

    /// Whether the board lets the game go on. Pressure still comes after the last allowed shot.
    fn can_take_pressure(&self) -> bool {
        !(self.remaining().is_zero() || self.board.has_overflowed() || self.has_nothing_to_deal())
    }

    fn apply_pressure(&mut self) -> Result<Pressure, Error> {
        match self.rules.pressure {
            Pressure::Ceiling => {
                self.board.lower_ceiling()?;
                self.ceiling += 1;
            }
            Pressure::NewRow => {
                let colours = self.rules.colours_to_deal(&self.board);
                self.board.push_row(|_| self.dealer.deal(colours))?;
            }
        }
        Ok(self.rules.pressure)
    }
}

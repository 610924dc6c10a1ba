//! How hard a level is: its par, and how a bot fares on it. `docs/rate.md` has the method.
//!
//! Budgets are in nodes and all choices are in whole numbers, so results repeat on every platform.
//! The search only proposes shots: each is then fired in a [`Game`].
//!
//! ```
//! use bubble_kit::search::{Searcher, Settings};
//!
//! let level: bubble_core::Board<12, 8> = "r r g g b b y y".parse()?;
//! let mut searcher = Searcher::new(Settings::default());
//! assert_eq!(searcher.par(&level)?.shots().map(<[_]>::len), Some(4));
//! assert_eq!(searcher.tally(&level, 0..10)?.won(), 10);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arcs;
mod bits;
mod bot;
mod engine;
mod field;
mod masks;
mod numbering;
mod par;
mod position;
mod shadows;
mod tally;

use std::f64::consts::TAU;
use std::fmt;
use std::ops::Range;

use bubble_core::{Board, Game, Pos, Rules, Status};
use position::View;
pub use tally::Tally;

use crate::aim::NARROW_WINDOW;
use crate::generate::StableRng;

/// The nodes for one par and for one game of the bot, at an effort of 1.
const PAR_BUDGET: u64 = 2_000_000;
const GAME_BUDGET: u64 = 1_000_000;

/// What a rating depends on, apart from the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// The ceiling drops on each shot whose number is a multiple of this; 0 is never.
    pub ceiling_every: u32,
    /// Only cells with a window of this many degrees are aimed at.
    pub min_window: f64,
    /// The standard deviation of the bot's aim, in degrees.
    pub aim_error: f64,
    /// It multiplies the budgets.
    pub effort: u32,
    /// It decides the bot's colours and its errors of aim.
    pub seed: u64,
}

impl Default for Settings {
    fn default() -> Self {
        let ceiling_every = Rules::default().pressure_every;
        Self { ceiling_every, min_window: NARROW_WINDOW, aim_error: 0.0, effort: 1, seed: 1 }
    }
}

impl Settings {
    /// The rules that a rating is played under.
    pub fn rules(&self) -> Rules {
        let mut rules = Rules::default();
        rules.pressure_every = self.ceiling_every;
        rules
    }
}

/// One shot. To replay it, [`load`](Game::load) its colour and [`fire`](Game::fire) at its angle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    /// The bubble that is shot.
    pub colour: u8,
    /// Degrees from straight up, negative to the left.
    pub angle: f64,
    /// Where it lands, counted from the ceiling.
    pub cell: Pos,
}

/// The shortest way found to clear a board, with a free choice among the colours on it.
#[derive(Clone, Debug, PartialEq)]
pub enum Par {
    /// These shots win.
    Found(Vec<Shot>),
    /// Every way that the search considers loses.
    NotFound,
    /// The budget ran out first.
    OutOfBudget,
}

impl Par {
    /// The shots, if a way was found.
    pub fn shots(&self) -> Option<&[Shot]> {
        if let Self::Found(shots) = self { Some(shots) } else { None }
    }
}

/// One game of the bot.
#[derive(Clone, Debug, PartialEq)]
pub struct Playthrough {
    /// Its shots, as they were fired.
    pub shots: Vec<Shot>,
    /// How it ended.
    pub ending: Ending,
}

/// How a game of the bot ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It cleared the board.
    Won,
    /// The field overflowed, or no cell had a wide enough window.
    Lost,
    /// It was broken off.
    OutOfBudget,
}

/// The board is more than the search can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLarge;

impl fmt::Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("too large to search: the limits are 50 rows and about 1,000 cells")
    }
}

impl std::error::Error for TooLarge {}

/// The search, with its tables. Keep one for many calls, as those take some milliseconds to make.
pub struct Searcher {
    settings: Settings,
    cache: engine::Cache,
}

impl Searcher {
    /// A searcher with no tables yet.
    pub fn new(settings: Settings) -> Self {
        Self { settings, cache: engine::Cache::default() }
    }

    /// Searches for the fewest shots that clear `board`.
    pub fn par<const R: usize, const C: usize>(
        &mut self,
        board: &Board<R, C>,
    ) -> Result<Par, TooLarge> {
        let mut game = Game::new(board.clone(), self.settings.rules(), 0);
        let mut shots = Vec::new();
        if game.status() == Status::Playing {
            let view = View::of(&game);
            let engine = self.cache.engine(&view, self.settings.min_window)?;
            let (moves, is_cut_short) =
                engine.par(&view, PAR_BUDGET * u64::from(self.settings.effort));
            if moves.is_none() && is_cut_short {
                return Ok(Par::OutOfBudget);
            }
            let replayed = moves.into_iter().flatten().map_while(|(cell, colour)| {
                game.load(colour).ok()?;
                let angle = engine.angle(&View::of(&game), cell)?;
                fire(&mut game, angle)
            });
            shots.extend(replayed);
        }
        Ok(if game.status() == Status::Won { Par::Found(shots) } else { Par::NotFound })
    }

    /// Has the bot play its game `number`, which depends on no other.
    pub fn play<const R: usize, const C: usize>(
        &mut self,
        board: &Board<R, C>,
        number: u32,
    ) -> Result<Playthrough, TooLarge> {
        let Settings { aim_error, effort, seed, .. } = self.settings;
        let mut rng = StableRng::new(seed, number.into());
        let mut game = Game::new(board.clone(), self.settings.rules(), word(&mut rng).into());
        let (mut shots, mut spent) = (Vec::new(), 0);
        while game.status() == Status::Playing {
            if spent > GAME_BUDGET * u64::from(effort) {
                return Ok(Playthrough { shots, ending: Ending::OutOfBudget });
            }
            let (aimed, nodes) = self.choose(&game)?;
            spent += nodes;
            let error = libm::round(100.0 * aim_error * normal(&mut rng));
            let angle = aimed.map(|aimed| missed_by(aimed.angle, error));
            let Some(shot) = angle.and_then(|angle| fire(&mut game, angle)) else { break };
            shots.push(shot);
        }
        let ending = if game.status() == Status::Won { Ending::Won } else { Ending::Lost };
        Ok(Playthrough { shots, ending })
    }

    /// Has the bot play the games with these `numbers`.
    pub fn tally<const R: usize, const C: usize>(
        &mut self,
        board: &Board<R, C>,
        mut numbers: Range<u32>,
    ) -> Result<Tally, TooLarge> {
        numbers.try_fold(Tally::default(), |tally, number| {
            Ok(tally.merged(Tally::of(number, &self.play(board, number)?)))
        })
    }

    /// The bot's shot with the loaded bubble, aimed at the middle of its window. There is none if the
    /// game is over or too large, or if no window is wide enough.
    ///
    /// It heeds when the game's pressure comes, and takes its other rules to be the defaults.
    pub fn hint<const R: usize, const C: usize>(&mut self, game: &Game<R, C>) -> Option<Shot> {
        let shot = self.choose(game).ok()?.0?;
        Some(Shot { cell: game.aim(shot.angle).ok()?.cell(), ..shot })
    }

    /// The cells that the search would try next. A benchmark has them listed many `times`.
    pub fn moves<const R: usize, const C: usize>(
        &mut self,
        game: &Game<R, C>,
        times: usize,
    ) -> Result<Vec<Pos>, TooLarge> {
        let view = View::of(game);
        Ok(self.cache.engine(&view, self.settings.min_window)?.moves(&view, times))
    }

    fn choose<const R: usize, const C: usize>(
        &mut self,
        game: &Game<R, C>,
    ) -> Result<(Option<Shot>, u64), TooLarge> {
        let Some(colour) = game.loaded() else { return Ok((None, 0)) };
        let view = View::of(game);
        let engine = self.cache.engine(&view, self.settings.min_window)?;
        let (cell, nodes) = engine.choose(&view);
        Ok((
            cell.and_then(|cell| Some(Shot { colour, angle: engine.angle(&view, cell)?, cell })),
            nodes,
        ))
    }
}

fn fire<const R: usize, const C: usize>(game: &mut Game<R, C>, angle: f64) -> Option<Shot> {
    let landed = game.fire(angle).ok()?.landed();
    Some(Shot { colour: landed.colour, angle, cell: landed.pos })
}

/// `angle` moved by some hundredths of a degree, as far as the cannon turns, and still short to write.
fn missed_by(angle: f64, hundredths: f64) -> f64 {
    let most = Rules::default().geometry.max_angle();
    // Adding zero turns -0 into 0.
    (libm::round(angle * arcs::DEGREE + hundredths * 1e4) / arcs::DEGREE).clamp(-most, most) + 0.0
}

fn word(rng: &mut StableRng) -> u32 {
    rng.below(u32::MAX as usize) as u32
}

/// A draw from the standard normal distribution, by the Box-Muller transform.
fn normal(rng: &mut StableRng) -> f64 {
    let mut uniform = || (f64::from(word(rng)) + 1.0) / f64::from(u32::MAX);
    libm::sqrt(-2.0 * libm::log(uniform())) * libm::cos(TAU * uniform())
}

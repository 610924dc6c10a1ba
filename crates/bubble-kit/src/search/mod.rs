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
mod chance;
mod engine;
mod field;
mod masks;
mod numbering;
mod par;
mod position;
mod results;
mod settings;
mod shadows;
mod tally;

use std::ops::Range;

use bubble_core::{Board, Game, Pos, Status};
use chance::Chance;
use position::View;
pub use results::{Ending, Par, Playthrough, Shot, TooLarge};
pub use settings::Settings;
pub use tally::Tally;

/// The nodes for one par and for one game of the bot, at an effort of 1.
const PAR_BUDGET: u64 = 2_000_000;
const GAME_BUDGET: u64 = 700_000;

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
        let mut chance = Chance::new(seed, number);
        let mut game = Game::new(board.clone(), self.settings.rules(), chance.word().into());
        let (mut shots, mut spent) = (Vec::new(), 0);
        while game.status() == Status::Playing {
            if spent > GAME_BUDGET * u64::from(effort) {
                return Ok(Playthrough { shots, ending: Ending::OutOfBudget });
            }
            let (aimed, nodes) = self.choose(&game)?;
            spent += nodes;
            let angle = aimed.map(|aimed| chance.miss(aimed.angle, aim_error));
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

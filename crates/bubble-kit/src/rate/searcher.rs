//! The search's shots, fired in the core's [`Game`].

use std::ops::Range;

use bubble_core::{Game, Status};

use super::engine::Cache;
use super::rng::GameRng;
use super::view::View;
use super::{Ending, Par, Playthrough, Rating, SearchError, Settings, Shot, Tally};
use crate::Level;

/// The nodes for one par and for one game of a bot, at an effort of 1.
const PAR_BUDGET: u64 = 2_000_000;
const GAME_BUDGET: u64 = 700_000;

/// What it costs to aim a shot and fire it, in nodes.
const SHOT_COST: u64 = 100;

/// The search, with its tables. Keep one for many calls, as those take some milliseconds to make.
pub struct Searcher {
    /// They may be changed between calls.
    pub settings: Settings,
    cache: Cache,
}

impl Searcher {
    /// A searcher with no tables yet.
    pub fn new(settings: Settings) -> Self {
        Self { settings, cache: Cache::default() }
    }

    /// The level's par and all its games.
    pub fn rate(&mut self, level: &Level) -> Result<Rating, SearchError> {
        let (par, tally) = (self.par(level)?, self.tally(level, 0..self.settings.games)?);
        Ok(self.rating(level, par, tally))
    }

    /// The rating from a par and games that were found apart, as on several threads.
    pub fn rating(&mut self, level: &Level, par: Par, tally: Tally) -> Rating {
        let limit = tally.limit(self.settings.win_rate);
        let typical = tally.typical().and_then(|number| self.play(level, number).ok());
        Rating { par, tally, limit, typical, ..Rating::unrated(level) }
    }

    /// Searches for the fewest shots that clear `level`.
    pub fn par(&mut self, level: &Level) -> Result<Par, SearchError> {
        let mut game = Game::new(level.board(), level.rules, 0);
        match game.status() {
            Status::Playing => {}
            Status::Won => return Ok(Par::Found(Vec::new())),
            Status::Lost => return Ok(Par::NotFound),
        }
        let view = View::of(&game);
        let engine = self.cache.engine(&view, self.settings.min_window)?;
        if level.rules.has_new_rows() {
            return Ok(Par::DependsOnDeal);
        }
        if engine.is_sealed(&view) {
            return Ok(Par::Sealed);
        }
        let way = engine.par(&view, PAR_BUDGET * u64::from(self.settings.effort));
        let Some(shots) = way.shots else {
            return Ok(if way.is_cut_short { Par::OutOfBudget } else { Par::NotFound });
        };
        let replays = shots
            .iter()
            .all(|&shot| game.load(shot.colour).is_ok() && fire(&mut game, shot) == Some(shot));
        let wins = replays && game.status() == Status::Won;
        wins.then_some(Par::Found(shots)).ok_or(SearchError::ParDoesNotReplay)
    }

    /// Has the bot play its game `number`, which depends on no other. It plays the same with or without
    /// a shot limit, so a limit only cuts games short.
    pub fn play(&mut self, level: &Level, number: u32) -> Result<Playthrough, SearchError> {
        let Settings { bot, aim_error, effort, seed, min_window, .. } = self.settings;
        let mut rng = GameRng::new(seed, number);
        let mut played =
            Playthrough { seed: rng.word(), shots: Vec::new(), ending: Ending::Lost, nodes: 0 };
        let mut game = Game::new(level.board(), level.rules, played.seed.into());
        if game.status() == Status::Playing && !level.rules.has_new_rows() {
            let view = View::of(&game);
            if self.cache.engine(&view, min_window)?.is_sealed(&view) {
                return Ok(played);
            }
        }
        while game.status() == Status::Playing {
            if played.nodes > GAME_BUDGET * u64::from(effort) {
                return Ok(Playthrough { ending: Ending::OutOfBudget, ..played });
            }
            let Some(aimed) = self.choose(&game, &mut played.nodes)? else { break };
            let angle = rng.add_aim_error(aimed.angle, aim_error.unwrap_or(bot.aim_error()));
            let Some(shot) = fire(&mut game, Shot { angle, ..aimed }) else { break };
            played.shots.push(shot);
        }
        if game.status() == Status::Won {
            played.ending = Ending::Won;
        }
        Ok(played)
    }

    /// Has the bot play the games with these `numbers`.
    pub fn tally(&mut self, level: &Level, mut numbers: Range<u32>) -> Result<Tally, SearchError> {
        numbers.try_fold(Tally::default(), |tally, number| {
            Ok(tally.merged(Tally::of(number, &self.play(level, number)?)))
        })
    }

    /// The bot's next shot under the game's rules, aimed at the middle of its window. There is none if
    /// the game is over or too large, or if no window is wide enough.
    pub fn hint<const R: usize, const C: usize>(&mut self, game: &Game<R, C>) -> Option<Shot> {
        self.choose(game, &mut 0).ok()?
    }

    fn choose<const R: usize, const C: usize>(
        &mut self,
        game: &Game<R, C>,
        nodes: &mut u64,
    ) -> Result<Option<Shot>, SearchError> {
        if game.status() != Status::Playing {
            return Ok(None);
        }
        let (view, Settings { bot, min_window, .. }) = (View::of(game), self.settings);
        let choices = self.cache.engine(&view, min_window)?.choices(&view, bot.depth(view.cells()));
        *nodes += choices.nodes + SHOT_COST;
        Ok(choices.shots.into_iter().find_map(|shot| {
            let flight = game.aim(shot.angle).ok()?;
            let is_simple = flight.bounces().len() <= bot.max_bounces();
            is_simple.then_some(Shot { cell: flight.cell(), ..shot })
        }))
    }
}

/// Gives the shot as it really went.
fn fire<const R: usize, const C: usize>(game: &mut Game<R, C>, shot: Shot) -> Option<Shot> {
    if shot.swaps {
        game.swap().ok()?;
    }
    let landed = game.fire(shot.angle).ok()?.landed();
    Some(Shot { colour: landed.colour, cell: landed.pos, ..shot })
}

//! The entry point of the search. It fires every proposed shot in the core's [`Game`].

use std::ops::Range;

use bubble_core::{Board, Game, Status};

use super::engine::{EngineCache, bitboard_size};
use super::par::ParBudget;
use super::rng::GameRng;
use super::view::View;
use super::{AimedShot, Ending, Par, Playthrough, Rating, SearchError, Settings, Tally};
use crate::Level;
use crate::validate::{Flaw, flaws};

/// At an effort of 1, the search for par may use this many nodes for each bubble. Small levels get
/// the minimum.
const PAR_NODES_PER_BUBBLE: u64 = 20_000;
const MIN_PAR_NODES: u64 = 2_000_000;

/// At an effort of 1, the search for par may use this many nodes to find its first solution. This
/// exceeds the budget of the largest level, so it need not grow.
const FIRST_SOLUTION_NODES: u64 = 32_000_000;

/// At an effort of 1, a game is abandoned only when it has used both this many shots for each bubble
/// of the level and this many nodes.
const GAME_SHOTS_PER_BUBBLE: u64 = 10;
const MIN_GAME_NODES: u64 = 700_000;

/// What it costs to aim a shot and fire it, in nodes.
const SHOT_COST: u64 = 100;

/// Finds pars, plays games and gives hints. Reuse one searcher, because it caches move tables that
/// take some milliseconds to build.
pub struct Searcher {
    /// The settings, which may be changed between calls.
    pub settings: Settings,
    cache: EngineCache,
}

impl Searcher {
    /// A searcher with no tables yet.
    pub fn new(settings: Settings) -> Self {
        Self { settings, cache: EngineCache::default() }
    }

    /// Combines the results of [`par`](Self::par) and [`tally`](Self::tally), which may have run on
    /// other threads. If the bot won in fewer shots than the search did, its game becomes par.
    pub fn rating(&mut self, level: &Level, mut par: Par, tally: Tally) -> Rating {
        if let Some((shots, number)) = tally.shortest_win()
            && par != Par::DependsOnDeal
            && par.length().is_none_or(|par| shots < par)
            && let Ok(game) = self.play(level, number)
        {
            // Par loads each colour, so it never swaps.
            par = Par::Found(
                game.shots.iter().map(|&shot| AimedShot { swaps: false, ..shot }).collect(),
            );
        }
        let limit = tally.limit(self.settings.win_rate);
        let typical = tally.typical().and_then(|number| self.play(level, number).ok());
        Rating { par, tally, limit, typical, ..Rating::unrated(level) }
    }

    /// Searches for the fewest shots that win `level`.
    pub fn par(&mut self, level: &Level) -> Result<Par, SearchError> {
        if !may_be_won(level)? {
            return Ok(Par::Unwinnable);
        }
        let mut game = Game::new(level.board(), level.rules, 0);
        let view = View::of(&game);
        let engine = self.cache.engine(&view, self.settings.min_window)?;
        if level.rules.has_new_rows()
            || level.iter().any(|(_, colour)| level.rules.random.contains(colour))
        {
            return Ok(Par::DependsOnDeal);
        }
        let (effort, bubbles) = (u64::from(self.settings.effort), level.iter().count() as u64);
        let budget = ParBudget {
            to_find: effort * FIRST_SOLUTION_NODES,
            to_improve: effort * MIN_PAR_NODES.max(PAR_NODES_PER_BUBBLE * bubbles),
        };
        let found = engine.par(&view, budget);
        let Some(shots) = found.shots else {
            return Ok(if found.is_incomplete { Par::OutOfBudget } else { Par::NotFound });
        };
        let replays = shots
            .iter()
            .all(|&shot| game.load(shot.colour).is_ok() && fire(&mut game, shot) == Some(shot));
        let wins = replays && game.status() == Status::Won;
        wins.then_some(Par::Found(shots)).ok_or(SearchError::ParDoesNotReplay)
    }

    /// Plays one game with the bot. `number` and the settings' seed decide its random choices. The bot
    /// ignores any shot limit, so a limit only ends a game early.
    pub fn play(&mut self, level: &Level, number: u32) -> Result<Playthrough, SearchError> {
        // Each turn copies the board, so a small one is faster.
        match level.sized_board::<20, 16>() {
            Ok(board) => self.play_on(board, level, number),
            Err(_) => self.play_on(level.board(), level, number),
        }
    }

    fn play_on<const R: usize, const C: usize>(
        &mut self,
        board: Board<R, C>,
        level: &Level,
        number: u32,
    ) -> Result<Playthrough, SearchError> {
        let Settings { effort, seed, .. } = self.settings;
        let mut rng = GameRng::new(seed, number);
        let mut played =
            Playthrough { seed: rng.word(), shots: Vec::new(), ending: Ending::Lost, nodes: 0 };
        if !may_be_won(level)? {
            return Ok(played);
        }
        // The bots could play a larger scrolling level, but it would get no par and so no rating.
        bitboard_size(level.grid(), level.grid().rows())?;
        let mut game = Game::new(board, level.rules, played.seed.into());
        let max_shots = GAME_SHOTS_PER_BUBBLE * level.iter().count() as u64 * u64::from(effort);
        while game.status() == Status::Playing {
            if played.nodes > MIN_GAME_NODES * u64::from(effort)
                && u64::from(game.shots()) > max_shots
            {
                return Ok(Playthrough { ending: Ending::OutOfBudget, ..played });
            }
            let Some(aimed) = self.choose(&game, &mut played.nodes)? else { break };
            let aimed = self.with_aim_error(aimed, &game, &mut rng);
            let Some(shot) = fire(&mut game, aimed) else { break };
            played.shots.push(shot);
        }
        if game.status() == Status::Won {
            played.ending = Ending::Won;
        }
        Ok(played)
    }

    /// Plays the games with these `numbers`, and sums up their results.
    pub fn tally(&mut self, level: &Level, mut numbers: Range<u32>) -> Result<Tally, SearchError> {
        numbers.try_fold(Tally::default(), |tally, number| {
            Ok(tally.merged(Tally::of(number, &self.play(level, number)?)))
        })
    }

    /// The bot's next shot under the game's rules, aimed at the middle of its window. Returns `None` if
    /// the game is over or too large.
    pub fn hint<const R: usize, const C: usize>(&mut self, game: &Game<R, C>) -> Option<AimedShot> {
        self.choose(game, &mut 0).ok()?
    }

    /// The bot's next shot as it would fire it in a game of its own: its [`hint`](Self::hint), with an
    /// aiming error that depends on `seed` and the number of the shot. `cell` is where the shot then lands.
    pub fn shot<const R: usize, const C: usize>(
        &mut self,
        game: &Game<R, C>,
        seed: u64,
    ) -> Result<Option<AimedShot>, SearchError> {
        let Some(aimed) = self.choose(game, &mut 0)? else { return Ok(None) };
        let shot = self.with_aim_error(aimed, game, &mut GameRng::new(seed, game.shots()));
        Ok(game.aim(shot.angle).ok().map(|flight| AimedShot { cell: flight.cell(), ..shot }))
    }

    fn with_aim_error<const R: usize, const C: usize>(
        &self,
        shot: AimedShot,
        game: &Game<R, C>,
        rng: &mut GameRng,
    ) -> AimedShot {
        let deviation = self.settings.aim_error.unwrap_or(self.settings.bot.aim_error());
        let angle = rng.add_aim_error(shot.angle, deviation, game.rules().geometry.max_angle());
        AimedShot { angle, ..shot }
    }

    fn choose<const R: usize, const C: usize>(
        &mut self,
        game: &Game<R, C>,
        nodes: &mut u64,
    ) -> Result<Option<AimedShot>, SearchError> {
        if game.status() != Status::Playing {
            return Ok(None);
        }
        let Settings { bot, min_window, .. } = self.settings;
        let mut search = |view: View| {
            let engine = self.cache.engine(&view, min_window)?;
            let choices = engine.choices(&view, bot.depth(view.screen_cells()));
            *nodes += choices.nodes;
            Ok(choices)
        };
        let (mut choices, mut first_row) =
            (search(View::near_screen(game))?, game.screen_rows().start);
        // A field that is too large to search as a whole still gets a hint from its screen.
        if choices.is_stuck
            && let Ok(anywhere) = search(View::beyond_screen(game))
        {
            (choices, first_row) = (anywhere, 0);
        }
        *nodes += SHOT_COST;
        let mut aimed = choices
            .shots
            .into_iter()
            .filter_map(|shot| {
                let flight = game.aim(shot.angle).ok().filter(|it| it.cell().row >= first_row)?;
                Some((AimedShot { cell: flight.cell(), ..shot }, flight.bounces().len()))
            })
            .peekable();
        let best = aimed.peek().copied();
        // The bot takes a shot with more bounces than it likes only if it has no other.
        Ok(aimed.find(|&(_, bounces)| bounces <= bot.max_bounces()).or(best).map(|(shot, _)| shot))
    }
}

/// Returns `false` if the validity check proves that `level` cannot be won, and an error if the
/// level has no game to play.
fn may_be_won(level: &Level) -> Result<bool, SearchError> {
    flaws(level).iter().try_fold(true, |may_be_won, flaw| match flaw {
        // Floating bubbles drop with the first pop, and contest cases often have them.
        Flaw::Floating(_) | Flaw::OutsidePalette(_) | Flaw::BadSpecial(_) => Ok(may_be_won),
        Flaw::Sealed(_)
        | Flaw::NeverDealt(_)
        | Flaw::NeverUncovered(_)
        | Flaw::GoalUnreachable(_) => Ok(false),
        _ => Err(SearchError::InvalidLevel),
    })
}

/// Fires `shot`, and returns it with the colour and the cell that the game reports.
fn fire<const R: usize, const C: usize>(
    game: &mut Game<R, C>,
    shot: AimedShot,
) -> Option<AimedShot> {
    if shot.swaps {
        game.swap().ok()?;
    }
    let landed = game.fire(shot.angle).ok()?.landed();
    Some(AimedShot { colour: landed.colour, cell: landed.pos, ..shot })
}

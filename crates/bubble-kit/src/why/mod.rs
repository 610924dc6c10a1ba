//! Finds out why a level is hard: how games are lost, what is left, and which changes would help.

mod changes;
mod diagnosis;
mod lost_game;

pub use changes::Change;
pub use diagnosis::{Diagnosis, Losses};

use self::changes::ChangeSearch;
use crate::Level;
use crate::rate::{Ending, GAMES_PER_STEP, Player, SearchError, Settings, Tally};

/// The games behind each win rate that is reported. Its standard error is at most 2.3 points.
const GAMES: u32 = 480;

/// Diagnoses one level, in short steps.
pub struct Diagnoser {
    settings: Settings,
    diagnosis: Diagnosis,
    search: Option<ChangeSearch>,
}

impl Diagnoser {
    /// Of the `settings`, `games` and `win_rate` are not used.
    pub fn new(level: &Level, settings: Settings) -> Self {
        let can_miss = settings.aim_error.unwrap_or(settings.bot.aim_error()) > 0.0;
        let diagnosis = Diagnosis {
            level: level.clone(),
            bot: settings.bot,
            tally: Tally::default(),
            losses: Losses::default(),
            perfect_aim: can_miss.then(Tally::default),
            times_left: Default::default(),
            changes: Vec::new(),
        };
        Self { settings, diagnosis, search: None }
    }

    /// Plays a few games. The last step returns the diagnosis.
    pub fn step(&mut self, player: &mut impl Player) -> Result<Option<Diagnosis>, SearchError> {
        let (settings, found) = (self.settings, &mut self.diagnosis);
        if found.tally.games < GAMES {
            let numbers = found.tally.games..found.tally.games + GAMES_PER_STEP;
            let games = player.playthroughs(settings, &found.level, numbers.clone())?;
            for (number, game) in numbers.zip(&games) {
                found.tally = Tally::of(number, game).merged(std::mem::take(&mut found.tally));
                if game.ending == Ending::Lost {
                    let (loss, left) = lost_game::replay(&found.level, game);
                    found.losses.count(loss);
                    left.into_iter().for_each(|pos| *found.times_left.entry(pos).or_default() += 1);
                }
            }
        } else if let Some(tally) = found.perfect_aim.as_mut().filter(|tally| tally.games < GAMES) {
            let settings = Settings { aim_error: Some(0.0), ..settings };
            player.play_more(settings, &found.level, 0, tally)?;
        } else {
            let search = self.search.get_or_insert_with(|| ChangeSearch::new(found));
            if let Some(changes) = search.step(player, settings)? {
                return Ok(Some(Diagnosis { changes, ..found.clone() }));
            }
        }
        Ok(None)
    }

    /// A rough measure of the work that is done, which rises from 0 to 1.
    pub fn progress(&self) -> f64 {
        /// About this much of the work comes before the search for changes.
        const BEFORE_SEARCH: f64 = 0.1;
        let observed = f64::from(self.diagnosis.tally.games) / f64::from(GAMES);
        let searched = self.search.as_ref().map_or(0.0, ChangeSearch::progress);
        BEFORE_SEARCH * observed + (1.0 - BEFORE_SEARCH) * searched
    }
}

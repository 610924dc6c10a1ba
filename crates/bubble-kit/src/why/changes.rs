//! Searches for the one-cell changes that raise the win rate most, by successive halving: each round
//! gives its games to the better half of the candidates. The last few then play fresh games, which
//! avoids selection bias.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use bubble_core::{ColourSet, Pos};
use serde::{Serialize, Serializer};
use serde_json::json;

use super::{Diagnosis, GAMES};
use crate::Level;
use crate::level::colour::spell;
use crate::rate::{GAMES_PER_STEP, Player, SearchError, Settings, Tally};
use crate::validate::flaws;

const MAX_CANDIDATES: usize = 256;
const GAMES_PER_ROUND: u32 = 1024;
const FINALISTS: usize = 4;
const MAX_CHANGES: usize = 3;
/// The rounds number their games from here, and the final from 0, like the unchanged level.
const FIRST_SCREENING_GAME: u32 = 1 << 30;
/// A change must gain this many standard errors, which is 99% confidence that it helps.
const MIN_GAIN: f64 = 2.33;

/// A change of one cell that makes a level easier.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Change {
    /// The cell.
    pub cell: Pos,
    /// The cell's new colour, or `None` to remove its bubble.
    pub to: Option<u8>,
    /// The percentage of its games that the bot wins after the change, rounded down.
    pub won: f64,
}

/// The form that `rate --why --json` prints, in which cells count from 1.
impl Serialize for Change {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (cell, to) =
            ([self.cell.row + 1, self.cell.col + 1], self.to.map_or(".".into(), spell));
        json!({"cell": cell, "to": to, "won": self.won as u8}).serialize(serializer)
    }
}

struct Candidate {
    cell: Pos,
    level: Level,
    tally: Tally,
}

pub struct ChangeSearch {
    /// The unchanged level's games.
    baseline: Tally,
    candidates: Vec<Candidate>,
    /// How many games each candidate has at the end of this round.
    games: u32,
    is_final: bool,
}

impl ChangeSearch {
    pub fn new(found: &Diagnosis) -> Self {
        let can_gain = is_gain(&found.tally, 100.0);
        let candidates = if can_gain { candidates(found) } else { Vec::new() };
        let games = games_in_a_round(&candidates);
        Self { baseline: found.tally.clone(), candidates, games, is_final: false }
    }

    /// Plays a few games. The last step returns the changes, best first.
    pub fn step(
        &mut self,
        player: &mut impl Player,
        settings: Settings,
    ) -> Result<Option<Vec<Change>>, SearchError> {
        if let Some(next) = self.candidates.iter_mut().find(|it| it.tally.games < self.games) {
            let first = if self.is_final { 0 } else { FIRST_SCREENING_GAME };
            return player.play_more(settings, &next.level, first, &mut next.tally).map(|()| None);
        }
        self.candidates.sort_by_key(|candidate| Reverse(candidate.tally.won()));
        if self.is_final {
            let changes = self.candidates.iter().filter_map(|Candidate { cell, level, tally }| {
                let won = tally.percent_won().filter(|&won| is_gain(&self.baseline, won))?;
                Some(Change { cell: *cell, to: level.get(*cell), won: won.floor() })
            });
            return Ok(Some(changes.take(MAX_CHANGES).collect()));
        }
        if self.candidates.len() > 2 * FINALISTS {
            self.candidates.truncate(self.candidates.len().div_ceil(2).max(2 * FINALISTS));
            self.games += games_in_a_round(&self.candidates);
        } else {
            self.start_final();
        }
        Ok(None)
    }

    fn start_final(&mut self) {
        let mut cells = BTreeSet::new();
        self.candidates.retain(|candidate| cells.insert(candidate.cell));
        self.candidates.truncate(FINALISTS);
        self.candidates.iter_mut().for_each(|candidate| candidate.tally = Tally::default());
        (self.games, self.is_final) = (GAMES, true);
    }

    /// Each halving is about the same work, and the final is about two of them.
    pub fn progress(&self) -> f64 {
        1.0 - (self.candidates.len().max(1) as f64).log2() / f64::from(MAX_CANDIDATES.ilog2())
    }
}

/// The games that each candidate gets in one round.
fn games_in_a_round(candidates: &[Candidate]) -> u32 {
    (GAMES_PER_ROUND / candidates.len().max(2 * FINALISTS) as u32).next_multiple_of(GAMES_PER_STEP)
}

/// Removing a bubble, or giving it a neighbour's colour, wherever that leaves a valid level. If there
/// are too many, bubbles that touch none of their own colour go first, and then those most often left.
fn candidates(Diagnosis { level, times_left, .. }: &Diagnosis) -> Vec<Candidate> {
    let colours_around = |pos| -> ColourSet {
        let colours = level.grid().neighbours(pos).filter_map(|near| level.get(near));
        colours.filter(|&colour| level.rules.is_ordinary(colour)).collect()
    };
    let mut bubbles: Vec<_> = level.iter().collect();
    bubbles.sort_by_cached_key(|&(pos, colour)| {
        (colours_around(pos).contains(colour), Reverse(times_left.get(&pos)))
    });
    let changes = bubbles.into_iter().flat_map(|(pos, own)| {
        let others = colours_around(pos).iter().filter(move |&colour| colour != own).map(Some);
        [None].into_iter().chain(others).map(move |to| (pos, to))
    });
    let valid = changes.filter_map(|(cell, to)| {
        let mut level = level.clone();
        level.set(cell, to).ok()?;
        flaws(&level).is_empty().then_some(Candidate { cell, level, tally: Tally::default() })
    });
    valid.take(MAX_CANDIDATES).collect()
}

/// Whether winning `percent` of as many games is clearly better than `baseline`.
fn is_gain(baseline: &Tally, percent: f64) -> bool {
    baseline.percent_won().is_some_and(|before| {
        let pooled = before.midpoint(percent);
        let standard_error = (2.0 * pooled * (100.0 - pooled) / f64::from(GAMES)).sqrt();
        percent - before > MIN_GAIN * standard_error
    })
}

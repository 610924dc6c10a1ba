//! Why a level is hard, in words, as a picture and as JSON.

use std::collections::BTreeMap;

use bubble_core::{Loss, Pos};
use serde::{Serialize, Serializer};
use serde_json::json;

use super::Change;
use crate::Level;
use crate::level::Bot;
use crate::level::colour::spell;
use crate::picture::{Mark, Scene};
use crate::rate::Tally;

/// A bubble is often left if it is left at least this many times as often as the one left most.
const OFTEN: f64 = 0.75;

/// The result of a [`Diagnoser`](super::Diagnoser). It serializes as the keys that `rate --why` adds.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnosis {
    pub(super) level: Level,
    pub(super) bot: Bot,
    /// The bot's games on the level as it is.
    pub tally: Tally,
    /// How the lost games ended.
    pub losses: Losses,
    /// The same games with no aiming error, if the bot has one.
    pub perfect_aim: Option<Tally>,
    /// For each bubble of the level that a lost game left, the number of such games.
    pub times_left: BTreeMap<Pos, u32>,
    /// Up to three changes that help, each in another cell, best first.
    pub changes: Vec<Change>,
}

/// The number of games that were lost in each way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Losses {
    /// The shot limit was reached.
    pub out_of_shots: u32,
    /// The bubbles reached the bottom.
    pub overflowed: u32,
    /// No colour was left to deal.
    pub nothing_to_deal: u32,
    /// The level cannot be won, or the bot found no shot to make.
    pub gave_up: u32,
}

impl Losses {
    pub(super) const fn count(&mut self, loss: Option<Loss>) {
        *match loss {
            Some(Loss::OutOfShots) => &mut self.out_of_shots,
            Some(Loss::Overflowed) => &mut self.overflowed,
            Some(Loss::NothingToDeal) => &mut self.nothing_to_deal,
            _ => &mut self.gave_up,
        } += 1;
    }
}

impl Diagnosis {
    /// Sentences on how often the bot won, how the other games ended, and the part that aim plays.
    pub fn summary(&self) -> Vec<String> {
        let Self { bot, tally, losses, .. } = self;
        let share = |tally: &Tally| tally.format_share(tally.won());
        let ways = [
            (losses.out_of_shots, "ran out of shots"),
            (losses.overflowed, "ended with a bubble below the last row"),
            (losses.nothing_to_deal, "had no colour left to deal"),
            (losses.gave_up, "had no way to win"),
            (tally.unfinished, "used up the search's budget"),
        ];
        let ways = ways.into_iter().filter(|&(games, _)| games > 0);
        let ways: Vec<_> = ways.map(|(games, way)| format!("{games} {way}")).collect();
        let won = format!("In {} games, the {bot} bot won {}.", tally.games, share(tally));
        let lost = (!ways.is_empty()).then(|| format!("Of the others, {}.", ways.join(", and ")));
        let aim = match &self.perfect_aim {
            Some(perfect) => format!("With perfect aim, it wins {}.", share(perfect)),
            None => "It already has perfect aim.".into(),
        };
        let aim = lost.is_some().then_some(aim);
        [Some(won), lost, aim].into_iter().flatten().collect()
    }

    /// A sentence to put above the changes, or in their place.
    pub const fn changes_heading(&self) -> &'static str {
        if self.changes.is_empty() {
            "No change of one cell was found that clearly helps."
        } else {
            "The changes of one cell that help most, each by itself:"
        }
    }

    /// Such as "Remove r at row 3, column 5: 77% won".
    pub fn describe(&self, &Change { cell, to, won }: &Change) -> String {
        let old = self.level.get(cell).map(spell).unwrap_or_default();
        let bubble = format!("{old} at row {}, column {}", cell.row + 1, cell.col + 1);
        match to {
            Some(colour) => format!("Change {bubble} to {}: {won}% won", spell(colour)),
            None => format!("Remove {bubble}: {won}% won"),
        }
    }

    /// The level's bubbles that lost games left most often, in reading order.
    pub fn often_left(&self) -> Vec<Pos> {
        let most = f64::from(self.times_left.values().copied().max().unwrap_or(0));
        let often = self.times_left.iter().filter(|&(_, &times)| f64::from(times) >= OFTEN * most);
        often.map(|(&pos, _)| pos).collect()
    }

    /// The level with those bubbles marked, if there are any.
    pub fn scene(&self, title: String) -> Option<Scene> {
        let cells = self.often_left();
        let least = cells.iter().map(|pos| self.percent_left(*pos)).min()?;
        let mut scene = Scene::new(&self.level.board(), &self.level.rules);
        scene.title = title;
        scene.caption = format!("the bubbles left in at least {least}% of the lost games");
        scene.mark(Mark::Left, cells);
        Some(scene)
    }

    fn percent_left(&self, pos: Pos) -> u32 {
        100 * self.times_left[&pos] / (self.tally.finished() - self.tally.won())
    }
}

impl Serialize for Diagnosis {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let percent = |tally: &Tally| tally.percent_won().map(|percent| percent as u8);
        let left = self.often_left().into_iter().map(
            |pos| json!({"cell": [pos.row + 1, pos.col + 1], "percent": self.percent_left(pos)}),
        );
        let object = json!({
            "baseline": {"games": self.tally.games, "won": percent(&self.tally)},
            "changes": self.changes,
            "left": left.collect::<Vec<_>>(),
            "losses": self.losses,
            "perfect_aim_won": percent(self.perfect_aim.as_ref().unwrap_or(&self.tally)),
        });
        object.serialize(serializer)
    }
}

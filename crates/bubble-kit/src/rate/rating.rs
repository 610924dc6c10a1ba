//! A level's complete rating, and its JSON form.

use bubble_core::{ColourSet, Role};
use serde::ser::{Error, Serialize, SerializeMap, Serializer};
use serde_json::value::RawValue;

use super::{Par, Playthrough, Tally};
use crate::Level;
use crate::level::UserKeys;

/// A level's par and a bot's games on it. It serializes as `rate --json` prints it.
#[derive(Clone, Debug, PartialEq)]
pub struct Rating {
    /// The level's name.
    pub name: Option<String>,
    /// The level's own keys in its pack.
    pub keys: UserKeys,
    /// The number of bubbles at the start, without stones or specials that hide no colour.
    pub bubbles: usize,
    /// The number of colours that the starting board has or hides, or that its random cells can get.
    pub colours: usize,
    /// The fewest shots found.
    pub par: Par,
    /// The bot's games.
    pub tally: Tally,
    /// The same games with no shot limit. Set it for [`difficulty`](Self::difficulty) if the level has one.
    pub unlimited: Option<Tally>,
    /// The smallest shot limit at which the bot reaches the [target win rate](super::Settings::win_rate).
    pub limit: Option<usize>,
    /// A game that was won in the median number of shots.
    pub typical: Option<Playthrough>,
}

impl Rating {
    /// A rating with no par and no games.
    pub fn unrated(level: &Level) -> Self {
        let (rules, mut colours) = (&level.rules, ColourSet::from_iter(level.colours()));
        if level.iter().any(|(_, colour)| rules.role(colour) == Role::Random) {
            colours = colours | rules.palette_for(&level.board());
        }
        Self {
            name: level.name.clone(),
            keys: level.user_keys.clone(),
            bubbles: level.iter().filter(|&(_, colour)| rules.must_clear(colour)).count(),
            colours: colours.len(),
            par: Par::NotFound,
            tally: Tally::default(),
            unlimited: None,
            limit: None,
            typical: None,
        }
    }

    /// The key that sorts levels from easy to hard: by [attempts per win](Tally::attempts_per_win),
    /// then by the median with no shot limit, then by par, then by the share of games lost. A missing
    /// figure counts as the hardest. The median under a limit would not do: it falls as that tightens.
    ///
    /// Only the order of two keys has a meaning. A key has 53 bits, so JavaScript holds it exactly.
    pub fn difficulty(&self) -> u64 {
        let in_tenths = |value: f64| (10.0 * value).round() as usize;
        let fields = [
            (self.tally.attempts_per_win().map(in_tenths), 18),
            (self.unlimited.as_ref().unwrap_or(&self.tally).median(), 14),
            (self.par.length(), 11),
            (self.tally.percent_won().map(|won| in_tenths(100.0 - won)), 10),
        ];
        fields.into_iter().fold(0, |key, (value, bits)| {
            let missing = (1 << bits) - 1;
            key << bits | value.map_or(missing, |value| (value as u64).min(missing - 1))
        })
    }
}

impl Serialize for Rating {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (tally, typical) = (&self.tally, self.typical.as_ref());
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("name", &self.name)?;
        object.serialize_entry("keys", &on_one_line(&self.keys).map_err(S::Error::custom)?)?;
        object.serialize_entry("bubbles", &self.bubbles)?;
        object.serialize_entry("colours", &self.colours)?;
        object.serialize_entry("par", &self.par.length())?;
        object.serialize_entry("shots", &self.par.shots())?;
        object.serialize_entry("games", &tally.games)?;
        object.serialize_entry("won", &tally.won())?;
        object.serialize_entry("won_interval", &tally.won_interval())?;
        object.serialize_entry("unfinished", &tally.unfinished)?;
        object.serialize_entry("median", &tally.median())?;
        object.serialize_entry("good", &tally.good())?;
        object.serialize_entry("limit", &self.limit)?;
        object.serialize_entry("wins", &tally.wins().collect::<Vec<_>>())?;
        object.serialize_entry("typical", &typical.map(|game| &game.shots))?;
        // Without new rows or random cells, the shots alone are enough to replay the game.
        if self.par == Par::DependsOnDeal {
            object.serialize_entry("typical_seed", &typical.map(|game| game.seed))?;
        }
        object.end()
    }
}

/// Converts `keys` to an object with no line break, because `rate --json` prints a level on each line.
fn on_one_line(keys: &UserKeys) -> serde_json::Result<Box<RawValue>> {
    let json = serde_json::to_string(keys)?;
    // A JSON string cannot hold a raw line break, so only white space between tokens is removed.
    RawValue::from_string(json.split(['\r', '\n']).map(str::trim_ascii).collect())
}

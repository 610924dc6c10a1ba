//! All that is known of how hard a level is.

use std::cmp::Reverse;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{Par, Playthrough, Tally};
use crate::Level;

/// A level's par and a bot's games on it. It serializes as `rate --json` prints it.
#[derive(Clone, Debug, PartialEq)]
pub struct Rating {
    /// The level's name.
    pub name: Option<String>,
    /// How many bubbles it starts with, stones included.
    pub bubbles: usize,
    /// How many colours can be dealt at the start.
    pub colours: usize,
    /// The fewest shots found.
    pub par: Par,
    /// The bot's games.
    pub tally: Tally,
    /// The fewest shots within which the wanted share of them was won.
    pub limit: Option<usize>,
    /// A game that was won in the median number of shots.
    pub typical: Option<Playthrough>,
}

impl Rating {
    /// What can be said of `level` with no search.
    pub fn unrated(level: &Level) -> Self {
        Self {
            name: level.name.clone(),
            bubbles: level.iter().count(),
            colours: level.colours().len(),
            par: Par::NotFound,
            tally: Tally::default(),
            limit: None,
            typical: None,
        }
    }

    /// Levels sort by this from easy to hard: by the median, then by the games lost, and then by par.
    /// What was not found counts as hardest.
    pub fn difficulty(&self) -> impl Ord + Send + use<> {
        let par = self.par.shots().map_or(usize::MAX, <[_]>::len);
        (self.tally.median().unwrap_or(usize::MAX), Reverse(self.tally.won()), par)
    }
}

impl Serialize for Rating {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (tally, typical) = (&self.tally, self.typical.as_ref());
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("name", &self.name)?;
        object.serialize_entry("bubbles", &self.bubbles)?;
        object.serialize_entry("colours", &self.colours)?;
        object.serialize_entry("par", &self.par.shots().map(<[_]>::len))?;
        object.serialize_entry("shots", &self.par.shots())?;
        object.serialize_entry("games", &tally.games)?;
        object.serialize_entry("won", &tally.won())?;
        object.serialize_entry("unfinished", &tally.unfinished)?;
        object.serialize_entry("median", &tally.median())?;
        object.serialize_entry("good", &tally.good())?;
        object.serialize_entry("limit", &self.limit)?;
        object.serialize_entry("wins", &tally.wins().collect::<Vec<_>>())?;
        object.serialize_entry("typical", &typical.map(|game| &game.shots))?;
        // Otherwise the shots alone replay the game.
        if self.par == Par::DependsOnDeal {
            object.serialize_entry("typical_seed", &typical.map(|game| game.seed))?;
        }
        object.end()
    }
}

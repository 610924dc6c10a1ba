//! Boards and games through serde.

mod format;
mod read;
mod rules;
mod specials;
mod values;

use format::{SavedBoard, SavedGame};
use rules::SavedRules;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use values::{Text, Version};

use crate::{Board, Game, Status};

impl<const R: usize, const C: usize> Serialize for Board<R, C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        SavedBoard { version: Version::LATEST, board: Text(self.clone()) }.serialize(serializer)
    }
}

impl<'de, const R: usize, const C: usize> Deserialize<'de> for Board<R, C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        SavedBoard::deserialize(deserializer).map(|saved| saved.board.0)
    }
}

impl<const R: usize, const C: usize> Serialize for Game<R, C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let saved = SavedGame {
            version: Version::LATEST,
            board: Text(self.board.clone()),
            rules: SavedRules::new(self.rules),
            dealer: Text(self.dealer.state),
            waiting: self.waiting,
            shots: self.shots,
            ceiling: self.ceiling,
            lost: self.status == Status::Lost,
            pressure_count: self.pressure_count,
            crushed: self.is_crushed,
        };
        saved.serialize(serializer)
    }
}

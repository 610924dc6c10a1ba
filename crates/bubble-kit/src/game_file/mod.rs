//! The game file, `bubble.toml`, which declares the form of a game's own level files.
//!
//! ```text
//! level files        --suggest--> GameFile <--- bubble.toml, flags, the page's dialog
//! level files + GameFile --read--> levels
//! levels + GameFile     --write--> level files --read--> the same levels, or an error
//! ```
//!
//! Only [`suggest`] guesses. A *token* is the text of a cell in a game's file, such as `3` or `red`.
//!
//! ```
//! use bubble_kit::game_file::{GameFile, Hints, NamedFile, read, suggest};
//!
//! let files = [NamedFile::new("level_1.csv", "1,1,2,2\n0,2,0\n")];
//! let declared = GameFile::default();
//! let question = suggest(&files, &declared, &Hints::default()).unwrap().questions.remove(0);
//! assert_eq!(question.diagnostic.cause, "`0` may be an empty cell or a colour");
//!
//! let declared = declared.patched(&question.choices[0].patch);
//! let game = suggest(&files, &declared, &Hints::default()).unwrap().game;
//! assert_eq!(read(&game, &files).levels[0].to_string(), "12x4 alternating\n1 1 2 2\n . 2 .");
//! ```

mod file_text;
mod form;
mod pattern;
mod read;
mod scan;
mod scanned_file;
mod shape;
mod suggest;
mod toml;
mod write;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

use bubble_core::Layout;
pub use file_text::{Encoding, FileDiagnostic, MAX_FILE_BYTES, NamedFile, file_name};
pub use form::KeyError;
pub use read::{Reading, for_each_item, read};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
pub use suggest::{Choice, Hints, Question, Suggestion, suggest};
pub use write::{Export, WriteError, with_shot_limits, write, write_frozen_bubble};

use crate::level::Bot;

/// The version that is written, and the newest that is read.
pub const GAME_FILE_VERSION: u32 = 1;

/// The keys of `bubble.toml`. A key that is `None` has its default, or is left for [`suggest`] to fill.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GameFile {
    /// The version of the format. A file must have one.
    pub version: Option<u32>,
    /// Where the level files are, relative to the game file.
    pub files: Files,
    /// The field's rows. Without it, a level gets 12, or four more than it fills.
    pub rows: Option<usize>,
    /// The cells in a long row. With it, a shorter row ends in empty cells.
    pub width: Option<usize>,
    /// The layout of a grid whose rows do not show it by their lengths.
    #[serde(with = "layout_name")]
    pub layout: Option<Layout>,
    /// Whether the top row of such a grid is indented.
    pub flipped: Option<bool>,
    /// How lines of text, or the rows that are strings in JSON, are split into cells.
    pub text: TextKeys,
    /// Where the parts of a level are, if the files are JSON.
    pub json: Option<JsonKeys>,
    /// Every token that may appear, and the cell that it means, spelled as on a board.
    pub tokens: BTreeMap<String, String>,
    /// A pack's rules, for every level. There is no pressure unless it is set here.
    pub rules: Map<String, Value>,
    /// The levels' targets.
    pub tuning: Option<TuningKeys>,
}

/// The key `files`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "`files` is a path, or a list of paths")]
pub enum Files {
    /// A path that may contain `{number}`, `{number:03}` or `{name}`.
    Pattern(String),
    /// Paths that are taken literally.
    List(Vec<String>),
}

impl Default for Files {
    fn default() -> Self {
        Self::List(Vec::new())
    }
}

/// The table `text`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TextKeys {
    /// What stands between cells: `""` for nothing, and `" "` for any run of spaces. The default is a
    /// comma in text, and nothing in JSON.
    pub separator: Option<String>,
    /// The lines above each grid, as patterns.
    pub before: Option<Vec<String>>,
    /// The lines below each grid, as patterns.
    pub after: Option<Vec<String>>,
    /// The fields of each row that are cells, in the form of [`parse_range`].
    pub columns: Option<String>,
}

/// The table `json`. Each key is a JSON pointer.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct JsonKeys {
    /// The array of levels, if a file holds several. The other pointers start at a level.
    pub levels: Option<String>,
    /// The array of rows.
    pub grid: Option<String>,
    /// A list of cells, in place of `grid`.
    pub cells: Option<String>,
    /// A cell's row, from 0.
    pub row: Option<String>,
    /// A cell's column, from 0.
    pub column: Option<String>,
    /// The token, in a cell that is an object or an array.
    pub token: Option<String>,
    /// The level's values, by name.
    pub values: Option<BTreeMap<String, String>>,
}

/// The table `tuning`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TuningKeys {
    /// The bot that the targets are for.
    #[serde(default)]
    pub bot: Bot,
    /// One win rate for all the levels, or a list with one for each.
    pub win_rate: Value,
}

impl GameFile {
    /// The same file with a JSON merge patch applied, such as that of a [`Choice`]. A patch that would
    /// give a key the wrong type changes nothing.
    #[must_use]
    pub fn patched(&self, patch: &Value) -> Self {
        fn merge(target: &mut Value, patch: &Value) {
            let Value::Object(members) = patch else { return target.clone_from(patch) };
            if !target.is_object() {
                *target = Map::new().into();
            }
            members.iter().for_each(|(key, value)| merge(&mut target[key], value));
        }
        let mut keys = self.to_json();
        merge(&mut keys, patch);
        serde_json::from_value(keys).unwrap_or_else(|_| self.clone())
    }

    fn to_json(&self) -> Value {
        serde_json::to_value(self).expect("every key is a string")
    }
}

/// Parses a range of lines or columns.
///
/// # Errors
/// A message that shows the forms.
pub fn parse_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let number = |text: &str| text.parse().ok().map(NonZeroUsize::get);
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let last = if last.is_empty() { Some(usize::MAX) } else { number(last) };
    let range = number(first).zip(last).map(|(first, last)| first..=last);
    range.filter(|range| !range.is_empty()).ok_or("expected numbers from 1, as in 3-12 or 3-")
}

mod layout_name {
    use bubble_core::Layout;
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    pub fn of(layout: Layout) -> &'static str {
        if layout == Layout::Equal { "equal" } else { "alternating" }
    }

    pub fn serialize<S: Serializer>(layout: &Option<Layout>, to: S) -> Result<S::Ok, S::Error> {
        layout.map(of).serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Layout>, D::Error> {
        let parse = |name: String| {
            let found = [Layout::Alternating, Layout::Equal].into_iter().find(|&it| of(it) == name);
            found.ok_or_else(|| de::Error::custom(r#"`layout` is "alternating" or "equal""#))
        };
        Option::deserialize(from)?.map(parse).transpose()
    }
}

//! Other games' grids, and all that [`level::read`] reads, into one pack.
//!
//! ```text
//!   lines of cells -- text --+
//!                            +-- Table -- shape, palette -- Level
//!   nested arrays --- json --+
//! ```
//!
//! It never guesses: what a file cannot settle comes back as a [`Question`].
//!
//! ```
//! use bubble_kit::read::foreign::{Importer, Options, Question, Refusal};
//!
//! let file = b"1,1,2,2\n0,2,0\n";
//! let refusal = Importer::new(Options::default()).add(None, file).unwrap_err();
//! assert!(matches!(refusal, Refusal::Question(Question::Empty)));
//!
//! let mut importer = Importer::new(Options { empty: vec!["0".into()], ..Options::default() });
//! importer.add(Some("First"), file).unwrap();
//! assert_eq!(importer.finish().levels[0].to_string(), "12x4 alternating\n1 1 2 2\n . 2 .");
//! ```

mod account;
mod format;
mod json;
mod palette;
mod shape;
mod table;
mod text;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

pub use account::{Account, Question, Reading, Refusal, SkippedLine, Token};
use bubble_core::{ColourSet, Grid, Layout};
use palette::Palette;
use table::{Source, normalise};

use crate::level::{UserKeys, colour};
use crate::read::LevelFile;
use crate::read::{Format, MAX_DOCUMENT_BYTES};
use crate::wording::{counted, excerpt};
use crate::{Level, Pack};

/// The most bytes in a file of grids. Any other may have [`MAX_DOCUMENT_BYTES`].
pub const MAX_GRID_FILE_BYTES: usize = 4 << 20;

/// The user's answers to what a file cannot settle.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// More tokens that mean an empty cell. Any at all answers [`Question::Empty`], even `.`.
    pub empty: Vec<String>,
    /// The tokens that are stones. In a file that is no grid, they are colours.
    pub stones: Vec<String>,
    /// Answers [`Question::Layout`].
    pub layout: Option<Layout>,
    /// Whether the top row is indented, where the rows have one length.
    pub flipped: bool,
    /// The height of every level's field.
    pub rows: Option<usize>,
    /// Answers [`Question::Array`]: a JSON pointer to the grid, or to something that holds it.
    pub at: Option<String>,
    /// Answers [`Question::Lines`]: the lines, from 1, that are one grid.
    pub lines: Option<RangeInclusive<usize>>,
    /// Answers either: each grid of a file is a level.
    pub all: bool,
}

/// Gathers files into a pack. A token has the same colour in all of them.
#[derive(Debug)]
pub struct Importer {
    options: Options,
    palette: Palette,
    pack: Pack,
}

impl Importer {
    /// An importer with no level yet.
    pub fn new(mut options: Options) -> Self {
        for token in options.empty.iter_mut().chain(&mut options.stones) {
            *token = normalise(token).into();
        }
        Self { palette: Palette::new(&options.stones), options, pack: Pack::default() }
    }

    /// Adds the levels of a file of UTF-8. Those with no name get `name`, numbered if there are
    /// several.
    ///
    /// # Errors
    /// No level is added then.
    pub fn add(&mut self, name: Option<&str>, bytes: &[u8]) -> Result<Account, Refusal> {
        check_size(bytes, MAX_DOCUMENT_BYTES)?;
        let file = crate::read::read_all(bytes);
        let (mut levels, account) = if format::is_grid(&file, bytes, &self.options) {
            self.read_grids(bytes)?
        } else {
            self.take_levels(file, bytes)?
        };
        let is_only = levels.len() == 1;
        for (level, number) in levels.iter_mut().zip(1..).filter(|(level, _)| level.name.is_none())
        {
            level.name =
                name.map(|name| if is_only { name.into() } else { format!("{name} {number}") });
        }
        self.pack.levels.extend(levels);
        Ok(account)
    }

    /// The options' stones that are in no level so far, and so may be slips.
    pub fn unused_stones(&self) -> impl Iterator<Item = &str> {
        let bubbles = self.pack.levels.iter().flat_map(|level| {
            level.iter().map(|(_, colour)| colour).filter(|&colour| level.rules.is_stone(colour))
        });
        let used: ColourSet = bubbles.collect();
        let is_used = move |stone| self.palette.get(stone).is_some_and(|it| used.contains(it));
        self.options.stones.iter().map(String::as_str).filter(move |&stone| !is_used(stone))
    }

    /// The levels of all the files, in order.
    pub fn finish(self) -> Pack {
        self.pack
    }

    fn read_grids(&mut self, bytes: &[u8]) -> Result<(Vec<Level>, Account), Refusal> {
        check_size(bytes, MAX_GRID_FILE_BYTES)?;
        let text = String::from_utf8_lossy(bytes);
        let source = Source(text.trim_start_matches('\u{feff}'));
        let mut account = Account::new(Format::Grid);
        let tables = if json::is_meant(source.0) {
            json::tables(source, &self.options)?
        } else {
            text::tables(source, &self.options, &mut account)?
        };
        let mut levels = Vec::new();
        for table in tables {
            let (level, reading) = table.into_level(source, &self.options, &mut self.palette)?;
            levels.push(level);
            account.grids.push(reading);
        }
        account.levels = levels.len();
        Ok((levels, account))
    }

    fn take_levels(
        &mut self,
        file: LevelFile,
        bytes: &[u8],
    ) -> Result<(Vec<Level>, Account), Refusal> {
        if let Some(fault) = file.fault() {
            return Err(Refusal::Fault(fault.clone().into()));
        }
        let Pack { mut levels, user_keys } = file.pack;
        let options = &self.options;
        let stones: ColourSet = options.stones.iter().filter_map(|it| colour::parse(it)).collect();
        for (level, number) in levels.iter_mut().zip(1..) {
            if !stones.is_empty() {
                level.rules.stones = stones;
            }
            if let Some(rows) = options.rows {
                *level = with_height(level, rows).ok_or_else(|| {
                    let cause = format!("level {number} does not fit in {}", counted(rows, "row"));
                    Refusal::of_file(bytes, cause, shape::height_help(level.used_rows()))
                })?;
            }
        }
        let mut account = Account::new(file.format);
        account.levels = levels.len();
        account.diagnostics = file.diagnostics;
        if file.format == Format::FrozenBubble && options.empty.iter().any(|token| token == "0") {
            account.warnings.push("`0` is a colour here, as the file has `-` for empty".into());
        }
        self.keep_keys(user_keys, &mut account);
        Ok((levels, account))
    }

    fn keep_keys(&mut self, keys: UserKeys, account: &mut Account) {
        let kept = &mut self.pack.user_keys.0;
        let earlier: BTreeMap<_, _> = kept.iter().cloned().collect();
        for (key, value) in keys.0 {
            match earlier.get(&key) {
                None => kept.push((key, value)),
                Some(earlier) if *earlier == value => {}
                Some(_) => account.warnings.push(format!(
                    "its `{}` is left out, as an earlier pack has that key",
                    excerpt(&key)
                )),
            }
        }
    }
}

fn check_size(bytes: &[u8], limit: usize) -> Result<(), Refusal> {
    if bytes.len() <= limit {
        return Ok(());
    }
    let help = format!(
        "a file of grids may have {} MiB, and any other {} MiB; split it",
        MAX_GRID_FILE_BYTES >> 20,
        MAX_DOCUMENT_BYTES >> 20
    );
    Err(Refusal::of_file(bytes, format!("the file is longer than {} MiB", limit >> 20), help))
}

/// `None` if a bubble would be lost, or no field is that high.
fn with_height(level: &Level, rows: usize) -> Option<Level> {
    let old = level.grid();
    let grid =
        Grid::new(rows, old.cols(), old.layout()).ok().filter(|_| rows >= level.used_rows())?;
    level
        .with_board(if old.is_indented(0) { grid.flipped() } else { grid }, |pos| level.get(pos))
        .ok()
}

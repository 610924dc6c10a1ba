//! The items that every reader yields.

use std::fmt::{self, Display};

use bubble_core::Pos;
use bubble_core::text::{self, Case};

use super::board::BoardText;
use crate::diagnostic::{Diagnostic, Kind, Source};
use crate::{Level, Puzzle};

/// The next thing in a file.
#[derive(Debug)]
#[allow(clippy::large_enum_variant, reason = "only one item exists at a time")]
pub enum Item<'a> {
    /// A contest case that could be read.
    Case(CaseItem<'a>),
    /// A level that could be read.
    Level(LevelItem<'a>),
    /// An error, a warning or a note.
    Diagnostic(Diagnostic),
}

/// A contest case, still in the file's text.
#[derive(Clone, Copy, Debug)]
pub struct CaseItem<'a> {
    /// The core's view of the case, which can solve it without copying.
    pub case: Case<'a>,
    pub(super) may_have_capitals: bool,
}

impl CaseItem<'_> {
    /// A copy of the case, spelled as in the file.
    pub fn puzzle(&self) -> Puzzle {
        if self.may_have_capitals {
            Puzzle::from_case_as_spelled(&self.case)
        } else {
            Puzzle::from_case(&self.case)
        }
    }
}

/// A level, and where it is written.
#[derive(Debug)]
pub struct LevelItem<'a> {
    /// The level's number in the file, from 1. Levels with errors count too.
    pub number: u64,
    /// The level.
    pub level: Level,
    pub(super) written: WrittenLevel<'a>,
}

pub(super) enum WrittenLevel<'a> {
    Board(BoardText<'a>),
    FrozenBubble(text::Level<'a>),
    /// One of a game's own files, and the offset of each cell in it.
    Game(&'a Source<'a>, &'a dyn Fn(Pos) -> usize),
}

impl fmt::Debug for WrittenLevel<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WrittenLevel").finish_non_exhaustive()
    }
}

impl<'a> LevelItem<'a> {
    /// A level in one of a game's own files. `offset_of` finds a cell in `source`.
    pub(crate) const fn of_game(
        number: u64,
        level: Level,
        source: &'a Source<'a>,
        offset_of: &'a dyn Fn(Pos) -> usize,
    ) -> Self {
        Self { number, level, written: WrittenLevel::Game(source, offset_of) }
    }

    /// An error that points at one of the level's cells.
    pub(crate) fn error_at(&self, pos: Pos, cause: impl Display, help: &str) -> Option<Diagnostic> {
        let error = match &self.written {
            WrittenLevel::Board(text) => text.error_at(pos, cause, help),
            WrittenLevel::Game(source, offset_of) => source.error_at(offset_of(pos), cause, help),
            WrittenLevel::FrozenBubble(text) => {
                Diagnostic::at_spot(cause, text.spot(pos)?, Kind::Level).with_help(help)
            }
        };
        Some(error.in_level(self.number, self.level.name.as_deref()))
    }

    /// The level's text, if it is from a Frozen Bubble file.
    pub(crate) const fn frozen_bubble_text(&self) -> Option<&text::Level<'a>> {
        if let WrittenLevel::FrozenBubble(text) = &self.written { Some(text) } else { None }
    }
}

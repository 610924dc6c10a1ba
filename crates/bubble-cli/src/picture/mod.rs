//! What a picture shows, whether it is drawn as [`text`] or as [`svg`].

mod palette;
pub mod svg;
pub mod text;

use bubble_core::{Flight, Pos};

use crate::input::Puzzle;
use crate::report::counted;
use crate::{Board, CellSet};

/// Its words are all our own and its colours are letters or digits, so nothing needs escaping.
pub struct Picture {
    title: String,
    caption: String,
    board: Board,
    shot: Option<Pos>,
    marked: [(Mark, CellSet); 3],
    pub flight: Option<Flight>,
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Shot,
    Popped,
    Dropped,
    Floating,
}

impl Mark {
    const fn name(self) -> &'static str {
        match self {
            Self::Shot => "shot",
            Self::Popped => "popped",
            Self::Dropped => "dropped",
            Self::Floating => "floating",
        }
    }
}

impl Picture {
    /// The board and the shot, and no hint of the answer.
    pub fn of_board(puzzle: &Puzzle) -> Self {
        let caption = match puzzle.shot {
            Some(shot) => format!("the shot is at row {}, column {}", shot.row + 1, shot.col + 1),
            None => counted(puzzle.board.bubbles().len(), "bubble"),
        };
        let marked =
            [Mark::Popped, Mark::Dropped, Mark::Floating].map(|mark| (mark, CellSet::new()));
        let (title, board) = (puzzle.title(), puzzle.board.clone());
        Self { title, caption, board, shot: puzzle.shot, marked, flight: None }
    }

    pub fn of_outcome(puzzle: &Puzzle) -> Self {
        let (mut picture, board) = (Self::of_board(puzzle), &puzzle.board);
        let outcome = puzzle.shot.map(|shot| board.outcome(shot)).unwrap_or_default();
        let (popped, dropped) = (outcome.popped.len(), outcome.dropped.len());
        match puzzle.shot.map(|shot| board.group(shot).count()) {
            None => {}
            Some(0) => picture.caption = "the shot is on an empty cell: nothing pops".into(),
            Some(group) if popped == 0 => {
                picture.caption = format!("a group of {group}: nothing pops")
            }
            Some(_) => {
                picture.caption =
                    format!("{popped} popped + {dropped} dropped = {}", outcome.total())
            }
        }
        let floating = board.floating();
        if !floating.is_empty() {
            picture.caption += &format!(" ({} already floating)", floating.len());
        }
        picture.marked = [
            (Mark::Popped, outcome.popped),
            (Mark::Dropped, outcome.dropped),
            (Mark::Floating, floating),
        ];
        picture
    }

    pub fn titled(self, title: String) -> Self {
        Self { title, ..self }
    }

    /// What becomes of the bubble at `pos`. The shot is marked apart from this.
    fn fate(&self, pos: Pos) -> Option<Mark> {
        self.marked.iter().find(|(_, cells)| cells.contains(pos)).map(|&(mark, _)| mark)
    }

    /// The marks that are in the picture.
    fn legend(&self) -> Vec<Mark> {
        let is_used = |(mark, cells): &&(Mark, CellSet)| {
            cells.iter().any(|pos| self.fate(pos) == Some(*mark))
        };
        let fates = self.marked.iter().filter(is_used).map(|&(mark, _)| mark);
        self.shot.map(|_| Mark::Shot).into_iter().chain(fates).collect()
    }

    /// The rows to draw: the spare one only if it is in use.
    fn rows(&self) -> usize {
        self.board.grid().rows() + usize::from(self.board.has_overflowed())
    }
}

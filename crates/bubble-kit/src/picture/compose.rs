//! The usual scenes, with their captions.

use bubble_core::{Board, CellSet, Error, Flight, Pos};

use super::{Mark, Scene, Trace};
use crate::Puzzle;
use crate::wording::counted;

/// How much a picture of a puzzle gives away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Show {
    /// The board and the shot, and no hint of the answer.
    Board,
    /// What pops, drops and floats.
    Outcome,
    /// That, and each cell's wave in the two searches.
    Search,
}

impl Scene {
    /// The `number`th case or level of a file.
    pub fn of_puzzle(number: u64, puzzle: &Puzzle, show: Show) -> Self {
        let board = puzzle.board();
        let mut scene = Self::new(&board);
        (scene.title, scene.shot) = (puzzle.kind().title(number), puzzle.shot());
        scene.caption = match puzzle.shot() {
            Some(shot) => format!("the shot is at row {}, column {}", shot.row + 1, shot.col + 1),
            None => counted(board.bubbles().len(), "bubble"),
        };
        if show != Show::Board {
            scene.show_outcome(&board, board.floating());
        }
        if let (Show::Search, Some(shot)) = (show, puzzle.shot()) {
            let Trace { from_shot, from_ceiling, .. } = Trace::new(&board, shot);
            scene.number_waves(&from_shot);
            match from_ceiling {
                Some(waves) => scene.number_waves(&waves),
                None => scene.mark(Mark::Group, from_shot.into_iter().flatten()),
            }
        }
        scene
    }

    /// A bubble of `colour` at the end of its `flight` over `board`, and what that removes.
    ///
    /// # Errors
    /// As [`Board::place`], if the flight was over another board.
    pub fn of_shot<const R: usize, const C: usize>(
        title: String,
        board: &Board<R, C>,
        flight: Flight,
        colour: u8,
    ) -> Result<Self, Error> {
        let mut after = board.clone();
        after.place(flight.cell(), colour)?;
        let mut scene = Self::new(&after);
        (scene.title, scene.shot, scene.flight) = (title, Some(flight.cell()), Some(flight));
        scene.show_outcome(&after, board.floating());
        Ok(scene)
    }

    fn show_outcome<const R: usize, const C: usize>(
        &mut self,
        board: &Board<R, C>,
        floating: CellSet<R, C>,
    ) {
        self.mark(Mark::Floating, floating);
        if let Some(shot) = self.shot {
            self.show_removed(board, shot);
        }
        if !floating.is_empty() {
            self.caption += &format!(" ({} already floating)", floating.len());
        }
    }

    fn show_removed<const R: usize, const C: usize>(&mut self, board: &Board<R, C>, shot: Pos) {
        let outcome = board.outcome(shot);
        self.mark(Mark::Popped, outcome.popped);
        self.mark(Mark::Dropped, outcome.dropped);
        self.caption = match (outcome.popped.len(), outcome.dropped.len()) {
            _ if board.get(shot).is_none() => "the shot is on an empty cell: nothing pops".into(),
            (0, _) => format!("a group of {}: nothing pops", board.group(shot).count()),
            (popped, dropped) => {
                format!("{popped} popped + {dropped} dropped = {}", outcome.total())
            }
        };
    }
}

//! Builds the scenes that the commands draw, with their captions.

use bubble_core::{Board, CellSet, Error, Flight, Pos, Rules};

use super::{Look, Mark, Scene, Trace};
use crate::Puzzle;
use crate::diagnostic::Kind;
use crate::level::colour;
use crate::wording::counted;

/// How much of the answer a picture of a case or level shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Show {
    /// The board and the shot, and no hint of the answer.
    Board,
    /// What pops, drops and floats.
    Outcome,
    /// The outcome, and each cell's distance from the start of the search that reached it.
    Search,
}

impl Scene {
    /// The `number`th case of a file.
    pub fn of_puzzle(number: u64, puzzle: &Puzzle, show: Show) -> Self {
        let title = Kind::Case.title(number, None);
        Self::of_board(title, &puzzle.board(), &Rules::default(), Some(puzzle.shot()), show)
    }

    /// A board under `rules`. If there is a `shot`, its bubble is already in place.
    pub fn of_board(
        title: String,
        board: &crate::Board,
        rules: &Rules,
        shot: Option<Pos>,
        show: Show,
    ) -> Self {
        let mut scene = Self::new(board, rules);
        (scene.title, scene.shot) = (title, shot);
        scene.caption = match shot {
            Some(shot) => format!("the shot is at row {}, column {}", shot.row + 1, shot.col + 1),
            None => count_bubbles(board, rules) + &describe_goal(rules),
        };
        if show != Show::Board {
            scene.show_outcome(board, rules, board.floating());
        }
        if let (Show::Search, Some(shot)) = (show, shot) {
            let Trace { from_shot, from_ceiling, .. } = Trace::under(board, rules, shot);
            scene.number_waves(&from_shot);
            match from_ceiling {
                Some(waves) => scene.number_waves(&waves),
                None => scene.mark(Mark::Group, from_shot.into_iter().flatten()),
            }
        }
        scene
    }

    /// Shows a bubble of `colour` at the end of its `flight` over `board`, and what it removes.
    ///
    /// # Errors
    /// As [`Board::place`], if the flight was over another board.
    pub fn of_shot<const R: usize, const C: usize>(
        title: String,
        board: &Board<R, C>,
        rules: &Rules,
        flight: Flight,
        colour: u8,
    ) -> Result<Self, Error> {
        let mut after = board.clone();
        after.place(flight.cell(), colour)?;
        let mut scene = Self::with_screen(&after, rules, rules.screen_rows(board));
        (scene.title, scene.shot, scene.flight) = (title, Some(flight.cell()), Some(flight));
        scene.show_outcome(&after, rules, board.floating());
        Ok(scene)
    }

    fn show_outcome<const R: usize, const C: usize>(
        &mut self,
        board: &Board<R, C>,
        rules: &Rules,
        floating: CellSet<R, C>,
    ) {
        self.mark(Mark::Floating, floating);
        if let Some(shot) = self.shot {
            let outcome = rules.outcome(board, shot);
            let changed = outcome.triggered - outcome.popped - outcome.dropped;
            self.mark(Mark::Changed, changed);
            self.mark(Mark::Popped, outcome.popped);
            self.mark(Mark::Dropped, outcome.dropped);
            self.caption = match (board.get(shot), outcome.popped.len(), outcome.dropped.len()) {
                (None, ..) => "the shot is on an empty cell: nothing pops".into(),
                (Some(colour), ..) if rules.is_stone(colour) => {
                    "the shot is a stone: nothing pops".into()
                }
                (Some(colour), 0, _) if outcome.triggered.is_empty() => {
                    let joins = |_, other| {
                        other == colour
                            || rules.specials.get(other).is_some_and(|it| it.joins(colour))
                    };
                    format!("a group of {}: nothing pops", board.flood(shot, joins).count())
                }
                (_, popped, dropped) => {
                    format!("{popped} popped + {dropped} dropped = {}", outcome.total())
                }
            };
            if !changed.is_empty() {
                self.caption += &format!(", and {} changed", changed.len());
            }
        }
        if !floating.is_empty() {
            self.caption += &format!(" ({} already floating)", floating.len());
        }
    }
}

/// "11 bubbles", or "11 bubbles, 2 stones and 1 special". A special that hides a colour is a bubble.
fn count_bubbles(board: &crate::Board, rules: &Rules) -> String {
    let looks = || board.iter().map(|(_, colour)| Look::of(rules, colour));
    let bubbles = looks().filter(|look| look.is_bubble()).count();
    let specials = looks().filter(|look| look.is_special() && !look.is_bubble()).count();
    let (stones, bubbles) = (looks().count() - bubbles - specials, counted(bubbles, "bubble"));
    match (stones, specials) {
        (0, 0) => bubbles,
        (_, 0) => format!("{bubbles} and {}", counted(stones, "stone")),
        (0, _) => format!("{bubbles} and {}", counted(specials, "special")),
        _ => {
            format!("{bubbles}, {} and {}", counted(stones, "stone"), counted(specials, "special"))
        }
    }
}

/// "; goal: open 4 top cells, collect @", or nothing for a level that has to be cleared.
fn describe_goal(rules: &Rules) -> String {
    let colours: String = rules.goal_collect.iter().map(colour::spell).collect();
    let goals = [
        (rules.goal_top_row > 0)
            .then(|| format!("open {}", counted(rules.goal_top_row, "top cell"))),
        (!colours.is_empty()).then(|| format!("collect {colours}")),
    ];
    let goals: Vec<_> = goals.into_iter().flatten().collect();
    if goals.is_empty() { String::new() } else { format!("; goal: {}", goals.join(", ")) }
}

//! Each shape is true to its name.

use bubble_core::Pos;
use bubble_kit::generate::Shape;
use bubble_kit::rng::StableRng;
use bubble_kit::{Board, Puzzle};

const ROWS: usize = 13;
const COLS: usize = 16;

struct GeneratedCase {
    case: Puzzle,
    board: Board,
    shot: Pos,
}

impl GeneratedCase {
    fn is_full(&self) -> bool {
        self.board.bubbles().len() == self.case.grid().cells().count()
    }

    fn touching(&self, pos: Pos) -> impl Iterator<Item = u8> {
        self.case.grid().neighbours(pos).filter_map(|next| self.case.get(next))
    }

    fn contacts(&self) -> usize {
        self.case.bubbles().map(|pos| self.touching(pos).count()).sum::<usize>() / 2
    }

    /// The far end, if the bubbles are one path from the top left corner, bar its corners.
    fn path_end(&self) -> Option<Pos> {
        let one_colour =
            Board::from_fn(self.case.grid(), |pos| self.case.get(pos).and(Some(0))).unwrap();
        let (end, steps) = one_colour.group(Pos::new(0, 0)).last()?;
        let bubbles = self.board.bubbles().len();
        (bubbles > ROWS * COLS / 3 && steps * 10 > bubbles * 8).then_some(end)
    }

    fn is(&self, shape: Shape) -> bool {
        let (board, shot) = (&self.board, self.shot);
        let (outcome, colours, group) =
            (board.outcome(shot), board.colours().count(), board.group(shot).count());
        let removed = outcome.popped | outcome.dropped;
        match shape {
            Shape::Mixed => unreachable!(),
            Shape::Random => (2..=5).contains(&colours),
            Shape::Game => {
                (shot.row + 1..ROWS).all(|row| board.get(Pos::new(row, shot.col)).is_none())
            }
            Shape::Mono => self.is_full() && colours == 1,
            Shape::Rainbow => self.is_full() && colours == 26,
            Shape::Pair => group == 2,
            Shape::Triple => group == 3,
            Shape::Thread => {
                outcome.popped.iter().all(|pos| pos.col == shot.col)
                    && outcome.dropped.len() > 2 * outcome.popped.len()
                    && (board.bubbles() - removed).iter().all(|pos| pos.row == 0)
            }
            Shape::Comb => {
                self.case.bubbles().all(|pos| pos.col % 2 == 0)
                    && board.bubbles().iter().filter(|pos| pos.row == 0).count() == COLS / 2
                    && group == 3
                    && removed.iter().all(|pos| pos.col == shot.col)
            }
            Shape::Snake => self.path_end().is_some_and(|end| end.col >= COLS - 3),
            Shape::Spiral => self.path_end().is_some_and(|end| {
                (4..ROWS - 4).contains(&end.row) && (4..COLS - 4).contains(&end.col)
            }),
            Shape::Maze => {
                self.contacts() + 1 == board.bubbles().len()
                    && self.case.bubbles().any(|pos| self.touching(pos).count() == 3)
            }
        }
    }
}

fn samples(shape: Shape) -> Vec<GeneratedCase> {
    let mut rng = StableRng::new(1, 0);
    let cases = (0..100).map(|_| shape.make(&mut rng, ROWS..=ROWS, COLS..=COLS).unwrap());
    cases.map(|case| GeneratedCase { board: case.board(), shot: case.shot(), case }).collect()
}

#[test]
fn each_shape_passes_its_own_test_which_some_other_shape_fails_and_mixed_has_them_all() {
    let mixed = samples(Shape::Mixed);
    for shape in Shape::ALL.into_iter().filter(|&shape| shape != Shape::Mixed) {
        for sample in samples(shape) {
            assert!(sample.is(shape), "{shape:?}\n{}", sample.case);
        }
        assert!(
            (1..90).contains(&mixed.iter().filter(|sample| sample.is(shape)).count()),
            "{shape:?}"
        );
    }
}

#[test]
fn a_game_has_patches_of_colour_where_a_random_board_has_holes_and_none() {
    // How often two bubbles that touch are alike, over how often they would be by chance.
    let clumping = |shape: Shape| {
        let ratio = |sample: &GeneratedCase| {
            let alike =
                |(pos, colour)| sample.touching(pos).filter(|&other| other == colour).count();
            let alike: usize = sample.board.iter().map(alike).sum();
            (alike * sample.board.colours().count()) as f64 / (2 * sample.contacts()) as f64
        };
        samples(shape).iter().map(ratio).sum::<f64>() / 100.0
    };
    assert!(clumping(Shape::Game) > 1.4 && (0.9..1.1).contains(&clumping(Shape::Random)));
    assert!(samples(Shape::Random).iter().filter(|sample| !sample.is_full()).count() > 90);
}

//! The game loop against the oracle.

use arbitrary::Arbitrary;
use bubble_core::{Board, Error, Geometry};
use bubble_oracle::{Cell, Cells, Field};

use crate::pattern::Pattern;
use crate::{cells, pos};

/// A board of a game's size.
pub(crate) type GameBoard = Board<12, 10>;

/// A starting position in either layout.
#[derive(Arbitrary, Clone, Debug)]
pub(crate) struct Start {
    rows: u8,
    cols: u8,
    filled_rows: u8,
    equal_rows: bool,
    top_indented: bool,
    pattern: Pattern,
}

impl Start {
    pub fn build(&self) -> (Field, GameBoard) {
        let rows = 12 - usize::from(self.rows % 12);
        let mut field = Field::contest(rows, 10 - usize::from(self.cols % 9));
        (field.equal_rows, field.top_indented) = (self.equal_rows, self.top_indented);
        self.pattern.fill(&mut field);
        field.bubbles.retain(|cell, _| cell.0 < usize::from(self.filled_rows) % (rows + 1));
        let board = crate::board(&field);
        (field, board)
    }
}

/// A start and the moves after it.
#[derive(Arbitrary, Debug)]
pub struct Game {
    start: Start,
    moves: [(u8, u8, u8); 32],
}

/// After each move the board is the oracle's. Gives the number of shots that popped.
pub fn check(game: &Game) -> usize {
    let (mut field, mut board) = game.start.build();
    let mut pops = 0;
    for (kind, a, b) in game.moves {
        // Zero and 255 are colours like any others.
        let colour = |byte: u8| [b'a', b'b', b'a', 0, 255][usize::from(byte % 5)];
        let overflowed = field.bubbles.keys().any(|cell| cell.0 == field.rows);
        let room = if overflowed { Err(Error::Overflowed) } else { Ok(()) };
        let anywhere = (usize::from(a % 14), usize::from(a / 14 % 12));
        match kind % 16 {
            0 | 1 => {
                let new = |col: usize| (a >> (col % 8) & 3 != 0).then(|| colour(b >> (col % 8)));
                assert_eq!(board.push_row(new), room);
                if !overflowed {
                    field.shift_down();
                    field
                        .bubbles
                        .extend(field.row(0).iter().filter_map(|&cell| Some((cell, new(cell.1)?))));
                }
            }
            2 => {
                let allowed = room.and(if field.rows > 1 { Ok(()) } else { Err(Error::TooSmall) });
                assert_eq!(board.lower_ceiling(), allowed);
                field.rows -= usize::from(allowed.is_ok());
            }
            3 => assert_eq!(board.remove(pos(anywhere)), field.bubbles.remove(&anywhere)),
            4..=6 => pops += land(&mut field, &mut board, anywhere, colour(b)),
            _ => match Geometry::default().shoot(&board, f64::from(a) / 255.0 * 168.0 - 84.0) {
                Ok(flight) => {
                    pops += land(
                        &mut field,
                        &mut board,
                        (flight.cell().row, flight.cell().col),
                        colour(b),
                    )
                }
                Err(error) => assert_eq!(Err(error), room),
            },
        }
        assert_same(&field, &board);
    }
    pops
}

fn land(field: &mut Field, board: &mut GameBoard, cell: Cell, colour: u8) -> usize {
    let preview = board.preview(pos(cell), colour);
    let placed = board.place(pos(cell), colour);
    if cell.0 > field.rows || !field.row(cell.0).contains(&cell) {
        assert_eq!(placed, Err(Error::Outside));
        return 0;
    }
    if field.bubbles.contains_key(&cell) {
        assert_eq!(placed, Err(Error::Taken));
        return 0;
    }
    field.bubbles.insert(cell, colour);
    assert_waves(field, board, cell);

    let (outcome, (popped, dropped)) = (board.outcome(pos(cell)), field.outcome(cell));
    assert_eq!(preview, Ok(outcome));
    assert_eq!((&cells(outcome.popped), &cells(outcome.dropped)), (&popped, &dropped));
    board.apply(&outcome);
    field.bubbles.retain(|cell, _| !popped.contains(cell) && !dropped.contains(cell));
    usize::from(!popped.is_empty())
}

fn assert_waves(field: &Field, board: &GameBoard, start: Cell) {
    let (mut left, mut wave) = (field.group(start), Cells::from([start]));
    assert_eq!(board.group(pos(start)).count(), left.len());
    for distance in 0..left.len() {
        let found = board.group(pos(start)).filter(|found| found.1 == distance);
        assert_eq!(cells(found.map(|found| found.0)), wave);
        left = &left - &wave;
        wave = &left & &wave.iter().flat_map(|&cell| field.touching(cell)).collect();
    }
}

fn assert_same(field: &Field, board: &GameBoard) {
    let bubbles = board.iter().map(|(pos, colour)| ((pos.row, pos.col), colour));
    assert!(bubbles.eq(field.bubbles.clone()), "{field:?}\n{board:?}");
    assert!(cells(board.grid().cells()).into_iter().eq(field.cells()));
    assert_eq!(cells(board.floating()), field.floating(&Cells::new()));
    assert_eq!(board.lowest_row(), field.bubbles.keys().map(|cell| cell.0).max());
    assert!(
        board.colours().eq(field
            .bubbles
            .values()
            .copied()
            .collect::<std::collections::BTreeSet<u8>>())
    );
}

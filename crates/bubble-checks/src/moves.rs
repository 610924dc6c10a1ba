//! A board's moves, one by one, against the oracle.

use arbitrary::{Arbitrary, Result, Unstructured};
use bubble_core::{Error, Geometry, Pos};
use bubble_oracle::{Cell, Field};

use crate::fields::{GameBoard, Start};
use crate::{assert_same, cell, cells, pos};

/// A start and the moves after it, three bytes each.
#[derive(Debug)]
pub struct Moves(Start, Vec<[u8; 3]>);

impl Arbitrary<'_> for Moves {
    fn arbitrary(input: &mut Unstructured<'_>) -> Result<Self> {
        let start = input.arbitrary()?;
        Ok(Self(start, input.bytes(input.len().min(96))?.as_chunks().0.to_vec()))
    }
}

/// After each move the board is the oracle's. Gives the number of shots that popped.
pub fn check(Moves(Start(field), moves): &Moves) -> usize {
    let (mut field, mut board): (_, GameBoard) = (field.clone(), crate::board(field));
    let mut pops = 0;
    for &[kind, a, b] in moves {
        // Zero and 255 are colours like any others.
        let colour = |byte: u8| [b'a', b'z', b'a', 0, 255][usize::from(byte % 5)];
        let overflowed = field.has_overflowed();
        let room = if overflowed { Err(Error::Overflowed) } else { Ok(()) };
        let anywhere = (usize::from(a % 14), usize::from(a / 14 % 12));
        match kind % 16 {
            0 | 1 => {
                let new = |col: usize| (a >> (col % 8) & 3 != 0).then(|| colour(b >> (col % 8)));
                assert_eq!(board.push_row(new), room);
                if !overflowed {
                    field.shift_down();
                    field.row(0).for_each(|cell| field.set(cell, new(cell.1)));
                }
            }
            2 => {
                let allowed = if field.rows() > 1 { room } else { room.and(Err(Error::TooSmall)) };
                assert_eq!(board.lower_ceiling(), allowed);
                if allowed.is_ok() {
                    field.lose_row();
                }
            }
            3 => {
                assert_eq!(board.remove(pos(anywhere)), field.get(anywhere));
                if field.contains(anywhere) {
                    field.set(anywhere, None);
                }
            }
            4..=6 => pops += land(&mut field, &mut board, anywhere, colour(b)),
            _ => match Geometry::default().shoot(&board, f64::from(a) / 255.0 * 168.0 - 84.0) {
                Ok(flight) => pops += land(&mut field, &mut board, cell(flight.cell()), colour(b)),
                Err(error) => assert_eq!(Err(error), room),
            },
        }
        assert_same(&field, &board);
    }
    assert_same_summary(&field, &board);
    pops
}

fn land(field: &mut Field, board: &mut GameBoard, cell: Cell, colour: u8) -> usize {
    let preview = board.preview(pos(cell), colour);
    let placed = board.place(pos(cell), colour);
    if !field.contains(cell) || field.get(cell).is_some() {
        assert_eq!(placed, Err(if field.contains(cell) { Error::Taken } else { Error::Outside }));
        return 0;
    }
    field.set(cell, Some(colour));
    let waves = board.group(pos(cell)).map(|(pos, wave)| (wave, pos));
    assert_eq!(sorted_waves(waves), oracle_waves(field, cell));

    let outcome = board.outcome(pos(cell));
    let (popped, dropped) = field.outcome(cell);
    assert_eq!(preview, Ok(outcome));
    assert_eq!((&cells(outcome.popped), &cells(outcome.dropped)), (&popped, &dropped));
    board.apply(&outcome);
    popped.iter().chain(&dropped).for_each(|&cell| field.set(cell, None));
    usize::from(!popped.is_empty())
}

/// `waves`, which must come nearest first, with each wave in reading order.
pub(crate) fn sorted_waves(waves: impl Iterator<Item = (usize, Pos)>) -> Vec<(usize, Pos)> {
    let mut waves: Vec<_> = waves.collect();
    assert!(waves.is_sorted_by_key(|found| found.0));
    waves.sort();
    waves
}

/// The group of `start`, each bubble after its distance from there, sorted.
fn oracle_waves(field: &Field, start: Cell) -> Vec<(usize, Pos)> {
    let mut left = field.group(start);
    let mut wave = vec![start];
    let mut waves = Vec::new();
    for distance in 0..left.len() {
        waves.extend(wave.iter().map(|&cell| (distance, pos(cell))));
        left.retain(|cell| !wave.contains(cell));
        let touched: Vec<Cell> = wave.iter().flat_map(|&cell| field.touching(cell)).collect();
        wave = left.iter().copied().filter(|cell| touched.contains(cell)).collect();
    }
    waves
}

fn assert_same_summary(field: &Field, board: &GameBoard) {
    let bubbles = field.bubbles();
    assert_eq!(cells(board.grid().cells()), field.cells());
    assert_eq!(cells(board.floating()), field.floating(&[]));
    assert_eq!(board.lowest_row(), bubbles.last().map(|cell| cell.0));
    assert_eq!(board.is_empty(), bubbles.is_empty());
    assert!(board.colours().eq(field.colours()));
}

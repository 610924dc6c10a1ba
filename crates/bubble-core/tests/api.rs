//! The public API at its edges. `bubble-checks` compares it with the oracle.

use bubble_core::text::{Fault, MAX_CASE_BYTES, Reader, Step};
use bubble_core::{Board, CellSet, Error, Geometry, Grid, Layout, Point, Pos};

const WILD: [f64; 7] =
    [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, f64::MAX, f64::MIN, -0.0, 1e-320];

fn full<const R: usize, const C: usize>(layout: Layout) -> Board<R, C> {
    Board::from_fn(Grid::new(R, C, layout).unwrap(), |_| Some(0)).unwrap()
}

#[test]
fn a_position_outside_holds_nothing_and_takes_nothing() {
    let mut board = full::<3, 4>(Layout::Alternating);
    let outside = [(1, 3), (0, 4), (4, 0), (0, 128), (usize::MAX, 0), (0, usize::MAX)];
    for pos in outside.map(|(row, col)| Pos::new(row, col)) {
        assert_eq!(
            (board.get(pos), board.remove(pos), board.place(pos, 1)),
            (None, None, Err(Error::Outside))
        );
        assert_eq!((board.outcome(pos).total(), board.group(pos).count()), (0, 0));
        assert!(board.grid().neighbours(pos).all(|next| board.grid().contains(next)));
        assert_eq!(Geometry::default().sweep(&board).unwrap().get(pos), None);
    }
    assert!(!CellSet::<3, 4>::new().insert(Pos::new(0, 4)));
}

#[test]
fn a_shape_is_checked_once() {
    assert_eq!(Grid::new(0, 2, Layout::Equal), Err(Error::TooSmall));
    let huge = Grid::new(usize::MAX, usize::MAX, Layout::Equal).unwrap();
    assert_eq!(Board::<3, 4>::from_fn(huge, |_| None), Err(Error::TooLarge));
    assert_eq!(Geometry::default().cell_at(huge, Point::new(0.4, 0.1)), Some(Pos::new(0, 0)));
    assert!(
        Geometry::default()
            .cell_at(huge, Point::new(1e19, 1e19))
            .is_none_or(|pos| huge.contains(pos))
    );
}

#[test]
fn the_widest_board_pops_whole_from_its_spare_row() {
    let mut board = full::<2, 128>(Layout::Equal);
    board.place(Pos::new(2, 127), 0).unwrap();
    assert_eq!(board.outcome(Pos::new(2, 127)).total(), 257);
    assert_eq!(Geometry::default().shoot(&board, 0.0), Err(Error::Overflowed));
}

#[test]
fn any_number_is_safe() {
    let (geometry, board) = (Geometry::default(), full::<3, 4>(Layout::Equal));
    for (a, b) in WILD.into_iter().flat_map(|a| WILD.map(|b| (a, b))) {
        let is_tame = a.abs() < 1.0;
        assert_eq!(geometry.shoot(&board, a).is_ok(), is_tame);
        assert_eq!(
            geometry.shoot(&board, geometry.angle_towards(a, b)).is_ok(),
            !a.is_nan() && !b.is_nan()
        );
        assert_eq!(
            geometry.cell_at(board.grid(), Point::new(a, b)).is_some(),
            is_tame && b.abs() < 1.0
        );
        assert_eq!(geometry.with_max_angle(a).is_ok(), is_tame);
        assert_eq!(geometry.with_contact(a), Err(Error::OutOfRange));
        assert_eq!(geometry.with_row_height(a), Err(Error::OutOfRange));
        assert_eq!(geometry.with_cannon(a, 2.0).is_ok(), is_tame);
        assert_eq!(geometry.with_cannon(0.0, a), Err(Error::OutOfRange));
    }
}

#[test]
fn no_measures_let_a_shot_start_in_contact_or_stop_inside_a_taken_cell() {
    assert_eq!(Geometry::new().with_cannon(0.0, 1.0), Err(Error::OutOfRange));
    assert_eq!(Geometry::new().with_contact(0.6), Err(Error::OutOfRange));
}

#[test]
fn a_tie_goes_to_the_first_cell() {
    let flight = Geometry::default().shoot(&Board::<12, 8>::new(Layout::Alternating), 0.0).unwrap();
    assert_eq!((flight.cell(), flight.end()), (Pos::new(0, 3), Point::new(4.0, 0.0)));
}

#[test]
fn a_new_row_moves_no_bubble_sideways_and_a_lower_ceiling_brings_the_cannon_nearer() {
    let (geometry, mut board) = (Geometry::default(), Board::<12, 8>::new(Layout::Alternating));
    board.place(Pos::new(0, 7), 9).unwrap();
    board.push_row(|_| Some(1)).unwrap();
    assert_eq!(board.get(Pos::new(1, 7)), Some(9));
    assert_eq!(geometry.centre(board.grid(), Pos::new(1, 7)), Point::new(7.5, 0.875));

    let before = geometry.cannon(board.grid()).y;
    board.lower_ceiling().unwrap();
    assert_eq!((board.grid().rows(), before - geometry.cannon(board.grid()).y), (11, 0.875));
    assert_eq!(Board::from_fn(board.grid(), |pos| board.get(pos)), Ok(board));
}

#[test]
fn a_case_may_take_exactly_the_limit() {
    let case = "2 2 2 1\naa\na\n";
    for (extra, fits) in [(0, true), (1, false)] {
        let file = " ".repeat(MAX_CASE_BYTES - case.len() + extra) + case + case;
        let (mut reader, mut text) = (Reader::new(), file.as_bytes());
        let is_read = loop {
            match reader.read(&mut text, true) {
                Step::Remark(..) => {}
                Step::Fault(Fault::TooLong, _) => break false,
                step => break matches!(step, Step::Case(_)),
            }
        };
        assert_eq!(is_read, fits);
    }
}

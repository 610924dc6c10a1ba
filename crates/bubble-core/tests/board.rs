//! Grids, sets and boards on examples that are small enough to work out on paper.

use bubble_core::{Board, CellSet, Error, Grid, Layout, Pos};

fn pairs(cells: impl IntoIterator<Item = Pos>) -> Vec<(usize, usize)> {
    cells.into_iter().map(|pos| (pos.row, pos.col)).collect()
}

fn set(cells: &[(usize, usize)]) -> CellSet<3, 4> {
    cells.iter().map(|&(row, col)| Pos::new(row, col)).collect()
}

fn board() -> Board<3, 4> {
    "r r . b\n g . b\ng . . .".parse().unwrap()
}

#[test]
fn the_smallest_grid_is_one_row_of_two() {
    assert_eq!(pairs(Grid::new(1, 2, Layout::Equal).unwrap().cells()), [(0, 0), (0, 1)]);
    assert_eq!(Grid::new(1, 1, Layout::Equal), Err(Error::TooSmall));
}

#[test]
fn a_grid_ends_at_its_short_rows_and_above_the_spare_one() {
    let grid = Grid::new(2, 3, Layout::Alternating).unwrap();
    let cells = [(0, 2), (0, 3), (1, 1), (1, 2), (2, 0)].map(|(row, col)| Pos::new(row, col));
    assert_eq!(cells.map(|pos| grid.contains(pos)), [true, false, true, false, false]);
    assert_eq!(Ok(grid.with_spare_row()), Grid::new(3, 3, Layout::Alternating));
}

#[test]
fn neighbours_lean_the_way_of_the_indent() {
    let (grid, middle) = (Grid::new(3, 4, Layout::Alternating).unwrap(), Pos::new(1, 1));
    assert_eq!(pairs(grid.neighbours(middle)), [(0, 1), (0, 2), (1, 0), (1, 2), (2, 1), (2, 2)]);
    assert_eq!(
        pairs(grid.flipped().neighbours(middle)),
        [(0, 0), (0, 1), (1, 0), (1, 2), (2, 0), (2, 1)]
    );
}

#[test]
fn sets_combine_and_say_when_they_change() {
    let (mut a, b) = (set(&[(0, 0), (3, 3)]), set(&[(3, 3), (1, 2)]));
    assert_eq!(pairs(a | b), [(0, 0), (1, 2), (3, 3)]);
    assert_eq!((pairs(a & b), pairs(a - b)), (vec![(3, 3)], vec![(0, 0)]));
    assert_eq!(format!("{b:?}"), "{(1, 2), (3, 3)}");

    let pos = Pos::new(0, 1);
    assert_eq!([a.insert(pos), a.insert(pos), a.contains(pos)], [true, false, true]);
    assert_eq!([a.remove(pos), a.remove(pos), a.contains(pos)], [true, false, false]);
    assert_eq!((a.len(), a.is_empty(), (a - a).is_empty()), (2, false, true));
}

#[test]
fn a_set_leaves_out_what_is_past_its_capacity() {
    assert_eq!(pairs(set(&[(0, 4), (3, 3), (4, 0)])), [(3, 3)]);
}

#[test]
fn a_board_may_not_pass_its_room_either_way() {
    for (rows, cols, fits) in [(3, 4, true), (2, 3, true), (4, 4, false), (3, 5, false)] {
        let grid = Grid::new(rows, cols, Layout::Equal).unwrap();
        assert_eq!(Board::<3, 4>::from_fn(grid, |_| None).is_ok(), fits, "{rows} by {cols}");
    }
}

#[test]
fn a_board_lists_what_it_holds() {
    let mut board = board();
    assert_eq!(pairs(board.bubbles()), [(0, 0), (0, 1), (0, 3), (1, 0), (1, 2), (2, 0)]);
    assert_eq!(board.colours().collect::<Vec<_>>(), b"bgr");
    assert_eq!((board.is_empty(), board.lowest_row()), (false, Some(2)));
    assert_eq!(board.remove(Pos::new(1, 0)), Some(b'g'));
    assert_eq!(pairs(board.floating()), [(2, 0)]);
    board.remove_all(board.bubbles());
    assert_eq!((board.is_empty(), board.lowest_row()), (true, None));
}

#[test]
fn three_pop_and_two_do_not() {
    let (mut board, shot) = (board(), Pos::new(0, 2));
    assert_eq!(board.preview(Pos::new(0, 0), b'r'), Err(Error::Taken));
    assert_eq!(board.preview(shot, b'g').unwrap().total(), 0);

    let outcome = board.preview(shot, b'r').unwrap();
    assert_eq!(outcome.popped, set(&[(0, 0), (0, 1), (0, 2)]));
    assert_eq!((outcome.dropped, outcome.total()), (set(&[(1, 0), (2, 0)]), 5));
    board.apply(&outcome);
    assert_eq!(pairs(board.bubbles()), [(0, 3), (1, 2)]);
    assert_eq!(board.preview(Pos::new(2, 3), b'b').unwrap().total(), 3);
    assert_eq!(board.outcome(Pos::new(0, 3)).total(), 0);
}

#[test]
fn a_flood_asks_which_bubbles_join() {
    let board = board();
    let reached: Vec<_> = board.flood(Pos::new(0, 0), |pos, _| pos.col == 0).collect();
    assert_eq!(reached, [(Pos::new(0, 0), 0), (Pos::new(1, 0), 1), (Pos::new(2, 0), 2)]);
}

#[test]
fn nothing_comes_down_once_the_spare_row_is_taken() {
    let mut board = board();
    board.lower_ceiling().unwrap();
    assert!(board.has_overflowed());
    assert_eq!(board.lower_ceiling(), Err(Error::Overflowed));
    assert_eq!(board.push_row(|_| None), Err(Error::Overflowed));
    assert_eq!(Board::<1, 2>::new(Layout::Equal).lower_ceiling(), Err(Error::TooSmall));
}

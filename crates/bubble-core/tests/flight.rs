//! The field's measures, and flights that can be worked out on paper.

use std::f64::consts::SQRT_2;

use bubble_core::{Board, Geometry, Grid, Layout, Point, Pos};

fn empty() -> Board<12, 8> {
    Board::new(Layout::Alternating)
}

#[track_caller]
fn assert_near(point: Point, x: f64, y: f64) {
    assert!((point.x - x).hypot(point.y - y) < 1e-9, "{point:?} is not at {x}, {y}");
}

#[test]
fn the_cannon_is_mid_field_unless_moved_and_stays_between_the_walls() {
    let (geometry, grid) = (Geometry::new(), empty().grid());
    assert_near(geometry.cannon(grid), 4.0, 10.8125);
    assert_near(geometry.cannon(Grid::new(3, 6, Layout::Equal).unwrap()), 3.25, 2.9375);
    for (shift, x) in [(-1.5, 2.5), (-64.0, 0.5), (64.0, 7.5)] {
        assert_near(geometry.with_cannon(shift, 2.0).unwrap().cannon(grid), x, 11.625);
    }
}

#[test]
fn each_measure_changes_alone() {
    let measures = |of: Geometry| (of.row_height(), of.contact(), of.max_angle());
    let geometry = Geometry::new();
    assert_eq!(measures(geometry), (0.875, 0.82, 84.0));
    assert_eq!(measures(geometry.with_row_height(0.75).unwrap()), (0.75, 0.82, 84.0));
    assert_eq!(measures(geometry.with_contact(1.0).unwrap()), (0.875, 1.0, 84.0));
    assert_eq!(measures(geometry.with_max_angle(10.0).unwrap()), (0.875, 0.82, 10.0));
}

#[test]
fn a_point_has_a_cell_up_to_half_a_bubble_past_the_rows() {
    let cell_at = |x, y| Geometry::new().cell_at(empty().grid(), Point::new(x, y));
    assert_eq!((cell_at(0.0, -0.5), cell_at(0.0, -0.51)), (Some(Pos::new(0, 0)), None));
    assert_eq!((cell_at(8.0, 11.0), cell_at(8.0, 11.01)), (Some(Pos::new(12, 7)), None));
    assert_eq!((cell_at(-0.01, 0.0), cell_at(8.01, 0.0)), (None, None));
    assert_eq!(cell_at(3.1, 0.8), Some(Pos::new(1, 2)));
}

#[test]
fn a_shot_at_45_degrees_turns_at_each_wall() {
    for side in [-1.0, 1.0] {
        let flight = Geometry::new().shoot(&empty(), side * 45.0).unwrap();
        let [first, second] = flight.bounces().collect::<Vec<_>>()[..] else { panic!() };
        assert_near(first, 4.0 + side * 3.5, 7.3125);
        assert_near(second, 4.0 - side * 3.5, 0.3125);
        assert_near(flight.end(), 4.0 - side * 3.1875, 0.0);
        assert!((flight.length() - 10.8125 * SQRT_2).abs() < 1e-9);

        assert_near(flight.point_at(-1.0), 4.0, 10.8125);
        assert_near(flight.point_at(2.0 * SQRT_2), 4.0 + side * 2.0, 8.8125);
        assert_eq!(flight.point_at(99.0), flight.end());
    }
}

#[test]
fn a_shot_stops_at_the_contact_distance() {
    let mut board = empty();
    board.place(Pos::new(0, 3), 0).unwrap();
    let flight = Geometry::new().shoot(&board, 0.0).unwrap();
    assert_near(flight.end(), 4.0, (0.82_f64 * 0.82 - 0.5 * 0.5).sqrt());
    assert_eq!(flight.cell(), Pos::new(1, 3));
}

#[test]
fn a_shot_aimed_at_a_bubble_or_its_mirror_image_stops_short_by_the_contact_distance() {
    let (geometry, mut board) = (Geometry::new(), empty());
    board.place(Pos::new(4, 6), 0).unwrap();
    // The bubble's centre is at x = 6.5, and the shot turns at 0.5 and 7.5.
    for (image_x, bounces) in [(6.5, 0), (8.5, 1), (-5.5, 1), (20.5, 2)] {
        let (right, down) = (image_x - 4.0, 3.5 - 10.8125);
        let flight = geometry.shoot(&board, geometry.angle_towards(right, down)).unwrap();
        assert!((flight.length() + 0.82 - f64::hypot(right, down)).abs() < 1e-9, "{image_x}");
        assert_eq!(flight.bounces().len(), bounces);
    }
}

#[test]
fn of_two_cells_as_near_a_shot_takes_the_first() {
    assert_eq!(Geometry::new().shoot(&empty(), 0.0).unwrap().cell(), Pos::new(0, 3));
}

#[test]
fn a_cell_reached_both_straight_and_off_a_wall_keeps_its_widest_window() {
    let sweep = Geometry::new().sweep(&empty()).unwrap();
    let straight = (1.0_f64 / 10.8125).atan().to_degrees();
    assert!((sweep.get(Pos::new(0, 4)).unwrap().width() - straight).abs() < 2e-6);
}

#[test]
fn of_two_windows_as_wide_a_cell_keeps_the_left_one() {
    let mut board = Board::<12, 7>::new(Layout::Alternating);
    board.place(Pos::new(2, 3), 0).unwrap();
    let hidden = Geometry::new().sweep(&board).unwrap().get(Pos::new(0, 3)).unwrap();
    assert!(hidden.to < 0.0, "{hidden:?}");
}

#[test]
fn a_window_spans_its_cell() {
    let geometry = Geometry::new().with_max_angle(8.0).unwrap();
    let sweep = geometry.sweep(&empty()).unwrap();
    assert!(sweep.iter().map(|(pos, _)| pos).eq((2..6).map(|col| Pos::new(0, col))));

    let edge = (1.0_f64 / 10.8125).atan().to_degrees();
    let window = sweep.get(Pos::new(0, 5)).unwrap();
    assert_near(Point::new(window.to, window.from + window.width()), 8.0, 8.0);
    assert!((window.from - edge).abs() < 1e-6);
    assert!((window.middle() - (edge + 8.0) / 2.0).abs() < 1e-6);
}

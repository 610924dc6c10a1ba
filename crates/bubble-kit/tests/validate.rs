//! Which levels are valid.

use bubble_core::{Pos, Pressure};
use bubble_kit::Level;
use bubble_kit::validate::{Flaw, flaws};
use serde_json::{Value, json};

fn level(rows: &[&str], rules: Value) -> Level {
    let board = [&["8x5 alternating"], rows].concat();
    serde_json::from_str(&json!({"rules": rules, "board": board}).to_string()).unwrap()
}

fn with_stones(rows: &[&str]) -> Level {
    level(rows, json!({"stones": "#"}))
}

fn cells(cells: &[(usize, usize)]) -> Vec<Pos> {
    cells.iter().map(|&(row, col)| Pos::new(row, col)).collect()
}

#[test]
fn a_level_needs_a_bubble_that_can_pop() {
    assert_eq!(flaws(&with_stones(&[])), [Flaw::NoBubble]);
    assert_eq!(flaws(&with_stones(&["# # . . ."])), [Flaw::OnlyStones]);
    assert_eq!(flaws(&with_stones(&["# r . . ."])), []);
    assert_eq!(Flaw::OnlyStones.to_string(), "the level has only stones");
}

#[test]
fn floating_bubbles_are_listed() {
    let found = flaws(&with_stones(&["r . . . .", ". . g #"]));
    assert_eq!(found, [Flaw::Floating(cells(&[(1, 2), (1, 3)]))]);
    assert_eq!(found[0].to_string(), "2 floating bubbles, starting at row 2, column 3");
}

#[test]
fn stones_seal_bubbles_in_only_if_the_stones_cannot_drop() {
    let mut sealed = with_stones(&["r r # g g", "# # . ."]);
    assert_eq!(flaws(&sealed), [Flaw::Sealed(cells(&[(0, 0), (0, 1)]))]);
    assert_eq!(flaws(&with_stones(&["r r # g g", ". # . ."])), []);
    assert_eq!(flaws(&with_stones(&["r r g g g", "# # # #"])), []);

    sealed.rules.pressure = Pressure::NewRow;
    assert_eq!(flaws(&sealed), []);
}

#[test]
fn a_wall_in_the_last_row_seals_too() {
    let board = json!({"rules": {"stones": "#"}, "board": ["2x3 alternating", "# r r", "# #"]});
    let level: Level = serde_json::from_str(&board.to_string()).unwrap();
    assert_eq!(flaws(&level), [Flaw::Sealed(cells(&[(0, 1), (0, 2)]))]);
}

#[test]
fn a_floating_bubble_behind_stones_is_not_sealed_since_it_drops() {
    let level = with_stones(&["# . . . #", "# . . #", "# . r . #", "# . . #", ". # # # ."]);
    assert_eq!(flaws(&level), [Flaw::Floating(cells(&[(2, 2)]))]);
}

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
    assert_eq!(Flaw::OnlyStones.to_string(), "the level has only stones or specials");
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
    assert_eq!(flaws(&with_stones(&["r r g g g", "# # # ."])), []);
    // This wall hangs from the very bubbles that it protects.
    let top_row = cells(&[(0, 0), (0, 1), (0, 2), (0, 3), (0, 4)]);
    assert_eq!(flaws(&with_stones(&["r r g g g", "# # # #"])), [Flaw::Sealed(top_row)]);
    // This one hangs from a bubble that can be reached, so the bubble inside drops with it.
    assert_eq!(flaws(&with_stones(&[". . r . .", ". # # .", ". # g # .", ". # # ."])), []);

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

#[test]
fn a_goal_must_be_unmet_and_within_reach() {
    let check = |rows: &[&str], mut rules: Value| {
        rules["stones"] = "#@".into();
        flaws(&level(rows, rules))
    };
    let row = ["# r r . ."];
    assert_eq!(check(&row, json!({"goal_top_row": 2})), [Flaw::GoalMet]);
    assert_eq!(check(&row, json!({"goal_top_row": 4})), []);
    assert_eq!(check(&row, json!({"goal_top_row": 5})), [Flaw::GoalUnreachable(cells(&[(0, 0)]))]);
    assert_eq!(check(&row, json!({"goal_top_row": 6})), [Flaw::GoalUnreachable(Vec::new())]);
    assert_eq!(check(&row, json!({"goal_collect": "g"})), [Flaw::GoalMet]);
    assert_eq!(check(&row, json!({"goal_collect": "g", "goal_top_row": 3})), []);

    let rescue = json!({"goal_collect": "@"});
    assert_eq!(check(&["# r r . .", ". @ . ."], rescue.clone()), []);
    let found = check(&["# r r . .", "@ . . ."], rescue);
    assert_eq!(found, [Flaw::GoalUnreachable(cells(&[(1, 0)]))]);

    // Sealed bubbles do no harm unless the goal needs them.
    let sealed = ["r r # g g", "# # . ."];
    assert_eq!(check(&sealed, json!({"goal_collect": "g"})), []);
    assert_eq!(check(&sealed, json!({"goal_collect": "r"}))[0].cells().len(), 2);
    assert_eq!(check(&sealed, json!({"goal_top_row": 2})), []);
    assert_eq!(check(&sealed, json!({"goal_top_row": 3}))[0].cells().len(), 3);
}

#[test]
fn random_cells_need_a_palette() {
    let row = ["? ? ? . ."];
    assert_eq!(flaws(&level(&row, json!({"random": "?"}))), [Flaw::NoPalette]);
    assert_eq!(flaws(&level(&["? ? r . ."], json!({"random": "?"}))), []);
    let collect = |colour| json!({"random": "?", "palette": "rg", "goal_collect": colour});
    assert_eq!(flaws(&level(&row, collect("r"))), []);
    assert_eq!(flaws(&level(&row, collect("b"))), [Flaw::GoalMet]);
    assert_eq!(flaws(&level(&row, collect("?"))), [Flaw::GoalMet]);
}

#[test]
fn a_scrolling_level_has_no_pressure_and_shows_a_bubble() {
    let check = |rules: Value| {
        let level = level(&["r r . . ."], rules);
        let written = serde_json::to_string(&level).unwrap();
        assert_eq!(serde_json::from_str::<Level>(&written).unwrap(), level, "{written}");
        flaws(&level)
    };
    assert_eq!(check(json!({"visible_rows": 5})), []);
    assert_eq!(check(json!({"visible_rows": 5, "pressure": "new_row", "pressure_every": 0})), []);
    assert_eq!(check(json!({"visible_rows": 5, "pressure_every": 9})), [Flaw::ScrollsWithPressure]);
    assert_eq!(
        check(json!({"visible_rows": 5, "pressure": "new_row"})),
        [Flaw::ScrollsWithPressure]
    );
    assert_eq!(check(json!({"visible_rows": 4})), [Flaw::BlankScreen]);
}

#[test]
fn a_colour_that_is_never_dealt_must_be_able_to_drop() {
    let rules = json!({"deal": "palette", "palette": "r"});
    assert_eq!(flaws(&level(&["r y r . ."], rules.clone())), [Flaw::NeverDealt(cells(&[(0, 1)]))]);
    // This one can drop, so the level can be won, but it is still likely to be a typing error.
    assert_eq!(
        flaws(&level(&["r r r . .", "y . . ."], rules)),
        [Flaw::OutsidePalette(cells(&[(1, 0)]))]
    );
}

#[test]
fn a_screen_that_goes_blank_only_later_is_a_flaw_too() {
    let rows = ["r r r r r", "r r r r"].repeat(4);
    assert_eq!(
        flaws(&level(&rows, json!({"visible_rows": 4, "scroll_gap": 5}))),
        [Flaw::BlankScreen]
    );
}

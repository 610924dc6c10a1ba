//! Which levels with specials, new rows or a palette are valid.

use bubble_core::Pos;
use bubble_kit::Level;
use bubble_kit::validate::{Flaw, flaws};
use serde_json::{Value, json};

const WALL: &str = "# # # #";

/// The flaws of a level whose `rules` are added to a stone and a table of specials.
fn check(rows: &[&str], rules: Value) -> Vec<Flaw> {
    let mut all = json!({"stones": "#", "specials": {
        "*": {"on": ["touch", "blast"], "blast": 2},
        "+": {"on": ["touch"], "blast": 1},
        "=": {"on": ["blast"], "blast": "row"},
        "X": {"on": ["near"]},
        "S": {"on": ["touch"], "becomes": "#"},
        "R": {"on": ["near"], "becomes": "r"},
        "H": {"on": ["blast"], "becomes": "r"},
        "2": {"on": ["touch"], "becomes": "H"},
        "L": {"matches": "r", "becomes": "L"},
    }});
    rules.as_object().unwrap().iter().for_each(|(key, value)| all[key] = value.clone());
    let json = json!({"rules": all, "board": ([&["8x5 alternating"], rows].concat())});
    flaws(&serde_json::from_str::<Level>(&json.to_string()).unwrap())
}

fn plain(rows: &[&str]) -> Vec<Flaw> {
    check(rows, json!({}))
}

fn top(cols: impl IntoIterator<Item = usize>) -> Vec<Pos> {
    cols.into_iter().map(|col| Pos::new(0, col)).collect()
}

#[test]
fn new_rows_open_a_seal_only_if_a_shot_can_reach_them() {
    let new_rows = json!({"pressure": "new_row", "pressure_every": 5});
    assert_eq!(check(&["r r g g g", WALL], new_rows.clone()), [Flaw::Sealed(top(0..5))]);
    assert_eq!(
        check(&["r r g g g", WALL, ". b b . ."], new_rows.clone()),
        [Flaw::Sealed(top(0..5))]
    );
    assert_eq!(check(&["r r # g g", "# # . ."], new_rows.clone()), []);
    assert_eq!(check(&["# # # # #", "r r . ."], new_rows), []);
}

#[test]
fn a_cell_outside_a_declared_palette_is_a_flaw() {
    let row = ["r B g # *"];
    assert_eq!(plain(&row), []);
    let found = check(&row, json!({"palette": "rgb"}));
    assert_eq!(found, [Flaw::OutsidePalette(top([1]))]);
    assert_eq!(
        found[0].to_string(),
        "1 bubble of a colour that is not in the palette, starting at row 1, column 2"
    );
    assert_eq!(check(&row, json!({"palette": "rgb", "goal_collect": "B"})), []);
    assert_eq!(check(&["g R g . ."], json!({"palette": "gb"})), [Flaw::OutsidePalette(top([1]))]);
}

#[test]
fn a_level_needs_a_colour_unless_it_has_a_goal_and_a_palette() {
    assert_eq!(plain(&["* X # . ."]), [Flaw::OnlyStones]);
    assert_eq!(plain(&["R . . . ."]), []);
    assert_eq!(check(&["X . . . ."], json!({"goal_collect": "X"})), [Flaw::OnlyStones]);
    assert_eq!(
        check(&["X . . . ."], json!({"goal_collect": "X", "deal": "palette", "palette": "r"})),
        []
    );
}

#[test]
fn a_special_that_breaks_opens_a_wall() {
    assert_eq!(plain(&["r r g g g", "# X # #"]), []);
    assert_eq!(plain(&["r r g g g", "# R # #"]), []);
    for unbroken in ["# S # #", "# = # #"] {
        assert_eq!(plain(&["r r g g g", unbroken]), [Flaw::Sealed(top(0..5))]);
    }
}

#[test]
fn a_blast_reaches_through_stones_as_far_as_its_radius() {
    assert_eq!(plain(&["r r g g g", WALL, ". . + . ."]), [Flaw::Sealed(top(0..5))]);
    assert_eq!(plain(&["r r g g g", WALL, ". . * . ."]), [Flaw::Sealed(top([0, 4]))]);
    assert_eq!(plain(&["r r = g g", WALL, ". . * . ."]), []);

    let shot = |steps| json!({"specials": {"!": {"blast": steps, "chance": 5}}});
    assert_eq!(check(&["r r g g g", WALL], shot(1)), [Flaw::Sealed(top(0..5))]);
    assert_eq!(check(&["r r g g g", WALL], shot(2)), []);
}

#[test]
fn a_cover_must_come_off_or_drop() {
    for row in ["g H . . .", "g 2 . . .", "g L . . .", "g H . + ."] {
        assert_eq!(plain(&[row]), [Flaw::NeverUncovered(top([1]))], "{row}");
    }
    assert_eq!(plain(&["g 2 + . ."]), []);
    assert_eq!(plain(&["g g . . .", "H . . ."]), []);
}

#[test]
fn a_wildcard_shot_pops_a_colour_that_is_never_dealt() {
    let rules = |chance| json!({"deal": "palette", "palette": "r", "goal_collect": "y", "specials": {"W": {"matches": "any", "chance": chance}}});
    assert_eq!(check(&["r y y . ."], rules(0)), [Flaw::GoalUnreachable(top(1..3))]);
    assert_eq!(check(&["r y y . ."], rules(5)), []);
}

#[test]
fn a_goal_counts_specials_and_the_colours_that_they_hide() {
    let collect = |row, colour| check(&[row], json!({"goal_collect": colour}));
    assert_eq!(collect("R g g . .", "r"), []);
    assert_eq!(collect("H g g . .", "r"), [Flaw::GoalUnreachable(top([0]))]);
    assert_eq!(collect("2 g g . .", "2"), []);
    assert_eq!(collect("X g g . .", "*"), [Flaw::GoalMet]);
    assert_eq!(check(&["S X g g g"], json!({"goal_top_row": 4})), []);
    assert_eq!(
        check(&["S X g g g"], json!({"goal_top_row": 5})),
        [Flaw::GoalUnreachable(top([0]))]
    );
}

#[test]
fn a_special_has_one_role_and_no_random_colour() {
    assert_eq!(check(&["g g . . ."], json!({"stones": "#*"})), [Flaw::BadSpecial(b'*')]);
    assert_eq!(check(&["g g . . ."], json!({"random": "X"})), [Flaw::BadSpecial(b'X')]);
    assert_eq!(check(&["g g . . ."], json!({"random": "r"})), [Flaw::BadSpecial(b'H')]);
}

#[test]
fn a_blast_frees_the_same_covers_as_in_a_game() {
    for header in ["9x7 alternating", "9x7 alternating flipped", "9x7 equal", "9x7 equal flipped"] {
        for steps in 1..=8 {
            let specials = json!({"*": {"on": ["touch"], "blast": steps}, "H": {"on": ["blast"], "becomes": "r"}});
            let json = json!({"rules": {"specials": specials, "stones": "#", "goal_collect": "H"}, "board": [header]});
            let empty: Level = serde_json::from_str(&json.to_string()).unwrap();
            for bomb in (0..6).map(|col| Pos::new(3, col)) {
                // Only the top row has covers, so none can drop.
                let cell = |pos: Pos| match pos.row {
                    0 => Some(b'H'),
                    1 | 2 => Some(b'#'),
                    _ => (pos == bomb).then_some(b'*'),
                };
                let level = empty.with_board(empty.grid(), cell).unwrap();
                let (mut board, shot) = (level.board(), Pos::new(4, bomb.col));
                board.place(shot, b'r').unwrap();
                let freed = level.rules.outcome(&board, shot).triggered;
                let mut left = top(0..level.grid().row_len(0));
                left.retain(|&pos| !freed.contains(pos));
                assert_eq!(
                    flaws(&level).first().map_or(&[][..], Flaw::cells),
                    left,
                    "{steps}: {level}"
                );
            }
        }
    }
}

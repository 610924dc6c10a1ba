use std::collections::BTreeSet;

use serde_json::json;

use crate::*;

fn aim(options: &[&str]) -> Run {
    run(&[&["aim", "testdata/levels.txt", "--json"], options].concat(), "")
}

#[test]
fn each_cell_is_listed_once_best_first_and_its_angle_lands_there() {
    let shots = aim(&["--case", "2"]).objects();
    let cells: BTreeSet<String> = shots.iter().map(|shot| shot["cell"].to_string()).collect();
    assert!(cells.len() == shots.len() && cells.len() > 12);

    let number = |value: &Value| value.as_f64().unwrap();
    let rank = |shot: &Value| {
        (
            number(&shot["popped"]) + number(&shot["dropped"]),
            number(&shot["window"][1]) - number(&shot["window"][0]),
        )
    };
    // Each edge was rounded inwards, by up to 0.01.
    assert!(shots.is_sorted_by(|a, b| rank(a) >= (rank(b).0, rank(b).1 - 0.02)));
    assert_eq!(
        [&shots[0]["bubble"], &shots[0]["popped"], &shots[0]["dropped"]],
        [&json!("1"), &json!(3), &json!(8)]
    );

    for mut shot in shots {
        shot.as_object_mut().unwrap().remove("window");
        assert_eq!(aim(&["--case", "2", "--angle", &shot["angle"].to_string()]).objects(), [shot]);
    }
}

#[test]
fn a_full_contest_board_is_hit_in_its_spare_row() {
    let done = run(&["aim", "--angle", "0", "--bubble", "b", "--json"], "3 3 1 1\nAAA\nBA\nBBB\n");
    let shot = json!({"case": 1, "bubble": "B", "cell": [4, 1], "angle": 0.0, "bounces": 0, "popped": 5, "dropped": 0});
    assert_eq!(done.objects(), [shot]);
}

#[test]
fn text_draws_the_best_shot() {
    let out = run(&["aim", "testdata/levels.txt", "--case", "2"], "").out;
    assert!(
        ["3 popped + 8 dropped = 11", "[1]", " : ", "^ cannon", "window"]
            .iter()
            .all(|part| out.contains(part)),
        "{out}"
    );
}

#[test]
fn wrong_options_are_exit_2() {
    for angle in ["NaN", "inf", "84.1", "-90", "up"] {
        aim(&["--angle", angle]).assert_fails(2, "-84 to 84");
    }
    aim(&["--bubble", "E"]).assert_fails(2, "a colour is");
    aim(&["--bubble", "a"]).assert_fails(2, "0 to 7");
    aim(&["--case", "3"]).assert_fails(2, "has 2 levels");
}

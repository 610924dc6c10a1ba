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
    aim(&["--bubble", "E"]).assert_fails(2, "not a colour");
    aim(&["--bubble", "a"]).assert_fails(2, "0 to 7");
    aim(&["--case", "3"]).assert_fails(2, "has 2 levels");
}

#[test]
fn a_windows_edges_land_in_its_cell() {
    for shot in aim(&[]).objects() {
        for edge in shot["window"].as_array().unwrap() {
            let options = ["--case", &shot["case"].to_string(), "--angle", &edge.to_string()];
            assert_eq!(aim(&options).objects()[0]["cell"], shot["cell"], "{shot}");
        }
    }
}

#[test]
fn narrow_windows_are_marked_or_left_out() {
    let boards = run(&["gen", "--shape", "game", "--size", "12x8"], "").out;
    let aim = |options: &[&str]| run(&[&["aim", "--json"], options].concat(), &boards);
    let table = |options: &[&str]| run(&[&["aim"], options].concat(), &boards).out;
    let is_narrow = |shot: &Value| {
        shot["window"][1].as_f64().unwrap() - shot["window"][0].as_f64().unwrap() < 1.0
    };
    let (narrow, wide): (Vec<Value>, Vec<Value>) =
        aim(&[]).objects().into_iter().partition(is_narrow);
    assert!(!narrow.is_empty());
    assert_eq!(table(&[]).matches("(narrow").count(), narrow.len());
    assert_eq!(aim(&["--min-window", "1"]).objects(), wide);
    assert!(table(&["--min-window", "170"]).contains("no cell has a window of 170 degrees"));
    aim(&["--min-window", "-1"]).assert_fails(2, "0 to 180");
}

#[test]
fn its_own_shot_is_not_already_floating() {
    let out = run(&["aim"], "- - - - - - - -\n - - 1 1 - - -\n").out;
    assert!(out.contains("3 popped + 0 dropped = 3 (2 already floating)"), "{out}");
}

#[test]
fn svg_has_a_path_for_each_level() {
    let out = run(&["aim", "testdata/levels.txt", "--format", "svg"], "").out;
    let svg = roxmltree::Document::parse(&out).unwrap();
    assert_eq!(svg.descendants().filter(|node| node.has_tag_name("polyline")).count(), 2);
}

#[test]
fn a_scrolling_field_is_shot_at_from_the_bottom_of_the_screen() {
    let rows = "r r g g\nb . y\nb . . y\ng . r\n";
    let shots = |header: &str, flags: &[&str]| {
        run(&[&["aim", "--json"], flags].concat(), format!("{header} alternating\n{rows}"))
            .objects()
    };
    let scrolling = shots("40x4", &["--visible-rows", "5", "--scroll-gap", "3"]);
    assert_eq!(scrolling, shots("7x4", &[]));
    assert_ne!(scrolling, shots("40x4", &[]));
}

#[test]
fn the_shot_that_meets_the_goal_comes_first() {
    let level = "8x8 alternating\nr r r r . . g g\n. . . . . . @\n";
    let best = |flags: &[&str]| {
        let shots = run(&[&["aim", "--json", "--stone", "@"], flags].concat(), level).objects();
        (shots[0]["bubble"].clone(), shots[0]["goal_left"].clone())
    };
    assert_eq!(best(&[]), (json!("r"), Value::Null));
    assert_eq!(best(&["--goal-collect", "@"]), (json!("g"), json!(0)));
    assert_eq!(best(&["--goal-top-row", "7"]), (json!("r"), json!(1)));
}

#[test]
fn random_cells_get_their_colours_from_the_seed() {
    let level = "8x8 alternating\n? ? ? ? ? ? ? ?\n";
    let aim = |flags: &[&str]| run(&[&["aim", "--json", "--random", "?"], flags].concat(), level);
    let shots = |seed| aim(&["--palette", "r,g,b", "--seed", seed]).objects();
    assert!(shots("1").iter().all(|shot| "rgb".contains(shot["bubble"].as_str().unwrap())));
    assert_ne!(shots("1"), shots("2"));
    aim(&[]).assert_fails(2, "no colour in its palette");
}

#[test]
fn scrolling_and_pressure_exclude_each_other() {
    let done = run(&["aim", "--visible-rows", "8", "--ceiling-every", "5"], "");
    done.assert_fails(2, "a scrolling level has no pressure");
}

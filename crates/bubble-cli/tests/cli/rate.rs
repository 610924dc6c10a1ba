use bubble_core::{Board, Game, Rules, Status};
use serde_json::json;

use crate::*;

const LEVELS: &str = "testdata/levels.txt";

fn rate(args: &[&str]) -> Run {
    run(&[&["rate", LEVELS, "--json", "--games", "20"], args].concat(), "")
}

#[test]
fn every_reported_shot_replays() {
    let file = std::fs::read_to_string(root().join(LEVELS)).unwrap();
    let objects = rate(&["--ceiling-every", "3", "--aim-error", "1.5"]).objects();
    assert_eq!(objects.len(), file.split("\n\n").count());
    for (text, object) in file.split("\n\n").zip(objects) {
        let level: Board<12, 8> = text.parse().unwrap();
        assert_eq!(object["bubbles"], level.iter().count());
        assert_eq!(object["colours"], level.colours().count());
        for (key, length) in [("shots", "par"), ("typical", "median")] {
            let mut rules = Rules::default();
            rules.pressure_every = 3;
            let mut game = Game::new(level.clone(), rules, 0);
            for shot in object[key].as_array().unwrap() {
                game.load(shot["bubble"].as_str().unwrap().as_bytes()[0]).unwrap();
                let cell = game.fire(shot["angle"].as_f64().unwrap()).unwrap().landed().pos;
                assert_eq!(shot["cell"], json!([cell.row + 1, cell.col + 1]));
            }
            assert_eq!((game.status(), &json!(game.shots())), (Status::Won, &object[length]));
        }
    }
}

#[test]
fn a_rating_depends_on_its_options_but_not_on_threads_or_other_levels() {
    let one = rate(&["--threads", "1"]);
    assert_eq!(one, rate(&["--threads", "5"]));
    assert_eq!(rate(&["--case", "2"]).objects(), one.objects()[1..2]);
    for other in
        [["--seed", "2"], ["--aim-error", "3"], ["--min-window", "4"], ["--ceiling-every", "1"]]
    {
        assert_ne!(one.out, rate(&other).out, "{other:?}");
    }
}

#[test]
fn what_was_not_found_is_null() {
    let lost = "2 4 1 1\nabcd\nfgh\n";
    let expected = json!({"case": 1, "bubbles": 7, "colours": 7, "par": null, "shots": null,
        "games": 100, "won": 0, "unfinished": 0, "median": null, "good": null, "typical": null});
    assert_eq!(run(&["rate", "--json"], lost).objects(), [expected]);
    let table = run(&["rate"], lost);
    assert_eq!(table.words(), "case bubbles colours par won median good 1 7 7 - 0% - -");
    assert_eq!((table.code, table.err.as_str()), (0, ""));
    assert!(run(&["rate", "--games", "0"], FIRST).words().ends_with("1 3 1 1 - - -"));
}

#[test]
fn a_board_that_is_too_large_is_named_and_the_rest_are_rated() {
    let large = run(&["gen", "--size", "100x100", "--cases", "1"], "").out;
    let rated = run(&["rate", "--json"], large + FIRST);
    assert!(rated.code == 0 && rated.err.contains("case 1: too large"), "{rated:?}");
    let seen = rated.objects().into_iter().map(|it| json!([it["par"], it["games"]]));
    assert!(seen.eq([json!([null, 0]), json!([1, 100])]));
}

#[test]
fn the_pictures_show_each_shot_and_the_ceiling() {
    let drawn =
        run(&["rate", LEVELS, "--case", "1", "--games", "0", "--ceiling-every", "3"], "").out;
    let titles = drawn.lines().filter(|line| line.starts_with("Level 1, shot "));
    assert_eq!((titles.count(), drawn.matches("The ceiling drops").count()), (4, 1), "{drawn}");
}

#[test]
fn a_fault_or_a_wrong_option_is_refused() {
    let damaged = run(&["rate", "--json"], FIRST.to_owned() + "2 2 1 1\naaa\na\n");
    assert_eq!((damaged.code, damaged.objects().len()), (1, 1));
    rate(&["--aim-error", "-1"]).assert_fails(2, "from 0 to 90");
    rate(&["--aim-error", "NaN"]).assert_fails(2, "from 0 to 90");
    rate(&["--effort", "0"]).assert_fails(2, "1 or more");
    rate(&["--case", "99"]).assert_fails(2, "no level 99");
}

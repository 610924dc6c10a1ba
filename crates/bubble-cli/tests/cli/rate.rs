use bubble_core::{Board, Game, Pressure, Rules, Status};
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
    for other in [
        ["--seed", "2"],
        ["--aim-error", "3"],
        ["--min-window", "4"],
        ["--ceiling-every", "1"],
        ["--bot", "casual"],
        ["--win-rate", "30"],
        ["--min-group", "4"],
        ["--stone", "1"],
        ["--shot-limit", "5"],
        ["--new-row-every", "4"],
    ] {
        assert_ne!(one.out, rate(&other).out, "{other:?}");
    }
}

#[test]
fn what_was_not_found_is_null() {
    let lost = "2 4 1 1\nabcd\nfgh\n";
    let expected = json!({"case": 1, "bubbles": 7, "colours": 7, "par": null, "shots": null,
        "games": 100, "won": 0, "won_interval": [0.0, 3.7], "unfinished": 0, "median": null, "good": null, "typical": null,
        "name": null, "keys": {}, "wins": [], "limit": null});
    assert_eq!(run(&["rate", "--json"], lost).objects(), [expected]);
    let table = run(&["rate"], lost);
    let row = "1 7 7 - 0% 0-4% - - - (no par: no way to win was found; no limit: wins fewer than --win-rate 80%)";
    assert!(table.words().contains(row), "{}", table.out);
    assert_eq!((table.code, table.err.as_str()), (0, ""));
    assert!(run(&["rate", "--games", "0"], FIRST).words().contains("1 3 1 1 - - - - -"));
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
    let drawn = run(
        &["rate", LEVELS, "--case", "1", "--shots", "--games", "0", "--ceiling-every", "3"],
        "",
    )
    .out;
    let titles = drawn.lines().filter(|line| line.starts_with("Level 1, shot "));
    assert_eq!((titles.count(), drawn.matches("The ceiling drops").count()), (4, 1), "{drawn}");
}

#[test]
fn a_fault_or_a_wrong_option_is_refused() {
    let damaged = run(&["rate", "--json"], FIRST.to_owned() + "2 2 1 1\naaa\na\n");
    assert_eq!((damaged.code, damaged.objects().len()), (1, 1));
    rate(&["--aim-error", "-1"]).assert_fails(2, "from 0 to 90");
    rate(&["--aim-error", "NaN"]).assert_fails(2, "from 0 to 90");
    rate(&["--win-rate", "0.8"]).assert_fails(2, "from 1 to 100");
    rate(&["--bot", "novice"]).assert_fails(2, "expert, casual");
    rate(&["--effort", "0"]).assert_fails(2, "1 or more");
    rate(&["--case", "99"]).assert_fails(2, "no level 99");
}

const PACK: &str = r##"{"version": 1, "levels": [
    {"name": "Behind", "rules": {"stones": "#"}, "board": ["6x4 alternating", "r r g g", " # # #"], "id": 1},
    {"name": "Rising", "rules": {"pressure": "new_row", "pressure_every": 3, "may_swap": true, "redeal": true},
     "board": ["9x4 equal", "r r g b", " g b b r"]},
    {"name": "Two\u001b[2J", "board": ["6x4 alternating", "r r g g"]},
    {"name": "Walled", "rules": {"stones": "#"}, "board": ["6x4 alternating", "r r r #", " # # #"]}
]}"##;

#[test]
fn a_pack_is_rated_under_each_levels_rules_and_sorted() {
    let table = run(&["rate", "--sort", "--games", "20"], PACK);
    table.assert_fails(0, "warning: level 1 (Behind): 4 bubbles sealed");
    table.assert_fails(0, "warning: level 4 (Walled): 3 bubbles sealed");
    let rows: Vec<_> = table.out.lines().skip(3).take(4).collect();
    assert!(rows.iter().map(|row| row[..5].trim()).eq(["3", "2", "1", "4"]), "{}", table.out);
    assert!(rows[0].ends_with(r"Two\u{1b}[2J"));
    assert!(
        rows[1].contains("Rising  [may_swap true, ") && rows[1].ends_with("depend on the deal)")
    );
    assert!(rows[3].contains(" 0% ") && rows[3].contains("stones"));
}

#[test]
fn a_typical_game_with_new_rows_replays_from_its_seed() {
    let object = &run(&["rate", "--json", "--case", "2"], PACK).objects()[0];
    assert_eq!((&object["name"], &object["par"]), (&json!("Rising"), &json!(null)));
    let mut rules = Rules::default();
    (rules.pressure, rules.pressure_every) = (Pressure::NewRow, 3);
    (rules.may_swap, rules.redeal) = (true, true);
    let board: Board<9, 4> = "9x4 equal\nr r g b\n g b b r".parse().unwrap();
    let mut game = Game::new(board, rules, object["typical_seed"].as_u64().unwrap());
    for shot in object["typical"].as_array().unwrap() {
        if shot["bubble"] != json!(game.loaded().map(char::from)) {
            game.swap().unwrap();
        }
        game.fire(shot["angle"].as_f64().unwrap()).unwrap();
    }
    assert!(game.status() == Status::Won && game.shots() > 3);
}

#[test]
fn the_limit_lets_the_bot_win_its_share_and_one_shot_fewer_does_not() {
    let first = |args: &[&str]| rate(&[&["--case", "1", "--win-rate", "70"], args].concat());
    let free = &first(&[]).objects()[0];
    let games = free["wins"].as_array().unwrap().iter().map(|win| win[1].as_u64().unwrap());
    assert_eq!(free["won"], games.sum::<u64>());
    let limit = free["limit"].as_u64().unwrap();
    let won =
        |shots: u64| first(&["--shot-limit", &shots.to_string()]).objects()[0]["won"].as_u64();
    assert!(won(limit) >= Some(14) && won(limit - 1) < Some(14));
}

#[test]
fn the_chart_rises_to_the_share_won_and_marks_the_limit() {
    let drawn = run(&["rate", "--case", "1", "--win-rate", "100"], "4x4 equal\nr r . .").out;
    let bar = format!(
        "shots  games won within that many shots\n    1  100% {} <- limit\n\n",
        "#".repeat(50)
    );
    assert!(drawn.contains(&bar), "{drawn}");
}

#[test]
fn a_boards_text_is_rated_on_its_own_field() {
    let object = &run(&["rate", "--json"], "2x8 alternating\n0 1 2 3 4 5 6 7\n 2 3 4 5 6 7 0\n")
        .objects()[0];
    assert_eq!((&object["won"], &object["par"]), (&json!(0), &json!(null)));
}

#[test]
fn the_heading_names_the_bot_and_the_rules_that_all_levels_share() {
    let table = run(&["rate", "--bot", "casual", "--games", "3", "--shot-limit", "7"], PACK).out;
    let heading =
        "Bot: casual, 3 games per level, seed 1\nRules: each level's own, all with shot_limit 7\n";
    assert!(table.starts_with(heading), "{table}");
    assert_eq!(table.matches("shot_limit").count(), 1);
}

#[test]
fn a_levels_own_keys_stay_exact_and_on_one_line() {
    let pack = "{\"version\": 1, \"levels\": [{\"id\": 12345678901234567890123, \"tags\": [\r\n  \"a  b\",\n  2\n], \"board\": [\"4x4 equal\", \"r r . .\"]}]}";
    let out = run(&["rate", "--json"], pack).out;
    assert!(out.contains(r#""keys":{"id":12345678901234567890123,"tags":["a  b",2]}"#), "{out}");
}

#[test]
fn min_won_and_max_won_name_each_level_outside_the_range() {
    let check = |flags: &[&str]| {
        let checked = run(&[&["rate", "--games", "10", "--json"], flags].concat(), PACK);
        let named = checked.err.lines().filter_map(|line| line.strip_prefix("error: level "));
        (checked.code, named.map(|line| &line[..1]).collect::<String>())
    };
    assert_eq!(check(&["--min-won", "0", "--max-won", "100"]), (1, "14".into()));
    assert_eq!(check(&["--min-won", "0", "--case", "2-3"]), (0, "".into()));
    assert_eq!(check(&["--min-won", "100", "--case", "3"]), (0, "".into()));
    assert_eq!(check(&["--min-won", "1%"]), (1, "14".into()));
    assert_eq!(check(&["--max-won", "99", "--case", "3-4"]), (1, "34".into()));
    rate(&["--min-won", "60", "--max-won", "50"]).assert_fails(2, "no level could pass");
    rate(&["--min-won", "0.6"]).assert_fails(2, "a percentage");

    let large = run(&["gen", "--size", "100x100", "--cases", "1"], "").out;
    let unrated = run(&["rate", "--max-won", "100"], large);
    assert!(unrated.code == 1 && unrated.err.contains("case 1 has no rating"), "{unrated:?}");
    run(&["rate", "--min-won", "50"], "").assert_fails(1, "no level");
}

#[test]
fn the_sheet_is_written_even_if_a_level_is_outside_the_range() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sheet.svg");
    let args = ["rate", "--games", "5", "--min-won", "50", "--output", path.to_str().unwrap()];
    assert_eq!(run(&args, PACK.replace("Behind", "<b>&")).code, 1);
    let svg = std::fs::read_to_string(&path).unwrap();
    assert!(
        svg.contains("1. &lt;b&gt;&amp;") && svg.contains("4. Walled") && !svg.contains('\u{1b}')
    );

    assert_eq!(run(&args, &PACK[..200]).code, 1);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), svg);
    rate(&["--output", "ratings.json"]).assert_fails(2, "must end in .svg");
}

#[test]
fn a_level_with_nothing_to_pop_has_no_rating() {
    for (board, flags) in
        [("4x4 equal\n. . . .", &[][..]), ("4x4 equal\n# # . .", &["--stone", "#"])]
    {
        let rated = run(&[&["rate", "--json"], flags].concat(), board);
        assert!(rated.err.starts_with("warning: level 1: the level has "), "{rated:?}");
        let object = &rated.objects()[0];
        assert_eq!(json!([object["par"], object["games"], object["won"]]), json!([null, 0, 0]));
    }
}

#[test]
fn stones_are_not_bubbles_and_random_cells_and_covers_have_colours() {
    let counts = |rules: &str, row: &str| {
        let level = format!(r#"{{"rules": {rules}, "board": ["6x4 equal", "{row}"]}}"#);
        let pack = format!(r#"{{"version": 1, "levels": [{level}]}}"#);
        let object = &run(&["rate", "--json", "--games", "0"], pack).objects()[0];
        json!([object["bubbles"], object["colours"]])
    };
    assert_eq!(counts(r#"{"random": "?", "palette": "rgb"}"#, "? ? ? ?"), json!([4, 3]));
    assert_eq!(counts(r#"{"stones": "@", "palette": "rgb"}"#, "r r @ ."), json!([2, 1]));
    let specials = r#"{"specials": {"*": {"on": ["touch"], "blast": 1}, "G": {"on": ["near"], "becomes": "g"}}}"#;
    assert_eq!(counts(specials, "r r G *"), json!([3, 2]));
}

#[test]
fn the_heading_lists_only_the_cells_of_the_specials() {
    let table = run(&["rate", "testdata/specials.json", "--games", "0"], "").out;
    assert!(table.contains(r#"specials "!*=GRW""#), "{table}");
}

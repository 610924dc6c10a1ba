//! `design --like` and `--flipped`.

use std::collections::BTreeSet;

use serde_json::json;

use crate::*;

fn design(flags: &str, model: &Value) -> Run {
    let args: Vec<&str> = ["design"].into_iter().chain(flags.split(' ')).collect();
    run(&args, json!({"version": 1, "levels": model}).to_string())
}

fn levels(made: &Run) -> Vec<Value> {
    assert_eq!(made.code, 0, "{made:?}");
    serde_json::from_str::<Value>(&made.out).unwrap()["levels"].as_array().unwrap().clone()
}

fn cells(level: &Value) -> String {
    let rows = level["board"].as_array().unwrap()[1..].iter();
    let cells: BTreeSet<char> = rows.flat_map(|row| row.as_str().unwrap().chars()).collect();
    cells.into_iter().filter(|cell| !". ".contains(*cell)).collect()
}

fn model() -> Value {
    json!([
        {"board": ["12x8 alternating", "p p y y . . . ."]},
        {"rules": {"may_swap": true, "stones": "#", "shot_limit": 12}, "id": 2,
         "board": ["10x7 equal flipped", "r r g g b b ."]},
    ])
}

#[test]
fn a_flipped_pack_is_valid_in_both_layouts() {
    for layout in ["alternating", "equal"] {
        let flags = format!("--bot casual --levels 2 --median 6 --flipped --layout {layout}");
        let made = design(&flags, &Value::Null);
        let header = format!("12x8 {layout} flipped");
        assert!(levels(&made).iter().all(|level| level["board"][0] == header), "{made:?}");
        assert_eq!(run(&["validate"], &made.out).code, 0);
    }
}

#[test]
fn new_levels_have_the_field_colours_and_rules_of_the_last_level() {
    for level in levels(&design("--like - --bot casual --levels 2", &model())) {
        assert_eq!(level["board"][0], "10x7 equal flipped");
        assert_eq!((&level["rules"], cells(&level).as_str()), (&model()[1]["rules"], "#bgr"));
        assert_eq!(level.get("id"), None);
    }
}

#[test]
fn flags_override_the_model() {
    let flags =
        "--like - --bot casual --levels 1 --median 14 --size 12x9 --colours 5 --shot-limit 0";
    let level = &levels(&design(flags, &model()))[0];
    assert_eq!(level["board"][0], "12x9 equal flipped");
    assert_eq!(level["rules"], json!({"may_swap": true, "stones": "#"}));
    assert_eq!(cells(level), "#bgpry");
    design("--like - --colours 6", &model()).assert_fails(2, "the palette has 5 colours");
    design("--like -", &json!([])).assert_fails(2, "has no level to design like");
}

#[test]
fn a_tuned_model_passes_on_its_target_in_place_of_its_limit() {
    let mut model = model();
    model[1]["tuning"] = json!({"bot": "casual", "win_rate": 85});
    let level = &levels(&design("--like - --levels 1 --median 13", &model))[0];
    assert_eq!(level["tuning"], model[1]["tuning"]);
    assert!(level["rules"]["shot_limit"].as_u64().unwrap() > 13, "{level}");
    let level = &levels(&design("--like - --levels 1 --median 5 --shot-limit 12", &model))[0];
    assert_eq!((level.get("tuning"), &level["rules"]["shot_limit"]), (None, &json!(12)));
}

#[test]
fn no_name_or_outline_of_the_model_is_repeated() {
    let flags = "--bot casual --levels 3 --median 5 --colours 3";
    let first = levels(&design(flags, &Value::Null));
    let second = levels(&design(&format!("{flags} --like -"), &json!(first)));
    for key in ["name", "board"] {
        let shape = |level: &Value| level[key].to_string().replace(char::is_numeric, "o");
        let shapes: BTreeSet<String> = first.iter().chain(&second).map(shape).collect();
        assert_eq!(shapes.len(), 6, "{shapes:?}");
    }
}

/// Designs levels like a game of one file, exports them, and returns the pack and the new files' text.
fn design_and_export(keys: &str, level: &str, flags: &str) -> (Vec<Value>, Vec<String>) {
    let (folder, game) = scratch("bubble.toml");
    let tokens = r##"tokens = { 0 = ".", 1 = "r", 2 = "g", 3 = "b", 4 = "y", 5 = "p", 8 = "I" }"##;
    let toml = format!(
        "version = 1\nfiles = \"{{number}}.txt\"\nwidth = 7\nlayout = \"equal\"\n{tokens}\ntext.separator = \"\"\n{keys}"
    );
    std::fs::write(&game, toml).unwrap();
    std::fs::write(folder.path().join("1.txt"), level).unwrap();
    let args = ["design", "--like", &game, "--bot", "casual", "--levels", "2"];
    let made = run(&args.into_iter().chain(flags.split(' ')).collect::<Vec<_>>(), "");
    let (levels, output) = (levels(&made), folder.path().join("new"));
    let exported =
        run(&["export", "-", "--like", &game, "--output", output.to_str().unwrap()], &made.out);
    assert_eq!(exported.code, 0, "{exported:#?}");
    let read = |number| std::fs::read_to_string(output.join(format!("{number}.txt"))).unwrap();
    (levels, (2..4).map(read).collect())
}

#[test]
fn levels_like_a_game_file_get_their_own_limits_and_colour_counts() {
    let keys = r#"rows = 11
        flipped = true
        text.before = ["{colours} colours, {shot_limit} shots"]
        rules = { palette = "rgbyp", deal = "palette" }"#;
    let (levels, files) = design_and_export(keys, "2 colours, 3 shots\n1122\n", "--median 12-26");
    for (level, file) in levels.iter().zip(&files) {
        assert_eq!(
            (&level["board"][0], &level["tuning"]["win_rate"]),
            (&json!("11x7 equal flipped"), &json!(80))
        );
        let heading =
            format!("{} colours, {} shots\n", cells(level).len(), level["rules"]["shot_limit"]);
        assert!(file.starts_with(&heading), "{heading} in {file}");
    }
    assert!(levels.iter().any(|level| cells(level).len() > 3), "{levels:?}");
}

#[test]
fn levels_like_a_game_file_have_only_what_its_files_can_hold() {
    let keys = r#"tuning.win_rate = 70
        [rules.specials]
        I = { on = ["near"], becomes = "R" }
        R = { on = ["near"], becomes = "r" }"#;
    let (levels, files) = design_and_export(keys, "1122\n", "--median 14-20");
    assert!(files.iter().all(|file| file.contains('8')), "{files:?}");
    assert!(levels.iter().all(|level| level["rules"].get("shot_limit").is_none()), "{levels:?}");
}

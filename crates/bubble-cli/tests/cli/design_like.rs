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

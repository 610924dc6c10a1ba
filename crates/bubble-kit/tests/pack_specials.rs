//! The rules `specials` and `max_angle` in a pack.

use bubble_core::{Blast, Matches, Special};
use bubble_kit::Level;
use serde_json::{Value, json};

fn level(rules: &str) -> serde_json::Result<Level> {
    serde_json::from_str(&format!(r#"{{"rules": {rules}, "board": ["4x2 equal", "r g"]}}"#))
}

#[test]
fn every_key_is_read_and_written_back() {
    let rules = json!({
        "max_angle": 77.5,
        "specials": {
            "*": {"on": ["touch", "blast"], "blast": 1},
            "=": {"blast": "row", "chance": 5},
            "C": {"blast": "colour", "matches": "any"},
            "\\x07": {"on": ["near"], "blast": "shot", "matches": "g", "becomes": "\\x2e"},
            "B": {"matches": "B"},
            "_": {},
        },
    });
    let level = level(&rules.to_string()).unwrap();
    let expected = Special {
        matches: Matches::Colour(b'g'),
        on_near: true,
        blast: Blast::Shot,
        becomes: Some(b'.'),
        ..Special::default()
    };
    assert_eq!(level.rules.specials.get(7), Some(expected));
    assert_eq!(level.rules.geometry.max_angle(), 77.5);
    assert_eq!(serde_json::to_value(&level).unwrap()["rules"], rules);
}

#[test]
fn defaults_may_be_written_out_and_whole_numbers_as_floats() {
    let written = r#"{"max_angle": 84.0, "specials": {"*":
        {"matches": null, "on": [], "blast": 2.0, "becomes": ".", "chance": 0}}}"#;
    let rules = &serde_json::to_value(level(written).unwrap()).unwrap()["rules"];
    assert_eq!(rules, &json!({"specials": {"*": {"blast": 2}}}));
}

#[test]
fn a_mistake_is_named() {
    let too_many: Value = ('A'..='Y').map(|cell| (cell, json!({}))).collect();
    for (specials, words) in [
        (r#""*""#, "`specials` must be an object such as"),
        (r#"{"bomb": {}}"#, "the special `bomb` must be named by one colour"),
        (r#"{".": {}}"#, "the special `.` must be named by one colour"),
        (r#"{"*": "bomb"}"#, "the special `*` must be an object"),
        (r#"{"*": {}, "*": {}}"#, "`*` is given twice"),
        (r#"{"*": {}, "\\x2a": {}}"#, "is given twice"),
        (r#"{"*": {"blast": 1, "blast": 2}}"#, "`blast` is given twice"),
        (r#"{"*": {"radius": 1}}"#, "the special `*` has the key `radius`"),
        (r#"{"*": {"on": "touch"}}"#, "wrong `on`, which must be a list"),
        (r#"{"*": {"on": ["touch", "hit"]}}"#, "wrong `on`"),
        (r#"{"*": {"blast": -1}}"#, "wrong `blast`"),
        (r#"{"*": {"blast": 256}}"#, "wrong `blast`"),
        (r#"{"*": {"blast": "color"}}"#, r#""row", "colour" or "shot""#),
        (r#"{"*": {"matches": "rg"}}"#, "wrong `matches`"),
        (r#"{"*": {"becomes": ""}}"#, "wrong `becomes`"),
        (r#"{"*": {"chance": 0.05}}"#, "a whole percentage"),
        (r#"{"*": {"chance": 60}, "!": {"chance": 41}}"#, "add up to more than 100"),
        (&too_many.to_string(), "there are 25 specials, and the limit is 24"),
    ] {
        let error = level(&format!(r#"{{"specials": {specials}}}"#)).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
    for angle in ["0", "89.5", "-80", "1e999", "\"80\""] {
        let error = level(&format!(r#"{{"max_angle": {angle}}}"#)).unwrap_err().to_string();
        assert!(error.contains("`max_angle` must be a number of degrees from 1 to 89"), "{error}");
    }
}

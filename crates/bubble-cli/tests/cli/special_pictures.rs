//! `render` and `aim` on levels with specials.

use std::collections::BTreeSet;

use serde_json::json;

use crate::*;

fn level(specials: Value, rows: &[&str]) -> Value {
    let board = [&["6x7 alternating"], rows].concat();
    json!({"rules": {"stones": "#%", "specials": specials}, "board": board})
}

fn pack(levels: &[Value]) -> String {
    json!({"version": 1, "levels": levels}).to_string()
}

/// The picture of each bubble of an SVG file, in order, without its text.
fn pictures(svg: &str) -> Vec<String> {
    let uses = svg.lines().filter_map(|line| line.strip_prefix("<use xlink:href=\"#"));
    let ids =
        uses.map(|rest| rest.split('"').next().unwrap()).filter(|id| !id.starts_with("empty"));
    let picture = |id| {
        let start = format!("<g id=\"{id}\">");
        let markup = svg.lines().find_map(|line| line.strip_prefix(&start)).unwrap();
        markup.split('<').filter(|element| !element.starts_with("text")).collect()
    };
    ids.map(picture).collect()
}

#[test]
fn text_names_each_special_and_the_colour_beneath_a_cover() {
    let drawn = run(&["render", "testdata/specials.json"], "").out;
    for expected in [
        "Level 1 (Arsenal): 14 bubbles, 2 stones and 3 specials\n",
        r"{#} /R\ /=\ /W\  y  {%}",
        "     {x} stone   . empty\n",
        r"/*\ bomb   /=\ line blast   /W\ wildcard   /R\ ice over r",
        r"/G\ armour over g",
    ] {
        assert!(drawn.contains(expected), "{expected} in {drawn}");
    }
}

#[test]
fn each_kind_of_special_and_stone_has_its_own_picture() {
    let specials = json!({
        "*": {"on": ["touch"], "blast": 1}, "=": {"on": ["touch"], "blast": "row"},
        "<": {"on": ["touch"], "blast": "colour"}, "^": {"on": ["touch"], "blast": "shot"},
        "W": {"matches": "any"}, "&": {"matches": "r"}, "X": {"on": ["near"]},
        "R": {"on": ["near"], "becomes": "r"}, "2": {"on": ["near"], "becomes": "R"},
        "A": {"matches": "r", "becomes": "r"},
    });
    let levels = [level(specials, &["r R 2 A & # %", "* = < ^ W X"])];
    let svg = run(&["render", "--format", "svg"], pack(&levels)).out;
    let pictures = pictures(&svg);
    assert_eq!((pictures.len(), BTreeSet::from_iter(&pictures).len()), (13, 13));
    assert!(pictures[1..5].iter().all(|cover| cover.starts_with(&pictures[0][..60])), "{svg}");
    assert!(svg.contains(">&lt;</text>") && svg.contains(">&amp;</text>"));
}

#[test]
fn levels_of_one_sheet_may_give_a_character_different_meanings() {
    let ice = |colour| level(json!({"I": {"on": ["near"], "becomes": colour}}), &["I . . . . . ."]);
    let levels = [ice("r"), ice("g"), level(json!({}), &["I . . . . . ."])];
    let pictures = pictures(&run(&["render", "--format", "svg"], pack(&levels)).out);
    assert_eq!(BTreeSet::from_iter(pictures).len(), 3);
}

fn best_shot(level: &Value, flags: &[&str]) -> Value {
    let shot =
        &run(&[&["aim", "--json"], flags].concat(), pack(std::slice::from_ref(level))).objects()[0];
    json!([shot["bubble"], shot["popped"], shot["dropped"], shot["triggered"]])
}

#[test]
fn aim_tries_the_colours_that_only_a_special_can_match() {
    // Every shot lands next to the wildcards or a stone, and only red makes a group of five.
    let wild = level(json!({"W": {"matches": "any"}}), &["b # r r # # #", "# W W # # #"]);
    assert_eq!(best_shot(&wild, &[]), json!(["r", 5, 0, 2]));

    // Green is on the board only under its covers.
    let armour = level(json!({"G": {"matches": "g", "becomes": "g"}}), &["b . . G G . ."]);
    assert_eq!(best_shot(&armour, &[]), json!(["g", 1, 0, 2]));
    let drawn = run(&["aim"], pack(&[armour])).out;
    for expected in
        ["1 popped + 0 dropped = 1, and 2 changed", "%G% %G%", "%x% changed", "  triggered  "]
    {
        assert!(drawn.contains(expected), "{expected} in {drawn}");
    }
}

#[test]
fn aim_fires_a_special_shot() {
    let level = level(json!({"!": {"blast": 2}}), &["r g b r g b r"]);
    assert_eq!(best_shot(&level, &["--bubble", "!"]), json!(["!", 5, 0, 1]));
}

#[test]
fn an_angle_is_limited_by_the_levels_rule() {
    let aim = |flags: &[&str]| run(&[&["aim"], flags].concat(), "5x2 equal\nr r");
    aim(&["--angle", "70", "--max-angle", "60"]).assert_fails(2, "from -60 to 60");
    assert_eq!(aim(&["--angle", "-87", "--max-angle", "88"]).code, 0);
}

use super::brushes::{Brush, Kind, READY, buttons};
use super::edit::{
    Stroke, blank_like, change_rules, cleared, edited, renamed, with_settings, without_floating,
};
use super::inspect::LevelSummary;
use super::pack_keys::MergedKeys;
use super::save::{pack_file, parse_all};
use crate::level::{parse, to_json};

fn level(lines: &[&str]) -> String {
    to_json(&parse(&format!(r#"{{"board":{lines:?}}}"#)).unwrap())
}

fn painted(level: &str, cells: &[(usize, usize)], brush: Brush) -> String {
    let stroke = Stroke { cells: cells.to_vec(), brush, is_mirrored: true };
    edited(level, |level| stroke.paint(level, None)).unwrap()
}

#[test]
fn a_mirrored_stroke_paints_both_ends_of_rows_of_each_length() {
    let paint = |header| painted(&level(&[header]), &[(0, 0), (1, 0), (9, 9)], Brush::Colour(b'r'));
    assert_eq!(paint("3x4 alternating"), level(&["3x4 alternating", "r . . r", " r . r"]));
    assert_eq!(paint("3x4 equal"), level(&["3x4 equal", "r . . r", " r . . r"]));
    let flipped = "3x4 alternating flipped";
    assert_eq!(paint(flipped), level(&[flipped, " r . r", "r . . r"]));
}

#[test]
fn painting_a_stone_turns_no_bubble_into_one() {
    let stoned =
        parse(&painted(&level(&["2x3 equal", ". # ."]), &[(0, 0)], Brush::Ready(Kind::Stone)))
            .unwrap();
    assert_eq!(stoned.colours(), b"#");
    assert_eq!(stoned.rules.stones.iter().collect::<Vec<_>>(), b"@");
}

#[test]
fn stones_rescues_and_random_cells_each_get_one_colour_of_their_own() {
    let mut level = level(&["2x12 equal"]);
    let brushes =
        [Brush::Ready(Kind::Rescue), Brush::Ready(Kind::Stone), Brush::Ready(Kind::Random)];
    for (col, &brush) in brushes.iter().cycle().take(6).enumerate() {
        level = painted(&level, &[(0, col)], brush);
    }
    let rules = r##""rules":{"stones":"#@","goal_collect":"@","random":"?"}"##;
    assert_eq!(level, format!(r#"{{{rules},"board":["2x12 equal","@ # ? @ # ? ? # @ ? # @"]}}"#));
}

#[test]
fn scrolling_turns_the_pressure_off_and_keeps_it_off() {
    let mut level = parse(&level(&["20x3 equal"])).unwrap();
    let mut change = |json| change_rules(&mut level, serde_json::from_str(json).unwrap());
    change(r#"{"pressure":"new_row","pressure_every":5,"visible_rows":10}"#).unwrap();
    let refusal = change(r#"{"pressure_every":5}"#).unwrap_err();
    assert_eq!(refusal, "A level cannot have both scrolling and pressure.");
    let refusal = change(r#"{"visible_rows":101}"#).unwrap_err();
    assert_eq!(refusal, "It must be a whole number from 0 to 100.");
    let saved = to_json(&parse_all(&[to_json(&level)]).unwrap()[0]);
    assert_eq!(saved, r#"{"rules":{"visible_rows":10},"board":["20x3 equal"]}"#);
}

#[test]
fn the_pressure_returns_when_scrolling_ends_whatever_was_edited_meanwhile() {
    for rules in ["{}", r#"{"pressure_every":0}"#, r#"{"pressure":"new_row","pressure_every":5}"#] {
        let start = format!(r#"{{"rules":{rules},"board":["20x3 equal"]}}"#);
        let paint = |level: &str| painted(level, &[(0, 0)], Brush::Colour(b'r'));
        let scroll = |level: &str, rows: u32| {
            with_settings(level, &format!(r#"{{"visible_rows":{rows}}}"#)).unwrap()
        };
        assert_eq!(scroll(&scroll(&paint(&scroll(&start, 10)), 12), 0), paint(&start));
    }
}

#[test]
fn the_last_cell_of_a_ready_kind_takes_its_rule_with_it() {
    let plain = level(&["2x3 equal", ". r ."]);
    for brush in READY.map(Brush::Ready) {
        let marked = painted(&plain, &[(0, 0)], brush);
        assert_ne!(marked, plain);
        assert_eq!(cleared(&marked).unwrap(), level(&["2x3 equal"]));
        assert_eq!(blank_like(&marked).unwrap(), level(&["2x3 equal"]));
    }
}

#[test]
fn each_fault_is_named_and_floating_bubbles_can_be_removed() {
    let loose = level(&["3x3 equal", "r . .", " . . g"]);
    let fault = |level: &str| LevelSummary::of(&parse(level).unwrap()).fault;
    assert_eq!(fault(&loose).unwrap(), "1 floating bubble");
    assert_eq!(without_floating(&loose).unwrap(), level(&["3x3 equal", "r . ."]));
    assert_eq!(fault(&without_floating(&loose).unwrap()), None);
    let empty = cleared(&loose).unwrap();
    assert_eq!(fault(&empty).unwrap(), "no bubble");
    assert_eq!(
        fault(&painted(&empty, &[(0, 0)], Brush::Ready(Kind::Stone))).unwrap(),
        "only stones or specials"
    );
    let sealed = r##"{"rules":{"stones":"#"},"board":["4x2 equal","r #"," # #"]}"##;
    assert_eq!(fault(sealed).unwrap(), "1 bubble sealed in by stones");
}

#[test]
fn the_users_keys_outlive_each_edit_digit_for_digit() {
    let id = r#""id":123456789012345678901234567890"#;
    let own = format!(r#"{{{id},"board":["2x3 equal","r r g"]}}"#);
    let own = with_settings(&own, r#"{"may_swap":true,"cols":2}"#).unwrap();
    let own = renamed(&painted(&own, &[(1, 0)], Brush::Colour(b'b')), "Arch".into()).unwrap();
    let file = pack_file(r#"{"version":1,"game":1.50,"levels":[]}"#, vec![own]).unwrap();
    let level =
        format!(r#""name":"Arch","rules":{{"may_swap":true}},{id},"board":["2x2equal","rr","bb"]"#);
    let expected = format!(r#"{{"version":1,"game":1.50,"levels":[{{{level}}}]}}"#);
    assert_eq!(file.split_whitespace().collect::<String>(), expected);
}

#[test]
fn a_palette_has_the_packs_colours_and_no_two_that_look_alike() {
    let colours = |own: &[&str], nearby: &[&str]| {
        let [own, nearby] = [own, nearby].map(|lines| parse(&level(lines)).unwrap());
        let plain = buttons(&own, &[nearby], None).into_iter().filter(|it| it.name.is_none());
        Vec::from_iter(plain.map(|button| button.colour))
    };
    assert_eq!(colours(&["2x3 equal", "y . ."], &["2x3 equal", "r g b"]), b"0234bgry");
    assert_eq!(colours(&["2x3 equal"], &["2x3 equal"]), b"01234567");
}

#[test]
fn an_added_file_brings_its_keys_and_conflicts_are_named() {
    let own = r#"{"version":1,"game":"mine","tags":[1],"levels":[]}"#;
    let added = r#"{"version":1,"game":"theirs","tags":[ 1 ],"price":1.50,"levels":[]}"#;
    let merged = MergedKeys::new(own, added).unwrap();
    assert_eq!(merged.conflicts, ["game"]);
    let file: String = pack_file(&merged.shell, Vec::new()).unwrap().split_whitespace().collect();
    assert_eq!(file, r#"{"version":1,"game":"mine","tags":[1],"price":1.50,"levels":[]}"#);
}

#[test]
fn ice_covers_the_colour_that_it_is_painted_on_however_often() {
    let cells = [(0, 0), (0, 1), (0, 2)];
    let frozen = painted(&level(&["2x5 equal", "r g . 3 R"]), &cells, Brush::Ready(Kind::Ice));
    assert_eq!(painted(&frozen, &cells, Brush::Ready(Kind::Ice)), frozen);
    let frozen = parse(&frozen).unwrap();
    let under = frozen.iter().map(|(_, cell)| frozen.rules.hidden_colour(cell).unwrap());
    assert_eq!(Vec::from_iter(under), b"rg33R");
}

#[test]
fn a_levels_own_special_is_a_brush_and_outlives_its_last_cell() {
    let own = r##"{"rules":{"stones":"#","specials":{"X":{"on":["near"],"becomes":"#"}}},"board":["2x3 equal","X # r"]}"##;
    let empty = parse(&cleared(own).unwrap()).unwrap();
    assert_eq!(empty.rules, parse(own).unwrap().rules);
    assert!(buttons(&empty, &[], None).iter().any(|it| matches!(it.brush, Brush::Colour(b'X'))));
}

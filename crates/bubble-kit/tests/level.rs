//! Editing a level, and writing the files that hold levels.

use bubble_core::{Error, Grid, Layout, Pos, Pressure, Rules};

use bubble_kit::{Level, Pack};

const PACK_V1: &str = include_str!("../../../testdata/pack-v1.json");

fn pack(text: &str) -> Pack {
    let file = bubble_kit::read::read_all(text.as_bytes());
    assert_eq!(file.fault(), None);
    file.pack
}

#[test]
fn version_1_opens_whole() {
    let [arch, rows, plain] = pack(PACK_V1).levels.try_into().unwrap();
    let mut rules = Rules::default();
    assert_eq!((plain.name, plain.rules), (None, rules));

    (rules.may_swap, rules.pressure_every, rules.shot_limit) = (true, 0, Some(12));
    rules.stones.insert(b'#');
    assert_eq!((arch.name.as_deref(), arch.rules), (Some("Arch"), rules));
    assert_eq!(arch.to_string(), "8x7 alternating\nr r g g b b y\n r . # # . y");
    assert_eq!(arch.colours(), b"bgry");

    let mut rules = Rules::default();
    (rules.min_group, rules.redeal, rules.misses_only) = (4, true, true);
    (rules.pressure, rules.pressure_every) = (Pressure::NewRow, 5);
    rules.stones = [7, b'@'].into_iter().collect();
    assert_eq!(
        (rows.rules, rows.grid()),
        (rules, Grid::new(10, 5, Layout::Equal).unwrap().flipped())
    );
    assert_eq!((rows.get(Pos::new(0, 3)), rows.get(Pos::new(1, 0))), (Some(7), Some(b'-')));
}

#[test]
fn a_pack_is_written_again_with_the_users_keys_as_they_were() {
    assert_eq!(pack(PACK_V1).to_string(), PACK_V1);
    let text = r#"{"z":123456789012345678901234567890,"version":1,"a":1e999,"levels":[{"board":["1x2 equal"]}]}"#;
    let start = "{\n  \"version\": 1,\n  \"z\": 123456789012345678901234567890,\n  \"a\": 1e999,\n";
    assert!(pack(text).to_string().starts_with(start));
}

#[test]
fn serde_keeps_a_level_as_it_was_written_and_gives_the_readers_faults() {
    for level in pack(PACK_V1).levels {
        let json = serde_json::to_string(&level).unwrap();
        assert_eq!(serde_json::from_str::<Level>(&json).unwrap(), level);
    }
    let json = r#"{"z":123456789012345678901234567890,"a":1.50,"board":["1x2 equal","r ."]}"#;
    assert_eq!(serde_json::to_string(&serde_json::from_str::<Level>(json).unwrap()).unwrap(), json);

    let error = serde_json::from_str::<Level>(r#"{"rules":{"swap":true},"board":[]}"#);
    assert!(error.unwrap_err().to_string().contains("there is no rule `swap`"));
}

#[test]
fn a_header_with_a_sign_is_a_fault() {
    for text in ["+4x3 alternating\nr r g\n", "4x+3 alternating\nr r g\n"] {
        assert!(bubble_kit::read::read_all(text.as_bytes()).fault().is_some(), "{text}");
    }
}

#[test]
fn an_edit_changes_only_what_it_names() {
    let original = pack(PACK_V1).levels.remove(0);
    let mut edited = original.clone();
    edited.set(Pos::new(7, 5), Some(0)).unwrap();
    assert_eq!((edited.get(Pos::new(7, 5)), edited.used_rows()), (Some(0), 8));
    edited.set(Pos::new(7, 5), None).unwrap();
    assert_eq!(edited, original);
    for outside in [Pos::new(8, 0), Pos::new(1, 6), Pos::new(usize::MAX, usize::MAX)] {
        assert_eq!(
            (edited.set(outside, Some(0)), edited.get(outside)),
            (Err(Error::Outside), None)
        );
    }

    let resize = |rows, cols| {
        original.with_board(Grid::new(rows, cols, Layout::Equal).unwrap(), |pos| original.get(pos))
    };
    let narrow = resize(3, 3).unwrap();
    assert_eq!(narrow.to_string(), "3x3 equal\nr r g\n r . #");
    assert_eq!((&narrow.name, narrow.rules), (&original.name, original.rules));
    assert_eq!(narrow.user_keys, original.user_keys);
    assert_eq!((resize(101, 2), resize(1, 101)), (Err(Error::TooLarge), Err(Error::TooLarge)));
}

//! The command. The kit's tests have the forms of a grid.

use std::fs;

use crate::*;

const CAVE: [&str; 8] = [
    "--drop-rule",
    "pressure_every",
    "--empty",
    "0",
    "--layout",
    "alternating",
    "--like",
    "testdata/grids/cave.csv",
];
const BOARDS: &str = "12x6 alternating\na a b b c c\n\n12x6 alternating\nc c . . a a\n";

fn export(folder: &str, flags: &[&str], input: &str) -> Run {
    run(&[&["export", "-", "--output", folder], flags].concat(), input)
}

#[test]
fn each_level_gets_a_file_and_no_file_is_replaced() {
    let (_parent, folder) = scratch("new/levels");
    export(&folder, &CAVE, BOARDS).assert_fails(0, "takes `limit` from the last level: 25");
    let [first, second] = [2, 3].map(|number| format!("{folder}/level-{number}.csv"));
    let expected = "LIMIT 25\n2,2,0,0,1,1\n0,0,0,0,0,0\n0,0,0,0,0,0\n";
    assert_eq!(fs::read_to_string(&second).unwrap().replace('\r', ""), expected);

    fs::remove_file(&first).unwrap();
    fs::write(&second, "mine").unwrap();
    export(&folder, &CAVE, BOARDS).assert_fails(2, "exists, so nothing was written");
    assert!(!fs::exists(first).unwrap() && fs::read(second).unwrap() == b"mine");
}

#[test]
fn nothing_is_written_after_an_error() {
    let (_parent, folder) = scratch("out");
    export(&folder, &CAVE[6..], BOARDS).assert_fails(1, "--empty 0");
    export(&folder, &CAVE[2..], BOARDS).assert_fails(1, "`--drop-rule pressure_every`");
    export(&folder, &CAVE, &format!("{BOARDS}\n12x6 alternating\nabcdef\n"))
        .assert_fails(1, "level 3 has the colour");
    export(&folder, &["--like", "testdata/pack-v1.json"], BOARDS).assert_fails(1, "not a game's");
    assert!(!fs::exists(folder).unwrap());
}

#[test]
fn frozen_bubbles_levels_go_into_one_file() {
    let (_parent, folder) = scratch("out");
    let original = fs::read_to_string(root().join("testdata/levels.txt")).unwrap();
    let like = ["--like", "testdata/levels.txt"];
    let three = format!(
        "{}12x8 alternating\nr r g g 0 0 . .\n",
        "12x8 alternating\n1 1 1 1 1 1 1 1\n".repeat(2)
    );
    for (input, name) in [(&original, "same"), (&three, "three")] {
        assert_eq!(export(&format!("{folder}/{name}"), &like, input).code, 0);
    }
    assert_eq!(fs::read_to_string(format!("{folder}/same/levels.txt")).unwrap(), original);
    let done = run(&["validate", &format!("{folder}/three/levels.txt")], "");
    assert!(done.out.ends_with("valid, 3 levels\n") && done.err.is_empty(), "{done:?}");
    export(&folder, &like, BOARDS)
        .assert_fails(1, "level 1 has a field other than Frozen Bubble's");
}

#[test]
fn a_utf16_template_gives_utf16() {
    let (parent, template) = scratch("sheet.txt");
    let bytes: Vec<u8> =
        "\u{feff}1\t1\t2\r\n2\t1\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(&template, &bytes).unwrap();
    let folder = format!("{}/out", parent.path().display());
    assert_eq!(
        export(&folder, &["--like", &template], &run(&["import", &template], "").out).code,
        0
    );
    assert_eq!(fs::read(format!("{folder}/sheet.txt")).unwrap(), bytes);
}

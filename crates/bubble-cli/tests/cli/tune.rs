use std::fs;

use serde_json::json;

use crate::*;

const PACK: &str = r#"{"version": 1, "levels": [
  {"name": "One", "rules": {"may_swap": true, "shot_limit": 30}, "board": ["8x6 equal", "r r g g b y"]},
  {"id": 1.50, "board": ["8x6 equal", "r r g g b b"]}
]}"#;

/// A tuned copy of [`PACK`].
fn tuned() -> (tempfile::TempDir, String) {
    let (folder, path) = scratch("pack.json");
    fs::write(&path, PACK).unwrap();
    let written = run(&["tune", &path, "--bot", "casual", "--win-rate", "50,70", "--write"], "");
    written.assert_fails(0, "changed 2 limits and 2 targets");
    (folder, path)
}

#[test]
fn a_pack_is_tuned_and_checked_and_a_change_of_rules_is_caught() {
    let (_folder, path) = tuned();
    let text = fs::read_to_string(&path).unwrap();
    assert!(
        text.contains(r#""tuning": {"bot": "casual", "win_rate": 70}"#) && text.contains("1.50")
    );
    let checked = run(&["tune", &path, "--check", "--json", "--threads", "1"], "");
    assert!(checked.code == 0 && checked.objects().iter().all(|it| it["status"] == "on_target"));
    assert_eq!(checked, run(&["tune", &path, "--check", "--json", "--threads", "3"], ""));
    run(&["tune", &path, "--write"], "").assert_fails(0, "no limit needs to change");

    let drifted = run(&["tune", &path, "--check", "--no-swap"], "");
    drifted.assert_fails(1, "level 1 (One) is off target");
    assert!(!drifted.err.contains("level 2"));
    let shown = &run(&["tune", &path, "--no-swap", "--json"], "").objects()[0];
    assert!(shown["new_limit"].as_u64() > shown["limit"].as_u64());
    assert_eq!(fs::read_to_string(&path).unwrap(), text);
}

#[test]
fn the_win_rate_is_that_of_rate_on_the_same_games() {
    let (_folder, path) = tuned();
    let report = &run(&["tune", &path, "--json", "--seed", "4"], "").objects()[0];
    let games = report["games"].to_string();
    let args = ["rate", &path, "--json", "--seed", "4", "--bot", "casual", "--games", &games];
    let rating = &run(&args, "").objects()[0];
    let percent = 100.0 * rating["won"].as_f64().unwrap() / report["games"].as_f64().unwrap();
    assert!((percent - report["won"].as_f64().unwrap()).abs() < 0.06);
}

#[test]
fn a_pack_keeps_its_encoding_and_only_the_chosen_levels_change() {
    let utf16 = |text: &str| -> Vec<u8> {
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    let (_folder, path) = scratch("pack.json");
    fs::write(&path, utf16(PACK)).unwrap();
    assert_eq!(run(&["tune", &path, "--case", "2", "--win-rate", "100", "--write"], "").code, 0);
    let target = r#"b b"], "tuning": {"bot": "expert", "win_rate": 100}"#;
    assert_eq!(fs::read(&path).unwrap(), utf16(&PACK.replace(r#"b b"]"#, target)));
}

#[test]
fn an_invalid_or_unrated_level_fails_every_check() {
    let floating = "6x4 equal\nr r . .\n . . . .\n. . g g";
    for check in [
        &["rate", "--min-won", "10"][..],
        &["rate", "--max-won", "100"],
        &["tune", "--check", "--win-rate", "100"],
    ] {
        run(check, floating).assert_fails(1, "level 1 is invalid: ");
    }
    let hopeless = "2x4 alternating\na b c d\n f g h";
    run(&["tune", "--check", "--win-rate", "50"], hopeless).assert_fails(1, "is unrated");

    let mistyped = PACK.replace(r#""id": 1.50"#, r#""tuning": {"winrate": 80}"#);
    let mistyped = mistyped.replace(r#""name": "One""#, r#""tuning": {"win_rate": 100}"#);
    run(&["tune", "--check"], mistyped).assert_fails(1, "level 2 is unrated: its `tuning`");
}

#[test]
fn what_cannot_be_tuned_or_written_is_refused() {
    let (_folder, path) = scratch("pack.json");
    let own = PACK.replace(r#""id""#, r#""tuning""#);
    fs::write(&path, &own).unwrap();
    run(&["tune", &path, "--check"], "").assert_fails(1, "no level has a target");
    run(&["tune", &path, "--win-rate", "1,2,3"], "").assert_fails(2, "lists 3 targets");
    let write =
        |args: &[&str]| run(&[&["tune", "--write", "--win-rate", "50"], args].concat(), PACK);
    write(&[&path]).assert_fails(2, "level 2 has a `tuning` that is not a target");
    write(&[&path, "--no-swap"]).assert_fails(2, "--write stores no rule");
    write(&[&path, "--check"]).assert_fails(2, "cannot be used with");
    write(&["-"]).assert_fails(2, "needs a file");
    assert_eq!(fs::read_to_string(&path).unwrap(), own);

    fs::write(&path, "4x2 equal\nr r").unwrap();
    write(&[&path]).assert_fails(2, "cannot hold shot limits");
}

#[test]
fn the_sheet_has_the_targets_and_the_new_limits() {
    let (_folder, path) = scratch("sheet.svg");
    assert_eq!(run(&["tune", "--win-rate", "50,100", "--output", &path], PACK).code, 0);
    let svg = fs::read_to_string(&path).unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let targets = document.descendants().filter(|node| node.attribute("stroke-width") == Some("2"));
    assert_eq!(targets.count(), 2);
    assert!(svg.contains(">new limit ") && svg.contains(">on target<"), "{svg}");
}

#[test]
fn why_gives_the_same_changes_as_text_and_as_json() {
    let args = ["rate", "--case", "1", "--why", "--bot", "casual", "--shot-limit", "3"];
    let board = "8x6 equal\nr r r g g y";
    let object = &run(&[&args[..], &["--json"]].concat(), board).objects()[0];
    let best = &object["changes"][0];
    assert!(
        best["cell"] == json!([1, 6]) && best["won"].as_u64() > object["baseline"]["won"].as_u64()
    );
    let text = run(&args, board).out;
    let change = text.lines().find(|line| line.contains("y at row 1, column 6")).unwrap();
    assert!(change.ends_with(&format!(": {}% won", best["won"])), "{text}");
    assert!(text.contains("ran out of shots") && !text.contains("shot 1 of"));
    run(&["rate", "--why"], board).assert_fails(2, "--case");
}

#[test]
fn a_tighter_limit_never_sorts_a_level_earlier() {
    let level =
        |limit| json!({"rules": {"shot_limit": limit}, "board": ["8x6 equal", "r r g g b y"]});
    let pack = json!({"version": 1, "levels": (6..30).map(level).collect::<Vec<_>>()});
    let sorted = run(&["rate", "--sort", "--json", "--bot", "casual"], pack.to_string()).objects();
    assert!(sorted.iter().map(|it| it["won"].as_u64()).rev().is_sorted());
}

#[test]
fn only_the_limits_of_a_games_own_files_change() {
    const GAME: &str = r#"version = 1
files = "level_{number}.csv"
rows = 8
layout = "equal"
tuning = {bot = "casual", win_rate = [50, 100]}
text = {separator = ",", before = ["LIMIT {shot_limit}"]}
tokens = {1 = "r", 2 = "g", 3 = "b"}
"#;
    const LEVEL: &str = "\u{feff}LIMIT 40\r\n1, 1,2,2,3,3.0\r\n\r\n";
    let (folder, game) = scratch("bubble.toml");
    let levels = ["level_1.csv", "level_2.csv"].map(|name| folder.path().join(name));
    levels.iter().for_each(|path| fs::write(path, LEVEL).unwrap());
    fs::write(&game, GAME).unwrap();
    run(&["tune", &game, "--check"], "").assert_fails(1, "level 1");

    let written = run(&["tune", &game, "--write", "--json"], "");
    written.assert_fails(0, "changed 1 limit in 1 file");
    let tuned = LEVEL.replace("40", &written.objects()[0]["new_limit"].to_string());
    assert_eq!(levels.each_ref().map(|path| fs::read_to_string(path).unwrap()), [&tuned, LEVEL]);
    assert_eq!(run(&["tune", &game, "--check"], "").code, 0);

    run(&["tune", &game, "--write", "--win-rate", "90"], "").assert_fails(0, "[tuning]");
    assert_eq!(fs::read_to_string(&game).unwrap(), GAME);
    fs::write(&game, GAME.replace("{shot_limit}", "{moves}")).unwrap();
    let refused = run(&["tune", &game, "--write"], "");
    refused.assert_fails(2, "no place for a shot limit");
    assert_eq!(refused.out, "");
}

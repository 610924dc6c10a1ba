//! Packs and board files, and the rules' flags.

use crate::*;

const PACK: &str = "testdata/pack-v1.json";
const SOUND: &str = r#"{"board":["4x3 equal","a a b"]}"#;

/// A pack whose levels start on line 2, one a line.
fn pack_of(levels: &[&str]) -> String {
    format!("{{\"version\":1,\"levels\":[\n{}\n]}}", levels.join(",\n"))
}

fn titles(done: &Run) -> Vec<&str> {
    done.out.lines().filter(|line| line.starts_with("Level")).collect()
}

#[test]
fn a_pack_is_drawn_with_its_names_stones_layouts_and_any_colour() {
    let done = run(&["render", PACK], "");
    let expected = [
        "Level 1 (Arch): 9 bubbles and 2 stones",
        "Level 2: 6 bubbles and 2 stones",
        "Level 3: 2 bubbles",
    ];
    assert_eq!((titles(&done), done.err.as_str()), (expected.into(), ""));
    for row in ["  2     r   .  {#} {#}  .   y\n", r"  2   \x2d    .       .      {@}      2"] {
        assert!(done.out.contains(row), "{}", done.out);
    }
    let svg = run(&["render", PACK, "--format", "svg"], "").out;
    // The third stone is the legend's.
    assert_eq!((svg.matches("\"#stone-23").count(), svg.matches("bubble-23").count()), (3, 0));
    assert_eq!(run(&["validate", PACK], "").out, format!("{PACK}: valid, 3 levels\n"));
}

#[test]
fn a_pack_reads_the_same_however_it_was_saved() {
    let text = std::fs::read_to_string(root().join(PACK)).unwrap();
    let sorted_on_one_line = serde_json::from_str::<Value>(&text).unwrap().to_string();
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let forms = [
        sorted_on_one_line,
        format!("\u{feff}\n{}", text.replace('\n', "\r\n")),
        text.replace(": 1,", ": 1.0,").replace(": 4,", ": 4.0,"),
    ];
    for form in forms.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(run(&["aim", "--json"], form), run(&["aim", "--json", PACK], ""));
    }
}

#[test]
fn a_name_stays_text() {
    let pack = pack_of(&[&SOUND.replace('{', r#"{"name":"<b>&\u001b[2J\n","#)]);
    let done = run(&["render"], &pack);
    assert_eq!(titles(&done), [r"Level 1 (<b>&\u{1b}[2J): 3 bubbles"]);
    let svg = run(&["aim", "--format", "svg"], &pack).out;
    let svg = roxmltree::Document::parse(&svg).unwrap();
    assert!(svg.descendants().all(|node| !node.has_tag_name("b")));
    run(&["validate"], pack.replace("a b", "a"))
        .assert_fails(1, r"level 1 (<b>&\u{1b}[2J): this row");
}

#[test]
fn a_fault_names_the_level_the_place_and_the_cure_after_the_levels_before_it() {
    let faults = [
        (r#"{"name":"B","rules":{"swap":true}}"#, 22, "2 (B): there is no rule", "`may_swap`?"),
        (r#"{"rules":{"colours":3}}"#, 11, "2: there is no rule", "the rules are min_group,"),
        (r#"{"rules":{"min_group":0}}"#, 23, "2: `min_group` must be", "the default, 3"),
        (r#"{"rules":{"shot_limit":-1}}"#, 24, "2: `shot_limit` must be", "default, null"),
        (r#"{"rules":{"pressure":"row"}}"#, 22, "2: `pressure` must be", "\"new_row\""),
        (r#"{"rules":{"stones":"."}}"#, 20, "2: `stones` must be", "as on the board"),
        (r#"{"rules":{"redeal":true,"redeal":true}}"#, 25, "2: `redeal` is given twice", "keep"),
        (r#"{"rules":[]}"#, 10, "2: `rules` must be an object", "leave it out"),
        (r#"{"name":2}"#, 9, "2: `name` must be a string", "quotes"),
        (r#"{"boards":[]}"#, 1, "2: it has no `board`", "a string for each line"),
        (r#"{"board":"1x2 equal"}"#, 10, "2: `board` must be an array", "each line"),
        (r#"{"board":["1x2 equal\na a"]}"#, 11, "2: this is not a string of one line", "each"),
        (r#"{"board":["a a"]}"#, 12, "2: expected a board's header", "`12x8 alternating`"),
        (r#"{"board":["2x2 equal","\u0061 \\x07 b"]}"#, 37, "2: this row needs 2", "has 2 cells"),
        (r#"{"board":["1x2 equal","a a",". a"]}"#, 32, "2: row 2 is below the field", "raise"),
        (r#"{"board":["1x2 equal","a \x07"]}"#, 27, "2: this is not JSON", "doubled"),
        (r#"{"board":["1x2 equal",]}"#, 22, "2: this is not JSON: trailing comma", "remove it"),
        ("7", 1, "2: a level must be an object", "write it like"),
    ];
    for (level, column, cause, cure) in faults {
        let done = run(&["render"], pack_of(&[SOUND, level, SOUND]));
        assert_eq!(titles(&done), ["Level 1: 3 bubbles"], "{level}");
        for part in [&format!("error: level {cause}"), &format!("<stdin>:3:{column}\n"), cure] {
            done.assert_fails(1, part);
        }
    }
}

#[test]
fn a_fault_in_the_pack_itself_is_named() {
    let whole = pack_of(&[SOUND]);
    let faults = [
        (whole.replace(":1,", ":2,"), "of version 2"),
        (format!(r#"{{"levels":[{SOUND}],"version":2}}"#), "of version 2"),
        (whole.replace(r#""version":1,"#, ""), "add `\"version\": 1`"),
        (whole.replace("levels", "stages"), "has no `levels`"),
        (whole.replace('"', "'"), "plain double quotes"),
        (whole.replace("[\n", "[ // first\n"), "no comments"),
        (whole[..whole.len() - 9].into(), "level 1: the JSON ends too soon"),
        (format!("// mine\n{whole}"), "no comments"),
        (format!("```json\n{whole}\n```"), "stands before"),
        (format!("1{whole}"), "stands before"),
        (SOUND.into(), "not inside a pack"),
        (format!("[{SOUND}]"), "is an array"),
    ];
    for (file, message) in faults {
        let done = run(&["render"], file);
        done.assert_fails(1, message);
        assert_eq!(done.out, "");
    }
    run(&["render"], whole.repeat(2)).assert_fails(1, "a file holds one JSON value");
    run(&["render"], b"{\"version\":1,\"by\":\"J\xfcrgen\"}").assert_fails(1, "0xFC is not UTF-8");
    run(&["render"], pack_of(&[])).assert_fails(0, "warning: the pack has no level");
    run(&["validate"], pack_of(&[])).assert_fails(1, "error: the pack has no level");
}

#[test]
fn validate_goes_on_after_a_fault_and_checks_that_each_level_can_be_played() {
    let levels = [
        "7",
        r#"{"board":["4x3 equal","a . .",". . b"]}"#,
        r#"{"board":["4x3 equal"]}"#,
        r#"{"rules":{"stones":"ab"},"board":["4x3 equal","a a b"]}"#,
    ];
    let done = run(&["validate"], pack_of(&levels));
    let parts =
        ["2: 1 floating", ":3:36\n", "3: the level has no bubble", "4: the level has only stones"];
    parts.iter().chain(&["invalid: 4 faults"]).for_each(|part| done.assert_fails(1, part));
    assert_eq!(run(&["validate", "--stone", "a"], pack_of(&levels[3..])).code, 0);
    run(&["validate"], pack_of(&["7"; 30])).assert_fails(1, "30 faults, the first 20 shown");
    run(&["validate", "--judge", "kattis", PACK], "").assert_fails(43, "only a contest file");
}

#[test]
fn a_rule_outside_rules_is_kept_with_one_note() {
    let level = SOUND.replace('{', r#"{"shot_limit":3,"#);
    let done = run(&["validate"], pack_of(&[&level, &level]));
    assert_eq!((done.code, done.err.matches("`shot_limit` has no effect").count()), (0, 1));
}

#[test]
fn a_selection_reads_no_further_than_it_needs() {
    let done = run(&["render", "--case", "2"], pack_of(&[SOUND, SOUND, "7"]));
    assert_eq!((titles(&done), done.err.as_str()), (vec!["Level 2: 3 bubbles"], ""));
    run(&["render", "--case", "4", PACK], "").assert_fails(2, "has 3 levels");
}

#[test]
fn each_header_starts_a_board_of_its_own_size() {
    let file = "2x8 alternating\n0 0 1 1 2 2 3 3\n 0 - - - - - 3\n\n\u{feff}3X2 equal\n";
    let done = run(&["render"], file.replace("3X2 equal", "3x2 EQUAL flipped\r\n\r\nab\r\n"));
    assert_eq!(titles(&done), ["Level 1: 10 bubbles", "Level 2: 2 bubbles"]);
    assert!(done.err.is_empty() && !done.out.contains("\n  4 "), "{done:?}");
    run(&["render"], file).assert_fails(1, "level 2: expected a board's header");
}

#[test]
fn a_fault_in_a_boards_text_is_named() {
    let faults = [
        ("2x3 alternate\na a a\n", "1:5", "`alternating` or `equal`"),
        ("12 x 3 equal\na a a\n", "1:1", "expected a board's header"),
        ("101x3 equal\n", "1:1", "from 1x2 to 100x100"),
        ("2x3 alternating\na a a\na a a\n", "3:5", "rows of 3 and 2 cells in turn"),
        ("2x3 equal\na,a,a\n", "2:4", "put spaces between cells"),
        ("1x2 equal\naa\n..\naa\n", "4:1", "give the next board a header"),
        ("Arch\n2x3 equal\na a a\n", "1:1", "level 1: there is text above the header"),
        ("3x4 equal\naaaa\n\nArch\n3x4 equal\naaaa\n", "4:1", "level 2: there is text above"),
    ];
    for (file, place, message) in faults {
        let done = run(&["validate"], file);
        for part in [&format!("<stdin>:{place}\n"), message, "invalid: 1 fault"] {
            done.assert_fails(1, part);
        }
    }
}

#[test]
fn a_file_past_the_limit_is_refused() {
    let file = format!("1x2 equal\na a{}", "\n".repeat(64 << 20));
    let done = run(&["render"], file);
    done.assert_fails(1, "longer than 64 MiB");
    assert_eq!(done.out, "");
}

#[test]
fn solve_and_stress_say_what_the_file_is() {
    run(&["solve", PACK], "").assert_fails(1, "this is a pack of levels");
    run(&["solve"], "2x3 equal\na a a\n").assert_fails(1, "this is a board file");
    run(&["stress", "--input", PACK, "--", "true"], "").assert_fails(1, "this is a pack of levels");
}

#[test]
fn aim_heeds_the_rules_and_the_flags_override_them() {
    let pack = pack_of(&[
        r##"{"rules":{"stones":"#","min_group":4},"board":["5x5 equal",". a a # .",". . # # ."]}"##,
    ]);
    let best = |flags: &[&str]| {
        let shots = run(&[&["aim", "--json"], flags].concat(), &pack).objects();
        let colours: Vec<_> = shots.iter().map(|shot| shot["bubble"].as_str().unwrap()).collect();
        (colours.contains(&"#"), shots[0]["popped"].as_u64().unwrap())
    };
    assert_eq!(best(&[]), (false, 0));
    assert_eq!(best(&["--min-group", "3"]), (false, 3));
    assert_eq!(best(&["--stone", "a"]), (true, 4));
    run(&["aim", "--bubble", "#"], &pack).assert_fails(2, "`#` is a stone in level 1");
    let odd = run(&["aim", "--json", "--bubble", r"\xFF", "--angle", "0"], &pack).objects();
    assert_eq!(odd[0]["bubble"], r"\xff");
}

#[test]
fn the_flags_hold_for_a_contest_case_too() {
    let caption = |flags: &[&str]| run(&[&["render"], flags].concat(), FIRST).out;
    assert!(caption(&["--min-group", "4"]).starts_with("Case 1: a group of 3: nothing pops"));
    assert!(caption(&["--stone", "a"]).starts_with("Case 1: the shot is a stone"));
    assert!(run(&["validate", "--min-group", "4"], FIRST).out.ends_with(", 0 pop\n"));
}

#[test]
fn wrong_flags_are_exit_2() {
    let calls: [&[&str]; 5] = [
        &["--min-group", "0"],
        &["--stone", "rock"],
        &["--stone", "."],
        &["--shot-limit", "many"],
        &["--ceiling-every", "3", "--new-row-every", "3"],
    ];
    for flags in calls {
        run(&[&["render", PACK], flags].concat(), "").assert_fails(2, flags[0]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn thirteen_megabytes_of_tiny_boards_are_read_in_a_hundred() {
    let formats = [
        ("", "2 2 2 1\naa\na\n", ""),
        ("", "0 0 - - - - - -\n\n", ""),
        ("", "1x2 equal\naa\n", ""),
        (r#"{"version":1,"levels":["#, r#"{"board":["1x2 equal","aa"]},"#, "7]}"),
    ];
    for (start, board, end) in formats {
        let count = 13_000_000 / board.len();
        let script = format!("ulimit -v 102400; exec \"$0\" aim --json --angle 0 --case {count}");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_bubble-cli")]);
        let done = finish(&mut shell, [start, &board.repeat(count), end].concat());
        assert_eq!((done.code, &done.objects()[0]["case"]), (0, &count.into()), "{}", done.err);
    }
}

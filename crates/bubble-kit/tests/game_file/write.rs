//! Levels in the form of a game's files, and the read-back check.

use bubble_core::Pos;
use bubble_kit::game_file::{WriteError, read, with_shot_limits, write, write_frozen_bubble};

use crate::read::{CSV, LEVEL};
use crate::*;

/// Each file's path and text.
fn shown(export: &Export) -> String {
    export
        .files
        .iter()
        .map(|file| format!("{}: {}", file.path, String::from_utf8_lossy(&file.bytes)))
        .collect()
}

/// Writes levels into the game of [`CSV`], whose last level is number 7.
fn write_csv(toml: &str, pack: &str, dropped: &[&str]) -> Result<Export, WriteError> {
    let dropped = Vec::from_iter(dropped.iter().map(|rule| rule.to_string()));
    write(&game(toml), &[NamedFile::new("levels/level_7.csv", LEVEL)], &levels(pack), &dropped)
}

fn level_with(rules: &str, top_row: &str) -> String {
    format!(
        r#"{{"name":"Autumn Lace","rules":{{"shot_limit":9{rules}}},"board":["12x4 alternating","{top_row}"]}}"#
    )
}

#[test]
fn each_level_goes_back_into_its_own_file_in_its_own_encoding() {
    let utf16: Vec<u8> = "\u{feff}Étang\r\nLIMIT 3\r\n1,2,2\r\n.,1\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let files = [
        NamedFile::new("level#1.csv", *b"For\xeat\nLIMIT 14\n1,1,2\n2,.\n"),
        NamedFile::new("gate.csv", "\u{feff}Gate\nLIMIT 22\n2, 1, 2\n2, 1\n1, ., 1"),
        NamedFile::new("pond.csv", utf16),
    ];
    let Imported { game: Some(game), mut pack, .. } = import_named(&files, "").unwrap() else {
        panic!()
    };
    assert_eq!(pack.levels[0].name.as_deref(), Some("Forêt"));
    assert_eq!(write(&game, &files, &pack.levels, &[]).unwrap().files, files);
    pack.levels[0].set(Pos::new(1, 1), Some(b'1')).unwrap();
    assert_eq!(
        write(&game, &files, &pack.levels[..1], &[]).unwrap().files[0].bytes,
        b"For\xeat\nLIMIT 14\n1,1,2\n2,1\n"
    );
}

#[test]
fn a_new_level_follows_the_last_and_gets_its_own_values() {
    let pack = [level_with("", "a a c ."), level_with("", "b r g g")].join(",");
    let export = write_csv(CSV, &pack, &[]).unwrap();
    let first = "level_8.csv: KIND cave\nCOLOURS 2\nLIMIT 9\n1,1,2,0\n0,0,0,0\n0,0,0,0\n";
    assert_eq!(
        shown(&export),
        format!("{first}level_9.csv: KIND cave\nCOLOURS 3\nLIMIT 9\n3,1,2,2\n0,0,0,0\n0,0,0,0\n")
    );
    assert!(
        export.notes.contains(&"a new level takes `kind` from the last level: cave".into()),
        "{export:?}"
    );

    let template = r#"{"id":"L009","rows":1,"cols":3,"by":"me","cells":[[1,2,0]]}"#;
    let toml = "files = 'L{number:03}.json'\nlayout = 'equal'\ntokens = {0 = '.', 1 = 'r', 2 = 'g'}\n[json]\ngrid = '/cells'\n\
        values = {number = '/id', rows = '/rows', width = '/cols', by = '/by', shot_limit = '/moves'}";
    let files = [
        NamedFile::new("L009.json", template),
        NamedFile::new("L001.json", template.replace("009\"", "001\",\"moves\":1")),
    ];
    let new = levels(r#"{"by":"you","rules":{"shot_limit":5},"board":["12x2 equal","a a","a ."]}"#);
    let expected =
        r#"L010.json: {"moves": 5,"id":"L010","rows":2,"cols":2,"by":"you","cells":[[1,1],[1,0]]}"#;
    assert_eq!(shown(&write(&game(toml), &files, &new, &[]).unwrap()), expected);
}

#[test]
fn stones_goals_and_specials_take_the_tokens_that_behave_like_them() {
    let top_row = |toml: &str, rules, row| {
        shown(&write_csv(toml, &level_with(rules, row), &[]).unwrap())
            .lines()
            .nth(3)
            .unwrap()
            .to_owned()
    };
    assert_eq!(top_row(CSV, r#","stones":"g""#, "g r b b"), "9,1,2,2");
    // `7` is outside the palette, and may be the game's bomb.
    assert_eq!(top_row(CSV, "", "x x r #"), "3,3,1,2");
    assert_eq!(
        top_row(&format!("{CSV}goal_collect = 'g'"), r#","goal_collect":"r""#, "r r g g"),
        "2,2,1,1"
    );
    let specials = format!("{CSV}specials = {{x = {{on = ['near'], becomes = 'g'}}}}");
    assert_eq!(
        top_row(&specials, r#","specials":{"I":{"on":["near"],"becomes":"r"}}"#, "I r g g"),
        "7,2,1,1"
    );
    let error = write_csv(
        &specials,
        &level_with(r#","specials":{"x":{"on":["touch"],"blast":1}}"#, "x r g g"),
        &[],
    )
    .unwrap_err();
    assert_eq!(error.rules, ["specials"]);
}

#[test]
fn a_rule_that_the_files_cannot_hold_is_an_error_until_it_is_dropped() {
    let cases = [
        (r#","may_swap":true"#, "may_swap"),
        (r#","goal_top_row":2"#, "goal_top_row"),
        (r#","visible_rows":9"#, "visible_rows"),
        (r#","pressure_every":9"#, "pressure_every"),
        (r#","goal_collect":"r""#, "goal_collect"),
        (r#","max_angle":70"#, "max_angle"),
        (r#","stones":"rg""#, "stones"),
    ];
    for (rule, key) in cases {
        let pack = level_with(rule, "r g b b");
        let error = write_csv(CSV, &pack, &[]).unwrap_err();
        assert!(
            error.message.starts_with("level 1 (Autumn Lace) ") && error.rules == [key],
            "{error:?}"
        );
        assert!(write_csv(CSV, &pack, &[key]).is_ok(), "{key}");
    }
    // These cannot affect the level.
    assert!(
        write_csv(
            CSV,
            &level_with(r#","misses_only":true,"scroll_gap":2,"stones":"z""#, "r g b b"),
            &[]
        )
        .is_ok()
    );
    assert_eq!(
        write_csv(CSV, &level_with("", "r g b b").replace("12x", "15x"), &[]).unwrap_err().rules,
        ["rows"]
    );
}

#[test]
fn a_level_that_the_game_cannot_hold_is_refused() {
    let cases = [
        (
            r#"{"board":["12x3 alternating","a b c"]}"#,
            "",
            "the colour `c`, and the game has no such token",
        ),
        (
            r#"{"board":["12x3 equal","a a a"]}"#,
            "",
            "is `equal`, but the game's levels are `alternating`",
        ),
        (r#"{"board":["12x3 alternating","a . a"]}"#, "", "has empty cells"),
        (r##"{"rules":{"stones":"#"},"board":["12x3 alternating","a # a"]}"##, "", "the stone `#`"),
        (r#"{"board":["12x3 alternating","1 2 1"]}"#, "random=2", "the colour `2`"),
    ];
    check_all(cases, |(level, flags, message)| {
        let error =
            export_like(&levels(level), &[b"1,1,2\n2,1\n"], flags).err().unwrap_or_default();
        error.contains(message).then_some(()).ok_or(format!("{level}: {error}"))
    });
    assert!(
        import("1122\n122\n", "stone=10").unwrap_err()[0]
            .cause
            .contains("a token is one character")
    );
}

#[test]
fn a_token_comes_back_whichever_files_were_read_with_it() {
    let files: [&[u8]; 2] = [b"teal,teal,red\nred,teal\n", b"tan,teal,red\nred,tan\n"];
    let alone = import_all(&files[..1], "").unwrap().pack.levels;
    assert_eq!(export_like(&alone, &files, "").unwrap().files[0].bytes, files[0]);
    let read = import_all(&[b"black,blue,red\nred,blue\nblue,black,red"], "").unwrap();
    assert_eq!(boards(&read.pack.levels), "12x3 alternating/k b r/ r b/b k r");
}

#[test]
fn a_new_level_is_written_in_the_templates_form() {
    let level = levels(
        r#"{"name":"New","rules":{"shot_limit":14},"board":["12x3 alternating","a a 2","2 .","a . ."]}"#,
    );
    let cases = [
        (
            "LIMIT 0/29\r\n1;2;2\r\n0;1;0\r\n",
            "empty=0 alternating",
            "LIMIT 0/14\r\n1;1;2\r\n2;0;0\r\n1;0;0\r\n",
        ),
        ("LIMIT,25.0\n1,2,2\n.,1\n", "", "LIMIT,14\n1,1,2\n2,.\n1,.,.\n"),
        ("LIMIT 5\n1 2 2\n . 1\n. . .\n . .\n", "", "LIMIT 14\n1 1 2\n 2 .\n1 . .\n . .\n"),
        ("LIMIT 5\n1,2,2\n ,1\n", "", "LIMIT 14\n1,1,2\n2, \n1, , \n"),
        ("LIMIT 5\n122\n 1\n", "empty=~", "LIMIT 14\n112\n2 \n1  \n"),
        (
            "LIMIT 5\n,0,1,2\n0,1,2,2\n1,0,1,\n2,1,2,0\n",
            "empty=0 alternating columns=2- lines=3-",
            "LIMIT 14\n,0,1,2\n0,1,1,2\n1,2,0,\n2,1,0,0\n",
        ),
        ("LIMIT 5\n1,2,2,1\n.,1,1\n", "", "LIMIT 14\n1,1,2\n2,.\n1,.,.\n"),
        (
            r#"{"name":"Old","b":{"LIMIT":3,"cells":[["red",2,2],[null,"red"]]}}"#,
            "",
            r#"{"name":"New","b":{"LIMIT":14,"cells":[["red","red",2],[2,null],["red",null,null]]}}"#,
        ),
        (
            r#"[{"LIMIT":"3","g":["122",".1."]}, {"LIMIT":"3","g":["221","11."]}]"#,
            "alternating at=/*/g",
            r#"[{"LIMIT":"14","g":["112","2..","1.."]}]"#,
        ),
        (
            r#"{"LIMIT":3,"g":[{"x":0,"y":0,"c":1}, {"x":1,"y":0,"c":2}]}"#,
            "alternating width=3",
            r#"{"LIMIT":14,"g":[{"x":0,"y":0,"c":1}, {"x":1,"y":0,"c":1}, {"x":2,"y":0,"c":2}, {"x":0,"y":1,"c":2}, {"x":0,"y":2,"c":1}]}"#,
        ),
    ];
    check_all(cases, |(template, flags, expected)| {
        let flags = format!("{flags} shot-limit-from=LIMIT");
        import(template, &flags)
            .map_err(|errors| format!("{template}: {}", describe(&errors[0])))?;
        let written = export_like(&level, &[template.as_bytes()], &flags)?.files.remove(0).bytes;
        (written == expected.as_bytes())
            .then_some(())
            .ok_or(String::from_utf8_lossy(&written).into())
    });
}

#[test]
fn a_new_shot_limit_changes_no_other_byte() {
    let quirky = LEVEL.replace("1,1,2,9", "1.0, \"1\",2,9,,").replace('\n', "\r\n");
    let files = [
        NamedFile::new("levels/level_2.csv", &*quirky),
        NamedFile::new("levels/level_1.csv", LEVEL),
    ];
    let changed = with_shot_limits(&game(CSV), &files, &[(0, 25), (1, 8)]).unwrap();
    assert_eq!(changed, [NamedFile::new("levels/level_2.csv", quirky.replace("25", "8"))]);
    let error =
        with_shot_limits(&game(&CSV.replace("{shot_limit}", "{limit}")), &files, &[]).unwrap_err();
    assert!(error.message.contains("no place for a shot limit"));
}

#[test]
fn a_copy_of_a_level_is_a_new_level() {
    let files = [NamedFile::new("levels/level_7.csv", LEVEL)];
    let level = read(&game(CSV), &files).levels.remove(0);
    let export = write(&game(CSV), &files, &[level.clone(), level], &[]).unwrap();
    assert!(export.files.iter().map(|file| &file.path).eq(["level_7.csv", "level_8.csv"]));
}

#[test]
fn a_levels_name_stays_inside_the_folder_and_collides_with_no_other() {
    let names = [
        "../../up",
        "/etc/x",
        r"C:\\a",
        "Cave",
        "cave",
        "cave-2",
        "CAVE",
        "..",
        "con",
        "-rf",
        "A",
        "\u{e9}",
        "e\u{301}",
        "\u{d55c}",
        "\u{1112}\u{1161}\u{11ab}",
    ];
    let pack = names
        .map(|name| format!(r#"{{"name":"{name}","board":["12x3 alternating","1 1 2"]}}"#))
        .join(",");
    let files = export_like(&levels(&pack), &[b"1,1,2\n2,.\n"], "").unwrap().files;
    let expected = [
        "_.._up",
        "_etc_x",
        "C__a",
        "Cave",
        "cave-2",
        "cave-2-2",
        "CAVE-3",
        "level-9",
        "_con",
        "rf",
        "A-2",
        "\u{e9}",
        "e\u{301}-2",
        "\u{d55c}",
        "\u{1112}\u{1161}\u{11ab}-2",
    ];
    assert_eq!(
        Vec::from_iter(files.into_iter().map(|file| file.path)),
        expected.map(|stem| format!("{stem}.txt"))
    );
}

fn frozen_level(rows: &str) -> Level {
    read_all(format!("12x8 alternating\n{rows}").as_bytes()).pack.levels.remove(0)
}

#[test]
fn a_frozen_bubble_file_has_ten_rows_a_level_and_digits_for_colours() {
    let levels = [frozen_level("r0r1g..."), frozen_level("0123456.")];
    let file =
        String::from_utf8(write_frozen_bubble(None, &levels, &[]).unwrap().files.remove(0).bytes)
            .unwrap();
    assert!(
        file.starts_with("3   0   3   1   2   -   -   -\n  -   -   -   -   -   -   -\n-"),
        "{file}"
    );
    assert_eq!(
        (file.lines().count(), &read_all(file.as_bytes()).pack.levels[1]),
        (10 + 1 + 10, &levels[1])
    );
}

#[test]
fn a_level_that_frozen_bubble_cannot_play_is_named() {
    let mut calm = frozen_level("aaaaaaaa");
    calm.rules.pressure_every = 0;
    assert!(write_frozen_bubble(None, &[calm.clone()], &["pressure_every".into()]).is_ok());
    let misfits = [
        (levels(r#"{"board":["12x8 equal","aaaaaaaa"]}"#).remove(0), "has a field other"),
        (calm, "would be read back with `pressure_every` 9 in place of 0"),
        (frozen_level(&"aaaaaaaa\naaaaaaa\n".repeat(6)), "has bubbles below row 10"),
        (frozen_level(""), "has no bubble"),
        (frozen_level("abcdefgh\ni......"), "has more than 8 colours"),
        (frozen_level("a.......\n......a"), "has floating"),
    ];
    for (misfit, reason) in misfits {
        let error = write_frozen_bubble(None, &[frozen_level("aaaaaaaa"), misfit], &[])
            .unwrap_err()
            .message;
        assert!(error.starts_with(&format!("level 2 {reason}")), "{error}");
    }
}

//! Grids as people and their tools write them, with no game file. `bubble-checks` writes random ones.

use bubble_kit::game_file::MAX_FILE_BYTES;

use crate::*;

#[test]
fn the_file_and_the_options_settle_the_board() {
    let rock = r#"{"id":7,"grid":[["red","rock","red"],[null,"red"]]}"#;
    let cases = [
        ("1,1,2,2\n0,2,0", "empty=0", "12x4 alternating/1 1 2 2/ . 2 ."),
        ("1,1,2,2\n0,2,0", "empty=.", "12x4 alternating/1 1 2 2/ 0 2 0"),
        ("1,1,2,2\n0,2,0", "stone=0", "12x4 alternating/1 1 2 2/ 0 2 0"),
        ("LIMIT 25\n1 1 2 2\n0 2 1 0", "empty=0 alternating", "12x4 alternating/1 1 2 2/ . 2 1"),
        ("1 1 2 2\n0 2 1 0", "empty=0 equal", "12x4 equal/1 1 2 2/ . 2 1 ."),
        ("RD;RD;BL\nBL;;RD", "equal", "12x3 equal/r r b/ b . r"),
        ("RD;RD;BL\nBL;;RD", "flipped", "12x3 equal flipped/ r r b/b . r"),
        (" R R G\nR G G\n G G R", "", "12x3 equal flipped/ R R G/R G G/ G G R"),
        ("RRGG\n RGGR", "", "12x4 equal/R R G G/ R G G R"),
        ("1,1,2\n2, ,1,0", "", "12x4 alternating flipped/ 1 1 2/2 . 1 0"),
        ("1,1,2,\n2,,1,0", "alternating flipped", "12x4 alternating flipped/ 1 1 2/2 . 1 0"),
        ("1 1 .\n2 2 1", "flipped alternating", "12x3 alternating flipped/ 1 1/2 2 1"),
        (rock, "stone=rock", "12x3 alternating/r # r/ . r"),
        ("red,r,rose\nr,-1\nrose,red,red", "empty=-1 rows=3", "3x3 alternating/e r o/ r ./o e e"),
        ("light blue\tred\tred\nred\tlight blue", "", "12x3 alternating/l r r/ r l"),
        ("🔴🔴⚪\u{fe0f}\n⚪\u{fe0f}🔴", "empty=⚪", "12x3 alternating/a a ./ . a"),
        (
            r#"["\ud83d\udd34\ud83d\udd34..", "\ud83d\udd34.."]"#,
            "",
            "12x4 alternating/a a . ./ a . .",
        ),
        ("Cave,,\nRD,RD,BL\nBL,BL,RD\n", "equal", "12x3 equal/r r b/ b b r"),
        ("R,R,G,,B,R,R\nR,G,B,,G,G,R\n", "equal", "12x7 equal/R R G . B R R/ R G B . G G R"),
        ("a: one\nb: two\nc: three\n1 1 2\n1 2\n", "", "12x3 alternating/1 1 2/ 1 2"),
        (
            "1,1,2,2\n1,2,2\n3,3,1,1\n.,bomb,.\n",
            "",
            "12x4 alternating/1 1 2 2/ 1 2 2/3 3 1 1/ . b .",
        ),
        ("1 2 3 1\n2 3 1 2\n1 2,Fog 3 1\n", "equal", "12x4 equal/1 2 3 1/ 2 3 1 2/1 f 3 1"),
        ("r,g,r\nb,r\n", "", "12x3 alternating/r g r/ b r"),
        ("aabb\nbba", "", "12x4 alternating/a a b b/ b b a"),
        ("1,2\n1\n2,2", "", "12x2 alternating/1 2/ 1/2 2"),
        ("1,1,2", "equal", "12x3 equal/1 1 2"),
        ("1,2,3,4\n5,6,7", "lines=1-", "12x4 alternating/1 2 3 4/ 5 6 7"),
        ("1,1,2\nrock,1", "stone=rock", "12x3 alternating/1 1 2/ # 1"),
        ("1,1,2,2\n1,2,2\n.,bomb,.,.", "lines=1-3", "12x4 alternating/1 1 2 2/ 1 2 2/. b . ."),
        ("1 1 2 2\n# bomb 1\n1 # 1 2", "lines=1-", "12x4 alternating/1 1 2 2/ # b 1/1 # 1 2"),
        ("1,1,2,2\n1,2,2\n1,9,2,2", "", "12x4 alternating/1 1 2 2/ 1 2 2/1 9 2 2"),
        ("RD-RD-GN\nGN-NO", "separator=- empty=NO", "12x3 alternating/r r g/ g ."),
        ("a: 1 1 2\nb: 2 1\nc: 1 2 2", "columns=2-", "12x3 alternating/1 1 2/ 2 1/1 2 2"),
        ("00112233\n0011220", "empty=0", "12x8 alternating/. . 1 1 2 2 3 3/ . . 1 1 2 2 ."),
        (
            "0 0 1 1 2 2 3 3\n0 0 1 1 2 3 -",
            "empty=0",
            "12x8 alternating/. . 1 1 2 2 3 3/ . . 1 1 2 3 .",
        ),
        ("0 0 1 1 2 2 3 3\n0 0 1 1 2 3 -", "lines=2 equal empty=.", "12x7 equal/0 0 1 1 2 3 ."),
        ("0 0 1 1 2 2 3 3\n0 0 1 1 2 3 -", "", "12x8 alternating/0 0 1 1 2 2 3 3/ 0 0 1 1 2 3 ."),
    ];
    check_all(cases, reads);
}

#[test]
fn a_grid_reads_the_same_however_it_was_saved() {
    let files = [
        "\u{feff}1,1,2,2\r\n0,2,0\r\n1,0,0,2\r\n",
        "1,1,2,2\r0,2,0\r1,0,0,2\r",
        "1,1,2,2\r\r\n0,2,0\r\r\n1,0,0,2\r\r\n",
        "sep=;\n1;1;2;2\n0;2;0\n1;0;0;2\n",
        "\"1\",\"1\",\"2\",\"2\"\n\"0\",\"2\",\"0\"\n\"1\",\"0\",\"0\",\"2\"",
        "1.0,1.0,2.0,2.0\n0.0,2.0,0.0,\n1.0,0.0,0.0,2.0\n",
        "1.0e+00 1.0e+00 2.0e+00 2.0e+00\n0.0e+00 2.0e+00 0.0e+00 0.0e+00\n1.0e+00 0.0e+00 0.0e+00 2.0e+00\n",
        ",0,1,2,3\n0,1,1,2,2.0\n1,0,2,0,\n2,1,0,0,2.0\n",
        "１,1,2,2\n0,2,0\n1,0,0,２\n",
        "1|1|2|2\n0|2|0\n1|0|0|2\n",
        "| A | B | C | D |\n|---|---|---|---|\n| 1 | 1 | 2 | 2 |\n| 0 | 2 | 0 | 0 |\n| 1 | 0 | 0 | 2 |\n",
        "1, 1, 2, 2,\n  0, 2, 0,\n1, 0, 0, 2,\n",
        "1,1,2,2,,\n0,2,0,,,\n1,0,0,2,,\n",
        "1\t1\t2\t2\n0\t2\t0\t\n1\t0\t0\t2\n\t\t\t\n",
        "\"Easy, first\",,,\nEasy,,,\n1,1,2,2\n0,2,0,0\n1,0,0,2\n",
        "\t1 1 2 2 \n\t 0 2 0\n\t1\u{a0}0  0 2\n\n\n",
        "3 4\n1 1 2 2\n0 2 0\n1 0 0 2\n25\n",
        "3x4\n1 1 2 2\n0 2 0\n1 0 0 2\n",
        "[Level 1]\nrows = 3\ncolumns = 4\n\n1122\n 020\n1002\n# the end",
        "\u{feff}[[1,1,2,2],[0,2,null],[1.0,\"\",\"0\",\"\\u0032\"]]",
        r#"{"size": [3, 4], "tags": [["a"]], "x": [{"cells": [[1,1,2,2],[0,2,0,0],[1,0,0,2]]}]}"#,
        r#"{"colours": ["red", "green", "blue"], "rows": ["1122", "020", "1002"]}"#,
    ];
    check_all(files, |file| {
        reads((file, "empty=0 alternating", "12x4 alternating/1 1 2 2/ . 2 ./1 . . 2"))
    });

    // A note that could be a row is a question, and its first answer gives the same level.
    let unclear = [
        "# level 1\n1 1 2 2\n0 2 0\n1 0 0 2\n",
        "Level 1,,,\n,,,\n1,1,2,2\n,2,,\n1,,,2\n,,,\nTotal,7,,\n",
        "20\n1122\n020\n1002\n",
        "The level:\n1 1 2 2\n0 2 0\n1 0 0 2\nshots: 1 2 2 1 1\n",
        "Cave 1\n------\n1122\n020\n1002\n",
    ];
    check_all(unclear, |file| {
        let (mut declared, hints) = declare("empty=0 alternating");
        let files = named(&[file.as_bytes()]);
        for question in bubble_kit::import::import(&files, &declared, &hints).questions {
            declared = declared.patched(&question.choices[0].patch);
        }
        let found = boards(&bubble_kit::import::import(&files, &declared, &hints).pack.levels);
        (found == "12x4 alternating/1 1 2 2/ . 2 ./1 . . 2")
            .then_some(())
            .ok_or(format!("{file:?}: {found}"))
    });

    let latin1: &[u8] = b"Caf\xe9\n\n1 1 2\n2 1\n# the end";
    let read = import_all(&[latin1], "lines=3-4").unwrap();
    assert_eq!(read.game.unwrap().text.before.unwrap(), ["Café"]);
    assert_eq!(
        export_like(&read.pack.levels, &[latin1], "lines=3-4").unwrap().files[0].bytes,
        latin1
    );
}

#[test]
fn each_grid_of_a_file_is_a_level() {
    let (two, arrays) = (
        "12x3 alternating/1 1 2/ 2 1|12x3 alternating/2 2 1/ 1 1",
        r#"{"z": [[1,1,1],[2,2]], "a": [[[1,1,2],[2,1]], [[2,2,1],[1,1]]]}"#,
    );
    let cases = [
        ("1,1,2\n2,1\n,,\n2,2,1\n1,1\n", "", two),
        ("Level: one\n1 1 2\n2 1\nLevel: two\n2 2 1\n1 1\n", "", two),
        (r#"{"levels": [["112", "21"], ["221", "11"]]}"#, "at=/levels/*", two),
        (
            r#"[{"grid": [[1,1,2],[2,1]], "path": [[1,1],[1,1]]}, {"grid": [[2,2,1],[1,1]]}]"#,
            "at=/*/grid",
            two,
        ),
        (arrays, "at=/a", two),
        (arrays, "at=/a/1", "12x3 alternating/2 2 1/ 1 1"),
    ];
    check_all(cases, reads);
}

#[test]
fn the_field_has_room_below_the_lowest_bubble_and_no_pressure() {
    for (rows, height) in [(8, 12), (9, 13), (98, 100), (100, 100)] {
        let file = "1,2,1\n".repeat(rows) + &".,.,.\n".repeat(20);
        let level = import(&file, "equal").unwrap().pack.levels.remove(0);
        assert_eq!((level.grid().rows(), level.rules.pressure_every), (height, 0));
    }
}

#[test]
fn what_a_file_cannot_settle_is_asked_all_at_once() {
    let cases: [(_, _, &[_]); _] = [
        ("1,1,2\n0,2", "", &["`--empty 0`", "`--empty .`"]),
        ("1,1,2,\n0,2,\n", "", &["--empty 0"]),
        ("1,1,2\n0,2,", "alternating", &["--empty 0"]),
        ("1,1,2\n-1,2", "", &["--empty -1"]),
        ("aaaaab\nbaEEa\nbbaaaa\n", "", &["--empty E"]),
        ("0 0 1 1 2 2 3 3\n0 0 1 1 2 2 0", "", &["--empty 0"]),
        ("1,1,2\n0,2,2", "", &["`--layout equal`", " --flipped`", "`--empty 0`"]),
        ("1,1,2\n0,2,0", "empty=0", &["--layout alternating"]),
        ("1,1,\n2,2,1", "", &["--layout alternating --flipped"]),
        (" 1  1  2\n-1  2  2", "empty=-1", &["--flipped"]),
        (r#"{"z": [[1,1],[2]], "a": [[[2,2],[1]]]}"#, "", &["--at /z", "--at '/a/*'"]),
        (r#"[{"a": [[1,1],[1]], "b": [[1,1],[1]]}]"#, "", &["--at '/*/a'"]),
        (r#"{"waypoints": [[3,4],[5,6]]}"#, "equal", &["do not repeat"]),
        ("0,1,2,3\n1,1,2,2\n2,2,1,1\n", "empty=0 equal", &["1: ", "--columns 2-"]),
        ("12345678901\n11223344556\n77889900112\n", "equal empty=0", &["--before"]),
        ("c1,c2,c3\nRD,RD,BL\nBL,BL,RD\n", "equal", &["--before"]),
        ("n,A,B,C\n1,r,r,g\n2,g,g,r\n3,r,g,g\n", "", &["--before", "--columns 2-", "--flipped"]),
        ("row1,1,1,2\nrow2,1,2,2\nrow3,2,1,1\n", "equal", &["--columns 2-"]),
        ("r,r,g,1\ng,g,r,2\nr,g,g,3\n", "equal", &["--columns 1-3"]),
        (",,,\n,1,1,2\n,2,2,1\n", "equal", &["--columns 2-"]),
        ("# bomb 1 1\n1 1 2\n1 2 2 1", "", &["1: ", "may not be a row"]),
        ("rock,1,.,.\n1,2,2,1\n3,3,1,1\n", "equal", &["1: ", "may not be a row"]),
        ("level,c1,c2,c3\n1,1,1,2\n1,1,2,2\n2,2,1,1\n", "equal", &["--before"]),
        (
            "row,c1,c2,c3,c4\n1,R,R,G,G\n2,R,G,B,\n3,B,B,G,R",
            "alternating",
            &["--before", "--columns 2-"],
        ),
        ("R,R,G,G,,easy\nR,G,B,,,\nB,B,G,R,,fix me", "alternating", &["--columns 1-4"]),
        ("RD-RD-GN\nGN-BU-BU\nRD-BU-GN\n", "equal", &["--separator -"]),
        ("1,,2,,1\n,1,,2,\n2,,1,,1\n", "equal", &["checkerboard"]),
    ];
    check_all(cases, is_refused);
}

#[test]
fn a_fault_names_its_line_and_its_cause() {
    let (wide, tall) = ("1,".repeat(100) + "1", "1,2\n".repeat(101));
    let kinds: String = (10..110).map(|number| format!("1,1,{number},1,1\n")).collect();
    let (long, deep) = ("1,2\n".repeat(MAX_FILE_BYTES / 4 + 1), "[".repeat(100_000));
    let nested = deep.clone() + &"]".repeat(100_000);
    let cases: [(&str, _, &[_]); _] = [
        ("1,1,2,2\n1,2,1\n1,1,2\n", "", &["3: row 3 has 3 cells, but row 1 has 4"]),
        ("1,1,2,2,1\n1,2,1,1\n1,1\n", "", &["3: row 3 has 2 cells", "--width 5"]),
        ("1,1,2\n1,2,1,1,2\n1,1,2,2,1\n", "", &["1: this line may"]),
        ("1,1,2,2\n1,2,1\n1;1;2;2\n", "", &["3: `1;1;2;2` cannot be a cell"]),
        ("1,1,2,2\n1,2 1\n1,1,2,2\n", "", &["2: ", "`2 1` cannot be a cell"]),
        ("about 1,1,2,2\n1,2,1\n1,1,2,2\n", "", &["1: this line may"]),
        ("RRGGB\nRRGG\nRR GB\n", "", &["3: this row has spaces"]),
        ("XY  Z\nRRBBGG\nRRBBG\n", "", &["1: this line may"]),
        ("RRGGBB\nRGGBR\nGGBBRR\n  GB\n", "", &["4: this row has spaces"]),
        ("1,1,2\n1,2", "lines=7-", &["no grid"]),
        ("Title 1\n1,1,2\n1,2", "lines=1-", &["1: `Title 1` cannot be a cell"]),
        ("1,1,2\n1,2,1", "alternating", &["2: ", "would lose"]),
        ("1,1,2\n1,2", "equal", &["cannot be equal"]),
        ("1 1 2\n 1 2 2", "flipped", &["`flipped` does not agree"]),
        ("R R G G\nR   G R\nG G R R\n", "equal width=4", &["2: ", "spaces may stand for cells"]),
        ("1,1,2\n1,2", "rows=1", &["2: ", "the field has 1 row"]),
        ("1,r\u{fffd}d,1\n1,r\u{fffd}d", "", &["no grid"]),
        (&wide, "equal", &["101 columns"]),
        (&tall, "equal", &["101: ", "the field has 100 rows"]),
        (&kinds, "equal lines=1-", &["91 kinds"]),
        (&long, "", &["longer than 4 MiB"]),
        (&deep, "", &["JSON"]),
        (&nested, "", &["no grid"]),
        ("", "", &["no grid"]),
        ("The quick brown fox\njumps over one lazy dog\n", "", &["no grid"]),
        (
            "class Meadow:\n    def __init__(self):\n        self.ammo = 9\n        self.left = 9\n",
            "equal",
            &[],
        ),
        ("PK\x03\x04\0\0", "", &["not a text file"]),
        ("[\n[1,1,2],\n[1,2],\n]", "", &["3: this is not JSON"]),
        ("[\n[1,1,2],\n[1]\n]", "", &["3: row 2 has 1 cell"]),
        (r#"{"a": [[1,1]]}"#, "at=/b", &["no grid at `/b`"]),
        (
            r#"{"grid":[[1,1,2,2],[1,2,2],[3,3],[1]],"waypoints":[[3,4],[5,6]]}"#,
            "equal",
            &["--at /grid"],
        ),
        (r#"{"grid":[[1,1,2],[1,2]],"grid":[[2,2,1],[2,1]]}"#, "", &["`grid` is given twice"]),
        (
            r#"[{"grid":[["r","r","b"],["b","r"]]},{"grid":[["r",{},"b"],["g","r"]]}]"#,
            "",
            &["/1/grid", "not a cell"],
        ),
        (
            r#"[{"grid":[[1,1,2],[1,2]]},{"grid":"todo"},{"grid":[[1,1,2],[1,2]]}]"#,
            "",
            &["/1/grid"],
        ),
        (r#"{"a":{"grid":[[1,1,2],[1,2]]},"b":{"grid":[1,1,2]}}"#, "at=/*/grid", &["/b/grid"]),
        (
            r#"{"moves":"many","grid":[[1,1,2],[1,2]]}"#,
            "shot-limit-from=moves",
            &["not a whole number"],
        ),
        (
            r#"{"version": 1, "levels": [{"board": ["2x2 equal", "a"]}]}"#,
            "",
            &["this row needs 2 cells"],
        ),
        ("3 3 9 9\naaa\nbE\nbba\n", "", &["shot"]),
    ];
    check_all(cases, is_refused);
}

#[test]
fn a_form_that_is_not_read_is_named() {
    let objects = format!(r#"{{"line":[{}]}}"#, [r#"{"kind":1}"#; 30].join(","));
    let records: String = (0..12).map(|index| format!("{},{},1\n", index / 4, index % 4)).collect();
    let cases: [(&str, _, &[_]); _] = [
        ("level = [\n  [1, 1, 2],\n  [2, 1, 1],\n]\n", "", &["save the levels as JSON"]),
        ("int level[2][3] = {{1, 1, 2}, {2, 1, 1}};", "", &["save the levels as JSON"]),
        ("name: cave\nrows:\n  - 112233\n  - 120231\n", "", &["save the levels as JSON"]),
        (
            "Stage:\n  turns: 12\n  Cells:\n  - piece:\n      kind: {ref: 5, tag: 1}\n",
            "",
            &["save the levels as JSON"],
        ),
        (r#"{"cells":[{"x":0,"y":0,"id":1},{"x":1,"y":0,"id":1}]}"#, "", &["list of cells"]),
        (&objects, "", &["save the levels as JSON"]),
        (&records, "", &["its coordinates"]),
        ("x,y,colour\n0,0,1\n1,0,1\n0,1,1\n", "", &["may not be a row"]),
        (r#"{"width":3,"cells":[1,1,2,2,1,1]}"#, "", &["save the levels as JSON"]),
        (r#"{"tilewidth":32,"layers":[{"data":[1,1,2,2]}]}"#, "", &["save the levels as JSON"]),
        (
            "<map tilewidth=\"32\">\n<layer>\n1,1,2,\n1,2,2\n</layer></map>",
            "",
            &["save the levels as JSON"],
        ),
    ];
    check_all(cases, is_refused);
}

#[test]
fn a_packs_key_that_an_earlier_pack_has_gets_a_warning() {
    let pack = |by| {
        format!(r#"{{"version": 1, "by": {by}, "levels": [{{"board": ["2x2 equal", "aa"]}}]}}"#)
    };
    let read =
        import_all(&[pack(1).as_bytes(), pack(1).as_bytes(), pack(2).as_bytes()], "").unwrap();
    assert!(read.diagnostics.iter().map(|found| found.file).eq([Some(2)]));
    assert!(read.diagnostics[0].diagnostic.cause.contains("`by` is left out"));
}

#[test]
fn the_shot_limit_is_the_number_after_its_key() {
    let limits = |heading: &str, rows: &str| {
        let read = import(&format!("{heading}\n{rows}"), "shot-limit-from=LIMIT");
        read.map(|it| Vec::from_iter(it.pack.levels.iter().map(|level| level.rules.shot_limit)))
    };
    let rows = "1,1,2,2,1,1\n1,2,2,1,.\n";
    for heading in [
        "LIMIT 25, STARS 3",
        "LIMIT,25.0",
        "LIMIT 0/25",
        "COLOR LIMIT 4\nLIMITED 7\nLIMIT=25",
        "\"LIMIT\",\"25\",,,,",
    ] {
        assert_eq!(limits(heading, rows), Ok(vec![Some(25)]), "{heading}");
    }
    assert_eq!(limits(&format!("LIMIT 0/29\n{rows}LIMIT 0/0"), rows), Ok(vec![Some(29), None]));
    for (heading, cause) in [
        ("LIMIT -1", "not a whole number"),
        ("LIMIT 2.5", "not a whole number"),
        ("MOVES 3", "no number was found"),
    ] {
        assert!(limits(heading, rows).unwrap_err()[0].cause.contains(cause), "{heading}");
    }
}

#[test]
fn a_level_gets_its_own_rules_and_keys() {
    let json = r#"{"id":1.50,"name":"Cave","rules":"easy","board":{"moves":5,"cells":[["any","rock","any"],["red","any"]]}}"#;
    let flags =
        "shot-limit-from=moves random=any stone=rock goal-collect=rock palette=red,green empty=.";
    let level = serde_json::to_string(&import(json, flags).unwrap().pack.levels[0]).unwrap();
    let rules = r##""stones":"#","pressure_every":0,"shot_limit":5,"goal_collect":"#","random":"?","palette":"gr""##;
    let source = r##"{"file":"a.txt","tokens":{"#":"rock","?":"any","r":"red"}}"##;
    let board = r#"["12x3 alternating","? # ?"," r ?"]"#;
    assert_eq!(
        level,
        format!(
            r#"{{"name":"Cave","rules":{{{rules}}},"game_rules":"easy","id":1.50,"source":{source},"board":{board}}}"#
        )
    );
}

#[test]
fn values_and_file_names_that_every_level_agrees_on_get_their_meaning() {
    let level = |number: u8, colours: u8, grid: &str| {
        let json = format!(
            r#"{{"level_id":"L{number:03}","seed":7,"rows":2,"cols":3,"num_colors":{colours},"cells":{grid}}}"#
        );
        NamedFile::new(format!("levels/L{number:03}.json"), json)
    };
    let files = [level(10, 3, "[[1,5,3],[5,null]]"), level(9, 2, "[[5,5,3],[null,3]]")];
    let Imported { game: Some(game), pack, .. } = import_named(&files, "").unwrap() else {
        panic!()
    };
    let values = json!({"number": "/level_id", "seed": "/seed", "rows": "/rows", "width": "/cols", "colours": "/num_colors"});
    assert_eq!(
        json!([game.files, game.json.unwrap().values, game.rules]),
        json!(["levels/L{number:03}.json", values, {"palette": "351"}])
    );
    assert!(pack.levels.iter().map(|level| level.rules.palette.len()).eq([2, 3]));
}

#[test]
fn lists_of_cells_and_cells_that_are_objects_are_found() {
    let list = r#"{"cells":[{"x":0,"y":0,"id":1},{"x":2,"y":0,"id":1},{"x":0,"y":1,"id":2}]}"#;
    let objects = r#"[[{"c":"r"},{"c":"r"},null],[{"c":"g"},{"c":"r"}]]"#;
    check_all(
        [
            (list, "width=3 alternating", "12x3 alternating/1 . 1/ 2 ."),
            (objects, "", "12x3 alternating/r r ./ g r"),
        ],
        reads,
    );
    let two_keys = objects.replace("\"c\"", "\"hp\":1,\"c\"");
    check_all(
        [
            (list, "", &["--width 3", "--layout equal"][..]),
            (&two_keys, "", &["--token /c", "--token /hp"]),
        ],
        is_refused,
    );
}

#[test]
fn no_answer_cuts_a_taller_file() {
    let files = named(&[
        b"c1,c2,c3\nRD,RD,BL\nBL,.,RD\n",
        b"c1,c2,c3\nRD,RD,BL\nBL,.,RD\nRD,BL,BL\nBL,RD,.\n",
    ]);
    let (declared, hints) = declare("equal");
    let question = bubble_kit::import::import(&files, &declared, &hints).questions.remove(0);
    let heights = question.choices.iter().map(|choice| {
        let levels = bubble_kit::import::import(&files, &declared.patched(&choice.patch), &hints)
            .pack
            .levels;
        Vec::from_iter(levels.iter().map(Level::used_rows))
    });
    assert_eq!(Vec::from_iter(heights), [[2, 4], [3, 5]]);
}

#[test]
fn an_answer_about_a_grid_leaves_a_frozen_bubble_file_alone() {
    let read =
        import_all(&[b"1,1,2\n0,2\n", b"0 0 1 1 2 2 3 3\n 0 0 1 1 2 3 -\n"], "empty=0").unwrap();
    assert_eq!(
        boards(&read.pack.levels),
        "12x3 alternating/1 1 2/ . 2|12x8 alternating/0 0 1 1 2 2 3 3/ 0 0 1 1 2 3 ."
    );
}

#[test]
fn a_token_that_only_a_flag_names_is_reported() {
    let unseen = import("1,1,2\n1,2", "empty=0 empty=x stone=rokc stone=2").unwrap().unseen;
    assert_eq!(unseen, [("empty", "x".into()), ("stone", "rokc".into())]);
}

#[test]
fn a_file_of_tiny_grids_is_refused_before_it_takes_much_memory() {
    let (text, json) =
        ("1,1\n1\n\n".repeat(500_000), format!("[{}[[1,1],[1]]]", "[[1,1],[1]],".repeat(30_000)));
    let line = "1,".repeat(2_000_000);
    check_all([(&*line, "", &["more than 10000 bytes"][..])], is_refused);
    check_all(
        [(&*text, "", &["more than"][..]), (&json, "", &["more than 20000 levels"])],
        is_refused,
    );
}

#[test]
fn a_heading_that_some_files_lack_is_not_taken_for_a_row() {
    let errors =
        import_all(&[b"1,1,2,2\n1,2,.\n", b"BONUS,5\n1,1,2,2\n1,2,.\n"], "width=4").unwrap_err();
    assert_eq!(errors[0].cause, "some files have a row in place of this line");
}

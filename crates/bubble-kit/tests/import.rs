//! Grids as people and their tools write them. `bubble-checks` writes random ones.

use bubble_core::Layout;
use bubble_kit::read::foreign::{
    Account, Importer, MAX_GRID_FILE_BYTES, Options, Question, Refusal,
};

/// Options from words like the command's flags.
fn options(flags: &str) -> Options {
    let mut options = Options::default();
    for flag in flags.split_whitespace() {
        match flag.split_once('=').unwrap_or((flag, "")) {
            ("empty", token) => options.empty.push(token.into()),
            ("stone", token) => options.stones.push(token.into()),
            ("alternating", _) => options.layout = Some(Layout::Alternating),
            ("equal", _) => options.layout = Some(Layout::Equal),
            ("flipped", _) => options.flipped = true,
            ("rows", rows) => options.rows = rows.parse().ok(),
            ("at", pointer) => options.at = Some(pointer.into()),
            ("from", line) => options.lines = Some(line.parse().unwrap()..=usize::MAX),
            ("all", _) => options.all = true,
            _ => panic!("{flag}"),
        }
    }
    options
}

/// The boards, with `/` between lines and `|` between levels.
fn import(file: impl AsRef<[u8]>, flags: &str) -> Result<(String, Account), Refusal> {
    let mut importer = Importer::new(options(flags));
    let account = importer.add(None, file.as_ref())?;
    let boards: Vec<_> = importer.finish().levels.iter().map(ToString::to_string).collect();
    Ok((boards.join("|").replace('\n', "/"), account))
}

#[track_caller]
fn assert_reads(file: &str, flags: &str, boards: &str) {
    let read = import(file, flags).map(|read| read.0).map_err(|refusal| format!("{refusal:?}"));
    assert_eq!(read.as_deref(), Ok(boards), "{file}");
}

#[test]
fn the_file_and_the_options_settle_the_board() {
    let rock = r#"{"id":7,"grid":[["red","rock","red"],[null,"red"]]}"#;
    for (file, flags, board) in [
        ("1,1,2,2\n0,2,0", "empty=0", "12x4 alternating/1 1 2 2/ . 2 ."),
        ("1,1,2,2\n0,2,0", "empty=.", "12x4 alternating/1 1 2 2/ 0 2 0"),
        ("1,1,2,2\n0,2,0", "stone=0", "12x4 alternating/1 1 2 2/ 0 2 0"),
        ("LIMIT 25\n1 1 2 2\n0 2 1 0", "empty=0 alternating", "12x4 alternating/1 1 2 2/ . 2 1"),
        ("1 1 2 2\n0 2 1 0", "empty=0 equal", "12x4 equal/1 1 2 2/ . 2 1 ."),
        ("RD;RD;BL\nBL;;RD", "", "12x3 equal/r r b/ b . r"),
        ("RD;RD;BL\nBL;;RD", "flipped", "12x3 equal flipped/ r r b/b . r"),
        ("1,1,2\n2, ,1,0", "", "12x4 alternating flipped/ 1 1 2/2 . 1 0"),
        ("1,1,2,\n2,,1,0", "alternating", "12x4 alternating flipped/ 1 1 2/2 . 1 0"),
        ("1 1 .\n2 2 1", "", "12x3 equal/1 1 ./ 2 2 1"),
        ("1 1 .\n2 2 1", "flipped alternating", "12x3 alternating flipped/ 1 1/2 2 1"),
        (rock, "stone=rock", "12x3 alternating/r # r/ . r"),
        ("red,r,rose\n10,-1\nrose,red,red", "empty=-1 rows=3", "3x3 alternating/e r o/ a ./o e e"),
        ("light blue\tred\tred\nred\tlight blue", "", "12x3 alternating/l r r/ r l"),
        ("🔴🔴⚪\u{fe0f}\n⚪\u{fe0f}🔴", "empty=⚪", "12x3 alternating/a a ./ . a"),
        ("aabb\nbba", "", "12x4 alternating/a a b b/ b b a"),
        ("1,2\n1\n2,2", "", "12x2 alternating/1 2/ 1/2 2"),
        ("1,1,2", "", "12x3 equal/1 1 2"),
        ("1,2,3,4\n5,6,7", "", "12x4 alternating/1 2 3 4/ 5 6 7"),
        ("1,1,2\nrock,1", "stone=rock", "12x3 alternating/1 1 2/ # 1"),
        ("00112233\n0011220", "empty=0", "12x8 alternating/. . 1 1 2 2 3 3/ . . 1 1 2 2 ."),
        ("00112233\n001122-", "empty=0", "12x8 alternating/0 0 1 1 2 2 3 3/ 0 0 1 1 2 2 ."),
    ] {
        assert_reads(file, flags, board);
    }
}

#[test]
fn a_grid_reads_the_same_however_it_was_saved() {
    for file in [
        "\u{feff}1,1,2,2\r\n0,2,0\r\n1,0,0,2\r\n",
        "1,1,2,2\r0,2,0\r1,0,0,2\r",
        "1,1,2,2\r\r\n0,2,0\r\r\n1,0,0,2\r\r\n",
        "sep=;\n1;1;2;2\n0;2;0\n1;0;0;2\n",
        "\"1\",\"1\",\"2\",\"2\"\n\"0\",\"2\",\"0\"\n\"1\",\"0\",\"0\",\"2\"",
        "1.0,1.0,2.0,2.0\n0.0,2.0,0.0,\n1.0,0.0,0.0,2.0\n",
        "1, 1, 2, 2,\n  0, 2, 0,\n1, 0, 0, 2,\n",
        "1,1,2,2,,\n0,2,0,,,\n1,0,0,2,,\n",
        "1\t1\t2\t2\n0\t2\t0\t\n1\t0\t0\t2\n\t\t\t\n",
        "Level 1,,,\n,,,\n1,1,2,2\n,2,,\n1,,,2\n,,,\nTotal,7,,\n",
        "\"Easy, first\",,,\nEasy,,,\n1,1,2,2\n,2,,\n1,,,2\n",
        "\t1 1 2 2 \n\t 0 2 0\n\t1\u{a0}0  0 2\n\n\n",
        "3 4\n1 1 2 2\n0 2 0\n1 0 0 2\n25\n",
        "3x4\n1 1 2 2\n0 2 0\n1 0 0 2\n",
        "The first level\n1 1 2 2\n0 2 0\n1 0 0 2\nshots: 1 2 2 1 1\n",
        "[Level 1]\nrows = 3\ncolumns = 4\n\n1122\n 020\n1002\n# the end",
        "Cave 1\n----\n1122\n020\n1002\n",
        "\u{feff}[[1,1,2,2],[0,2,null],[1.0,\"\",\"0\",\"\\u0032\"],[]]",
        r#"{"size": [3, 4], "tags": [["a"]], "x": [{"cells": [[1,1,2,2],[0,2,0,0],[1,0,0,2]]}]}"#,
    ] {
        assert_reads(file, "empty=0 alternating", "12x4 alternating/1 1 2 2/ . 2 ./1 . . 2");
    }
    let (_, account) = import(b"Caf\xe9\n\n1 1 2\n2 1\nend", "").unwrap();
    assert!(account.skipped.iter().map(|line| line.number).eq([1, 5]));
}

#[test]
fn the_field_has_room_below_the_lowest_bubble() {
    for (rows, height) in [(8, 12), (9, 13), (98, 100), (100, 100)] {
        let file = "1,2,1\n".repeat(rows) + &".,.,.\n".repeat(20);
        assert_eq!(import(file, "").unwrap().1.grids[0].grid.rows(), height);
    }
}

#[test]
fn what_a_file_cannot_settle_is_asked() {
    let arrays = r#"{"z": [[1,1],[2]], "a": [[[2,2],[1]], [[1,2],[1]]]}"#;
    let blocks = "Level 1\n1 1 2 2\n1 2 1\n\n2 2 1 1\n2 1 2\nLevel 3\n3 3 3 3\n3 4 4";
    for (file, flags, question) in [
        ("1,1,2\n0,2", "", Question::Empty),
        ("1,1,2,\n0,2,\n", "", Question::Empty),
        ("1,1,2\n0,2,2\n,,\n", "", Question::Empty),
        ("1,1,2\n0,2,", "alternating", Question::Empty),
        ("0 0 1 1 2 2 3 3\n0 0 1 1 2 2 0", "", Question::Empty),
        ("1,1,2\n0,2,0", "empty=0", Question::Layout),
        ("1,1,\n2,2,1", "", Question::Layout),
        (arrays, "", Question::Array(["/z", "/a/0", "/a/1"].map(String::from).into())),
        (blocks, "", Question::Lines(vec![2..=3, 5..=6, 8..=9])),
    ] {
        let result = import(file, flags);
        assert!(
            matches!(&result, Err(Refusal::Question(it)) if *it == question),
            "{file}\n{result:?}"
        );
    }
    assert_reads(arrays, "at=/a/1", "12x2 alternating/1 2/ 1");
    assert_reads(arrays, "at=/a all", "12x2 alternating/2 2/ 1|12x2 alternating/1 2/ 1");
    assert_reads(blocks, "from=8", "12x4 alternating/3 3 3 3/ 3 4 4");
    assert_eq!(import(blocks, "all").unwrap().1.levels, 3);
}

#[test]
fn a_fault_names_its_line_and_its_cause() {
    let (wide, tall) = ("1,".repeat(100) + "1", "1,2\n".repeat(101));
    let kinds = (10..110).map(|number| format!("{number},1\n")).collect::<String>();
    let (long, deep) = ("1,2\n".repeat(MAX_GRID_FILE_BYTES / 4 + 1), "[".repeat(100_000));
    for (file, flags, line, cause) in [
        ("1,1,2,2\n1,2,1\n1,1,2\n", "", 3, "row 3 has 3 cells, but row 1 has 4"),
        ("1,1,2,2,1\n1,2,1,1\n1,1\n", "", 3, "has 2 cells"),
        ("1,1,2\n1,2,1,1,2\n1,1,2,2,1\n", "", 1, "has 3 cells"),
        ("1,1,2,2\n1,2,1\n1;1;2;2\n", "", 3, "not one with commas"),
        ("1,1,2,2\n1,2 1\n1,1,2,2\n", "", 2, "not one with commas"),
        ("about 1,1,2,2\n1,2,1\n1,1,2,2\n", "", 1, "`about 1` cannot be a cell"),
        ("RRGGB\nRRGG\nRR GB\n", "", 3, "not one with a character"),
        ("RR  G\nRRBBGG\n", "", 1, "not one with a character"),
        ("# level 1\n1 1 2 2\n1 2 2\n", "", 1, "heading"),
        ("1,1,2\n1,2", "from=7", 1, "no grid on the chosen lines"),
        ("c1,c2,c3\nRD,RD,BL\nBL,BL,RD\n", "", 1, "heading"),
        ("Cave,,\nRD,RD,BL\nBL,BL,RD\n", "", 1, "heading"),
        ("0,1,2,3,4,5\n1,1,2,2,1,1\n2,2,1,1,2,2\n", "", 1, "heading"),
        (",A,B,C\n1,r,r,g\n2,g,g,r\n3,r,g,g\n", "", 1, "heading"),
        ("1,r,r,g\n2,g,g,r\n3,r,g,g\n4,r,g,g\n5,g,r,r\n6,g,r,r\n", "", 1, "numbers of the rows"),
        ("rock,1,2\n1,1\n1,1,1", "", 1, "heading"),
        ("red,green,blue\n10,.", "", 1, "heading"),
        ("1,1,2\nrock,1", "", 2, "heading or note"),
        ("Title\n1,1,2\n1,2", "from=1", 1, "not a row"),
        ("1,1,2\n1,2,1", "alternating", 2, "would lose"),
        ("1,1,2\n1,2", "equal", 2, "cannot be equal"),
        ("1,1,2\n1,2", "rows=1", 2, "the field has 1 row"),
        ("4x2 equal\nab\nab", "rows=1", 1, "does not fit"),
        ("r\u{fffd}d,1,1\n1,r\u{fffd}d", "", 1, "UTF-8"),
        (&wide, "", 1, "101 columns"),
        (&tall, "", 101, "the field has 100 rows"),
        (&kinds, "", 1, "numbers of the rows"),
        (&kinds.replace(",1\n", ",1,x\n").replace("10,", "1000,"), "", 90, "91 kinds"),
        (&long, "", 1, "longer than 4 MiB"),
        (&deep, "", 1, "not JSON"),
        (&(deep.clone() + &"]".repeat(100_000)), "", 1, "no grid"),
        ("", "", 1, "no grid"),
        ("The quick brown fox\njumps over one lazy dog\n", "", 1, "no grid"),
        ("level = [\n  [1, 1, 2],\n  [2, 1],\n]\n", "", 1, "not JSON"),
        ("PK\x03\x04\0\0", "", 1, "not a text file"),
        ("[\n[1,1,2],\n[1,2],\n]", "", 4, "not JSON"),
        ("[\n[1,1,2],\n[1]\n]", "", 3, "row 2 has 1 cell"),
        (r#"[{"row": 0, "col": 1}]"#, "", 1, "no grid"),
        (r#"{"a": [[1,1]]}"#, "at=/b", 1, "nothing at `/b`"),
        (r#"{"version": 1, "levels": [{"board": ["2x2 equal", "a"]}]}"#, "", 1, "cell"),
        ("3 3 9 9\naaa\nbE\nbba\n", "", 1, "shot"),
    ] {
        let result = import(file, flags);
        let is_right = |line_found, found: &str| line_found == line && found.contains(cause);
        assert!(
            matches!(&result, Err(Refusal::Fault(it)) if is_right(it.line, &it.cause)),
            "{cause}: {result:?}"
        );
    }
}

#[test]
fn signs_of_a_misreading_get_a_warning() {
    for (file, warning) in [
        ("1,1,2\n-1,2", "`-1` is read as a colour"),
        ("red,Red,red\nred,red", "`red` and `Red`"),
        ("red,blue,red\nblue,red.", "`red.` occurs only once"),
        ("1,.,.\n.,2", "1 bubble would hang from nothing"),
        (". . .\n. .", "no bubble"),
        ("1,1,2,\n,2,\n", "ends in a blank field"),
        (r#"{"a": [[1,1],[2]], "b": [[1],[1,2,3]]}"#, "`/b` is left out"),
    ] {
        let (_, account) = import(file, "").unwrap();
        let warnings = &account.grids[0].warnings;
        assert!(warnings.len() == 1 && warnings[0].contains(warning), "{warnings:?}");
    }
}

#[test]
fn what_is_not_taken_from_a_file_of_our_own_gets_a_warning() {
    let pack = |by| {
        format!(r#"{{"version": 1, "by": {by}, "levels": [{{"board": ["2x2 equal", "aa"]}}]}}"#)
    };
    let mut importer = Importer::new(options("empty=0"));
    let mut warnings = |file: &str| importer.add(None, file.as_bytes()).unwrap().warnings.concat();
    assert!(warnings("00112233\n001122-").contains("`0` is a colour"));
    assert_eq!(warnings(&pack(1)) + &warnings(&pack(1)), "");
    assert!(warnings(&pack(2)).contains("`by` is left out"));
}

#[test]
fn a_token_keeps_its_colour_from_file_to_file() {
    let mut importer = Importer::new(options("stone=rock stone=rokc"));
    for file in ["black,blue,black\nblue,blue", "blue,rock,blue\nblack,blue"] {
        importer.add(None, file.as_bytes()).unwrap();
    }
    assert!(importer.unused_stones().eq(["rokc"]));
    assert_eq!(importer.finish().levels[1].to_string(), "12x3 alternating\nl # l\n b l");
}

#[test]
fn levels_keep_their_colours_apart_however_many_names_there_are() {
    let mut importer = Importer::new(options("stone=rock"));
    for number in 0..300 {
        importer.add(None, format!(r#"[["a{number}", "b{number}", "rock"]]"#).as_bytes()).unwrap();
    }
    for level in importer.finish().levels {
        assert_eq!((level.colours().len(), level.iter().count()), (2, 3));
    }
}

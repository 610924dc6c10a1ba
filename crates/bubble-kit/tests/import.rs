//! Grids as people and their tools write them. `bubble-checks` writes random ones.

use bubble_kit::Level;
use bubble_kit::diagnostic::Diagnostic;
use bubble_kit::export::{Export, export};
use bubble_kit::import::{Import, Importer, Options};
use bubble_kit::read::foreign::MAX_GRID_FILE_BYTES;
use bubble_kit::read::{Format, read_all};

/// Options from words like `empty=0 flipped`. A layout may stand alone.
fn options(flags: &str) -> Options {
    let mut options = Options::default();
    for flag in flags.split_whitespace() {
        let is_layout = ["equal", "alternating"].contains(&flag);
        let (flag, value) =
            flag.split_once('=').unwrap_or(if is_layout { ("layout", flag) } else { (flag, "") });
        options.set(flag, value).unwrap();
    }
    options
}

fn import_all(files: &[&[u8]], flags: &str) -> Result<Import, Vec<Diagnostic>> {
    let mut importer = Importer::new(options(flags));
    files.iter().try_for_each(|file| importer.add(None, file))?;
    Ok(importer.finish())
}

fn import(file: &str, flags: &str) -> Result<Import, Vec<Diagnostic>> {
    import_all(&[file.as_bytes()], flags)
}

/// The boards, with `/` between lines and `|` between levels.
fn boards(import: &Import) -> String {
    import.pack.levels.iter().map(Level::to_string).collect::<Vec<_>>().join("|").replace('\n', "/")
}

fn export_like(levels: &[Level], files: &[&[u8]], flags: &str) -> Result<Export, String> {
    let examples: Vec<_> = files.iter().map(|&file| ("level.txt", file)).collect();
    export(levels, &examples, &import_all(files, flags).unwrap(), &options(flags))
}

/// Runs `check` on every case, and fails with all the failures at once.
fn check_all<T>(cases: impl IntoIterator<Item = T>, check: impl Fn(T) -> Result<(), String>) {
    let failures: Vec<_> = cases.into_iter().filter_map(|case| check(case).err()).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

fn summary(result: &Result<Import, Vec<Diagnostic>>) -> String {
    let describe = |it: &Diagnostic| {
        format!("{}: {} ({})\n", it.line, it.headline(), it.help.as_deref().unwrap_or(""))
    };
    result.as_ref().map_or_else(|errors| errors.iter().map(describe).collect(), boards)
}

/// The file gives these boards, and exporting them like it gives the same bytes.
fn reads((file, flags, expected): (&str, &str, &str)) -> Result<(), String> {
    let result = import(file, flags);
    if summary(&result) != expected {
        return Err(format!("{file:?} {flags}\n{}", summary(&result)));
    }
    let exported =
        export_like(&result.unwrap().pack.levels, &[file.as_bytes()], flags)?.files.remove(0).bytes;
    (exported == file.as_bytes())
        .then_some(())
        .ok_or(format!("{file:?} became {}", exported.escape_ascii()))
}

/// The file is refused, with all these words among the lines, causes and help of its errors.
fn is_refused((file, flags, words): (&str, &str, &[&str])) -> Result<(), String> {
    let result = import(file, flags);
    let is_right = result.is_err() && words.iter().all(|word| summary(&result).contains(word));
    is_right.then_some(()).ok_or(format!(
        "{:?} {flags}\n{}",
        &file[..file.len().min(200)],
        summary(&result)
    ))
}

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
        ("1,1,2,\n2,,1,0", "alternating", "12x4 alternating flipped/ 1 1 2/2 . 1 0"),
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
        ("0 0 1 1 2 2 3 3\n0 0 1 1 2 3 -", "lines=2 equal", "12x7 equal/0 0 1 1 2 3 ."),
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
        "# level 1\n1 1 2 2\n0 2 0\n1 0 0 2\n",
        "1|1|2|2\n0|2|0\n1|0|0|2\n",
        "| A | B | C | D |\n|---|---|---|---|\n| 1 | 1 | 2 | 2 |\n| 0 | 2 | 0 | 0 |\n| 1 | 0 | 0 | 2 |\n",
        "1, 1, 2, 2,\n  0, 2, 0,\n1, 0, 0, 2,\n",
        "1,1,2,2,,\n0,2,0,,,\n1,0,0,2,,\n",
        "1\t1\t2\t2\n0\t2\t0\t\n1\t0\t0\t2\n\t\t\t\n",
        "Level 1,,,\n,,,\n1,1,2,2\n,2,,\n1,,,2\n,,,\nTotal,7,,\n",
        "\"Easy, first\",,,\nEasy,,,\n1,1,2,2\n0,2,0,0\n1,0,0,2\n",
        "\t1 1 2 2 \n\t 0 2 0\n\t1\u{a0}0  0 2\n\n\n",
        "3 4\n1 1 2 2\n0 2 0\n1 0 0 2\n25\n",
        "3x4\n1 1 2 2\n0 2 0\n1 0 0 2\n",
        "20\n1122\n020\n1002\n",
        "The level:\n1 1 2 2\n0 2 0\n1 0 0 2\nshots: 1 2 2 1 1\n",
        "[Level 1]\nrows = 3\ncolumns = 4\n\n1122\n 020\n1002\n# the end",
        "Cave 1\n------\n1122\n020\n1002\n",
        "\u{feff}[[1,1,2,2],[0,2,null],[1.0,\"\",\"0\",\"\\u0032\"],[]]",
        r#"{"size": [3, 4], "tags": [["a"]], "x": [{"cells": [[1,1,2,2],[0,2,0,0],[1,0,0,2]]}]}"#,
        r#"{"colours": ["red", "green", "blue"], "rows": ["1122", "020", "1002"]}"#,
    ];
    check_all(files, |file| {
        reads((file, "empty=0 alternating", "12x4 alternating/1 1 2 2/ . 2 ./1 . . 2"))
    });

    let latin1: &[u8] = b"Caf\xe9\n\n1 1 2\n2 1\n# the end";
    let read = import_all(&[latin1], "").unwrap();
    assert!(read.reports[0].skipped.iter().map(|line| line.0).eq([1, 5]));
    assert_eq!(export_like(&read.pack.levels, &[latin1], "").unwrap().files[0].bytes, latin1);
}

#[test]
fn each_grid_of_a_file_is_a_level_with_all() {
    let (two, arrays) = (
        "12x3 alternating/1 1 2/ 2 1|12x3 alternating/2 2 1/ 1 1",
        r#"{"z": [[1,1,1],[2,2]], "a": [[[1,1,2],[2,1]], [[2,2,1],[1,1]]]}"#,
    );
    let cases = [
        ("1,1,2\n2,1\n,,\n2,2,1\n1,1\n", "all", two),
        ("Level: one\n1 1 2\n2 1\nLevel: two\n2 2 1\n1 1\n", "all", two),
        ("1 1 1 1 1 1 1\n\n1 1 2\n2 1\n\n2 2 1\n1 1\n", "all lines=2-", two),
        (r#"{"levels": [["112", "21"], ["221", "11"]]}"#, "all at=/levels/*", two),
        (
            r#"[{"grid": [[1,1,2],[2,1]], "path": [[1,1],[1,1]]}, {"grid": [[2,2,1],[1,1]]}]"#,
            "all at=/*/grid",
            two,
        ),
        (arrays, "all at=/a", two),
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
        ("1,1,2\n0,2,2", "", &["`--layout equal`", "`--flipped`", "`--empty 0`"]),
        ("1,1,2\n0,2,0", "empty=0", &["--layout alternating"]),
        ("1,1,\n2,2,1", "", &["--layout alternating --flipped"]),
        (" 1  1  2\n-1  2  2", "empty=-1", &["--flipped"]),
        (r#"{"z": [[1,1],[2]], "a": [[[2,2],[1]]]}"#, "", &["--all", "--at /z", "--at /a/0"]),
        (r#"[{"a": [[1,1],[1]], "b": [[1,1],[1]]}]"#, "all", &["--at '/*/a' --all"]),
        (r#"{"waypoints": [[3,4],[5,6]]}"#, "equal", &["hardly repeat"]),
        ("1 1 2 2\n1 2 1\n\n2 2 1 1\n2 1 2\n", "", &["--all", "--lines 1-5", "--lines 4-5"]),
        ("0,1,2,3\n1,1,2,2\n2,2,1,1\n", "empty=0 equal", &["1: ", "--lines 2-3", "--lines 1-3"]),
        ("12345678901\n11223344556\n77889900112\n", "equal empty=0", &["--lines 2-3"]),
        ("c1,c2,c3\nRD,RD,BL\nBL,BL,RD\n", "equal", &["--lines 2-3"]),
        ("Cave,,\nRD,RD,BL\nBL,BL,RD\n", "equal", &["--lines 2-3"]),
        ("n,A,B,C\n1,r,r,g\n2,g,g,r\n3,r,g,g\n", "", &["--lines 2-4", "--columns 2-", "--flipped"]),
        ("row1,1,1,2\nrow2,1,2,2\nrow3,2,1,1\n", "equal", &["--columns 2-"]),
        ("r,r,g,1\ng,g,r,2\nr,g,g,3\n", "equal", &["--columns 1-3"]),
        (",,,\n,1,1,2\n,2,2,1\n", "equal", &["--columns 2-"]),
        ("# bomb 1 1\n1 1 2\n1 2 2 1", "", &["1: ", "may be a row"]),
        ("rock,1,.,.\n1,2,2,1\n3,3,1,1\n", "equal", &["1: ", "may be a row"]),
        ("1,1,2,2\n1,2,2\n3,3,1,1\n.,bomb,.\n", "", &["4: ", "may be a row"]),
        ("level,c1,c2,c3\n1,1,1,2\n1,1,2,2\n2,2,1,1\n", "equal", &["`--lines 2-4 --columns 2-`"]),
        (
            "row,c1,c2,c3,c4\n1,R,R,G,G\n2,R,G,B,\n3,B,B,G,R",
            "alternating",
            &["--lines 2-4 --columns 2-"],
        ),
        ("R,R,G,,B,R,R\nR,G,B,,G,G,R\n", "equal", &["a blank column", "--columns 1-3"]),
        ("R,R,G,G,,easy\nR,G,B,,,\nB,B,G,R,,fix me", "alternating", &["--columns 1-4"]),
        ("RD-RD-GN\nGN-BU-BU\nRD-BU-GN\n", "equal", &["--separator -"]),
        ("R R G G\nR   G R G\nG G R R\n", "equal", &["wide enough"]),
        ("1,,2,,1\n,1,,2,\n2,,1,,1\n", "equal", &["checkerboard"]),
        ("a: one\nb: two\nc: three\n1 1 2\n1 2\n", "", &["only 2 of 5 lines"]),
    ];
    check_all(cases, is_refused);
}

#[test]
fn a_fault_names_its_line_and_its_cause() {
    let (wide, tall) = ("1,".repeat(100) + "1", "1,2\n".repeat(101));
    let kinds: String = (10..110).map(|number| format!("1,1,{number},1,1\n")).collect();
    let (long, deep) = ("1,2\n".repeat(MAX_GRID_FILE_BYTES / 4 + 1), "[".repeat(100_000));
    let nested = deep.clone() + &"]".repeat(100_000);
    let cases: [(&str, _, &[_]); _] = [
        ("1,1,2,2\n1,2,1\n1,1,2\n", "", &["3: row 3 has 3 cells, but row 1 has 4"]),
        ("1,1,2,2,1\n1,2,1,1\n1,1\n", "", &["3: this line has 2 cells"]),
        ("1,1,2\n1,2,1,1,2\n1,1,2,2,1\n", "", &["1: this line has 3 cells"]),
        ("1,1,2,2\n1,2,1\n1;1;2;2\n", "", &["3: this looks like a row"]),
        ("1,1,2,2\n1,2 1\n1,1,2,2\n", "", &["2: ", "`2 1` cannot be a cell"]),
        ("about 1,1,2,2\n1,2,1\n1,1,2,2\n", "", &["1: ", "`about 1` cannot be a cell"]),
        ("1 2 3 1\n2 3 1 2\n1 2,Fog 3 1\n3 1 2 3\n", "equal", &["3: ", "`2,Fog`"]),
        ("RRGGB\nRRGG\nRR GB\n", "", &["3: this line has spaces"]),
        ("XY  Z\nRRBBGG\nRRBBG\n", "", &["1: this line has spaces"]),
        ("RRGGBB\nRGGBR\nGGBBRR\n  GB\n", "", &["4: this line has 2 cells"]),
        ("1,1,2\n1,2", "lines=7-", &["no grid on the chosen lines"]),
        ("Title 1\n1,1,2\n1,2", "lines=1-", &["1: this is not a row"]),
        ("1,1,2\n1,2,1", "alternating", &["2: ", "would lose"]),
        ("1,1,2\n1,2", "equal", &["2: ", "cannot be equal"]),
        ("1 1 2\n 1 2 2", "flipped", &["2: ", "the file indents the second"]),
        ("1,1,2\n1,2", "rows=1", &["2: ", "the field has 1 row"]),
        ("4x2 equal\nab\nab", "rows=1", &["does not fit"]),
        ("1,r\u{fffd}d,1\n1,r\u{fffd}d", "", &["1: ", "UTF-8"]),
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
            &["no grid"],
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
            "all",
            &["/1/grid", "not a cell"],
        ),
        (
            r#"[{"grid":[[1,1,2],[1,2]]},{"grid":"todo"},{"grid":[[1,1,2],[1,2]]}]"#,
            "all",
            &["/1/grid"],
        ),
        (r#"{"a":{"grid":[[1,1,2],[1,2]]},"b":{"grid":[1,1,2]}}"#, "all", &["/b/grid"]),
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
        ("level = [\n  [1, 1, 2],\n  [2, 1, 1],\n]\n", "", &["source code"]),
        ("int level[2][3] = {{1, 1, 2}, {2, 1, 1}};", "", &["source code"]),
        ("name: cave\nrows:\n  - 112233\n  - 120231\n", "", &["YAML"]),
        (
            "Stage:\n  turns: 12\n  Cells:\n  - piece:\n      kind: {ref: 5, tag: 1}\n",
            "",
            &["YAML"],
        ),
        (r#"{"cells":[{"x":0,"y":0,"id":1},{"x":1,"y":0,"id":1}]}"#, "", &["list of cells"]),
        (&objects, "", &["cells are objects"]),
        (&records, "", &["list of cells"]),
        ("x,y,colour\n0,0,1\n1,0,1\n0,1,1\n", "", &["list of cells"]),
        (r#"{"width":3,"cells":[1,1,2,2,1,1]}"#, "", &["flat array"]),
        (r#"{"tilewidth":32,"layers":[{"data":[1,1,2,2]}]}"#, "", &["Tiled"]),
        ("<map tilewidth=\"32\">\n<layer>\n1,1,2,\n1,2,2\n</layer></map>", "", &["Tiled"]),
    ];
    check_all(cases, is_refused);
}

#[test]
fn the_format_is_foreign_exactly_where_the_importer_finds_a_table() {
    let level = |a: &str, gap: &str| {
        [
            [a, "1", "1", "2", "2", "3", "3", "3"].join(gap),
            [a, "1", "1", "2", "2", "3", "3"].join(gap),
        ]
        .join("\n")
    };
    let cases = [
        (level("0", ","), Format::Foreign),
        (level("-", ","), Format::Foreign),
        (level("0", " "), Format::Foreign),
        (level("-1", " "), Format::Foreign),
        (level("-", " "), Format::FrozenBubble),
        (level("4", " "), Format::FrozenBubble),
        (level("0", " ") + "\n\n" + &level("-", " "), Format::FrozenBubble),
    ];
    let foreign = [
        "LIMIT 25\n1 1 2 2\n0 2 1 0\n",
        "r r . g\n b . g\n",
        "[[1,2,3],[0,1]]",
        r#"{"version":1,"levels":[[[1,1],[2]]]}"#,
        r#"{"levels":[{"size":"2x3","board":[[1,1],[2]]}]}"#,
    ];
    let contest = [
        "3 3 3\naaa\nba\nbba\n",
        "2 6 1 1\nAA..BB\nAB.BA\n",
        "2 6 1 1\n112211\n21121\n",
        "3 3 3 3\na a a\nb . \nb b a\n",
        "1\n2 2 9 9\naa\na\n",
        "2 2 9 1 aa a\n2 2 2 1 aa a\n",
    ];
    let others = foreign
        .map(|file| (file, Format::Foreign))
        .into_iter()
        .chain(contest.map(|file| (file, Format::Contest)));
    let others =
        others.chain([("The quick brown fox\njumps over one lazy dog\n", Format::Unknown)]);
    check_all(
        cases.into_iter().chain(others.map(|(file, format)| (file.into(), format))),
        |(file, format)| {
            let found = Format::of(file.as_bytes());
            (found == format).then_some(()).ok_or(format!("{file:?} is {found:?}"))
        },
    );
}

#[test]
fn signs_of_a_misreading_get_a_warning() {
    let cases = [
        ("1,1,2\n-1,2", "empty=.", "`-1` is read as a colour"),
        ("red,Red,red\nred,red", "", "`red` and `Red`"),
        ("red,blue,red\nblue,red.", "", "`red.` occurs only once"),
        ("1,.,.\n.,1", "", "1 floating bubble"),
        (". . .\n. .", "", "no bubble"),
        ("1,1,2,\n,2,\n", "", "ends in a blank field"),
        ("666666\n66666", "", "--random 6"),
        ("666666\n66666", "random=6", "--palette"),
        ("1,1,2\n1,2", "shot-limit-from=LIMIT", "no `LIMIT` was found"),
    ];
    check_all(cases, |(file, flags, warning)| {
        let result = import(file, flags);
        let found = result.as_ref().map_or(&[][..], |read| &read.reports[0].diagnostics);
        let is_right = matches!(found, [only] if format!("{only:?}").contains(warning));
        is_right.then_some(()).ok_or(format!("{file:?} {found:?} {}", summary(&result)))
    });
}

#[test]
fn a_level_gets_its_own_shot_limit_rules_and_keys() {
    let limits = |file, flags| {
        Vec::from_iter(
            import(file, flags).unwrap().pack.levels.iter().map(|it| it.rules.shot_limit),
        )
    };
    let above =
        "COLOR LIMIT 4\nLIMITED 7\nLIMIT 0/29\n11221\n1221\n11221\nLIMIT 0/0\n11221\n1221\n";
    assert_eq!(limits(above, "all shot-limit-from=LIMIT"), [Some(29), None]);
    assert_eq!(
        limits("11221\n1221\nshots=5\n\n11221\n1221\nshots=6\n", "all shot-limit-from=shots"),
        [Some(5), Some(6)]
    );
    let json = r#"{"moves":9,"levels":[{"grid":[[1,1],[1]]},{"moves":4.0,"grid":[[1,1],[1]]}]}"#;
    assert_eq!(limits(json, "all shot-limit-from=moves"), [Some(9), Some(4)]);

    let json = r#"{"id":1.50,"name":"Cave","rules":"easy","board":{"moves":5,"cells":[["any","rock","any"],["red","any"]]}}"#;
    let flags = "shot-limit-from=moves random=any stone=rock goal-collect=rock palette=red,green";
    let level = serde_json::to_string(&import(json, flags).unwrap().pack.levels[0]).unwrap();
    let rules = r##""stones":"#","pressure_every":0,"shot_limit":5,"goal_collect":"#","random":"?","palette":"gr""##;
    let expected = format!(
        r#"{{"name":"Cave","rules":{{{rules}}},"id":1.50,"game_rules":"easy","board":["12x3 alternating","? # ?"," r ?"]}}"#
    );
    assert_eq!(level, expected);
}

#[test]
fn a_flag_that_applies_to_no_file_is_reported() {
    let unused = |file, flags| import(file, flags).unwrap().unused_flags.join(" ");
    assert_eq!(unused("1,1,2\n1,2", "empty=0 alternating all stone=2"), "");
    assert_eq!(
        unused("1,1,2\n1,2", "flipped at=/a empty=x stone=rokc"),
        "--flipped --at --empty x --stone rokc"
    );
    assert_eq!(unused("[[1,1,2],[1,2]]", "lines=1 separator=/"), "--lines --separator");
    assert_eq!(unused("2x2 equal\nab", "equal empty=0 stone=a"), "--layout --empty 0");
}

#[test]
fn a_packs_key_that_an_earlier_pack_has_gets_a_warning() {
    let pack = |by| {
        format!(r#"{{"version": 1, "by": {by}, "levels": [{{"board": ["2x2 equal", "aa"]}}]}}"#)
    };
    let read =
        import_all(&[pack(1).as_bytes(), pack(1).as_bytes(), pack(2).as_bytes()], "").unwrap();
    assert!(read.reports.iter().map(|report| report.diagnostics.len()).eq([0, 0, 1]));
    assert!(read.reports[2].diagnostics[0].cause.contains("`by` is left out"));
}

#[test]
fn a_token_has_one_colour_in_all_files_and_a_character_keeps_its_own() {
    let read = import_all(&[b"red,blue,red\nblue,blue", b"r,r,blue\nr,blue"], "").unwrap();
    assert_eq!(boards(&read), "12x3 alternating/e b e/ b b|12x3 alternating/r r b/ r b");

    let files: Vec<_> = (0..300)
        .map(|number| {
            format!(r#"[["a{number}", "b{number}", "rock"], ["a{number}", "b{number}", "rock"]]"#)
        })
        .collect();
    let read =
        import_all(&files.iter().map(String::as_bytes).collect::<Vec<_>>(), "stone=rock equal")
            .unwrap();
    assert!(
        read.pack
            .levels
            .iter()
            .all(|level| (level.colours().len(), level.iter().count()) == (2, 6))
    );
}

fn levels(pack: &str) -> Vec<Level> {
    let file = read_all(format!(r#"{{"version":1,"levels":[{pack}]}}"#).as_bytes());
    assert_eq!(file.fault(), None);
    file.pack.levels
}

#[test]
fn a_new_level_is_written_in_the_templates_form() {
    let level = levels(
        r#"{"name":"New","id":8,"tag":"x","rules":{"shot_limit":9},"board":["12x3 alternating","a a 2","2 .","a . ."]}"#,
    );
    let cases = [
        (
            "LIMIT 0/29\r\n1;2;2\r\n0;1;0\r\n",
            "empty=0 alternating shot-limit-from=LIMIT",
            "LIMIT 0/9\r\n1;1;2\r\n2;0;0\r\n1;0;0\r\n",
        ),
        ("1 2 2\n . 1\n. . .\n . .\n", "", "1 1 2\n 2 .\n1 . .\n . .\n"),
        (",0,1,2\n0,1,2,2\n1,0,1,\n", "empty=0 alternating", ",0,1,2\n0,1,1,2\n1,2,0,\n2,1,0,0\n"),
        ("1,2,2,1\n.,1,1\n", "", "1,1,2\n2,.\n1,.,.\n"),
        (
            r#"{"name":"Old","id":7,"by":"me","b":{"n":3,"cells":[["red",2,2],[null,"red"]]}}"#,
            "shot-limit-from=n",
            r#"{"tag": "x","name":"New","id":8,"by":"me","b":{"n":9,"cells":[["red","red",2],[2,null],["red",null,null]]}}"#,
        ),
        (
            r#"[["122", ".1."], ["221", "11."], ["111", "11."]]"#,
            "all alternating at=/*",
            r#"[["112", "2..", "1.."]]"#,
        ),
    ];
    check_all(cases, |(template, flags, expected)| {
        let written = export_like(&level, &[template.as_bytes()], flags)?.files.remove(0).bytes;
        (written == expected.as_bytes())
            .then_some(())
            .ok_or(String::from_utf8_lossy(&written).into())
    });
    let Export { notes, warnings, .. } =
        export_like(&level, &[cases[4].0.as_bytes()], cases[4].1).unwrap();
    assert!(matches!(&warnings[..], [only] if only.contains("more rows than the template's 2")));
    let notes = notes.join("\n");
    assert_eq!(
        notes,
        "the pack's colour a is not in the game's files, so it is written as `red`\ncopied from the template: `by`: \"me\""
    );
}

#[test]
fn a_level_that_the_game_cannot_hold_is_refused() {
    let cases = [
        (
            r#"{"board":["9x3 alternating","a b c"]}"#,
            "",
            "the colour `c`, for which no token is free",
        ),
        (
            r#"{"board":["9x3 equal","a a a"]}"#,
            "",
            "is `equal`, but the game's files are `alternating`",
        ),
        (r#"{"board":["9x3 alternating","a . a"]}"#, "", "name their token with `--empty`"),
        (
            r##"{"rules":{"stones":"#"},"board":["9x3 alternating","a # a"]}"##,
            "",
            "name its token with `--stone`",
        ),
        (
            r#"{"board":["9x3 alternating","1 2 1"]}"#,
            "random=2",
            "the colour `2`, for which no token is free",
        ),
    ];
    check_all(cases, |(level, flags, message)| {
        let error =
            export_like(&levels(level), &[b"1,1,2\n2,1\n"], flags).err().unwrap_or_default();
        error.contains(message).then_some(()).ok_or(format!("{level}: {error}"))
    });
}

#[test]
fn a_levels_name_stays_inside_the_folder_and_collides_with_no_other() {
    let names =
        ["../../up", "/etc/x", r"C:\\a", "Cave", "cave", "cave-2", "CAVE", "..", "con", "-rf"];
    let pack = names
        .map(|name| format!(r#"{{"name":"{name}","board":["9x3 alternating","1 1 2"]}}"#))
        .join(",");
    let files = export_like(&levels(&pack), &[b"1,1,2\n2,.\n"], "").unwrap().files;
    let expected = [
        "_.._up", "_etc_x", "C__a", "Cave", "cave-2", "cave-2-2", "CAVE-3", "level-08", "_con",
        "rf",
    ];
    assert_eq!(
        Vec::from_iter(files.iter().map(|file| file.name.clone())),
        expected.map(|stem| format!("{stem}.txt"))
    );
}

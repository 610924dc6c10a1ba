//! The game file's text, and strict reading under it.

use bubble_kit::game_file::{read, suggest};
use bubble_kit::level::Bot;

use crate::*;

pub const CSV: &str = r##"
files = "levels/level_{number}.csv"
rows = 12
width = 4
layout = "alternating"
[text]
separator = ","
before = ["KIND {kind}", "COLOURS {colours}", "LIMIT {shot_limit}"]
[tokens]
"0" = "."
"1" = "r"
"2" = "g"
"3" = "b"
"7" = "x"
"9" = "#"
[rules]
stones = "#"
palette = "rgb"
"##;
pub const LEVEL: &str = "KIND cave\nCOLOURS 2\nLIMIT 25\n1,1,2,9\n2,0,1,0\n1\n";

fn read_one(toml: &str, bytes: impl Into<Vec<u8>>) -> Result<Vec<Level>, String> {
    let reading = read(&game(toml), &[NamedFile::new("levels/level_1.csv", bytes)]);
    reading.fault().map(|found| describe(&found.diagnostic)).map_or(Ok(reading.levels.clone()), Err)
}

#[test]
fn version_1_opens() {
    let game =
        GameFile::from_toml(include_bytes!("../../../../testdata/game/bubble.toml")).unwrap();
    let files = [
        NamedFile::new("start.csv", *include_bytes!("../../../../testdata/game/start.csv")),
        NamedFile::new("gate.csv", *include_bytes!("../../../../testdata/game/gate.csv")),
        NamedFile::new("arch.csv", *include_bytes!("../../../../testdata/game/arch.csv")),
    ];
    let levels = read(&game, &files).levels;
    assert_eq!(
        boards(&levels[1..2]),
        "12x8 alternating/r g b y y b g r/ g b y r y b g/b b # r r # b b/ . g . y . g ."
    );
    let facts = levels.iter().map(|it| {
        (
            it.name.as_deref().unwrap(),
            it.rules.shot_limit.unwrap(),
            it.tuning.unwrap().win_rate.percent(),
        )
    });
    assert!(facts.eq([("arch", 14, 80.0), ("gate", 22, 60.0), ("start", 12, 95.0)]));
    assert!(levels.iter().all(|it| it.tuning.unwrap().bot == Bot::Casual
        && it.rules.is_stone(b'#')
        && !it.rules.has_pressure()));
    assert_eq!(GameFile::from_toml(game.to_toml(&[]).as_bytes()), Ok(game.clone()));
    assert!(
        read(&game, &files[1..])
            .fault()
            .unwrap()
            .diagnostic
            .cause
            .contains("3 win rates, but the game has 2")
    );
}

#[test]
fn a_level_has_its_own_values_however_its_file_was_saved() {
    let level = read_one(CSV, LEVEL).unwrap().remove(0);
    assert_eq!(level.to_string(), "12x4 alternating\nr r g #\n g . r\nr . . .");
    assert_eq!(
        (level.rules.shot_limit, level.rules.palette),
        (Some(25), b"rg".iter().copied().collect())
    );
    assert_eq!(level.user_keys.get("kind"), Some("\"cave\""));
    let quoted: String =
        LEVEL.lines().map(|line| format!("\"{}\"\n", line.replace(',', "\",\""))).collect();
    let forms = [
        format!("\u{feff}{}", LEVEL.replace('\n', "\r\n")),
        LEVEL.replace('\n', "\r"),
        LEVEL.replace('\n', ",,,\n"),
        LEVEL.replace('\n', " \n\n"),
        LEVEL.replace(',', " , ").replace("25", "25.0").replace("\n1 ", "\n1.0 "),
        format!(",,,\n\n{}\n,,,\n", LEVEL.replace("9\n", "9\n\n")),
        quoted,
    ];
    let utf16 = format!("\u{feff}{LEVEL}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in forms.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(
            read_one(CSV, bytes.clone()),
            Ok(vec![level.clone()]),
            "{}",
            bytes.escape_ascii()
        );
    }
}

#[test]
fn anything_that_is_not_declared_is_an_error_at_its_place() {
    let cases = [
        ("2,0,1", "2,4,1", "5: level 1: `4` is not one of the game's tokens"),
        (
            "2,0,1,0",
            "2;0;1;0",
            "5: level 1: `2;0;1;0` is not one of the game's tokens (the file may have been saved with another separator",
        ),
        ("2,0,1", "2,,1", "5: level 1: a blank field is not"),
        ("2,0,1,0", "2,0,1,1", "5: level 1: the layout cannot be alternating"),
        ("2,9", "2,9,0", "4: level 1: row 1 has more than 4 cells"),
        ("LIMIT 25", "LIMIT -1", "3: level 1: `shot_limit` is `-1`, which is not a whole number"),
        ("LIMIT 25", "LIMIT 25, STARS 3", "3: expected a line like `LIMIT {shot_limit}`"),
        ("COLOURS 2", "COLOURS 4", "2: level 1: `colours` is 4, but the palette has 3"),
        ("KIND cave\n", "", "1: expected a line like `KIND {kind}`"),
        ("\n1\n", "\n1\nThe end\n", "7: level 1: `The end` is not one"),
    ];
    check_all(cases, |(old, new, message)| {
        let error = read_one(CSV, LEVEL.replace(old, new)).err().unwrap_or_default();
        error.starts_with(message).then_some(()).ok_or(format!("{new}: {error}"))
    });
    assert!(
        read_one(&CSV.replace("width = 4", ""), LEVEL)
            .unwrap_err()
            .starts_with("6: level 1: row 3 has 1 cell")
    );
}

#[test]
fn a_title_does_not_take_the_top_row_and_spaces_do_not_move_a_short_row() {
    let toml = "files = 'a'\nwidth = 4\nlayout = 'equal'\ntext = {separator = '', before = ['{name}']}\ntokens = {R = 'r', G = 'g'}";
    assert_eq!(
        read_one(toml, "Cave\nRRGG\nGR\n").map(|it| boards(&it)).unwrap(),
        "12x4 equal/r r g g/ g r . ."
    );
    assert!(read_one(toml, "RRGG\nGRRG\n").unwrap_err().contains("but this is a row"));
    assert!(
        read_one(toml, "Cave\nRRGG\nGRRG\n  GR\n")
            .unwrap_err()
            .contains("spaces may stand for cells")
    );
    let with_space = toml.replace("{R", "{' ' = '.', R");
    assert_eq!(
        read_one(&with_space, "Cave\nRRGG\n  GR\n").map(|it| boards(&it)).unwrap(),
        "12x4 equal/r r g g/ . . g r"
    );
}

#[test]
fn levels_are_in_the_order_of_their_numbers() {
    let files =
        ["level_10.csv", "level_2.csv", "level_9.csv"].map(|name| NamedFile::new(name, LEVEL));
    let names = read(&game(CSV), &files).levels.into_iter().filter_map(|level| level.name);
    assert!(names.eq(["level_2", "level_9", "level_10"]));
    let list = |folder: &str| {
        Vec::from_iter(
            ["level_2.csv", "level_2.csv.meta", "level_x.csv"]
                .map(String::from)
                .into_iter()
                .filter(|_| folder == "levels/"),
        )
    };
    assert_eq!(game(CSV).files.expand(list), ["levels/level_2.csv"]);
    assert!(
        game(CSV).files.matches("level_3.csv") && !game(CSV).files.matches("other/level_3.csv")
    );
}

#[test]
fn a_mistake_in_the_game_file_is_an_error_at_its_key() {
    let cases = [
        ("rows = 12", "hight = 12", "4: unknown field `hight`"),
        ("rows = 12", "rows = 0", "4: `rows` is wrong"),
        ("\"alternating\"", "\"hex\"", "6: `layout` is"),
        ("\"9\" = \"#\"", "\"9\" = \"stone\"", "16: `tokens.9` is wrong"),
        (
            "separator = \",\"\n",
            "separator = \"\"\n[tokens]\n10 = 'r'\n[tuning]\n",
            "duplicate key",
        ),
        ("stones =", "stone =", "18: `rules.stone` is wrong"),
        ("palette = \"rgb\"", "", "9: `text.before` is wrong: `colours` counts"),
        ("{kind}", "{may_swap}", "9: `text.before` is wrong: a value cannot be called"),
        ("{kind}", "{kind", "9: `text.before` is wrong: a placeholder"),
        ("{number}", "*", "3: `files` is wrong"),
        ("version = 1", "version = 2\nnew_key = 1", "1: this release reads only"),
    ];
    check_all(cases, |(old, new, message)| {
        let error =
            GameFile::from_toml(format!("version = 1\n{CSV}").replace(old, new).as_bytes()).err();
        let error = error.as_ref().map(describe).unwrap_or_default();
        error.contains(message).then_some(()).ok_or(format!("{new}: {error}"))
    });
    let error =
        GameFile::from_toml(b"version = 1\nfiles = 'a'\ntext.separator = ''\ntokens.10 = 'r'")
            .unwrap_err();
    assert!(error.cause.ends_with("with no separator, a token is one character"), "{error:?}");
}

#[test]
fn a_game_file_is_refused_until_each_question_has_an_answer() {
    let files = named(&[b"1,1,2,2\n0,2,1,0\n"]);
    let found = suggest(&files, &GameFile::default(), &Hints::default()).unwrap();
    let mut text = found.game.to_toml(&found.questions);
    for answer in ["# layout = \"alternating\"", "# \"0\" = \".\""] {
        assert_eq!(
            GameFile::from_toml(text.as_bytes()).unwrap_err().cause,
            "this question has no answer yet"
        );
        text = text.replacen(answer, &answer[2..], 1);
    }
    let levels = read(&GameFile::from_toml(text.as_bytes()).unwrap(), &files).levels;
    assert_eq!(boards(&levels), "12x4 alternating/1 1 2 2/ . 2 1");
}

//! Under any game file, writing levels and then reading them returns the levels.

use arbitrary::{Arbitrary, Result, Unstructured};
use bubble_core::{Grid, Layout, Pos, Role, Rules};
use bubble_kit::Level;
use bubble_kit::game_file::{Encoding, GameFile, NamedFile, read, write};
use serde_json::{Value, json};

/// The tokens of an empty cell, three colours, a stone, and ice over the second colour. The first two
/// sets suit any separator.
const VOCABULARIES: [[&str; 6]; 5] = [
    ["0", "1", "2", "3", "9", "7"],
    [".", "g", "é", "#", "r", "-"],
    ["-1", "0", "10", "11", "2", "1"],
    ["null", "red", "rose", "r", "rock", "ice"],
    ["", "RD", "light blue", "a,b", "ST", "IC"],
];
/// The cells of those tokens in the game file.
const GAME_CELLS: &str = ".rgb#I";
/// The cells that a new level may use instead. They overlap the game's, with other meanings.
const LEVEL_CELLS: [&[u8; 6]; 3] = [b".rgb#I", b".g#Irb", b".012SC"];

#[derive(Clone, Copy, Debug, PartialEq, Arbitrary)]
enum Form {
    Text,
    JsonArrays,
    JsonStrings,
    JsonObjects,
    JsonList,
}

/// A game file, one level file that fits it, and some new levels.
#[derive(Debug)]
pub struct RandomGame {
    game: GameFile,
    file: NamedFile,
    levels: Vec<Level>,
}

impl Arbitrary<'_> for RandomGame {
    fn arbitrary(input: &mut Unstructured<'_>) -> Result<Self> {
        let (form, is_equal, is_flipped, is_padded, is_one_file): (Form, bool, bool, bool, bool) =
            input.arbitrary()?;
        let mut tokens = *input.choose(&VOCABULARIES)?;
        let separators: &[&str] = match tokens[0] {
            "0" | "." => &["", " ", ",", "\t"],
            "" => &[",", ";", "\t"],
            _ => &[" ", ",", ";", "|"],
        };
        let separator = *input.choose(separators)?;
        if separator.is_empty() && input.arbitrary()? {
            tokens[0] = " ";
        }
        let layout = if is_equal { Layout::Equal } else { Layout::Alternating };
        let grid = Grid::new(12, input.int_in_range(3..=9)?, layout).expect("the size is allowed");
        let grid = if is_flipped { grid.flipped() } else { grid };
        let mut game = GameFile::default().patched(&json!({
            "version": 1,
            "files": if is_one_file { "levels.dat" } else { "levels/{number:02}.dat" },
            "rows": 12,
            "width": (form == Form::JsonList || input.arbitrary()?).then_some(grid.cols()),
            "layout": if is_equal { "equal" } else { "alternating" },
            "flipped": is_flipped,
            "text": {"separator": separator},
            "rules": {"stones": "#", "palette": "rgb", "specials": {"I": {"on": ["near"], "becomes": "g"}}},
        }));
        game.tokens = tokens
            .map(String::from)
            .into_iter()
            .zip(GAME_CELLS.chars().map(String::from))
            .collect();

        // The game's own level lacks some tokens, which the writer must then spell by itself.
        let length = |row| if is_padded { grid.cols() } else { grid.row_len(row) };
        let token =
            |row, col| tokens[if row == 0 && col < grid.row_len(0) { 1 + col % 2 } else { 0 }];
        let rows = Vec::from_iter(
            (0..2).map(|row| Vec::from_iter((0..length(row)).map(|col| token(row, col)))),
        );
        let (keys, text) = match form {
            Form::Text => text_file(input, &rows, separator)?,
            _ => json_file(form, &rows, separator, is_one_file),
        };
        let encoding = *input.choose(&[Encoding::Utf8, Encoding::MarkedUtf8, Encoding::Utf16Be])?;
        let bytes = encoding.encode(&text.replace('\n', input.choose(&["\n", "\r\n"])?));
        let file = NamedFile::new(
            if is_one_file { "levels.dat" } else { "levels/07.dat" },
            bytes.expect("it is Unicode"),
        );
        let levels = (0..input.int_in_range(1..=3)?).map(|_| random_level(input, grid));
        Ok(Self { game: game.patched(&keys), file, levels: levels.collect::<Result<_>>()? })
    }
}

/// The keys that describe a text file, and that file.
fn text_file(
    input: &mut Unstructured<'_>,
    rows: &[Vec<&str>],
    separator: &str,
) -> Result<(Value, String)> {
    let grid: String = rows.iter().map(|row| row.join(separator) + "\n").collect();
    Ok(match input.int_in_range(0..=2)? {
        0 => (json!({"text": {"before": ["LIMIT {shot_limit}"]}}), format!("LIMIT 5\n{grid}")),
        1 => (
            json!({"text": {"after": ["shots={shot_limit} ({rows} rows)"]}}),
            format!("{grid}shots=5 (2 rows)"),
        ),
        _ => (
            json!({"text": {"before": ["[{number:02}] {name}", "{colours}/{shot_limit} by {author}"], "after": ["END"]}}),
            format!("[07] Old\n2/5 by me\n\n{grid}END\n"),
        ),
    })
}

/// The keys that describe a JSON file, and that file.
fn json_file(form: Form, rows: &[Vec<&str>], separator: &str, is_list: bool) -> (Value, String) {
    let scalar = |token: &str| serde_json::from_str(token).unwrap_or(json!(token));
    let arrays = |cell: &dyn Fn(&str) -> Value| {
        rows.iter().map(|row| Value::from_iter(row.iter().map(|it| cell(it)))).collect()
    };
    let (mut keys, grid): (Value, Value) = match form {
        Form::JsonStrings => {
            (json!({"grid": "/board/cells"}), rows.iter().map(|row| row.join(separator)).collect())
        }
        Form::JsonObjects => (
            json!({"grid": "/board/cells", "token": "/kind"}),
            arrays(&|it| json!({"kind": scalar(it)})),
        ),
        Form::JsonList => (
            json!({"cells": "/board/cells", "row": "/0", "column": "/1", "token": "/2"}),
            (0..2).map(|col| json!([0, col, scalar(rows[0][col])])).collect(),
        ),
        _ => (json!({"grid": "/board/cells"}), arrays(&scalar)),
    };
    keys["values"] = json!({"shot_limit": "/moves", "number": "/id", "colours": "/board/colours", "name": "/name"});
    keys["levels"] = json!(is_list.then_some("/levels"));
    let level = json!({"id": 7, "name": "Old", "moves": 5, "board": {"colours": 2, "cells": grid}});
    (
        json!({"json": keys}),
        if is_list { format!("{:#}", json!({"levels": [level]})) } else { level.to_string() },
    )
}

/// A level under the game's rules, in which each row has a bubble.
fn random_level(input: &mut Unstructured<'_>, grid: Grid) -> Result<Level> {
    let (cells, rows) = (*input.choose(&LEVEL_CELLS)?, input.int_in_range(1..=6)?);
    let mut rng = fastrand::Rng::with_seed(input.arbitrary::<u16>()?.into());
    let cell = |pos: Pos| {
        Some(cells[rng.usize(usize::from(pos.col == 1)..6)])
            .filter(|&it| it != b'.' && pos.row < rows)
    };
    let mut level = Level::from_fn(grid, cell).expect("the grid is small");
    let [.., covered, _, stone, ice] = cells.map(char::from);
    let rules = json!({"stones": stone, "specials": {ice: {"on": ["near"], "becomes": covered}}, "shot_limit": rng.u8(..)});
    level.rules = GameFile::default()
        .patched(&json!({"rules": rules}))
        .level_rules()
        .expect("the rules are valid");
    level.name = Some(input.choose(&["Autumn Lace", "1 2", "\"é\" {x}"])?.to_string());
    Ok(level)
}

/// What a level's cells do, with its ordinary colours numbered in order of appearance.
fn behaviour(level: &Level) -> impl PartialEq + use<> {
    let mut seen = Vec::new();
    let mut number = |colour: u8| {
        seen.extend((!seen.contains(&colour)).then_some(colour));
        seen.iter().position(|&other| other == colour).unwrap()
    };
    let cells = level.iter().map(|(pos, colour)| match level.rules.role(colour) {
        Role::Special(ice) => (pos, "ice", number(ice.becomes.unwrap())),
        Role::Stone => (pos, "stone", 0),
        _ => (pos, "colour", number(colour)),
    });
    (level.grid(), level.rules.shot_limit, cells.collect::<Vec<_>>())
}

/// The game file survives its own text. New levels are read back as they were, and then written again
/// to the same bytes. A rule that the game lacks is refused.
pub fn check_round_trip(RandomGame { game, file, levels }: &RandomGame) {
    let toml = game.to_toml(&[]);
    assert_eq!(GameFile::from_toml(toml.as_bytes()).as_ref(), Ok(game), "{toml}");
    let own = std::slice::from_ref(file);
    let context = format!("{toml}\n{}\n{levels:?}", Encoding::decode(&file.bytes).1);
    let written =
        write(game, own, levels, &[]).unwrap_or_else(|error| panic!("{error}\n{context}")).files;
    let reading = read(game, &written);
    assert_eq!(reading.diagnostics, [], "{context}");
    assert!(
        reading.levels.iter().map(behaviour).eq(levels.iter().map(behaviour)),
        "{reading:?}\n{context}"
    );
    assert_eq!(
        write(game, &written, &reading.levels, &[]).map(|it| it.files),
        Ok(written),
        "{context}"
    );

    let mut other = levels[0].clone();
    other.rules.min_group = Rules::default().min_group + 1;
    assert_eq!(write(game, own, &[other], &[]).unwrap_err().rules, ["min_group"], "{context}");
}

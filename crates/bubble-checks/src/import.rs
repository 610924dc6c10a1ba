//! `import` reads a grid in any form as it was meant or refuses it, `export` writes it back, and both
//! take any bytes.

use arbitrary::{Arbitrary, Result, Unstructured};
use bubble_core::{Grid, Layout, Pos};
use bubble_kit::Level;
use bubble_kit::game_file::{Encoding, GameFile, Hints, NamedFile, write};
use bubble_kit::import::Imported;
use bubble_kit::read::read_all;
use bubble_kit::wording::is_invisible;

/// Ways to name an empty cell and three colours. The first three suit any separator.
const VOCABULARIES: [[&str; 4]; 7] = [
    ["0", "1", "2", "3"],
    [".", "R", "G", "#"],
    ["-", "é", "8", "x"],
    ["-1", "0", "10", "11"],
    ["0.0e+00", "1.0e+00", "2.0e+00", "3.0e+00"],
    ["null", "red", "rose", "r"],
    ["", "RD", "BL", "GN"],
];
const SEPARATORS: [&str; 9] = ["", " ", "   ", ",", ", ", ";", "\t", "\",\"", " | "];
/// Notes that are clearly no row of any grid.
const CLEAR_NOTES: [&str; 5] =
    ["", "", "shots: 25\n", "# Made by me, today\n\n", "Level: The cave\n"];
/// Lines that may be mistaken for rows. `~` stands for the separator.
const TRICKY_NOTES: [&str; 14] = [
    "LIMIT~25",
    "Level~7",
    "Cave",
    "BOSS",
    "12~8~25",
    "12x8",
    "The~first~level~of~all",
    "=======",
    "rows~12~cols~8",
    "Total~17~~~",
    "[Level~2]",
    "// by~Ann",
    "name~score~time~stars",
    "Stage12",
];

#[derive(Clone, Copy, Debug, PartialEq, Arbitrary)]
enum Form {
    Text,
    JsonCells,
    JsonStrings,
    Pandas,
    Markdown,
}

/// A grid, one way to write it, and the flags that describe it.
#[derive(Debug)]
pub struct WrittenGrid {
    level: Level,
    /// A second level of the same layout and width.
    other: Level,
    text: String,
    declared: GameFile,
    /// Whether nothing in the file could be misunderstood, so that it must be read.
    is_plain: bool,
}

impl Arbitrary<'_> for WrittenGrid {
    fn arbitrary(input: &mut Unstructured<'_>) -> Result<Self> {
        let (form, is_padded, is_flipped, is_equal, is_tricky): (Form, bool, bool, bool, bool) =
            input.arbitrary()?;
        let separator = match form {
            Form::Pandas => ",",
            Form::Markdown => " | ",
            Form::JsonStrings => input.choose(&SEPARATORS[..2])?,
            _ => input.choose(&SEPARATORS)?,
        };
        let names = input.choose(match separator {
            _ if form == Form::JsonStrings => &VOCABULARIES[..3],
            "" => &VOCABULARIES[..3],
            " " | "   " | " | " => &VOCABULARIES[..6],
            _ => &VOCABULARIES,
        })?;
        let layout = if is_equal { Layout::Equal } else { Layout::Alternating };
        let grid = Grid::new(12, input.int_in_range(5..=11)?, layout).expect("the size is allowed");
        let grid = if is_flipped { grid.flipped() } else { grid };
        let notes = [(); 2].map(|()| {
            if is_tricky {
                tricky_note(input, separator)
            } else {
                input.choose(&CLEAR_NOTES).map(|&it| it.into())
            }
        });
        let (line_end, decoration) =
            (*input.choose(&["\n", "\r\n", "\r"])?, input.int_in_range(0..=9)?);
        let (level, other) =
            (random_level(input, grid, !is_tricky)?, random_level(input, grid, true)?);

        let is_padded = is_padded || form == Form::Pandas;
        let rows = (0..level.used_rows()).map(|row| {
            let name = |col| {
                names[level.get(Pos::new(row, col)).map_or(0, |colour| usize::from(colour) + 1)]
                    .to_owned()
            };
            (0..if is_padded { grid.cols() } else { grid.row_len(row) }).map(name).collect()
        });
        let mut rows: Vec<Vec<String>> = rows.collect();
        decorate(
            &mut rows,
            if form == Form::Pandas {
                0
            } else if is_tricky && form == Form::Text {
                decoration
            } else {
                9
            },
        );
        let lines = || rows.iter().map(|cells| cells.join(separator));
        let in_json =
            |cells| serde_json::json!({"id": 7, "size": [1, 2], "level": {"cells": cells}});
        let [above, below] = notes;
        let text = match form {
            Form::JsonCells => in_json(serde_json::json!(rows)).to_string(),
            Form::JsonStrings => format!("{:#}", in_json(lines().collect())),
            Form::Markdown => {
                "| A | B | C |\n|---|---|---|\n".to_owned()
                    + &lines().map(|it| format!("| {it} |\n")).collect::<String>()
            }
            _ => {
                let quote = if separator.contains('"') { "\"" } else { "" };
                above?
                    + &lines().map(|line| format!("{quote}{line}{quote}\n")).collect::<String>()
                    + &below?
            }
        };
        let declared = GameFile {
            tokens: [(names[0].into(), ".".into())].into(),
            layout: Some(layout),
            flipped: Some(is_flipped),
            rows: Some(12),
            ..GameFile::default()
        };
        Ok(Self {
            level,
            other,
            text: text.replace('\n', line_end),
            declared,
            is_plain: !is_tricky,
        })
    }
}

fn tricky_note(input: &mut Unstructured<'_>, separator: &str) -> Result<String> {
    let separator = if separator.contains('"') { "," } else { *input.choose(&[separator, " "])? };
    let lines = (0..input.int_in_range(0..=2)?).map(|_| {
        Ok(input.choose(&TRICKY_NOTES)?.replace('~', separator) + input.choose(&["\n", "\n\n"])?)
    });
    lines.collect()
}

/// Adds a heading, numbers or labels to the rows, or for most values of `kind`, nothing.
fn decorate(rows: &mut Vec<Vec<String>>, kind: u8) {
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    for (index, row) in rows.iter_mut().enumerate() {
        match kind {
            0 => row.insert(0, index.to_string()),
            1 | 2 => row.insert(0, (index + 1).to_string()),
            3 => row.insert(0, char::from(b'a' + index as u8).into()),
            _ => {}
        }
    }
    let numbers = (0..width).map(|col| (col % 10).to_string());
    match kind {
        0 => rows.insert(
            0,
            [String::new()].into_iter().chain((0..width).map(|col| col.to_string())).collect(),
        ),
        2 | 4 => {
            rows.insert(0, (b'A'..).take(width).map(|letter| char::from(letter).into()).collect())
        }
        5 if width <= 10 => rows.insert(0, numbers.collect()),
        _ => {}
    }
}

/// Three to eight rows of the colours 0 to 2. If `is_regular`, the first three rows are full and have
/// every colour, so that the file shows all its tokens, and no row or column can be a heading.
fn random_level(input: &mut Unstructured<'_>, grid: Grid, is_regular: bool) -> Result<Level> {
    let (rows, mut rng) =
        (input.int_in_range(3..=8)?, fastrand::Rng::with_seed(input.arbitrary::<u16>()?.into()));
    let colour = |pos: Pos| match pos {
        _ if pos.row >= rows => None,
        Pos { row: 0..3, col } if is_regular => Some([0, 0, 1, 2, 2, 1][col % 6]),
        Pos { col: 0, .. } | Pos { row: 0, .. } => Some(rng.u8(..3)),
        _ => Some(rng.u8(..4)).filter(|&colour| colour < 3),
    };
    Ok(Level::from_fn(grid, colour).expect("the grid is small"))
}

fn import(file: &NamedFile, declared: &GameFile, hints: &Hints) -> Imported {
    bubble_kit::import::import(std::slice::from_ref(file), declared, hints)
}

/// The board's text, with its colours named in order of appearance.
fn pattern(level: &Level) -> String {
    let mut seen = Vec::new();
    let rename = |pos| {
        let colour = level.get(pos)?;
        seen.extend((!seen.contains(&colour)).then_some(colour));
        seen.iter().position(|&other| other == colour).map(|index| b'a' + index as u8)
    };
    Level::from_fn(level.grid(), rename).expect("the grid is a level's").to_string()
}

/// The file gives exactly its grid, or is refused if it is not plain. Exported like itself it gives
/// the same bytes, and another level exported like it reads back. Returns whether it was read.
pub fn check_written(WrittenGrid { level, other, text, declared, is_plain }: &WrittenGrid) -> bool {
    let file = NamedFile::new("a.txt", &**text);
    let read = import(&file, declared, &Hints::default());
    if !read.questions.is_empty() || read.fault().is_some() {
        assert!(!is_plain, "{text}\n{read:?}");
        return false;
    }
    assert_eq!(Vec::from_iter(read.pack.levels.iter().map(pattern)), [pattern(level)], "{text}");
    check_export_like_itself(&file, &read);
    if let Some(game) = read.game.as_ref().filter(|_| *is_plain) {
        let written = write(game, &[file], std::slice::from_ref(other), &["pressure_every".into()]);
        let written = written.unwrap_or_else(|error| panic!("{error}\n{text}")).files;
        let again = bubble_kit::game_file::read(game, &written);
        assert_eq!(
            pattern(&again.levels[0]),
            pattern(other),
            "{}",
            written[0].bytes.escape_ascii()
        );
    }
    true
}

fn check_export_like_itself(file: &NamedFile, read: &Imported) {
    let (Some(game), shown) = (&read.game, file.bytes.escape_ascii().to_string()) else { return };
    let toml = game.to_toml(&[]);
    assert_eq!(GameFile::from_toml(toml.as_bytes()).as_ref(), Ok(game), "{toml}");
    let exported = write(game, std::slice::from_ref(file), &read.pack.levels, &[]);
    let exported = exported.unwrap_or_else(|error| panic!("{error}\n{shown}"));
    assert_eq!(exported.files[0].bytes.escape_ascii().to_string(), shown);
    exported.notes.iter().chain(&exported.warnings).for_each(|note| assert_clean(note));
}

/// Any bytes give errors that are safe to print or, once the questions have been answered, a pack
/// that reads back and is exported to the same bytes. Returns the number of grids.
pub fn check_bytes(bytes: &[u8], choices: u8) -> usize {
    let is_set = |bit: u8| choices >> bit & 1 == 1;
    let mut declared = GameFile { flipped: is_set(0).then_some(true), ..GameFile::default() };
    let stones = bubble_kit::level::rules::find("stones").filter(|_| is_set(1));
    let hints = Hints {
        rule_tokens: Vec::from_iter(stones.map(|rule| (rule, vec!["1".into()]))),
        lines: is_set(2).then_some(2..=9),
        shot_limit_from: is_set(3).then(|| "shots".into()),
        ..Hints::default()
    };
    let (file, text) = (NamedFile::new("a.txt", bytes), Encoding::decode(bytes).1);
    // Each question is about another key or token.
    for _ in 0..100 {
        let read = import(&file, &declared, &hints);
        let diagnostics = read.diagnostics.iter().map(|found| &found.diagnostic);
        for diagnostic in diagnostics.chain(read.questions.iter().map(|it| &it.diagnostic)) {
            crate::kit::check_diagnostic(diagnostic, text.as_bytes());
        }
        if let Some(question) = read.questions.first() {
            let choice = &question.choices[usize::from(choices >> 4) % question.choices.len()];
            declared = declared.patched(&choice.patch);
        } else if read.fault().is_some() {
            return 0;
        } else {
            assert_eq!(read_all(read.pack.to_string().as_bytes()).pack, read.pack);
            check_export_like_itself(&file, &read);
            return if read.game.is_some() { read.pack.levels.len() } else { 0 };
        }
    }
    panic!("an answer did not settle its question: {declared:?}\n{}", bytes.escape_ascii());
}

/// Runs [`check_bytes`] on a written grid with a few bytes changed.
pub fn check_damaged(written: &WrittenGrid, damage: &[[u8; 2]], choices: u8) -> usize {
    const SCRAPS: [&str; 12] =
        ["", "\n", "\n\n", ",", ";", " ", "\t", "\"", "0", "]", "\x1b", "word"];
    let mut bytes = written.text.clone().into_bytes();
    for &[position, scrap] in damage.iter().take(4) {
        let start = usize::from(position) * bytes.len() / 256;
        let end = bytes.len().min(start + usize::from(scrap >> 7));
        bytes.splice(start..end, SCRAPS[usize::from(scrap) % SCRAPS.len()].bytes());
    }
    check_bytes(&bytes, choices)
}

#[track_caller]
fn assert_clean(text: &str) {
    assert!(!text.contains(is_invisible), "{text:?}");
}

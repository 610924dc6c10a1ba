//! `import` reads a grid in any form as it was meant or refuses it, `export` writes it back, and both
//! take any bytes.

use arbitrary::{Arbitrary, Result, Unstructured};
use bubble_core::{Grid, Layout, Pos};
use bubble_kit::Level;
use bubble_kit::diagnostic::Diagnostic;
use bubble_kit::export::export;
use bubble_kit::import::{Import, Importer, Options};
use bubble_kit::read::{Format, read_all};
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
    options: Options,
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
        let options = Options {
            empty: vec![names[0].into()],
            layout: Some(layout),
            flipped: is_flipped,
            rows: Some(12),
            ..Options::default()
        };
        Ok(Self { level, other, text: text.replace('\n', line_end), options, is_plain: !is_tricky })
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

fn import(bytes: &[u8], options: &Options) -> std::result::Result<Import, Vec<Diagnostic>> {
    let mut importer = Importer::new(options.clone());
    importer.add(Some("name"), bytes).map(|()| importer.finish())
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
pub fn check_written(WrittenGrid { level, other, text, options, is_plain }: &WrittenGrid) -> bool {
    let read = match import(text.as_bytes(), options) {
        Ok(read) => read,
        Err(errors) => {
            assert!(!is_plain, "{text}\n{options:?}\n{errors:?}");
            return false;
        }
    };
    assert_eq!(Vec::from_iter(read.pack.levels.iter().map(pattern)), [pattern(level)], "{text}");
    check_export_like_itself(text.as_bytes(), &read, options);
    if *is_plain {
        let written =
            export(std::slice::from_ref(other), &[("a.txt", text.as_bytes())], &read, options);
        let written =
            written.unwrap_or_else(|error| panic!("{error}\n{text}")).files.remove(0).bytes;
        let shown = String::from_utf8_lossy(&written);
        let again =
            import(&written, options).unwrap_or_else(|errors| panic!("{shown}\n{errors:?}"));
        assert_eq!(pattern(&again.pack.levels[0]), pattern(other), "{shown}");
    }
    true
}

fn check_export_like_itself(bytes: &[u8], read: &Import, options: &Options) {
    let exported = export(&read.pack.levels, &[("a.txt", bytes)], read, options);
    let exported = exported.unwrap_or_else(|error| panic!("{error}\n{}", bytes.escape_ascii()));
    assert_eq!(
        exported.files[0].bytes.escape_ascii().to_string(),
        bytes.escape_ascii().to_string()
    );
    exported.notes.iter().chain(&exported.warnings).for_each(|note| assert_clean(note));
}

/// Any bytes give errors that are safe to print or, once the questions have been answered, a pack
/// that reads back and a report that adds up. Returns the number of grids.
pub fn check_bytes(bytes: &[u8], choices: u8) -> usize {
    let mut options = Options { flipped: choices & 1 == 1, ..Options::default() };
    let flags = [("stone", "1"), ("lines", "2-9"), ("shot-limit-from", "shots")];
    for (bit, (flag, value)) in (1..).zip(flags) {
        assert!(choices >> bit & 1 == 0 || options.set(flag, value).is_some());
    }
    for _ in 0..8 {
        let errors = match import(bytes, &options) {
            Ok(read) => return check_import(bytes, &read, &options),
            Err(errors) => errors,
        };
        errors.iter().for_each(|error| crate::kit::check_diagnostic(error, bytes));
        let offered = &errors[0].choices;
        let Some(choice) = offered.get(usize::from(choices >> 4) % offered.len().max(1)) else {
            return 0;
        };
        choice
            .flags
            .iter()
            .for_each(|(flag, value)| options.set(flag, value).expect("a choice is valid"));
    }
    panic!("an answer did not settle its question: {options:?}\n{}", bytes.escape_ascii());
}

fn check_import(bytes: &[u8], read: &Import, options: &Options) -> usize {
    assert_eq!(read_all(read.pack.to_string().as_bytes()).pack, read.pack);
    let report = &read.reports[0];
    for (grid, level) in report.grids.iter().zip(&read.pack.levels) {
        let bubbles = grid.tokens.iter().filter(|token| token.colour.is_some());
        assert_eq!(bubbles.map(|token| token.count).sum::<usize>(), level.iter().count());
        assert_clean(&grid.origin);
    }
    report.skipped.iter().for_each(|(_, line)| assert_clean(line));
    report.diagnostics.iter().for_each(|warning| crate::kit::check_diagnostic(warning, bytes));
    if report.format == Format::Foreign {
        check_export_like_itself(bytes, read, options);
    }
    report.grids.len()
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

//! `import` reads a grid in any form as it was meant, and takes any bytes.

use arbitrary::{Arbitrary, Result, Unstructured};
use bubble_core::{Layout, Pos};
use bubble_kit::Level;
use bubble_kit::read::foreign::{Importer, Options, Question, Refusal};
use bubble_kit::wording::is_invisible;
use bubble_oracle::Field;

use crate::fields::Start;

/// Ways to name an empty cell and three colours. The first few suit any separator.
const VOCABULARIES: [[&str; 4]; 6] = [
    ["0", "1", "2", "3"],
    [".", "R", "G", "#"],
    ["-", "é", "8", "x"],
    ["-1", "0", "10", "11"],
    ["null", "red", "rose", "r"],
    ["", "RD", "BL", "GN"],
];
const SEPARATORS: [&str; 8] = ["", " ", "   ", ",", ", ", ";", "\t", "\",\""];
const NOTES: [&str; 5] = ["", "", "LIMIT 25\n", "# Made by me, today\n\n", "Level: The cave\n"];

/// A field, and one way to write it.
#[derive(Debug)]
pub struct Written {
    field: Field,
    text: String,
    options: Options,
}

impl Arbitrary<'_> for Written {
    fn arbitrary(input: &mut Unstructured<'_>) -> Result<Self> {
        let (is_json, is_padded): (bool, bool) = input.arbitrary()?;
        let separator = *input.choose(&SEPARATORS)?;
        let names = input.choose(match separator {
            "" => &VOCABULARIES[..3],
            " " | "   " => &VOCABULARIES[..5],
            _ => &VOCABULARIES,
        })?;
        let (above, below) = (input.choose(&NOTES)?, input.choose(&NOTES)?);
        let line_end = input.choose(&["\n", "\r\n", "\r"])?;
        let field = field(input)?;

        let rows = (0..=field.bubbles().last().map_or(0, |cell| cell.0)).map(|row| {
            let name = |cell| names[field.get(cell).map_or(0, |colour| usize::from(colour) + 1)];
            let mut cells: Vec<_> = field.row(row).map(name).collect();
            cells.resize(if is_padded { field.cols() } else { cells.len() }, names[0]);
            cells
        });
        let text = if is_json {
            serde_json::json!({"size": [1, 2], "level": {"cells": rows.collect::<Vec<_>>()}})
                .to_string()
        } else {
            let quote = if separator.contains('"') { "\"" } else { "" };
            let lines = rows.map(|cells| format!("{quote}{}{quote}\n", cells.join(separator)));
            format!("{above}{}{below}", lines.collect::<String>()).replace('\n', line_end)
        };
        let options = Options {
            empty: vec![names[0].into()],
            layout: Some(if field.has_equal_rows() { Layout::Equal } else { Layout::Alternating }),
            flipped: field.is_top_indented(),
            rows: Some(field.rows()),
            ..Options::default()
        };
        Ok(Self { field, text, options })
    }
}

/// Colours 0 to 2 under two full rows, so that the file shows its width and is not all padding.
/// It is wider than a contest's header is long.
fn field(input: &mut Unstructured<'_>) -> Result<Field> {
    let Start(start) = input.arbitrary()?;
    let (rows, cols) = (start.rows() + 2, start.cols() + 4);
    let mut field = Field::new(rows, cols, start.has_equal_rows(), start.is_top_indented());
    field.fill(|(row, col)| match row {
        0 | 1 => Some((col % 3) as u8),
        _ => start.get((row - 2, col)).map(|colour| colour % 3),
    });
    Ok(field)
}

/// The level has the field's shape and bubbles, and tells the same colours apart.
pub fn check_written(Written { field, text, options }: &Written) {
    let mut importer = Importer::new(options.clone());
    importer.add(None, text.as_bytes()).unwrap_or_else(|refusal| panic!("{text}\n{refusal:?}"));
    let level = &importer.finish().levels[0];
    let colours = [0, 1, 2].map(|col| level.get(Pos::new(0, col)));
    let colour = |pos| colours[usize::from(field.get(crate::cell(pos))?)];
    let expected = Level::from_fn(crate::board::<14, 14>(field).grid(), colour).unwrap();
    assert_eq!((level, level.colours().len()), (&expected, 3), "{text}");
}

/// Any bytes give a fault that is safe to print, or, once each question has been answered, a pack
/// that reads back and an account that adds up. Gives the number of grids.
pub fn check_bytes(bytes: &[u8], choices: u8) -> usize {
    let choice = |bit: u8| choices >> bit & 1 == 1;
    let stones = if choice(0) { vec!["1".into(), "red".into()] } else { Vec::new() };
    let mut options = Options { stones, flipped: choice(1), ..Options::default() };
    options.lines = choice(2).then_some(2..=9);
    for _ in 0..4 {
        let mut importer = Importer::new(options.clone());
        match importer.add(Some("name"), bytes) {
            Ok(account) => {
                let pack = importer.finish();
                assert_eq!(bubble_kit::read::read_all(pack.to_string().as_bytes()).pack, pack);
                for (reading, level) in account.grids.iter().zip(&pack.levels) {
                    let bubbles = reading.tokens.iter().filter(|token| token.colour.is_some());
                    assert_eq!(
                        bubbles.map(|token| token.count).sum::<usize>(),
                        level.iter().count()
                    );
                    assert_clean(&(reading.warnings.concat() + &reading.origin));
                }
                account.skipped.iter().for_each(|line| assert_clean(&line.excerpt));
                return account.grids.len();
            }
            Err(Refusal::Fault(fault)) => {
                assert_clean(&(fault.headline() + &fault.help.unwrap_or_default()));
                return 0;
            }
            Err(Refusal::Question(question)) => match question {
                Question::Empty => options.empty.push(if choice(3) { "0" } else { "." }.into()),
                Question::Layout if choice(4) => options.layout = Some(Layout::Equal),
                Question::Layout => options.layout = Some(Layout::Alternating),
                Question::Array(_) | Question::Lines(_) if choice(5) => options.all = true,
                Question::Array(mut pointers) => options.at = pointers.pop(),
                Question::Lines(mut runs) => options.lines = runs.pop(),
            },
        }
    }
    panic!("an answer did not settle its question: {options:?}");
}

/// The same for a written grid with a few bytes changed.
pub fn check_damaged(written: &Written, damage: &[[u8; 2]], choices: u8) -> usize {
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

//! Files in a mixture of the accepted forms, which raw bytes would seldom hit on.

use arbitrary::{Arbitrary, Result, Unstructured};
use bubble_oracle::Field;

use crate::fields::{Tile, cell_of};
use crate::reader::{self, Event, Way};

/// The bytes on both sides of each range of cells are here, since a vector compare may be off by one.
const DAMAGE: [&str; 21] = [
    "", "a", "A", "E", "D", "F", "`", "{", " ", "\t", "\n", "\r", "\r\n", "\n\n", "0", "1", "-",
    "\0", "é", "\u{feff}", "0 0 0 0",
];

/// A file as someone might type it, and perhaps one slip.
#[derive(Debug)]
pub struct Typed {
    /// The rows and columns of each case.
    pub sizes: Vec<(usize, usize)>,
    canonical: String,
    file: String,
    slip: Option<Slip>,
}

#[derive(Clone, Copy, Debug)]
struct Slip {
    /// Counted from the end, where the fast path is at work.
    place: usize,
    removed: usize,
    inserted: &'static str,
}

/// The first of `forms` is the usual one, and has half of a byte's values.
fn pick<'a>(input: &mut Unstructured<'_>, forms: &[&'a str]) -> Result<&'a str> {
    Ok(forms[usize::from(u8::arbitrary(input)?.saturating_sub(128)) % forms.len()])
}

/// Mostly 6 or less, so that a file has room for several cases.
fn side(input: &mut Unstructured<'_>, least: usize, most: usize) -> Result<usize> {
    let byte = usize::from(u8::arbitrary(input)?);
    Ok(if byte < 240 { least + byte % (7 - least) } else { 7 + (byte - 240) * (most - 7) / 15 })
}

impl<'a> Arbitrary<'a> for Typed {
    fn arbitrary(input: &mut Unstructured<'a>) -> Result<Self> {
        let (has_slip, place, removed): (bool, u16, u8) = input.arbitrary()?;
        let (place, removed) = (place.into(), usize::from(removed % 3));
        let slip = Slip { place, removed, inserted: input.choose(&DAMAGE)? };

        let end = pick(
            input,
            &["\n", "\r\n", " \n", " \r\n", "\t \n", "\r", "\n\n", ",,\r\n", "\n\t", "     \n"],
        )?;
        let gap = pick(input, &[" ", "\t", ",", "; ", "\u{a0}", "\",\""])?;
        let first = pick(input, &["", "\u{feff}", "```\n", "\n"])?;
        let title = pick(input, &["", "Sample Input\n", "Test #1:\r\n", "样例输入\n"])?;
        let count = pick(input, &["none", "before the title", "after the title"])?;
        let last = pick(input, &["", "0 0 0 0", "```"])?;

        let (mut sizes, mut canonical, mut cases) = (Vec::new(), String::new(), String::new());
        while sizes.is_empty() || sizes.len() < 4 && !input.is_empty() {
            let (rows, cols) = (side(input, 1, 12)?, side(input, 2, 70)?);
            let mut field = Field::contest(rows, cols);
            let shot = cell_of(&field, input.arbitrary()?);
            Tile::take(input, (rows * cols).min(36))?.cover(&mut field, cols);
            let case = String::from_utf8(field.to_case(shot, "\n")).unwrap();
            cases += &respell(input, &case, gap, end)?;
            canonical += &case;
            sizes.push((rows, cols));
        }

        let number = sizes.len().to_string() + end;
        let [a, b] = match count {
            "none" => [title, ""],
            "before the title" => [&number, title],
            _ => [title, &number],
        };
        let file = [first, a, b, &cases, last].concat();
        Ok(Self { sizes, canonical, file, slip: has_slip.then_some(slip) })
    }
}

fn respell(input: &mut Unstructured<'_>, case: &str, gap: &str, end: &str) -> Result<String> {
    let (header, rows) = case.split_once('\n').unwrap();
    let breaks = pick(input, &["   ", "   ", " / ", "///"])?;
    let zero = pick(input, &["", "", "", "0"])?;
    let form = pick(input, &["rows", "rows", "spaced", "one line", "one word", "capitals"])?;
    let mut text = String::new();
    for (number, after) in header.split(' ').zip(breaks.chars().chain(['.'])) {
        let after = match (after, form) {
            ('.', "one word") => "",
            (' ', _) | ('.', "one line") => gap,
            _ => end,
        };
        text.extend([zero, number, after]);
    }
    text += &match form {
        "spaced" => {
            rows.chars().map(|c| if c == '\n' { end.into() } else { c.to_string() + gap }).collect()
        }
        "one line" => rows.replace('\n', gap),
        "one word" => rows.replace('\n', ""),
        "capitals" if !rows.contains('e') => rows.to_uppercase().replace('\n', end),
        _ => rows.replace('\n', end),
    };
    Ok(text + pick(input, &["", "\u{feff}", end, &end.repeat(3)])?)
}

impl Typed {
    /// The file, with its slip.
    pub fn bytes(&self) -> Vec<u8> {
        let mut file = self.file.clone().into_bytes();
        if let Some(Slip { place, removed, inserted }) = self.slip {
            let end = file.len() - place % (file.len() + 1);
            file.splice(end.saturating_sub(removed)..end, inserted.bytes());
        }
        file
    }
}

/// The file passes [`reader::check`]. With no slip, it gives the cases that were meant.
pub fn check(typed: &Typed, ways: &[Way]) {
    let events = reader::read_and_check(&typed.bytes(), ways);
    if typed.slip.is_none() {
        assert!(reader::cases_in(&events) == typed.canonical.as_bytes(), "{events:?} {typed:?}");
        assert!(!events.iter().any(|event| matches!(event, Event::Fault(..))), "{typed:?}");
    }
}

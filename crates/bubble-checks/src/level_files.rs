//! Packs and board files: they read as they were meant, and all that is read can be written again.

use std::convert::Infallible;
use std::ops::ControlFlow;

use arbitrary::{Arbitrary, Result, Unstructured};
use bubble_core::text::{Reader, Step};
use bubble_core::{Pressure, Rules};
use bubble_kit::game_file::write_frozen_bubble;
use bubble_kit::picture::{Scene, Show};
use bubble_kit::read::{Format, expect_contest, for_each_item};
use bubble_kit::validate::{Validator, flaws};
use bubble_kit::{Level, Pack};
use bubble_oracle::Field;
use serde_json::{Value, json};

use crate::fields::Start;
use crate::kit::{check_diagnostic, check_scene};

/// What a slip of the hand puts in.
const DAMAGE: [&[u8]; 20] = [
    b"",
    b",",
    b"\"",
    b"\\",
    b"\\u",
    b"\\x",
    b"{",
    b"}",
    b"[",
    b"]",
    b":",
    b"\n",
    b"\r",
    b"x",
    b".",
    b"9",
    b"null",
    b"\x1b",
    b"\xff",
    b"\xc3\xa9",
];

/// One level, with no use of the kit's types.
#[derive(Debug)]
struct Draft {
    field: Field,
    name: Option<String>,
    rules: Rules,
}

impl Arbitrary<'_> for Draft {
    fn arbitrary(input: &mut Unstructured<'_>) -> Result<Self> {
        let (colours, has_name, name): ([u8; 3], bool, [u8; 3]) = input.arbitrary()?;
        let mut rules = Rules::default();
        (rules.may_swap, rules.redeal, rules.misses_only) = input.arbitrary()?;
        rules.min_group = input.int_in_range(1..=5)?;
        rules.stones = colours[..input.int_in_range(0..=2)?].iter().copied().collect();
        rules.pressure = *input.choose(&[Pressure::Ceiling, Pressure::NewRow])?;
        rules.pressure_every = input.int_in_range(0..=10)?;
        rules.shot_limit = Some(input.int_in_range(0..=3)?).filter(|&shots| shots > 0);

        let Start(shape) = input.arbitrary()?;
        let mut field = shape.clone();
        field.fill(|cell| shape.get(cell).map(|letter| colours[usize::from(letter) % 3]));
        Ok(Self { field, name: has_name.then(|| String::from_utf8_lossy(&name).into()), rules })
    }
}

impl Draft {
    /// Every colour is escaped or none that need not be, and every row is written.
    fn lines(&self, escapes_all: bool) -> Vec<String> {
        let field = &self.field;
        let layout = if field.has_equal_rows() { "equal" } else { "alternating" };
        let flipped = if field.is_top_indented() { " flipped" } else { "" };
        let cell = |cell| field.get(cell).map_or(".".into(), |colour| spell(colour, escapes_all));
        let row = |row| field.row(row).map(cell).collect::<Vec<_>>().join(" ");
        let header = format!("{}x{} {layout}{flipped}", field.rows(), field.cols());
        [header].into_iter().chain((0..field.rows()).map(row)).collect()
    }

    fn json(&self, escapes_all: bool) -> Value {
        let Rules { min_group, may_swap, redeal, pressure_every, misses_only, shot_limit, .. } =
            self.rules;
        let stones: String = self.rules.stones.iter().map(|c| spell(c, escapes_all)).collect();
        let pressure = if self.rules.pressure == Pressure::NewRow { "new_row" } else { "ceiling" };
        let rules = json!({
            "min_group": min_group, "may_swap": may_swap, "redeal": redeal, "stones": stones,
            "pressure": pressure, "pressure_every": pressure_every, "misses_only": misses_only,
            "shot_limit": shot_limit,
        });
        json!({"name": self.name, "rules": rules, "board": self.lines(escapes_all), "id": [[7]]})
    }
}

fn spell(colour: u8, escapes_all: bool) -> String {
    let is_plain = !escapes_all && colour.is_ascii_graphic() && !br".-\".contains(&colour);
    if is_plain { char::from(colour).into() } else { format!("\\x{colour:02X}") }
}

/// A pack or a board file, perhaps with one typing error.
#[derive(Debug)]
pub struct Written {
    drafts: Vec<Draft>,
    format: Format,
    text: String,
    /// Where, how many bytes are removed, and what is put in.
    slip: Option<(usize, usize, &'static [u8])>,
}

impl Arbitrary<'_> for Written {
    fn arbitrary(input: &mut Unstructured<'_>) -> Result<Self> {
        let (has_slip, place, escapes_all): (bool, u16, bool) = input.arbitrary()?;
        let slip = (place.into(), input.int_in_range(0..=3)?, *input.choose(&DAMAGE)?);
        let (form, line_end) = (input.int_in_range(0..=2)?, *input.choose(&["\n", "\r\n", "\r"])?);
        let mark = *input.choose(&["", "\u{feff}", "\n "])?;
        let drafts = (0..input.int_in_range(1..=3)?).map(|_| input.arbitrary());
        let drafts = drafts.collect::<Result<Vec<Draft>>>()?;

        let levels: Vec<_> = drafts.iter().map(|draft| draft.json(escapes_all)).collect();
        let pack = json!({"version": 1, "levels": levels, "by": "me"});
        let boards = drafts.iter().flat_map(|draft| draft.lines(escapes_all));
        let (format, text) = match form {
            0 => (Format::Pack, pack.to_string()),
            1 => (Format::Pack, format!("{pack:#}")),
            _ => (Format::Boards, boards.collect::<Vec<_>>().join("\n")),
        };
        let text = mark.to_owned() + &text.replace('\n', line_end);
        Ok(Self { drafts, format, text, slip: has_slip.then_some(slip) })
    }
}

/// The file passes [`check_bytes`]. With no slip, it gives the levels that were meant. Says whether
/// it has a fault.
pub fn check(Written { drafts, format, text, slip }: &Written) -> bool {
    let mut bytes = text.clone().into_bytes();
    if let Some((place, removed, inserted)) = *slip {
        let start = place % bytes.len();
        bytes.splice(start..bytes.len().min(start + removed), inserted.iter().copied());
        return check_bytes(&bytes);
    }
    let file = bubble_kit::read::read_all(&bytes);
    assert_eq!((file.format, file.pack.levels.len()), (*format, drafts.len()), "{file:?} {text}");
    assert_eq!(file.diagnostics, [], "{text}");
    for (level, draft) in file.pack.levels.iter().zip(drafts) {
        crate::assert_same(&draft.field, &level.board());
        if *format == Format::Pack {
            assert_eq!((&level.name, level.rules), (&draft.name, draft.rules), "{text}");
            assert_eq!(serde_json::to_value(level).unwrap()["id"], json!([[7]]));
        }
    }
    check_bytes(&bytes)
}

/// Whatever the bytes, the diagnostics are safe to print, the validator agrees with the reader, and
/// the levels can be drawn, written and read again. Says whether they have a fault.
pub fn check_bytes(bytes: &[u8]) -> bool {
    let file = bubble_kit::read::read_all(bytes);
    file.diagnostics.iter().for_each(|diagnostic| check_diagnostic(diagnostic, bytes));
    assert!(!file.diagnostics.is_empty() || !file.pack.levels.is_empty(), "{file:?}");
    let is_unreadable = file.format == Format::Unknown;
    assert!(!is_unreadable || file.diagnostics.len() == 1, "{file:?}");

    if !file.format.is_streamed() {
        assert!(file.format != Format::Pack || has_fault_to_the_core(bytes), "{file:?}");
        check_diagnostic(&expect_contest(bytes, file.format).unwrap_err(), bytes);
        let mut validator = Validator::default();
        let ControlFlow::Continue(()) = for_each_item::<Infallible>(bytes, file.format, |item| {
            validator
                .check(&item)
                .iter()
                .for_each(|diagnostic| check_diagnostic(diagnostic, bytes));
            ControlFlow::Continue(())
        });
        let is_playable = |level: &Level| flaws(level).is_empty();
        let levels = &file.pack.levels;
        let is_valid =
            file.fault().is_none() && !levels.is_empty() && levels.iter().all(is_playable);
        assert_eq!(validator.summary().is_ok(), is_valid, "{file:?}");
    }
    if let Some(last) = file.pack.levels.last() {
        let title = last.name.clone().unwrap_or_default();
        check_scene(&Scene::of_board(title, &last.board(), &last.rules, None, Show::Outcome));
        check_writing(&file.pack, last);
    }
    file.fault().is_some()
}

fn has_fault_to_the_core(mut bytes: &[u8]) -> bool {
    let mut reader = Reader::new();
    loop {
        match reader.read(&mut bytes, true) {
            Step::Remark(..) => {}
            step => return matches!(step, Step::Fault(..)),
        }
    }
}

fn check_writing(pack: &Pack, level: &Level) {
    let read = |text: String| {
        let file = bubble_kit::read::read_all(text.as_bytes());
        assert_eq!(file.fault(), None, "{text}");
        file.pack
    };
    assert_eq!(&read(pack.to_string()), pack);
    assert_eq!(read(level.to_string()).levels[0].board(), level.board());
    // A file with no `-` may be taken for another game's.
    let written = write_frozen_bubble(None, std::slice::from_ref(level), &[]).ok();
    let text = written.map(|export| String::from_utf8_lossy(&export.files[0].bytes).into_owned());
    if let Some(text) = text.filter(|it| it.contains('-')) {
        let same = &read(text).levels[0];
        assert_eq!(same.board().bubbles(), level.board().bubbles());
        assert_eq!(same.colours().len(), level.colours().len());
    }
}

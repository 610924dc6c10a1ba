//! The reader against itself, and against the files that it was given.

use std::fmt::Write;

use arbitrary::Arbitrary;
use bubble_core::Pos;
use bubble_core::text::{Case, Reader, Shortcuts, Step};
use bubble_oracle::{Cell, Field};
use fastrand::Rng;

use crate::engines::Puzzle;

/// A step that owns its contents.
#[derive(Debug, PartialEq)]
enum Event {
    Case { number: u64, line: u64, total: usize, canonical: String },
    Remark(String),
    Other(String),
}

fn canonical(case: &Case<'_>) -> String {
    let mut field = Field::contest(case.grid().rows(), case.grid().cols());
    let board = case.board();
    field.bubbles.extend(board.iter().map(|(pos, colour)| ((pos.row, pos.col), colour)));
    assert_eq!(case.total(), board.outcome(case.shot()).total());
    let written = case.spot(case.shot()).unwrap().after[0];
    assert!(written.eq_ignore_ascii_case(&case.get(case.shot()).unwrap_or(b'E')));
    field.to_case((case.shot().row, case.shot().col))
}

/// Takes steps until the reader wants more text or has ended.
fn drain(reader: &mut Reader, text: &mut &[u8], is_last: bool, events: &mut Vec<Event>) {
    loop {
        events.push(match reader.read(text, is_last) {
            Step::Case(case) => {
                let (number, line, total) = (case.number(), case.line(), case.total());
                Event::Case { number, line, total, canonical: canonical(&case) }
            }
            Step::Level(level) => {
                Event::Other(format!("{:?}", (level.board(), level.spot(Pos::new(9, 6)))))
            }
            Step::Remark(remark, spot) => Event::Remark(format!("{remark:?} {spot:?}")),
            Step::Fault(fault, spot) => Event::Other(format!("{fault}: {spot:?}")),
            Step::Incomplete if is_last => panic!("the reader wants more than the whole file"),
            _ => return,
        });
    }
}

fn read_in_pieces(
    file: &[u8],
    mut reader: Reader,
    mut next_len: impl FnMut() -> usize,
) -> Vec<Event> {
    let (mut events, mut used, mut arrived) = (Vec::new(), 0, 0);
    while arrived < file.len() {
        arrived = file.len().min(arrived + next_len());
        let mut text = &file[used..arrived];
        drain(&mut reader, &mut text, false, &mut events);
        used = arrived - text.len();
    }
    drain(&mut reader, &mut &file[used..], true, &mut events);
    events
}

fn read_with_fork(file: &[u8], cut: usize) -> Vec<Event> {
    let (mut reader, mut events, mut text) = (Reader::new(), Vec::new(), &file[..cut]);
    drain(&mut reader, &mut text, false, &mut events);
    let mut used = cut - text.len();
    if let Some((start, mut fork)) = reader.fork(&file[cut..]) {
        let (mut guessed, mut rest) = (Vec::new(), &file[cut + start..]);
        drain(&mut fork, &mut rest, false, &mut guessed);
        let mut seam = &file[used..cut + start];
        drain(&mut reader, &mut seam, false, &mut events);
        used = cut + start - seam.len();
        if let Some(before) = reader.join(seam, &fork) {
            for mut event in guessed {
                match &mut event {
                    Event::Case { number, line, .. } => {
                        (*number, *line) = (*number + before.cases, *line + before.lines)
                    }
                    // The file's own reader has given this kind since the fork was made.
                    Event::Remark(_) => continue,
                    Event::Other(_) => {}
                }
                events.push(event);
            }
            used = file.len() - rest.len();
        }
    }
    drain(&mut reader, &mut &file[used..], true, &mut events);
    events
}

fn cases_in(events: &[Event]) -> String {
    events
        .iter()
        .filter_map(|event| {
            if let Event::Case { canonical, .. } = event { Some(canonical.as_str()) } else { None }
        })
        .collect()
}

fn read_every_way(file: &[u8]) -> Vec<Event> {
    let shown = String::from_utf8_lossy(file);
    let mut whole = Vec::new();
    drain(&mut Reader::new(), &mut { file }, true, &mut whole);

    let mut grammar_only = Shortcuts::default();
    grammar_only.fast_reader = false;
    assert_eq!(
        read_in_pieces(file, Reader::with_shortcuts(grammar_only), || file.len()),
        whole,
        "{shown:?}"
    );

    let mut rng = Rng::with_seed(file.iter().map(|&byte| u64::from(byte)).sum());
    for longest in [1 + file.len() / 100, 40 + file.len() / 10] {
        assert_eq!(
            read_in_pieces(file, Reader::new(), || rng.usize(1..=longest)),
            whole,
            "{shown:?}"
        );
    }
    assert_eq!(read_with_fork(file, rng.usize(..=file.len())), whole, "{shown:?}");

    let is_silent = whole.iter().all(|event| matches!(event, Event::Case { .. }));
    assert!(!is_silent || cases_in(&whole) == shown, "not canonical, yet no remark: {shown:?}");
    whole
}

/// Any bytes read the same whole, in pieces, through a fork and with the fast path off; and only
/// canonical bytes pass with no remark.
pub fn check(file: &[u8]) {
    read_every_way(file);
}

/// A file in a mixture of the accepted forms, and some damage to do to it.
#[derive(Arbitrary, Debug)]
pub struct Typed {
    style: u32,
    first: Puzzle,
    damage: [(u16, u8, u8); 2],
    others: [Option<Puzzle>; 6],
}

const DAMAGE: [&str; 16] = [
    "", "a", "A", "E", " ", "\n", "\r", "\r\n", "0", "1", "-", "\0", "é", "\u{feff}", "0 0 0 0",
    "\n\n",
];

/// A mixture of accepted forms gives the cases that were written. Damaged, it still passes [`check`].
pub fn check_typed(typed: &Typed) {
    let mut rng = Rng::with_seed(typed.style.into());
    let puzzles = [&typed.first].into_iter().chain(typed.others.iter().flatten());
    let max_side = if rng.u8(..8) == 0 { 70 } else { 5 };
    let cases: Vec<(Field, Cell)> = puzzles.map(|puzzle| puzzle.build(max_side)).collect();
    let mut file = respell(&cases, &mut rng).into_bytes();

    let events = read_every_way(&file);
    let shown = String::from_utf8_lossy(&file);
    let meant: String = cases.iter().map(|(field, shot)| field.to_case(*shot)).collect();
    assert_eq!(cases_in(&events), meant, "{shown:?}");
    assert!(
        !events.iter().any(|event| matches!(event, Event::Other(_))),
        "{events:?} in {shown:?}"
    );

    for (place, cut, insert) in typed.damage {
        let from = usize::from(place) % (file.len() + 1);
        let to = file.len().min(from + usize::from(cut % 3));
        file.splice(from..to, DAMAGE[usize::from(insert) % DAMAGE.len()].bytes());
        check(&file);
    }
}

/// Half of the time, the usual form, which is the first.
fn pick<'a>(rng: &mut Rng, forms: &[&'a str]) -> &'a str {
    forms[if rng.bool() { 0 } else { rng.usize(..forms.len()) }]
}

fn respell(cases: &[(Field, Cell)], rng: &mut Rng) -> String {
    let end = pick(rng, &["\n", "\r\n", "\r\n", "\r", " \n", "\n\n", ",,\r\n", "\n\t"]);
    let gap = pick(rng, &[" ", "\t", ",", "; ", "\u{a0}", "\",\""]);
    let mut file = String::from(pick(rng, &["", "\u{feff}", "```\n", "\n"]));
    let title = pick(rng, &["", "Sample Input\n", "Test #1:\r\n", "样例输入\n"]);
    let count = pick(rng, &["", &format!("{}{end}", cases.len())]).to_owned();
    file += &if rng.bool() { format!("{title}{count}") } else { format!("{count}{title}") };

    for (field, shot) in cases {
        let text = field.to_case(*shot);
        let (header, rows) = text.split_once('\n').unwrap();
        let breaks = pick(rng, &["   ", "   ", "   ", " / ", "///"]);
        let zero = pick(rng, &["", "", "", "0"]);
        let form = pick(rng, &["rows", "rows", "spaced", "one line", "one word", "capitals"]);
        for (number, after) in header.split(' ').zip(breaks.chars().chain(['.'])) {
            let after = match (after, form) {
                ('.', "one word") => "",
                (' ', _) | ('.', "one line") => gap,
                _ => end,
            };
            write!(file, "{zero}{number}{after}").unwrap();
        }
        file += &match form {
            "spaced" => rows
                .chars()
                .map(|c| if c == '\n' { end.into() } else { format!("{c}{gap}") })
                .collect(),
            "one line" => rows.replace('\n', gap),
            "one word" => rows.replace('\n', ""),
            "capitals" if !rows.contains('e') => rows.to_uppercase().replace('\n', end),
            _ => rows.replace('\n', end),
        };
        file += pick(rng, &["", "", "", "\u{feff}", end]);
    }
    file + pick(rng, &["", "0 0 0 0", "```"])
}

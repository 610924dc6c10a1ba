//! The reader against itself: the steps are the same however a file is read.

use arbitrary::{Arbitrary, Result, Unstructured};
use bubble_core::text::{Case, Fault, Reader, Remark, Spot, Step};
use bubble_core::{Board, Pos};

/// A way to read a file, other than whole.
#[derive(Clone, Copy, Debug)]
pub enum Way {
    /// By the grammar alone.
    NoFastPath,
    /// In pieces whose lengths take turns, each one more than its number here.
    Pieces([u8; 2]),
    /// With a second reader from this byte on, as `solve`'s threads do.
    Fork(u16),
}

/// Every way takes three bytes, so that a change of way leaves the rest of the input in its place.
impl Arbitrary<'_> for Way {
    fn arbitrary(input: &mut Unstructured<'_>) -> Result<Self> {
        let (way, bytes): (u8, [u8; 2]) = input.arbitrary()?;
        Ok(match way % 3 {
            0 => Self::NoFastPath,
            1 => Self::Pieces(bytes),
            _ => Self::Fork(u16::from_le_bytes(bytes)),
        })
    }
}

/// A [`Step`] that owns its contents.
#[derive(Debug, PartialEq)]
pub(crate) enum Event {
    Case { number: u64, line: u64, total: usize, canonical: Vec<u8> },
    Level(Box<Board<12, 8>>, Option<Place>),
    Remark(Remark, Place),
    Fault(Fault, Place),
}

/// A [`Spot`] that owns its contents.
#[derive(Debug, PartialEq)]
pub(crate) struct Place(Option<u64>, [u64; 2], [Vec<u8>; 2]);

impl From<Spot<'_>> for Place {
    fn from(spot: Spot<'_>) -> Self {
        Self(spot.case, [spot.line, spot.column], [spot.before.into(), spot.after.into()])
    }
}

fn canonical(case: &Case<'_>) -> Vec<u8> {
    let (grid, Pos { row, col }) = (case.grid(), case.shot());
    let mut text =
        format!("{} {} {} {}\n", grid.rows(), grid.cols(), row + 1, col + 1).into_bytes();
    for row in 0..grid.rows() {
        text.extend((0..grid.row_len(row)).map(|col| case.get(Pos::new(row, col)).unwrap_or(b'E')));
        text.push(b'\n');
    }
    text
}

#[derive(Default)]
struct Log {
    reader: Reader,
    has_no_fast_path: bool,
    checks_spots: bool,
    events: Vec<Event>,
}

impl Log {
    /// Takes steps until the reader wants more text or has ended, and gives the bytes used.
    fn read(&mut self, text: &[u8], is_last: bool) -> usize {
        let mut rest = text;
        loop {
            let step = match self.has_no_fast_path {
                true => self.reader.read_without_fast_path(&mut rest, is_last),
                false => self.reader.read(&mut rest, is_last),
            };
            self.events.push(match step {
                Step::Case(case) => {
                    // Finding a cell's spot takes as long as reading its case, so it is not always done.
                    if self.checks_spots {
                        let written = case.spot(case.shot()).unwrap().after[0];
                        assert!(
                            written.eq_ignore_ascii_case(&case.get(case.shot()).unwrap_or(b'E'))
                        );
                    }
                    let (number, line, total) = (case.number(), case.line(), case.total());
                    Event::Case { number, line, total, canonical: canonical(&case) }
                }
                Step::Level(level) => {
                    Event::Level(level.board().into(), level.spot(Pos::new(1, 6)).map(Place::from))
                }
                Step::Remark(remark, spot) => Event::Remark(remark, spot.into()),
                Step::Fault(fault, spot) => Event::Fault(fault, spot.into()),
                Step::Incomplete if is_last => panic!("the reader wants more than the whole file"),
                _ => return text.len() - rest.len(),
            });
        }
    }

    fn read_pieces(&mut self, file: &[u8], lengths: [u8; 2]) -> usize {
        // Each piece has its unfinished case read again, so a long file gets longer pieces.
        let shortest = 1 + file.len() / 32;
        let (mut used, mut arrived) = (0, 0);
        for len in lengths.into_iter().cycle() {
            arrived += shortest + usize::from(len);
            let Some(text) = file.get(used..arrived) else { break };
            used += self.read(text, false);
        }
        used
    }

    fn read_forked(&mut self, file: &[u8], cut: usize) -> usize {
        let mut used = self.read(&file[..cut], false);
        let Some((start, reader)) = self.reader.fork(&file[cut..]) else { return used };
        let (start, mut fork) = (cut + start, Self { reader, ..Self::default() });
        let fork_end = start + fork.read(&file[start..], false);
        used += self.read(&file[used..start], false);
        let Some(before) = self.reader.join(&file[used..start], &fork.reader) else { return used };
        for mut event in fork.events {
            match &mut event {
                Event::Case { number, line, .. } => {
                    (*number, *line) = (*number + before.cases, *line + before.lines);
                }
                // The file's own reader has reported this kind since the fork was made.
                Event::Remark(..) => continue,
                _ => {}
            }
            self.events.push(event);
        }
        fork_end
    }
}

/// The cases among `events`, as a canonical file.
pub(crate) fn cases_in(events: &[Event]) -> Vec<u8> {
    let mut file = Vec::new();
    for event in events {
        if let Event::Case { canonical, .. } = event {
            file.extend(canonical);
        }
    }
    file
}

pub(crate) fn read_and_check(file: &[u8], ways: &[Way]) -> Vec<Event> {
    let shown = file.escape_ascii();
    let checks_spots = ways.iter().any(|way| matches!(way, Way::NoFastPath));
    let mut whole = Log { checks_spots, ..Log::default() };
    whole.read(file, true);
    for &way in ways {
        let mut log = Log { has_no_fast_path: matches!(way, Way::NoFastPath), ..Log::default() };
        let used = match way {
            Way::NoFastPath => 0,
            Way::Pieces(lengths) => log.read_pieces(file, lengths),
            Way::Fork(cut) => log.read_forked(file, usize::from(cut) % (file.len() + 1)),
        };
        log.read(&file[used..], true);
        assert_eq!(log.events, whole.events, "{way:?} on {shown}");
    }
    let is_silent = whole.events.iter().all(|event| matches!(event, Event::Case { .. }));
    assert!(!is_silent || cases_in(&whole.events) == file, "not canonical, yet silent: {shown}");
    whole.events
}

/// Any bytes read the same whole and in each of `ways`, and only canonical ones get no remark.
pub fn check(file: &[u8], ways: &[Way]) {
    read_and_check(file, ways);
}

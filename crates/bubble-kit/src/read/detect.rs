//! [`Format::of`], the only function that decides a file's format.

use bubble_core::text::{Reader, Remark, Step};

use super::board::{is_header, looks_like_header};
use super::{pack, without_byte_order_mark};
use crate::diagnostic::Kind;

/// This much of a file's start decides its format, unless the file is JSON.
pub const DETECTION_BYTES: usize = 256 << 10;
/// How much of a file's start is searched for a header.
const OPENING_BYTES: usize = 1 << 10;
/// A board's header still marks a board file if this many lines of title stand above it.
const MAX_TITLE_LINES: usize = 4;

/// What kind of file a text is, or was meant to be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// Cases of the contest problem.
    #[default]
    Contest,
    /// Frozen Bubble's levels.
    FrozenBubble,
    /// A board file: the text of one `Board` or more, each under its header.
    Boards,
    /// A [`Pack`](crate::Pack), or JSON that is nothing else.
    Pack,
    /// A [game file](crate::game_file), whose levels are in other files.
    Game,
    /// None of these. It may be another game's level file.
    Unknown,
}

impl Format {
    /// The format of a file. The first rule that applies decides:
    ///
    /// 1. A board's header on the first line makes a board file.
    /// 2. A first case that the core can read makes a contest file.
    /// 3. The key `files` or the table `tokens` makes a game file.
    /// 4. A level that the core can read, spelled as Frozen Bubble does, makes that game's file.
    /// 5. A damaged file of our own is recognised by its header or its keys.
    ///
    /// Given only a start that [has the first item](has_first_item), `Contest` is final. The other
    /// results are final after [`DETECTION_BYTES`], except that JSON must be whole.
    pub fn of(text: &[u8]) -> Self {
        let body = without_byte_order_mark(text).trim_ascii_start();
        let opening = String::from_utf8_lossy(&body[..body.len().min(OPENING_BYTES)]);
        let lines = || opening.split(['\r', '\n']).filter(|line| !line.trim().is_empty());
        let first_line = lines().next().unwrap_or_default();
        let core = CoreReading::of(text);
        if is_header(first_line) {
            // A second level with no header of its own shows that the first line is only a title.
            let is_title = core.full_levels > 1 && core.is_spelled_as_frozen_bubble();
            return if is_title { Self::FrozenBubble } else { Self::Boards };
        }
        if core.is_contest {
            Self::Contest
        } else if is_game_file(body) {
            Self::Game
        } else if core.levels > 0 && core.is_spelled_as_frozen_bubble() {
            Self::FrozenBubble
        } else if pack::is_pack(body) {
            Self::Pack
        } else if lines().skip(1).take(MAX_TITLE_LINES).any(is_header) {
            Self::Boards
        } else if core.rows.is_none() && has_damaged_case(&opening) {
            Self::Contest
        } else if looks_like_header(first_line) {
            Self::Boards
        } else if opening.starts_with(['{', '[']) {
            Self::Pack
        } else {
            Self::Unknown
        }
    }

    /// Whether the core's [`Reader`] reads this format, so that a file need not be held whole.
    pub const fn is_streamed(self) -> bool {
        matches!(self, Self::Contest | Self::FrozenBubble)
    }

    /// What the boards in such a file are called.
    pub const fn kind(self) -> Kind {
        if matches!(self, Self::Contest) { Kind::Case } else { Kind::Level }
    }
}

/// Whether a line sets the key `files`, or starts the table `tokens`.
fn is_game_file(text: &[u8]) -> bool {
    let lines = text[..text.len().min(DETECTION_BYTES)].split(|&byte| byte == b'\n');
    lines.map(<[u8]>::trim_ascii).any(|line| {
        let sets_files = |rest: &[u8]| rest.trim_ascii_start().starts_with(b"=");
        line.starts_with(b"[tokens]") || line.strip_prefix(b"files").is_some_and(sets_files)
    })
}

/// Whether the start of a file holds a whole case, a whole level or an error.
pub fn has_first_item(mut start: &[u8]) -> bool {
    let mut reader = Reader::new();
    loop {
        match reader.read(&mut start, false) {
            Step::Remark(..) => {}
            step => return !matches!(step, Step::Incomplete),
        }
    }
}

/// Whether the core takes `text` for Frozen Bubble's levels and it is spelled as that game does.
pub(super) fn is_damaged_frozen_bubble(text: &[u8]) -> bool {
    CoreReading::of(text).is_spelled_as_frozen_bubble()
}

/// What the core's reader makes of a file's start.
#[derive(Default)]
struct CoreReading<'a> {
    /// Whether the first case has no error, or the file is empty.
    is_contest: bool,
    /// The start of the file from the first row on, if the core takes it for Frozen Bubble's.
    rows: Option<&'a [u8]>,
    levels: usize,
    /// How many levels come before the first that is short or has an error.
    full_levels: usize,
}

impl<'a> CoreReading<'a> {
    fn of(text: &'a [u8]) -> Self {
        let (mut reader, mut rest, mut found) = (Reader::new(), text, Self::default());
        let mut is_sound = true;
        while found.levels < 2 && text.len() - rest.len() <= DETECTION_BYTES {
            let unread = rest;
            match reader.read(&mut rest, true) {
                Step::Remark(Remark::LevelFile, spot) => {
                    let rows = &unread[spot.offset..];
                    found.rows = Some(&rows[..rows.len().min(DETECTION_BYTES)]);
                }
                Step::Remark(remark, _) => is_sound &= remark != Remark::ShortLevel,
                Step::Level(_) => {
                    found.levels += 1;
                    found.full_levels += usize::from(is_sound);
                }
                Step::Fault(..) if found.rows.is_some() => is_sound = false,
                step => {
                    found.is_contest = found.rows.is_none() && !matches!(step, Step::Fault(..));
                    break;
                }
            }
        }
        found
    }

    /// Frozen Bubble separates its cells with spaces, and writes `-` for an empty one. Other games
    /// have rows of 8 and 7 digits too, but with commas, with `-1`, or with `0` for empty.
    fn is_spelled_as_frozen_bubble(&self) -> bool {
        let Some(rows) = self.rows else { return false };
        let mut words = rows.split(u8::is_ascii_whitespace);
        let has_dash = rows.contains(&b'-');
        !rows.iter().any(|byte| b",;".contains(byte))
            && !words.any(|word| matches!(word, [b'-', b'0'..=b'9']))
            && (has_dash || !rows.contains(&b'0'))
    }
}

/// Whether the file starts like a contest case: a header of about four numbers, and then a row of its
/// board or nothing. Read as a grid, such a file would have `E` for a colour.
fn has_damaged_case(opening: &str) -> bool {
    const MAX_LINES_ABOVE: usize = 3;
    let is_separator = |c: char| c.is_whitespace() || ",;\"".contains(c);
    let is_number = |word: &&str| word.parse::<f64>().is_ok();
    let lines = opening.split(['\r', '\n']).filter(|line| !line.trim().is_empty());
    let mut lines = lines
        .map(|line| (line, Vec::from_iter(line.split(is_separator).filter(|it| !it.is_empty()))));
    let has_numbers =
        |(_, words): &(&str, Vec<&str>)| words.len() > 1 && words[..2].iter().all(is_number);
    let Some((line, words)) = lines.by_ref().take(MAX_LINES_ABOVE + 1).find(has_numbers) else {
        return false;
    };
    let (header, rest) = words.split_at(words.iter().take_while(|word| is_number(word)).count());
    // A grid's heading counts its columns.
    if !(3..=5).contains(&header.len())
        || header.starts_with(&["0", "1", "2"])
        || header.starts_with(&["1", "2", "3"])
    {
        return false;
    }
    let is_spaced = !line.contains([',', ';', '\t']);
    if !rest.is_empty() {
        return header.len() > 3 && is_spaced && rest.concat().contains(char::is_alphabetic);
    }
    let Some((next, row)) = lines.next().filter(|(_, row)| !row.is_empty()) else {
        return is_spaced;
    };
    let is_names = row.len() > 1 && row[0].len() > 1;
    let has_contest_cells = row.concat().chars().all(|c| c.is_ascii_lowercase() || c == 'E');
    has_contest_cells && !is_names || header.len() == 4 && is_spaced && !next.trim().contains(' ')
}

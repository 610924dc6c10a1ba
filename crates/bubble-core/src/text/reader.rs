//! The reader's state between cases.

use super::bits::{Scan, Shortcuts, row_start};
use super::case::Latest;
use super::cursor::{Cursor, Mark, Stop};
use super::fast::Seen;
use super::file::{Found, Parser, Part, Phase};
use super::header::Header;
use super::opening::Count;
use super::remark::Remarks;
use super::rows::Canonical;
use super::{Case, Fault, Level, MAX_CASE_BYTES, Remark, Spot, fast, spot};

/// What a [`Reader`] found next.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Step<'a> {
    /// A case of a contest file.
    Case(Case<'a>),
    /// A level of a level file.
    Level(Level<'a>),
    /// A remark on what comes next.
    Remark(Remark, Spot<'a>),
    /// A fault. Reading on goes to the next header, or the next level.
    Fault(Fault, Spot<'a>),
    /// More text is needed. Call again with what is left and more after it.
    Incomplete,
    /// The file has ended.
    End,
}

/// Reads one file from byte slices of UTF-8, whole or in pieces. The steps are the same however the
/// text is cut.
///
/// ```
/// use bubble_core::text::{Reader, Step};
///
/// let mut text = b"2 2 2 1\naa\na\n3 3 3 3\naaa\nba\nbba\n".as_slice();
/// let mut reader = Reader::new();
/// let mut answers = Vec::new();
/// loop {
///     match reader.read(&mut text, true) {
///         Step::Case(case) => answers.push(case.total()),
///         Step::Fault(fault, spot) => panic!("line {}: {fault}", spot.line),
///         Step::End => break,
///         _ => {}
///     }
/// }
/// assert_eq!(answers, [3, 8]);
/// ```
#[derive(Clone, Debug)]
pub struct Reader {
    pub(super) phase: Phase,
    /// Where the unread text starts. Its offset is 0.
    pub(super) mark: Mark,
    /// How many cases or levels have been met, faulty ones included.
    pub(super) cases: u64,
    pub(super) given: Remarks,
    count: Option<Count>,
    /// The bytes passed in faults since the last sound header.
    passed: usize,
    pub(super) has_faults: bool,
    pub(super) scan: Scan,
    pub(super) latest: Latest,
    canonical: Canonical,
}

impl Default for Reader {
    fn default() -> Self {
        Self::new()
    }
}

impl Reader {
    /// A reader at the start of a file.
    pub fn new() -> Self {
        Self::start(Shortcuts::default())
    }

    #[cfg(feature = "__shortcuts")]
    #[doc(hidden)]
    pub fn with_shortcuts(shortcuts: Shortcuts) -> Self {
        Self::start(shortcuts)
    }

    pub(super) fn start(shortcuts: Shortcuts) -> Self {
        Self {
            phase: Phase::Start,
            mark: Mark::START,
            cases: 0,
            given: Remarks::default(),
            count: None,
            passed: 0,
            has_faults: false,
            scan: Scan::new(shortcuts),
            latest: Latest { header: Header::SMALLEST, start: Mark::START },
            canonical: [0; _],
        }
    }

    /// Takes one step, and moves `text` past what that used. `is_last` says that the file ends
    /// where `text` does.
    ///
    /// A case is given as soon as its last row's line end, or the next digit, is there.
    #[inline(always)]
    pub fn read<'a, 't: 'a>(&'a mut self, text: &mut &'t [u8], is_last: bool) -> Step<'a> {
        if self.phase == Phase::Cases && self.scan.shortcuts.fast_reader {
            match fast::accept(text, self.mark, self.given, &mut self.scan) {
                Some(Seen::Whole { case, rows, end }) => {
                    let rows = &text[rows..];
                    let text = self.advance(text, end);
                    (self.cases, self.latest) = (self.cases + 1, case);
                    return Step::Case(Case { text, rows, reader: self });
                }
                Some(Seen::Beginning) if !is_last => return Step::Incomplete,
                _ => {}
            }
        }
        self.read_by_grammar(text, is_last)
    }

    #[inline(never)]
    fn read_by_grammar<'a, 't: 'a>(&'a mut self, text: &mut &'t [u8], is_last: bool) -> Step<'a> {
        if self.phase == Phase::Done {
            return Step::End;
        }
        let window: &'t [u8] = &text[..text.len().min(MAX_CASE_BYTES - self.passed)];
        let is_cut = window.len() < text.len();
        let cursor = Cursor::new(window, is_last && !is_cut, self.mark, self.given);
        let mut parser = Parser::new(cursor, self.count);
        let result = match parser.next(self.phase, &mut self.canonical) {
            Ok(found) => Ok(found),
            Err(Stop::Fault(fault, mark))
                if is_last || is_cut || spot::is_settled(window, mark) =>
            {
                Err((fault, mark))
            }
            Err(_) if is_cut => {
                self.phase = Phase::Done;
                return Step::Fault(Fault::TooLong, Spot::new(window, self.mark, None));
            }
            Err(_) => return Step::Incomplete,
        };

        let Parser { cursor, count, part } = parser;
        let is_in_case = matches!(part, Part::Header | Part::Rows | Part::Level);
        let number = is_in_case.then_some(self.cases + 1);
        if let Some((remark, mark)) = cursor.remark {
            // Nothing is used up: the next call reads the same text again, without this remark.
            self.given.insert(remark);
            let settled = match result {
                Ok(_) => &window[..cursor.mark.offset],
                Err((_, fault)) => &window[..spot::end(window, fault)],
            };
            let number = number.filter(|_| !remark.is_about_the_file());
            return Step::Remark(remark, Spot::new(settled, mark, number));
        }

        self.count = count;
        self.cases += u64::from(is_in_case);
        match result {
            Ok(found) => {
                let text = self.advance(text, cursor.mark);
                self.passed = 0;
                self.give(found, text)
            }
            Err((fault, mark)) => {
                self.advance(text, mark);
                (self.phase, self.has_faults) = (Phase::Lost(part), true);
                self.passed = if part == Part::Rows { 0 } else { self.passed + mark.offset };
                let number = if fault == Fault::ExtraRow { Some(self.cases) } else { number };
                Step::Fault(fault, Spot::new(window, mark, number))
            }
        }
    }

    fn give<'a>(&'a mut self, found: Found, text: &'a [u8]) -> Step<'a> {
        let number = self.cases;
        match found {
            Found::Case { header, start } => {
                self.phase = Phase::Cases;
                let (rows, cols) = (header.grid.rows(), header.grid.cols());
                self.scan.take(&self.canonical, row_start(rows, cols), cols, cols, header.shot);
                self.latest = Latest { header, start };
                Step::Case(Case { text, rows: &self.canonical, reader: self })
            }
            Found::Level { start } => {
                self.phase = Phase::Levels;
                Step::Level(Level { number, text, start })
            }
            Found::End => {
                self.phase = Phase::Done;
                match self.count {
                    Some(Count { cases, mark }) if cases != number => {
                        Step::Fault(Fault::WrongCount { found: number }, Spot::new(&[], mark, None))
                    }
                    _ => Step::End,
                }
            }
        }
    }

    /// Moves on to `mark`, and gives the text before it.
    #[inline(always)]
    fn advance<'t>(&mut self, text: &mut &'t [u8], mark: Mark) -> &'t [u8] {
        let used;
        (used, *text) = text.split_at(mark.offset);
        self.mark = Mark { offset: 0, ..mark };
        used
    }
}

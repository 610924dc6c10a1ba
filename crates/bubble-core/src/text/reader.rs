//! The reader's state between cases.

use super::bits::{InstructionSet, Scan, best_instruction_set, row_start};
use super::case::CaseInfo;
use super::cursor::{Cursor, Location, ParseError};
use super::fast_path::Match;
use super::file::{ParsedItem, Parser, Part, Phase};
use super::header::Header;
use super::preamble::Count;
use super::remark::Remarks;
use super::rows::CanonicalRows;
use super::{Case, Fault, Level, MAX_CASE_BYTES, Remark, Spot, fast_path, spot};

/// What a [`Reader`] found next.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Step<'a> {
    /// A case of a contest file.
    Case(Case<'a>),
    /// A level of a level file.
    Level(Level<'a>),
    /// A remark about the case or level that comes next.
    Remark(Remark, Spot<'a>),
    /// An error in the text. The next call continues at the next header or level.
    Fault(Fault, Spot<'a>),
    /// More text is needed. Call again with the unconsumed text, followed by more.
    Incomplete,
    /// The file has ended.
    End,
}

/// Parses one file of UTF-8, given whole or in pieces. It returns the same steps however the text
/// is split.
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
    pub(super) location: Location,
    /// The number of cases or levels so far, including those with a fault.
    pub(super) cases: u64,
    /// The kinds of remark that have been reported. Each kind is reported only once.
    pub(super) reported: Remarks,
    count: Option<Count>,
    /// The bytes skipped by error recovery since the last valid header. They count towards
    /// [`MAX_CASE_BYTES`].
    skipped: usize,
    pub(super) has_faults: bool,
    pub(super) scan: Scan,
    pub(super) current: CaseInfo,
    canonical: CanonicalRows,
}

impl Default for Reader {
    fn default() -> Self {
        Self::new()
    }
}

impl Reader {
    /// A reader at the start of a file.
    pub fn new() -> Self {
        Self::start(best_instruction_set())
    }

    pub(super) fn start(instruction_set: InstructionSet) -> Self {
        Self {
            phase: Phase::Start,
            location: Location::START,
            cases: 0,
            reported: Remarks::default(),
            count: None,
            skipped: 0,
            has_faults: false,
            scan: Scan::new(instruction_set),
            current: CaseInfo { header: Header::SMALLEST, start: Location::START },
            canonical: [0; _],
        }
    }

    /// Parses the next item, and advances `text` past the bytes that it consumed. `is_last` says
    /// that the file ends where `text` does.
    ///
    /// A case is returned as soon as `text` holds the line end of its last row, or the next digit.
    /// Each call parses an incomplete case from its start, so avoid adding only a few bytes at a
    /// time.
    #[inline(always)]
    pub fn read<'a, 't: 'a>(&'a mut self, text: &mut &'t [u8], is_last: bool) -> Step<'a> {
        if self.reported.contains(Remark::ExtraSpace) {
            self.read_spaced(text, is_last)
        } else {
            self.try_fast_path::<false>(text, is_last)
        }
    }

    /// The fast path for rows that end in a space. Inlining it would slow down a file of small
    /// canonical cases.
    #[inline(never)]
    fn read_spaced<'a, 't: 'a>(&'a mut self, text: &mut &'t [u8], is_last: bool) -> Step<'a> {
        self.try_fast_path::<true>(text, is_last)
    }

    #[inline(always)]
    fn try_fast_path<'a, 't: 'a, const SPACED: bool>(
        &'a mut self,
        text: &mut &'t [u8],
        is_last: bool,
    ) -> Step<'a> {
        if self.phase == Phase::Cases {
            match fast_path::accept::<SPACED>(text, self.location, self.reported, &mut self.scan) {
                Some(Match::Case { case, rows, end }) => {
                    let rows = &text[rows..];
                    let text = self.advance(text, end);
                    (self.cases, self.current) = (self.cases + 1, case);
                    return Step::Case(Case { text, rows, reader: self });
                }
                Some(Match::Prefix) if !is_last => return Step::Incomplete,
                _ => {}
            }
        }
        self.read_by_grammar(text, is_last)
    }

    #[inline(never)]
    fn read_by_grammar<'a, 't: 'a>(&'a mut self, text: &mut &'t [u8], is_last: bool) -> Step<'a> {
        #[cfg(test)]
        super::testing::record(super::testing::Method::Grammar);
        if self.phase == Phase::Done {
            return Step::End;
        }
        let window: &'t [u8] = &text[..text.len().min(MAX_CASE_BYTES - self.skipped)];
        let is_cut = window.len() < text.len();
        let cursor = Cursor::new(window, is_last && !is_cut, self.location, self.reported);
        let mut parser = Parser::new(cursor, self.count);
        let result = match parser.next(self.phase, &mut self.canonical) {
            Ok(found) => Ok(found),
            Err(ParseError::Fault(fault, location))
                if is_last || is_cut || spot::is_complete(window, location) =>
            {
                Err((fault, location))
            }
            Err(_) if is_cut => {
                self.phase = Phase::Done;
                return Step::Fault(Fault::TooLong, Spot::new(window, self.location, None));
            }
            Err(_) => return Step::Incomplete,
        };

        let Parser { cursor, count, part } = parser;
        let is_in_case = matches!(part, Part::Header | Part::Rows | Part::Level);
        let number = is_in_case.then_some(self.cases + 1);
        if let Some((remark, location)) = cursor.remark {
            // Consume nothing. The next call parses the same text again, and skips this remark.
            self.reported.insert(remark);
            let shown = match result {
                Ok(_) => &window[..cursor.location.offset],
                Err((_, fault)) => &window[..spot::end(window, fault)],
            };
            let number = number.filter(|_| !remark.is_about_the_file());
            return Step::Remark(remark, Spot::new(shown, location, number));
        }

        self.count = count;
        self.cases += u64::from(is_in_case);
        match result {
            Ok(found) => {
                let text = self.advance(text, cursor.location);
                self.skipped = 0;
                self.step_for(found, text)
            }
            Err((fault, location)) => {
                self.advance(text, location);
                (self.phase, self.has_faults) = (Phase::Recovering(part), true);
                self.skipped = if part == Part::Rows { 0 } else { self.skipped + location.offset };
                let number = if fault == Fault::ExtraRow { Some(self.cases) } else { number };
                Step::Fault(fault, Spot::new(window, location, number))
            }
        }
    }

    fn step_for<'a>(&'a mut self, found: ParsedItem, text: &'a [u8]) -> Step<'a> {
        let number = self.cases;
        match found {
            ParsedItem::Case { header, start } => {
                self.phase = Phase::Cases;
                let (rows, cols) = (header.grid.rows(), header.grid.cols());
                self.scan.load(&self.canonical, row_start(rows, cols), cols, cols, header.shot);
                self.current = CaseInfo { header, start };
                Step::Case(Case { text, rows: &self.canonical, reader: self })
            }
            ParsedItem::Level { start } => {
                self.phase = Phase::Levels;
                Step::Level(Level { number, text, start })
            }
            ParsedItem::End => {
                self.phase = Phase::Done;
                match self.count {
                    Some(Count { cases, location }) if cases != number => Step::Fault(
                        Fault::WrongCount { found: number },
                        Spot::new(&[], location, None),
                    ),
                    _ => Step::End,
                }
            }
        }
    }

    /// Advances to `location`, and returns the text before it.
    #[inline(always)]
    fn advance<'t>(&mut self, text: &mut &'t [u8], location: Location) -> &'t [u8] {
        let used;
        (used, *text) = text.split_at(location.offset);
        self.location = Location { offset: 0, ..location };
        used
    }
}

/// For this workspace's own tests, and not part of the API.
#[cfg(feature = "__testing")]
#[doc(hidden)]
impl Reader {
    pub fn for_each_instruction_set() -> impl Iterator<Item = Self> {
        super::bits::every_instruction_set().map(Self::start)
    }

    pub fn read_without_fast_path<'a, 't: 'a>(
        &'a mut self,
        text: &mut &'t [u8],
        is_last: bool,
    ) -> Step<'a> {
        self.read_by_grammar(text, is_last)
    }
}

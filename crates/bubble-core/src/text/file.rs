//! The top level of the grammar, which decides whether a case, a level or the end comes next.

use super::bits::index_of;
use super::cursor::{Cursor, Location, ParseError, Parsed, Symbol};
use super::header::Header;
use super::preamble::Count;
use super::remark::Remarks;
use super::rows::CanonicalRows;
use super::{EMPTY, Fault, Remark, header, level, level_file, preamble, recover, rows};

/// Where the reader is in its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Start,
    Cases,
    Levels,
    /// Looking for the next case or level, after a fault in the given part.
    Recovering(Part),
    Done,
}

/// Which part of the text a parser is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    BetweenCases,
    Header,
    Rows,
    Level,
}

pub(super) enum ParsedItem {
    Case { header: Header, start: Location },
    Level { start: Location },
    End,
}

/// One attempt to parse the next item. It is thrown away if the text proves incomplete.
pub(super) struct Parser<'t> {
    pub cursor: Cursor<'t>,
    pub count: Option<Count>,
    pub part: Part,
}

impl<'t> Parser<'t> {
    pub fn new(cursor: Cursor<'t>, count: Option<Count>) -> Self {
        Self { cursor, count, part: Part::BetweenCases }
    }

    pub fn next(&mut self, phase: Phase, out: &mut CanonicalRows) -> Parsed<ParsedItem> {
        match phase {
            Phase::Start => self.first(out),
            Phase::Cases => self.case(out),
            Phase::Levels => self.level(),
            Phase::Recovering(Part::Level) => {
                self.cursor.suppress_remarks(Remarks::CONTEST_ONLY);
                level::to_next_level(&mut self.cursor)?;
                self.level()
            }
            Phase::Recovering(part) => {
                let mut ahead = self.cursor;
                recover::to_next_header(&mut ahead, part == Part::Header)?;
                self.cursor.location = ahead.location;
                self.case(out)
            }
            Phase::Done => Ok(ParsedItem::End),
        }
    }

    fn first(&mut self, out: &mut CanonicalRows) -> Parsed<ParsedItem> {
        let start = self.cursor;
        let found = match level_file::recognise(start)? {
            Some(found) => found,
            // The looser test comes last, so that it cannot misread a valid contest file.
            None => match self.first_case(out) {
                Err(fault @ ParseError::Fault(..)) => {
                    level_file::recognise_loosely(start)?.ok_or(fault)?
                }
                result => return result,
            },
        };
        *self = Self::new(start, None);
        self.cursor.note(Remark::LevelFile, found.first_row);
        if let Some(title) = found.title {
            self.cursor.note(Remark::Title, title);
        }
        self.cursor.location = found.first_row;
        self.level()
    }

    fn first_case(&mut self, out: &mut CanonicalRows) -> Parsed<ParsedItem> {
        self.count = preamble::parse(&mut self.cursor)?;
        let found = self.case(out)?;
        if matches!(found, ParsedItem::End) {
            self.cursor.note(Remark::NoCase, Location::START);
        }
        Ok(found)
    }

    fn case(&mut self, out: &mut CanonicalRows) -> Parsed<ParsedItem> {
        let cursor = &mut self.cursor;
        match cursor.skip_blanks()? {
            Symbol::Digit(_) => self.part = Part::Header,
            Symbol::Letter(_) => return cursor.fail(Fault::ExtraRow),
            Symbol::Other(fault) => return cursor.fail(fault),
            _ => return Ok(ParsedItem::End),
        }
        let start = cursor.location;
        let Some(header) = header::parse(cursor)? else {
            self.part = Part::BetweenCases;
            return Ok(ParsedItem::End);
        };
        self.part = Part::Rows;
        rows::parse(cursor, header, out)?;
        if header.grid.rows() == 1 {
            cursor.note(Remark::OneRow, start);
        }
        if out[index_of(header.shot, header.grid.cols())] == EMPTY {
            cursor.note(Remark::EmptyShot, start);
        }
        Ok(ParsedItem::Case { header, start })
    }

    fn level(&mut self) -> Parsed<ParsedItem> {
        self.cursor.suppress_remarks(Remarks::CONTEST_ONLY);
        if self.cursor.skip_blanks()? == Symbol::End {
            return Ok(ParsedItem::End);
        }
        self.part = Part::Level;
        let start = self.cursor.location;
        level::parse(&mut self.cursor)?;
        Ok(ParsedItem::Level { start })
    }
}

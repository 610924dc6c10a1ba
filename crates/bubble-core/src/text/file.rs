//! The top of the grammar: what comes next in a file.

use super::bits::index_of;
use super::cursor::{Cursor, Mark, Parse, Stop, Symbol};
use super::header::Header;
use super::opening::Count;
use super::remark::Remarks;
use super::rows::Canonical;
use super::{EMPTY, Fault, Remark, header, level, level_file, opening, recover, rows};

/// What was read last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Start,
    Cases,
    Levels,
    /// A fault in this part.
    Lost(Part),
    Done,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    BetweenCases,
    Header,
    Rows,
    Level,
}

pub(super) enum Found {
    Case { header: Header, start: Mark },
    Level { start: Mark },
    End,
}

/// One try at the next case. It is thrown away if the text proves incomplete.
pub(super) struct Parser<'t> {
    pub cursor: Cursor<'t>,
    pub count: Option<Count>,
    /// How far it has got.
    pub part: Part,
}

impl<'t> Parser<'t> {
    pub fn new(cursor: Cursor<'t>, count: Option<Count>) -> Self {
        Self { cursor, count, part: Part::BetweenCases }
    }

    pub fn next(&mut self, phase: Phase, out: &mut Canonical) -> Parse<Found> {
        match phase {
            Phase::Start => self.first(out),
            Phase::Cases => self.case(out),
            Phase::Levels => self.level(),
            Phase::Lost(Part::Level) => {
                self.cursor.suppress_remarks(Remarks::CONTEST_ONLY);
                level::to_next_level(&mut self.cursor)?;
                self.level()
            }
            Phase::Lost(part) => {
                let mut ahead = self.cursor;
                recover::to_next_header(&mut ahead, part == Part::Header)?;
                self.cursor.mark = ahead.mark;
                self.case(out)
            }
            Phase::Done => Ok(Found::End),
        }
    }

    fn first(&mut self, out: &mut Canonical) -> Parse<Found> {
        let start = self.cursor;
        let opening = match level_file::recognise(start)? {
            Some(opening) => opening,
            // The looser test comes last, so that it can take no file that is a contest file.
            None => match self.first_case(out) {
                Err(fault @ Stop::Fault(..)) => {
                    level_file::recognise_loosely(start)?.ok_or(fault)?
                }
                result => return result,
            },
        };
        *self = Self::new(start, None);
        self.cursor.note(Remark::LevelFile, opening.first_row);
        if let Some(title) = opening.title {
            self.cursor.note(Remark::Title, title);
        }
        self.cursor.mark = opening.first_row;
        self.level()
    }

    fn first_case(&mut self, out: &mut Canonical) -> Parse<Found> {
        self.count = opening::parse(&mut self.cursor)?;
        let found = self.case(out)?;
        if matches!(found, Found::End) {
            self.cursor.note(Remark::NoCase, Mark::START);
        }
        Ok(found)
    }

    fn case(&mut self, out: &mut Canonical) -> Parse<Found> {
        let cursor = &mut self.cursor;
        match cursor.skip_blanks()? {
            Symbol::Digit(_) => self.part = Part::Header,
            Symbol::Letter(_) => return cursor.fail(Fault::ExtraRow),
            Symbol::Other(fault) => return cursor.fail(fault),
            _ => return Ok(Found::End),
        }
        let start = cursor.mark;
        let Some(header) = header::parse(cursor)? else {
            self.part = Part::BetweenCases;
            return Ok(Found::End);
        };
        self.part = Part::Rows;
        rows::parse(cursor, header, out)?;
        if header.grid.rows() == 1 {
            cursor.note(Remark::OneRow, start);
        }
        if out[index_of(header.shot, header.grid.cols())] == EMPTY {
            cursor.note(Remark::EmptyShot, start);
        }
        Ok(Found::Case { header, start })
    }

    fn level(&mut self) -> Parse<Found> {
        self.cursor.suppress_remarks(Remarks::CONTEST_ONLY);
        if self.cursor.skip_blanks()? == Symbol::End {
            return Ok(Found::End);
        }
        self.part = Part::Level;
        let start = self.cursor.mark;
        level::parse(&mut self.cursor)?;
        Ok(Found::Level { start })
    }
}

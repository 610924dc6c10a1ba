//! The top of the grammar: what comes next in a file.

use super::cursor::{Cursor, Mark, Parse, Symbol};
use super::header::Header;
use super::opening::Count;
use super::rows::Canonical;
use super::{EMPTY, Fault, Remark, header, level, opening, recover, rows};
use crate::bits::index_of;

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
    BetweenLevels,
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
            Phase::Levels => self.later_level(),
            Phase::Lost(Part::BetweenLevels | Part::Level) => {
                self.cursor.hush();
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
        let mut ahead = self.cursor;
        ahead.skip_blanks()?;
        if level::is_level_file(ahead)? {
            self.cursor.note(Remark::LevelFile, ahead.mark);
            return self.level();
        }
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

    fn later_level(&mut self) -> Parse<Found> {
        self.cursor.hush();
        self.part = Part::BetweenLevels;
        if level::is_blank_line(&mut self.cursor)? {
            self.level()
        } else {
            self.cursor.fail(Fault::ExtraRow)
        }
    }

    fn level(&mut self) -> Parse<Found> {
        self.cursor.hush();
        if self.cursor.skip_blanks()? == Symbol::End {
            return Ok(Found::End);
        }
        self.part = Part::Level;
        let start = self.cursor.mark;
        level::parse(&mut self.cursor)?;
        Ok(Found::Level { start })
    }
}

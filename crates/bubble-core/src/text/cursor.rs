//! Bytes as symbols, each with its line and column. A copy of a cursor is a look ahead.

use super::remark::Remarks;
use super::{Fault, Remark};

/// A place in the text at hand.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    pub offset: usize,
    pub line: u64,
    pub column: u64,
    /// An LF here would only finish a CRLF.
    pub after_cr: bool,
}

impl Mark {
    pub const START: Self = Self { offset: 0, line: 1, column: 1, after_cr: false };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symbol {
    Letter(u8),
    Digit(u8),
    Gap(char),
    LineEnd,
    End,
    Other(Fault),
}

/// Why parsing stopped short.
#[derive(Clone, Copy, Debug)]
pub(super) enum Stop {
    Incomplete,
    Fault(Fault, Mark),
}

pub(super) type Parse<T> = Result<T, Stop>;

#[derive(Clone, Copy)]
pub(super) struct Cursor<'t> {
    text: &'t [u8],
    is_last: bool,
    pub mark: Mark,
    /// The length of the symbol that `peek` gave.
    width: usize,
    given: Remarks,
    /// The first remark of a kind that has not been given yet.
    pub remark: Option<(Remark, Mark)>,
}

impl<'t> Cursor<'t> {
    pub fn new(text: &'t [u8], is_last: bool, mark: Mark, given: Remarks) -> Self {
        Self { text, is_last, mark, width: 0, given, remark: None }
    }

    pub fn note(&mut self, remark: Remark, mark: Mark) {
        if !self.given.contains(remark) && self.remark.is_none() {
            self.remark = Some((remark, mark));
        }
    }

    pub fn suppress_remarks(&mut self, remarks: Remarks) {
        self.given = self.given.union(remarks);
    }

    pub fn fail<T>(&self, fault: Fault) -> Parse<T> {
        Err(Stop::Fault(fault, self.mark))
    }

    /// The next symbol. Byte order marks and the LF of a CRLF are not symbols, and are passed over.
    #[inline(always)]
    pub fn peek(&mut self) -> Parse<Symbol> {
        self.width = 1;
        match self.text.get(self.mark.offset) {
            Some(&byte) if byte.is_ascii_alphabetic() => Ok(Symbol::Letter(byte)),
            Some(&byte) if byte.is_ascii_digit() => Ok(Symbol::Digit(byte)),
            Some(b' ') => Ok(Symbol::Gap(' ')),
            _ => self.peek_rare(),
        }
    }

    #[inline(never)]
    fn peek_rare(&mut self) -> Parse<Symbol> {
        loop {
            let rest = &self.text[self.mark.offset..];
            let character = match rest.first() {
                Some(&byte) if byte.is_ascii() => char::from(byte),
                Some(&byte) => match first_character(rest) {
                    Some(character) => character,
                    None if rest.len() < 4 && !self.is_last => return Err(Stop::Incomplete),
                    None => {
                        self.width = 1;
                        return Ok(Symbol::Other(Fault::Byte(byte)));
                    }
                },
                None if self.is_last => return Ok(Symbol::End),
                None => return Err(Stop::Incomplete),
            };
            self.width = character.len_utf8();
            match character {
                '\u{feff}' => self.note(Remark::ByteOrderMark, self.mark),
                '\n' if self.mark.after_cr => {}
                '\n' | '\r' => return Ok(Symbol::LineEnd),
                'a'..='z' | 'A'..='Z' => return Ok(Symbol::Letter(character as u8)),
                '0'..='9' => return Ok(Symbol::Digit(character as u8)),
                ' ' | '\t' | '\u{a0}' | ',' | ';' | '"' | '`' => return Ok(Symbol::Gap(character)),
                _ => return Ok(Symbol::Other(Fault::Character(character))),
            }
            self.mark.offset += self.width;
            self.mark.after_cr = false;
        }
    }

    /// Passes the symbol that `peek` gave, which is not `LineEnd` or `End`.
    #[inline]
    pub fn bump(&mut self) {
        self.bump_ascii(1);
        self.mark.offset += self.width - 1;
    }

    /// Passes `count` symbols of one byte each.
    #[inline]
    pub fn bump_ascii(&mut self, count: usize) {
        self.mark.offset += count;
        self.mark.column += count as u64;
        self.mark.after_cr = false;
    }

    /// The letters that come next, up to `most`, without passing them.
    #[inline]
    pub fn letters(&self, most: usize) -> &'t [u8] {
        let rest = &self.text[self.mark.offset..];
        &rest[..rest.iter().take(most).take_while(|byte| byte.is_ascii_alphabetic()).count()]
    }

    /// Passes the `LineEnd` that `peek` gave.
    pub fn end_line(&mut self) {
        let Mark { offset, line, column, .. } = self.mark;
        let after_cr = self.text[offset] == b'\r';
        if after_cr {
            self.note(Remark::CarriageReturn, self.mark);
        }
        if column == 1 {
            self.note(Remark::BlankLine, self.mark);
        }
        self.mark = Mark { offset: offset + 1, line: line + 1, column: 1, after_cr };
    }

    /// Passes separators, and gives the symbol after them.
    #[inline]
    pub fn skip_gaps(&mut self) -> Parse<Symbol> {
        let mut next = self.peek()?;
        while let Symbol::Gap(gap) = next {
            let place = self.mark;
            self.bump();
            next = self.peek()?;
            if !matches!(gap, ' ' | '\t') {
                self.note(Remark::Separator, place);
            } else if gap == '\t'
                || place.column == 1
                || matches!(next, Symbol::Gap(_) | Symbol::LineEnd | Symbol::End)
            {
                self.note(Remark::ExtraSpace, place);
            }
        }
        if next == Symbol::End && self.mark.column > 1 {
            self.note(Remark::NoLastLineEnd, self.mark);
        }
        Ok(next)
    }

    /// Passes separators and line ends, and gives the symbol after them.
    pub fn skip_blanks(&mut self) -> Parse<Symbol> {
        loop {
            match self.skip_gaps()? {
                Symbol::LineEnd => self.end_line(),
                symbol => return Ok(symbol),
            }
        }
    }

    /// Passes a run of digits. A value too large to hold reads as the largest.
    pub fn number(&mut self) -> Parse<u64> {
        let (start, mut value) = (self.mark, 0u64);
        while let Symbol::Digit(digit) = self.peek()? {
            if value == 0 && self.mark.column > start.column {
                self.note(Remark::LeadingZero, start);
            }
            value = value.saturating_mul(10).saturating_add(u64::from(digit - b'0'));
            self.bump();
        }
        Ok(value)
    }
}

fn first_character(bytes: &[u8]) -> Option<char> {
    bytes[..bytes.len().min(4)].utf8_chunks().next()?.valid().chars().next()
}

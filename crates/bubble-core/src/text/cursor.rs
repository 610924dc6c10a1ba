//! The tokenizer: it turns bytes into symbols, and tracks lines and columns. To look ahead, copy
//! the cursor.

use super::remark::Remarks;
use super::{Fault, Remark};

/// A byte offset in the unread text, with its line and column in the file.
#[derive(Clone, Copy, Debug)]
pub(super) struct Location {
    pub offset: usize,
    pub line: u64,
    pub column: u64,
    /// Whether the previous byte was a CR, so that an LF here is the second half of a CRLF.
    pub after_cr: bool,
}

impl Location {
    pub const START: Self = Self { offset: 0, line: 1, column: 1, after_cr: false };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symbol {
    Letter(u8),
    Digit(u8),
    Separator(char),
    LineEnd,
    End,
    Other(Fault),
}

/// Why parsing stopped: the text ran out, or it has a fault.
#[derive(Clone, Copy, Debug)]
pub(super) enum ParseError {
    Incomplete,
    Fault(Fault, Location),
}

pub(super) type Parsed<T> = Result<T, ParseError>;

#[derive(Clone, Copy)]
pub(super) struct Cursor<'t> {
    text: &'t [u8],
    is_last: bool,
    pub location: Location,
    /// The length in bytes of the symbol that `peek` last returned.
    symbol_len: usize,
    reported: Remarks,
    /// The first remark of a kind that has not been reported yet.
    pub remark: Option<(Remark, Location)>,
}

impl<'t> Cursor<'t> {
    pub fn new(text: &'t [u8], is_last: bool, location: Location, reported: Remarks) -> Self {
        Self { text, is_last, location, symbol_len: 0, reported, remark: None }
    }

    pub fn note(&mut self, remark: Remark, location: Location) {
        if !self.reported.contains(remark) && self.remark.is_none() {
            self.remark = Some((remark, location));
        }
    }

    pub fn suppress_remarks(&mut self, remarks: Remarks) {
        self.reported = self.reported.union(remarks);
    }

    pub fn fail<T>(&self, fault: Fault) -> Parsed<T> {
        Err(ParseError::Fault(fault, self.location))
    }

    /// The next symbol. Byte order marks and the LF of a CRLF are not symbols, and are skipped.
    #[inline(always)]
    pub fn peek(&mut self) -> Parsed<Symbol> {
        self.symbol_len = 1;
        match self.text.get(self.location.offset) {
            Some(&byte) if byte.is_ascii_alphabetic() => Ok(Symbol::Letter(byte)),
            Some(&byte) if byte.is_ascii_digit() => Ok(Symbol::Digit(byte)),
            Some(b' ') => Ok(Symbol::Separator(' ')),
            _ => self.peek_rare(),
        }
    }

    #[inline(never)]
    fn peek_rare(&mut self) -> Parsed<Symbol> {
        loop {
            let rest = &self.text[self.location.offset..];
            let character = match rest.first() {
                Some(&byte) if byte.is_ascii() => char::from(byte),
                Some(&byte) => match first_character(rest) {
                    Some(character) => character,
                    None if rest.len() < 4 && !self.is_last => return Err(ParseError::Incomplete),
                    None => {
                        self.symbol_len = 1;
                        return Ok(Symbol::Other(Fault::Byte(byte)));
                    }
                },
                None if self.is_last => return Ok(Symbol::End),
                None => return Err(ParseError::Incomplete),
            };
            self.symbol_len = character.len_utf8();
            match character {
                '\u{feff}' => self.note(Remark::ByteOrderMark, self.location),
                '\n' if self.location.after_cr => {}
                '\n' | '\r' => return Ok(Symbol::LineEnd),
                'a'..='z' | 'A'..='Z' => return Ok(Symbol::Letter(character as u8)),
                '0'..='9' => return Ok(Symbol::Digit(character as u8)),
                ' ' | '\t' | '\u{a0}' | ',' | ';' | '"' | '`' => {
                    return Ok(Symbol::Separator(character));
                }
                _ => return Ok(Symbol::Other(Fault::Character(character))),
            }
            self.location.offset += self.symbol_len;
            self.location.after_cr = false;
        }
    }

    /// Consumes the symbol that `peek` returned, which must not be `LineEnd` or `End`.
    #[inline]
    pub fn bump(&mut self) {
        self.bump_ascii(1);
        self.location.offset += self.symbol_len - 1;
    }

    /// Consumes `count` symbols of one byte each.
    #[inline]
    pub fn bump_ascii(&mut self, count: usize) {
        self.location.offset += count;
        self.location.column += count as u64;
        self.location.after_cr = false;
    }

    /// The letters that come next, up to `most`, without consuming them.
    #[inline]
    pub fn letters(&self, most: usize) -> &'t [u8] {
        let rest = &self.text[self.location.offset..];
        &rest[..rest.iter().take(most).take_while(|byte| byte.is_ascii_alphabetic()).count()]
    }

    /// Consumes the `LineEnd` that `peek` returned.
    pub fn end_line(&mut self) {
        let Location { offset, line, column, .. } = self.location;
        let after_cr = self.text[offset] == b'\r';
        if after_cr {
            self.note(Remark::CarriageReturn, self.location);
        }
        if column == 1 {
            self.note(Remark::BlankLine, self.location);
        }
        self.location = Location { offset: offset + 1, line: line + 1, column: 1, after_cr };
    }

    /// Consumes separators, and returns the symbol after them.
    #[inline]
    pub fn skip_separators(&mut self) -> Parsed<Symbol> {
        let mut next = self.peek()?;
        while let Symbol::Separator(separator) = next {
            let place = self.location;
            self.bump();
            next = self.peek()?;
            if !matches!(separator, ' ' | '\t') {
                self.note(Remark::Separator, place);
            } else if separator == '\t'
                || place.column == 1
                || matches!(next, Symbol::Separator(_) | Symbol::LineEnd | Symbol::End)
            {
                self.note(Remark::ExtraSpace, place);
            }
        }
        if next == Symbol::End && self.location.column > 1 {
            self.note(Remark::NoLastLineEnd, self.location);
        }
        Ok(next)
    }

    /// Consumes separators and line ends, and returns the symbol after them.
    pub fn skip_blanks(&mut self) -> Parsed<Symbol> {
        loop {
            match self.skip_separators()? {
                Symbol::LineEnd => self.end_line(),
                symbol => return Ok(symbol),
            }
        }
    }

    /// Consumes a run of digits. A value that overflows is read as `u64::MAX`.
    pub fn number(&mut self) -> Parsed<u64> {
        let (start, mut value) = (self.location, 0u64);
        while let Symbol::Digit(digit) = self.peek()? {
            if value == 0 && self.location.column > start.column {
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

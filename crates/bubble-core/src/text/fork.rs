//! Parsing the chunks of one file in parallel. This is for `bubble-cli`, and is not part of the
//! API.
//!
//! A fork is a second reader that parses a chunk speculatively, from what looks like the end of a
//! case. The file's own reader parses only the text between forks. A fork's cases count only if
//! that reader ends a case exactly where the fork began.
//!
//! ```text
//!   chunks   |------------------|------------------|------------------|
//!   forks        [============]    [==============]      [==========]
//!   reader   ====              ====                ======            ==
//! ```

use super::Reader;
use super::cursor::Location;
use super::file::Phase;
use super::spot::is_line_end;

/// How much of the file came before a chunk that was [joined](Reader::join).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Joined {
    /// Add this to the numbers of the chunk's cases.
    pub cases: u64,
    /// Add this to their lines.
    pub lines: u64,
}

impl Reader {
    /// Guesses where a case ends in `chunk`, which is any later part of this reader's file. Returns
    /// that offset, and a reader with which another thread can parse the text after it.
    ///
    /// ```
    /// use bubble_core::text::{Reader, Step};
    ///
    /// let file = b"2 2 2 1\naa\na\n".repeat(3);
    /// let (mut reader, chunk) = (Reader::new(), 10);
    ///
    /// let (start, mut fork) = reader.fork(&file[chunk..]).unwrap();
    /// let (mut first, mut rest) = file.split_at(chunk + start);
    /// while let Step::Case(_) = fork.read(&mut rest, false) {}
    ///
    /// while let Step::Case(_) = reader.read(&mut first, false) {}
    /// assert_eq!(reader.join(first, &fork).map(|before| before.cases), Some(1));
    /// assert!(matches!(reader.read(&mut rest, true), Step::End));
    /// ```
    #[doc(hidden)]
    pub fn fork(&self, chunk: &[u8]) -> Option<(usize, Self)> {
        let letter = chunk.iter().position(u8::is_ascii_alphabetic)?;
        let digit = letter + chunk[letter..].iter().position(u8::is_ascii_digit)?;
        let last_letter = chunk[..digit].iter().rposition(u8::is_ascii_alphabetic)?;
        let line_end = last_letter + chunk[last_letter..digit].iter().position(is_line_end)?;

        let mut fork = Self::start(self.scan.instruction_set);
        fork.phase = Phase::Cases;
        fork.location.after_cr = chunk[line_end] == b'\r';
        fork.reported = self.reported;
        Some((line_end + 1, fork))
    }

    /// Advances to `fork`'s position, as if this reader had read the same cases.
    ///
    /// This reader must have been given the file up to the fork's start, and `unread` is the part
    /// of that which it did not consume. If the fork's guess was wrong, or it met a fault or a new
    /// remark, nothing changes and the result is `None`. The caller must then discard the fork's
    /// cases, and parse their text with this reader.
    #[doc(hidden)]
    pub fn join(&mut self, unread: &[u8], fork: &Self) -> Option<Joined> {
        let is_valid = unread.is_empty()
            && (self.phase, fork.phase) == (Phase::Cases, Phase::Cases)
            && !fork.has_faults
            && self.reported.is_superset(fork.reported);
        is_valid.then(|| {
            let before = Joined { cases: self.cases, lines: self.location.line - 1 };
            self.cases = before.cases + fork.cases;
            self.location = Location { line: before.lines + fork.location.line, ..fork.location };
            before
        })
    }
}

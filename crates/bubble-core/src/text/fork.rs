//! Reading the pieces of one file side by side. This is for `bubble-cli`, and no part of the API.
//!
//! A fork guesses where a case ends in its piece, and reads on from there. The file's own reader
//! reads only the seams, and so learns whether each guess was right.
//!
//! ```text
//!   pieces   |------------------|------------------|------------------|
//!   forks        [============]    [==============]      [==========]
//!   reader   ====              ====                ======            ==
//! ```

use super::Reader;
use super::cursor::Mark;
use super::file::Phase;
use super::spot::is_line_end;

/// How much of the file came before a piece that was [joined](Reader::join).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Joined {
    /// Add this to the numbers of the piece's cases.
    pub cases: u64,
    /// Add this to their lines.
    pub lines: u64,
}

impl Reader {
    /// For another thread: where a case seems to end in `piece`, which is any later part of this
    /// reader's file, and a reader for the text from there on.
    ///
    /// ```
    /// use bubble_core::text::{Reader, Step};
    ///
    /// let file = b"2 2 2 1\naa\na\n".repeat(3);
    /// let (mut reader, piece) = (Reader::new(), 10);
    ///
    /// let (start, mut fork) = reader.fork(&file[piece..]).unwrap();
    /// let (mut seam, mut rest) = file.split_at(piece + start);
    /// while let Step::Case(_) = fork.read(&mut rest, false) {}
    ///
    /// while let Step::Case(_) = reader.read(&mut seam, false) {}
    /// assert_eq!(reader.join(seam, &fork).map(|before| before.cases), Some(1));
    /// assert!(matches!(reader.read(&mut rest, true), Step::End));
    /// ```
    #[doc(hidden)]
    pub fn fork(&self, piece: &[u8]) -> Option<(usize, Self)> {
        let letter = piece.iter().position(u8::is_ascii_alphabetic)?;
        let digit = letter + piece[letter..].iter().position(u8::is_ascii_digit)?;
        let last_letter = piece[..digit].iter().rposition(u8::is_ascii_alphabetic)?;
        let line_end = last_letter + piece[last_letter..digit].iter().position(is_line_end)?;

        let mut fork = Self::start(self.scan.shortcuts);
        fork.phase = Phase::Cases;
        fork.mark.after_cr = piece[line_end] == b'\r';
        fork.given = self.given;
        Some((line_end + 1, fork))
    }

    /// Moves on to where `fork` has got, as if this reader had read the same cases.
    ///
    /// This reader must have been given the file up to the fork's start, and `unread` is what it
    /// left of that. If the fork's guess was wrong, or it met a fault or a new remark, nothing
    /// changes and the result is `None`: throw its cases away and read its text here.
    #[doc(hidden)]
    pub fn join(&mut self, unread: &[u8], fork: &Self) -> Option<Joined> {
        let is_sound = unread.is_empty()
            && (self.phase, fork.phase) == (Phase::Cases, Phase::Cases)
            && !fork.has_faults
            && self.given.covers(fork.given);
        is_sound.then(|| {
            let before = Joined { cases: self.cases, lines: self.mark.line - 1 };
            self.cases = before.cases + fork.cases;
            self.mark = Mark { line: before.lines + fork.mark.line, ..fork.mark };
            before
        })
    }
}

//! Feeds a file to the core's reader in pieces, and keeps the text that the reader has not used yet.

mod retry;

use std::io::Read;
use std::ops::{ControlFlow, Range};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bubble_core::text::{Joined, Reader, Step};
use bubble_kit::read::{self, DETECTION_BYTES, Format, Item, MAX_DOCUMENT_BYTES, StepDecoder};
use retry::Retry;

use super::Game;
use crate::report::Reporter;

/// Small enough to stay in the processor's cache.
const READ_SIZE: usize = 256 << 10;

/// Whether to keep reading.
pub type Flow = Result<ControlFlow<()>>;

pub struct Stream {
    reader: Reader,
    buffer: Vec<u8>,
    unread: Range<usize>,
    has_ended: bool,
    retry: Retry,
    /// How many bytes have arrived.
    pub len: u64,
    path: PathBuf,
    file: Reporter,
}

impl Stream {
    pub fn new(path: &Path) -> Self {
        let file = Reporter::new(super::name(path));
        let buffer = vec![0; 2 * READ_SIZE];
        Self {
            reader: Reader::new(),
            buffer,
            unread: 0..0,
            has_ended: false,
            retry: Retry::default(),
            len: 0,
            path: path.into(),
            file,
        }
    }

    pub fn file(&self) -> &Reporter {
        &self.file
    }

    pub fn reader(&self) -> &Reader {
        &self.reader
    }

    /// Reads enough of a new file to tell its format. A pack or a board file is read whole, up to one
    /// byte past its limit.
    pub fn identify(&mut self, source: &mut impl Read) -> Result<Format> {
        self.read_first_item(source)?;
        if Format::of(self.text()) == Format::Contest {
            return Ok(Format::Contest);
        }
        while !self.has_ended && self.unread.len() < DETECTION_BYTES {
            self.fill(source)?;
        }
        let format = Format::of(self.text());
        if self.has_ended || !matches!(format, Format::Pack | Format::Boards | Format::Game) {
            return Ok(format);
        }
        self.buffer.truncate(self.unread.end);
        let mut rest = source.take((MAX_DOCUMENT_BYTES + 1 - self.unread.len()) as u64);
        let read = rest.read_to_end(&mut self.buffer);
        self.len += read.with_context(|| super::cannot_read(&self.file.name))? as u64;
        (self.unread.end, self.has_ended) = (self.buffer.len(), rest.limit() > 0);
        self.buffer.shrink_to_fit();
        Ok(Format::of(self.text()))
    }

    /// Refuses a new file unless it holds contest cases, and says what it is. Only its start is read.
    pub fn expect_contest(&mut self, source: &mut impl Read) -> Result<()> {
        self.read_first_item(source)?;
        read::expect_contest(self.text(), Format::of(self.text()))
            .or_else(|error| self.file.refuse(error))
    }

    fn read_first_item(&mut self, source: &mut impl Read) -> Result<()> {
        loop {
            self.fill(source)?;
            let len = self.unread.len();
            if self.has_ended || self.retry.is_due(len) {
                if self.has_ended || read::has_first_item(self.text()) {
                    return Ok(());
                }
                self.retry.stopped(len, len);
            }
        }
    }

    /// Passes each item of a file that has been [identified](Self::identify) to `each`, until that breaks.
    pub fn for_each_item(
        &mut self,
        mut source: impl Read,
        format: Format,
        mut each: impl FnMut(Item<'_>, &Reporter) -> Flow,
    ) -> Result<()> {
        if format == Format::Game {
            return Game::load(&self.path, self.text())?.for_each_item(each);
        }
        if !format.is_streamed() {
            let ending =
                read::for_each_item(self.text(), format, |item| match each(item, &self.file) {
                    Ok(ControlFlow::Continue(())) => ControlFlow::Continue(()),
                    result => ControlFlow::Break(result),
                });
            return ending.break_value().transpose().map(drop);
        }
        let mut decoder = StepDecoder::default();
        let mut each = |step: &Step<'_>, file: &Reporter| {
            decoder.item(step).map_or(Ok(ControlFlow::Continue(())), |item| each(item, file))
        };
        while self.drain(&mut each)?.is_continue() {
            self.fill(&mut source)?;
        }
        Ok(())
    }

    /// What has arrived and is still unread.
    pub fn text(&self) -> &[u8] {
        &self.buffer[self.unread.clone()]
    }

    /// Appends the result of one read from `source`.
    pub fn fill(&mut self, source: &mut impl Read) -> Result<()> {
        if self.has_ended {
            return Ok(());
        }
        let room = self.make_room(READ_SIZE);
        let len = super::read_some(source, &mut self.buffer[room], &self.file.name)?;
        self.has_ended = len == 0;
        self.arrived(len);
        Ok(())
    }

    /// Appends text that another thread has read from the file.
    pub fn push(&mut self, text: &[u8]) {
        let room = self.make_room(text.len());
        self.buffer[room].copy_from_slice(text);
        self.arrived(text.len());
    }

    pub fn end(&mut self) {
        self.has_ended = true;
    }

    /// Skips the text that `fork` has parsed, if the fork started at this stream's position.
    pub fn join(&mut self, fork: &Reader) -> Option<Joined> {
        self.reader.join(&self.buffer[self.unread.clone()], fork)
    }

    /// Passes the reader's steps for the text at hand to `each`. Breaks at the end of the file.
    #[inline]
    pub fn drain(&mut self, mut each: impl FnMut(&Step<'_>, &Reporter) -> Flow) -> Flow {
        let mut text = &self.buffer[self.unread.clone()];
        if !self.has_ended && !self.retry.is_due(text.len()) {
            return Ok(ControlFlow::Continue(()));
        }
        loop {
            // Borrowing the step saves a copy, which is slow next to solving a small case.
            let step = &self.reader.read(&mut text, self.has_ended);
            match step {
                Step::Incomplete => break,
                Step::End => return Ok(ControlFlow::Break(())),
                _ => {}
            }
            if each(step, &self.file)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        self.retry.stopped(self.unread.len(), text.len());
        self.unread.start = self.unread.end - text.len();
        Ok(ControlFlow::Continue(()))
    }

    fn make_room(&mut self, len: usize) -> Range<usize> {
        let kept = self.unread.len();
        self.buffer.resize(self.buffer.len().max(super::CACHE_LINE + kept + len), 0);
        let start = super::alignment_offset(&self.buffer, self.len - kept as u64);
        if start != self.unread.start {
            self.buffer.copy_within(self.unread.clone(), start);
            self.unread = start..start + kept;
        }
        self.unread.end..self.unread.end + len
    }

    fn arrived(&mut self, len: usize) {
        self.retry.arrived(&self.buffer[self.unread.end..][..len]);
        self.unread.end += len;
        self.len += len as u64;
    }
}

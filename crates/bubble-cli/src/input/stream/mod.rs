//! A reader together with the text that it has not used yet.

mod retry;

use std::io::Read;
use std::ops::{ControlFlow, Range};
use std::path::Path;

use anyhow::{Context, Result};
use bubble_core::text::{Joined, Reader, Step};
use bubble_kit::read::{Document, Format, MAX_DOCUMENT_BYTES};
use retry::Retry;

use crate::report::Reporter;

/// Small enough to stay in the processor's cache.
const READ_SIZE: usize = 256 << 10;

/// Whether to read on.
pub type Flow = Result<ControlFlow<()>>;

pub struct Stream {
    reader: Reader,
    buffer: Vec<u8>,
    unread: Range<usize>,
    has_ended: bool,
    retry: Retry,
    /// How many bytes have arrived.
    pub len: u64,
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
            file,
        }
    }

    pub fn file(&self) -> &Reporter {
        &self.file
    }

    pub fn reader(&self) -> &Reader {
        &self.reader
    }

    /// Gives every step of `source` to `each`, until that breaks off.
    pub fn run(
        &mut self,
        mut source: impl Read,
        mut each: impl FnMut(&Step<'_>, &Reporter) -> Flow,
    ) -> Result<()> {
        while self.drain(&mut each)?.is_continue() {
            self.fill(&mut source)?;
        }
        Ok(())
    }

    /// Reads enough of a new file to tell its format. A pack or boards' text is read whole, up to
    /// one byte past its limit.
    pub fn identify(&mut self, source: &mut impl Read) -> Result<Format> {
        let format = self.guess_format(source)?;
        if format.is_streamed() || format == Format::Grid {
            return Ok(format);
        }
        self.buffer.truncate(self.unread.end);
        if !self.has_ended {
            let mut rest = source.take((MAX_DOCUMENT_BYTES + 1 - self.unread.len()) as u64);
            let read = rest.read_to_end(&mut self.buffer);
            self.len += read.with_context(|| super::cannot_read(&self.file.name))? as u64;
            (self.unread.end, self.has_ended) = (self.buffer.len(), rest.limit() > 0);
        }
        self.buffer.shrink_to_fit();
        Ok(Format::of(self.text()))
    }

    fn guess_format(&mut self, source: &mut impl Read) -> Result<Format> {
        loop {
            self.fill(source)?;
            let len = self.unread.len();
            if self.has_ended || self.retry.is_due(len) {
                match Format::of_start(self.text(), self.has_ended) {
                    Some(format) => return Ok(format),
                    None => self.retry.stopped(len, len),
                }
            }
        }
    }

    /// Refuses a pack, boards' text or a grid, saying which it is. Call it before any other reading.
    pub fn expect_contest(&mut self, source: &mut impl Read) -> Result<()> {
        let format = self.identify(source)?;
        self.document(format).map_or(Ok(()), |document| self.file.refuse(document.refusal()))
    }

    /// The file that was [identified](Self::identify), unless it is to be streamed.
    pub fn document(&self, format: Format) -> Option<Document<'_>> {
        Document::new(self.text(), format)
    }

    /// What has arrived and is still unread.
    fn text(&self) -> &[u8] {
        &self.buffer[self.unread.clone()]
    }

    /// Takes in what has arrived from `source`.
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

    /// Takes in text that was read elsewhere.
    pub fn push(&mut self, text: &[u8]) {
        let room = self.make_room(text.len());
        self.buffer[room].copy_from_slice(text);
        self.arrived(text.len());
    }

    pub fn end(&mut self) {
        self.has_ended = true;
    }

    /// Skips what `fork` has read, if it started just where this stream has got to.
    pub fn join(&mut self, fork: &Reader) -> Option<Joined> {
        self.reader.join(&self.buffer[self.unread.clone()], fork)
    }

    /// Gives `each` the steps that the text at hand allows. It breaks at the end of the file.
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
                Step::Remark(..) | Step::Level(_) => self.file.context.observe(step),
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

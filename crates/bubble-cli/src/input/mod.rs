//! Reading files and pipes.

mod game;
mod levels;
mod stream;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytesBuilder;
pub use game::{FileSet, Game, names_in, with_slashes};
pub use levels::{Entry, for_each_level};
pub use stream::{Flow, Stream};

use crate::output::Protected;

/// The bytes of a file, or of standard input for `-`.
pub fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    Protected::input(path).check_stdout()?;
    if path == "-" {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).with_context(|| cannot_read(&name(path)))?))
}

/// UTF-16 with a byte order mark becomes UTF-8. All else passes untouched.
pub fn decode<R: Read>(bytes: R) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).build(bytes)
}

/// A file's name for use in messages.
pub fn name(path: &Path) -> String {
    if path == "-" { "<stdin>".into() } else { path.display().to_string() }
}

/// Reads whatever has arrived, waiting only if nothing has. 0 means the end.
pub fn read_some(source: &mut impl Read, buffer: &mut [u8], name: &str) -> Result<usize> {
    loop {
        match source.read(buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result.with_context(|| cannot_read(name)),
        }
    }
}

/// The size of a cache line, in bytes. [`alignment_offset`] is less than this.
pub const CACHE_LINE: usize = 64;

/// How far into `buffer` the byte at `position` in a file should go. The kernel copies up to five
/// times slower when the two sit at different places in their cache lines.
pub fn alignment_offset(buffer: &[u8], position: u64) -> usize {
    (position as usize).wrapping_sub(buffer.as_ptr().addr()) % CACHE_LINE
}

fn cannot_read(name: &str) -> String {
    format!("cannot read {name}")
}

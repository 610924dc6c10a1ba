//! The file that `import` and `design` write a pack to.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use bubble_kit::Pack;
use bubble_kit::read::{Format, MAX_DOCUMENT_BYTES, read_all};

use super::destination::cannot_write;
use super::{CANNOT_WRITE, Destination, Protected};
use crate::input;

/// A destination that holds nothing but an older pack.
pub struct PackFile(Destination);

impl PackFile {
    /// Refuses an existing file unless it is a pack or empty. The shell expands
    /// `--output levels/*.csv` so that the first level becomes the output, and it must survive.
    pub fn open(path: &Path, protected: &Protected) -> Result<Self> {
        let destination = Destination::open(path, protected)?;
        if matches!(destination, Destination::File { .. }) && path.exists() {
            ensure!(
                is_pack_or_empty(path).with_context(|| cannot_write(path))?,
                "{} exists and is not a pack, so it would be lost; write to another file",
                path.display()
            );
        }
        Ok(Self(destination))
    }

    /// Writes `pack`, and only then replaces the old file.
    pub fn write(mut self, pack: &Pack) -> Result<()> {
        self.0.write_all(pack.to_string().as_bytes()).context(CANNOT_WRITE)?;
        self.0.commit()
    }
}

fn is_pack_or_empty(path: &Path) -> Result<bool> {
    let mut text = Vec::new();
    input::decode(File::open(path)?).take(MAX_DOCUMENT_BYTES as u64 + 1).read_to_end(&mut text)?;
    let is_empty = text.len() <= MAX_DOCUMENT_BYTES && text.trim_ascii().is_empty();
    let file = read_all(&text);
    Ok(is_empty || file.format == Format::Pack && file.fault().is_none())
}

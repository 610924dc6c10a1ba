//! Where results go: standard output, or a file that is replaced only when all has gone well.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// Writes to standard output at once.
pub fn print(bytes: impl AsRef<[u8]>) -> Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes.as_ref()).and_then(|()| stdout.flush()).context(CANNOT_WRITE)
}

pub const CANNOT_WRITE: &str = "cannot write the output";

pub fn stdout_has_colour() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

/// Refuses an output that would replace the input.
pub fn ensure_apart(input: &Path, output: &Path) -> Result<()> {
    let is_same = matches!((input.canonicalize(), output.canonicalize()), (Ok(a), Ok(b)) if a == b);
    ensure!(!(is_same && output.is_file()), "{} is the input, and would be lost", output.display());
    Ok(())
}

/// Lets `write` make the file at `path`. If it fails, what was there stays.
pub fn replace(path: &Path, write: impl FnOnce(&mut File) -> Result<()>) -> Result<()> {
    let cannot_write = || format!("cannot write {}", path.display());
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe has no contents to keep, and must not be replaced.
        return write(&mut File::create(path).with_context(cannot_write)?);
    }
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = target.parent().unwrap_or(Path::new("."));
    let draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path));
    let mut draft = draft.with_context(cannot_write)?;
    write(draft.as_file_mut())?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions()).with_context(cannot_write)?;
    }
    draft.persist(&target).map_err(io::Error::from).with_context(cannot_write)?;
    Ok(())
}

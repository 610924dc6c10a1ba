//! A set of new files: all of them, or none.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::destination::cannot_write;

/// Writes each file, and makes its folders. It overwrites nothing, and a failure leaves nothing.
pub fn create_all(files: &[(PathBuf, impl AsRef<[u8]>)]) -> Result<()> {
    if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        bail!("{} exists, so nothing was written; choose another folder", path.display());
    }
    let mut folders = files.iter().flat_map(|(path, _)| path.ancestors().skip(1));
    if let Some(path) = folders.find(|path| !path.is_dir() && path.symlink_metadata().is_ok()) {
        let what = match path.read_link() {
            Ok(target) if !path.exists() => {
                format!("a link to {}, which does not exist", target.display())
            }
            _ => "a file".into(),
        };
        bail!("a folder is needed, but {} is {what}; nothing was written", path.display());
    }
    super::ignore_interrupts()?;
    let mut made = Vec::new();
    let result = files.iter().try_for_each(|(path, text)| {
        create(path, text.as_ref(), &mut made).with_context(|| cannot_write(path))
    });
    if result.is_err() {
        for path in made.iter().rev() {
            // The first error is the one to report.
            let _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
        }
    }
    result
}

/// Adds each folder and file that it makes to `made`.
fn create<'a>(path: &'a Path, bytes: &[u8], made: &mut Vec<&'a Path>) -> io::Result<()> {
    let folders: Vec<&Path> = path.ancestors().skip(1).filter(|&folder| folder != "").collect();
    for folder in folders.into_iter().rev().filter(|folder| !folder.is_dir()) {
        fs::create_dir(folder)?;
        made.push(folder);
    }
    let mut file = File::create_new(path)?;
    made.push(path);
    file.write_all(bytes)
}

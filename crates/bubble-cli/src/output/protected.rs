//! The files that a run reads or runs, and which its output must not overwrite.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use same_file::Handle;

/// A solution may load a file that its command does not name, as `java Main` does. So no existing
/// file with one of these endings is replaced.
const PROGRAM_ENDINGS: &str = "c cc class cpp cs cxx dll exe go h hpp hs jar java js kt lua mjs ml pas php pl py rb rs scala sh so swift ts";

/// Files are compared as files, so a link, another spelling or a redirection makes no difference.
#[derive(Default)]
pub struct Protected(Vec<(Handle, &'static str)>);

impl Protected {
    /// A file that is read; `-` is standard input.
    pub fn input(path: &Path) -> Self {
        let handle = if path == "-" { Handle::stdin().ok() } else { open(path) };
        Self(handle.into_iter().map(|handle| (handle, "the input")).collect())
    }

    /// Several files that are read.
    pub fn inputs(paths: &[PathBuf]) -> Self {
        Self(paths.iter().flat_map(|path| Self::input(path).0).collect())
    }

    /// Adds the program, and each file that an argument names, or a word in one, as with `sh -c`.
    pub fn and_command(mut self, command: &[OsString]) -> Self {
        let folders: Vec<PathBuf> = env::var_os("PATH").iter().flat_map(env::split_paths).collect();
        let on_path = command
            .iter()
            .take(1)
            .flat_map(|name| folders.iter().map(move |folder| folder.join(name)));
        let is_separator = |c: char| c.is_whitespace() || "\"'=<>|&;:()".contains(c);
        let words =
            command.iter().filter_map(|arg| arg.to_str()).flat_map(|arg| arg.split(is_separator));
        let paths =
            command.iter().map(PathBuf::from).chain(words.map(PathBuf::from)).chain(on_path);
        self.0.extend(paths.filter_map(|path| Some((open(&path)?, "part of the solution"))));
        self
    }

    /// Refuses a standard output that was redirected to a protected file.
    pub fn check_stdout(&self) -> Result<()> {
        Handle::stdout().map_or(Ok(()), |stdout| self.check(&stdout, "standard output"))
    }

    pub(super) fn check(&self, output: &Handle, name: impl std::fmt::Display) -> Result<()> {
        match self.0.iter().find(|(handle, _)| handle == output) {
            // A terminal is both input and output, and has nothing to lose.
            Some((_, role)) if output.as_file().metadata().is_ok_and(|file| file.is_file()) => {
                bail!("{name} is {role}, and would be damaged; write to another file")
            }
            _ => Ok(()),
        }
    }
}

pub(super) fn is_program(path: &Path) -> bool {
    let is_ending =
        |ending: &OsStr| PROGRAM_ENDINGS.split(' ').any(|known| ending.eq_ignore_ascii_case(known));
    path.extension().is_some_and(is_ending)
}

/// Only a regular file is opened, since opening a pipe can block.
fn open(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

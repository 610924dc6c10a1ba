//! One output, checked before the work starts and replaced only if the work succeeds.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
#[cfg(unix)]
use std::os::unix::{self, fs::MetadataExt};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use same_file::Handle;

use super::protected::{Protected, is_program};

pub enum Destination {
    Stdout,
    /// A device, a pipe, or a file that the shell has opened for us. Output is appended to it.
    Stream(File),
    /// A file to make or replace. The draft has no name, so a run that is killed leaves nothing.
    File {
        path: PathBuf,
        draft: File,
    },
}

impl Destination {
    /// Refuses a `path` that cannot be written, or that the user would want to keep. `-` is
    /// standard output.
    pub fn open(path: &Path, protected: &Protected) -> Result<Self> {
        protected.check_stdout()?;
        if path == "-" {
            return Ok(Self::Stdout);
        }
        let name = path.display();
        let old = match File::options().append(true).open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Self::draft_for(path),
            result => result.with_context(|| cannot_write(path))?,
        };
        // A device on Windows, such as NUL, has no metadata.
        let Ok(metadata) = old.metadata() else { return Ok(Self::Stream(old)) };
        let handle = old.try_clone().and_then(Handle::from_file).ok();
        handle.iter().try_for_each(|handle| protected.check(handle, &name))?;
        let is_same_as = |stream: io::Result<Handle>| handle.is_some() && stream.ok() == handle;
        if is_same_as(Handle::stdout()) {
            return Ok(Self::Stdout);
        }
        if !metadata.is_file() || is_same_as(Handle::stderr()) || is_descriptor(path) {
            return Ok(Self::Stream(old));
        }
        ensure!(!metadata.permissions().readonly(), "cannot write {name}: it is read-only");
        ensure!(
            !is_program(&follow_links(path)),
            "{name} looks like a program, and would be lost; write to another file"
        );
        Self::draft_for(path)
    }

    fn draft_for(path: &Path) -> Result<Self> {
        let target = follow_links(path);
        if target.file_name().is_none() || target.to_string_lossy().ends_with(path::is_separator) {
            bail!("{}: it is not a file's name", cannot_write(path));
        }
        let folder = folder_of(&target);
        if !folder.exists() {
            let link = if target == path {
                "".into()
            } else {
                format!("it is a link to {}, and ", target.display())
            };
            bail!("{}: {link}there is no folder {}", cannot_write(path), folder.display());
        }
        // The error's own text would name the temporary file.
        let draft = tempfile::tempfile_in(folder).map_err(|error| io::Error::from(error.kind()));
        Ok(Self::File { draft: draft.with_context(|| cannot_write(path))?, path: target })
    }

    /// Replaces the file with what was written. If this is not called, the file stays as it was.
    pub fn commit(mut self) -> Result<()> {
        self.flush().context(super::CANNOT_WRITE)?;
        let Self::File { path, draft } = self else { return Ok(()) };
        replace(&path, draft).with_context(|| cannot_write(&path))
    }
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Stdout => io::stdout().write(bytes),
            Self::Stream(file) | Self::File { draft: file, .. } => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        if let Self::Stdout = self { io::stdout().flush() } else { Ok(()) }
    }
}

/// Renames a copy of `draft` over `path`, with the owner, group and permissions of the old file.
fn replace(path: &Path, mut draft: File) -> io::Result<()> {
    super::ignore_interrupts()?;
    draft.rewind()?;
    let mut new =
        tempfile::Builder::new().make_in(folder_of(path), |path| File::create_new(path))?;
    if let Ok(old) = fs::metadata(path) {
        #[cfg(unix)]
        if unix::fs::fchown(new.as_file(), Some(old.uid()), Some(old.gid())).is_err() {
            // Only root may change a file's owner, so other users preserve it by writing in place.
            let mut old = File::options().write(true).truncate(true).open(path)?;
            return io::copy(&mut draft, &mut old).and_then(|_| sync(&old));
        }
        new.as_file().set_permissions(old.permissions())?;
        #[cfg(target_os = "linux")]
        copy_acl(path, new.as_file())?;
    }
    io::copy(&mut draft, new.as_file_mut())?;
    // Without this, a crash soon after the rename could leave an empty file.
    sync(new.as_file())?;
    new.persist(path)?;
    Ok(())
}

/// Waits until the file is on the disk, if its file system can say. On macOS, most network shares
/// cannot.
fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        #[cfg(unix)]
        Err(error) if error.raw_os_error() == Some(rustix::io::Errno::NOTSUP.raw_os_error()) => {
            Ok(())
        }
        result => result,
    }
}

/// Gives `new` the POSIX ACL of `old`, or none if that has none. With an ACL, a mode's group bits are
/// the ACL's mask, so copying only the mode could give the group more access than it had.
#[cfg(target_os = "linux")]
fn copy_acl(old: &Path, new: &File) -> io::Result<()> {
    use rustix::fs::{XattrFlags, fremovexattr, fsetxattr, getxattr};
    use rustix::io::Errno;
    const NAME: &str = "system.posix_acl_access";
    const MAX_ATTRIBUTE_BYTES: usize = 64 << 10;

    let mut acl = vec![0; MAX_ATTRIBUTE_BYTES];
    let copied = match getxattr(old, NAME, &mut acl[..]) {
        Ok(len) => fsetxattr(new, NAME, &acl[..len], XattrFlags::empty()),
        // The new file may have inherited an ACL from its folder.
        Err(Errno::NODATA) => fremovexattr(new, NAME),
        Err(error) => Err(error),
    };
    if let Err(Errno::NODATA | Errno::NOTSUP) = copied { Ok(()) } else { Ok(copied?) }
}

/// The file that a chain of symbolic links ends at, which need not exist.
fn follow_links(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    // Opening the path has ruled out a loop, but a chain can change.
    std::iter::successors(Some(path.to_owned()), next).take(64).last().unwrap_or_default()
}

/// Whether the path names an open file descriptor, such as `/dev/fd/3`.
fn is_descriptor(path: &Path) -> bool {
    matches!((folder_of(path).canonicalize(), fs::canonicalize("/dev/fd")), (Ok(a), Ok(b)) if a == b)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|&folder| folder != "").unwrap_or(Path::new("."))
}

pub(super) fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

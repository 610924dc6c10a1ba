//! Where results go. Every file that a command writes is written here, so that none is lost.

mod destination;
mod new_files;
mod pack_file;
mod pictures;
mod protected;
mod sheet_file;

use std::io::{self, Write};
use std::sync::Arc;

use anyhow::{Context, Result};
pub use destination::Destination;
pub use new_files::create_all;
pub use pack_file::{PackFile, PackOptions};
pub use pictures::PictureOptions;
pub use protected::Protected;
pub use sheet_file::SheetFile;
use signal_hook::consts::signal::*;

/// Writes to standard output at once.
pub fn print(bytes: impl AsRef<[u8]>) -> Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes.as_ref()).and_then(|()| stdout.flush()).context(CANNOT_WRITE)
}

pub const CANNOT_WRITE: &str = "cannot write the output";

pub fn stdout_has_colour() -> bool {
    // On an old Windows console, making the stream is what turns ANSI styles on.
    anstream::stdout().current_choice() != anstream::ColorChoice::Never
}

/// Ignores signals from now on, so that a command's short last step can finish or clean up.
fn ignore_interrupts() -> io::Result<()> {
    #[cfg(unix)]
    let signals = [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXFSZ];
    #[cfg(not(unix))]
    let signals = [SIGINT, SIGTERM];
    signals
        .into_iter()
        .try_for_each(|signal| signal_hook::flag::register(signal, Arc::default()).map(drop))
}

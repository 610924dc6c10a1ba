//! Starts a solution so that none of its processes outlives the run, and handles signals.
//!
//! On each system a `Supervisor` spawns a `Child`, and dropping that kills all that it started.

#[cfg(unix)]
mod strays;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use unix::{Child, Supervisor, fault};
#[cfg(windows)]
pub use windows::{Child, Supervisor, fault};

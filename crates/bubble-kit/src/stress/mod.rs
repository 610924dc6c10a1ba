//! Why a solution is wrong. The caller runs it and keeps the clock: see [`Runner`].
//!
//! [`Findings::investigate`] finds a failure, shrinks it, and looks for its cause. A false cause is
//! worse than none, so each rests on probes: further runs that tell one cause from another.

mod findings;
mod identify;
mod mistake;
mod model;
mod notes;
mod runner;
mod shrink;
#[cfg(test)]
mod tests;
mod trial;

pub use findings::Findings;
pub use mistake::Mistake;
pub use runner::{Ending, Fault, Rebuild, Run, Runner};
pub use trial::{Trial, Verdict};

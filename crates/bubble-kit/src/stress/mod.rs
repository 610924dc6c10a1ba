//! Finds out why a solution is wrong. The caller supplies a [`Runner`], which runs the solution.
//!
//! [`Findings::investigate`] finds a failure, shrinks it, and looks for its cause. A wrong diagnosis
//! is worse than none, so each one rests on probes: extra runs that distinguish between causes.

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
pub use runner::{Execution, NativeCrash, Rebuild, Runner, Termination};
pub use trial::{Trial, Verdict};

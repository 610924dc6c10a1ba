//! Why a solution is wrong. The caller runs it and keeps the clock: see [`Runner`].

mod identify;
mod model;
mod shrink;
mod trial;

pub use identify::identify;
pub use model::Mistake;
pub use shrink::shrink;
pub use trial::{Ending, Run, Runner, Trial, Verdict};

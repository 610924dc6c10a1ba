//! Generates valid cases. The output for a seed is the same on every machine and in every release.

pub mod package;
mod shapes;
mod size;
pub mod suite;

pub use shapes::Shape;
pub use size::Size;

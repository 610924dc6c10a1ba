//! Where a shot goes.

mod geometry;
mod shot;
mod sweep;

pub use geometry::{Geometry, Point};
pub use shot::Flight;
pub use sweep::{Sweep, Window};

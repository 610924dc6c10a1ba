//! The flight of a shot, and the cell where it lands.

mod geometry;
mod shot;
mod sweep;

pub use geometry::{Geometry, Point};
pub use shot::Flight;
pub use sweep::{Sweep, Window};

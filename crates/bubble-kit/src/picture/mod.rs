//! One [`Scene`], drawn as [`text`] or as [`svg`].

mod compose;
mod palette;
mod scene;
pub mod svg;
pub mod text;
mod trace;

pub use compose::Show;
pub use palette::Paint;
pub use scene::{Cell, Mark, Scene};
pub use trace::Trace;

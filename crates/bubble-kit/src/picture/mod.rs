//! Pictures of boards. A [`Scene`] says what to show, and [`text`] or [`svg`] draws it.

mod compose;
mod look;
mod palette;
mod scene;
pub mod svg;
pub mod text;
mod trace;

pub use compose::Show;
pub use look::{Look, Shape};
pub use palette::Paint;
pub use scene::{Mark, Scene, SceneCell};
pub use trace::Trace;

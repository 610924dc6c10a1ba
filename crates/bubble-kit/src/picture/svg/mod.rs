//! Scenes as SVG. Each is an opaque [`Card`], so it reads the same on any page.

mod card;
mod ratings;
mod shapes;
mod sheet;
mod symbols;

use std::convert::Infallible;

pub use card::Card;
pub use ratings::{RatedLevel, draw_ratings};
pub use sheet::Sheet;

use super::Scene;
use crate::wording::clean;

/// Draws one scene as a whole SVG file.
pub fn draw(scene: &Scene) -> String {
    let mut sheet = Sheet::default();
    let card = Ok::<_, Infallible>(sheet.add(scene));
    sheet.assemble([card]).flatten().collect()
}

/// Escapes text for XML. Every string that is written to the file passes through here.
fn escape(text: &str) -> String {
    clean(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

//! Scenes as SVG. Each is an opaque [`Card`], so it reads the same on any page.

mod card;
mod symbols;

use std::collections::BTreeSet;

pub use card::Card;
use symbols::Symbols;

use super::Scene;
use crate::wording::clean;

/// Cards stand side by side up to this width.
const SHEET_WIDTH: f64 = 1000.0;
const GAP: f64 = 12.0;

/// One scene as a whole SVG file.
pub fn draw(scene: &Scene) -> String {
    let mut sheet = Sheet::default();
    let card = sheet.add(scene);
    sheet.head() + &card + Sheet::FOOT
}

/// Many scenes in one file, which is the [`head`](Self::head), all that [`add`](Self::add) gave,
/// and the [`FOOT`](Self::FOOT). The caller keeps the cards, since the head's size is known last.
///
/// Its ids start with a hash of its first card, so two sheets can share a page.
#[derive(Default)]
pub struct Sheet {
    symbols: Option<Symbols>,
    /// For a screen reader.
    title: String,
    colours: BTreeSet<u8>,
    stones: BTreeSet<u8>,
    /// The corner of the next card.
    next: (f64, f64),
    size: (f64, f64),
}

impl Sheet {
    /// What ends the file.
    pub const FOOT: &str = "</svg>\n";

    /// Finds a place for `scene`, and draws it there.
    pub fn add(&mut self, scene: &Scene) -> String {
        let card = Card::new(scene);
        let (width, height) = card.size();
        if self.next.0 > 0.0 && self.next.0 + width > SHEET_WIDTH.max(self.size.0) {
            self.next = (0.0, self.size.1 + GAP);
        }
        let (x, y) = self.next;
        self.next.0 += width + GAP;
        self.size = (self.size.0.max(x + width), self.size.1.max(y + height));
        for (_, cell) in scene.cells() {
            if cell.is_stone { &mut self.stones } else { &mut self.colours }.extend(cell.colour);
        }
        self.title = match self.symbols {
            None => format!("{}: {}", scene.title, scene.caption),
            Some(_) => "Bubble Shooter".into(),
        };

        let symbols = self
            .symbols
            .get_or_insert_with(|| Symbols::named_after(&card.draw(&Symbols::default())));
        format!("<g transform=\"translate({x} {y})\">\n{}</g>\n", card.draw(symbols))
    }

    /// What starts the file, once every scene has been added.
    pub fn head(&self) -> String {
        let (width, height, title) =
            (self.size.0.max(1.0), self.size.1.max(1.0), escape(&self.title));
        let symbols = self
            .symbols
            .as_ref()
            .map(|symbols| symbols.define(&self.colours, &self.stones))
            .unwrap_or_default();
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" role="img">
<title>{title}</title>
<defs>
{symbols}</defs>
"#
        )
    }
}

/// All text goes through this on its way into the file.
fn escape(text: &str) -> String {
    clean(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

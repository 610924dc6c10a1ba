//! Lays out the cards of several scenes as a grid in one SVG file.

use std::collections::BTreeSet;

use super::symbols::Symbols;
use super::{Card, escape};
use crate::picture::{Look, Scene};

/// The space between two cards, in pixels.
const GAP: f64 = 12.0;
/// The ratio of width to height that the grid aims for.
const ASPECT_RATIO: f64 = 1.5;
/// A long pack grows downwards, because that is how a viewer scrolls.
const MAX_COLUMNS: usize = 10;

/// An SVG file with several scenes.
///
/// The layout depends on all the scenes, so the caller stores the markup that [`add`](Self::add)
/// returns, which may be too large for memory, and passes it back to [`assemble`](Self::assemble).
/// Element ids include a hash of the first card, so two sheets can share an HTML page.
#[derive(Default)]
pub struct Sheet {
    symbols: Option<Symbols>,
    /// The title for screen readers.
    title: String,
    /// The kinds of cell that the scenes hold.
    cells: BTreeSet<(Look, u8)>,
    /// The width and height of each card.
    sizes: Vec<(f64, f64)>,
}

impl Sheet {
    /// Draws `scene`, and returns the markup of its card. The markup contains no NUL byte.
    pub fn add(&mut self, scene: &Scene) -> String {
        let card = Card::new(scene);
        self.sizes.push(card.size());
        self.cells.extend(scene.cells().filter_map(|(_, cell)| Some((cell.look, cell.colour?))));
        self.title = match self.symbols {
            None => format!("{}: {}", scene.title, scene.caption),
            Some(_) => "Bubble Shooter".into(),
        };
        let symbols = self
            .symbols
            .get_or_insert_with(|| Symbols::named_after(&card.draw(&Symbols::default())));
        card.draw(symbols)
    }

    /// Returns the whole file in pieces. `cards` is the markup from each call of
    /// [`add`](Self::add), in order, or the error from reading it back.
    pub fn assemble<E>(
        &self,
        cards: impl IntoIterator<Item = Result<String, E>>,
    ) -> impl Iterator<Item = Result<String, E>> {
        let columns = self.columns();
        let (mut widths, mut heights) =
            (vec![0.0; columns], vec![0.0; self.sizes.len().div_ceil(columns)]);
        for (index, &(width, height)) in self.sizes.iter().enumerate() {
            widths[index % columns] = width.max(widths[index % columns]);
            heights[index / columns] = height.max(heights[index / columns]);
        }
        let ((lefts, width), (tops, height)) = (offsets(widths), offsets(heights));
        let cards = (0..self.sizes.len()).zip(cards).map(move |(index, card)| {
            let (x, y) = (lefts[index % columns], tops[index / columns]);
            Ok(format!("<g transform=\"translate({x} {y})\">\n{}</g>\n", card?))
        });
        [Ok(self.head(width, height))].into_iter().chain(cards).chain([Ok("</svg>\n".into())])
    }

    fn columns(&self) -> usize {
        let count = self.sizes.len().max(1);
        let (widths, heights) =
            self.sizes.iter().fold((1.0, 1.0), |sum, size| (sum.0 + size.0, sum.1 + size.1));
        let ideal = (ASPECT_RATIO * count as f64 * heights / widths).sqrt().round() as usize;
        // Use the fewest columns that need no extra row, so that the last row is nearly full.
        count.div_ceil(count.div_ceil(ideal.clamp(1, MAX_COLUMNS)))
    }

    fn head(&self, width: f64, height: f64) -> String {
        let title = escape(&self.title);
        let symbols =
            self.symbols.as_ref().map(|symbols| symbols.define(&self.cells)).unwrap_or_default();
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" role="img">
<title>{title}</title>
<defs>
{symbols}</defs>
"#
        )
    }
}

/// Converts the lengths of the rows or columns to their offsets, and also returns the total length.
fn offsets(mut lengths: Vec<f64>) -> (Vec<f64>, f64) {
    let mut next = 0.0;
    for length in &mut lengths {
        (*length, next) = (next, next + *length + GAP);
    }
    (lengths, f64::max(next - GAP, 1.0))
}

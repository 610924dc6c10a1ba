//! The shapes that a sheet defines once and uses many times.

use std::collections::BTreeSet;
use std::fmt::{self, Display};

use super::shapes::shape;
use crate::picture::{Look, Mark, Shape};

pub const INK: &str = "#1f2430";

/// A star of twelve spikes.
const BURST: &str = "0,21.5 4.1,15.5 10.7,18.6 11.3,11.3 18.6,10.8 15.5,4.1 21.5,0 15.5,-4.1 18.6,-10.7 11.3,-11.3 10.7,-18.6 4.1,-15.5 0,-21.5 -4.1,-15.5 -10.7,-18.6 -11.3,-11.3 -18.6,-10.8 -15.5,-4.1 -21.5,0 -15.5,4.1 -18.6,10.8 -11.3,11.3 -10.8,18.6 -4.1,15.5";
/// A hexagon that is slightly larger than a cell, so that no seam shows between neighbours.
const HEXAGON: &str = "0,-24 21,-12 21,12 0,24 -21,12 -21,-12";

#[derive(Clone, Copy)]
pub enum SvgSymbol {
    Empty,
    Cell(Look, u8),
    Mark(Mark),
    /// A mark that fills its whole cell. Neighbouring tiles merge into areas, which stay visible on
    /// a very large board.
    Tile(Mark),
}

/// The element ids of one sheet. They hold only letters, digits and dashes, whatever the colours
/// are.
#[derive(Default)]
pub struct Symbols {
    prefix: u32,
}

impl Symbols {
    /// Prefixes every id with the FNV-1a hash of `text`, which is the same in every release.
    pub fn named_after(text: &str) -> Self {
        let step = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        Self { prefix: text.bytes().fold(0x811c_9dc5, step) }
    }

    fn id(&self, symbol: SvgSymbol) -> impl Display {
        let prefix = self.prefix;
        fmt::from_fn(move |f| match symbol {
            SvgSymbol::Empty => write!(f, "empty-{prefix:x}"),
            SvgSymbol::Cell(Look { shape: Shape::Bubble, .. }, cell) => {
                write!(f, "bubble-{cell:02x}-{prefix:x}")
            }
            // The levels of one sheet may give the same character different looks.
            SvgSymbol::Cell(look, cell) => {
                let details = format!("{look:?}").replace(|c: char| !c.is_ascii_alphanumeric(), "");
                write!(f, "{}-{cell:02x}-{details}-{prefix:x}", look.name().replace(' ', "-"))
            }
            SvgSymbol::Tile(mark @ (Mark::Popped | Mark::Dropped | Mark::Floating)) => {
                write!(f, "{}-tile-{prefix:x}", mark.name())
            }
            SvgSymbol::Mark(Mark::Left) | SvgSymbol::Tile(Mark::Left) => {
                write!(f, "left-{prefix:x}")
            }
            SvgSymbol::Mark(mark) | SvgSymbol::Tile(mark) => {
                write!(f, "{}-{prefix:x}", mark.name())
            }
        })
    }

    pub fn place(&self, symbol: SvgSymbol, (x, y): (f64, f64)) -> String {
        let (x, y) = (to_a_tenth(x), to_a_tenth(y));
        format!("<use xlink:href=\"#{}\" x=\"{x}\" y=\"{y}\"/>\n", self.id(symbol))
    }

    /// Writes the definitions. Marks differ in shape or lightness as well as in hue, for
    /// colour-blind readers.
    pub fn define(&self, cells: &BTreeSet<(Look, u8)>) -> String {
        let tile = |fill: &str| format!(r#"<polygon points="{HEXAGON}" fill="{fill}"/>"#);
        let ring = |dashes: &str| {
            format!(
                r#"<circle r="17.5" fill="none" stroke="{INK}" stroke-width="2" stroke-dasharray="{dashes}"/>"#
            )
        };
        let marks = [
            (SvgSymbol::Empty, r##"<circle r="2.5" fill="#d0d5dd"/>"##.into()),
            (
                SvgSymbol::Mark(Mark::Shot),
                format!(
                    r#"<path d="M-16 0a16 16 0 1 0 32 0a16 16 0 1 0-32 0M0-23v11M0 23v-11M-23 0h11M23 0h-11" fill="none" stroke="{INK}" stroke-width="3"/>"#
                ),
            ),
            (SvgSymbol::Mark(Mark::Group), ring("none")),
            (
                SvgSymbol::Mark(Mark::Popped),
                format!(r##"<polygon points="{BURST}" fill="#ffc53d" stroke="#b54708"/>"##),
            ),
            (
                SvgSymbol::Mark(Mark::Dropped),
                r##"<path d="M-13.3 11.3A17.5 17.5 0 1 1 13.3 11.3L0 26z" fill="#1b2a52"/>"##
                    .into(),
            ),
            (SvgSymbol::Mark(Mark::Floating), ring("2 3.5")),
            (
                SvgSymbol::Mark(Mark::Changed),
                format!(
                    r##"<polygon points="{BURST}" fill="#fff" stroke="#b54708" stroke-width="1.5"/>"##
                ),
            ),
            (
                SvgSymbol::Mark(Mark::Left),
                r##"<circle r="17.5" fill="none" stroke="#d92d20" stroke-width="4"/>"##.into(),
            ),
            (SvgSymbol::Tile(Mark::Popped), tile("#ffc53d")),
            (SvgSymbol::Tile(Mark::Dropped), tile("#1b2a52")),
            (SvgSymbol::Tile(Mark::Floating), tile("#98a2b3")),
        ];
        let cells =
            cells.iter().map(|&(look, cell)| (SvgSymbol::Cell(look, cell), shape(look, cell)));
        let group = |(symbol, shape)| format!("<g id=\"{}\">{shape}</g>\n", self.id(symbol));
        marks.into_iter().chain(cells).map(group).collect()
    }
}

/// Formats a non-negative coordinate with one decimal. Every cell has two, and printing integers is
/// much faster than printing floats.
fn to_a_tenth(pixels: f64) -> impl Display {
    let tenths = (pixels * 10.0).round() as u64;
    fmt::from_fn(move |f| match (tenths / 10, tenths % 10) {
        (whole, 0) => write!(f, "{whole}"),
        (whole, tenth) => write!(f, "{whole}.{tenth}"),
    })
}

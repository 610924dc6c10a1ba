//! The shapes that a sheet defines once and uses many times.

use std::collections::BTreeSet;
use std::fmt::{self, Display};

use super::escape;
use crate::picture::{Mark, Paint};

pub const INK: &str = "#1f2430";

/// A star of twelve spikes.
const BURST: &str = "0,21.5 4.1,15.5 10.7,18.6 11.3,11.3 18.6,10.8 15.5,4.1 21.5,0 15.5,-4.1 18.6,-10.7 11.3,-11.3 10.7,-18.6 4.1,-15.5 0,-21.5 -4.1,-15.5 -10.7,-18.6 -11.3,-11.3 -18.6,-10.8 -15.5,-4.1 -21.5,0 -15.5,4.1 -18.6,10.8 -11.3,11.3 -10.8,18.6 -4.1,15.5";
/// A hexagon that is slightly larger than a cell, so that no seam shows between neighbours.
const HEXAGON: &str = "0,-24 21,-12 21,12 0,24 -21,12 -21,-12";

#[derive(Clone, Copy)]
pub enum SvgSymbol {
    Empty,
    Bubble(u8),
    /// A stone and its colour. The stone in the legend has none.
    Stone(Option<u8>),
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
            SvgSymbol::Bubble(colour) => write!(f, "bubble-{colour:02x}-{prefix:x}"),
            SvgSymbol::Stone(None) => write!(f, "stone-{prefix:x}"),
            SvgSymbol::Stone(Some(colour)) => write!(f, "stone-{colour:02x}-{prefix:x}"),
            SvgSymbol::Tile(mark @ (Mark::Popped | Mark::Dropped | Mark::Floating)) => {
                write!(f, "{}-tile-{prefix:x}", mark.name())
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
    pub fn define(&self, colours: &BTreeSet<u8>, stones: &BTreeSet<u8>) -> String {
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
            (SvgSymbol::Tile(Mark::Popped), tile("#ffc53d")),
            (SvgSymbol::Tile(Mark::Dropped), tile("#1b2a52")),
            (SvgSymbol::Tile(Mark::Floating), tile("#98a2b3")),
        ];
        let bubbles = colours.iter().map(|&colour| (SvgSymbol::Bubble(colour), bubble(colour)));
        let blank_stone = stones.first().map(|_| None);
        let stones = stones.iter().copied().map(Some).chain(blank_stone);
        let stones = stones.map(|colour| (SvgSymbol::Stone(colour), stone(colour)));
        let group = |(symbol, shape)| format!("<g id=\"{}\">{shape}</g>\n", self.id(symbol));
        marks.into_iter().chain(bubbles).chain(stones).map(group).collect()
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

/// A colour's character or, for a byte that has none, its number in hexadecimal.
fn face(colour: u8) -> String {
    match colour.is_ascii_graphic() {
        true => escape(&char::from(colour).to_string()),
        false => format!("{colour:02x}"),
    }
}

/// An angular grey rock, with one lit facet.
fn stone(colour: Option<u8>) -> String {
    let (fill, face) = (Paint::STONE.rgb, colour.map(face).unwrap_or_default());
    format!(
        r##"<polygon points="-6,-14 7,-13 15,-3 12,10 1,15 -12,11 -15,-3" fill="#{fill:06x}" stroke="{INK}" stroke-width="1.5" stroke-linejoin="round"/><polygon points="-5.5,-13 6.5,-12 3,-7 -7,-6 -13.5,-3" fill="#fff" fill-opacity=".35"/><text y="6" font-size="12" text-anchor="middle" fill="#000">{face}</text>"##
    )
}

fn bubble(colour: u8) -> String {
    let paint = Paint::of(colour);
    let (fill, ink) = (paint.rgb, if paint.is_light() { "#000" } else { "#fff" });
    let face = face(colour);
    format!(
        r##"<circle r="14" fill="#{fill:06x}" stroke="#000" stroke-opacity=".35"/><path d="M-10.5-3A11 11 0 0 1-4-10.2" fill="none" stroke="#fff" stroke-opacity=".6" stroke-width="2" stroke-linecap="round"/><text y="5" font-size="16" font-weight="bold" text-anchor="middle" fill="{ink}">{face}</text>"##
    )
}

/// A white bubble with a question mark, for a cell whose colour is not chosen yet.
pub fn random_bubble((x, y): (f64, f64)) -> String {
    format!(
        r##"<g transform="translate({x} {y})"><circle r="14" fill="#fff" stroke="{INK}" stroke-width="1.5"/><text y="5" font-size="16" font-weight="bold" text-anchor="middle" fill="{INK}">?</text></g>"##
    )
}

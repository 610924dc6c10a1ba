//! Pictures as one SVG file. Each is an opaque card, so it reads the same on any page.

use std::collections::BTreeSet;
use std::f64::consts::PI;
use std::io::{self, BufWriter, Seek, Write};

use bubble_core::{Geometry, Pos};
use tempfile::SpooledTempFile;

use super::palette::Paint;
use super::{Mark, Picture};

/// The distance between two cells' centres, in pixels.
const PITCH: f64 = 40.0;
const RADIUS: f64 = 14.0;
/// The room in a card around the board.
const LEFT: f64 = 44.0;
const TOP: f64 = 100.0;
const MARGIN: f64 = 18.0;
const LEGEND_ITEM: f64 = 96.0;
/// Cards stand side by side up to this width.
const SHEET_WIDTH: f64 = 1000.0;
const GAP: f64 = 12.0;

const INK: &str = "#1f2430";
const FAINT: &str = "#667085";

/// The cards so far. They wait in a temporary file, since the sheet's size must be written first.
pub struct Sheet {
    cards: BufWriter<SpooledTempFile>,
    colours: BTreeSet<u8>,
    /// The corner of the next card.
    next: (f64, f64),
    size: (f64, f64),
}

impl Sheet {
    pub fn new() -> Self {
        let cards = BufWriter::new(tempfile::spooled_tempfile(8 << 20));
        Self { cards, colours: BTreeSet::new(), next: (0.0, 0.0), size: (0.0, 0.0) }
    }

    pub fn add(&mut self, picture: &Picture) -> io::Result<()> {
        let card = Card::new(picture);
        let (width, height) = card.size();
        if self.next.0 > 0.0 && self.next.0 + width > SHEET_WIDTH.max(self.size.0) {
            self.next = (0.0, self.size.1 + GAP);
        }
        let (x, y) = self.next;
        self.next.0 += width + GAP;
        self.size = (self.size.0.max(x + width), self.size.1.max(y + height));
        self.colours.extend(picture.board.colours());

        writeln!(self.cards, r#"<g transform="translate({x} {y})">"#)?;
        card.draw(&mut self.cards)?;
        writeln!(self.cards, "</g>")
    }

    pub fn finish(self, out: impl Write) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        let (width, height) = (self.size.0.max(1.0), self.size.1.max(1.0));
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" role="img">"#
        )?;
        writeln!(out, "<title>Bubble Shooter</title>\n<defs>")?;
        define_marks(&mut out)?;
        self.colours.iter().try_for_each(|&colour| define_bubble(&mut out, colour))?;
        writeln!(out, "</defs>")?;
        let mut cards = self.cards.into_inner()?;
        cards.rewind()?;
        io::copy(&mut cards, &mut out)?;
        writeln!(out, "</svg>")?;
        out.flush()
    }
}

/// Each mark has its own shape, as well as its own colour.
fn define_marks(out: &mut impl Write) -> io::Result<()> {
    let spike = |index: u8| {
        let (angle, reach) = (f64::from(index) * PI / 12.0, [21.5, 16.0][usize::from(index % 2)]);
        format!("{:.1},{:.1}", reach * angle.sin(), reach * angle.cos())
    };
    let burst = (0..24).map(spike).collect::<Vec<_>>().join(" ");
    writeln!(out, r##"<polygon id="popped" points="{burst}" fill="#ffc53d" stroke="#b54708"/>"##)?;
    writeln!(
        out,
        r##"<path id="dropped" d="M-13.3 11.3A17.5 17.5 0 1 1 13.3 11.3L0 26z" fill="#c3d4ee" stroke="#33518c" stroke-width="1.3"/>"##
    )?;
    writeln!(
        out,
        r#"<circle id="floating" r="17.5" fill="none" stroke="{INK}" stroke-width="2" stroke-dasharray="2 3.5"/>"#
    )?;
    writeln!(
        out,
        r#"<path id="shot" d="M-16 0a16 16 0 1 0 32 0a16 16 0 1 0-32 0M0-23v11M0 23v-11M-23 0h11M23 0h-11" fill="none" stroke="{INK}" stroke-width="3"/>"#
    )?;
    writeln!(out, r##"<circle id="empty" r="2.5" fill="#d0d5dd"/>"##)
}

fn define_bubble(out: &mut impl Write, colour: u8) -> io::Result<()> {
    let (paint, letter) = (Paint::of(colour), char::from(colour));
    let (fill, ink) = (paint.rgb, if paint.is_light() { "#000" } else { "#fff" });
    writeln!(
        out,
        r##"<g id="bubble-{letter}"><circle r="{RADIUS}" fill="#{fill:06x}" stroke="#000" stroke-opacity=".35"/><path d="M-10.5-3A11 11 0 0 1-4-10.2" fill="none" stroke="#fff" stroke-opacity=".6" stroke-width="2" stroke-linecap="round"/><text y="5" font-size="16" font-weight="bold" text-anchor="middle" fill="{ink}">{letter}</text></g>"##
    )
}

struct Card<'a> {
    picture: &'a Picture,
    legend: Vec<Mark>,
    /// How much larger the words are drawn, so that they stay legible over a large board.
    scale: f64,
}

impl<'a> Card<'a> {
    fn new(picture: &'a Picture) -> Self {
        let scale = (picture.board.grid().cols() as f64 / 25.0).ceil();
        Self { picture, legend: picture.legend(), scale }
    }

    fn centre(&self, pos: Pos) -> (f64, f64) {
        let point = Geometry::default().centre(self.picture.board.grid(), pos);
        (LEFT + point.x * PITCH, TOP + (self.scale - 1.0) * 56.0 + point.y * PITCH)
    }

    fn legend_top(&self) -> f64 {
        self.centre(Pos::new(self.picture.rows() - 1, 0)).1 + PITCH * 0.75
    }

    fn size(&self) -> (f64, f64) {
        let board = LEFT + self.picture.board.grid().cols() as f64 * PITCH;
        let words =
            (self.picture.caption.len() as f64 * 8.0).max(self.legend.len() as f64 * LEGEND_ITEM);
        let legend_height = if self.legend.is_empty() { 0.0 } else { 48.0 * self.scale };
        (board.max((MARGIN + words) * self.scale) + MARGIN, self.legend_top() + legend_height)
    }

    fn draw(&self, out: &mut impl Write) -> io::Result<()> {
        let (Picture { title, caption, .. }, (width, height), scale) =
            (self.picture, self.size(), self.scale);
        let (width, height) = (width - 1.0, height - 1.0);
        writeln!(
            out,
            r##"<rect x=".5" y=".5" width="{width}" height="{height}" rx="10" fill="#fcfcfd" stroke="#d0d5dd"/>"##
        )?;
        writeln!(out, r#"<g transform="scale({scale})" fill="{INK}" font-size="14">"#)?;
        writeln!(
            out,
            r#"<text x="{MARGIN}" y="28" font-size="16" font-weight="bold">{title}</text>"#
        )?;
        writeln!(out, r#"<text x="{MARGIN}" y="48">{caption}</text>"#)?;
        let y = self.legend_top() / scale + 20.0;
        for (index, mark) in self.legend.iter().enumerate() {
            let (x, name) = (MARGIN + 12.0 + index as f64 * LEGEND_ITEM, mark.name());
            writeln!(
                out,
                r##"<g transform="translate({x} {y})"><g transform="scale(.55)"><use xlink:href="#{name}"/><circle r="12" fill="#fff"/></g><text x="18" y="5" font-size="13">{name}</text></g>"##
            )?;
        }
        writeln!(out, "</g>")?;
        self.draw_numbers(out)?;
        self.draw_cells(out)
    }

    fn draw_numbers(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, r#"<g fill="{FAINT}" font-size="12" text-anchor="middle">"#)?;
        for col in 0..self.picture.board.grid().cols() {
            let (x, y) = self.centre(Pos::new(0, col));
            writeln!(out, r#"<text x="{x}" y="{}">{}</text>"#, y - 28.0, col + 1)?;
        }
        for row in 0..self.picture.rows() {
            writeln!(
                out,
                r#"<text x="26" y="{}">{}</text>"#,
                self.centre(Pos::new(row, 0)).1 + 4.0,
                row + 1
            )?;
        }
        writeln!(out, "</g>")
    }

    fn draw_cells(&self, out: &mut impl Write) -> io::Result<()> {
        let Picture { board, shot, .. } = self.picture;
        let mut put = |id: &str, pos: Pos| {
            let (x, y) = self.centre(pos);
            writeln!(out, r##"<use xlink:href="#{id}" x="{x}" y="{y}"/>"##)
        };
        for pos in board.bubbles() {
            self.picture.fate(pos).map_or(Ok(()), |mark| put(mark.name(), pos))?;
        }
        for pos in board.grid().cells() {
            put(
                &board
                    .get(pos)
                    .map_or("empty".into(), |colour| format!("bubble-{}", char::from(colour))),
                pos,
            )?;
        }
        shot.map_or(Ok(()), |pos| put(Mark::Shot.name(), pos))
    }
}

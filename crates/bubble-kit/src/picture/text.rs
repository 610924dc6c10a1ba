//! A scene in characters. Setting a row in by half a cell's width makes the hexagons.

use std::collections::BTreeSet;

use anstyle::{Ansi256Color, Style};
use bubble_core::Pos;

use super::{Mark, Paint, Scene};
use crate::wording::clean;

const BLACK: u8 = 16;
const WHITE: u8 = 231;

/// The room for a row's number.
const MARGIN: usize = 4;

/// The scene's lines. With `has_colour` they hold ANSI styles.
pub fn draw(scene: &Scene, has_colour: bool) -> String {
    let pen = Pen::new(scene, has_colour);
    let bold = pen.styled(Style::new().bold());
    let mut lines =
        vec![format!("{bold}{}:{bold:#} {}", clean(&scene.title), clean(&scene.caption))];
    // Odd and even rows have their columns in different places, so each gets a line of numbers.
    let parities = ["odd", "even"].into_iter().enumerate().take(scene.grid().rows());
    lines.extend(parities.map(|(row, name)| pen.column_numbers(row, name)));
    let ceiling = "=".repeat((pen.cell_width as f64 * scene.width()) as usize + 3 - pen.cell_width);
    lines.push(pen.faint(&format!("{:MARGIN$} {ceiling}", "")));
    lines.extend((0..scene.grid().rows()).map(|row| pen.row(row)));
    if scene.flight.is_some() {
        let indent = MARGIN + (pen.cell_width as f64 * scene.cannon().x) as usize;
        lines.push(format!("{:indent$}^", ""));
    }
    lines.push(pen.faint(&format!("     {}", legend(scene))));
    lines.extend(scene.wave_key().map(|key| pen.faint(&format!("     {key}"))));
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

struct Pen<'a> {
    scene: &'a Scene,
    has_colour: bool,
    /// Even, and wide enough for a space, two brackets, a letter and any wave's number.
    cell_width: usize,
    /// The cells that the shot flies over.
    path: BTreeSet<Pos>,
}

impl<'a> Pen<'a> {
    fn new(scene: &'a Scene, has_colour: bool) -> Self {
        let digits = scene.last_wave().map_or(0, |wave| wave.to_string().len());
        let points = scene.flight.iter().flat_map(|flight| {
            (0..=flight.length() as usize).map(|distance| flight.point_at(distance as f64))
        });
        let path = points.filter_map(|point| scene.cell_at(point)).collect();
        Self { scene, has_colour, cell_width: (4 + digits).next_multiple_of(2), path }
    }

    fn styled(&self, style: Style) -> Style {
        if self.has_colour { style } else { Style::new() }
    }

    /// Not through `styled`, since a bubble's style is slow to work out.
    fn paint(&self, colour: u8) -> Style {
        if self.has_colour { bubble_style(colour) } else { Style::new() }
    }

    fn faint(&self, text: &str) -> String {
        let faint = self.styled(Style::new().dimmed());
        format!("{faint}{text}{faint:#}")
    }

    fn indent(&self, row: usize) -> String {
        " ".repeat(if self.scene.grid().is_indented(row) { self.cell_width / 2 } else { 0 })
    }

    /// The numbers of the columns of `row`, each ending over its cell's letter.
    fn column_numbers(&self, row: usize, name: &str) -> String {
        let gap = " ".repeat(self.cell_width - 3);
        let numbers: String =
            (1..=self.scene.grid().row_len(row)).map(|col| format!("{col:>3}{gap}")).collect();
        self.faint(&format!("{name:>MARGIN$}{}{}", self.indent(row), numbers.trim_end()))
    }

    fn row(&self, row: usize) -> String {
        let cells = (0..self.scene.grid().row_len(row)).map(|col| self.cell(Pos::new(row, col)));
        let number = self.faint(&format!("{:>3}", row + 1));
        format!("{number} {}{}", self.indent(row), cells.collect::<String>())
    }

    fn cell(&self, pos: Pos) -> String {
        let cell = self.scene.cell(pos);
        let (open, close) =
            brackets(if self.scene.shot == Some(pos) { Some(Mark::Shot) } else { cell.mark });
        let (face, style) = match cell.colour {
            Some(colour) if colour.is_ascii_graphic() => (char::from(colour), self.paint(colour)),
            Some(colour) => ('?', self.paint(colour)),
            None if self.path.contains(&pos) => (':', Style::new().bold()),
            None => ('.', Style::new().dimmed()),
        };
        let (style, wave) =
            (self.styled(style), cell.wave.map(|wave| wave.to_string()).unwrap_or_default());
        let padding = self.cell_width - 4 - wave.len();
        format!(" {open}{style}{face}{style:#}{wave}{close}{:padding$}", "")
    }
}

fn legend(scene: &Scene) -> String {
    let mut items: Vec<String> = Vec::new();
    for mark in scene.legend() {
        let (open, close) = brackets(Some(mark));
        items.push(format!("{open}x{close} {}", mark.name()));
    }
    if scene.flight.is_some() {
        items.extend([": path".into(), "^ cannon".into()]);
    }
    items.push(". empty".into());
    items.join("   ")
}

const fn brackets(mark: Option<Mark>) -> (char, char) {
    match mark {
        None => (' ', ' '),
        Some(Mark::Shot) => ('[', ']'),
        Some(Mark::Group) => ('<', '>'),
        Some(Mark::Popped) => ('*', '*'),
        Some(Mark::Dropped) => ('(', ')'),
        Some(Mark::Floating) => ('~', '~'),
    }
}

fn bubble_style(colour: u8) -> Style {
    let paint = Paint::of(colour);
    let ink = Ansi256Color(if paint.is_light() { BLACK } else { WHITE });
    ink.on(Ansi256Color(paint.in_terminal())).bold()
}

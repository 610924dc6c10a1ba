//! Draws a scene as text. Indenting every other row by half a cell gives the hexagonal layout.

use std::collections::BTreeSet;

use anstyle::{Ansi256Color, Style};
use bubble_core::Pos;

use super::{Look, Mark, Scene, Shape};
use crate::level::colour;
use crate::wording::clean;

const BLACK: u8 = 16;
const WHITE: u8 = 231;

/// The width of the column of row numbers.
const MARGIN: usize = 4;
/// So many entries of the legend fit in 80 columns.
const SPECIALS_PER_LINE: usize = 4;

/// Draws the scene. With `has_colour`, the text contains ANSI styles.
pub fn draw(scene: &Scene, has_colour: bool) -> String {
    let layout = TextLayout::new(scene, has_colour);
    let bold = layout.styled(Style::new().bold());
    let mut lines =
        vec![format!("{bold}{}:{bold:#} {}", clean(&scene.title), clean(&scene.caption))];
    // Odd and even rows have their columns in different places, so each gets a line of numbers.
    let parities = ["odd", "even"].into_iter().enumerate().take(scene.grid().rows());
    lines.extend(parities.map(|(row, name)| layout.column_numbers(row, name)));
    let ceiling =
        "=".repeat((layout.cell_width as f64 * scene.width()) as usize + 3 - layout.cell_width);
    lines.push(layout.faint(&format!("{:MARGIN$} {ceiling}", "")));
    for row in 0..scene.grid().rows() {
        if scene.screen_top() == Some(row) {
            let rule = "-".repeat(ceiling.len());
            lines.push(layout.faint(&format!("{:MARGIN$} {rule} top of the screen", "")));
        }
        lines.push(layout.row(row));
    }
    if scene.flight.is_some() {
        let indent = MARGIN + (layout.cell_width as f64 * scene.cannon().x) as usize;
        lines.push(format!("{:indent$}^", ""));
    }
    lines.push(layout.faint(&format!("     {}", layout.legend())));
    lines.extend(layout.special_legend().iter().map(|key| layout.faint(&format!("     {key}"))));
    lines.extend(scene.wave_legend().map(|key| layout.faint(&format!("     {key}"))));
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

struct TextLayout<'a> {
    scene: &'a Scene,
    has_colour: bool,
    /// The characters for each cell: an even number, with room for a space, two brackets, any
    /// colour and any wave's number.
    cell_width: usize,
    /// The cells that the shot flies over.
    path: BTreeSet<Pos>,
    /// The character for the cells of `path`. If possible, it is not one of the scene's colours.
    path_mark: char,
}

impl<'a> TextLayout<'a> {
    fn new(scene: &'a Scene, has_colour: bool) -> Self {
        let digits = scene.last_wave().map_or(0, |wave| wave.to_string().len());
        let points = scene.flight.iter().flat_map(|flight| {
            (0..=flight.length() as usize).map(|distance| flight.point_at(distance as f64))
        });
        let path = points.filter_map(|point| scene.cell_at(point)).collect();
        let colours = || scene.cells().filter_map(|(_, cell)| cell.colour);
        let is_free = |&mark: &u8| scene.flight.is_none() || colours().all(|used| used != mark);
        let path_mark = b":+!'".iter().copied().find(is_free).unwrap_or(b':').into();
        let face_width = if colours().all(colour::is_plain) { 1 } else { r"\x00".len() };
        let cell_width = (3 + face_width + digits).next_multiple_of(2);
        Self { scene, has_colour, cell_width, path, path_mark }
    }

    fn styled(&self, style: Style) -> Style {
        if self.has_colour { style } else { Style::new() }
    }

    /// The terminal style of a bubble. It is slow to compute, so it is skipped when colour is off.
    fn bubble_style(&self, look: Look) -> Style {
        if !self.has_colour {
            return Style::new();
        }
        let paint = look.paint();
        let ink = Ansi256Color(if paint.is_light() { BLACK } else { WHITE });
        ink.on(Ansi256Color(paint.in_terminal())).bold()
    }

    fn faint(&self, text: &str) -> String {
        let faint = self.styled(Style::new().dimmed());
        format!("{faint}{text}{faint:#}")
    }

    fn indent(&self, row: usize) -> String {
        " ".repeat(if self.scene.grid().is_indented(row) { self.cell_width / 2 } else { 0 })
    }

    /// The line of column numbers for `row`. Each number ends above its cell's letter.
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
        let mark = if self.scene.shot == Some(pos) { Some(Mark::Shot) } else { cell.mark };
        let (open, close) = mark.map_or(look_brackets(cell.look), mark_brackets);
        let (face, style) = match cell.colour {
            Some(colour) if cell.look.shape == Shape::Random => {
                (colour::spell(colour), Style::new().bold())
            }
            Some(colour) => (colour::spell(colour), self.bubble_style(cell.look)),
            None if self.path.contains(&pos) => (self.path_mark.into(), Style::new().bold()),
            None => (".".into(), Style::new().dimmed()),
        };
        let style = self.styled(style);
        let wave = cell.wave.map(|wave| wave.to_string()).unwrap_or_default();
        let padding = self.cell_width - 3 - face.len() - wave.len();
        format!(" {open}{style}{face}{style:#}{wave}{close}{:padding$}", "")
    }

    fn legend(&self) -> String {
        let item = |(open, close), name| format!("{open}x{close} {name}");
        let marks = self.scene.legend().into_iter();
        let mut items: Vec<_> = marks.map(|mark| item(mark_brackets(mark), mark.name())).collect();
        let looks = self.scene.kinds().into_iter().map(|(look, _)| look).rev();
        items.extend(
            looks
                .filter(|look| !look.is_special())
                .map(|look| item(look_brackets(look), look.name())),
        );
        items.dedup();
        if self.scene.flight.is_some() {
            items.extend([format!("{} path", self.path_mark), "^ cannon".into()]);
        }
        items.push(". empty".into());
        items.join("   ")
    }

    /// The lines that say what each special in the picture is, such as "/R\ ice over r".
    fn special_legend(&self) -> Vec<String> {
        let specials = self.scene.kinds().into_iter().filter(|(look, _)| look.is_special());
        let items: Vec<String> = specials
            .map(|(look, cell)| {
                let ((open, close), name) = (look_brackets(look), look.name());
                let beneath = look.colour.map(|colour| format!(" over {}", colour::spell(colour)));
                format!(
                    "{open}{}{close} {name}{}",
                    colour::spell(cell),
                    beneath.unwrap_or_default()
                )
            })
            .collect();
        items.chunks(SPECIALS_PER_LINE).map(|line| line.join("   ")).collect()
    }
}

/// The brackets of a cell that has no mark.
const fn look_brackets(look: Look) -> (char, char) {
    match look.shape {
        Shape::Bubble => (' ', ' '),
        Shape::Stone { .. } => ('{', '}'),
        Shape::Random => ('|', '|'),
        _ => ('/', '\\'),
    }
}

const fn mark_brackets(mark: Mark) -> (char, char) {
    match mark {
        Mark::Shot => ('[', ']'),
        Mark::Group => ('<', '>'),
        Mark::Popped => ('*', '*'),
        Mark::Changed => ('%', '%'),
        Mark::Dropped => ('(', ')'),
        Mark::Floating => ('~', '~'),
        Mark::Left => ('!', '!'),
    }
}

//! A picture in characters. A cell is four wide, so an indent of two makes the hexagons.

use anstyle::{Ansi256Color, Style};
use bubble_core::{Geometry, Pos};

use super::palette::Paint;
use super::{Mark, Picture};
use crate::CellSet;

const BLACK: u8 = 16;
const WHITE: u8 = 231;

const fn brackets(mark: Option<Mark>) -> (char, char) {
    match mark {
        None => (' ', ' '),
        Some(Mark::Shot) => ('[', ']'),
        Some(Mark::Popped) => ('*', '*'),
        Some(Mark::Dropped) => ('(', ')'),
        Some(Mark::Floating) => ('~', '~'),
    }
}

pub fn draw(picture: &Picture, has_colour: bool) -> String {
    let styled = |style: Style| if has_colour { style } else { Style::new() };
    let (bold, faint) = (styled(Style::new().bold()), styled(Style::new().dimmed()));
    let (grid, path) = (picture.board.grid(), path(picture));

    let mut lines = vec![format!("{bold}{}:{bold:#} {}", picture.title, picture.caption)];
    let columns: String = (1..=grid.cols()).map(|col| format!("{col:>4}")).collect();
    lines.push(format!("{faint}   {columns}{faint:#}"));
    for row in 0..picture.rows() {
        let indent = if grid.is_indented(row) { "  " } else { "" };
        let mut line = format!("{faint}{:>3}{faint:#} {indent}", row + 1);
        for pos in (0..grid.row_len(row)).map(|col| Pos::new(row, col)) {
            let mark = if picture.shot == Some(pos) { Some(Mark::Shot) } else { picture.fate(pos) };
            let (open, close) = brackets(mark);
            let (face, style) = match picture.board.get(pos) {
                Some(colour) => (char::from(colour), styled(bubble_style(colour))),
                None if path.contains(pos) => (':', bold),
                None => ('.', faint),
            };
            line += &format!(" {open}{style}{face}{style:#}{close}");
        }
        lines.push(line);
    }

    let mut legend: Vec<String> = Vec::new();
    for mark in picture.legend() {
        let (open, close) = brackets(Some(mark));
        legend.push(format!("{open}x{close} {}", mark.name()));
    }
    if picture.flight.is_some() {
        let cannon = Geometry::default().cannon(grid);
        lines.push(format!("{}^", " ".repeat(4 + (4.0 * cannon.x) as usize)));
        legend.extend([": path".into(), "^ cannon".into()]);
    }
    legend.push(". empty".into());
    lines.push(format!("{faint}     {}{faint:#}", legend.join("   ")));
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

fn bubble_style(colour: u8) -> Style {
    let paint = Paint::of(colour);
    let ink = Ansi256Color(if paint.is_light() { BLACK } else { WHITE });
    ink.on(Ansi256Color(paint.in_terminal())).bold()
}

/// The cells that the shot flies over.
fn path(picture: &Picture) -> CellSet {
    let Some(flight) = picture.flight else { return CellSet::new() };
    let points = (0..flight.length() as usize + 1).map(|distance| flight.point_at(distance as f64));
    points.filter_map(|point| Geometry::default().cell_at(picture.board.grid(), point)).collect()
}

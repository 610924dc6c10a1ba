//! Lays out and draws one scene as a card.

use bubble_core::{Flight, Point, Pos};

use super::escape;
use super::symbols::{INK, SvgSymbol, Symbols};
use crate::picture::{Look, Mark, Scene};

/// A bubble's diameter, with the gap to the next, in pixels.
const PITCH: f64 = 40.0;
/// The margins around the board, and the sizes of the text. They grow with the card's scale.
const LEFT: f64 = 48.0;
const TOP: f64 = 94.0;
const MARGIN: f64 = 18.0;
const LEGEND_ITEM: f64 = 116.0;
const LEGEND_LINE: f64 = 24.0;
/// The legend has at least this many items in a line, even if that widens the card.
const MIN_LEGEND_COLUMNS: usize = 3;

/// A board with more cells than this on a side is too small to read when it is fitted to a screen.
const LEGIBLE_SIDE: usize = 25;

const FAINT: &str = "#667085";

/// A scene laid out in pixels, from the card's top left corner.
pub struct Card<'a> {
    scene: &'a Scene,
    legend: Vec<Mark>,
    /// One cell of each shape in the scene, other than an ordinary bubble.
    kinds: Vec<(Look, u8)>,
    wave_legend: Option<&'static str>,
    /// The factor by which text is enlarged, so that it stays legible on a large board.
    scale: f64,
}

impl<'a> Card<'a> {
    /// Lays `scene` out.
    pub fn new(scene: &'a Scene) -> Self {
        let scale = scene.grid().cols().div_ceil(LEGIBLE_SIDE) as f64;
        let mut kinds = Vec::from_iter(scene.kinds());
        kinds.dedup_by_key(|(look, _)| look.shape);
        Self { scene, legend: scene.legend(), kinds, wave_legend: scene.wave_legend(), scale }
    }

    /// The position of the field's origin, which is on the left wall, level with the top row's
    /// centres.
    fn origin(&self) -> (f64, f64) {
        (LEFT * self.scale, TOP * self.scale + PITCH * 0.65)
    }

    fn pixel(&self, point: Point) -> (f64, f64) {
        let ((left, top), tenths) = (self.origin(), |value: f64| (value * 10.0).round() / 10.0);
        (tenths(left + point.x * PITCH), tenths(top + point.y * PITCH))
    }

    /// The centre of a cell.
    pub fn centre(&self, pos: Pos) -> (f64, f64) {
        self.pixel(self.scene.centre(pos))
    }

    fn board_bottom(&self) -> f64 {
        let last_row = self.centre(Pos::new(self.scene.grid().rows() - 1, 0)).1;
        let cannon = self.scene.flight.map_or(0.0, |_| self.pixel(self.scene.cannon()).1);
        last_row.max(cannon) + PITCH * 0.75
    }

    fn legend_len(&self) -> usize {
        self.legend.len() + self.kinds.len() + usize::from(self.scene.screen_top().is_some())
    }

    fn legend_columns(&self) -> usize {
        let right = self.pixel(Point::new(self.scene.width(), 0.0)).0 / self.scale;
        (((right - MARGIN) / LEGEND_ITEM) as usize).max(MIN_LEGEND_COLUMNS)
    }

    /// The height of the legend's lines after the first.
    fn legend_overflow(&self) -> f64 {
        (self.legend_len().saturating_sub(1) / self.legend_columns()) as f64 * LEGEND_LINE
    }

    /// The card's width and height.
    pub fn size(&self) -> (f64, f64) {
        // A character outside ASCII may be twice as wide.
        let letters =
            |text: &str| text.chars().map(|c| if c.is_ascii() { 1.0 } else { 2.0 }).sum::<f64>();
        let length = |text: &str, letter_width: f64| letters(text) * letter_width;
        let words = [
            length(&self.scene.title, 9.0),
            length(&self.scene.caption, 8.0),
            length(self.wave_legend.unwrap_or_default(), 6.5),
            self.legend_len().min(self.legend_columns()) as f64 * LEGEND_ITEM,
        ];
        let words = MARGIN + words.into_iter().fold(0.0, f64::max);
        let width = self.pixel(Point::new(self.scene.width(), 0.0)).0.max(words * self.scale);
        let below = self.legend_overflow()
            + match (self.wave_legend, self.legend_len() == 0) {
                (Some(_), _) => 70.0,
                (None, false) => 48.0,
                (None, true) => 0.0,
            };
        ((width + MARGIN * self.scale).ceil(), (self.board_bottom() + below * self.scale).ceil())
    }

    pub(super) fn draw(&self, symbols: &Symbols) -> String {
        let (width, height) = self.size();
        let (width, height) = (width - 1.0, height - 1.0);
        let mut svg = format!(
            "<rect x=\".5\" y=\".5\" width=\"{width}\" height=\"{height}\" rx=\"10\" fill=\"#fcfcfd\" stroke=\"#d0d5dd\"/>\n"
        );
        svg += &self.words(symbols);
        svg += &self.frame();
        svg += &self.numbers();
        svg.extend(self.scene.flight.map(|flight| self.flight(flight)));
        svg + &self.cells(symbols) + &self.waves()
    }

    fn symbol(&self, mark: Mark) -> SvgSymbol {
        let is_large = self.scene.grid().rows().max(self.scene.grid().cols()) > LEGIBLE_SIDE;
        if is_large { SvgSymbol::Tile(mark) } else { SvgSymbol::Mark(mark) }
    }

    fn words(&self, symbols: &Symbols) -> String {
        let (title, caption, scale) =
            (escape(&self.scene.title), escape(&self.scene.caption), self.scale);
        let mut svg = format!(
            r#"<g transform="scale({scale})" fill="{INK}" font-size="13">
<text x="{MARGIN}" y="28" font-size="16" font-weight="bold">{title}</text>
<text x="{MARGIN}" y="48" font-size="14">{caption}</text>
"#
        );
        let y = (self.board_bottom() / scale).round() + 20.0;
        let at_origin = |symbol| symbols.place(symbol, (0.0, 0.0)).trim_end().to_owned();
        let around_bubble =
            |mark| at_origin(self.symbol(mark)) + r##"<circle r="12" fill="#fff"/>"##;
        let marks = self.legend.iter().map(|&mark| (around_bubble(mark), mark.name()));
        let kinds = self
            .kinds
            .iter()
            .map(|&(look, cell)| (at_origin(SvgSymbol::Cell(look, cell)), look.name()));
        let shading =
            format!(r#"<path d="M-15-15h30v30h-30z" fill="{FAINT}" fill-opacity=".25"/>"#);
        let off_screen = self.scene.screen_top().map(|_| (shading, "off screen"));
        for (index, (icon, name)) in marks.chain(kinds).chain(off_screen).enumerate() {
            let (line, column) = (index / self.legend_columns(), index % self.legend_columns());
            let (x, y) =
                (MARGIN + 12.0 + column as f64 * LEGEND_ITEM, y + line as f64 * LEGEND_LINE);
            svg += &format!(
                r##"<g transform="translate({x} {y})"><g transform="scale(.55)">{icon}</g><text x="18" y="5">{name}</text></g>"##
            );
            svg.push('\n');
        }
        let key = |key| {
            format!(
                "<text x=\"{MARGIN}\" y=\"{}\" fill=\"{FAINT}\">{key}</text>\n",
                y + 32.0 + self.legend_overflow()
            )
        };
        svg.extend(self.wave_legend.map(key));
        svg + "</g>\n"
    }

    /// Draws the ceiling, the walls if there is a flight, the shading behind rows above the screen,
    /// and the bottom of the field if a bubble is below it.
    fn frame(&self) -> String {
        let (left, right) = (self.origin().0, self.pixel(Point::new(self.scene.width(), 0.0)).0);
        let (top, bottom, thickness) = (TOP * self.scale, self.board_bottom(), 5.0 * self.scale);
        let line =
            |path: String, style: &str| format!("<path d=\"{path}\" fill=\"none\" {style}/>\n");
        let style =
            format!(r#"stroke="{FAINT}" stroke-width="{thickness}" stroke-linecap="round""#);
        let mut svg = line(format!("M{left} {top}H{right}"), &style);
        if self.scene.flight.is_some() {
            let style = r##"stroke="#d0d5dd" stroke-width="2""##;
            svg.insert_str(
                0,
                &line(format!("M{left} {top}V{bottom}M{right} {top}V{bottom}"), style),
            );
        }
        if let Some(row) = self.scene.screen_top() {
            let height = self.centre(Pos::new(row, 0)).1 - PITCH * 0.44 - top;
            svg += &format!(
                "<rect x=\"{left}\" y=\"{top}\" width=\"{}\" height=\"{height:.1}\" fill=\"{FAINT}\" fill-opacity=\".25\"/>\n",
                right - left
            );
        }
        let last_row = self.scene.grid().rows() - 1;
        if self.scene.is_spare(last_row) {
            let y = self.centre(Pos::new(last_row, 0)).1 - PITCH * 0.45;
            svg += &line(
                format!("M{left} {y}H{right}"),
                r##"stroke="#d92d20" stroke-dasharray="6 4""##,
            );
        }
        svg
    }

    /// Odd and even rows have their columns in different places, so each gets a line of numbers.
    fn numbers(&self) -> String {
        let (grid, scale) = (self.scene.grid(), self.scale);
        let every = if scale > 1.0 { 5 } else { 1 };
        let shown =
            |count: usize| (1..=count).filter(move |number| number % every == 0 || *number == 1);
        let text = |x: f64, y: f64, text: &dyn std::fmt::Display| {
            format!("<text x=\"{x}\" y=\"{y}\">{text}</text>\n")
        };
        let mut svg =
            format!("<g fill=\"{FAINT}\" font-size=\"{}\" text-anchor=\"middle\">\n", 12.0 * scale);
        for (row, name) in ["odd", "even"].into_iter().enumerate().take(grid.rows()) {
            let y = (TOP - 23.0 + 14.0 * row as f64) * scale;
            svg += &text(30.0 * scale, y, &name);
            svg.extend(
                shown(grid.row_len(row))
                    .map(|col| text(self.centre(Pos::new(row, col - 1)).0, y, &col)),
            );
        }
        for row in shown(grid.rows()) {
            svg += &text(30.0 * scale, self.centre(Pos::new(row - 1, 0)).1 + 4.0 * scale, &row);
        }
        svg + "</g>\n"
    }

    fn flight(&self, flight: Flight) -> String {
        let cannon = self.scene.cannon();
        let corners = [cannon].into_iter().chain(flight.bounces()).chain([flight.end()]);
        let points: Vec<String> =
            corners.map(|point| self.pixel(point)).map(|(x, y)| format!("{x},{y}")).collect();
        let (points, (x, y), thickness) = (points.join(" "), self.pixel(cannon), 2.5 * self.scale);
        format!(
            r#"<polyline points="{points}" fill="none" stroke="{INK}" stroke-width="{thickness}" stroke-dasharray="7 6" stroke-linejoin="round"/>
<path d="M{x} {y}m-17 20a17 24 0 0 1 34 0z" fill="{INK}"/>
"#
        )
    }

    fn cells(&self, symbols: &Symbols) -> String {
        let mut svg = String::new();
        for (pos, cell) in self.scene.cells() {
            svg.extend(cell.mark.map(|mark| symbols.place(self.symbol(mark), self.centre(pos))));
        }
        for (pos, cell) in self.scene.cells() {
            let symbol =
                cell.colour.map_or(SvgSymbol::Empty, |colour| SvgSymbol::Cell(cell.look, colour));
            svg += &symbols.place(symbol, self.centre(pos));
        }
        if let Some((x, y)) = self.scene.shot.map(|pos| self.centre(pos)) {
            let (scale, sights) =
                (self.scale, symbols.place(SvgSymbol::Mark(Mark::Shot), (0.0, 0.0)));
            // On a large board the crosshair is larger, and a white ring separates it from dark
            // tiles.
            let ring = if scale > 1.0 {
                r##"<circle r="16" fill="none" stroke="#fff" stroke-width="7"/>"##
            } else {
                ""
            };
            svg += &format!(
                "<g transform=\"translate({x} {y}) scale({scale})\">{ring}{}</g>\n",
                sights.trim_end()
            );
        }
        svg
    }

    /// Draws each cell's wave in a badge: dark for the search from the shot, and light for the
    /// search from the ceiling.
    fn waves(&self) -> String {
        let badges = self.scene.cells().filter_map(|(pos, cell)| {
            let (wave, (x, y)) = (cell.wave?.to_string(), self.centre(pos));
            let (fill, ink) = if cell.mark.is_some() { (INK, "#fff") } else { ("#fff", INK) };
            let width = 8.0 + 6.0 * wave.len() as f64;
            let (left, top) = (x + 20.0 - width, y + 4.0);
            Some(format!(
                "<rect x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"14\" rx=\"7\" fill=\"{fill}\" stroke=\"{INK}\"/><text x=\"{}\" y=\"{}\" fill=\"{ink}\">{wave}</text>\n",
                left + width / 2.0,
                top + 11.0
            ))
        });
        match self.wave_legend {
            Some(_) => format!(
                "<g font-size=\"11\" font-weight=\"bold\" text-anchor=\"middle\">\n{}</g>\n",
                badges.collect::<String>()
            ),
            None => String::new(),
        }
    }
}

//! A pack's ratings on one sheet: its curve, and a thumbnail of each level.

use super::escape;
use super::shapes::shape;
use super::symbols::INK;
use crate::Level;
use crate::picture::{Look, Shape};
use crate::rate::Rating;
use crate::tune::TuneReport;
use crate::wording::counted;

/// All lengths are in pixels.
const WIDTH: f64 = 1200.0;
const MARGIN: f64 = 32.0;
const LINE_HEIGHT: f64 = 20.0;
/// The left edge of the charts, which leaves room for the labels of the vertical axis.
const CHART_LEFT: f64 = MARGIN + 44.0;
const CHART_HEIGHT: f64 = 150.0;
/// The height of a chart with its title and its level numbers.
const CHART_BLOCK: f64 = CHART_HEIGHT + 80.0;

const THUMBNAILS_PER_ROW: usize = 7;
const THUMBNAIL_STEP: f64 = (WIDTH - 2.0 * MARGIN) / THUMBNAILS_PER_ROW as f64;
const THUMBNAIL_WIDTH: f64 = THUMBNAIL_STEP - 18.0;
const MAX_THUMBNAIL_HEIGHT: f64 = 360.0;
const MAX_DIAMETER: f64 = 18.0;

const FAINT: &str = "#667085";
const GRID_LINE: &str = "#e4e7ec";
const ACCENT: &str = "#175cd3";
const AFTER_TUNING: &str = "#dc6803";

/// A level on the sheet.
pub struct RatedLevel {
    /// The level's number in its file.
    pub number: u64,
    /// The level itself.
    pub level: Level,
    /// The level's rating, which has no games if it could not be rated.
    pub rating: Rating,
    /// The level's target and new limit, on a sheet about tuning.
    pub tuned: Option<TuneReport>,
}

impl RatedLevel {
    /// A level on a sheet about tuning. Its rating has no par.
    pub fn tuned(number: u64, level: &Level, report: &TuneReport) -> Self {
        let rating = Rating { tally: report.tally.within(report.limit), ..Rating::unrated(level) };
        Self { number, level: level.clone(), rating, tuned: Some(report.clone()) }
    }
}

/// Draws the sheet as a whole SVG file. The lines of `notes` go under the `title`.
pub fn draw_ratings(title: &str, notes: &str, levels: &[RatedLevel]) -> String {
    let mut y = MARGIN + 14.0;
    let heading = escape(&fit(title, 90));
    let mut body = text(MARGIN, y, r#"font-size="22" font-weight="bold""#, &heading);
    for line in notes.lines() {
        y += LINE_HEIGHT;
        body += &text(MARGIN, y + 4.0, r#"font-size="14""#, &escape(&fit(line, 150)));
    }
    y += 44.0;
    for chart in [win_rate_chart(levels), median_chart(levels)] {
        body += &translated(0.0, y, &chart);
        y += CHART_BLOCK;
    }
    for row in levels.chunks(THUMBNAILS_PER_ROW) {
        let height = row.iter().map(|rated| board_size(&rated.level).1).fold(0.0, f64::max);
        for (column, rated) in row.iter().enumerate() {
            body += &translated(MARGIN + column as f64 * THUMBNAIL_STEP, y, &thumbnail(rated));
        }
        y += height.ceil() + 76.0;
    }
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{y}" viewBox="0 0 {WIDTH} {y}" font-family="Helvetica, Arial, sans-serif" font-size="12" fill="{INK}" role="img">
<title>{heading}</title>
<rect width="{WIDTH}" height="{y}" fill="#fff"/>
{body}</svg>
"##
    )
}

/// The axes of a chart that has a slot for each level, and values from 0 to `top`.
struct Axes<'a> {
    levels: &'a [RatedLevel],
    top: f64,
}

impl Axes<'_> {
    fn slot_width(&self) -> f64 {
        (WIDTH - MARGIN - CHART_LEFT) / self.levels.len() as f64
    }

    fn x(&self, index: usize) -> f64 {
        CHART_LEFT + (index as f64 + 0.5) * self.slot_width()
    }

    fn y(&self, value: f64) -> f64 {
        16.0 + CHART_HEIGHT * (1.0 - value / self.top)
    }

    fn draw(&self, title: &str, unit: &str) -> String {
        let mut svg = text(MARGIN, 0.0, r#"font-size="15" font-weight="bold""#, title);
        let label = |anchor| format!(r#"fill="{FAINT}" text-anchor="{anchor}""#);
        for value in (0..=4).map(|quarter| self.top * f64::from(quarter) / 4.0) {
            let (y, right) = (self.y(value), WIDTH - MARGIN);
            svg += &format!("<path d=\"M{CHART_LEFT} {y:.1}H{right}\" stroke=\"{GRID_LINE}\"/>\n");
            svg += &text(CHART_LEFT - 8.0, y + 4.0, &label("end"), &format!("{value}{unit}"));
        }
        let baseline = self.y(0.0) + 18.0;
        svg += &text(CHART_LEFT - 8.0, baseline, &label("end"), "level");
        let digits = self.levels.iter().map(|rated| rated.number.to_string().len()).max();
        let label_width = 8.0 * digits.unwrap_or(1) as f64 + 6.0;
        let every = (label_width / self.slot_width()).ceil().max(1.0) as usize;
        for (index, rated) in self.levels.iter().enumerate().step_by(every) {
            svg += &text(self.x(index), baseline, &label("middle"), &rated.number.to_string());
        }
        svg
    }

    /// A line through a point for each level. A level with no value leaves a gap.
    fn curve(&self, colour: &str, value: impl Fn(&RatedLevel) -> Option<f64>) -> String {
        let (mut svg, mut line, mut is_joined) = (String::new(), String::new(), false);
        let radius = (self.slot_width() / 4.0).clamp(1.0, 4.0);
        for (index, value) in self.levels.iter().map(value).enumerate() {
            if let Some((x, y)) = value.map(|value| (self.x(index), self.y(value))) {
                svg += &format!(
                    "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius:.1}\" fill=\"{colour}\"/>\n"
                );
                line += &format!("{}{x:.1} {y:.1}", if is_joined { 'L' } else { 'M' });
            }
            is_joined = value.is_some();
        }
        svg + &format!(
            "<path d=\"{line}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"1.5\"/>\n"
        )
    }

    fn bar(&self, index: usize, [low, high]: [f64; 2], opacity: f64) -> String {
        let width = (0.6 * self.slot_width()).min(28.0);
        let (x, y, height) =
            (self.x(index) - width / 2.0, self.y(high), self.y(low) - self.y(high));
        format!(
            "<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.2}\" height=\"{height:.1}\" fill=\"{ACCENT}\" fill-opacity=\"{opacity}\"/>\n"
        )
    }
}

fn win_rate_chart(levels: &[RatedLevel]) -> String {
    let axes = Axes { levels, top: 100.0 };
    let mut svg = axes.draw("Games won, with the 95% confidence interval", "%");
    for (index, RatedLevel { rating, .. }) in levels.iter().enumerate() {
        svg.extend(rating.tally.won_interval().map(|interval| axes.bar(index, interval, 0.2)));
    }
    if levels.iter().any(|rated| rated.tuned.is_some()) {
        svg += &targets_and_new_curve(&axes);
    }
    svg + &axes.curve(ACCENT, |rated| rated.rating.tally.percent_won())
}

fn targets_and_new_curve(axes: &Axes<'_>) -> String {
    let key = format!(
        r#"<tspan fill="{ACCENT}">● with the old limits</tspan><tspan dx="16" fill="{AFTER_TUNING}">● with the new limits</tspan><tspan dx="16">— target</tspan>"#
    );
    let mut svg = text(WIDTH - MARGIN, 0.0, r#"font-size="13" text-anchor="end""#, &key);
    let width = (0.8 * axes.slot_width()).min(40.0);
    for (index, rated) in axes.levels.iter().enumerate() {
        svg.extend(rated.level.tuning.map(|tuning| {
            let (x, y) = (axes.x(index) - width / 2.0, axes.y(tuning.win_rate.percent()));
            format!("<path d=\"M{x:.1} {y:.1}h{width:.1}\" stroke=\"{INK}\" stroke-width=\"2\"/>\n")
        }));
    }
    svg + &axes.curve(AFTER_TUNING, |rated| rated.tuned.as_ref()?.new_won())
}

fn median_chart(levels: &[RatedLevel]) -> String {
    let medians = || levels.iter().map(|rated| rated.rating.tally.median());
    let highest = medians().flatten().max().unwrap_or(1);
    let top = highest.next_multiple_of(if highest > 16 { 20 } else { 4 });
    let axes = Axes { levels, top: top as f64 };
    let bars = medians()
        .enumerate()
        .filter_map(|(index, median)| Some(axes.bar(index, [0.0, median? as f64], 0.8)));
    axes.draw("Median number of shots in the won games", "") + &bars.collect::<String>()
}

/// The diameter of a bubble in a level's thumbnail, and the height of its board.
fn board_size(level: &Level) -> (f64, f64) {
    let geometry = level.rules.geometry;
    let (width, depth) =
        (geometry.width(level.grid()), level.used_rows() as f64 * geometry.row_height() + 0.5);
    let diameter = MAX_DIAMETER.min(THUMBNAIL_WIDTH / width).min(MAX_THUMBNAIL_HEIGHT / depth);
    (diameter, diameter * depth)
}

fn thumbnail(RatedLevel { number, level, rating, tuned }: &RatedLevel) -> String {
    const BOARD_TOP: f64 = 42.0;
    let name =
        level.name.as_ref().map_or(format!("Level {number}"), |name| format!("{number}. {name}"));
    let mut svg = format!("<title>{}</title>\n", escape(&name));
    svg += &text(0.0, 0.0, r#"font-size="13" font-weight="bold""#, &escape(&fit(&name, 20)));
    let shots = |shots: Option<usize>| shots.map_or("-".into(), |shots| shots.to_string());
    let (tally, faint) = (&rating.tally, format!(r#"fill="{FAINT}""#));
    let share = tally.format_share(tally.won());
    let won = match (tally.finished(), level.rules.shot_limit) {
        (0, _) => "not rated".into(),
        (_, None) => format!("{share} won"),
        (_, Some(limit)) => format!("{share} won in {}", counted(limit, "shot")),
    };
    svg += &text(0.0, 17.0, "", &escape(&won));
    let (median, par) = (shots(tally.median()), shots(rating.par.length()));
    let details = match tuned {
        None => format!("median {median}, par {par}"),
        Some(report @ TuneReport { limit, new_limit: Some(new), .. }) if *limit != Some(*new) => {
            format!("new limit {new}: {} won", report.format_won(Some(*new)))
        }
        Some(report) => report.verdict.label().into(),
    };
    svg += &text(0.0, 33.0, &faint, &details);

    let (geometry, grid) = (level.rules.geometry, level.grid());
    let (diameter, height) = board_size(level);
    let width = diameter * geometry.width(grid);
    svg += &format!(
        "<rect y=\"{BOARD_TOP}\" width=\"{width:.1}\" height=\"{height:.1}\" fill=\"#f2f4f7\"/>\n<g stroke=\"#000\" stroke-opacity=\".3\" stroke-width=\".5\">\n"
    );
    let radius = 0.47 * diameter;
    for (pos, colour) in level.iter() {
        let centre = geometry.centre(grid, pos);
        let (x, y) = (centre.x * diameter, BOARD_TOP + (centre.y + 0.55) * diameter);
        let look = Look::of(&level.rules, colour);
        if look.shape != Shape::Bubble {
            // The symbol has a radius of 14, and must not inherit the faint outline of the bubbles.
            const OWN_STROKE: &str = r#"stroke="none" stroke-opacity="1" stroke-width="1""#;
            let (scale, symbol) = (radius / 14.0, shape(look, colour));
            svg += &format!(
                "<g transform=\"translate({x:.1} {y:.1}) scale({scale:.2})\" {OWN_STROKE}>{symbol}</g>\n"
            );
            continue;
        }
        let fill = look.paint().rgb;
        svg += &format!(
            "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius:.1}\" fill=\"#{fill:06x}\"/>\n"
        );
    }
    svg + "</g>\n"
}

/// Shortens `text` to about `columns` letters. A character outside ASCII may be twice as wide.
fn fit(text: &str, columns: usize) -> String {
    let mut used = 0;
    let overflow = text.char_indices().find(|&(_, character)| {
        used += if character.is_ascii() { 1 } else { 2 };
        used > columns
    });
    overflow.map_or(text.into(), |(end, _)| format!("{}…", &text[..end]))
}

/// A text element. `content` is already escaped.
fn text(x: f64, y: f64, attributes: &str, content: &str) -> String {
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" {attributes}>{content}</text>\n")
}

fn translated(x: f64, y: f64, content: &str) -> String {
    format!("<g transform=\"translate({x:.1} {y:.1})\">\n{content}</g>\n")
}

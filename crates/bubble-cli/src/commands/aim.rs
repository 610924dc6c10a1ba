use std::path::PathBuf;

use anyhow::{Result, ensure};
use bubble_core::Geometry;
use bubble_kit::Board;
use bubble_kit::aim::{self, NARROW_WINDOW, Shot};
use bubble_kit::picture::Scene;
use bubble_kit::puzzle::Kind;
use bubble_kit::wording::counted;
use serde::Serialize;

use crate::input;
use crate::options::Selection;
use crate::output::PictureOptions;

/// List every cell that a shot can reach, best first, and draw the best shot
///
/// The best removes most bubbles, and then has the widest window of angles. Angles are in degrees
/// from straight up, negative to the left. The measures are Frozen Bubble's.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  bubble-cli aim levels.txt --case 12 --bubble 3")]
pub struct Args {
    /// A contest file or a Frozen Bubble level file; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    /// Aim only in these cases or levels, counted from 1, as in 2 or 1-5,9
    #[arg(long, value_name = "LIST")]
    case: Option<Selection>,

    /// The shot's colour: a to z, or 0 to 7 in a level [default: the best for each cell]
    #[arg(long, value_name = "COLOUR", value_parser = colour)]
    bubble: Option<u8>,

    /// Try only this shot, from -84 to 84
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true, value_parser = angle)]
    angle: Option<f64>,

    /// Leave out the cells whose window is narrower; a person needs about 1
    #[arg(long, value_name = "DEGREES", default_value = "0", conflicts_with = "angle")]
    #[arg(allow_negative_numbers = true, value_parser = crate::options::window)]
    min_window: f64,

    /// Print an object for each shot
    #[arg(long, conflicts_with_all = ["format", "output"])]
    json: bool,

    #[command(flatten)]
    pictures: PictureOptions,
}

fn colour(text: &str) -> Result<u8, &'static str> {
    match *text.as_bytes() {
        [colour] if Kind::Case.has_colour(colour) || Kind::Level.has_colour(colour) => Ok(colour),
        _ => Err("a colour is one of a to z, or 0 to 7 in a level"),
    }
}

fn angle(text: &str) -> Result<f64, String> {
    let most = Geometry::default().max_angle();
    let degrees = text.parse::<f64>().ok().filter(|degrees| degrees.abs() <= most);
    degrees.ok_or_else(|| format!("an angle is a number from -{most} to {most}"))
}

impl Args {
    pub fn run(self) -> Result<()> {
        let mut gallery = self.pictures.open(&self.file)?;
        input::for_each_puzzle(&self.file, self.case.as_ref(), |number, puzzle| {
            let board = puzzle.board();
            let colours = self.colours(&board, puzzle.kind())?;
            let shots = match self.angle {
                Some(angle) => vec![Shot::at(&board, &colours, angle)?],
                None => aim::rank(&board, &colours, self.min_window)?,
            };
            if self.json {
                let lines = shots
                    .iter()
                    .map(|shot| Ok(serde_json::to_string(&Row::new(number, shot))? + "\n"));
                return crate::output::print(lines.collect::<Result<String>>()?);
            }
            gallery.add(
                &self.scene(puzzle.kind().title(number), &board, shots.first())?,
                &table(&shots),
            )
        })?;
        gallery.finish()
    }

    /// The colours to choose from, spelled as in the file. There is always one.
    fn colours(&self, board: &Board, kind: Kind) -> Result<Vec<u8>> {
        let (first, known) = match kind {
            Kind::Case => (b'a', "a contest file's are a to z"),
            Kind::Level => (b'0', "a level's are 0 to 7"),
        };
        let mut colours: Vec<u8> = board.colours().collect();
        if let Some(bubble) = self.bubble {
            ensure!(
                kind.has_colour(bubble),
                "`{}` is not a colour of this file: {known}",
                char::from(bubble)
            );
            colours.retain(|colour| colour.eq_ignore_ascii_case(&bubble));
        }
        if colours.is_empty() {
            colours.push(self.bubble.unwrap_or(first));
        }
        Ok(colours)
    }

    fn scene(&self, title: String, board: &Board, best: Option<&Shot>) -> Result<Scene> {
        let Some(&Shot { colour, angle, flight, .. }) = best else {
            let mut scene = Scene::new(board);
            scene.title = title;
            scene.caption = format!("no cell has a window of {} degrees", self.min_window);
            return Ok(scene);
        };
        let bounces = counted(flight.bounces().len(), "bounce");
        let title = format!("{title}, colour {} at {angle} degrees, {bounces}", char::from(colour));
        Ok(Scene::of_shot(title, board, flight, colour)?)
    }
}

#[derive(Serialize)]
struct Row {
    case: u64,
    bubble: char,
    cell: [usize; 2],
    angle: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    window: Option<[f64; 2]>,
    bounces: usize,
    popped: usize,
    dropped: usize,
}

impl Row {
    fn new(case: u64, shot: &Shot) -> Self {
        let Shot { colour, angle, flight, popped, dropped, .. } = *shot;
        let (cell, bounces) =
            ([flight.cell().row + 1, flight.cell().col + 1], flight.bounces().len());
        Self {
            case,
            bubble: colour.into(),
            cell,
            angle,
            window: shot.edges(),
            bounces,
            popped,
            dropped,
        }
    }
}

fn table(shots: &[Shot]) -> String {
    let Some(first) = shots.first() else { return String::new() };
    let degrees = |angle: f64| {
        if (angle * 100.0).round() / 100.0 == angle {
            format!("{angle:.2}")
        } else {
            angle.to_string()
        }
    };
    let mut table = String::from("\nrow  col  bubble     angle  bounces  popped  dropped");
    table += if first.window.is_some() { "  window\n" } else { "\n" };
    for shot in shots {
        let Row { cell: [row, col], bubble, angle, window, bounces, popped, dropped, .. } =
            Row::new(0, shot);
        let angle = degrees(angle);
        table += &format!(
            "{row:>3}  {col:>3}  {bubble:>6}  {angle:>8}  {bounces:>7}  {popped:>6}  {dropped:>7}"
        );
        table.extend(window.map(|[from, to]| format!("  {} to {}", degrees(from), degrees(to))));
        if shot.window.is_some_and(|window| window.width() < NARROW_WINDOW) {
            table += &format!("  (narrow: under {NARROW_WINDOW} degree)");
        }
        table.push('\n');
    }
    table
}

use std::num::NonZeroU64;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use bubble_core::{Flight, Geometry, Pos, Window};
use serde::Serialize;

use crate::args::from_one;
use crate::input::{self, Puzzle};
use crate::output;
use crate::picture::{Picture, text};
use crate::report::counted;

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

    /// Aim only in this case or level, counted from 1
    #[arg(long, value_name = "N", value_parser = from_one::<NonZeroU64>)]
    case: Option<NonZeroU64>,

    /// The shot's colour: a to z, or 0 to 7 in a level [default: the best for each cell]
    #[arg(long, value_name = "COLOUR", value_parser = colour)]
    bubble: Option<u8>,

    /// Try only this shot, from -84 to 84
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true, value_parser = angle)]
    angle: Option<f64>,

    /// Print an object for each shot
    #[arg(long)]
    json: bool,
}

fn colour(text: &str) -> Result<u8, &'static str> {
    match *text.as_bytes() {
        [colour @ (b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'7')] if colour != b'E' => Ok(colour),
        _ => Err("a colour is one of a to z, or 0 to 7 in a level"),
    }
}

fn angle(text: &str) -> Result<f64, String> {
    let most = Geometry::default().max_angle();
    let degrees = text.parse::<f64>().ok().filter(|degrees| degrees.abs() <= most);
    degrees.ok_or_else(|| format!("an angle is a number from -{most} to {most}"))
}

#[derive(Serialize)]
struct Shot {
    case: u64,
    bubble: char,
    cell: [usize; 2],
    angle: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    window: Option<[f64; 2]>,
    bounces: usize,
    popped: usize,
    dropped: usize,
    #[serde(skip)]
    flight: Flight,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let (has_colour, mut gap) = (output::stdout_has_colour(), "");
        input::for_each_puzzle(&self.file, self.case, |puzzle| {
            let shots = self.shots(puzzle)?;
            if self.json {
                let lines = shots.iter().map(|shot| Ok(serde_json::to_string(shot)? + "\n"));
                return output::print(lines.collect::<Result<String>>()?);
            }
            let best = shots.first().map(|best| picture(puzzle, best)).transpose()?;
            let drawn = best.map(|best| text::draw(&best, has_colour)).unwrap_or_default();
            output::print(format!(
                "{}{drawn}\n{}",
                std::mem::replace(&mut gap, "\n"),
                table(&shots)
            ))
        })
    }

    fn shots(&self, puzzle: &Puzzle) -> Result<Vec<Shot>> {
        let colours = self.colours(puzzle)?;
        if let Some(angle) = self.angle {
            return Ok(vec![shoot(puzzle, &colours, angle, None)?]);
        }
        let sweep = Geometry::default().sweep(&puzzle.board)?;
        let shots = sweep.iter().map(|(_, window)| {
            let [from, middle, to] = rounded(window);
            shoot(puzzle, &colours, middle, Some([from, to]))
        });
        let mut shots = shots.collect::<Result<Vec<_>>>()?;
        let removed = |shot: &Shot| shot.popped + shot.dropped;
        let width = |shot: &Shot| shot.window.map_or(0.0, |[from, to]| to - from);
        shots.sort_by(|a, b| removed(b).cmp(&removed(a)).then(width(b).total_cmp(&width(a))));
        Ok(shots)
    }

    /// The colours to choose from, spelled as in the file. There is always one.
    fn colours(&self, puzzle: &Puzzle) -> Result<Vec<u8>> {
        let mut colours: Vec<u8> = puzzle.board.colours().collect();
        if let Some(bubble) = self.bubble {
            let known = if puzzle.is_level() {
                "a level's are 0 to 7"
            } else {
                "a contest file's are a to z"
            };
            let is_known = bubble.is_ascii_digit() == puzzle.is_level();
            ensure!(is_known, "`{}` is not a colour of this file: {known}", char::from(bubble));
            colours.retain(|colour| colour.eq_ignore_ascii_case(&bubble));
        }
        if colours.is_empty() {
            colours.push(self.bubble.unwrap_or(if puzzle.is_level() { b'0' } else { b'a' }));
        }
        Ok(colours)
    }
}

fn shoot(puzzle: &Puzzle, colours: &[u8], angle: f64, window: Option<[f64; 2]>) -> Result<Shot> {
    let board = &puzzle.board;
    let flight = Geometry::default().shoot(board, angle)?;
    let cell = flight.cell();
    let touches =
        |colour: &u8| board.grid().neighbours(cell).any(|next| board.get(next) == Some(*colour));
    let (mut bubble, mut best) = (colours[0], None);
    for colour in colours.iter().copied().filter(touches) {
        let outcome = board.preview(cell, colour)?;
        if best.is_none_or(|(popped, dropped)| outcome.total() > popped + dropped) {
            (bubble, best) = (colour, Some((outcome.popped.len(), outcome.dropped.len())));
        }
    }
    let (popped, dropped) = best.unwrap_or_default();
    let (Pos { row, col }, bounces) = (cell, flight.bounces().len());
    let (case, bubble) = (puzzle.number, bubble.into());
    Ok(Shot {
        case,
        bubble,
        cell: [row + 1, col + 1],
        angle,
        window,
        bounces,
        popped,
        dropped,
        flight,
    })
}

/// A window's edges and middle to two decimals, or as many more as keep the middle well inside it.
fn rounded(window: Window) -> [f64; 3] {
    let exact = [window.from, window.middle(), window.to];
    let scale =
        (2..10).map(|decimals| 10f64.powi(decimals)).find(|scale| window.width() * scale >= 4.0);
    // Adding zero turns -0 into 0.
    scale.map_or(exact, |scale| exact.map(|angle| (angle * scale).round() / scale + 0.0))
}

fn picture(puzzle: &Puzzle, shot: &Shot) -> Result<Picture> {
    let (mut board, cell) = (puzzle.board.clone(), shot.flight.cell());
    board.place(cell, shot.bubble as u8)?;
    let bounces = counted(shot.bounces, "bounce");
    let title =
        format!("{}, colour {} at {} degrees, {bounces}", puzzle.title(), shot.bubble, shot.angle);
    let mut picture =
        Picture::of_outcome(&Puzzle { number: puzzle.number, board, shot: Some(cell) })
            .titled(title);
    picture.flight = Some(shot.flight);
    Ok(picture)
}

fn table(shots: &[Shot]) -> String {
    let degrees = |angle: f64| {
        if (angle * 100.0).round() / 100.0 == angle {
            format!("{angle:.2}")
        } else {
            angle.to_string()
        }
    };
    let mut table = String::from("row  col  bubble     angle  bounces  popped  dropped");
    table += if shots.iter().any(|shot| shot.window.is_some()) { "  window\n" } else { "\n" };
    for &Shot { cell: [row, col], bubble, angle, window, bounces, popped, dropped, .. } in shots {
        let angle = degrees(angle);
        let window = window
            .map_or(String::new(), |[from, to]| format!("  {} to {}", degrees(from), degrees(to)));
        table += &format!(
            "{row:>3}  {col:>3}  {bubble:>6}  {angle:>8}  {bounces:>7}  {popped:>6}  {dropped:>7}{window}\n"
        );
    }
    table
}

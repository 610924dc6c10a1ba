use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use bubble_core::{Deal, Game};
use bubble_kit::Board;
use bubble_kit::aim::{self, NARROW_WINDOW, ShotOutcome};
use bubble_kit::level::colour;
use bubble_kit::picture::Scene;
use bubble_kit::read::Format;
use bubble_kit::validate::Flaw;
use bubble_kit::wording::counted;
use serde::Serialize;

use crate::input::{self, Entry};
use crate::options::{self, RuleFlags, Selection};
use crate::output::PictureOptions;

/// List every cell that a shot can reach, best first, and draw the best shot
///
/// The best shot comes nearest to the level's goal, if it has one, then removes the most bubbles,
/// then triggers the most specials, and then has the widest window: the range of angles that land in its cell. Angles are in degrees
/// from straight up, negative to the left. Shots fly in Frozen Bubble's geometry, but
/// continuously; that game moves them in steps, so near a window's edge it may choose another cell.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  bubble-cli aim levels.txt --case 12 --bubble 3")]
pub struct Args {
    /// A contest file, a pack, a board file or a Frozen Bubble file; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    /// Aim only in these cases or levels, counted from 1, as in 2 or 1-5,9
    #[arg(long, value_name = "LIST")]
    case: Option<Selection>,

    /// The shot's colour or special, spelled as on the board [default: the best colour for each cell]
    #[arg(long, value_name = "COLOUR", value_parser = options::colour)]
    bubble: Option<u8>,

    /// Try only this shot, which must be within the level's --max-angle
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true, value_parser = angle)]
    angle: Option<f64>,

    /// Leave out the cells whose window is narrower than this; a person needs about 1
    #[arg(long, value_name = "DEGREES", default_value = "0", conflicts_with = "angle")]
    #[arg(allow_negative_numbers = true, value_parser = options::window)]
    min_window: f64,

    /// The game's seed, which decides the colours of random cells
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// Print a line of JSON for each shot
    #[arg(long, conflicts_with_all = ["format", "output"])]
    json: bool,

    #[command(flatten)]
    pictures: PictureOptions,

    #[command(flatten)]
    rules: RuleFlags,
}

fn angle(text: &str) -> Result<f64, &'static str> {
    let degrees = text.parse::<f64>().ok().filter(|degrees| degrees.abs() < 90.0);
    degrees.ok_or(
        "an angle is a number, from -84 to 84 unless --max-angle or the level says otherwise",
    )
}

impl Args {
    pub fn run(self) -> Result<()> {
        let mut gallery = self.pictures.open(&self.file)?;
        input::for_each_level(&self.file, self.case.as_ref(), &self.rules, |entry| {
            let game = Game::new(entry.level.board(), entry.level.rules, self.seed);
            let (board, rules) = (game.board(), game.rules());
            // A game colours every random cell unless its palette is empty.
            if board.colours().any(|colour| rules.random.contains(colour)) {
                bail!("{}: {}; {}", entry.title(), Flaw::NoPalette, Flaw::NoPalette.help());
            }
            let colours = self.colours(&entry, board)?;
            let max_angle = rules.geometry.max_angle();
            let shots = match self.angle {
                Some(angle) if angle.abs() > max_angle => bail!(
                    "{}: an angle is a number from -{max_angle} to {max_angle}; --max-angle changes that",
                    entry.title()
                ),
                Some(angle) => vec![ShotOutcome::at(board, rules, &colours, angle)?],
                None => aim::rank(board, rules, &colours, self.min_window)?,
            };
            if self.json {
                let line =
                    |shot| Ok(serde_json::to_string(&ShotRecord::new(entry.number, shot))? + "\n");
                return crate::output::print(shots.iter().map(line).collect::<Result<String>>()?);
            }
            let table = table(&shots, game.screen_rows().start);
            gallery.add(&self.scene(&entry, board, shots.first())?, &table)
        })?;
        gallery.finish()
    }

    /// The colours to choose from, spelled as in the file. There is always one, and none is a stone.
    fn colours(&self, entry: &Entry, board: &Board) -> Result<Vec<u8>> {
        let rules = &entry.level.rules;
        let Some(bubble) = self.bubble else {
            let mut colours: Vec<u8> = match rules.deal {
                Deal::Palette => rules.palette_for(&entry.level.board()).iter().collect(),
                _ => rules.colours_on(board).iter().collect(),
            };
            if colours.is_empty() {
                let first = if entry.format == Format::FrozenBubble { b'0' } else { b'a' };
                colours.extend((first..=u8::MAX).chain(0..first).find(|&c| rules.is_ordinary(c)));
            }
            ensure!(!colours.is_empty(), "{}: every colour is a stone", entry.title());
            return Ok(colours);
        };
        let spelled = colour::spell(bubble);
        let bubble = match entry.format {
            Format::Contest if !bubble.is_ascii_alphabetic() || bubble == b'E' => {
                bail!("`{spelled}` is not a colour of this file: a contest file's are a to z")
            }
            Format::FrozenBubble if !matches!(bubble, b'0'..=b'7') => {
                bail!("`{spelled}` is not a colour of this file: a level's are 0 to 7")
            }
            // A contest file may spell its colours in capitals.
            Format::Contest => {
                let mut used = entry.level.iter().map(|(_, colour)| colour);
                used.find(|colour| colour.eq_ignore_ascii_case(&bubble)).unwrap_or(bubble)
            }
            _ => bubble,
        };
        ensure!(
            !rules.is_stone(bubble),
            "`{spelled}` is a stone in {} {}, and a stone is never shot",
            entry.kind().noun(),
            entry.number
        );
        ensure!(!rules.random.contains(bubble), "`{spelled}` marks random cells, and is no colour");
        Ok(vec![bubble])
    }

    fn scene(&self, entry: &Entry, board: &Board, best: Option<&ShotOutcome>) -> Result<Scene> {
        let (mut title, rules) = (entry.title(), &entry.level.rules);
        if !rules.random.is_empty() {
            title += &format!(", seed {}", self.seed);
        }
        let Some(&ShotOutcome { colour, angle, flight, .. }) = best else {
            let mut scene = Scene::new(board, rules);
            scene.title = title;
            scene.caption = format!("no cell has a window of {} degrees", self.min_window);
            return Ok(scene);
        };
        let (spelled, bounces) = (colour::spell(colour), counted(flight.bounces().len(), "bounce"));
        let noun = if rules.specials.contains(colour) { "special" } else { "colour" };
        let title = format!("{title}, {noun} {spelled} at {angle} degrees, {bounces}");
        Ok(Scene::of_shot(title, board, rules, flight, colour)?)
    }
}

/// A shot as it is printed. Its cell counts from 1.
#[derive(Serialize)]
struct ShotRecord {
    case: u64,
    bubble: String,
    cell: [usize; 2],
    angle: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    window: Option<[f64; 2]>,
    bounces: usize,
    popped: usize,
    dropped: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    triggered: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal_left: Option<usize>,
}

impl ShotRecord {
    fn new(case: u64, shot: &ShotOutcome) -> Self {
        let ShotOutcome { colour, angle, flight, popped, dropped, triggered, goal_left, .. } =
            *shot;
        let (cell, bounces) =
            ([flight.cell().row + 1, flight.cell().col + 1], flight.bounces().len());
        Self {
            case,
            bubble: colour::spell(colour),
            cell,
            angle,
            window: shot.edges(),
            bounces,
            popped,
            dropped,
            triggered,
            goal_left,
        }
    }
}

fn table(shots: &[ShotOutcome], first_row_on_screen: usize) -> String {
    let Some(first) = shots.first() else { return String::new() };
    let degrees = |angle: f64| {
        if (angle * 100.0).round() / 100.0 == angle {
            format!("{angle:.2}")
        } else {
            angle.to_string()
        }
    };
    let mut table = String::from("\nrow  col  bubble     angle  bounces  popped  dropped");
    table.extend(first.triggered.map(|_| "  triggered"));
    table.extend(first.goal_left.map(|_| "  goal left"));
    table += if first.window.is_some() { "  window\n" } else { "\n" };
    for shot in shots {
        let ShotRecord {
            cell: [row, col], bubble, angle, window, bounces, popped, dropped, ..
        } = ShotRecord::new(0, shot);
        let angle = degrees(angle);
        table += &format!(
            "{row:>3}  {col:>3}  {bubble:>6}  {angle:>8}  {bounces:>7}  {popped:>6}  {dropped:>7}"
        );
        table.extend(shot.triggered.map(|count| format!("  {count:>9}")));
        table.extend(shot.goal_left.map(|left| format!("  {left:>9}")));
        table.extend(window.map(|[from, to]| format!("  {} to {}", degrees(from), degrees(to))));
        if shot.window.is_some_and(|window| window.width() < NARROW_WINDOW) {
            table += &format!("  (narrow: under {NARROW_WINDOW} degree)");
        }
        if shot.flight.cell().row < first_row_on_screen {
            table += "  (above the screen)";
        }
        table.push('\n');
    }
    table
}

//! A game and its turns as the page draws them, in the game's own screen points.

use bubble_core::{Flight, Point, Pos, Status};
use serde::Serialize;
use tsify::Tsify;

use super::LevelGame;

/// A point, in diameters.
#[derive(Serialize, Tsify)]
pub struct Place {
    x: f64,
    y: f64,
}

impl From<Point> for Place {
    fn from(Point { x, y }: Point) -> Self {
        Self { x, y }
    }
}

/// A bubble on the screen.
#[derive(Serialize, Tsify)]
pub struct Bubble {
    x: f64,
    y: f64,
    row: usize,
    col: usize,
    colour: u8,
}

impl Bubble {
    fn new(Point { x, y }: Point, Pos { row, col }: Pos, colour: u8) -> Self {
        Self { x, y, row, col, colour }
    }
}

impl From<bubble_core::Bubble> for Bubble {
    fn from(bubble: bubble_core::Bubble) -> Self {
        Self::new(bubble.centre, bubble.pos, bubble.colour)
    }
}

/// A game between two shots.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Field {
    width: f64,
    /// The height of the ceiling's underside.
    ceiling: f64,
    /// The bottom of the last row that a bubble may stay in.
    line: f64,
    cannon: Place,
    max_angle: f64,
    bubbles: Vec<Bubble>,
    loaded: Option<u8>,
    next: Option<u8>,
    shots: u32,
    until_ceiling: u32,
    ceiling_every: u32,
    #[tsify(type = r#""playing" | "won" | "lost""#)]
    status: &'static str,
}

impl Field {
    pub fn of(game: &LevelGame) -> Self {
        let (grid, rules) = (game.board().grid(), game.rules());
        Self {
            width: rules.geometry.width(grid),
            ceiling: game.centre(Pos::new(0, 0)).y - 0.5,
            line: game.centre(Pos::new(grid.rows() - 1, 0)).y + 0.5,
            cannon: game.cannon().into(),
            max_angle: rules.geometry.max_angle(),
            bubbles: game.bubbles().map(Bubble::from).collect(),
            loaded: game.loaded(),
            next: game.next(),
            shots: game.shots(),
            until_ceiling: game.shots_until_pressure().unwrap_or(0),
            ceiling_every: rules.pressure_every,
            status: match game.status() {
                Status::Playing => "playing",
                Status::Won => "won",
                Status::Lost => "lost",
            },
        }
    }
}

/// The way of a shot.
#[derive(Serialize, Tsify)]
pub struct Trajectory {
    /// The cannon, each bounce, and the point of contact.
    corners: Vec<Place>,
    length: f64,
    landing: Bubble,
}

impl Trajectory {
    pub fn of(game: &LevelGame, flight: Flight) -> Self {
        let corners = [game.cannon()].into_iter().chain(flight.bounces()).chain([flight.end()]);
        let (cell, colour) = (flight.cell(), game.loaded().unwrap_or(0));
        Self {
            corners: corners.map(Place::from).collect(),
            length: flight.length(),
            landing: Bubble::new(game.centre(cell), cell, colour),
        }
    }
}

/// What one shot did.
#[derive(Serialize, Tsify)]
pub struct Turn {
    path: Trajectory,
    /// Each with its wave.
    popped: Vec<(Bubble, usize)>,
    dropped: Vec<Bubble>,
}

impl Turn {
    pub fn of(before: &LevelGame, turn: &bubble_core::Turn<12, 8>) -> Self {
        Self {
            path: Trajectory::of(before, turn.flight()),
            popped: turn.popped().map(|(bubble, wave)| (bubble.into(), wave)).collect(),
            dropped: turn.dropped().map(Bubble::from).collect(),
        }
    }
}

//! A game and its turns as the page draws them, in the game's own screen points.

use bubble_core::text::MAX_SIDE;
use bubble_core::{Flight, Point, Pos, Pressure, Status};
use serde::Serialize;
use tsify::Tsify;

use super::LevelGame;
use crate::picture::Look;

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
    look: Look,
}

impl Bubble {
    /// The bubble at a cell, or one that would be there.
    fn new(game: &LevelGame, pos: Pos, colour: u8) -> Self {
        let Point { x, y } = game.centre(pos);
        let look = if game.rules().is_stone(colour) { Look::Stone } else { Look::Plain };
        Self { x, y, row: pos.row, col: pos.col, colour, look }
    }
}

/// What brings the bubbles nearer, and when.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Countdown {
    is_new_row: bool,
    misses_only: bool,
    every: u32,
    left: u32,
}

/// A game between two shots.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct GameSnapshot {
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
    shots_left: Option<u32>,
    pressure: Option<Countdown>,
    min_group: usize,
    may_swap: bool,
    #[tsify(type = r#""playing" | "won" | "overflowed" | "outOfShots""#)]
    status: &'static str,
}

impl GameSnapshot {
    pub fn of(game: &LevelGame) -> Self {
        let grid = game.board().grid();
        let rules = game.rules();
        Self {
            width: rules.geometry.width(grid),
            ceiling: game.centre(Pos::new(0, 0)).y - 0.5,
            line: game.centre(Pos::new(grid.rows() - 1, 0)).y + 0.5,
            cannon: game.cannon().into(),
            max_angle: rules.geometry.max_angle(),
            bubbles: game
                .board()
                .iter()
                .map(|(pos, colour)| Bubble::new(game, pos, colour))
                .collect(),
            loaded: game.loaded(),
            next: game.next(),
            shots: game.shots(),
            shots_left: game.shots_left(),
            pressure: game.shots_until_pressure().map(|left| Countdown {
                is_new_row: rules.pressure == Pressure::NewRow,
                misses_only: rules.misses_only,
                every: rules.pressure_every,
                left,
            }),
            min_group: rules.min_group,
            may_swap: rules.may_swap,
            status: match game.status() {
                Status::Playing => "playing",
                Status::Won => "won",
                Status::Lost if game.shots_left() == Some(0) && !game.board().has_overflowed() => {
                    "outOfShots"
                }
                Status::Lost => "overflowed",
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
        Self {
            corners: corners.map(Place::from).collect(),
            length: flight.length(),
            landing: Bubble::new(game, flight.cell(), game.loaded().unwrap_or(0)),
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
    /// How far the pressure then moved the bubbles down.
    descent: f64,
}

impl Turn {
    pub fn of(before: &LevelGame, turn: &bubble_core::Turn<MAX_SIDE, MAX_SIDE>) -> Self {
        let shown = |bubble: bubble_core::Bubble| Bubble::new(before, bubble.pos, bubble.colour);
        Self {
            path: Trajectory::of(before, turn.flight()),
            popped: turn.popped().map(|(bubble, wave)| (shown(bubble), wave)).collect(),
            dropped: turn.dropped().map(shown).collect(),
            descent: turn.pressure().map_or(0.0, |_| before.rules().geometry.row_height()),
        }
    }
}

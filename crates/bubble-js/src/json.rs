//! The JSON that JavaScript receives. `js/types.ts` documents each field.

use bubble_core::text::MAX_SIDE;
use bubble_core::{Flight, Loss, Point, Pos, Pressure, Role, Status, Turn};
use bubble_kit::level::colour::spell;
use bubble_kit::level::rules::RULES;
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::Game;

/// A bubble's centre is half a diameter from its edge.
const RADIUS: f64 = 0.5;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Bubble {
    row: usize,
    col: usize,
    x: f64,
    y: f64,
    colour: String,
    is_stone: bool,
    is_special: bool,
    is_target: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    hides: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wave: Option<usize>,
}

impl Bubble {
    pub fn new(game: &Game, pos: Pos, colour: u8) -> Self {
        let (Pos { row, col }, Point { x, y }) = (pos, game.centre(pos));
        let rules = game.rules();
        Self {
            row,
            col,
            x,
            y,
            colour: spell(colour),
            is_stone: rules.is_stone(colour),
            is_special: matches!(rules.role(colour), Role::Special(_)),
            is_target: rules.is_target(colour),
            hides: rules.hidden_colour(colour).map(spell),
            wave: None,
        }
    }
}

pub fn state(game: &Game) -> Value {
    let rules = game.rules();
    let by_key: Map<_, _> = RULES.iter().map(|rule| (rule.key.into(), rule.get(rules))).collect();
    json!({
        "status": status(game.status()),
        "loss": game.loss().map(loss),
        "loaded": game.loaded().map(spell),
        "next": game.next().map(spell),
        "shots": game.shots(),
        "shotsLeft": game.shots_left(),
        "pressure": game.shots_until_pressure().map(|left| json!({
            "kind": pressure(rules.pressure),
            "missesOnly": rules.misses_only,
            "every": rules.pressure_every,
            "left": left,
        })),
        "goals": goals(game),
        "field": field(game),
        "rules": by_key,
    })
}

fn goals(game: &Game) -> Vec<Value> {
    let (rules, left) = (game.rules(), game.remaining());
    let colours: Vec<_> = rules.goal_collect.iter().map(spell).collect();
    let goals = [
        (!rules.has_goal()).then(|| json!({ "kind": "clear", "left": left.to_clear })),
        (rules.goal_top_row > 0).then(
            || json!({ "kind": "topRow", "cells": rules.goal_top_row, "left": left.to_open }),
        ),
        (!colours.is_empty())
            .then(|| json!({ "kind": "collect", "colours": colours, "left": left.to_collect })),
    ];
    goals.into_iter().flatten().collect()
}

fn field(game: &Game) -> Value {
    let (geometry, rows) = (game.rules().geometry, game.screen_rows());
    json!({
        "width": geometry.width(game.board().grid()),
        "ceiling": game.centre(Pos::new(0, 0)).y - RADIUS,
        "line": game.centre(Pos::new(rows.end - 1, 0)).y + RADIUS,
        "cannon": point(game.cannon()),
        "maxAngle": geometry.max_angle(),
        "rowsAbove": rows.start,
        "rowsBelow": game.board().grid().rows() - rows.end,
    })
}

pub fn flight(game: &Game, flight: Flight, colour: u8) -> Value {
    let points = [game.cannon()].into_iter().chain(flight.bounces()).chain([flight.end()]);
    json!({
        "points": points.map(point).collect::<Value>(),
        "length": flight.length(),
        "landing": Bubble::new(game, flight.cell(), colour),
    })
}

/// `before` is the game as it was when the shot was fired.
pub fn turn(before: &Game, turn: &Turn<MAX_SIDE, MAX_SIDE>) -> Value {
    let bubble = |bubble: bubble_core::Bubble| Bubble::new(before, bubble.pos, bubble.colour);
    let popped = turn.popped().map(|(popped, wave)| Bubble { wave: Some(wave), ..bubble(popped) });
    let cell = |pos: Pos| {
        let Point { x, y } = before.centre(pos);
        json!({ "row": pos.row, "col": pos.col, "x": x, "y": y })
    };
    let triggered = turn.triggered().map(|special| {
        let mut value = json!(Bubble { wave: Some(special.wave), ..bubble(special.bubble) });
        value["becomes"] =
            json!(special.becomes.map(|colour| Bubble::new(before, special.bubble.pos, colour)));
        value["blast"] = special.blast.into_iter().map(cell).collect();
        value
    });
    let rows_moved = turn.scrolled() + isize::from(turn.pressure().is_some());
    json!({
        "flight": flight(before, turn.flight(), turn.landed().colour),
        "popped": popped.collect::<Vec<_>>(),
        "triggered": triggered.collect::<Value>(),
        "dropped": turn.dropped().map(bubble).collect::<Vec<_>>(),
        "shift": rows_moved as f64 * before.rules().geometry.row_height(),
        "status": status(turn.status()),
    })
}

fn point(Point { x, y }: Point) -> Value {
    json!({ "x": x, "y": y })
}

fn status(status: Status) -> &'static str {
    match status {
        Status::Playing => "playing",
        Status::Won => "won",
        Status::Lost => "lost",
    }
}

fn loss(loss: Loss) -> &'static str {
    match loss {
        Loss::OutOfShots => "outOfShots",
        Loss::NothingToDeal => "nothingToDeal",
        _ => "overflowed",
    }
}

fn pressure(pressure: Pressure) -> &'static str {
    if pressure == Pressure::NewRow { "newRow" } else { "ceiling" }
}

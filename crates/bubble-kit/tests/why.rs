//! The diagnosis of a hard level.

use bubble_core::Pos;
use bubble_kit::Level;
use bubble_kit::rate::{Bot, Searcher, Settings};
use bubble_kit::validate::flaws;
use bubble_kit::why::{Diagnoser, Diagnosis};

fn casual() -> Settings {
    Settings { bot: Bot::Casual, ..Settings::default() }
}

fn diagnose(json: &str) -> (Level, Diagnosis) {
    let level: Level = serde_json::from_str(json).unwrap();
    let (mut diagnoser, mut searcher) = (Diagnoser::new(&level, casual()), Searcher::new(casual()));
    loop {
        let before = diagnoser.progress();
        if let Some(diagnosis) = diagnoser.step(&mut searcher).unwrap() {
            return (level, diagnosis);
        }
        assert!((before..=1.0).contains(&diagnoser.progress()));
    }
}

#[test]
fn a_lone_bubble_is_blamed_and_the_change_holds_on_other_games() {
    let (level, found) =
        diagnose(r#"{"rules": {"shot_limit": 3}, "board": ["8x6 equal", "r r r g g y"]}"#);
    let lone = Pos::new(0, 5);
    assert_eq!(found.losses.out_of_shots, found.tally.games - found.tally.won());
    assert!(found.often_left().contains(&lone));
    assert_eq!(found.changes[0].cell, lone);
    assert!(found.changes.is_sorted_by(|a, b| a.won >= b.won && a.cell != b.cell));
    for change in &found.changes {
        let mut changed = level.clone();
        changed.set(change.cell, change.to).unwrap();
        assert_eq!(flaws(&changed), []);
        let other = Searcher::new(Settings { seed: 9, ..casual() }).tally(&changed, 0..400);
        assert!((other.unwrap().percent_won().unwrap() - change.won).abs() < 10.0, "{change:?}");
    }
}

#[test]
fn a_level_that_is_always_won_needs_no_change() {
    let (_, found) = diagnose(r#"{"board": ["8x3 equal", "r r r"]}"#);
    assert_eq!(found.summary(), ["In 480 games, the casual bot won 100%."]);
    assert!(found.changes.is_empty() && found.scene(String::new()).is_none());
}

#[test]
fn a_bubble_is_followed_as_new_rows_push_it_down() {
    // No group can grow large enough to pop, so each bubble is left in every game.
    let (level, found) = diagnose(
        r#"{"rules": {"min_group": 99, "pressure": "new_row", "pressure_every": 1},
            "board": ["4x3 equal", "r . g"]}"#,
    );
    assert_eq!(found.losses.overflowed, found.tally.games);
    assert!(level.iter().map(|(pos, _)| (pos, 480)).eq(found.times_left));
}

#[test]
fn a_sealed_level_is_opened() {
    let (_, found) =
        diagnose(r##"{"rules": {"stones": "#"}, "board": ["8x3 alternating", "r r #", " # #"]}"##);
    assert_eq!((found.losses.gave_up, found.tally.won()), (480, 0));
    assert!(found.changes[0].won > 90.0, "{:?}", found.changes);
}

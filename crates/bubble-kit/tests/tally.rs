//! The figures that are computed from a bot's games.

use bubble_core::{Board, Pos};
use bubble_kit::Level;
use bubble_kit::rate::{AimedShot, Ending, Par, Playthrough, Rating, Tally};

const LEVEL: &str = "r r g g b b y y\n g g b b y y r\nb o o p p o o g\n . y . r . b .";

fn tally_of(number: u32, shots: usize, ending: Ending) -> Tally {
    let shot = AimedShot { colour: 0, angle: 0.0, cell: Pos::default(), swaps: false };
    Tally::of(number, &Playthrough { seed: 0, shots: vec![shot; shots], ending, nodes: 5 })
}

#[test]
fn the_median_is_of_won_games_and_the_limit_of_all() {
    let others = tally_of(50, 1, Ending::Lost).merged(tally_of(51, 1, Ending::OutOfBudget));
    assert_eq!((others.median(), others.good(), others.typical()), (None, None, None));

    // Two games each of 1 to 20 shots, and then one more.
    let wins = (0..40).rev().map(|i| tally_of(i, i as usize / 2 + 1, Ending::Won));
    let all = wins.fold(others, Tally::merged);
    assert_eq!((all.games, all.won(), all.unfinished, all.nodes), (42, 40, 1, 210));
    assert_eq!((all.median(), all.good(), all.typical()), (Some(10), Some(1), Some(18)));
    assert_eq!([50.0, 97.0, 98.0].map(|percent| all.limit(percent)), [Some(11), Some(20), None]);
    assert!(all.wins().eq((1..=20).map(|shots| (shots, 2))));
    let all = all.merged(tally_of(52, 99, Ending::Won));
    assert_eq!((all.median(), all.good()), (Some(11), Some(2)));
}

/// A tally of `won` games of `shots` shots each, and `lost` lost games.
fn tally_with(won: u32, shots: usize, lost: u32) -> Tally {
    let ending = |number| if number < won { Ending::Won } else { Ending::Lost };
    let games = (0..won + lost).map(|number| tally_of(number, shots, ending(number)));
    games.fold(Tally::default(), Tally::merged)
}

#[test]
fn levels_sort_by_attempts_per_win_then_by_median_then_by_par() {
    let shot = AimedShot { colour: 0, angle: 0.0, cell: Pos::default(), swaps: false };
    let level = Level::from_board(&LEVEL.parse::<Board<12, 8>>().unwrap()).unwrap();
    let difficulty = |(won, median, par): (u32, usize, Option<usize>)| {
        let par = par.map_or(Par::NotFound, |shots| Par::Found(vec![shot; shots]));
        let tally = tally_with(won, median, 100 - won);
        Rating { tally, par, ..Rating::unrated(&level) }.difficulty()
    };
    let rising = [
        (96, 5, Some(4)),
        (100, 6, Some(2)),
        (100, 6, Some(3)),
        (100, 6, None),
        (100, 900, Some(1)),
        (95, 2, Some(1)),
        (36, 2, Some(1)),
        (2, 1, Some(1)),
        (0, 0, Some(1)),
        (0, 0, None),
    ];
    assert!(rising.map(difficulty).is_sorted_by(|a, b| a < b && *b < 1 << 53));
}

#[test]
fn the_interval_is_wilsons() {
    let interval = |won, lost| tally_with(won, 1, lost).won_interval();
    assert_eq!(interval(70, 30), Some([60.41, 78.11]));
    assert_eq!(interval(0, 100), Some([0.0, 3.7]));
    assert_eq!(interval(20, 0), Some([83.89, 100.0]));
    assert_eq!(interval(0, 0), None);
}

#[test]
fn an_unfinished_game_is_not_a_loss() {
    let finished = tally_with(3, 5, 1);
    let all = finished.clone().merged(tally_of(4, 9, Ending::OutOfBudget));
    assert_eq!((all.percent_won(), all.attempts_per_win()), (Some(75.0), Some(1.3)));
    assert_eq!((all.limit(75.0), all.won_interval()), (Some(5), finished.won_interval()));
}

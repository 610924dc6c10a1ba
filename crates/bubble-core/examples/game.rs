//! A bot plays a whole game: `cargo run -p bubble-core --example game -- [SEED]`.

use std::cmp::Reverse;
use std::error::Error;

use bubble_core::{Game, Rules, Status};

const LEVEL: &str = "r r g g b b y y
                      g g b b y y r
                     b o o p p o o g
                      . y . r . b .";

fn main() -> Result<(), Box<dyn Error>> {
    let seed = std::env::args().nth(1).map_or(Ok(1), |seed| seed.parse())?;
    println!("{:?}", play(seed)?);
    Ok(())
}

fn play(seed: u64) -> Result<Status, Box<dyn Error>> {
    let mut game = Game::<12, 8>::new(LEVEL.parse()?, Rules::default(), seed);
    while let Some(colour) = game.loaded() {
        let board = game.board();
        // Remove most; failing that, make a pair; failing that, stay high.
        let reachable = game.sweep()?;
        let best = reachable.iter().max_by_key(|&(cell, _)| {
            let removed = game.preview(cell, colour).map_or(0, |outcome| outcome.total());
            let pairs = board.grid().neighbours(cell).any(|next| board.get(next) == Some(colour));
            (removed, pairs, Reverse(cell.row))
        });
        let turn = game.fire(best.map_or(0.0, |(_, window)| window.middle()))?;
        let (popped, dropped) = (turn.popped().count(), turn.dropped().count());
        println!("shot {}: {popped} popped, {dropped} dropped\n{}\n", game.shots(), game.board());
    }
    Ok(game.status())
}

#[test]
fn the_bot_clears_the_level() {
    assert_eq!(play(1).unwrap(), Status::Won);
}

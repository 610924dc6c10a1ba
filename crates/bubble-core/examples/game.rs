//! A bot plays a whole game: `cargo run -p bubble-core --example game -- [SEED]`.

use bubble_core::{Board, Error, Geometry, Layout, Pos};

type Field = Board<12, 8>;

const COLOURS: &[u8] = b"rgbypo";
const STARTING_ROWS: usize = 5;
const SHOTS_PER_NEW_ROW: u32 = 5;

#[derive(Debug, PartialEq)]
enum Ending {
    Won,
    Lost,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let seed = std::env::args().nth(1).map_or(Ok(1), |seed| seed.parse())?;
    println!("{:?}", play(seed)?);
    Ok(())
}

fn play(seed: u64) -> Result<Ending, Error> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let geometry = Geometry::default();
    let mut board = Field::new(Layout::Alternating);
    for _ in 0..STARTING_ROWS {
        board.push_row(|_| rng.choice(COLOURS).copied())?;
    }
    draw(&board);

    let mut shots = 0;
    while !board.has_overflowed() {
        // Only colours that are still on the board are dealt.
        let colours: Vec<u8> = board.colours().collect();
        let Some(&colour) = rng.choice(&colours) else { return Ok(Ending::Won) };

        let angle = aim(&board, &geometry, colour)?;
        let flight = geometry.shoot(&board, angle)?;
        board.place(flight.cell(), colour)?;
        let outcome = board.outcome(flight.cell());
        board.apply(&outcome);

        shots += 1;
        println!(
            "shot {shots}: {} at {angle:.1}°, {} bounces, {} popped, {} dropped",
            char::from(colour),
            flight.bounces().len(),
            outcome.popped.len(),
            outcome.dropped.len(),
        );
        if shots % SHOTS_PER_NEW_ROW == 0 && !board.is_empty() && !board.has_overflowed() {
            board.push_row(|_| rng.choice(&colours).copied())?;
            draw(&board);
        }
    }
    draw(&board);
    Ok(Ending::Lost)
}

/// The angle that removes most; failing that, one that makes a pair; failing that, the highest.
fn aim(board: &Field, geometry: &Geometry, colour: u8) -> Result<f64, Error> {
    let mut best = (None, 0.0);
    for (cell, window) in geometry.sweep(board)?.iter() {
        let removed = board.preview(cell, colour)?.total();
        let pairs = board.grid().neighbours(cell).any(|next| board.get(next) == Some(colour));
        let score = Some((removed, pairs, std::cmp::Reverse(cell.row)));
        if score > best.0 {
            best = (score, window.middle());
        }
    }
    Ok(best.1)
}

fn draw(board: &Field) {
    let grid = board.grid();
    for row in 0..=board.lowest_row().unwrap_or(0) {
        print!("{}", if grid.is_indented(row) { " " } else { "" });
        for col in 0..grid.row_len(row) {
            print!(" {}", board.get(Pos::new(row, col)).map_or('.', char::from));
        }
        println!();
    }
}

#[test]
fn some_games_are_won_and_some_lost() {
    let endings: Vec<Ending> = (1..=8).map(|seed| play(seed).unwrap()).collect();
    assert!(endings.contains(&Ending::Won) && endings.contains(&Ending::Lost), "{endings:?}");
}

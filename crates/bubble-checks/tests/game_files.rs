//! The round trip under random game files. The fuzz target `import` checks it too.

use arbitrary::Unstructured;
use bubble_checks::game_files::check_round_trip;

#[test]
fn levels_that_are_written_under_any_game_file_are_read_back() {
    for seed in 0..600 {
        let mut bytes = [0; 40];
        fastrand::Rng::with_seed(seed).fill(&mut bytes);
        check_round_trip(&Unstructured::new(&bytes).arbitrary().unwrap());
    }
}

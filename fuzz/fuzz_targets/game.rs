//! Whole games keep step with the oracle.

#![no_main]

use bubble_checks::game::{self, Game};

libfuzzer_sys::fuzz_target!(|game: Game| {
    game::check(&game);
});

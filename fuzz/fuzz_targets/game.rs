//! Whole games keep step with the oracle.

#![no_main]

use bubble_checks::moves::{self, Moves};

libfuzzer_sys::fuzz_target!(|moves: Moves| {
    moves::check(&moves);
});

//! Whole games and a board's single moves keep step with the oracle, and any save is refused or sound.

#![no_main]

use arbitrary::{Result, Unstructured};
use bubble_checks::{game, moves, saves};

fn check(mut input: Unstructured<'_>) -> Result<()> {
    match input.int_in_range(0..=3)? {
        0 | 1 => _ = game::check(&input.arbitrary()?),
        2 => _ = moves::check(&input.arbitrary()?),
        _ => _ = saves::check(input.take_rest()),
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check(Unstructured::new(bytes)).ok();
});

//! Any bytes give diagnostics that are safe to print, well-formed pictures, and levels that can
//! be written and read again.

#![no_main]

use arbitrary::{Result, Unstructured};
use bubble_checks::forms::Typed;
use bubble_checks::{kit, level_files};

fn check(mut input: Unstructured<'_>) -> Result<()> {
    let choices = input.arbitrary()?;
    match input.int_in_range(0..=6)? {
        0 | 1 => _ = kit::check_file(input.take_rest(), choices),
        2 => _ = kit::check_file(&input.arbitrary::<Typed>()?.bytes(), choices),
        3 => _ = level_files::check_bytes(input.take_rest()),
        4 | 5 => _ = level_files::check(&input.arbitrary()?),
        _ => kit::check_sketch(&input.arbitrary()?),
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check(Unstructured::new(bytes)).ok();
});

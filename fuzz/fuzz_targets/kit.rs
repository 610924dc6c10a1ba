//! Any bytes give diagnostics that are safe to print, and well-formed pictures.

#![no_main]

use arbitrary::{Result, Unstructured};
use bubble_checks::forms::Typed;
use bubble_checks::kit;

fn check(mut input: Unstructured<'_>) -> Result<()> {
    let choices = input.arbitrary()?;
    match input.int_in_range(0..=3)? {
        0 | 1 => _ = kit::check_file(input.take_rest(), choices),
        2 => _ = kit::check_file(&input.arbitrary::<Typed>()?.bytes(), choices),
        _ => kit::check_sketch(&input.arbitrary()?),
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check(Unstructured::new(bytes)).ok();
});

//! Any bytes give the same steps however they are read, and accepted forms read as they were meant.

#![no_main]

use arbitrary::Unstructured;
use bubble_checks::{forms, reader};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut input = Unstructured::new(bytes);
    let Ok((way, is_raw)) = input.arbitrary() else { return };
    if is_raw {
        reader::check(input.take_rest(), &[way]);
    } else if let Ok(typed) = input.arbitrary() {
        forms::check(&typed, &[way]);
    }
});

//! On boards of any size, each flood gives the oracle's popped, dropped and floating cells.

#![no_main]

use arbitrary::Unstructured;
use bubble_checks::{LargeCase, engines};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok((engine, question, LargeCase(field, shot))) = Unstructured::new(bytes).arbitrary() {
        engines::check(&field, shot, question, &[engine]);
    }
});

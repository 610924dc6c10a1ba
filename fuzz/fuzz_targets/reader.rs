//! Any bytes give cases or faults, the same however they are cut and with the fast path off.

#![no_main]

use arbitrary::{Arbitrary, Unstructured};
use bubble_checks::reader::{self, Typed};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    reader::check(bytes);
    // Raw bytes seldom make a board, so they also serve as the recipe for a file that has some.
    if let Ok(typed) = Typed::arbitrary_take_rest(Unstructured::new(bytes)) {
        reader::check_typed(&typed);
    }
});

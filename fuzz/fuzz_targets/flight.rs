//! A flight lands where one in tiny steps does, and a sweep agrees with single shots.

#![no_main]

use bubble_checks::flight::{self, Shots};

libfuzzer_sys::fuzz_target!(|shots: Shots| {
    flight::check_shots(&shots);
    flight::check_sweep(&shots);
});

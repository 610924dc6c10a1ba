//! A flight lands where one in tiny steps does, and a sweep agrees with single shots.

#![no_main]

use bubble_checks::flight::{self, Range};

libfuzzer_sys::fuzz_target!(|range: Range| {
    flight::check_shots(&range);
    flight::check_sweep(&range);
});

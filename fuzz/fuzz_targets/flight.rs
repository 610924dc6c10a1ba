//! A flight lands where one in tiny steps does, and a sweep agrees with single shots.

#![no_main]

use bubble_checks::flight::{self, Scene};

libfuzzer_sys::fuzz_target!(|scene: Scene| {
    flight::check_shots(&scene);
    flight::check_sweep(&scene);
});

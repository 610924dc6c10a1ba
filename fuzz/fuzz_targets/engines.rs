//! Both floods, with each shortcut on and off, give the oracle's popped and dropped cells.

#![no_main]

use std::sync::Mutex;

use bubble_checks::engines::{self, Puzzle, Tally};

static TALLY: Mutex<Tally> = Mutex::new(Tally::new());

libfuzzer_sys::fuzz_target!(|puzzle: Puzzle| {
    let mut tally = TALLY.lock().unwrap();
    engines::check(&puzzle, &mut tally);
    if tally.boards.is_multiple_of(5000) {
        eprintln!("{tally}");
    }
});

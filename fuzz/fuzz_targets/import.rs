//! A grid in any form is imported as it was meant, levels that are written under any game file are read
//! back, and any bytes give a pack or a safe refusal.

#![no_main]

use arbitrary::{Result, Unstructured};
use bubble_checks::{game_files, import};

fn check(mut input: Unstructured<'_>) -> Result<()> {
    let (kind, choices): (u8, u8) = input.arbitrary()?;
    match kind % 4 {
        0 => _ = import::check_written(&input.arbitrary()?),
        1 => {
            let damage: [[u8; 2]; 3] = input.arbitrary()?;
            import::check_damaged(&input.arbitrary()?, &damage, choices);
        }
        2 => game_files::check_round_trip(&input.arbitrary()?),
        _ => _ = import::check_bytes(input.take_rest(), choices),
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check(Unstructured::new(bytes)).ok();
});

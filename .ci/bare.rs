//! Proof that `bubble-core` needs neither `std` nor an allocator. See `run`.

#![no_std]

use bubble_core::text::{Reader, Step};

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {}
}

#[unsafe(no_mangle)]
pub extern "C" fn first_answer(text: &[u8; 64]) -> usize {
    match Reader::new().read(&mut text.as_slice(), true) {
        Step::Case(case) => case.total(),
        _ => 0,
    }
}

//! Sequences of calls through the headers, chosen by the input in `calls.c`. The fuzzer aborts on
//! any panic, so the library's own guard hides none.
#![no_main]

use zapgames as _;

unsafe extern "C" {
    fn make_calls(bytes: *const u8, length: usize);
}

// SAFETY: the pointer and the length are one slice.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| unsafe { make_calls(bytes.as_ptr(), bytes.len()) });

//! Builds every form of whatever the reader accepts.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| opflip_fuzz::exercise::rewrite(bytes));

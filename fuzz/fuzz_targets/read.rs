//! Reads arbitrary bytes as a class, and writes back what it accepts.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| opflip_fuzz::exercise::read_and_write(bytes));

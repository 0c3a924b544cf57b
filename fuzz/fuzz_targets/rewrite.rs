//! Mutates whatever the reader accepts, and builds every form of it.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    opflip_fuzz::exercise::mutate(bytes);
    opflip_fuzz::exercise::rewrite(bytes);
});

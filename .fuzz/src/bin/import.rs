//! Any bytes as a table, and as a word list.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    guessd_fuzz::check_import(bytes, false);
    guessd_fuzz::check_import(bytes, true);
});

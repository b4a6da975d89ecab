//! Any text as a pack's files, split by lines of `~~~`.
#![no_main]

use guessd::internals::NewPack;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let names = ["pack.toml", "entries.csv", "answers.txt", "guesses.txt", "order.txt"];
    let texts = names.into_iter().zip(text.split("~~~\n").map(String::from)).collect();
    match (NewPack { texts, ..NewPack::default() }).check("fuzz") {
        Ok(read) => guessd_fuzz::check_pack(&read.loaded.pack),
        Err(faults) => assert!(!faults.is_empty()),
    }
});

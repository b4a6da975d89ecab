//! Any bytes as a picture or a sound whose tags are to go.
#![no_main]

use guessd::internals::without_tags;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let Ok(clean) = without_tags(file) else { return };
    // A second cleaning may take more of a damaged file, such as a last frame that looks like a tag.
    if let Ok(again) = without_tags(&clean) {
        assert!(again.len() <= clean.len());
    }
});

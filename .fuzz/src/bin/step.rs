//! Any bytes as a picture or a sound from which a step is cut.
#![no_main]

use guessd::internals::{Portion, Step, cut};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    guessd_fuzz::allow_panics_in_libraries();
    let portions = [
        Portion::Zoom { step: Step { number: 1, of: 6 }, seed: 7 },
        Portion::Clip { start_millis: None, millis: 500 },
        Portion::Clip { start_millis: Some(300), millis: 100 },
    ];
    for step in portions.into_iter().flat_map(|portion| cut(file, portion)) {
        assert!(!step.bytes.is_empty());
    }
});

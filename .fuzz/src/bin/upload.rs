//! Any bytes as an uploaded zip.
#![no_main]

use std::sync::Arc;

use guessd::internals::{Archive, Folder, Inspected, inspect};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let opened = Archive::open(bytes.to_vec().into());
    match opened.and_then(|archive| inspect(&Folder::Upload("fuzz", Arc::new(archive)))) {
        Ok(Inspected { loaded, .. }) => {
            guessd_fuzz::check_pack(&loaded.pack);
            for own in loaded.pack.files() {
                assert_eq!(loaded.media.read(&own.file).unwrap().len(), own.file.size as usize);
            }
        }
        Err(faults) => assert!(!faults.is_empty()),
    }
});

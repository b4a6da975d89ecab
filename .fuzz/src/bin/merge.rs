//! Two tables, split by a line of `~~~`, imported into one draft in turn.
#![no_main]

use std::collections::BTreeMap;
use std::sync::Arc;

use guessd::internals::{Bundle, Choices, from_bundle};

const TABLE: &str = "source/table.csv";

struct Files(BTreeMap<&'static str, String>);

impl Bundle for Files {
    fn find(&self, typed: &str) -> Option<&str> {
        self.0.get_key_value(typed).map(|(path, _)| *path)
    }

    fn paths(&self) -> Vec<&str> {
        self.0.keys().copied().collect()
    }

    fn read(&self, path: &str, _limit: u64) -> std::io::Result<Vec<u8>> {
        Ok(self.0.get(path).ok_or(std::io::ErrorKind::NotFound)?.clone().into_bytes())
    }
}

/// Gives whether the import went through.
fn import(files: &mut BTreeMap<&'static str, String>, table: &str) -> bool {
    files.insert(TABLE, table.to_owned());

    let choices = Choices { file: Some(TABLE.into()), ..Choices::default() };
    let bundle: Arc<dyn Bundle> = Arc::new(Files(files.clone()));
    let outcome = from_bundle(&bundle, "fuzz", &choices, Default::default());
    assert_ne!(outcome.faults.is_empty(), outcome.texts.is_empty());
    files.extend(outcome.texts);
    outcome.faults.is_empty()
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    guessd_fuzz::allow_panics_in_libraries();
    let mut files = BTreeMap::new();
    for table in text.split("~~~\n").take(2) {
        if import(&mut files, table) {
            let entries = files.get("entries.csv").cloned();
            import(&mut files, table);
            assert_eq!(files.get("entries.csv"), entries.as_ref(), "the same table again");
        }
    }
});

//! Two tables, split by a line of `~~~`, imported into one draft in turn. Each line of a third part
//! is the path of a file in the draft.
#![no_main]

use std::collections::BTreeMap;
use std::sync::Arc;

use guessd::internals::{Bundle, Changes, Choices, ENTRIES, from_bundle};

const TABLE: &str = "source/table.csv";

struct Files(BTreeMap<String, String>);

impl Bundle for Files {
    fn find(&self, typed: &str) -> Option<&str> {
        self.0.get_key_value(typed).map(|(path, _)| path.as_str())
    }

    fn paths(&self) -> Vec<&str> {
        self.0.keys().map(String::as_str).collect()
    }

    fn read(&self, path: &str, _limit: u64) -> std::io::Result<Vec<u8>> {
        Ok(self.0.get(path).ok_or(std::io::ErrorKind::NotFound)?.clone().into_bytes())
    }
}

/// Gives whether the import went through.
fn import(files: &mut BTreeMap<String, String>, table: &str) -> bool {
    files.insert(TABLE.into(), table.to_owned());

    let choices = Choices { file: (!table.is_empty()).then(|| TABLE.into()), ..Choices::default() };
    let bundle: Arc<dyn Bundle> = Arc::new(Files(files.clone()));
    let outcome = from_bundle(&bundle, "fuzz", &choices, Default::default());
    assert_ne!(outcome.faults.is_empty(), outcome.texts.is_empty());
    files.extend(outcome.texts.into_iter().map(|(path, text)| (path.to_owned(), text)));
    outcome.faults.is_empty()
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    guessd_fuzz::allow_panics_in_libraries();
    let paths = text.split("~~~\n").nth(2).unwrap_or_default().lines();
    let mut files = BTreeMap::from_iter(paths.map(|it| (format!("m/{it}"), "<svg/>".to_owned())));
    for table in text.split("~~~\n").take(2) {
        let before = files.get(ENTRIES).cloned().unwrap_or_default();
        if import(&mut files, table) {
            let entries = files.get(ENTRIES).cloned();
            Changes::default()
                .compare(ENTRIES, &before, entries.as_deref().unwrap_or(""), |_| false);
            import(&mut files, table);
            assert_eq!(files.get(ENTRIES), entries.as_ref(), "the same table again");
        }
    }
});

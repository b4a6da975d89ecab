//! Any bytes as the file that an import's `--schedule` names.
#![no_main]

use guessd::internals::{Options, Order, Report, import_table};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    guessd_fuzz::allow_panics_in_libraries();
    let folder = tempfile::tempdir().unwrap();
    let [table, order, out] = ["table", "order", "pack"].map(|name| folder.path().join(name));
    std::fs::write(&table, "Name,Legs\nHen,2\nAnt,6\nCow,4\n").unwrap();
    std::fs::write(&order, bytes).unwrap();
    let options = Options { schedule: Some(Order::Listed(order)), ..Options::default() };
    match import_table(&table, &out, &options, &mut Report::default()) {
        Ok(pack) => guessd_fuzz::check_pack(&pack),
        Err(faults) => assert!(!faults.is_empty() && !out.exists()),
    }
});

//! A new pack opens at daily number 1.

use std::fs;
use std::path::Path;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde_json::json;

use crate::media::checked;
use crate::support::{SampleSite, Server, guessd, text};

const TABLE: &[&str] = &["tests/samples/crew.csv"];
const WORDS: &[&str] = &["tests/samples/woerter.txt", "--words"];

/// A server with the pack `new`, imported on a computer whose clock is set to `zone`.
fn imported(source: &[&str], flags: &[&str], zone: &str) -> Server {
    let (packs, server) = (tempfile::tempdir().unwrap(), Server::new());
    let mut import = guessd(&[&["import"], source, flags].concat());
    import.arg("--out").arg(packs.path().join("new")).env("TZ", zone);
    let output = import.current_dir(Path::new(env!("CARGO_MANIFEST_DIR"))).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert!(
        fs::read_to_string(packs.path().join("new/pack.toml")).unwrap().contains("first_daily")
    );
    server.serve_packs(packs.path());
    server
}

#[test]
fn an_import_opens_today_where_its_maker_is() {
    // These two never have the same date.
    let (east, west) = ("Pacific/Kiritimati", "Pacific/Pago_Pago");
    for (source, flags, computers, played_in) in [
        (TABLE, &[][..], east, east),
        (WORDS, &[], west, west),
        (TABLE, &["--daily-zone", west], east, west),
        (TABLE, &["--daily-zone", "-11:00"], east, west),
    ] {
        let before = Timestamp::now();
        let server = imported(source, flags, computers);
        let first = server.get("/v1/packs/new").json["first_daily"].take();
        let date = |at| TimeZone::get(played_in).unwrap().to_datetime(at).date().to_string();
        // Midnight may pass during the import.
        let at = [before, Timestamp::now()].into_iter().find(|&at| date(at) == text(&first));
        server.clock.set(&at.unwrap_or_else(|| panic!("{first} in {played_in}")).to_string());
        let game = server.start(json!({"pack": "new", "daily": "today", "time_zone": played_in}));
        assert_eq!(game["daily"]["number"], 1);
    }
}

#[test]
fn a_flag_names_another_date() {
    for source in [TABLE, WORDS] {
        let server = imported(source, &["--first-daily", "2021-06-19"], "UTC");
        assert_eq!(server.get("/v1/packs/new").json["first_daily"], "2021-06-19");
    }
    let output =
        guessd(&["import", "x", "--out", "y", "--first-daily", "6/19/21"]).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("use a date such as 2026-01-31"));
}

#[test]
fn a_pack_that_names_no_date_keeps_its_numbers_and_is_warned() {
    let site = SampleSite::new().edited("pack.toml", "first_daily", "# first_daily");
    let found = checked(&site, |_| {});
    assert!(
        found.len() == 1 && found[0].contains("warning: there is no `first_daily`"),
        "{found:?}"
    );
    let server = Server::new();
    server.serve_site(&site);
    assert_eq!(server.get("/v1/packs/beasts").json["first_daily"], "2026-01-01");
}

//! A pack's own pictures and sounds.

use std::sync::Arc;

use guessd::internals::{DAY, MemoryStore, Table, check};
use serde_json::{Value, json};

use crate::clues::game_on;
use crate::support::{Client, Flaky, SampleSite, Server, on_every_store, text};

pub fn icon(server: &Client) -> Value {
    server.list("/v1/packs/beasts/entries?q=zorblat")[0]["images"]["icon"].clone()
}

/// What `guessd check` finds: its faults, and then its warnings.
pub fn checked(site: &SampleSite, prepare: impl FnOnce(&std::path::Path)) -> Vec<String> {
    let packs = tempfile::tempdir().unwrap();
    site.write(packs.path());
    prepare(packs.path());
    let found = check(&packs.path().join("beasts"));
    let short = |line: &String| line.rsplit("entries.csv, ").next().unwrap().to_owned();
    found.faults.lines().iter().chain(&found.warnings).map(short).collect()
}

#[test]
fn a_picture_is_cached_for_good_and_a_sound_takes_ranges_on_every_replica() {
    on_every_store(100, |_, store| {
        let (server, site) = (Server::on(store), SampleSite::new());
        server.serve_site(&site);
        let (url, game) = (icon(&server), server.resign(&game_on(&server, "clues", "Zorblat")));
        let other = server.replica();
        let picture = other.follow(&url);
        assert!(
            text(&url).starts_with("v1/packs/beasts/media/") && !text(&url).contains("zorblat")
        );
        assert_eq!([&picture.body, picture.header("content-type")], ["icon-0", "image/png"]);
        assert!(picture.header("cache-control").contains("immutable"));
        assert_eq!(other.with("if-none-match", picture.header("etag")).follow(&url).status, 304);

        let (cry, url) = (site.text("cries/zorblat.mp3"), &game["clues"][3]["url"]);
        assert!(other.follow(url).body == cry);
        for (asked, range) in [
            ("0-0", 0..1),
            ("262140-524290", 262_140..524_291),
            ("-7", 599_993..600_000),
            ("524288-9999999", 524_288..600_000),
        ] {
            let part = other.with("range", &format!("bytes={asked}")).follow(url);
            assert_eq!(
                part.header("content-range"),
                format!("bytes {}-{}/600000", range.start, range.end - 1)
            );
            assert!(part.status == 206 && part.body == cry[range], "{asked}");
        }
        let past = other.with("range", "bytes=600000-").follow(url);
        assert_eq!(past.header("content-range"), "bytes */600000");
        past.problem(416, "range_not_satisfiable");
        for odd in ["bytes=0-1,5-6", "bytes=9-2", "lines=1-2"] {
            assert_eq!(other.with("range", odd).follow(url).status, 200, "{odd}");
        }
    });
}

#[test]
fn a_game_keeps_its_files_through_an_edit_and_they_go_after_it() {
    on_every_store(100, |_, store| {
        let server = Server::on(store);
        server.serve_site(&SampleSite::new());
        let (old_icon, game) = (icon(&server), game_on(&server, "clues", "Zorblat"));
        server.serve_site(
            &SampleSite::new().with("shapes/zorblat.svg", "new").with("icons/zorblat.png", "other"),
        );
        let shape = |game: &Value| server.follow(&server.resign(game)["clues"][1]["url"]).body;
        assert_eq!(
            [shape(&game), shape(&game_on(&server, "clues", "Zorblat"))],
            ["<svg>shape-0</svg>", "new"]
        );
        assert_eq!(
            [server.follow(&old_icon).body, server.follow(&icon(&server)).body],
            ["icon-0", "other"]
        );
        for _ in 0..50 {
            server.clock.advance(DAY - DAY / 24);
            server.keep_packs();
        }
        server.follow(&old_icon).problem(404, "media_not_found");
        assert_eq!(server.follow(&icon(&server)).body, "other");
    });
}

#[test]
fn editing_a_cell_stores_no_file_again() {
    let store = Flaky::new(Arc::new(MemoryStore::new(100)));
    let server = Server::on(store.clone());
    let stored_by = |site: SampleSite| {
        server.serve_site(&site);
        server.start(json!({"pack": "beasts"}));
        store.swaps.lock().unwrap().drain(..).filter(|&table| table == Table::Files).count()
    };
    // Each revision has one empty record of its own.
    assert_eq!(stored_by(SampleSite::new()), 3 + 3 + 9 + 1);
    assert_eq!(stored_by(SampleSite::new().edited("entries.csv", "Vexholm", "Vexham")), 1);
}

#[test]
fn an_svg_is_served_so_that_no_script_runs() {
    let server = Server::new();
    server.serve_site(
        &SampleSite::new().with("shapes/zorblat.svg", "<svg><script>alert(1)</script></svg>"),
    );
    let svg =
        server.follow(&server.resign(&game_on(&server, "clues", "Zorblat"))["clues"][1]["url"]);
    let policy = svg.header("content-security-policy");
    assert!(
        policy.starts_with("default-src 'none'")
            && policy.ends_with("; sandbox")
            && !policy.contains("script")
    );
    assert_eq!(
        [svg.header("content-type"), svg.header("x-content-type-options")],
        ["image/svg+xml", "nosniff"]
    );
}

#[cfg(unix)]
#[test]
fn no_path_or_link_leads_out_of_the_folder() {
    let lay_out = |packs: &std::path::Path| {
        std::fs::write(packs.join("private.png"), "private").unwrap();
        std::os::unix::fs::symlink("../private.png", packs.join("beasts/link.png")).unwrap();
        std::os::unix::fs::symlink("..", packs.join("beasts/up")).unwrap();
        std::os::unix::fs::symlink("shapes/zorblat.svg", packs.join("beasts/inside.svg")).unwrap();
    };
    for path in [
        "../private.png",
        "icons/../../private.png",
        "..\\private.png",
        "link.png",
        "up/private.png",
    ] {
        for cell in ["shapes/zorblat.svg", "icons/zorblat.png"] {
            let found = checked(&SampleSite::new().edited("entries.csv", cell, path), lay_out);
            assert!(
                found.len() == 1 && found[0].ends_with("leads out of the folder."),
                "{path}: {found:?}"
            );
        }
    }
    let with_shape = |path| {
        checked(&SampleSite::new().edited("entries.csv", "shapes/zorblat.svg", path), lay_out)
    };
    assert!(with_shape("/etc/private.png")[0].contains("not a relative path"));
    assert!(with_shape("pack.toml")[0].contains("is no image file"));
    assert_eq!(with_shape("./inside.svg"), [""; 0]);
}

#[test]
fn check_cites_missing_files_and_clues_that_give_themselves_away() {
    let edit = |from, to| SampleSite::new().edited("entries.csv", from, to);
    let utf16: Vec<u8> = "ID3 Quixnub".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (site, expected) in [
        (
            edit("shapes/quixnub.svg", "shapes/none.svg"),
            r#"row 3, column "clues.shape": the pack's folder has no file"#,
        ),
        (
            edit("icons/quixnub.png", "icons/none.png"),
            r#"row 3, column "images.icon": warning: there is no file"#,
        ),
        (
            SampleSite::new().with("shapes/wumplo.svg", "icon-0"),
            r#"row 4, column "clues.shape": this file is also an entry's image"#,
        ),
        (
            SampleSite::new().with("cries/wumplo.mp3", vec![1; 20 << 20 | 1]),
            "over the limit of 20 MiB",
        ),
        (
            SampleSite::new().with("shapes/wumplo.svg", vec![1; 5 << 20 | 1]),
            "over the limit of 5 MiB",
        ),
        (
            edit("first-riddle", "ZORBLAT's hour"),
            r#"row 2, column "clues.quote": warning: this clue holds the name "Zorblat""#,
        ),
        (
            edit("first-riddle", "I am Mira Voss!").edited(
                "entries.csv",
                "Zorblat",
                "Captain Mira Voss",
            ),
            r#"warning: this clue holds the name "Mira Voss""#,
        ),
        (edit("first-riddle", "Quaggmoor"), "warning: the list of entries shows this same text"),
        (
            SampleSite::new().with("shapes/wumplo.svg", "<svg id='wumplo'/>"),
            "warning: this file holds the name",
        ),
        (
            SampleSite::new().with("cries/quixnub.mp3", utf16),
            r#"row 3, column "clues.cry": warning: this file holds"#,
        ),
        (
            edit("third-riddle", "first-riddle"),
            r#"row 4, column "clues.quote": warning: "Zorblat" has the same"#,
        ),
        (
            SampleSite::new().edited("pack.toml", "[1, 2]", "[1, 22]"),
            r#"warning: no entry has "22", which the pool of "early" lists"#,
        ),
        (edit("51.5074", "91"), r#"row 2, column "location.latitude": "91" is not"#),
        (edit("-0.1278", ""), r#"row 2, column "location.longitude": a location needs both"#),
    ] {
        let found = checked(&site, |_| {});
        assert!(found.len() == 1 && found[0].contains(expected), "{expected}: {found:?}");
    }
    assert_eq!(checked(&SampleSite::new(), |_| {}), [""; 0]);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "writes 200 MB"]
fn slow_a_thousand_pictures_take_little_memory_on_a_durable_store() {
    use crate::support::{Process, Redis, SECRET_KEY};
    let (packs, games) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let rows: String = (0..1000).map(|n| format!("Beast {n},{n},{n}.png\n")).collect();
    let manifest = "kind = 'catalog'\nmedia = true\nattributes = [{ key = 'n', type = 'number' }]";
    let site = SampleSite(Default::default())
        .with("pack.toml", manifest)
        .with("entries.csv", format!("name,n,images.icon\n{rows}"));
    let noise =
        || rand::random_iter::<u64>().take(25_000).flat_map(u64::to_le_bytes).collect::<Vec<_>>();
    (0..1000).fold(site, |site, n| site.with(&format!("{n}.png"), noise())).write(packs.path());

    let redis = Redis::start(&[]);
    for store in
        [games.path().display().to_string()].into_iter().chain(redis.iter().map(Redis::url))
    {
        let start = |flags: &[&str]| {
            Process::spawn(
                Process::command(flags)
                    .envs([("GUESSD_STORE", &*store), ("GUESSD_SECRET_KEY", SECRET_KEY)]),
            )
        };
        let idle = start(&[]).resident_kib();
        let server = start(&["--packs", packs.path().to_str().unwrap()]);
        server.start(json!({"pack": "beasts"}));
        for entry in server.entries("beasts") {
            assert_eq!(server.follow(&entry["images"]["icon"]).header("content-length"), "200000");
        }
        let grown = server.resident_kib() - idle;
        println!("{store}: {grown} KiB more");
        assert!(grown < 50_000_000 / 1024, "{store}: {grown} KiB");
    }
}

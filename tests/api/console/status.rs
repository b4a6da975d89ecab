//! Counts by date, what needs attention, and the backups that a folder store makes by itself.

use std::sync::Arc;

use actix_web::rt::System;
use guessd::internals::{DAY, DiskStore, HttpSettings};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::{Draft, each};
use crate::support::{
    Client, Process, SECRET_KEY, SampleSite, Server, Setup, guessd, items, on_every_store, text,
};

fn status(server: &Client) -> Value {
    server.as_operator().get("/v1/console/status").expect(200)
}

fn notices(server: &Client, about: &str) -> Vec<String> {
    let status = status(server);
    items(&status["notices"])
        .iter()
        .filter(|it| it["about"] == about)
        .map(|it| text(&it["text"]).to_owned())
        .collect()
}

#[test]
fn players_and_games_are_counted_by_date_over_all_replicas() {
    on_every_store(100, |_, store| {
        let servers = [Server::on(store.clone()), Server::on(store)];
        let (ada, pin) = (servers[0].as_new_player("Ada"), json!({"pack": "pin"}));
        for client in [&ada, &ada.at(&servers[1]), &servers[1].as_person("bo"), &servers[1]] {
            client.start(pin.clone());
        }
        servers.iter().for_each(|server| server.clock.advance(DAY));
        (0..2).for_each(|_| _ = ada.post("/v1/games", json!({"pack": "pin", "daily": "today"})));
        System::new().block_on(servers[1].play.activity.write()).unwrap();
        let days = servers[0].as_operator().list("/v1/console/activity");
        let expected = [
            json!({"date": "2026-12-25", "games": 4, "players": 2}),
            json!({"date": "2026-12-26", "games": 1, "players": 1}),
        ];
        assert_eq!((days.len(), &days[28..]), (30, &expected[..]));
    });
}

#[test]
fn each_store_says_what_it_is_and_how_large() {
    on_every_store(100, |name, store| {
        let server = Server::on(store);
        // A folder's journal compresses what it holds, so these bytes are random.
        let mut noise = vec![0; 500_000];
        StdRng::seed_from_u64(1).fill(&mut noise[..]);
        Draft::of(&server, &SampleSite::new()).save("noise.png", noise);
        let status = status(&server);
        assert_eq!(status["store"], name.replace("disk", "folder").replace(" cluster", ""));
        let used = status["used_bytes"].as_u64().unwrap();
        assert!(used > 500_000 && status["room_bytes"].as_u64().unwrap() > 0, "{status}");
        // On Windows a journal takes all of its 64 MiB from the start.
        assert!(cfg!(windows) || used < 30_000_000, "{status}");
        assert_eq!(status["backup_folder"].is_string(), name == "disk");
        assert_eq!(
            notices(&server, "store").iter().any(|it| it.contains("will be lost")),
            name == "memory"
        );
    });
}

#[test]
fn a_proxy_needs_attention_until_it_is_trusted() {
    let forwarded =
        |server: &Client| notices(&server.with("x-forwarded-for", "203.0.113.9"), "proxy");
    let server = Server::new();
    assert!(
        notices(&server, "proxy").is_empty()
            && forwarded(&server)[0].contains("GUESSD_TRUSTED_PROXIES=127.0.0.1")
    );
    let http =
        HttpSettings { trusted_proxies: "127.0.0.1".parse().unwrap(), ..Setup::default().http };
    assert!(forwarded(&Server::set_up(Setup { http, ..Setup::default() })).is_empty());
}

#[test]
fn a_schedule_needs_attention_for_a_month_either_side_of_its_end() {
    let server = Server::new();
    let site = SampleSite::new().edited(
        "pack.toml",
        "id = \"early\",",
        "id = \"early\", schedule = \"order.txt\",",
    );
    // Its last date is 2027-02-04.
    Draft::of(&server, &site.with("order.txt", "Zorblat\n".repeat(400))).publish();
    let told = [10, 1, 31, 30].map(|days| {
        server.clock.advance(DAY * days);
        notices(&server, "schedule").concat()
    });
    assert!(told[0].is_empty() && told[3].is_empty(), "{told:?}");
    assert!(
        told[1].contains("runs out after 2027-02-04") && told[2].contains("ran out"),
        "{told:?}"
    );
}

#[test]
fn a_front_page_that_lacks_a_game_or_lists_a_missing_one_needs_attention() {
    let server = Server::new();
    Draft::of(&server, &SampleSite::new()).publish();
    let site = Draft::new(&server, "~site");
    site.save("site.toml", "packs = ['gone']");
    site.publish();
    let told = notices(&server, "site");
    assert!(
        told[0].contains("\"gone\"") && told[1].contains("\"beasts\" is published"),
        "{told:?}"
    );
}

#[test]
fn a_folder_store_keeps_a_backup_of_each_of_the_last_seven_days_and_one_restores_the_drafts() {
    let folder = tempfile::tempdir().unwrap();
    let (store, restored) = (folder.path().join("store"), folder.path().join("restored"));
    let server = Server::on(Arc::new(DiskStore::open(&store, 100).unwrap()));
    let draft = Draft::of(&server, &SampleSite::new());
    draft.publish();
    draft.edit("entries.csv", "Wumplo", "Unpublished");
    std::fs::create_dir(store.join("backups")).unwrap();
    ["guessd-cut.part", "mine.backup"]
        .iter()
        .for_each(|name| std::fs::write(store.join("backups").join(name), "").unwrap());
    for _ in 0..18 {
        System::new().block_on(server.play.daily_backups.make_if_due()).unwrap();
        server.clock.advance(DAY / 2);
    }
    let status = status(&server);
    assert_eq!(
        each(&status["backups"], "date"),
        [
            "2027-01-03",
            "2027-01-02",
            "2027-01-01",
            "2026-12-31",
            "2026-12-30",
            "2026-12-29",
            "2026-12-28"
        ]
    );
    assert_eq!(crate::support::files(&store.join("backups")).len(), 8);

    let mut restore = guessd(&["restore", "--store", restored.to_str().unwrap()]);
    let output = restore
        .arg(store.join("backups/2027-01-03.backup"))
        .env("GUESSD_SECRET_KEY", SECRET_KEY)
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    let again = Process::spawn(
        Process::command(&["--store", restored.to_str().unwrap()])
            .env("GUESSD_SECRET_KEY", SECRET_KEY),
    );
    let draft = Draft::new(&again, "beasts");
    assert_eq!(each(&draft.review()["changes"]["added"]["first"], "name"), ["Unpublished"]);
    draft.publish();
}

#[test]
fn old_backups_go_where_they_would_pass_their_share_of_the_disk_and_a_failure_needs_attention() {
    let folder = tempfile::tempdir().unwrap();
    let (server, backups) = (
        Server::on(Arc::new(DiskStore::open(folder.path(), 100).unwrap())),
        folder.path().join("backups"),
    );
    std::fs::write(&backups, "in the way").unwrap();
    System::new().block_on(server.play.daily_backups.make_if_due()).unwrap_err();
    assert!(notices(&server, "backups")[0].contains("was not made"));

    std::fs::remove_file(&backups).and_then(|()| std::fs::create_dir(&backups)).unwrap();
    // Windows would really fill these.
    let tenth = if cfg!(unix) { fs4::total_space(&backups).unwrap() / 10 } else { return };
    for day in 21..25 {
        std::fs::File::create(backups.join(format!("2026-12-{day}.backup")))
            .unwrap()
            .set_len(tenth)
            .unwrap();
    }
    System::new().block_on(server.play.daily_backups.make_if_due()).unwrap();
    assert_eq!(
        each(&status(&server)["backups"], "date"),
        ["2026-12-25", "2026-12-24", "2026-12-23"]
    );
    assert!(notices(&server, "backups").is_empty());
}

//! Every later release opens whole what a released format version stored.
//!
//! `tests/fixtures/format-N.zip` holds pack folders, a disk store and a Redis store, and for each
//! store a backup and some scripts: requests, with what the release that wrote the store answered. Every script
//! starts from the store as it was written. No built-in pack is served, so they are free to change.
//!
//! `format-N-contest.zip` is the same for a server with `--signup operator` and `--daily-zone`.

mod archive;
mod histories;
mod migration;
mod script;
mod write;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use guessd::internals::{Clock, Exported, FORMAT_VERSION, Part, Table};
use serde_json::{Value, json};

use crate::command::fails_with_one_line;
use crate::support::{Process, Redis, SECRET_KEY, files};
use archive::{Fixture, Kind};

fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures")
}

fn replay_every_fixture(kind: Kind) {
    let mut zips = files(&fixtures());
    zips.retain(|file| file.extension().is_some_and(|extension| extension == "zip"));
    assert!(!zips.is_empty());
    for zip in zips {
        let fixture = Fixture::unzip(&zip);
        let scripts = files(&fixture.scripts(kind));
        assert!(!scripts.is_empty());
        for script in scripts {
            println!("{}: {}", zip.display(), script.display());
            let steps = || serde_json::from_slice(&std::fs::read(&script).unwrap()).unwrap();
            fixture.serve_copy(kind, |server| script::replay(server, &fixture, steps()));
            // Version 1 had no backups.
            if !zip.ends_with("format-1.zip") {
                println!("the same, from its backup");
                script::replay(&fixture.serve(fixture.restored(kind)), &fixture, steps());
            }
        }
    }
}

#[test]
fn every_released_format_opens_whole_on_disk() {
    replay_every_fixture(Kind::Disk);
}

#[test]
fn the_players_and_groups_of_each_released_format_are_listed() {
    for version in 1..FORMAT_VERSION {
        Fixture::unzip(&fixtures().join(format!("format-{version}.zip"))).serve_copy(
            Kind::Disk,
            |server| {
                let list = |path: &str| server.as_operator().list(path);
                let (players, groups) = (list("/v1/players"), list("/v1/groups"));
                let members = list(&format!(
                    "/v1/groups/{}/members",
                    crate::support::text(&groups[0]["group"])
                ));
                assert!(
                    !members.is_empty()
                        && members
                            .iter()
                            .all(|it| players.iter().any(|listed| listed["id"] == it["id"]))
                );
                let named = players.iter().find(|it| it["name"] == "Ada").unwrap();
                assert!(list("/v1/players?name=ada").contains(named));
            },
        );
    }
}

#[test]
fn the_newest_fixture_has_every_kind_of_record() {
    let zips = (1..=FORMAT_VERSION).map(|version| fixtures().join(format!("format-{version}.zip")));
    let fixture = Fixture::unzip(&zips.rev().find(|zip| zip.exists()).unwrap());
    fixture.serve_copy(Kind::Disk, |server| {
        for table in (0..).map_while(Table::from_number) {
            let all =
                crate::stores::exported(&*server.store, Part::Records(table), server.clock.now());
            assert!(!actix_web::rt::System::new().block_on(all).is_empty(), "{table:?}");
        }
    });
}

#[test]
fn a_version_1_store_is_marked_as_newer_only_by_a_server_that_takes_it() {
    let fixture = Fixture::unzip(&fixtures().join("format-1.zip"));
    let (folder, format) = (fixture.disk(), fixture.disk().join("format"));
    let mut command = Process::command(&["--store", folder.to_str().unwrap()]);
    fails_with_one_line(command.env("GUESSD_SECRET_KEY", "x".repeat(32)), "another secret key");
    assert_eq!(std::fs::read_to_string(&format).unwrap(), "1\n");
    Process::spawn(command.env("GUESSD_SECRET_KEY", SECRET_KEY));
    assert_eq!(std::fs::read_to_string(&format).unwrap(), format!("{FORMAT_VERSION}\n"));
}

#[test]
fn every_released_format_opens_whole_in_redis() {
    if let Some(redis) = Redis::start(&[]) {
        replay_every_fixture(Kind::Redis(&redis));
    }
}

#[test]
fn a_date_that_version_1_stored_keeps_its_answer_for_good() {
    let fixture = Fixture::unzip(&fixtures().join("format-1.zip"));
    fixture.serve_copy(Kind::Disk, |server| {
        server.clock.set("2028-01-01T00:00Z");
        server.sweep();
        server.serve_packs(&fixture.packs("edited"));
        let answer = |date| {
            server.get(&format!("/v1/packs/gems/dailies/{date}/answer")).json["secrets"][0]["text"]
                .take()
        };
        assert_eq!(
            ["2026-12-25", "2026-12-26"].map(answer),
            ["onyx topaz ruby jade", "opal onyx jade topaz"]
        );
    });
}

#[test]
fn what_version_1_stored_is_in_standings_members_and_results() {
    let (fixture, redis) = (Fixture::unzip(&fixtures().join("format-1.zip")), Redis::start(&[]));
    for kind in [Kind::Disk].into_iter().chain(redis.as_ref().map(Kind::Redis)) {
        fixture.serve_copy(kind, |server| {
            server.serve_packs(&fixture.packs("edited"));

            let (operator, mut totals) = (server.as_operator(), BTreeMap::new());
            // A crash left one win off its day's leaderboard, which any change to the player mends.
            for place in operator.list("/v1/packs/gems/standings") {
                let player = format!("/v1/players/{}", place["player"]["id"].as_str().unwrap());
                operator.send("PATCH", &player, "{}").expect(200);
            }
            for day in 18..=25 {
                for place in
                    operator.list(&format!("/v1/packs/gems/dailies/2026-12-{day}/leaderboard"))
                {
                    let total: &mut [u64; 2] =
                        totals.entry(place["player"]["id"].to_string()).or_default();
                    *total = [total[0] + 1, total[1] + place["guesses"].as_u64().unwrap()];
                }
            }
            let row = |row: Value| {
                (
                    row["player"]["id"].to_string(),
                    ["won", "guesses"].map(|it| row[it].as_u64().unwrap()),
                )
            };
            assert!(totals.values().any(|&[won, _]| won > 2));
            assert_eq!(
                BTreeMap::from_iter(operator.list("/v1/packs/gems/standings").into_iter().map(row)),
                totals
            );

            let results = |date| {
                let rows =
                    operator.list(&format!("/v1/packs/gems/dailies/{date}/results?group=club"));
                BTreeSet::from_iter(
                    rows.iter().map(|it| format!("{} {}", it["player"]["name"], it["status"])),
                )
            };
            assert_eq!(
                Vec::from_iter(results("2026-12-19")).join(", "),
                r#""Ada" "won", "Bö 🙂" "lost", "Joiner" null, "Winner" null, null null"#
            );

            let challenges = crate::stores::exported(
                &*server.store,
                Part::Records(Table::Challenges),
                server.clock.now(),
            );
            let counts = |item: Exported| {
                let Exported::Record(key, _) = item else { panic!("not a record") };
                let code = str::from_utf8(&key.id).unwrap().trim_end_matches('\0');
                let path = format!("/v1/challenges/{code}");
                let listed = operator.list(&format!("{path}/results")).len();
                (operator.get(&path).expect(200)["played"].take(), json!(listed))
            };
            let (played, listed): (Vec<_>, Vec<_>) =
                actix_web::rt::System::new().block_on(challenges).into_iter().map(counts).unzip();
            assert!(played.contains(&json!(2)));
            assert_eq!(listed, played);
        });
    }
}

//! A pack's draft: its files, its review, its publication and the undoing of that.

use std::sync::Arc;

use actix_web::rt::System;
use guessd::internals::{Clock, DAY, Exported, MemoryStore, Part, Table};
use serde_json::{Value, json};

use super::{Draft, each};
use crate::clues::game_on;
use crate::stores::exported;
use crate::support::{Client, Flaky, Redis, SampleSite, Server, items, on_every_store, text};
use crate::uploads::upload;

/// The sample's three sounds, but for a few bytes.
const BYTES_OF_SOUNDS: usize = 1_800_000;

fn stored_file_bytes(server: &Server) -> usize {
    let files = System::new().block_on(exported(
        &*server.store,
        Part::Records(Table::Files),
        server.clock.now(),
    ));
    files
        .iter()
        .map(|it| if let Exported::Record(_, record) = it { record.bytes.len() } else { 0 })
        .sum()
}

/// Long enough for all that nothing keeps to leave the store.
fn let_days_pass(server: &Server) {
    for _ in 0..3 {
        server.clock.advance(DAY * 2);
        server.keep_packs();
    }
}

fn shape(server: &Client) -> String {
    server.follow(&server.resign(&game_on(server, "clues", "Zorblat"))["clues"][1]["url"]).body
}

fn standing(server: &Client) -> Value {
    server
        .as_operator()
        .list("/v1/drafts")
        .into_iter()
        .find(|it| it["id"] == "beasts")
        .unwrap_or_default()
}

fn undo(server: &Client) -> crate::support::Answer {
    let revision = server.get("/v1/packs/beasts").expect(200)["revision"].take();
    server.as_operator().post("/v1/packs/beasts/undo", json!({"revision": revision}))
}

#[test]
fn a_draft_is_private_until_it_is_published_on_every_store() {
    on_every_store(100, |_, store| {
        let server = Server::on(store);
        let draft = Draft::of(&server, &SampleSite::new());
        let trial = Draft::new(&server.replica(), "beasts")
            .post("trials", json!({"preset": "clues"}))
            .expect(200);
        let game = server.read(&json!({"id": trial["game"]}));
        assert!(text(&game["clues"][0]["text"]).ends_with("-riddle"));
        assert!(
            server.follow(&server.resign(&game)["clues"][1]["url"]).body.starts_with("<svg>shape-")
        );

        for path in ["", "/entries", "/dailies/today"] {
            server.get(&format!("/v1/packs/beasts{path}")).problem(404, "pack_not_found");
        }
        server.post("/v1/games", json!({"pack": "beasts"})).problem(404, "pack_not_found");
        assert!(!server.get("/v1/packs").body.contains("beasts"));
        assert_eq!(
            (&standing(&server)["pack"], &standing(&server)["has_changes"]),
            (&Value::Null, &json!(true))
        );

        draft.publish();
        assert_eq!(
            (shape(&server.replica()), &standing(&server)["has_changes"]),
            ("<svg>shape-0</svg>".into(), &json!(false))
        );
    });
}

#[test]
fn a_file_is_stored_once_however_often_it_is_published() {
    let server = Server::new();
    let draft = Draft::of(&server, &SampleSite::new());
    draft.publish();
    draft.edit("entries.csv", "Quaggmoor", "Quagmire");
    draft.publish();
    assert_eq!(stored_file_bytes(&server) / 100_000, BYTES_OF_SOUNDS / 100_000);
    assert!(server.get("/v1/packs/beasts/entries").body.contains("Quagmire"));
}

#[test]
fn files_stay_while_a_draft_or_a_revision_has_them_and_no_longer() {
    on_every_store(100, |_, store| {
        let server = Server::on(store);
        let draft = Draft::of(&server, &SampleSite::new());
        draft.publish();
        draft.save("cries/zorblat.mp3", "short");
        draft.publish();
        let_days_pass(&server);
        undo(&server).expect(204);
        let cry = server.resign(&game_on(&server, "clues", "Zorblat"))["clues"][3]["url"].take();
        assert_eq!(server.follow(&cry).bytes, SampleSite::new().0["cries/zorblat.mp3"]);

        server.as_operator().send("DELETE", "/v1/packs/beasts", "").expect(204);
        draft.open();
        // A challenge keeps its revision for 30 days.
        server.clock.advance(DAY * 40);
        let_days_pass(&server);
        assert_eq!(draft.read("cries/wumplo.mp3"), SampleSite::new().text("cries/wumplo.mp3"));
        assert_eq!(stored_file_bytes(&server) / 100_000, 12);

        draft.discard();
        let_days_pass(&server);
        assert_eq!((stored_file_bytes(&server), standing(&server)), (0, Value::Null));
    });
}

#[test]
fn no_change_overwrites_one_that_it_has_not_seen() {
    let server = Server::new();
    let draft = Draft::of(&server, &SampleSite::new());
    let (seen, review) = (draft.version_of("entries.csv"), draft.review());
    draft.edit("entries.csv", "Wumplo", "Wumpla");
    let theirs = draft.read("entries.csv");

    draft.on_file("PUT", "entries.csv", seen.as_deref(), "mine").problem(409, "edit_conflict");
    draft.on_file("PUT", "entries.csv", None, "mine").problem(409, "edit_conflict");
    draft.on_file("DELETE", "entries.csv", seen.as_deref(), "").problem(409, "edit_conflict");
    draft.post("publications", json!({"version": review["version"]})).problem(409, "edit_conflict");
    let discard = format!("/v1/drafts/beasts/changes?version={}", text(&review["version"]));
    server.as_operator().send("DELETE", &discard, "").problem(409, "edit_conflict");
    // Its answer may have been lost.
    draft.on_file("PUT", "entries.csv", seen.as_deref(), &theirs).expect(200);
    assert_eq!(draft.read("entries.csv"), theirs);

    let review = draft.review();
    upload(&server, "beasts", SampleSite::new().zip("")).expect(201);
    draft.post("publications", json!({"version": review["version"]})).problem(409, "edit_conflict");
    assert_eq!(draft.read("entries.csv"), theirs);
}

#[test]
fn a_review_has_every_fault_at_its_row_and_a_faulty_draft_is_not_published() {
    let server = Server::new();
    let rows: String = (0..20).map(|at| format!("Beast {at},,many,Vexholm,,,,,,\n")).collect();
    let draft = Draft::of(
        &server,
        &SampleSite::new().edited("entries.csv", "Yarglez,", &(rows + "Yarglez,")),
    );
    let review = draft.review();
    let places = Vec::from_iter(
        items(&review["faults"])
            .iter()
            .map(|it| (it["row"].as_u64().unwrap(), text(&it["column"]))),
    );
    assert_eq!(places, Vec::from_iter((5..25).map(|row| (row, "generation"))));
    draft.post("publications", json!({"version": review["version"]})).problem(422, "invalid_pack");
    draft.post("trials", json!({})).problem(422, "invalid_pack");
}

#[test]
fn a_review_tells_what_would_change() {
    let server = Server::new();
    let draft = Draft::of(&server, &SampleSite::new());
    draft.publish();
    draft.edit("entries.csv", "Yarglez", "Newbie");
    draft.edit("entries.csv", "Vexholm", "Vexham");
    draft.edit("pack.toml", "max_guesses = 4", "max_guesses = 5");
    draft.save("shapes/wumplo.svg", "<svg>other</svg>");
    draft.save("spare.png", "spare");
    let review = draft.review();
    let changes = &review["changes"];
    assert_eq!(
        [each(&changes["added"]["first"], "name"), each(&changes["removed"]["first"], "name")],
        [["Newbie"], ["Yarglez"]]
    );
    assert_eq!(each(&changes["changed"]["first"], "name"), ["Quixnub", "Wumplo"]);
    assert_eq!(
        changes["changed"]["first"][0]["cells"],
        json!([{"column": "home", "before": "Vexholm", "after": "Vexham"}])
    );
    assert_eq!(
        (&review["other_changes"], &review["unused"]),
        (&json!(["pack.toml"]), &json!(["spare.png"]))
    );
}

#[test]
fn the_last_publication_is_undone_once_and_the_draft_keeps_its_changes() {
    let server = Server::new();
    let draft = Draft::of(&server, &SampleSite::new());
    draft.publish();
    undo(&server).problem(409, "edit_conflict");
    draft.save("shapes/zorblat.svg", "<svg>new</svg>");
    draft.publish();
    assert_eq!(
        (shape(&server), &standing(&server)["can_undo"]),
        ("<svg>new</svg>".into(), &json!(true))
    );
    server
        .as_operator()
        .post("/v1/packs/beasts/undo", json!({"revision": "0123456789abcdef"}))
        .problem(409, "edit_conflict");

    undo(&server).expect(204);
    assert_eq!(
        (shape(&server.replica()), &standing(&server)["has_changes"]),
        ("<svg>shape-0</svg>".into(), &json!(true))
    );
    undo(&server).problem(409, "edit_conflict");
    assert_eq!(draft.read("shapes/zorblat.svg"), "<svg>new</svg>");
    draft.discard();
    assert_eq!(draft.read("shapes/zorblat.svg"), "<svg>shape-0</svg>");
}

#[test]
fn an_uploaded_zip_opens_as_a_draft_that_follows_later_uploads() {
    let (server, site) = (Server::new(), SampleSite::new());
    upload(&server, "beasts", site.zip("")).expect(201);
    let draft = Draft::new(&server, "beasts");
    assert_eq!(draft.open()["has_changes"], false);
    upload(&server, "beasts", site.edited("entries.csv", "Vexholm", "Vexham").zip("")).expect(200);
    draft.edit("entries.csv", "Quixnub,quixnub", "Renamed,quixnub");
    draft.publish();
    let_days_pass(&server);
    let renamed = server.entries("beasts").into_iter().find(|it| it["id"] == "quixnub").unwrap();
    assert_eq!(
        (text(&renamed["name"]), text(&renamed["attributes"]["home"])),
        ("Renamed", "Vexham")
    );
    assert_eq!(
        (shape(&server), stored_file_bytes(&server) / 100_000),
        ("<svg>shape-0</svg>".into(), 18)
    );
}

#[test]
fn a_pack_from_the_folder_has_no_draft_and_says_why() {
    let server = Server::new();
    server.serve_site(&SampleSite::new());
    assert_eq!(standing(&server)["origin"], "folder");
    let refusal =
        server.as_operator().send("PUT", "/v1/drafts/beasts", "").problem(409, "pack_in_folder");
    assert!(text(&refusal["detail"]).contains("--packs"));
}

#[test]
fn a_file_loses_its_tags_and_stays_inside_its_folder_and_its_limit() {
    let server = Server::new();
    let draft = Draft::new(&server, "beasts");
    let tagged = include_bytes!("../../media/tagged/photo.jpg");
    draft.save("photo.jpg", tagged);
    assert_eq!(
        draft.on_file("GET", "photo.jpg", None, "").bytes,
        *guessd::internals::without_tags(tagged).unwrap()
    );
    for path in ["../x.txt", "/x.txt", "a\nb.txt", ""] {
        draft.on_file("PUT", path, None, "text").problem(422, "invalid_request");
    }
    draft.on_file("GET", "missing.txt", None, "").problem(404, "file_not_found");
    let head = format!(
        "PUT /v1/drafts/beasts/file?path=a.png HTTP/1.1\r\nhost: x\r\nauthorization: Bearer {}\r\ncontent-length: 5242881\r\n\r\n",
        crate::support::OPERATOR_KEY
    );
    assert!(server.raw_answer(&head).starts_with("HTTP/1.1 413"));
}

#[test]
fn a_deleted_pack_whose_draft_is_tried_can_be_hidden_again() {
    let server = Server::new();
    let (draft, delete) = (Draft::of(&server, &SampleSite::new()), || {
        server.as_operator().send("DELETE", "/v1/packs/beasts", "").status
    });
    draft.publish();
    let entries = format!(
        "/v1/packs/beasts/entries?revision={}",
        text(&server.start(json!({"pack": "beasts"}))["revision"])
    );
    assert_eq!(delete(), 204);
    draft.post("trials", json!({})).expect(200);
    assert_eq!([delete(), server.get(&entries).status, delete()], [204, 404, 404]);
}

#[test]
fn a_small_redis_says_first_how_much_it_can_take() {
    let Some(redis) = Redis::start(&["--maxmemory", "4mb"]) else { return };
    let server =
        Server::on(Arc::new(guessd::internals::RedisStore::new(&redis.url(), None).unwrap()));
    let room =
        server.as_operator().get("/v1/console/status").expect(200)["room_bytes"].as_u64().unwrap();
    assert!((1 << 20..4 << 20).contains(&room), "{room}");
    Draft::new(&server, "songs")
        .on_file("PUT", "song.mp3", None, vec![7; 4 << 20])
        .problem(503, "store_full");
    server.start(json!({"pack": "pin"}));
}

#[test]
fn whichever_store_call_fails_the_same_steps_again_publish_and_leave_nothing_behind() {
    for which in 0.. {
        let flaky = Flaky::new(Arc::new(MemoryStore::new(100)));
        let (server, site) = (
            Server::on(flaky.clone()),
            SampleSite::new().with("cries/zorblat.mp3", "a").with("cries/wumplo.mp3", "b"),
        );
        let draft = Draft::of(&server, &site);
        draft.publish();
        let replaces = draft.version_of("shapes/zorblat.svg");
        let steps = || {
            draft.on_file("PUT", "shapes/zorblat.svg", replaces.as_deref(), "<svg>new</svg>").status
                == 200
                && {
                    let review = draft.post("reviews", json!({}));
                    assert!(
                        review.status == 503 || review.json["faults"] == json!([]),
                        "{}",
                        review.body
                    );
                    review.status == 200
                        && draft
                            .post("publications", json!({"version": review.json["version"]}))
                            .status
                            == 204
                }
        };
        flaky.fail_later(which);
        steps();
        if !flaky.heal() {
            return assert!(which > 60, "{which}");
        }
        assert!(steps(), "{which}");
        let_days_pass(&server);
        assert_eq!(draft.read("shapes/zorblat.svg"), "<svg>new</svg>");
        let trial = draft.post("trials", json!({"preset": "clues"})).expect(200);
        assert_eq!(
            server.follow(&server.resign(&json!({"id": trial["game"]}))["clues"][1]["url"]).status,
            200
        );

        server.as_operator().send("DELETE", "/v1/packs/beasts", "").expect(204);
        draft.discard();
        let_days_pass(&server);
        assert_eq!(stored_file_bytes(&server), 0, "{which}");
    }
}

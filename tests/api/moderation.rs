//! What the operator can do to a player, and a player with their own data.

use std::sync::Arc;

use actix_web::rt::System;
use guessd::internals::*;
use serde_json::{Value, json};
use strum::VariantArray;

use crate::standings::{go_to, rows, standings};
use crate::stores::exported;
use crate::support::{CALLS, Client, Flaky, Process, Server, TestRoom, on_every_store, text};

const DAILY: &str = "/v1/packs/pin/dailies/2026-12-25";

/// A cheat, who is on every kind of list, beside an honest player.
struct Scene {
    cheat: Client,
    id: String,
    room: TestRoom,
    challenge: String,
}

impl Scene {
    fn new(server: &Server) -> Self {
        let [cheat, ada] = ["cheat", "ada"].map(|id| server.as_person(id));
        cheat.send("PATCH", "/v1/players/me", r#"{"name": "Mallory"}"#).expect(200);
        cheat.join_group("club");
        ada.join_group("club");
        for date in ["2026-12-24", "2026-12-25"] {
            go_to(server, date);
            cheat.win_daily_in(1);
            ada.win_daily_in(4);
        }
        let game = cheat.resign(&cheat.start_on(json!({"pack": "pin"})));
        let room = TestRoom::new(json!({"pack": "pin", "play": "together"}), &[&cheat, &ada]);
        room.start(server, &cheat);
        cheat.guess(&room.game(&cheat), "00011").expect(200);
        Self { id: cheat.id(), cheat, room, challenge: text(&game["challenge"]).into() }
    }

    /// Which of these lists have `what`.
    fn lists_with(&self, server: &Server, what: &str) -> String {
        let lists = [
            ("day", format!("{DAILY}/leaderboard")),
            ("club-day", format!("{DAILY}/leaderboard?group=club")),
            ("week", "/v1/packs/pin/standings?period=week".into()),
            ("club-year", "/v1/packs/pin/standings?period=year&group=club".into()),
            ("results", format!("{DAILY}/results?group=club")),
            ("members", "/v1/groups/club/members".into()),
            ("challenge", format!("/v1/challenges/{}/results", self.challenge)),
            ("room", self.room.path.clone()),
        ];
        let has_it =
            |path: &str| server.as_operator().get(path).expect(200).to_string().contains(what);
        Vec::from_iter(lists.iter().filter(|(_, path)| has_it(path)).map(|&(name, _)| name))
            .join(" ")
    }

    fn patch(&self, server: &Server, body: Value) -> crate::support::Answer {
        server.as_operator().send("PATCH", &format!("/v1/players/{}", self.id), body.to_string())
    }
}

const ALL: &str = "day club-day week club-year results members challenge room";

/// Another server on the same store, with the same packs.
fn replica(server: &Server) -> Server {
    let other = server.replica();
    other.serve(PackSet::builtin(&BuiltinPacks::all()));
    other
}

/// Ada's rank, and of how many, in the month's standings and on the day's leaderboard.
fn places_of_ada(server: &Server) -> Value {
    let place = |list: &str| {
        let own = server.as_person("ada").get(&format!("{list}/me")).expect(200);
        json!([own["entry"]["rank"], own["of"]])
    };
    json!([place("/v1/packs/pin/standings"), place(&format!("{DAILY}/leaderboard"))])
}

#[test]
fn a_ban_holds_at_once_on_another_replica_and_lifting_it_brings_results_back() {
    on_every_store(1000, |name, store| {
        let server = Server::on(store);
        let (scene, other) = (Scene::new(&server), replica(&server));
        assert_eq!(
            (scene.lists_with(&other, &scene.id), places_of_ada(&other)),
            (ALL.into(), json!([[2, 2], [2, 2]]))
        );

        assert_eq!(scene.patch(&server, json!({"banned": true})).expect(200)["banned"], true);
        assert_eq!(places_of_ada(&other), json!([[1, 1], [1, 1]]), "{name}");
        assert_eq!(scene.lists_with(&other, &scene.id), "members", "{name}");
        scene.room.join(&scene.cheat.at(&other)).problem(403, "forbidden");
        scene.cheat.post("/v1/rooms", json!({"pack": "pin"})).problem(403, "forbidden");

        go_to(&server, "2026-12-26");
        assert_eq!(scene.cheat.win_daily_in(1)["status"], "won");
        assert_eq!(standings(&server, ""), json!([["ada", 2, 8]]), "{name}");
        scene.patch(&server, json!({"banned": false})).expect(200);
        assert_eq!(
            standings(&other, "group=club"),
            json!([["cheat", 3, 3], ["ada", 2, 8]]),
            "{name}"
        );
        assert_eq!(scene.lists_with(&other, &scene.id), ALL.replace(" room", ""), "{name}");
    });
}

#[test]
fn a_rename_shows_everywhere_and_a_removal_only_in_the_group() {
    let server = Server::new();
    let (scene, operator) = (Scene::new(&server), server.as_operator());
    scene.patch(&server, json!({"name": "Renamed"})).expect(200);
    assert_eq!(
        [scene.lists_with(&server, "Renamed"), scene.lists_with(&server, "Mallory")],
        [ALL, ""]
    );
    operator.send("DELETE", &format!("/v1/groups/club/members/{}", scene.id), "").expect(204);
    assert_eq!(scene.lists_with(&server, &scene.id), "day week challenge room");
    let player = operator.get(&format!("/v1/players/{}", scene.id)).expect(200);
    assert_eq!(
        json!([player["external_id"], player["groups"], player["banned"]]),
        json!(["cheat", [], false])
    );
}

#[test]
fn a_strike_takes_one_result_once_and_for_good() {
    on_every_store(1000, |name, store| {
        let server = Server::on(store);
        let (scene, operator) = (Scene::new(&server), server.as_operator());
        for _ in 0..2 {
            operator.send("DELETE", &format!("{DAILY}/leaderboard/{}", scene.id), "").expect(204);
        }
        for banned in [true, false] {
            scene.patch(&server, json!({"banned": banned})).expect(200);
        }
        for query in ["", "period=week&group=club", "period=year"] {
            assert_eq!(
                standings(&server, query),
                json!([["ada", 2, 8], ["cheat", 1, 1]]),
                "{name}"
            );
        }
        assert_eq!(places_of_ada(&server), json!([[1, 2], [1, 1]]), "{name}");
        let results = rows(&operator, &format!("{DAILY}/results?group=club"), &["status"]);
        assert!(results.as_array().unwrap().contains(&json!(["cheat", null])), "{name}");
        let no_win = format!("/v1/packs/pin/dailies/2026-12-23/leaderboard/{}", scene.id);
        operator.send("DELETE", &no_win, "").problem(404, "player_not_found");
    });
}

fn all_stored(server: &Server) -> Vec<Exported> {
    let parts = Table::VARIANTS.iter().copied().map(Part::Records).chain([Part::Leaderboards]);
    parts
        .flat_map(|part| System::new().block_on(exported(&*server.store, part, server.clock.now())))
        .collect()
}

/// Whether anything but their own record holds the player's id or name.
fn has_trace(server: &Server, id: &str) -> bool {
    let id = uuid::Uuid::parse_str(id).unwrap().into_bytes();
    let holds = |bytes: &[u8], part: &[u8]| bytes.windows(part.len()).any(|it| it == part);
    all_stored(server).iter().any(|item| match item {
        Exported::Record(_, record) => {
            holds(&record.bytes, &id) || holds(&record.bytes, b"Mallory")
        }
        Exported::Score(score) => score.member == id,
        Exported::Damaged(cause) => panic!("{cause}"),
    })
}

#[test]
fn deletion_leaves_no_trace_in_the_store() {
    on_every_store(1000, |name, store| {
        let server = Server::on(store);
        let (scene, ada) = (Scene::new(&server), server.as_person("ada"));
        let barred_from = TestRoom::new(json!({"pack": "pin"}), &[&ada, &scene.cheat]);
        barred_from.send(&ada, "DELETE", &format!("/members/{}", scene.id)).expect(204);
        assert!(has_trace(&server, &scene.id));
        scene.cheat.send("DELETE", "/v1/players/me", "").expect(204);
        assert!(!has_trace(&server, &scene.id), "{name}");
        assert_eq!(scene.room.game(&ada)["turns"][0]["player"], Value::Null);
        barred_from.join(&scene.cheat).problem(403, "forbidden");
    });
}

#[test]
fn a_ban_or_a_deletion_that_fails_at_any_call_is_completed_by_a_retry() {
    for which in 0..2 * CALLS {
        let store = Flaky::new(Arc::new(MemoryStore::new(1000)));
        let server = Server::on(store.clone());
        let scene = Scene::new(&server);
        store.fail(which);
        scene.patch(&server, json!({"banned": true}));
        store.heal();
        scene.patch(&server, json!({"banned": true})).expect(200);
        assert_eq!(places_of_ada(&server), json!([[1, 1], [1, 1]]), "{which}");
        assert_eq!(scene.lists_with(&server, &scene.id), "members", "{which}");

        scene.patch(&server, json!({"banned": false})).expect(200);
        scene.room.join(&scene.cheat).expect(204);
        let delete =
            || server.as_operator().send("DELETE", &format!("/v1/players/{}", scene.id), "");
        store.fail(which);
        delete();
        store.heal();
        assert!([204, 404].contains(&delete().status) && !has_trace(&server, &scene.id), "{which}");
    }
}

#[test]
fn only_the_operator_key_alone_moderates_and_each_action_is_logged() {
    let mut server = Process::new(&[]);
    let (ada, operator) = (server.as_person("ada"), server.as_operator());
    server.set_pin("today");
    ada.win_daily_in(1);
    let (id, nobody) = (ada.id(), uuid::Uuid::nil().to_string());
    for (method, path, body, logged) in [
        ("GET", "players", "", "looked up a player"),
        ("PATCH", "players", r#"{"name": "Private"}"#, "renamed a player"),
        ("PATCH", "players", r#"{"banned": true}"#, "operator banned a player"),
        ("PATCH", "players", r#"{"banned": false}"#, "unbanned a player"),
        ("DELETE", "groups/Private/members", "", "removed a player from a group"),
        ("DELETE", "packs/pin/dailies/today/leaderboard", "", "struck a result"),
        ("DELETE", "players", "", "deleted a player"),
    ] {
        let send = |who: &Client, id: &str| who.send(method, &format!("/v1/{path}/{id}"), body);
        send(&server, &id).problem(401, "unauthorized");
        send(&ada, &id).problem(403, "forbidden");
        for id in ["x", &nobody] {
            send(&operator, id).problem(404, "player_not_found");
        }
        assert!(send(&operator, &id).status < 300);
        assert!(server.wait_for_log(logged).contains(&id));
    }
    assert!(!server.log().contains("Private"));
}

#[test]
fn a_new_token_ends_the_old_one_on_every_replica() {
    let server = Server::new();
    let (old, other) = (server.as_new_player("Ada"), replica(&server));
    let with_new_token = |who: &Client| {
        let token = who.send("POST", "/v1/players/me/token", "").expect(200)["token"].take();
        other.with("authorization", &format!("Bearer {}", text(&token)))
    };
    let id = old.at(&other).id();
    assert_eq!(with_new_token(&old).id(), id);
    old.at(&other).get("/v1/players/me").problem(401, "unauthorized");

    // A token gives a bot's person no second ranked try.
    let bo = server.as_person("bo");
    bo.daily_pin();
    with_new_token(&bo).send("DELETE", "/v1/players/me", "").expect(204);
    assert_eq!(bo.daily_pin()["daily"]["ranked"], false);
}

#[test]
fn an_export_has_what_the_other_routes_show() {
    let server = Server::new();
    let cheat = Scene::new(&server).cheat;
    let export = cheat.get("/v1/players/me/export").expect(200);
    let games =
        Value::from_iter(cheat.list("/v1/players/me/games").iter().map(|game| cheat.read(game)));
    assert_eq!(export["player"], cheat.get("/v1/players/me").json);
    assert_eq!(export["stats"], json!(cheat.list("/v1/players/me/stats")));
    assert_eq!((&export["games"], games.as_array().unwrap().len()), (&games, 3));
    let month = json!({"pack": "pin", "preset": "classic", "period": "month", "date": "2026-12-01", "won": 2, "guesses": 2});
    assert_eq!(export["standings"][1], month);
}

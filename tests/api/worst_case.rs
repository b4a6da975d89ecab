//! Every route, with the dearest state that a visitor can build. Each is cheap, or is charged for
//! what it costs. Costs are counted in store calls, bytes and charges, and never in time.

use std::io::Read;
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use actix_web::rt::System;
use guessd::internals::{Cap, MemoryStore, Table, game};
use serde_json::{Value, json};

use crate::support::{
    Answer, Client, Flaky, Process, Redis, Server, Setup, TestRoom, items, text, wait_until,
};

const KB: usize = 1024;
/// At one request a second.
const BURST: usize = 20;

/// A server that allows one request a second, so that a wait in seconds is a debt in requests.
struct Site {
    server: Server,
    store: Arc<Flaky>,
}

struct Cost {
    answer: Answer,
    store_calls: usize,
    store_bytes: usize,
    /// How many requests it counted as.
    charged: usize,
}

impl Site {
    fn new() -> Self {
        let store = Flaky::new(Arc::new(MemoryStore::new(100_000)));
        let mut setup = Setup { store: store.clone(), ..Setup::default() };
        setup.http.rate_limit = 1;
        Self { server: Server::set_up(setup), store }
    }

    /// One player, as the operator's bot builds their state with no limit, and as they visit.
    fn player(&self, name: &str) -> (Client, Client) {
        let builder = self.server.as_person(name);
        let token = builder.send("POST", "/v1/players/me/token", "").expect(200);
        (builder, self.server.with("authorization", &format!("Bearer {}", text(&token["token"]))))
    }

    /// It leaves the address with its whole burst again.
    fn cost_of(&self, request: impl FnOnce() -> Answer) -> Cost {
        self.store.calls.store(0, SeqCst);
        self.store.bytes.store(0, SeqCst);
        self.store.reads.lock().unwrap().clear();
        let answer = request();
        let (store_calls, store_bytes) =
            (self.store.calls.load(SeqCst), self.store.bytes.load(SeqCst));
        let mut cheap = (0..).map(|served| (served, self.server.get("/v1/packs/pin")));
        let (left, refused) = cheap.find(|(_, answer)| answer.status == 429).unwrap();
        let debt = refused.header("retry-after").parse::<usize>().unwrap() - 1;
        self.server.clock.advance(Duration::from_secs((BURST + debt) as u64));
        Cost { answer, store_calls, store_bytes, charged: BURST - left + debt }
    }

    fn games_read(&self) -> usize {
        self.store.reads.lock().unwrap().iter().filter(|&&table| table == Table::Games).count()
    }

    /// Makes wrong guesses at a PIN of ten digits, as the operator, and with no JSON to write.
    fn stall(&self, game: &Value, turns: usize) {
        let operator = guessd::internals::Identity::OPERATOR;
        System::new().block_on(async {
            for turn in 0..turns {
                let guess = format!("{turn:010}").as_str().into();
                let guess = game::Command::Guess(&guess, None);
                self.server.play.games.command(operator, text(&game["id"]), guess).await.unwrap();
            }
        });
    }
}

fn long_pin(boards: u8) -> Value {
    json!({"pack": "pin", "rules": {"length": 10, "boards": boards, "unlimited": true}})
}

fn adversary() -> Value {
    json!({"pack": "pin", "rules": {"adversary": true, "repeats": "any"}})
}

fn long_label(number: usize) -> String {
    format!("{number:0>200}")
}

#[test]
fn every_route_is_charged_for_its_store_calls_and_its_bytes() {
    let site = Site::new();
    let (server, (builder, visitor)) = (&site.server, site.player("ada"));
    let others: Vec<_> = (0..49).map(|n| server.as_person(&format!("other {n}"))).collect();
    let everyone: Vec<&Client> = [&builder].into_iter().chain(&others).collect();
    let challenge = builder.post("/v1/challenges", long_pin(32)).expect(201);
    server.set_pin("today");
    for player in &everyone {
        player.join_group(&long_label(0));
        player.win_daily_in(1);
        player.resign(&player.accept(&challenge));
    }
    (1..50).for_each(|n| builder.join_group(&long_label(n)));
    (1..50).for_each(|_| _ = TestRoom::new(json!({"pack": "pin"}), &[&builder]));
    let mut together = long_pin(1);
    (together["play"], together["seconds"]) = ("together".into(), 3600.into());
    let room = TestRoom::new(together, &everyone);
    room.start(server, &builder);
    let shared = room.game(&builder);
    (0..40).for_each(|turn| _ = builder.guess(&shared, &format!("{turn:010}")).expect(200));
    (0..250).for_each(|_| _ = builder.start(json!({"pack": "pin"})));
    (0..20).for_each(|_| _ = builder.resign(&builder.start(long_pin(32))));
    let game = builder.start(long_pin(32));
    site.stall(&game, 150);

    let spec = server.as_operator().get("/openapi.json").expect(200);
    let mut operations = Vec::new();
    for (pattern, methods) in spec["paths"].as_object().unwrap() {
        for (method, operation) in methods.as_object().unwrap() {
            operations.push((text(&operation["operationId"]), method.to_uppercase(), pattern));
        }
    }
    // These undo the state that the others need, so they go last.
    let last = [
        "resign_game",
        "share_game",
        "leave_group",
        "join_group",
        "end_round",
        "leave_room",
        "delete_me",
    ];
    operations.sort_by_key(|(id, ..)| last.iter().position(|late| late == id));
    // Streams have a test of their own, the probes are free, and a new token would end the walk.
    let left_out = ["watch_room", "check_alive", "check_ready", "replace_my_token"];
    operations.retain(|(id, ..)| !left_out.contains(id));

    let (member, mut dear) = (others[0].id(), Vec::new());
    for (id, method, pattern) in operations {
        let code = if pattern.contains("rooms") { &room.code } else { text(&challenge["code"]) };
        let mut path = (pattern.replace("games/{id}", &format!("games/{}", text(&game["id"]))))
            .replace("{id}", &member)
            .replace("{code}", code)
            .replace("{group}", &long_label(0))
            .replace("{pack}", if id == "list_entries" { "countries" } else { "pin" })
            .replace("{date}", "today")
            .replace("{number}", "1")
            .replace(['{', '}'], "");
        path += &match id {
            "list_entries" | "get_leaderboard" | "get_standings" => "?limit=1000".to_owned(),
            "get_daily_results" => format!("?group={}", long_label(0)),
            _ => String::new(),
        };
        let body = match id {
            "create_game" | "create_challenge" => long_pin(32).to_string(),
            "create_room" => long_pin(1).to_string(),
            "make_guess" => json!({"guess": "9999999999"}).to_string(),
            "update_me" => json!({"name": "Ada"}).to_string(),
            _ => String::new(),
        };
        let Cost { answer, store_calls, store_bytes, charged } =
            site.cost_of(|| visitor.send(&method, &path, body));
        assert!(answer.status < 500 && answer.status != 429, "{id}: {}", answer.body);
        let worth = (store_calls * 2 * KB + store_bytes + answer.body.len()) / (32 * KB);
        assert!(charged >= worth.max(1), "{id} counted as {charged}, and is worth {worth}");
        dear.extend((worth > 4).then_some(id));
    }
    for id in ["export_me", "get_game", "make_guess", "get_room", "list_my_stats", "update_me"] {
        assert!(dear.contains(&id), "the walk did not make {id} dear, but only {dear:?}");
    }
}

#[test]
fn ordinary_play_counts_one_for_each_request() {
    let site = Site::new();
    let (builder, visitor) = site.player("ada");
    let game = builder.start(json!({"pack": "words"}));
    let charged = [
        site.cost_of(|| visitor.post("/v1/games", json!({"pack": "words"}))),
        site.cost_of(|| visitor.guess(&game, "crane")),
        site.cost_of(|| visitor.on_game("POST", &game, "/resignation", "")),
        site.cost_of(|| visitor.get("/v1/players/me/games")),
        site.cost_of(|| visitor.get("/v1/players/me/stats")),
        site.cost_of(|| visitor.get("/v1/packs/champions/entries?q=a&limit=8")),
    ];
    assert_eq!(charged.map(|cost| cost.charged), [1; 6]);
}

#[test]
fn a_page_of_games_reads_one_more_game_than_it_shows_and_asks_no_adversary() {
    let site = Site::new();
    let (builder, visitor) = site.player("ada");
    let mut games: Vec<_> = (0..100).map(|_| builder.start(adversary())["id"].take()).collect();
    builder.resign(&json!({"id": games[99]}));
    games.reverse();

    let first = site.cost_of(|| visitor.get("/v1/players/me/games?limit=1"));
    assert_eq!((site.games_read(), first.charged), (2, 1));
    assert_eq!(first.answer.json["items"][0]["status"], "resigned");

    let (mut listed, mut cursor) = (Vec::new(), json!(""));
    while let Some(next) = cursor.as_str() {
        let path = format!("/v1/players/me/games?status=playing&limit=33&cursor={next}");
        let mut page = site.cost_of(|| visitor.get(&path)).answer.expect(200);
        assert!(site.games_read() <= 35, "{}", site.games_read());
        assert_eq!(items(&page["items"]).len(), 33);
        listed.extend(items(&page["items"]).iter().map(|game| game["id"].clone()));
        cursor = page["next_cursor"].take();
    }
    assert_eq!(listed, games[1..]);
}

#[test]
fn a_list_of_games_shows_as_lost_those_whose_time_has_run_out() {
    let server = Server::new();
    let (ada, bob) = (server.as_person("ada"), server.as_person("bob"));
    let statuses =
        || Value::from_iter(ada.list("/v1/players/me/games").iter().map(|it| it["status"].clone()));
    ada.daily_pin();
    let [timed, left] = [(); 2].map(|()| TestRoom::new(json!({"pack": "pin"}), &[&bob, &ada]));
    for room in [&timed, &left] {
        room.start(&server, &bob);
        room.game(&ada);
    }
    assert_eq!(statuses(), json!(["playing", "playing", "playing"]));
    left.send(&ada, "DELETE", "/members/me").expect(204);
    bob.resign(&left.game(&bob));
    assert_eq!(statuses(), json!(["lost", "playing", "playing"]));
    server.clock.advance(Duration::from_secs(300));
    assert_eq!(statuses(), json!(["lost", "lost", "playing"]));
    server.clock.set("2026-12-26T13:00:00Z");
    assert_eq!(statuses(), json!(["lost"]), "the rooms' games have expired");
}

#[test]
fn the_adversary_is_charged_for_its_secrets() {
    let site = Site::new();
    let game = site.server.as_operator().start(adversary());
    let on_game = |method, rest, body| {
        site.cost_of(|| site.server.on_game(method, &game, rest, body)).charged
    };
    assert_eq!(on_game("GET", "", ""), 1);
    let guess = ("POST", "/guesses", r#"{"guess": "01234"}"#);
    for (method, rest, body) in [guess, ("POST", "/resignation", ""), ("GET", "", "")] {
        let charged = on_game(method, rest, body);
        assert!((48..=49).contains(&charged), "{method} {rest}: {charged} for 100,000 secrets");
    }
}

#[test]
fn a_large_catalog_is_charged_for_deep_pages_pools_and_unknown_names() {
    let (site, folder) = (Site::new(), tempfile::tempdir().unwrap());
    let rows = (0..20_000).map(|n| format!("Beast {n},{},{}\n", n % 97, ["red", "tan"][n % 2]));
    let table = folder.path().join("beasts.csv");
    std::fs::write(&table, format!("name,legs,coat\n{}", String::from_iter(rows))).unwrap();
    let packs = folder.path().join("packs");
    crate::support::import(&table, &packs.join("beasts"), &[]);
    site.server.serve_packs_beside("pin", &packs);
    let (server, operator) = (&site.server, site.server.as_operator());
    let pooled = json!({"pack": "beasts", "rules": {"pool": {"coat": ["red"]}}});
    let (plain_game, pooled_game) =
        (operator.start(json!({"pack": "beasts"})), operator.start(pooled.clone()));
    let charged = |status, request: &dyn Fn() -> Answer| {
        let cost = site.cost_of(request);
        cost.answer.expect(status);
        cost.charged
    };

    assert_eq!(charged(200, &|| server.get("/v1/packs/beasts/entries?limit=1")), 1);
    assert_eq!(charged(200, &|| server.get("/v1/packs/beasts/entries?limit=1&cursor=19999")), 2);
    assert_eq!(charged(200, &|| server.guess(&plain_game, "Beast 7")), 1);
    assert_eq!(charged(422, &|| server.guess(&plain_game, "Baest 77")), 4);
    let misspelled = json!({"pack": "beasts", "secret": "Baest 77"});
    assert_eq!(charged(422, &|| server.post("/v1/challenges", misspelled.clone())), 4);
    assert_eq!(charged(201, &|| server.post("/v1/games", pooled.clone())), 39);
    assert_eq!(charged(200, &|| server.on_game("GET", &pooled_game, "", "")), 39);
}

#[test]
fn an_export_that_nobody_reads_holds_one_game_at_a_time() {
    let site = Site::new();
    let (builder, _) = site.player("ada");
    let game = builder.start(long_pin(32));
    site.stall(&game, 199);
    // Copies of that game make an export that is far larger than the kernel's buffers.
    System::new().block_on(async {
        use guessd::internals::{Clock, Store};
        let (store, now) = (&site.store, site.server.clock.now());
        let key = |game: &Value| crate::support::record_key(Table::Games, text(&game["id"]));
        let large = store.get(key(&game), now).await.unwrap();
        for _ in 0..99 {
            let copy = key(&builder.start(long_pin(32)));
            let small = store.get(copy, now).await.unwrap().unwrap();
            store.swap(copy, Some(&small.bytes), large.clone(), now, Cap::Applies).await.unwrap();
        }
    });
    site.store.reads.lock().unwrap().clear();

    let key = crate::support::OPERATOR_KEY;
    let headers = format!("Authorization: Bearer {key}\r\nGuessd-Player: ada");
    let mut unread =
        site.server.raw(&format!("GET /v1/players/me/export HTTP/1.0\r\n{headers}\r\n\r\n"));
    unread.read_exact(&mut vec![0; 100 * KB]).unwrap();
    assert!(site.games_read() < 50, "it has read {} games", site.games_read());
}

#[test]
fn an_export_pays_for_its_games_before_it_begins() {
    let site = Site::new();
    let (builder, visitor) = site.player("ada");
    (0..2).for_each(|_| _ = builder.start(json!({"pack": "pin"})));
    let export = site.cost_of(|| visitor.get("/v1/players/me/export"));
    assert_eq!((items(&export.answer.json["games"]).len(), export.charged), (2, 20));
    visitor.get("/v1/packs/pin").expect(200);
    visitor.get("/v1/players/me/export").problem(429, "rate_limited");
}

#[test]
fn an_address_that_leaves_much_unread_gets_no_more_until_it_hangs_up() {
    let mut setup = Setup::default();
    (setup.http.rate_limit, setup.http.max_unread_bytes) = (1000, 100 * KB);
    let server = Server::set_up(setup);
    let operator = server.as_operator();
    let game = operator.start(long_pin(32));
    (0..30).for_each(|turn| _ = operator.guess(&game, &format!("{turn:010}")).expect(200));
    (0..3).for_each(|_| _ = server.read(&game));

    // More answers than the kernel's buffers take.
    let request = format!("GET /v1/games/{} HTTP/1.1\r\nHost: x\r\n\r\n", text(&game["id"]));
    let unread = server.raw(&request.repeat(200));
    wait_until(|| server.get("/v1/packs/pin").body.contains("left too much unread"));
    drop(unread);
    wait_until(|| server.get("/v1/packs/pin").status == 200);
}

#[test]
fn a_rooms_stream_is_charged_for_what_it_sends() {
    let site = Site::new();
    let members: Vec<_> = (0..50).map(|n| site.server.as_person(&n.to_string())).collect();
    let mut together = long_pin(1);
    together["play"] = "together".into();
    let room = TestRoom::new(together, &Vec::from_iter(&members));
    room.start(&site.server, &members[0]);
    let (game, mut sent) = (room.game(&members[0]), 0);
    let cost = site.cost_of(|| {
        let mut events = room.watch(&site.server);
        for turn in 0..30 {
            members[0].guess(&game, &format!("{turn:010}")).expect(200);
            let has_turn = |room: &Value| !room["round"]["results"][0]["marks"][turn].is_null();
            sent += events.until(has_turn).to_string().len();
        }
        site.server.get("/healthz")
    });
    assert!(sent > 2000 * KB && cost.charged >= sent / (256 * KB), "{sent}, {}", cost.charged);
}

#[test]
fn a_full_redis_refuses_a_join_and_lets_members_leave() {
    let Some(redis) = Redis::start(&[]) else { return };
    let server = Process::replica(&redis.url(), &["--builtin-packs", "pin"]);
    let ada = server.as_new_player("Ada");
    ada.join_group("first");
    redis::cmd("CONFIG").arg(&["SET", "maxmemory", "1"]).exec(&mut redis.connect()).unwrap();
    ada.send("PUT", "/v1/groups/second/members/me", "").problem(503, "store_full");
    ada.join_group("first");
    ada.send("DELETE", "/v1/groups/first/members/me", "").expect(204);
    assert_eq!(ada.get("/v1/players/me").expect(200)["groups"], json!([]));
}

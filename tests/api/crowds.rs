//! A crowd behind one address plays freely, and one address cannot take the store from others.

use std::sync::Arc;
use std::time::Duration;

use actix_web::rt::System;
use guessd::internals::{Clock, DAY, HttpSettings, MemoryStore, Table};
use serde_json::{Value, json};

use crate::support::{
    Client, OPERATOR_KEY, PINS, Process, Redis, Server, Setup, TestRoom, on_every_store, text,
};

const PUPILS: usize = 500;
const HOUR: Duration = Duration::from_secs(60 * 60);

fn with_default_limits() -> Setup {
    Setup { http: HttpSettings { workers: 2, ..HttpSettings::limited() }, ..Setup::default() }
}

/// The default limits on records, at a hundredth of their size, and `--max-records` likewise.
fn in_miniature() -> Server {
    let mut setup = with_default_limits();
    setup.store = Arc::new(MemoryStore::new(10_000));
    setup.http.record_limit /= 100;
    setup.http.trusted_proxies = "127.0.0.1".parse().unwrap();
    Server::set_up(setup)
}

fn pin() -> Value {
    json!({"pack": "pin"})
}

fn held(server: &Server, table: Table) -> u64 {
    server.sweep();
    let counts = System::new().block_on(server.store.count_records()).unwrap();
    counts.into_iter().find(|&(name, _)| name == <&str>::from(table)).unwrap().1
}

/// Sends the request until it is refused for its address, and gives what it made.
fn all_it_may(client: &Client, path: &str, body: &Value) -> Vec<Value> {
    let answers = std::iter::repeat_with(|| client.post(path, body.clone()));
    answers.take_while(|answer| answer.status != 429).map(|answer| answer.expect(201)).collect()
}

/// At the bell, with no time passing, each pupil loads all of the page and signs up.
fn arrive(server: &Server) -> Vec<Client> {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("web/dist");
    let files = crate::support::files(&root.join("web"));
    let packs = server.as_operator().list("/v1/packs");
    let arrive = |number| {
        for file in &files {
            let path = file.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
            server.send("HEAD", &format!("/{path}"), "").expect(200);
        }
        server.get("/v1/packs").expect(200);
        for pack in &packs {
            server.get(&format!("/v1/packs/{}/dailies/today", text(&pack["id"]))).expect(200);
        }
        let pupil = server.as_new_player(&format!("Pupil {number}"));
        pupil.join_group("school");
        pupil
    };
    (0..PUPILS).map(arrive).collect()
}

/// Everyone makes each guess at the same moment, ten seconds after the last.
fn play_together(server: &Server, pupils: &[Client], games: &[Value], guesses: &[&str]) {
    for guess in guesses {
        server.clock.advance(Duration::from_secs(10));
        pupils.iter().zip(games).for_each(|(pupil, game)| _ = pupil.play(game, &[guess]));
    }
    for (pupil, game) in pupils.iter().zip(games) {
        pupil.on_game("GET", game, "/share", "").expect(200);
    }
}

#[test]
#[ignore = "slow"]
fn slow_a_school_plays_ten_games_each_in_the_page() {
    let server = Server::set_up(with_default_limits());
    server.set_pin("today");
    let (pupils, bell) = (arrive(&server), server.clock.now());
    for number in 0..10 {
        let start = |pupil: &Client| {
            pupil.list("/v1/players/me/games?status=playing");
            pupil.get("/v1/packs/pin").expect(200);
            if number == 0 { pupil.daily_pin() } else { pupil.start(pin()) }
        };
        play_together(&server, &pupils, &Vec::from_iter(pupils.iter().map(start)), &PINS);
        for pupil in &pupils {
            pupil.list("/v1/players/me/stats");
            pupil.list("/v1/packs/pin/dailies/today/leaderboard?limit=10");
        }
    }
    assert!(server.clock.now() - bell < HOUR);
    assert_eq!(held(&server, Table::Games), 5000);
}

#[test]
#[ignore = "slow"]
fn slow_a_school_plays_ten_rounds_in_full_rooms_that_all_watch() {
    rlimit::increase_nofile_limit(4096).unwrap();
    let server = Server::set_up(with_default_limits());
    let (pupils, bell) = (arrive(&server), server.clock.now());
    let new = json!({"pack": "pin", "rules": {"max_guesses": 4}});
    let open = |class| (TestRoom::new(new.clone(), &Vec::from_iter(class)), class);
    let classes: Vec<(TestRoom, &[Client])> = pupils.chunks(50).map(open).collect();
    let seats = || classes.iter().flat_map(|(room, class)| class.iter().map(move |it| (room, it)));
    for (room, pupil) in seats() {
        let events = room.watch(pupil);
        assert!(events.head.contains(" 200 "), "{}", events.head);
        std::thread::spawn(move || events.lines.map_while(Result::ok).count());
    }
    for _ in 0..10 {
        classes.iter().for_each(|(room, class)| _ = room.start(&server, &class[0]));
        let games = Vec::from_iter(seats().map(|(room, pupil)| room.game(pupil)));
        play_together(&server, &pupils, &games, &PINS[..4]);
    }
    assert!(server.clock.now() - bell < HOUR);
    assert_eq!(held(&server, Table::Games), 5000);
}

#[test]
fn a_school_signs_up_and_starts_ten_games_each_in_one_instant() {
    let server = Server::set_up(with_default_limits());
    for number in 0..PUPILS {
        let pupil = server.as_new_player(&format!("Pupil {number}"));
        (0..10).for_each(|_| _ = pupil.start(pin()));
    }
    assert_eq!([Table::Players, Table::Games].map(|table| held(&server, table)), [500, 5000]);
}

#[test]
fn racers_who_guess_at_once_try_their_room_three_times_at_most() {
    let store = crate::support::Flaky::new(Arc::new(MemoryStore::new(1000)));
    let server = Server::on(store.clone());
    let racers: Vec<_> = (0..50).map(|n| server.as_person(&n.to_string())).collect();
    let room = TestRoom::new(pin(), &Vec::from_iter(&racers));
    room.start(&server, &racers[0]);
    let games = Vec::from_iter(racers.iter().map(|racer| room.game(racer)));
    store.swaps.lock().unwrap().clear();
    let guess = async |(number, game): (usize, &Value)| {
        let (play, name, guess) = (&server.play, number.to_string(), PINS[0].into());
        let racer = play.credentials.identify(OPERATOR_KEY.as_bytes(), Some(name.as_bytes())).await;
        let guess = guessd::internals::game::Command::Guess(&guess, None);
        play.games.command(racer.unwrap(), text(&game["id"]), guess).await.unwrap();
    };
    System::new().block_on(futures_util::future::join_all(games.iter().enumerate().map(guess)));
    let tries = store.swaps.lock().unwrap().iter().filter(|&&table| table == Table::Rooms).count();
    assert!((50..=150).contains(&tries), "{tries}");
}

#[test]
fn a_round_starts_for_all_or_for_none_of_an_address_at_its_limit() {
    let server = in_miniature();
    let racers: Vec<_> = (0..30).map(|n| server.as_new_player(&n.to_string())).collect();
    let room = TestRoom::new(pin(), &Vec::from_iter(&racers));
    room.send(&racers[1], "POST", "/rounds").problem(403, "forbidden");
    room.start(&server, &racers[0]);
    all_it_may(&server, "/v1/games", &pin());
    for racer in &racers {
        racer.resign(&racer.play(&room.game(racer), &PINS[..1]));
    }

    let refused = room.send(&racers[0], "POST", "/rounds");
    let wait = Duration::from_secs(refused.header("retry-after").parse().unwrap());
    refused.problem(429, "rate_limited");
    assert_eq!(room.read(&server)["round"]["number"], 1);
    server.clock.advance(wait);
    room.start(&server, &racers[0]);
    racers.iter().for_each(|racer| _ = room.game(racer));
}

#[test]
fn a_round_starts_for_all_or_for_none_in_a_store_that_fills() {
    on_every_store(4, |name, store| {
        if store.is_shared() {
            return;
        }
        let server = Server::on(store);
        let racers: Vec<_> = (0..3).map(|n| server.as_new_player(&n.to_string())).collect();
        let room = TestRoom::new(pin(), &Vec::from_iter(&racers));
        (0..3).for_each(|_| _ = server.start(pin()));
        room.start(&server, &racers[0]);
        racers.iter().for_each(|racer| _ = racer.resign(&room.game(racer)));
        room.send(&racers[0], "POST", "/rounds").problem(503, "store_full");
        assert_eq!(room.read(&server)["round"]["number"], 1, "{name}");
    });
}

#[test]
fn the_operator_makes_players_in_a_full_table() {
    on_every_store(1, |name, store| {
        if store.is_shared() {
            return;
        }
        let server = Server::on(store);
        let first = server.as_new_player("First");
        server.post("/v1/players", json!({})).problem(503, "store_full");
        first.send("PUT", "/v1/groups/club/members/me", "").problem(503, "store_full");
        server.as_operator().post("/v1/players", json!({})).expect(201);
        server.as_person("ada").start(pin());
        assert_eq!(held(&server, Table::Players), 3, "{name}");
        server.post("/v1/players", json!({})).problem(503, "store_full");
    });
}

#[test]
fn a_full_redis_is_logged_and_takes_the_operators_players_and_a_begun_rounds_games() {
    let Some(redis) = Redis::start(&[]) else { return };
    let mut server = Process::replica(&redis.url(), &["--builtin-packs", "pin"]);
    let ada = server.as_new_player("Ada");
    let [begun, waiting] = [(); 2].map(|()| TestRoom::new(pin(), &[&ada]));
    begun.send(&ada, "POST", "/rounds").expect(201);
    redis::cmd("CONFIG").arg(&["SET", "maxmemory", "1"]).exec(&mut redis.connect()).unwrap();

    server.post("/v1/players", json!({})).problem(503, "store_full");
    server.as_operator().post("/v1/players", json!({})).expect(201);
    server.as_person("bob").get("/v1/players/me").expect(200);
    waiting.send(&ada, "POST", "/rounds").problem(503, "store_full");
    crate::support::wait_until(|| begun.send(&ada, "GET", "/games/me").status != 409);
    begun.game(&ada);
    assert!(server.wait_for_log("nearly full").contains("maxmemory"));
}

#[test]
fn a_week_of_all_the_games_that_one_address_may_make_and_keep_alive_leaves_room() {
    let server = in_miniature();
    let flooder = server.with("x-forwarded-for", "192.0.2.1");
    let new = json!({"pack": "pin", "rules": {"unlimited": true}});
    let (mut games, mut most) = (Vec::new(), 0);
    for shift in 0..14 {
        let guess = format!("000{shift:02}");
        games.retain(|game| flooder.guess(game, &guess).status == 200);
        games.extend(all_it_may(&flooder, "/v1/games", &new));
        most = held(&server, Table::Games).max(most);
        server.clock.advance(12 * HOUR);
    }
    assert!((100..=400).contains(&most), "{most} of 10,000");
    server.with("x-forwarded-for", "192.0.2.2").start(pin());
}

#[test]
fn years_of_all_the_players_that_one_address_may_make_and_keep_alive_leave_room() {
    let server = in_miniature();
    let flooder = server.with("x-forwarded-for", "192.0.2.1");
    let mut players: Vec<Client> = Vec::new();
    for step in 0..120 {
        // Each is used again just before its 400 days are up.
        if step % 39 == 0 {
            players.iter().for_each(|player| _ = player.get("/v1/players/me").expect(200));
        }
        for made in all_it_may(&flooder, "/v1/players", &json!({})) {
            let player = flooder.with("authorization", &format!("Bearer {}", text(&made["token"])));
            player.resign(&player.start(pin()));
            players.push(player);
        }
        server.clock.advance(10 * DAY);
    }
    let held = held(&server, Table::Players);
    assert!((2000..=4500).contains(&held), "{held} of 10,000");
    server.with("x-forwarded-for", "192.0.2.2").as_new_player("Ada");
}

#[test]
fn forty_days_of_all_the_challenges_that_one_address_may_make_leave_room() {
    let server = in_miniature();
    for _ in 0..40 {
        all_it_may(&server, "/v1/challenges", &pin());
        server.clock.advance(DAY);
    }
    let held = held(&server, Table::Challenges);
    assert!((1500..=2100).contains(&held), "{held} of 10,000");
}

#[test]
fn joining_a_group_counts_as_a_new_player_does() {
    let server = in_miniature();
    let ada = server.as_new_player("Ada");
    (0..49).for_each(|group| ada.join_group(&group.to_string()));
    ada.join_group("0");
    ada.send("PUT", "/v1/groups/49/members/me", "").problem(429, "rate_limited");
    ada.send("DELETE", "/v1/groups/0/members/me", "").expect(204);
}

#[test]
fn an_address_cannot_grow_what_it_has_made_without_end() {
    let mut setup = with_default_limits();
    setup.http.record_limit = 10;
    let server = Server::set_up(setup);
    let ada = server.as_new_player("Ada");
    let large = json!({"pack": "pin", "rules": {"length": 10, "boards": 32, "unlimited": true}});
    let game = ada.start(large);
    let key = crate::support::record_key(Table::Games, text(&game["id"]));
    let kilobytes = || {
        let record = System::new().block_on(server.store.get(key, server.clock.now()));
        record.unwrap().unwrap().bytes.len() / 1024
    };
    let mut guesses = (0..199).map(|turn| ada.guess(&game, &format!("{turn:010}")));
    while kilobytes() < 10 {
        guesses.next().unwrap().expect(200);
    }
    ada.post("/v1/games", pin()).problem(429, "rate_limited");

    guesses.find(|answer| answer.status != 200).unwrap().problem(429, "rate_limited");
    assert!((18..20).contains(&kilobytes()), "it goes on to twice the limit: {} KB", kilobytes());
    ada.read(&game);
    ada.send("DELETE", "/v1/players/me", "").expect(204);
}

#[cfg(unix)]
#[test]
fn the_log_says_once_that_an_address_is_limited_a_header_ignored_and_a_table_nearly_full() {
    let flags = "--builtin-packs pin --rate-limit 1000 --record-limit 12 --max-records 10";
    let mut server = Process::new(&Vec::from_iter(flags.split(' ')));
    let visitor = server.with("x-forwarded-for", "192.0.2.1");
    (0..9).for_each(|_| _ = visitor.start(pin()));
    let line = server.wait_for_log("nearly full");
    assert!(line.contains("games") && line.contains("--max-records"), "{line}");
    let statuses = Vec::from_iter((0..10).map(|_| visitor.post("/v1/games", pin()).status));
    assert_eq!(statuses[8..], [429, 429]);
    // Once this table has its line, the store has been looked at again.
    (0..9).for_each(|_| _ = server.as_operator().post("/v1/challenges", pin()).expect(201));
    assert!(server.wait_for_log("nearly full").contains("challenges"));

    server.signal("TERM");
    let (_, log) = server.wait();
    let lines_with = |text| Vec::from_iter(log.lines().filter(|line| line.contains(text)));
    assert_eq!(lines_with("nearly full").len(), 2, "{log}");
    assert_eq!(lines_with("ignoring forwarding headers").len(), 1, "{log}");
    let [limited] = lines_with("limiting an address")[..] else { panic!("{log}") };
    assert!(limited.contains("127.0.0.1") && limited.contains("--record-limit"), "{limited}");
}

//! Pictures, sounds and lists that a game shows step by step.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::clues::game_on;
use crate::support::{Client, SampleSite, Server, Setup, TestRoom, items, on_every_store, text};

const MANIFEST: &str = r#"kind = "catalog"
first_daily = 2026-01-01
media = true
clues = [
  { key = "art", type = "image" },
  { key = "song", type = "audio" },
  { key = "line", type = "text", several = true },
  { key = "frames", type = "image", several = true },
]
presets = [
  { id = "zoom", rules = { max_guesses = 4, clues = [{ key = "art", after = 0, effect = "zoom", steps = 3 }] } },
  { id = "blur", rules = { unlimited = true, clues = [{ key = "art", after = 1, effect = "blur" }] } },
  { id = "tiles", rules = { max_guesses = 4, clues = [{ key = "art", after = 0, effect = "tiles" }] } },
  { id = "shape", rules = { max_guesses = 4, clues = [{ key = "art", after = 0, effect = "silhouette" }] } },
  { id = "song", rules = { max_guesses = 4, clues = [{ key = "song", after = 0, seconds = [0.5, 1, 2] }] } },
  { id = "line", rules = { max_guesses = 4, clues = [{ key = "line", after = 0 }] } },
  { id = "lines", rules = { max_guesses = 4, clues = [{ key = "line", after = 0, effect = "in-turn" }] } },
  { id = "frames", rules = { max_guesses = 4, clues = [{ key = "frames", after = 0, effect = "in-turn" }] } },
]
"#;

const ENTRIES: &str = "name,clues.art,clues.song,clues.song.start,clues.line,clues.frames
Zorblat,zorblat.svg,zorblat.mp3,,one|two|three,first.svg|second.svg
Quixnub,quixnub.svg,quixnub.ogg,0:02,four,third.svg
";

pub fn site() -> SampleSite {
    let art = |size: u32| {
        let dot =
            |n: u32| format!(r##"<circle cx="{}" cy="{}" r="9" fill="#{n}{n}f"/>"##, n * 11, n * n);
        let dots: String = (1..10).map(dot).collect();
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size} 100">{dots}</svg>"#)
    };
    let site =
        SampleSite(Default::default()).with("pack.toml", MANIFEST).with("entries.csv", ENTRIES);
    let site = site.with("zorblat.svg", art(100)).with("quixnub.svg", art(70));
    let site = site.with("zorblat.mp3", include_bytes!("../media/ladders/stereo.mp3"));
    let site = site.with("quixnub.ogg", include_bytes!("../media/ladders/vorbis.ogg"));
    let frames = ["first", "second", "third"].into_iter();
    frames.fold(site, |site, name| site.with(&format!("{name}.svg"), format!("<svg>{name}</svg>")))
}

fn serving(setup: Setup) -> Server {
    let server = Server::claiming(setup);
    server.serve_site(&site());
    server
}

fn file(who: &Client, game: &Value) -> Vec<u8> {
    let answer = who.follow(&game["clues"][0]["url"]);
    assert_eq!(answer.status, 200, "{}", answer.body);
    answer.bytes
}

fn progress(game: &Value) -> Value {
    let clue = &game["clues"][0];
    json!([clue["step"], clue["steps"], clue["seconds"]])
}

#[test]
fn a_picture_grows_with_each_turn_and_is_whole_only_at_the_end() {
    on_every_store(100, |_, store| {
        let server = serving(Setup { store, ..Setup::default() });
        let first = game_on(&server, "zoom", "Zorblat");
        let second = server.play(&first, &["Quixnub"]);
        let third = server.skip(&second);
        let steps = [&first, &second, &third];
        assert_eq!(json!(steps.map(progress)), json!([[1, 3, null], [2, 3, null], [3, 3, null]]));
        assert_eq!(BTreeSet::from(steps.map(|game| file(&server, game))).len(), 3);
        assert!(file(&server.replica(), &second) == file(&server, &second));

        let fourth = server.skip(&third);
        assert_eq!(fourth["clues"], third["clues"]);
        let ended = server.skip(&fourth);
        assert_eq!(progress(&ended), json!([null, 3, null]));
        assert!(file(&server, &ended) == site().0["zorblat.svg"]);
    });
}

#[test]
fn steps_count_from_the_turn_at_which_the_clue_opens_and_are_six_with_no_limit() {
    let server = serving(Setup::default());
    let game = game_on(&server, "blur", "Zorblat");
    assert_eq!(progress(&game), json!([null, 6, null]));
    assert_eq!(progress(&server.skip(&game)), json!([1, 6, null]));
}

#[test]
fn a_sound_grows_by_its_seconds_and_is_never_an_ogg() {
    let server = serving(Setup::default());
    let game = server.skip(&game_on(&server, "song", "Quixnub"));
    assert_eq!(progress(&game), json!([2, 3, 1]));
    let samples = |game: &Value| hound::WavReader::new(&*file(&server, game)).unwrap().len();
    assert_eq!(samples(&game), 22_050);
    assert_eq!(samples(&server.resign(&game)) / 22_050, 6);

    let mp3 = game_on(&server, "song", "Zorblat");
    assert_eq!(server.follow(&mp3["clues"][0]["url"]).header("content-type"), "audio/mpeg");
}

#[test]
fn no_query_range_or_header_gives_more_than_the_open_step() {
    let server = serving(Setup::default());
    for (preset, key) in [
        ("zoom", "art"),
        ("tiles", "art"),
        ("shape", "art"),
        ("song", "song"),
        ("frames", "frames"),
    ] {
        let game = game_on(&server, preset, "Zorblat");
        let open = file(&server, &game);
        let get = |who: &Client, query: &str| {
            who.on_game("GET", &game, &format!("/clues/{key}{query}"), "")
        };
        for who in [&*server, &server.as_operator(), &server.with("range", "bytes=0-99999999")] {
            assert!(get(who, "").bytes == open, "{preset}");
        }
        for query in
            ["?step=0", "?step=2", "?step=255", "?step=-1", "?step=1&step=2", "?whole=true"]
        {
            assert!([404, 409, 422].contains(&get(&server, query).status), "{preset} {query}");
        }
        let tail = get(&server.with("range", "bytes=-5"), "");
        assert_eq!(tail.bytes, open[open.len() - 5..]);
        assert!(tail.header("content-range").ends_with(&format!("/{}", open.len())));
        assert!(
            !format!("{game} {}", String::from_utf8_lossy(&open))
                .to_lowercase()
                .contains("zorblat")
        );
    }
}

#[test]
fn a_steps_headers_are_the_same_for_any_entry_but_for_its_own_length() {
    let server = serving(Setup::default());
    for preset in ["zoom", "tiles", "shape"] {
        let headers = |secret: &str| {
            let mut answer = server.follow(&game_on(&server, preset, secret)["clues"][0]["url"]);
            assert_eq!(answer.header("content-length"), answer.bytes.len().to_string());
            assert_eq!(answer.header("cache-control"), "no-store");
            let own = ["date", "x-request-id", "content-length"];
            assert!(own.iter().all(|&name| answer.headers.remove(name).is_some()));
            answer.headers
        };
        assert_eq!(headers("Zorblat"), headers("Quixnub"));
    }
}

#[test]
fn the_games_of_a_challenge_share_their_steps_and_other_games_do_not() {
    let server = serving(Setup::default());
    let new = json!({"pack": "beasts", "preset": "zoom", "secret": "Zorblat"});
    let challenge = server.post("/v1/challenges", new.clone()).expect(201);
    let [one, other] = [(); 2].map(|()| server.accept(&challenge));
    assert!(file(&server, &one) == file(&server, &other));
    assert!((0..8).any(|_| file(&server, &server.start_on(new.clone())) != file(&server, &one)));

    let ended = json!({"pack": "beasts", "game": server.resign(&other)["id"]});
    let sent = server.post("/v1/challenges", ended).expect(201);
    assert!(file(&server, &server.accept(&sent)) == file(&server, &one));
}

#[test]
fn a_racer_who_has_finished_gets_the_whole_only_with_the_round() {
    let server = serving(Setup::default());
    let [ada, bo] = ["Ada", "Bo"].map(|name| server.as_new_player(name));
    let room = TestRoom::new(json!({"pack": "beasts", "preset": "zoom"}), &[&ada, &bo]);
    room.start(&server, &ada);
    let resigned = ada.resign(&room.game(&ada));
    assert!(file(&server, &resigned) == file(&server, &room.game(&bo)));
    bo.resign(&room.game(&bo));
    assert!(file(&server, &room.game(&ada)).starts_with(b"<svg"));
}

#[test]
fn several_values_open_in_turn() {
    let server = serving(Setup::default());
    let lines = server.skip(&game_on(&server, "lines", "Zorblat"));
    assert_eq!(progress(&lines), json!([2, 3, null]));
    assert_eq!(lines["clues"][0]["text"], "two");
    assert_eq!(lines["clues"][0]["earlier"], json!([{"text": "one", "url": null}]));
    assert!(!lines.to_string().contains("three"));

    let frames = server.skip(&game_on(&server, "frames", "Zorblat"));
    assert_eq!(file(&server, &frames), b"<svg>second</svg>");
    assert_eq!(server.follow(&frames["clues"][0]["earlier"][0]["url"]).body, "<svg>first</svg>");
}

#[test]
fn a_daily_brings_no_line_back_while_its_entry_has_others() {
    on_every_store(1000, |_, store| {
        let server = serving(Setup { store, ..Setup::default() });
        let line_on = |day: u32| {
            let path = format!("/v1/packs/beasts/dailies/2027-01-0{day}?preset=line");
            server.clock.set(&format!("2027-01-0{day}T12:00Z"));
            server.as_operator().send("PUT", &path, r#"{"secret": "Zorblat"}"#).expect(204);
            let new = json!({"pack": "beasts", "preset": "line", "daily": "today"});
            let [one, other] = [(); 2].map(|()| server.start(new.clone())["clues"].take());
            assert_eq!(one, other);
            text(&one[0]["text"]).to_owned()
        };
        let lines: Vec<String> = (1..=6).map(line_on).collect();
        assert!(lines.windows(3).all(|days| BTreeSet::from_iter(days).len() == 3), "{lines:?}");
    });
}

#[test]
fn an_address_pays_for_each_step_that_is_made_and_not_for_one_that_is_kept() {
    let mut setup = Setup::default();
    setup.http.rate_limit = 15;
    let server = serving(setup);
    let step = |game: &Value| server.follow(&game["clues"][0]["url"]).status;
    let bot = server.as_operator();
    let first = game_on(&bot, "zoom", "Zorblat");
    assert_eq!([(); 30].map(|()| step(&first)), [200; 30]);

    let second = bot.skip(&first);
    assert_eq!([step(&second), step(&bot.skip(&second))], [200, 429]);
}

#[test]
fn under_operator_signup_nobody_can_collect_clues_to_match_with_todays() {
    let mut setup = Setup::default();
    setup.settings.signup = guessd::internals::Signup::Operator;
    let server = Server::set_up(setup);
    let flag = json!({"pack": "countries", "preset": "flag"});
    let chosen = json!({"pack": "countries", "preset": "flag", "secret": "Kenya"});
    let pooled =
        json!({"pack": "countries", "preset": "flag", "rules": {"pool": {"continent": ["Asia"]}}});
    server.post("/v1/games", flag.clone()).problem(401, "unauthorized");
    server.post("/v1/challenges", chosen.clone()).problem(401, "unauthorized");
    let challenge = server.as_operator().post("/v1/challenges", chosen.clone()).expect(201);
    let path = format!("/v1/challenges/{}/games", text(&challenge["code"]));
    server.send("POST", &path, "").problem(401, "unauthorized");

    let made = server.as_operator().post("/v1/players", json!({})).expect(201);
    let ada = server.with("authorization", &format!("Bearer {}", text(&made["token"])));
    ada.post("/v1/challenges", chosen).problem(403, "forbidden");
    ada.post("/v1/games", pooled).problem(403, "forbidden");
    ada.start(flag);
    ada.accept(&challenge);
    server.start_on(json!({"pack": "countries", "preset": "facts", "secret": "Kenya"}));
}

#[test]
fn an_upload_names_each_file_and_rule_that_cannot_grow() {
    let server = Server::new();
    let opaque = r#"<svg xmlns="http://www.w3.org/2000/svg"><rect width="99" height="99"/></svg>"#;
    for (site, cause) in [
        (
            site().with("zorblat.svg", opaque),
            r#"row 2, column "clues.art": "zorblat.svg" cannot grow step by step, since it has no transparency"#,
        ),
        (site().with("quixnub.ogg", include_bytes!("../media/clean/opus.ogg")), "Opus"),
        (site().edited("entries.csv", "0:02", "0:20"), "ends before its start"),
        (site().edited("entries.csv", "0:02", "00:02:00"), "is no start"),
        (site().edited("pack.toml", "steps = 3", "steps = 21"), "from 2 to 20"),
        (site().edited("pack.toml", "[0.5, 1, 2]", "[2, 1]"), "rising numbers"),
        (site().edited("pack.toml", "seconds = [0.5, 1, 2]", r#"effect = "blur""#), "type image"),
        (site().edited("pack.toml", r#""text", several = true"#, r#""text""#), "several = true"),
    ] {
        let refusal = server.as_operator().send("PUT", "/v1/packs/beasts", site.zip(""));
        let faults = refusal.problem(422, "invalid_pack")["faults"].take();
        assert!(items(&faults).iter().any(|fault| text(fault).contains(cause)), "{faults}");
    }
}

#[test]
fn an_upload_warns_of_steps_that_no_game_reaches() {
    let site = site().edited("pack.toml", "steps = 3", "steps = 5");
    let server = Server::new();
    let pack = server.as_operator().send("PUT", "/v1/packs/beasts", site.zip("")).expect(201);
    assert!(pack["warnings"].to_string().contains("more steps than its 4 guesses"), "{pack}");
}

#[test]
fn a_request_may_repeat_the_rules_of_a_clue_that_grows() {
    let server = serving(Setup::default());
    for preset in items(&server.get("/v1/packs/beasts").json["presets"]) {
        let new = json!({"pack": "beasts", "preset": preset["id"], "rules": preset["rules"]});
        assert_eq!(server.start(new)["rules"], preset["rules"]);
    }
}

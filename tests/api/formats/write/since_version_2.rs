//! What only format version 2 can hold: clues and files, uploads, boards, the adversary, equations,
//! moderation and rooms. Each part notes what to read of it, and how to play on.

use guessd::internals::Table;
use serde_json::{Value, json};

use super::fill::daily;
use super::recorder::Recorder;
use super::site::State::Won;
use super::site::{Contents, Site};
use super::{EDITED, PACKS};
use crate::formats::script::{Request, Step, Who};
use crate::support::{SampleSite, TestRoom, items, text};

/// The id of `catalog` in the pack folders.
pub const FAUNA: &str = "fauna";
const UPLOADED: &str = "uploaded";
const GEM_ROWS: [&str; 2] = ["ruby jade opal onyx", "jade ruby topaz opal"];

/// One sound fills two parts in the store, and all pack into little.
pub fn catalog() -> SampleSite {
    let long = ["a".repeat(256 * 1024), "b".repeat(1000)].concat();
    (SampleSite::new().with("cries/wumplo.mp3", long))
        .with("cries/zorblat.mp3", "cry-0")
        .with("cries/quixnub.mp3", "cry-1")
}

pub fn fill(site: &mut Site) {
    let zip = catalog().with("shapes/wumplo.svg", "<svg>uploaded</svg>").zip("");
    crate::uploads::upload(&site.server, UPLOADED, zip).expect(201);
    let gil = site.external_player("gil");
    for pack in [FAUNA, UPLOADED] {
        clues_and_places(site, &gil, pack);
    }
    other_ways_to_play(site, &gil);
    moderation(site);
    rooms(site, &gil);
    note_lists(site);
}

/// Reads it all, plays on, and reads it again: at once, when the rounds are over, and when the date is final.
pub fn play_on(script: &mut Recorder, contents: &Contents) {
    let send_all = |script: &mut Recorder, requests: &[Request]| {
        for Request { who, method, path, body } in requests {
            script.send(who, method, path, body.clone());
        }
    };
    script.set_time(super::scripts::NOW);
    script.serve_packs(Some(EDITED));
    script.keep_packs();
    for Request { who, path, .. } in &contents.reads {
        let answer = script.get(who, path);
        assert!(
            matches!(script.steps.last(), Some(Step::Exchange { status: 200, .. })),
            "{path}: {answer}"
        );
    }
    send_all(script, &contents.moves);
    for time in [super::scripts::NOW, "2026-12-25T14:00:00Z", "2026-12-27T00:00:00Z"] {
        script.set_time(time);
        send_all(script, &contents.reads);
    }
}

/// Leaves `game` after the first of `guesses`, and notes the rest and a resignation as moves.
fn leave_open(site: &mut Site, who: &Who, game: &Value, guesses: &[&str]) -> Value {
    let path = format!("/v1/games/{}", text(&game["id"]));
    let game = site.client(who).play(game, &guesses[..1]);
    site.note_read(who, &path);
    for guess in &guesses[1..] {
        site.note_move(who, "POST", &format!("{path}/guesses"), Some(json!({"guess": guess})));
    }
    site.note_move(who, "POST", &format!("{path}/resignation"), None);
    game
}

fn begin_and_leave_open(site: &mut Site, who: &Who, new: Value, guesses: &[&str]) {
    let game = site.client(who).start(new);
    leave_open(site, who, &game, guesses);
}

fn clues_and_places(site: &mut Site, player: &Who, pack: &str) {
    let icon = &site.server.entries(pack)[0]["images"]["icon"];
    for path in [text(icon), &format!("v1/packs/{pack}"), &format!("v1/packs/{pack}/entries")] {
        site.note_read(&Who::Anyone, &format!("/{path}"));
    }
    for preset in ["classic", "clues"] {
        let challenge =
            site.challenge_to_read(json!({"pack": pack, "preset": preset, "secret": "Wumplo"}));
        let ended = site.server.resign(&site.server.accept(&challenge));
        for clue in items(&ended["clues"]).iter().filter_map(|clue| clue["url"].as_str()) {
            site.note_read(&Who::Anyone, &format!("/{clue}"));
        }
        let game = site.client(player).accept(&challenge);
        leave_open(site, player, &game, &["Zorblatte", "Quixnub", "Wumplo"]);
    }
    let early = json!({"pack": pack, "preset": "early"});
    begin_and_leave_open(site, player, early, &["Yarglez", "Zorblat"]);
    begin_and_leave_open(site, &Who::Anyone, daily(pack, "today"), &["Yarglez", "Zorblat"]);
    site.note_read(&Who::Anyone, &format!("/v1/packs/{pack}/dailies/2026-12-25"));
}

fn other_ways_to_play(site: &mut Site, player: &Who) {
    for pool in [
        json!({"home": ["Forest", "River"]}),
        json!({"weight": {"min": 0.25}, "seen": {"min": "1901-04-03", "max": "2020-03-01"}}),
    ] {
        let new = json!({"pack": "beasts", "rules": {"pool": pool}});
        begin_and_leave_open(site, player, new, &["Nothing", "Mossback"]);
    }
    let adversary = json!({"pack": "gems", "rules": {"adversary": true}});
    begin_and_leave_open(site, player, adversary, &GEM_ROWS);
    let boards = json!({"pack": "gems", "rules": {"boards": 3, "max_guesses": 9}});
    begin_and_leave_open(site, player, boards.clone(), &GEM_ROWS);
    let challenge = site.challenge_to_read(boards);
    let game = site.server.accept(&challenge);
    leave_open(site, &Who::Anyone, &game, &GEM_ROWS);
    for preset in ["short", "two-boards"] {
        let new = json!({"pack": "sums", "preset": preset, "daily": "today"});
        begin_and_leave_open(site, player, new, &["1+2=3", "8/2=4"]);
    }
}

fn moderation(site: &mut Site) {
    let operator = site.server.as_operator();
    let [banned, struck] = ["banned", "struck"].map(|name| {
        let who = site.external_player(name);
        site.join(&who, "club");
        site.play(&who, daily("gems", "today"), Won);
        site.note_read(&who, "/v1/players/me/export");
        site.client(&who).id()
    });
    let path = format!("/v1/players/{banned}");
    operator.send("PATCH", &path, r#"{"banned": true}"#).expect(200);
    site.note_read(&Who::Operator, &path);
    site.note_move(&Who::Operator, "PATCH", &path, Some(json!({"banned": false})));
    operator
        .send("DELETE", &format!("/v1/packs/gems/dailies/today/leaderboard/{struck}"), "")
        .expect(204);
}

fn rooms(site: &mut Site, host: &Who) {
    let [guest, barred] = ["guest", "barred"].map(|name| site.external_player(name));
    let clients = [host, &guest, &barred].map(|who| site.client(who));
    let [as_host, as_guest, as_barred] = &clients;
    let open = |site: &mut Site, mut new: Value| {
        new["seconds"] = 3600.into();
        let room = TestRoom::new(new, &clients.each_ref());
        room.send(as_host, "DELETE", &format!("/members/{}", as_barred.id())).expect(204);
        site.note_read(&Who::Anyone, &room.path);
        site.note_move(&barred, "PUT", &format!("{}/members/me", room.path), None);
        room
    };
    open(site, json!({"pack": FAUNA, "preset": "early"}));

    // One race is over, and the other is in its second round, which the guest has won.
    for goes_on in [false, true] {
        let race = open(site, json!({"pack": "gems"}));
        let secret = race.start(&site.server, as_host);
        as_host.play(&race.game(as_host), &[&secret]);
        as_guest.resign(&race.game(as_guest));
        if goes_on {
            let secret = race.start(&site.server, as_host);
            as_guest.play(&race.game(as_guest), &[&secret]);
            let miss = GEM_ROWS.into_iter().find(|&row| row != secret).unwrap();
            leave_open(site, host, &race.game(as_host), &[miss, &secret]);
        }
    }

    let together = open(site, json!({"pack": FAUNA, "preset": "clues", "play": "together"}));
    let secret = together.start(&site.server, as_host);
    leave_open(site, &guest, &together.game(as_guest), &["Yarglez", &secret]);

    // The guest's record has a new name, and the rooms have not followed.
    site.store.cut_short(Table::Players, || {
        as_guest.send("PATCH", "/v1/players/me", r#"{"name": "Hal"}"#)
    });
    site.note_move(&guest, "GET", "/v1/players/me", None);
}

fn note_lists(site: &mut Site) {
    site.note_read(&Who::Operator, "/v1/groups/club/members");
    for pack in PACKS {
        for list in [
            "standings?period=week&date=2026-12-20",
            "standings?period=month&group=club",
            "standings?period=year",
            "dailies/2026-12-22/answer",
            "dailies/2026-12-22/results?group=club",
            "dailies/2026-12-25/leaderboard",
            "dailies/2026-12-25",
        ] {
            site.note_read(&Who::Operator, &format!("/v1/packs/{pack}/{list}"));
        }
    }
}

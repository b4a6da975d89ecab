//! What is asked of a store, each time from the state in which `fill` left it.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::fill::daily;
use super::recorder::Recorder;
use super::site::{Contents, guesses};
use super::{EDITED, FIRST, PACKS};
use crate::formats::script::{NEW_GAME, Who};
use crate::support::{items, text};

pub type Script = fn(&mut Recorder, &Contents);

pub const ALL: [(&str, Script); 5] = [
    ("play-on", play_on),
    ("begin-games", begin_games),
    ("without-packs", without_packs),
    ("left-alone", left_alone),
    ("since-version-2", super::since_version_2::play_on),
];

/// Soon after the last request of `fill`.
pub const NOW: &str = "2026-12-25T12:00:00Z";

/// Reads everything, plays each open game to its end, and reads the results.
fn play_on(script: &mut Recorder, contents: &Contents) {
    script.set_time(NOW);
    script.serve_packs(Some(EDITED));
    read_boards(script, contents, 18..=25);
    read_players(script, contents);
    read_boards(script, contents, 25..=25);
    for (number, game) in contents.games.iter().enumerate() {
        let (who, id) = (&game.who, game.id());
        let now = script.get(&Who::Anyone, &format!("/v1/games/{id}"));
        if now["status"] != "playing" {
            continue;
        }
        let misses = game.misses();
        script.guess(&Who::Anyone, id, &misses[0]);
        let is_daily = now["daily"].is_object();
        if !is_daily && (number % 5 == 0 || now["challenge"].is_string()) {
            script.post(who, &format!("/v1/games/{id}/assist"), json!({"want": "count"}));
        }
        // Where there are three guesses, three misses lose.
        let wrong = if is_daily || number % 4 < 2 { 2 } else { misses.len() };
        for guess in misses[..wrong].iter().chain([&game.secret]) {
            script.guess(who, id, guess);
        }
        assert_ne!(script.resign(&Who::Operator, id)["status"], "playing");
    }
    read_players(script, contents);
    read_boards(script, contents, 24..=25);
}

/// Begins games on the secrets that are stored, and on those that a pack's dailies must keep.
fn begin_games(script: &mut Recorder, contents: &Contents) {
    let (ada, anyone) = (&Who::External("ada".into()), &Who::Anyone);
    script.set_time(NOW);
    for edition in [FIRST, EDITED] {
        script.serve_packs(Some(edition));
        assert_eq!(items(&script.get(anyone, "/v1/packs")["items"]).len(), 7);
    }
    for challenge in &contents.challenges {
        begin(script, anyone, &format!("/v1/challenges/{}/games", text(&challenge["code"])), None);
    }
    for pack in PACKS {
        for date in ["2026-12-05", "2026-12-20", "2026-12-24", "2026-12-25"] {
            begin(script, anyone, "/v1/games", Some(daily(pack, date)));
        }
        let secret = json!({"secret": guesses(&json!({"pack": pack}))[0]});
        let path = format!("/v1/packs/{pack}/dailies/2026-12-25");
        let refused = script.send(&Who::Operator, "PUT", &path, Some(secret));
        assert_eq!(refused["code"], "daily_is_final");
    }
    // Not stored, and in their pack's first round, where no date can repeat the day before.
    for pack in ["crew", "woerter"] {
        begin(script, anyone, "/v1/games", Some(daily(pack, "2026-01-02")));
    }
    begin(script, anyone, "/v1/games", Some(daily("gems", "2026-12-10")));
    // A daily that is theirs already, one that was only listed, and tries spent by deletion.
    for (person, pack) in [
        ("ada", "gems"),
        ("fay", "gems"),
        ("fay", "beasts"),
        ("erased", "gems"),
        ("half-erased", "gems"),
    ] {
        begin(script, &Who::External(person.into()), "/v1/games", Some(daily(pack, "today")));
    }

    // Tomorrow's secrets were chosen, and can change until a game begins.
    let path = "/v1/packs/beasts/dailies/2026-12-26";
    assert!(script.send(&Who::Operator, "PUT", path, Some(json!({"secret": "Hare"}))).is_null());
    script.set_time("2026-12-26T09:00:00Z");
    for pack in PACKS {
        begin(script, ada, "/v1/games", Some(daily(pack, "today")));
    }
    script.get(ada, "/v1/players/me/stats");
    read_boards(script, contents, 25..=26);
}

/// Makes a guess in the game that a request gives, and resigns to see its secret.
fn begin(script: &mut Recorder, who: &Who, path: &str, body: Option<Value>) {
    let game = script.send(who, "POST", path, body);
    let id = game["id"].as_str().unwrap_or(NEW_GAME);
    script.guess(who, id, &guesses(&game)[0]);
    assert!(script.resign(who, id)["reveal"].is_object());
}

/// Each revision must come from the store. Each game is settled by a visit to it.
fn without_packs(script: &mut Recorder, contents: &Contents) {
    script.set_time(NOW);
    script.serve_packs(None);
    let mut revisions = BTreeSet::new();
    for game in &contents.games {
        script.get(&Who::Anyone, &format!("/v1/games/{}", game.id()));
        script.resign(&Who::Operator, game.id());
        revisions.insert((text(&game.json["pack"]), text(&game.json["revision"])));
    }
    for (pack, revision) in revisions {
        let read = script.get(&Who::Anyone, &format!("/v1/packs/{pack}?revision={revision}"));
        if text(&read["kind"]) == "catalog" {
            script.get(&Who::Anyone, &format!("/v1/packs/{pack}/entries?revision={revision}"));
        }
    }
    read_boards(script, contents, []);
    read_players(script, contents);
}

/// Each record expires when it was meant to, and games that expired unsettled still count.
fn left_alone(script: &mut Recorder, contents: &Contents) {
    script.serve_packs(Some(EDITED));
    for date in ["2026-12-30", "2027-01-20", "2027-02-01", "2027-04-01"] {
        script.set_time(&format!("{date}T12:00:00Z"));
        for game in contents.games.iter().step_by(10) {
            script.get(&Who::Anyone, &format!("/v1/games/{}", game.id()));
        }
        read_players(script, contents);
        read_boards(script, contents, 24..=25);
    }
}

/// This settles their games, does their chores, and completes an erasure.
fn read_players(script: &mut Recorder, contents: &Contents) {
    for who in &contents.players {
        for rest in ["", "/stats", "/games"] {
            script.get(who, &format!("/v1/players/me{rest}"));
        }
    }
}

/// The totals of each challenge, and the dailies of some days of December. This changes nothing.
fn read_boards(script: &mut Recorder, contents: &Contents, days: impl IntoIterator<Item = u8>) {
    for challenge in &contents.challenges {
        script.get(&Who::Anyone, &format!("/v1/challenges/{}", text(&challenge["code"])));
    }
    for day in days {
        for pack in PACKS {
            let daily = format!("/v1/packs/{pack}/dailies/2026-12-{day}");
            assert!(script.get(&Who::Anyone, &daily)["played"].is_number());
            for group in ["", "?group=club", "?group=family"] {
                script.get(&Who::Operator, &format!("{daily}/leaderboard{group}"));
            }
        }
    }
}

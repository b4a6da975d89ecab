//! The operator's schedule, the answers of past dates, and everyone's totals.

use guessd::internals::DAY;
use serde_json::{Value, json};

use crate::support::{Answer, Client, SampleSite, Server, checked_secret, on_every_store, text};

const DAILIES: &str = "/v1/packs/beasts/dailies";

fn choose(server: &Client, date: &str, secret: &str) -> Answer {
    server.as_operator().send(
        "PUT",
        &format!("{DAILIES}/{date}"),
        json!({"secret": secret}).to_string(),
    )
}

fn play(server: &Client, date: &str) -> Value {
    server.resign(&server.start(json!({"pack": "beasts", "daily": date})))
}

fn answer(server: &Client, date: &str) -> String {
    text(&server.get(&format!("{DAILIES}/{date}/answer")).expect(200)["secrets"][0]["text"]).into()
}

/// With forty more entries before the others, so that every draw and every position changes.
fn grown() -> SampleSite {
    let rows: String = (0..40).map(|n| format!("Other {n},,1,Elsewhere,{n},{n},,,,\n")).collect();
    SampleSite::new().edited("entries.csv", "clues.cry\n", &format!("clues.cry\n{rows}"))
}

#[test]
fn the_schedule_shows_what_will_be_played_and_a_choice_can_be_taken_back() {
    on_every_store(100, |_, store| {
        let server = Server::on(store);
        server.serve_site(&grown());
        let (operator, path) = (server.as_operator(), "/v1/packs/beasts/schedule?limit=3");
        server.get(path).problem(401, "unauthorized");
        server.as_person("ada").get(path).problem(403, "forbidden");
        let drawn = operator.list(path);
        assert_eq!((text(&drawn[2]["date"]), &drawn[2]["number"]), ("2026-12-27", &json!(361)));
        assert_eq!(operator.list(&format!("{path}&cursor=2"))[0], drawn[2]);

        choose(&server, "2026-12-26", "Wumplo").expect(204);
        assert_eq!(checked_secret(&play(&server, "today")), drawn[0]["secrets"][0]["text"]);
        let now = operator.list(path);
        let flags = |day: &Value| json!([day["chosen"], day["begun"]]);
        assert_eq!([flags(&now[0]), flags(&now[1])], [json!([false, true]), json!([true, false])]);
        assert_eq!(now[1]["secrets"][0]["text"], "Wumplo");

        let take_back = |date: &str| operator.send("DELETE", &format!("{DAILIES}/{date}"), "");
        take_back("today").problem(409, "daily_is_final");
        take_back("yesterday").problem(409, "daily_is_final");
        server.send("DELETE", &format!("{DAILIES}/2026-12-26"), "").problem(401, "unauthorized");
        for _ in 0..2 {
            take_back("2026-12-26").expect(204);
        }
        assert_eq!(operator.list(path)[1], drawn[1]);
    });
}

#[test]
fn a_chosen_date_is_played_on_the_pack_as_its_first_game_finds_it() {
    let server = Server::new();
    server.serve_site(&SampleSite::new());
    choose(&server, "2026-12-26", "Quixnub").expect(204);
    choose(&server, "2026-12-27", "Wumplo").expect(204);
    server.serve_site(&grown().edited("entries.csv", "Vexholm", "Vexham").edited(
        "entries.csv",
        "Wumplo,",
        "Gone,",
    ));
    server.clock.advance(DAY);
    let first = play(&server, "today");
    assert_eq!(first["revision"], server.get("/v1/packs/beasts").json["revision"]);
    assert_eq!(first["reveal"]["secret"]["entry"]["attributes"]["home"], "Vexham");
    server.clock.advance(DAY);
    assert_eq!(checked_secret(&play(&server, "today")), "Wumplo");
    server.serve_site(&SampleSite::new());
    assert_eq!(play(&server, "yesterday")["revision"], first["revision"]);
}

#[test]
fn a_date_keeps_its_answer_for_good_while_the_pack_has_it() {
    on_every_store(100, |_, store| {
        let server = Server::on(store);
        server.serve_site(&SampleSite::new());
        choose(&server, "today", "Wumplo").expect(204);
        let played = checked_secret(&play(&server, "2026-12-20")).to_owned();
        let told = answer(&server, "2026-12-21");
        server.clock.advance(DAY * 1000);
        server.sweep();

        let server = server.replica();
        let dates = ["2026-12-25", "2026-12-20", "2026-12-21"];
        server.serve_site(&grown().edited("entries.csv", "Wumplo,", "Gone,"));
        assert_eq!(answer(&server, dates[0]), "Wumplo");
        server
            .post("/v1/games", json!({"pack": "beasts", "daily": dates[0]}))
            .problem(422, "daily_not_open");
        server.serve_site(&grown().edited(
            "pack.toml",
            "distance = true",
            "pool = { home = ['Elsewhere'] }",
        ));
        assert_eq!(dates.map(|date| answer(&server, date)), ["Wumplo", &played, &told]);
        assert_eq!(
            dates.map(|date| checked_secret(&play(&server, date)).to_owned()),
            ["Wumplo", &played, &told]
        );
    });
}

#[test]
fn an_answer_waits_until_its_date_is_final() {
    let server = Server::new();
    server.serve_site(&SampleSite::new());
    let secret = checked_secret(&play(&server, "yesterday")).to_owned();
    for date in ["yesterday", "today", "2027-01-01"] {
        server
            .as_operator()
            .get(&format!("{DAILIES}/{date}/answer"))
            .problem(409, "daily_not_over");
    }
    server.get(&format!("{DAILIES}/2025-12-31/answer")).problem(422, "daily_not_open");
    server.clock.set("2026-12-25T13:00Z");
    assert_eq!(answer(&server, "yesterday"), secret);
    assert_eq!(server.get(&format!("{DAILIES}/yesterday")).json["date"], "2026-12-24");
}

#[test]
fn everyone_counts_each_finished_game_of_its_own_date_once() {
    on_every_store(100, |_, store| {
        let server = Server::on(store);
        server.set_pin("today");
        std::thread::scope(|scope| {
            for _ in 0..12 {
                scope.spawn(|| server.play(&server.daily_pin(), &["00011", "01234", "01234"]));
            }
        });
        let ada = server.as_person("ada");
        ada.play(&ada.daily_pin(), &["01234"]);
        server.resign(&server.resign(&server.daily_pin()));
        let (late, _unfinished) = (server.daily_pin(), server.daily_pin());
        server.clock.advance(DAY / 2);
        server.play(&late, &["01234"]);
        server.play(&server.start(json!({"pack": "pin", "daily": "yesterday"})), &["01234"]);

        let daily = server.get("/v1/packs/pin/dailies/yesterday").expect(200);
        assert_eq!(
            daily["everyone"],
            json!({"played": 15, "won": 14, "distribution": {"1": 2, "2": 12}})
        );
        assert_eq!(daily["played"], 1);
    });
}

/// `rows` entries, each with a number of its own.
fn numbered(rows: std::ops::Range<u32>) -> SampleSite {
    let rows: String = rows.map(|n| format!("Row {n},{n}\n")).collect();
    SampleSite(Default::default())
        .with("pack.toml", "kind = 'catalog'\nattributes = [{ key = 'n', type = 'number' }]")
        .with("entries.csv", format!("name,n\n{rows}"))
}

fn schedule(server: &Client, days: usize) -> Vec<String> {
    let dates = server.as_operator().list(&format!("/v1/packs/beasts/schedule?limit={days}"));
    dates.iter().map(|date| text(&date["secrets"][0]["text"]).to_owned()).collect()
}

#[test]
fn the_archive_of_an_edited_pack_foretells_nothing() {
    let server = Server::new();
    server.serve_site(&numbered(0..100));
    let first = jiff::civil::date(2026, 1, 1).series(jiff::Span::new().days(1));
    let archive: Vec<String> =
        first.take(350).map(|date| answer(&server, &date.to_string())).collect();
    server.serve_site(&numbered(0..110));
    let coming = schedule(&server, 150);
    // However it is laid over the coming dates, a stretch of the archive matches only by chance.
    let matches = |stretch: &[String]| stretch.iter().zip(&coming).filter(|(a, b)| a == b).count();
    assert!(archive.windows(150).map(matches).max() < Some(10));
    // Reading the archive has used up no turn.
    assert_eq!(std::collections::HashSet::<&String>::from_iter(&coming[..100]).len(), 100);
}

#[test]
fn replicas_count_the_same_turns_through_weekly_edits() {
    on_every_store(100, |_, store| {
        let (server, mut seen) = (Server::on(store), std::collections::HashSet::new());
        server.serve_site(&numbered(0..12));
        choose(&server, "2027-01-03", "Row 11").expect(204);
        for day in 0..16 {
            let (replica, rows) = (server.replica(), numbered(0..12 + day.min(8) / 2));
            server.serve_site(&rows);
            replica.serve_site(&rows);
            let shown = schedule(&server, 1).remove(0);
            assert_eq!(checked_secret(&play(&replica, "today")), shown);
            assert!(seen.insert(shown), "day {day}");
            server.clock.advance(DAY);
        }
    });
}

//! What an older store knew of its players' dailies is in their histories and the all-time standings.

use std::collections::BTreeMap;

use guessd::internals::DAY;
use serde_json::{Value, json};

use super::archive::{Fixture, Kind};
use super::fixtures;
use super::script::{Step, Who};
use crate::support::{Client, Server, files, items, text};

/// Every player whom the fixture's scripts act as, and who has not been deleted.
fn players(server: &Server, fixture: &Fixture) -> Vec<Client> {
    let mut known = Vec::new();
    for script in files(&fixture.scripts(Kind::Disk)) {
        for step in serde_json::from_slice::<Vec<Step>>(&std::fs::read(script).unwrap()).unwrap() {
            if let Step::Exchange { request, .. } = step
                && matches!(request.who, Who::External(_) | Who::Token(_))
                && !known.contains(&request.who)
            {
                known.push(request.who);
            }
        }
    }
    let clients = known.iter().map(|who| who.client(server));
    clients.filter(|who| who.get("/v1/players/me").status == 200).collect()
}

/// All of a fixture's wins are of one year, and all its dailies of the last 90 days.
fn assert_whole(server: &Server, fixture: &Fixture, pack: &str) {
    // A player's first request mends the standings that a crash had left stale.
    let (operator, players) = (server.as_operator(), players(server, fixture));
    let rows = operator.list(&format!("/v1/packs/{pack}/standings?period=all"));
    let brief =
        |row: &Value| (row["player"]["id"].to_string(), json!([row["won"], row["guesses"]]));
    let by_player = |rows: &[Value]| BTreeMap::from_iter(rows.iter().map(brief));
    let of_the_year =
        operator.list(&format!("/v1/packs/{pack}/standings?period=year&date=2026-12-25"));
    assert_eq!(by_player(&rows), by_player(&of_the_year));

    assert!(rows.len() > 3 && players.len() > 3);
    for player in players {
        let export = player.get("/v1/players/me/export").expect(200);
        for stats in items(&export["stats"]).iter().filter(|it| it["is_daily"] == true) {
            let is_its =
                |it: &&Value| it["pack"] == stats["pack"] && it["preset"] == stats["preset"];
            let years = items(&export["dailies"]).iter().filter(is_its);
            let ranked =
                years.flat_map(|it| items(&it["results"])).filter(|it| it["ranked"] == true);
            let mut distribution = BTreeMap::<String, u32>::new();
            for win in ranked.clone().filter(|it| it["status"] == "won" && it["assisted"] == false)
            {
                *distribution.entry(win["guesses"].to_string()).or_default() += 1;
            }
            let expected = json!([stats["played"], stats["distribution"]]);
            assert_eq!(
                json!([ranked.count(), distribution]),
                expected,
                "{}: {stats}",
                export["player"]
            );
        }
    }
}

#[test]
fn every_daily_that_the_stats_count_is_in_the_history() {
    for zip in ["format-1.zip", "format-2.zip"] {
        let fixture = Fixture::unzip(&fixtures().join(zip));
        let check = |server: &Server| {
            server.serve_packs(&fixture.packs("edited"));
            assert_whole(server, &fixture, "gems");
        };
        fixture.serve_copy(Kind::Disk, check);
        if zip != "format-1.zip" {
            check(&fixture.serve(fixture.restored(Kind::Disk)));
        }
    }
}

fn has_result(who: &Client, game: &Value) -> bool {
    let export = who.get("/v1/players/me/export").expect(200);
    let is_its = |it: &&Value| it["pack"] == game["pack"] && it["preset"] == game["preset"];
    let mut results =
        items(&export["dailies"]).iter().filter(is_its).flat_map(|it| items(&it["results"]));
    results.any(|it| it["date"] == game["daily"]["date"] && it["status"] == game["status"])
}

#[test]
fn each_stored_daily_is_in_the_history_or_enters_it_when_it_ends() {
    let fixture = Fixture::unzip(&fixtures().join("format-2.zip"));
    let server = fixture.serve(fixture.restored(Kind::Disk));
    server.serve_packs(&fixture.packs("edited"));
    let mut ended = Vec::new();
    for who in players(&server, &fixture) {
        for game in who.list("/v1/players/me/games").iter().filter(|it| it["daily"].is_object()) {
            let is_open = text(&game["status"]) == "playing";
            ended.push((who.clone(), if is_open { who.resign(game) } else { game.clone() }));
        }
    }
    assert!(ended.iter().any(|(_, game)| game["daily"]["ranked"] == false), "no archive game");
    // The games expire. A player whose only win a crash left uncounted lives for a week.
    server.clock.advance(DAY * 6);
    server.sweep();
    for (who, game) in ended {
        assert!(has_result(&who, &game), "{game}");
    }
}

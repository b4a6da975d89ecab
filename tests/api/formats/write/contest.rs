//! A site with `--signup operator` and `--daily-zone`, and with uploads that have come and gone.

use serde_json::json;

use super::FIRST;
use super::fill::daily;
use super::recorder::Recorder;
use super::scripts::NOW;
use super::site::State::{Lost, Open, Won};
use super::site::{Contents, Site};
use crate::formats::archive::Fixture;
use crate::formats::script::Who;
use crate::support::SampleSite;
use crate::uploads::upload;

/// At `NOW` it is 21:00 there, and the 24th is final, as it would not be with no zone.
pub const ZONE: &str = "Asia/Tokyo";

pub fn fill(site: &mut Site, fixture: &Fixture) {
    site.serve_packs(&fixture.packs(FIRST));
    site.server.clock.set("2026-12-21T16:00:00Z");
    let (ada, bo) = (site.external_player("ada"), site.token_player(Some("Bo")));
    site.join(&ada, "club");
    site.join(&bo, "club");
    for (day, state) in [(21, Won), (22, Won), (23, Lost), (24, Open)] {
        // In Tokyo the next day has begun.
        site.server.clock.set(&format!("2026-12-{day}T16:00:00Z"));
        site.play(&ada, daily("gems", "today"), Won);
        site.play(&bo, daily("gems", "today"), state);
        site.play(&ada, daily("palabras", "today"), Won);
    }
    site.server.clock.set("2026-12-25T11:00:00Z");
    let gone = site.external_player("gone");
    site.play(&gone, daily("gems", "today"), Open);
    site.client(&gone).send("DELETE", "/v1/players/me", "").expect(204);
    site.play(&Who::Anyone, daily("gems", "2026-12-10"), Open);
    site.server.get("/v1/packs/gems/dailies/2026-12-11/answer").expect(200);
    let (path, chosen) = ("/v1/packs/palabras/dailies/2026-12-28", r#"{"secret": "perro"}"#);
    site.server.as_operator().send("PUT", path, chosen).expect(204);
    uploads(site, &ada);
}

/// `tagged` has a picture that tells where it was taken. `deleted` has a game in play, which is the
/// newest of `player`, and `forgotten` has none.
fn uploads(site: &Site, player: &Who) {
    let pack = |cry: &str| {
        let cries = ["zorblat", "quixnub", "wumplo"].map(|name| format!("cries/{name}.mp3"));
        cries.iter().fold(SampleSite::new(), |pack, path| pack.with(path, format!("{cry} {path}")))
    };
    let picture = include_bytes!("../../../samples/located.png");
    upload(&site.server, "tagged", pack("kept").with("icons/quixnub.png", picture).zip(""))
        .expect(201);
    for id in ["deleted", "forgotten"] {
        upload(&site.server, id, pack(id).zip("")).expect(201);
    }
    site.client(player).start(json!({"pack": "deleted", "preset": "clues"}));
    for path in ["/v1/packs/deleted", "/v1/packs/forgotten"] {
        site.server.as_operator().send("DELETE", path, "").expect(204);
    }
}

/// Reads it all, wins the open games, and reads it again: at once, and when today is final in Tokyo.
pub fn play_on(script: &mut Recorder, contents: &Contents) {
    script.set_time(NOW);
    script.serve_packs(Some(FIRST));
    for who in [Who::Anyone, Who::External("gone".into())] {
        assert!(script.post(&who, "/v1/games", daily("gems", "today"))["code"].is_string());
    }
    assert!(script.post(&Who::Anyone, "/v1/players", json!({}))["code"].is_string());
    read_all(script, contents);
    for game in &contents.games {
        script.guess(&Who::Operator, game.id(), &game.secret);
    }
    script.set_time("2026-12-25T16:00:00Z");
    read_all(script, contents);
    script.set_time("2026-12-29T16:00:00Z");
    let chosen = script.get(&Who::Anyone, "/v1/packs/palabras/dailies/2026-12-28/answer");
    assert_eq!(chosen["secrets"][0]["text"], "perro");
}

fn read_all(script: &mut Recorder, contents: &Contents) {
    for who in &contents.players[..2] {
        for rest in ["", "/stats", "/games"] {
            script.get(who, &format!("/v1/players/me{rest}"));
        }
    }
    for day in [10, 11, 22, 23, 24, 25] {
        for rest in ["", "/answer", "/leaderboard", "/results?group=club"] {
            script.get(&Who::Operator, &format!("/v1/packs/gems/dailies/2026-12-{day}{rest}"));
        }
    }
    script.get(&Who::Operator, "/v1/packs/gems/standings?group=club");
}

//! What only format version 3 can hold: growing clues, schedules, a site, drafts, old stats, links,
//! histories and challenges from a game. `since_version_2::play_on` reads and plays what this notes.

use serde_json::json;

use super::fill::daily;
use super::site::Site;
use super::site::State::Won;
use crate::console::Draft;
use crate::formats::script::Who;
use crate::support::{SampleSite, TestRoom, text};

pub fn fill(site: &mut Site) {
    let ivy = accounts(site);
    growing_clues(site, &ivy);
    drafts(site);
    dares_and_claims(site, &ivy);
    for path in ["players?limit=1000", "groups", "console/activity?from=2026-12-01&to=2026-12-25"] {
        // Reading the counts also writes them to the store.
        site.server.as_operator().get(&format!("/v1/{path}")).expect(200);
        site.note_read(&Who::Operator, &format!("/v1/{path}"));
    }
}

/// A player who has old stats and a history, and then an account and a second device.
fn accounts(site: &mut Site) -> Who {
    let by_token = site.token_player(Some("Ivy"));
    let old = json!({"pack": "gems", "played": 5, "won": 3, "distribution": [1, 2], "current_streak": 2, "best_streak": 3});
    site.client(&by_token).post("/v1/players/me/stats/imports", old).expect(201);
    site.play(&by_token, daily("gems", "today"), Won);

    let (Who::Token(token), by_account) = (&by_token, Who::External("ivy".into())) else {
        panic!()
    };
    site.client(&by_account).link(token).expect(200);
    let device = site.client(&by_account).post("/v1/players/me/tokens", json!({})).json;
    for who in [&by_token, &by_account, &Who::Token(text(&device["token"]).into())] {
        for path in ["", "/stats", "/dailies?pack=gems", "/export"] {
            site.note_read(who, &format!("/v1/players/me{path}"));
        }
    }
    site.note_read(&Who::Operator, "/v1/packs/gems/standings?period=all");
    by_account
}

/// The steps' own bytes are not noted, since a better decoder may change them.
fn growing_clues(site: &mut Site, player: &Who) {
    crate::uploads::upload(&site.server, "growing", crate::growing_clues::site().zip(""))
        .expect(201);
    for preset in ["zoom", "blur", "tiles", "shape", "song", "line", "lines", "frames"] {
        let client = site.client(player);
        let game = client.start(json!({"pack": "growing", "preset": preset, "daily": "today"}));
        let path = format!("/v1/games/{}", text(&client.skip(&game)["id"]));
        site.note_read(player, &path);
        site.note_move(player, "POST", &format!("{path}/skips"), Some(json!({"turn": 2})));
        site.note_move(player, "POST", &format!("{path}/resignation"), None);
    }
}

/// A pack that was published twice and then edited, and a published site.
fn drafts(site: &mut Site) {
    let preset = "{ id = \"early\", icon = \"🌅\", daily_only = true, schedule = \"order.txt\",";
    let files = super::since_version_2::catalog().edited("pack.toml", "{ id = \"early\",", preset);
    let manifest = files.text("pack.toml").replace("2026-01-01", "2026-12-23");
    let SampleSite(files) = (files.with("order.txt", "Quixnub\nZorblat\n\nZorblat\n"))
        .with("pack.toml", manifest + "[translations.fr]\nname = \"Bêtes\"\n");
    let pack = Draft::new(&site.server, "drafted");
    files.iter().for_each(|(path, bytes)| pack.save(path, bytes));
    pack.publish();
    pack.edit("entries.csv", "Vexholm", "Published");
    pack.publish();
    pack.edit("entries.csv", "Jazzwick", "Not published");
    site.note_move(&Who::Operator, "PUT", "/v1/drafts/drafted", None);
    for path in ["drafts/drafted/file?path=entries.csv", "packs/drafted", "packs/drafted/entries"] {
        site.note_read(&Who::Operator, &format!("/v1/{path}"));
    }
    site.note_read(&Who::Operator, "/v1/packs/drafted/dailies/2026-12-23/answer?preset=early");
    let latest = json!({"revision": site.server.get("/v1/packs/drafted").json["revision"]});
    site.note_move(&Who::Operator, "POST", "/v1/packs/drafted/undo", Some(latest));

    let own = Draft::new(&site.server, "~site");
    own.save("site.toml", "name = 'Gemdle'\nlogo = 'logo.svg'\naccent = '#d9480f'");
    own.save("logo.svg", "<svg>logo</svg>");
    own.publish();
    for path in ["/v1/site", "/site/logo.svg"] {
        site.note_read(&Who::Anyone, path);
    }
}

fn dares_and_claims(site: &mut Site, host: &Who) {
    let guest = site.external_player("claimant");
    let (as_host, as_guest) = (site.client(host), site.client(&guest));
    let ended = as_host.resign(&as_host.start(json!({"pack": "gems"})));
    let dare =
        as_host.post("/v1/challenges", json!({"pack": "gems", "game": ended["id"]})).expect(201);
    let path = format!("/v1/challenges/{}", text(&dare["code"]));
    as_guest.resign(&as_guest.accept(&dare));
    site.note_read(&Who::Anyone, &path);
    site.note_move(&guest, "POST", &format!("{path}/games"), None);

    let room = TestRoom::new(json!({"pack": "gems"}), &[&as_host, &as_guest]);
    room.send(&as_guest, "PUT", "/host").expect(200);
    site.note_read(&Who::Anyone, &room.path);
}

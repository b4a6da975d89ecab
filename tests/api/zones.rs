//! Time zones that are given as an offset.

use serde_json::json;

use crate::support::{Process, Server, text};

#[test]
fn an_offset_is_a_zone_in_a_body_and_in_a_query() {
    let server = Server::new();
    server.clock.set("2026-12-25T21:30Z");
    for (zone, date) in [
        ("+03:00", "2026-12-26"),
        ("+0300", "2026-12-26"),
        ("+03", "2026-12-26"),
        ("+02:30", "2026-12-26"),
        ("+02:29", "2026-12-25"),
        ("+14:00", "2026-12-26"),
        ("-12:00", "2026-12-25"),
        ("Etc/GMT+3", "2026-12-25"),
    ] {
        let game = server.start(json!({"pack": "pin", "daily": "today", "time_zone": zone}));
        assert_eq!(game["daily"]["date"], date, "{zone}");
        for in_query in [zone, &zone.replace('+', "%2B")] {
            let daily = server.get(&format!("/v1/packs/pin/dailies/today?time_zone={in_query}"));
            assert_eq!(daily.expect(200)["date"], date, "{in_query}");
            server.get(&format!("/v1/packs/pin/standings?time_zone={in_query}")).expect(200);
        }
    }
}

#[test]
fn an_offset_that_no_place_has_opens_no_daily() {
    let server = Server::new();
    for zone in ["+14:01", "+25:00", "-12:01", "+", "+3", "03:00", "+03:00,M3.2.0", "ABC-24"] {
        let new = json!({"pack": "pin", "daily": "today", "time_zone": zone});
        let refused = server.post("/v1/games", new).problem(422, "invalid_request");
        assert!(text(&refused["detail"]).contains("from -12:00 to +14:00"), "{zone}");
    }
}

#[test]
fn the_daily_zone_may_be_an_offset() {
    for (zone, midnight) in [("+03:00", "T21:00:00"), ("-03:30", "T03:30:00")] {
        let daily = Process::new(&["--daily-zone", zone]).get("/v1/packs/pin/dailies/today");
        assert!(text(&daily.json["opens_at"]).contains(midnight), "{}", daily.body);
    }
}

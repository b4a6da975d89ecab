//! What one player's day costs on Redis, for planning a cluster.

use std::ops::Range;

use crate::games::Kind;
use crate::rig::Pinned;
use crate::support::{Client, Redis};

const PLAYERS: usize = 8000;
const AT_ONCE: usize = 32;
const DAILY: &str = "/v1/packs/pin/dailies/today";

/// Nine requests: the daily, a win in four guesses, the top ten, their place, and their stats.
fn visit(player: &Client) {
    player.get(DAILY).expect(200);
    let game = player.play(&player.daily_pin(), &["00011", "00022", "00033", "01234"]);
    assert_eq!(game["status"], "won");
    player.get(&format!("{DAILY}/leaderboard?limit=10")).expect(200);
    player.get(&format!("{DAILY}/leaderboard/me")).expect(200);
    player.get("/v1/players/me/stats").expect(200);
}

fn visit_all(server: &Pinned, players: Range<usize>) {
    std::thread::scope(|scope| {
        for first in 0..AT_ONCE {
            let own = players.clone().skip(first).step_by(AT_ONCE);
            scope.spawn(|| own.for_each(|n| visit(&server.client.as_person(&n.to_string()))));
        }
    });
}

pub fn measure(_: &[Kind]) {
    let Some(redis) = Redis::start(&[]) else { return };
    let server = Pinned::guessd(&["--store", &redis.url()]);
    server.client.set_pin("today");
    let totals = || {
        let info: redis::InfoDict = redis.ask("INFO");
        let number = |name| info.get::<f64>(name).unwrap();
        let redis_millis = (number("used_cpu_user") + number("used_cpu_sys")) * 1e3;
        [server.cpu_micros() / 1e3, redis_millis, number("used_memory")]
    };
    visit_all(&server, PLAYERS..PLAYERS + 500);
    let before = totals();
    visit_all(&server, 0..PLAYERS);
    let after = totals();
    let [own, redis, bytes] = [0, 1, 2].map(|at| (after[at] - before[at]) / PLAYERS as f64);
    println!(
        "a player's day       {own:5.2} ms of ours, {redis:.2} ms of Redis's, {bytes:.0} bytes"
    );
}

//! What streams cost, and how soon a guess reaches its watchers: `cargo bench --bench rooms`. It needs
//! Linux and redis-server.
#![allow(clippy::unwrap_used)]

#[allow(dead_code, unused_imports)]
#[path = "../tests/api/support/mod.rs"]
mod support;

use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use support::{Client, Cluster, Process, Redis, TestRoom, wait_until};

const STREAMS: usize = 10_000;
const MEMBERS: usize = 50;
const TURNS: usize = 6;

/// A full room, whose round has started.
struct Race {
    room: TestRoom,
    racers: Vec<(Client, Value)>,
}

impl Race {
    fn all(server: &Client, count: usize) -> Vec<Self> {
        let start = |number| {
            let people = Vec::from_iter(
                (0..MEMBERS).map(|n| server.as_new_player(&format!("Player {number}.{n}"))),
            );
            let new = json!({"pack": "pin", "seconds": 3600, "rules": {"max_guesses": TURNS + 1}});
            let room = TestRoom::new(new, &Vec::from_iter(&people));
            room.send(&people[0], "POST", "/rounds").expect(201);
            (room, people)
        };
        let started = Vec::from_iter((0..count).map(start));
        std::thread::sleep(Duration::from_secs(3));
        let race = |(room, people): (TestRoom, Vec<Client>)| Self {
            racers: people.into_iter().map(|who| (who.clone(), room.game(&who))).collect(),
            room,
        };
        started.into_iter().map(race).collect()
    }

    /// Each racer's guesses, in turn. None of them can win.
    fn guesses(&self) -> impl Iterator<Item = impl Fn()> {
        let turns = (0..TURNS).flat_map(|turn| self.racers.iter().map(move |racer| (turn, racer)));
        turns.map(|(turn, (who, game))| {
            move || _ = who.guess(game, &format!("0000{turn}")).expect(200)
        })
    }
}

struct Watcher(BufReader<TcpStream>);

impl Watcher {
    fn new(server: &Client, room: &TestRoom) -> Self {
        let request = format!(
            "GET {}/events HTTP/1.1\r\nHost: x\r\nAccept: text/event-stream\r\n\r\n",
            room.path
        );
        let mut watcher = Self(BufReader::new(server.raw(&request)));
        watcher.read_event();
        watcher
    }

    /// An event ends in a line feed by itself, which nothing between two chunks does.
    fn read_event(&mut self) {
        let (mut line, mut has_begun) = (Vec::new(), false);
        while !(has_begun && line == b"\n") {
            line.clear();
            assert!(self.0.read_until(b'\n', &mut line).unwrap() > 0);
            has_begun |= line == b"event: room\n";
        }
    }
}

fn memory(what: &str, rooms_on: impl Fn(&Client) -> Vec<TestRoom>) {
    let server = Process::new(&[]);
    let rooms = rooms_on(&server);
    std::thread::sleep(Duration::from_secs(3));
    let before = server.resident_kib();
    let watchers =
        Vec::from_iter(rooms.iter().cycle().take(STREAMS).map(|room| Watcher::new(&server, room)));
    // Long enough for a heartbeat on each.
    std::thread::sleep(Duration::from_secs(17));
    wait_until(|| {
        server
            .as_operator()
            .get("/metrics")
            .body
            .contains(&format!("open_streams {}", watchers.len()))
    });
    let each = server.resident_kib().saturating_sub(before) as f64 * 1.024 / STREAMS as f64;
    println!("{STREAMS} streams, {what:28} {each:.1} KB each");
}

/// From sending a guess until the last of 50 watchers has all of its event.
fn latency(what: &str, played_on: &Client, watched_on: &Client) {
    let (mut delays, mut answers) = (Vec::new(), Vec::new());
    for race in Race::all(played_on, 4) {
        let mut watchers =
            Vec::from_iter((0..MEMBERS).map(|_| Watcher::new(watched_on, &race.room)));
        std::thread::sleep(Duration::from_millis(100));
        for guess in race.guesses() {
            let sent = Instant::now();
            guess();
            answers.push(sent.elapsed());
            watchers.iter_mut().for_each(Watcher::read_event);
            delays.push(sent.elapsed());
        }
    }
    let [[median, p99], [_, own_p99]] = [delays, answers].map(|mut times| {
        times.sort();
        [50, 99].map(|percent| times[times.len() * percent / 100])
    });
    let ratio = p99.div_duration_f64(own_p99);
    println!(
        "{what:28} median {median:>8.2?}  p99 {p99:>8.2?}, ×{ratio:.1} that of the guess's own answer"
    );
}

fn main() {
    rlimit::increase_nofile_limit(2 * STREAMS as u64).unwrap();
    memory("each on a room of its own", |server| {
        (0..STREAMS)
            .map(|n| TestRoom::new(json!({"pack": "pin"}), &[&server.as_person(&n.to_string())]))
            .collect()
    });
    memory("on 200 full rooms in play", |server| {
        let races = Race::all(server, STREAMS / MEMBERS).into_iter();
        races
            .inspect(|race| race.guesses().for_each(|guess| guess()))
            .map(|race| race.room)
            .collect()
    });

    let folder = tempfile::tempdir().unwrap();
    for (name, store) in [("memory", "memory"), ("disk", folder.path().to_str().unwrap())] {
        let server = Process::new(&["--store", store]);
        latency(name, &server, &server);
    }
    let (redis, cluster) = (Redis::start(&[]).unwrap(), Cluster::start(&[]).unwrap());
    for (name, url) in [("Redis", redis.url()), ("Redis Cluster", cluster.url())] {
        let [one, other] = [(); 2].map(|()| Process::replica(&url, &[]));
        latency(&format!("{name}, one replica"), &one, &one);
        latency(&format!("{name}, across two"), &one, &other);
    }
}

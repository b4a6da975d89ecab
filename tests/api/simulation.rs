//! Players over many days on a store that fails, against a plain model.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use guessd::internals::*;
use jiff::civil::{Date, date};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::failed_calls::flaky_server;
use crate::own_packs::write_pack;
use crate::support::{Answer, CALLS, Client, Flaky, Server, text};

const PETS: [&str; 4] = ["Ant", "Cat", "Eel", "Hen"];

/// A counted game: its guesses if it was won, and the seconds that it took.
type Outcome = (Option<u64>, u64);

#[derive(Default)]
struct Person {
    dailies: BTreeMap<Date, Outcome>,
    others: Vec<Outcome>,
    joined_on: Option<Date>,
    struck: BTreeSet<Date>,
    is_banned: bool,
}

impl Person {
    /// The guesses and the seconds of a win that is shown.
    fn win_on(&self, date: Date) -> Option<(u64, u64)> {
        let &(guesses, seconds) = self.dailies.get(&date)?;
        Some((guesses?, seconds)).filter(|_| !self.is_banned && !self.struck.contains(&date))
    }
}

fn totals<'a>(outcomes: impl Iterator<Item = &'a Outcome>) -> Value {
    let (mut played, mut distribution) = (0, BTreeMap::<u64, u64>::new());
    for (guesses, _) in outcomes {
        played += 1;
        guesses.iter().for_each(|&guesses| *distribution.entry(guesses).or_default() += 1);
    }
    json!([played, distribution.values().sum::<u64>(), distribution])
}

/// The current and the best.
fn streaks(wins: impl Iterator<Item = bool>) -> (u32, u32) {
    wins.fold((0, 0), |(run, best), won| if won { (run + 1, best.max(run + 1)) } else { (0, best) })
}

struct World {
    server: Server,
    /// A replica, which gets the doubled requests and half of the retries.
    other: Server,
    store: Arc<Flaky>,
    random: StdRng,
    requests: i64,
    failed_calls: BTreeSet<i64>,
}

impl World {
    /// Sends it once or twice at once, with the next store call in turn failing, and retries.
    fn insist(
        &mut self,
        who: &Client,
        send: impl Fn(&Client) -> Answer + Sync,
        is_safe_twice: bool,
    ) -> Value {
        self.requests += 1;
        self.other.clock.set(&self.server.clock.now().to_string());
        self.store.fail(self.requests);
        let (is_doubled, elsewhere) =
            (is_safe_twice && self.random.random_bool(0.2), who.at(&self.other));
        let first = std::thread::scope(|scope| {
            is_doubled.then(|| scope.spawn(|| send(&elsewhere)));
            send(who)
        });
        self.failed_calls.extend(self.store.heal().then_some(self.requests / 2 % CALLS));
        let retrier = if self.random.random_bool(0.5) { who } else { &elsewhere };
        let answer = if first.status == 503 { send(retrier) } else { first };
        assert!(answer.status < 300, "{}", answer.body);
        answer.json
    }

    /// A daily is sometimes left unfinished.
    fn play(&mut self, person: &Client, new: Value) -> Outcome {
        let (is_daily, mut seconds) = (new["daily"].is_string(), 0);
        let mut game = self.insist(person, |it| it.post("/v1/games", new.clone()), is_daily);
        for pet in PETS {
            match self.random.random_range(0..12) {
                _ if game["status"] != "playing" => break,
                0 if is_daily => break,
                1 => {
                    game = self.insist(
                        person,
                        |it| it.on_game("POST", &game, "/resignation", ""),
                        true,
                    )
                }
                wait => {
                    seconds += wait;
                    self.server.clock.advance(Duration::from_secs(wait));
                    game = self.insist(person, |it| it.guess(&game, pet), true)["game"].take();
                }
            }
        }
        ((game["status"] == "won").then(|| game["turns"].as_array().unwrap().len() as u64), seconds)
    }
}

fn simulate(players: usize, days: usize) {
    let ((server, store), packs) = (flaky_server(), tempfile::tempdir().unwrap());
    write_pack(&packs.path().join("pets"), &PETS.map(|pet| format!("{pet},1\n")).concat());
    server.serve_packs(packs.path());
    let other = server.replica();
    other.serve_packs(packs.path());
    // Every other one plays by a token, and signs in on some later day.
    let accounts: Vec<Client> = (0..players).map(|n| server.as_person(&n.to_string())).collect();
    let mut tokens =
        Vec::from_iter((0..players).map(|n| (n % 2 == 1).then(|| server.new_token(""))));
    let first_credential = |(account, token): (&Client, &Option<String>)| {
        token.as_ref().map_or(account.clone(), |token| server.bearing(token))
    };
    let mut clients = Vec::from_iter(accounts.iter().zip(&tokens).map(first_credential));
    let operator = server.as_operator();
    let mut people: Vec<Person> = clients.iter().map(|_| Person::default()).collect();
    let mut world = World {
        server,
        other,
        store,
        random: StdRng::seed_from_u64(2026),
        requests: 0,
        failed_calls: BTreeSet::new(),
    };
    let dates: Vec<Date> =
        date(2026, 12, 26).series(jiff::Span::new().days(1)).take(days).collect();

    for (day, &today) in dates.iter().enumerate() {
        world.server.clock.set(&format!("{today}T14:00Z"));
        world.server.sweep();
        for (n, (client, person)) in clients.iter_mut().zip(&mut people).enumerate() {
            let signs_in = day == days - 1 || day > 0 && world.random.random_bool(0.2);
            if let Some(token) = tokens[n].take_if(|_| signs_in) {
                world.insist(&accounts[n], |it| it.link(&token), true);
                if world.random.random_bool(0.5) {
                    *client = accounts[n].clone();
                }
            }
            if day == 0 || world.random.random_bool(0.05) {
                person.others.push(world.play(client, json!({"pack": "pets"})));
            }
            if world.random.random_bool(if n % 4 == 0 { 0.9 } else { 0.2 }) {
                person
                    .dailies
                    .insert(today, world.play(client, json!({"pack": "pets", "daily": "today"})));
            }
            let moderate = |world: &mut World, method, path: &str, body: &str| {
                let path = format!("/v1/{path}/{}", client.id());
                world.insist(&operator, |it| it.send(method, &path, body), true);
            };
            if person.win_on(today).is_some() && world.random.random_bool(0.1) {
                person.struck.insert(today);
                moderate(&mut world, "DELETE", "packs/pets/dailies/today/leaderboard", "");
            }
            if world.random.random_bool(if person.is_banned { 0.2 } else { 0.03 }) {
                person.is_banned ^= true;
                moderate(
                    &mut world,
                    "PATCH",
                    "players",
                    &json!({"banned": person.is_banned}).to_string(),
                );
            }
            if world.random.random_bool(0.08) {
                person.joined_on = person.joined_on.xor(Some(today));
                let method = if person.joined_on.is_some() { "PUT" } else { "DELETE" };
                world.insist(client, |it| it.send(method, "/v1/groups/club/members/me", ""), true);
            }
        }
    }
    assert!(world.failed_calls.len() >= 12, "{:?}", world.failed_calls);

    // The last date is final, and the next is not.
    world.server.clock.set(&format!("{}T14:00Z", dates[days - 1].tomorrow().unwrap()));
    let served_totals =
        |served: &Value| json!([served["played"], served["won"], served["distribution"]]);
    for &date in &dates {
        let daily = format!("/v1/packs/pets/dailies/{date}");
        assert_eq!(
            served_totals(&operator.get(&daily).json),
            totals(people.iter().filter_map(|person| person.dailies.get(&date))),
            "{date}"
        );
        for group in ["", "&group=club"] {
            let members = people.iter().enumerate().filter(|(_, person)| {
                group.is_empty() || person.joined_on.is_some_and(|joined| joined <= date)
            });
            let expected: BTreeSet<_> = members
                .filter_map(|(n, person)| {
                    person.win_on(date).map(|(guesses, seconds)| (guesses, seconds, n))
                })
                .collect();
            let place = |place: &Value| {
                (
                    place["guesses"].as_u64().unwrap(),
                    place["seconds"].as_f64().unwrap() as u64,
                    text(&place["player"]["external_id"]).parse().unwrap(),
                )
            };
            let served: Vec<(u64, u64, usize)> = operator
                .list(&format!("{daily}/leaderboard?limit=1000{group}"))
                .iter()
                .map(place)
                .collect();
            assert!(
                served.is_sorted_by_key(|&(guesses, seconds, _)| (guesses, seconds))
                    && served.len() == expected.len(),
                "{date}{group}"
            );
            assert_eq!(BTreeSet::from_iter(served), expected, "{date}{group}");
        }
    }
    for (client, person) in clients.iter().zip(&people) {
        let won_on =
            |date: &Date| person.dailies.get(date).is_some_and(|outcome| outcome.0.is_some());
        let mut expected = vec![json!([
            totals(person.others.iter()),
            streaks(person.others.iter().map(|outcome| outcome.0.is_some()))
        ])];
        expected.extend(
            (!person.dailies.is_empty()).then(|| {
                json!([totals(person.dailies.values()), streaks(dates.iter().map(won_on))])
            }),
        );
        let served = |stats: &Value| {
            json!([served_totals(stats), [stats["current_streak"], stats["best_streak"]]])
        };
        assert_eq!(
            client.list("/v1/players/me/stats").iter().map(served).collect::<Vec<_>>(),
            expected
        );
        let served = |it: &Value| {
            (
                text(&it["date"]).parse().unwrap(),
                it["guesses"].as_u64().filter(|_| it["status"] == "won"),
            )
        };
        assert_eq!(
            Vec::from_iter(client.list("/v1/players/me/dailies?pack=pets").iter().map(served)),
            Vec::from_iter(person.dailies.iter().rev().map(|(&date, outcome)| (date, outcome.0)))
        );
    }
    check_standings(&operator, &accounts, &people, &dates);
    dates.iter().for_each(|&date| check_results(&operator, &people, date));
}

fn check_standings(operator: &Client, clients: &[Client], people: &[Person], dates: &[Date]) {
    type Name = fn(Date) -> (i16, i8);
    let periods: [(&str, Name); 4] = [
        ("week", |date| (date.iso_week_date().year(), date.iso_week_date().week())),
        ("month", |date| (date.year(), date.month())),
        ("year", |date| (date.year(), 0)),
        ("all", |_| (0, 0)),
    ];
    let all = periods.iter().flat_map(|&(period, name)| {
        dates.chunk_by(move |&a, &b| name(a) == name(b)).map(move |dates| (period, dates))
    });
    for ((period, dates), group) in all.flat_map(|it| [(it, ""), (it, "&group=club")]) {
        let total = |(n, person): (usize, &Person)| {
            let wins = Vec::from_iter(dates.iter().filter_map(|&date| person.win_on(date)));
            let is_on = !wins.is_empty() && (group.is_empty() || person.joined_on.is_some());
            is_on
                .then(|| (Reverse(wins.len() as u64), wins.iter().map(|win| win.0).sum::<u64>(), n))
        };
        let query = format!("period={period}&date={}{group}", dates[0]);
        let rows = operator.list(&format!("/v1/packs/pets/standings?limit=1000&{query}"));
        let number = |value: &Value| value.as_u64().unwrap();
        let row =
            |row: &Value| (Reverse(number(&row["won"])), number(&row["guesses"]), person_in(row));
        let mut served = Vec::from_iter(rows.iter().map(row));
        assert!(served.is_sorted_by_key(|&(won, guesses, _)| (won, guesses)), "{query}");
        let mut expected = Vec::from_iter(people.iter().enumerate().filter_map(total));
        served.sort();
        expected.sort();
        assert_eq!(served, expected, "{query}");
        for row in &rows {
            let own = clients[person_in(row)].get(&format!("/v1/packs/pets/standings/me?{query}"));
            assert_eq!(own.json, json!({"entry": row, "of": rows.len()}), "{query}");
        }
    }
}

fn person_in(row: &Value) -> usize {
    text(&row["player"]["external_id"]).parse().unwrap()
}

/// For each member: whether they played, and the guesses of a win.
fn check_results(operator: &Client, people: &[Person], date: Date) {
    let members =
        people.iter().enumerate().filter(|(_, it)| it.joined_on.is_some() && !it.is_banned);
    let result = |person: &Person| {
        person.dailies.get(&date).filter(|_| !person.struck.contains(&date)).map(|it| it.0)
    };
    let rows =
        operator.list(&format!("/v1/packs/pets/dailies/{date}/results?group=club&limit=1000"));
    let served = |row: &Value| {
        row["status"].as_str().map(|status| row["guesses"].as_u64().filter(|_| status == "won"))
    };
    assert_eq!(
        BTreeMap::from_iter(rows.iter().map(|row| (person_in(row), served(row)))),
        BTreeMap::from_iter(members.map(|(n, person)| (n, result(person)))),
        "{date}"
    );
}

#[test]
fn twelve_players_over_ten_days_agree_with_a_plain_model() {
    simulate(12, 10);
}

#[test]
#[ignore = "slow"]
fn slow_200_players_over_60_days_agree_with_a_plain_model() {
    simulate(200, 60);
}

//! Real processes on a Redis Cluster that changes under them.
#![cfg(unix)]

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::replicas::{PIN_ONLY, insist, race};
use crate::support::{Cluster, Process, checked_secret, items, text};

fn guesses() -> Vec<String> {
    (10..18).map(|n| format!("000{n}")).collect()
}

fn games(server: &Process, count: usize) -> Vec<Value> {
    (0..count)
        .map(|_| insist(|| server.post("/v1/games", json!({"pack": "pin"}))).expect(201))
        .collect()
}

fn slot_of(cluster: &Cluster, game: &Value) -> usize {
    cluster.nodes[0]
        .ask(&format!("CLUSTER KEYSLOT guessd:games:{}", text(&game["id"]).replace('-', "")))
}

/// Which primary had `slot` at the start.
fn first_owner(slot: usize) -> usize {
    (1..3).filter(|n| slot >= n * 16_384 / 3).count()
}

#[test]
fn no_turn_is_lost_or_doubled_while_the_games_slots_move() {
    let Some(cluster) = Cluster::start(&[]) else { return };
    let [one, other] = [(); 2].map(|()| Process::replica(&cluster.url(), &PIN_ONLY));
    let games = games(&one, 30);
    let mut moved = BTreeSet::new();
    race([&one, &other], &games, &guesses(), |answered| {
        for slot in
            games.iter().map(|game| slot_of(&cluster, game)).filter(|&slot| moved.insert(slot))
        {
            let (from, to) = (first_owner(slot), (first_owner(slot) + 1) % 3);
            cluster.begin_moving(slot, from, to);
            answered.iter().take(4).count();
            cluster.move_keys(slot, from, to);
            answered.iter().take(4).count();
            cluster.finish_moving(slot, from, to);
        }
    });
    let redirections =
        |node: &crate::support::Redis| node.ask::<String>("INFO all").contains("errorstat_MOVED");
    assert!(moved.len() > 20 && cluster.nodes.iter().any(redirections));
}

#[test]
fn a_game_and_a_lone_score_are_written_at_each_step_of_their_slots_move() {
    let Some(cluster) = Cluster::start(&[]) else { return };
    let server = Process::replica(&cluster.url(), &PIN_ONLY);
    let game = server.start_on(json!({"pack": "pin", "secret": "01234"}));
    let steps = [Cluster::begin_moving, Cluster::move_keys, Cluster::finish_moving];
    let take = |step: fn(&Cluster, usize, usize, usize), slot| {
        step(&cluster, slot, first_owner(slot), (first_owner(slot) + 1) % 3);
    };
    for (step, guess) in steps.into_iter().zip(["00011", "00022", "01234"]) {
        take(step, slot_of(&cluster, &game));
        server.play(&game, &[guess]);
    }
    assert_eq!(items(&server.read(&game)["turns"]).len(), 3);

    // Reading a finished game writes its score again.
    let totals = format!("guessd:boards:{}00000000", hex::encode(text(&game["challenge"])));
    let slot = cluster.nodes[0].ask(&format!("CLUSTER KEYSLOT {totals}"));
    for step in steps.into_iter().filter(|_| slot != slot_of(&cluster, &game)) {
        take(step, slot);
        server.read(&game);
        assert_eq!(
            server.get(&format!("/v1/challenges/{}", text(&game["challenge"]))).json["won"],
            1
        );
    }
}

/// A write that its primary had not passed on is lost with it, so only doubling is ruled out.
#[test]
fn no_turn_is_doubled_when_a_primary_is_killed() {
    let Some(mut cluster) = Cluster::start(&[]) else { return };
    cluster.wait_for_replicas();
    let replicas = [(); 2].map(|()| Process::replica(&cluster.url(), &PIN_ONLY));
    let games = games(&replicas[0], 30);
    assert!(games.iter().any(|game| first_owner(slot_of(&cluster, game)) == 0));
    let (progress, answered) = std::sync::mpsc::channel();
    std::thread::scope(|scope| {
        for (guess, replica) in guesses().into_iter().flat_map(|it| [(it.clone(), 0), (it, 1)]) {
            let (client, games, progress) =
                ((*replicas[replica]).clone(), &games, progress.clone());
            scope.spawn(move || {
                for game in games {
                    let answer = insist(|| client.guess(game, &guess));
                    assert!(
                        answer.status == 200 || answer.json["code"] == "game_over",
                        "{}",
                        answer.body
                    );
                    _ = progress.send(());
                }
            });
        }
        drop(progress);
        assert_eq!(answered.iter().take(60).count(), 60);
        cluster.nodes[0].kill();
    });
    assert!(cluster.nodes[3].ask::<String>("INFO replication").contains("role:master"));
    for game in &games {
        let end = replicas[1].resign(game);
        let distinct: BTreeSet<&str> =
            items(&end["turns"]).iter().map(|turn| text(&turn["guess"]["text"])).collect();
        assert!(
            (1..=6).contains(&distinct.len()) && distinct.len() == items(&end["turns"]).len(),
            "{end}"
        );
        checked_secret(&end);
    }
    // A new replica starts though the first node in its URL is dead.
    Process::replica(&cluster.url(), &PIN_ONLY).start(json!({"pack": "pin"}));
}

#[test]
fn a_backup_fails_while_a_slot_is_moving() {
    let Some(cluster) = Cluster::start(&[]) else { return };
    let mut server = Process::replica(&cluster.url(), &PIN_ONLY);
    games(&server, 3);
    cluster.begin_moving(0, 0, 1);
    assert!(server.as_operator().try_send("GET", "/v1/backup", b"").is_err());
    server.wait_for_log("the cluster is moving slots");
    cluster.move_keys(0, 0, 1);
    cluster.finish_moving(0, 0, 1);
    crate::support::wait_until(|| server.as_operator().try_send("GET", "/v1/backup", b"").is_ok());
}

#[test]
fn a_backup_has_every_game_of_a_cluster_whose_nodes_advertise_no_host() {
    let is_whole = |url: &str| {
        let (server, file) =
            (Process::replica(url, &PIN_ONLY), tempfile::NamedTempFile::new().unwrap());
        let games = games(&server, 30);
        crate::backups::download(&server, file.path());
        let backup = std::fs::read(&file).unwrap();
        let key = |game: &Value| uuid::Uuid::parse_str(text(&game["id"])).unwrap();
        games.iter().all(|game| memchr::memmem::find(&backup, key(game).as_bytes()).is_some())
    };
    let Some(node) = Cluster::of_one_node(&[]) else { return };
    assert!(is_whole(&node.url().replace("redis:", "redis+cluster:")));

    let Some(cluster) = Cluster::start(&[]) else { return };
    let mut hide = redis::cmd("CONFIG");
    hide.arg(&["SET", "cluster-preferred-endpoint-type", "unknown-endpoint"]);
    if cluster.nodes.iter().any(|node| hide.exec(&mut node.connect()).is_err()) {
        return crate::support::say_skipped("unknown-endpoint, which came with Redis 7");
    }
    assert!(is_whole(&cluster.url()));
}

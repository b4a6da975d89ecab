//! Backing up, restoring, and moving between stores.
#![cfg(unix)]

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use guessd::internals::backup::BackupWriter;
use guessd::internals::*;
use serde_json::{Value, json};

use crate::command::fails_with_one_line;
use crate::own_packs::write_pack;
use crate::support::{
    Client, Cluster, Flaky, OPERATOR_KEY, Process, Redis, SECRET_KEY, Server, TestRoom, guessd,
    text,
};

/// Runs the first block of shell under `heading` in the manual. `swaps` fit it to this test.
pub fn follow_recipe(heading: &str, folder: &Path, swaps: &[(&str, &str)]) -> String {
    let section = include_str!("../../docs/operate/backups.md").split_once(heading).unwrap().1;
    let recipe = section.split("```").nth(1).unwrap().strip_prefix("sh\n").unwrap();
    let recipe =
        swaps.iter().fold(recipe.to_owned(), |recipe, (from, to)| recipe.replace(from, to));
    let binaries = Path::new(env!("CARGO_BIN_EXE_guessd")).parent().unwrap();
    let mut shell = Command::new("sh");
    shell.args(["-ec", &recipe]).current_dir(folder).env_clear();
    shell.env("PATH", format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap()));
    let output = shell.env("GUESSD_OPERATOR_KEY", OPERATOR_KEY).output().unwrap();
    assert!(output.status.success(), "{recipe}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

pub fn download(server: &Client, file: &Path) {
    let request = ureq::get(format!("http://{}/v1/backup", server.address));
    let request = request.header("authorization", format!("Bearer {OPERATOR_KEY}"));
    let mut body = request.config().proxy(None).build().call().unwrap().into_body().into_reader();
    std::io::copy(&mut body, &mut fs::File::create(file).unwrap()).unwrap();
}

fn restoring(file: &Path, store: &str) -> Command {
    let mut command = guessd(&["restore", file.to_str().unwrap(), "--store", store]);
    command.env("GUESSD_SECRET_KEY", SECRET_KEY);
    command
}

fn restore(file: &Path, store: &str) -> String {
    let output = restoring(file, store).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn serving(store: &str) -> Command {
    let mut command = Process::command(&["--store", store, "--builtin-packs", "pin"]);
    command.env("GUESSD_SECRET_KEY", SECRET_KEY);
    command
}

/// Plays in every way, and gives each path that shows some of it.
fn fill(server: &Client) -> Vec<String> {
    server.set_pin("today");
    let mut games =
        vec![server.play(&server.start_on(json!({"pack": "pin", "secret": "01234"})), &["01234"])];
    for (id, guesses) in [("ada", &["00011", "01234"][..]), ("bob", &["01234"]), ("cy", &["00011"])]
    {
        let person = server.as_person(id);
        person.send("PUT", "/v1/groups/club/members/me", "").expect(204);
        games.push(person.play(&person.daily_pin(), guesses));
        games.push(person.resign(&person.start(json!({"pack": "pin"}))));
    }
    let daily = format!("/v1/packs/pin/dailies/{}", text(&games[1]["daily"]["date"]));
    let mut paths: Vec<String> =
        games.iter().map(|game| format!("/v1/games/{}", text(&game["id"]))).collect();
    let challenge = format!("/v1/challenges/{}", text(&games[0]["challenge"]));
    let room = TestRoom::new(json!({"pack": "pin"}), &[&server.as_person("ada")]);
    paths.extend([format!("{challenge}/results"), challenge, room.path]);
    paths.extend(["/v1/groups/club/members", "/v1/packs/pin/standings/me"].map(String::from));
    paths.push("/v1/packs/pin/standings?period=all&group=club".into());
    paths.extend(
        ["", "/stats", "/games", "/dailies?pack=pin"].map(|rest| format!("/v1/players/me{rest}")),
    );
    paths.extend(
        ["", "/leaderboard", "/leaderboard?group=club"].map(|rest| format!("{daily}{rest}")),
    );
    paths
}

fn read_all(server: &Client, paths: &[String]) -> Vec<Value> {
    let of = |id| paths.iter().map(move |path| server.as_person(id).get(path).expect(200));
    ["ada", "bob", "cy"].into_iter().flat_map(of).collect()
}

#[test]
fn a_site_moves_from_memory_to_disk_to_redis_to_a_cluster_and_back_whole() {
    let root = tempfile::tempdir().unwrap();
    let (file, folder) =
        (root.path().join("backup"), |name| root.path().join(name).display().to_string());
    write_pack(&root.path().join("packs/pets"), "Cat,4\nHen,2\n");
    let mut server = Process::spawn(serving("memory").args(["--packs", &folder("packs")]));
    // No later server has this pack, so the game needs its stored revision.
    let pets = server.start_on(json!({"pack": "pets", "secret": "Hen"}));
    let paths = fill(&server);
    let before = read_all(&server, &paths);
    assert!(before.iter().any(|answer| answer["items"][1]["current_streak"] == 1));

    let (redis, cluster) = (Redis::start(&[]), Cluster::start(&[]));
    let shared = redis.iter().map(Redis::url).chain(cluster.iter().map(Cluster::url));
    let mut first_said = None;
    for store in [folder("first")].into_iter().chain(shared).chain([folder("last")]) {
        download(&server, &file);
        assert!(memchr::memmem::find(&fs::read(&file).unwrap(), SECRET_KEY.as_bytes()).is_none());
        // Some lists have a copy for each year that a player may live to see, so their size depends on the date.
        let said = restore(&file, &store);
        assert!(said.starts_with("Restored 27 records and "), "{said}");
        assert_eq!(said, *first_said.get_or_insert(said.clone()));
        server = Process::spawn(&mut serving(&store));
        assert_eq!(read_all(&server, &paths), before, "{store}");
    }
    assert_eq!(server.play(&pets, &["Hen"])["status"], "won");
    let cy = server.as_person("cy");
    cy.play(
        &cy.post("/v1/games", json!({"pack": "pin", "daily": "today"})).expect(200),
        &["01234"],
    );
    assert_eq!(server.list("/v1/packs/pin/dailies/today/leaderboard").len(), 3);
}

#[test]
fn the_manuals_recipes_back_up_and_move_a_site() {
    let Some(redis) = Redis::start(&[]) else { return };
    let root = tempfile::tempdir().unwrap();
    let server = Process::spawn(&mut crate::crashes::on_disk(&root.path().join("games")));
    let paths = fill(&server);
    let with_url = format!("guessd backup --url http://{}", server.address);
    follow_recipe("## Backing up", root.path(), &[("guessd backup", &with_url)]);
    assert!(follow_recipe("## Restoring", root.path(), &[]).starts_with("Restored"));
    let said = follow_recipe(
        "## Moving to Redis",
        root.path(),
        &[("redis://localhost:6379", &redis.url())],
    );
    assert!(said.starts_with("Restored"), "{said}");
    let in_a_folder =
        Process::spawn(&mut crate::crashes::on_disk(&root.path().join("guessd-data")));
    assert_eq!(read_all(&in_a_folder, &paths), read_all(&server, &paths));
    let mut moved = Process::command(&["--store", &redis.url()]);
    let moved = Process::spawn(moved.env("GUESSD_SECRET_KEY_FILE", root.path().join("secret.key")));
    assert_eq!(read_all(&moved, &paths), read_all(&server, &paths));
}

#[test]
fn only_the_operator_backs_up() {
    let server = Server::new();
    server.get("/v1/backup").problem(401, "unauthorized");
    server.as_person("ada").get("/v1/backup").problem(403, "forbidden");
}

#[test]
fn http_1_0_is_refused_with_the_proxys_remedy() {
    let request =
        format!("GET /v1/backup HTTP/1.0\r\nAuthorization: Bearer {OPERATOR_KEY}\r\n\r\n");
    let answer = Server::new().raw_answer(&request);
    assert!(
        answer.starts_with("HTTP/1.0 422") && answer.contains("proxy_http_version 1.1;"),
        "{answer}"
    );
}

#[test]
fn a_store_that_fails_at_any_part_ends_the_backup_in_an_error() {
    let store = Flaky::new(std::sync::Arc::new(MemoryStore::new(100)));
    let server = Server::on(store.clone());
    fill(&server);
    // The first call only holds the uploads, and the backup can do without it.
    for part in 1..8 {
        store.fail(2 * part);
        assert!(server.as_operator().try_send("GET", "/v1/backup", b"").is_err() && store.heal());
    }
}

#[test]
fn a_damaged_record_is_left_out_and_both_sides_say_so() {
    let Some(redis) = Redis::start(&[]) else { return };
    let (root, mut server) =
        (tempfile::tempdir().unwrap(), Process::spawn(&mut serving(&redis.url())));
    let [game, _] = [(); 2].map(|()| server.start(json!({"pack": "pin"})));
    redis.ask::<()>(&format!("APPEND guessd:games:{} x", text(&game["id"]).replace('-', "")));
    download(&server, &root.path().join("backup"));
    server.wait_for_log("the backup leaves out a record");
    let said = restore(&root.path().join("backup"), root.path().join("new").to_str().unwrap());
    assert!(said.contains("Restored 4 records") && said.contains("damaged in 1 place"), "{said}");
}

#[test]
fn a_bad_file_key_or_store_is_refused_and_leaves_nothing_that_would_serve() {
    let root = tempfile::tempdir().unwrap();
    let (file, bad, new) =
        (root.path().join("backup"), root.path().join("bad"), root.path().join("new"));
    let (used, new) = (root.path().join("used").display().to_string(), new.to_str().unwrap());
    let server = Process::spawn(&mut serving(&used));
    fill(&server);
    download(&server, &file);
    let sound = fs::read(&file).unwrap();
    let mut flipped = sound.clone();
    flipped[sound.len() / 2] ^= 1;
    let refusal = server.get("/v1/backup").body.into_bytes();
    for (bytes, cause) in [
        (&sound[..sound.len() / 2], "cut short"),
        (&flipped, "fails its checksum"),
        (&refusal, "not a guessd backup"),
    ] {
        fs::write(&bad, bytes).unwrap();
        fails_with_one_line(&mut restoring(&bad, new), cause);
    }
    fails_with_one_line(
        restoring(&file, new).env("GUESSD_SECRET_KEY", "x".repeat(32)),
        "another secret key",
    );
    fails_with_one_line(restoring(&file, new).env_clear(), "set GUESSD_SECRET_KEY");
    fails_with_one_line(&mut restoring(root.path(), new), "must be a file");
    assert!(!Path::new(new).exists());

    fails_with_one_line(&mut restoring(&file, "memory"), "a folder or a Redis URL");
    fails_with_one_line(&mut restoring(&file, &used), "another process");
    drop(server);
    fails_with_one_line(&mut restoring(&file, &used), "not empty");
    let Some(redis) = Redis::start(&[]) else { return };
    Process::spawn(&mut serving(&redis.url())).start(json!({"pack": "pin"}));
    fails_with_one_line(&mut restoring(&file, &redis.url()), "not empty");
    redis.ask::<()>(&format!("DEL guessd:meta:{}", "0".repeat(32)));
    fails_with_one_line(&mut restoring(&file, &redis.url()), "not empty");
}

fn write_backup(file: &Path, records: u128) {
    let mut writer = BackupWriter::new(&ServerKey::new(SECRET_KEY.as_bytes()));
    let record = Record { bytes: [1; 100].into(), expires_at: Moment(i64::MAX) };
    let items = (0..records).map(|n| {
        Exported::Record(Key { table: Table::Games, id: n.to_le_bytes() }, record.clone())
    });
    fs::write(file, [writer.add(&Vec::from_iter(items)).unwrap(), writer.finish()].concat())
        .unwrap();
}

#[test]
fn a_restore_that_is_killed_leaves_a_store_that_only_the_same_restore_can_finish() {
    let (root, redis) = (tempfile::tempdir().unwrap(), Redis::start(&["--appendonly", "no"]));
    let (file, other) = (root.path().join("backup"), root.path().join("other"));
    write_backup(&file, 30_000);
    write_backup(&other, 1);
    for store in [root.path().join("new").display().to_string()]
        .into_iter()
        .chain(redis.iter().map(Redis::url))
    {
        let mut child = restoring(&file, &store).stderr(Stdio::piped()).spawn().unwrap();
        let mut progress = BufReader::new(child.stderr.take().unwrap()).lines();
        assert_eq!(progress.next().unwrap().unwrap(), "restoring: 10%");
        child.kill().unwrap();
        assert!(!child.wait().unwrap().success());

        fails_with_one_line(
            serving(&store).env("GUESSD_LOG", "error"),
            "a restore into it has not finished",
        );
        fails_with_one_line(&mut restoring(&other, &store), "part of another backup");
        assert!(restore(&file, &store).starts_with("Restored 30000 records"));
        download(&Process::spawn(&mut serving(&store)), &root.path().join("again"));
        let size = |name| root.path().join(name).metadata().unwrap().len();
        // A server adds this to a store that has none.
        let record_of_the_zone = 37;
        assert_eq!(size("again"), size("backup") + record_of_the_zone);
    }
}

#[test]
fn an_uploaded_pack_its_files_and_a_days_count_are_in_a_backup() {
    let (server, folder) = (Process::spawn(&mut serving("memory")), tempfile::tempdir().unwrap());
    crate::uploads::upload(&server, "beasts", crate::support::SampleSite::new().zip(""))
        .expect(201);
    let daily = json!({"pack": "beasts", "preset": "clues", "daily": "today"});
    let game = server.resign(&server.start(daily.clone()));
    let (file, store) = (folder.path().join("backup"), folder.path().join("games"));
    download(&server, &file);
    restore(&file, store.to_str().unwrap());

    let restored = Process::spawn(&mut serving(store.to_str().unwrap()));
    let path = format!("/v1/packs/beasts/dailies/{}?preset=clues", text(&game["daily"]["date"]));
    assert_eq!(restored.get(&path).json["everyone"]["played"], 1);
    let again = restored.resign(&restored.start(daily));
    assert!(
        restored.follow(&again["clues"][3]["url"]).body
            == server.follow(&game["clues"][3]["url"]).body
    );
}

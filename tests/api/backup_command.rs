//! `guessd backup`, and the key that a backup carries.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::command::fails_with_one_line;
use crate::folder::{answers, noon_zone, with_no_flag};
use crate::support::{Client, OPERATOR_KEY, Process, Redis, SECRET_KEY, files, guessd};

/// A command with no variable set, run in `folder`.
fn run_in(folder: &Path, arguments: &str) -> Command {
    let mut command = guessd(&Vec::from_iter(arguments.split(' ')));
    command.env_clear().current_dir(folder);
    command
}

#[track_caller]
fn succeeds(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn backing_up(folder: &Path, server: &Client) -> Command {
    run_in(folder, &format!("backup --out backup --url http://{}/", server.address))
}

fn holds(file: &Path, text: &str) -> bool {
    memchr::memmem::find(&fs::read(file).unwrap(), text.trim().as_bytes()).is_some()
}

fn serve(command: &mut Command) -> Process {
    Process::spawn(command.env("GUESSD_DAILY_ZONE", noon_zone()))
}

/// A game in play, whose secret only the right key can open.
fn game_on(server: &Client) -> Value {
    server.start_on(json!({"pack": "pin", "secret": "01234"}))
}

#[test]
fn with_no_flag_a_backup_alone_brings_a_site_back() {
    let (old, new) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let server = serve(&mut with_no_flag(old.path()));
    let (game, before) = (game_on(&server), answers(&server));
    let port = server.address.rsplit(':').next().unwrap();
    let file = new.path().join("backup");
    let said = succeeds(run_in(old.path(), "backup --out").arg(&file).env("PORT", port));
    assert!(said.contains("It carries the secret key"), "{said}");
    assert!(!holds(
        &file,
        &fs::read_to_string(old.path().join("guessd-data/operator.key")).unwrap()
    ));
    drop((server, old));

    succeeds(&mut run_in(new.path(), "restore backup"));
    #[cfg(unix)]
    for private in [file, new.path().join("guessd-data/secret.key")] {
        assert_eq!(
            std::os::unix::fs::MetadataExt::mode(&private.metadata().unwrap()) & 0o777,
            0o600
        );
    }
    let server = serve(&mut with_no_flag(new.path()));
    assert_eq!(answers(&server), before);
    assert_eq!(server.play(&game, &["01234"])["status"], "won");
}

#[test]
fn a_salvage_and_a_memory_stores_backup_carry_the_key_too() {
    let root = tempfile::tempdir().unwrap();
    let salvaged = game_on(&serve(&mut with_no_flag(root.path())));
    succeeds(&mut run_in(root.path(), "salvage guessd-data --out salvage"));
    let in_memory = Process::new(&[]);
    let backed_up = game_on(&in_memory);
    succeeds(backing_up(root.path(), &in_memory).env("GUESSD_OPERATOR_KEY", OPERATOR_KEY));
    for (file, game) in [("salvage", salvaged), ("backup", backed_up)] {
        succeeds(&mut run_in(root.path(), &format!("restore {file} --store from-{file}")));
        let server = serve(with_no_flag(root.path()).args(["--store", &format!("from-{file}")]));
        assert_eq!(server.play(&game, &["01234"])["status"], "won");
    }
}

#[test]
fn a_key_that_the_operator_chose_is_in_no_backup_and_no_salvage() {
    let like_ours = "ab".repeat(32);
    for (key, is_in_the_folder) in [(&*like_ours, false), (SECRET_KEY, true)] {
        let root = tempfile::tempdir().unwrap();
        if is_in_the_folder {
            fs::create_dir(root.path().join("guessd-data")).unwrap();
            fs::write(root.path().join("guessd-data/secret.key"), key).unwrap();
        }
        let variable = (!is_in_the_folder).then_some(("GUESSD_SECRET_KEY", key));
        let server = serve(with_no_flag(root.path()).envs(variable));
        assert!(succeeds(&mut backing_up(root.path(), &server)).contains("carries no secret key"));
        drop(server);
        succeeds(run_in(root.path(), "salvage guessd-data --out salvage").envs(variable));
        assert!(["backup", "salvage"].iter().all(|name| !holds(&root.path().join(name), key)));

        let mut restore = run_in(root.path(), "restore backup --store new --key-out key");
        fails_with_one_line(&mut restore, "set GUESSD_SECRET_KEY");
        fails_with_one_line(restore.env("GUESSD_SECRET_KEY", key), "leave out --key-out");
    }
}

#[test]
fn a_restore_never_replaces_a_key_or_leaves_one_in_a_store_that_it_refuses() {
    let root = tempfile::tempdir().unwrap();
    succeeds(&mut backing_up(root.path(), &serve(&mut with_no_flag(root.path()))));
    drop(serve(with_no_flag(root.path()).args(["--store", "own"])));
    let mut given = with_no_flag(root.path());
    drop(serve(given.args(["--store", "given"]).env("GUESSD_SECRET_KEY", SECRET_KEY)));
    let own_key = fs::read(root.path().join("own/secret.key")).unwrap();

    let restoring = |more: &str| run_in(root.path(), &format!("restore backup --store {more}"));
    fails_with_one_line(&mut restoring("own"), "has another store's secret.key");
    fails_with_one_line(&mut restoring("given"), "not empty");
    fails_with_one_line(&mut restoring("new --key-out own/secret.key"), "is there already");
    fails_with_one_line(
        restoring("new").env("GUESSD_SECRET_KEY", SECRET_KEY),
        "another secret key",
    );
    assert_eq!(fs::read(root.path().join("own/secret.key")).unwrap(), own_key);
    assert!(!root.path().join("given/secret.key").exists());
    succeeds(&mut restoring("new"));
}

#[test]
fn the_key_goes_to_a_file_and_never_into_redis() {
    let Some(redis) = Redis::start(&[]) else { return };
    let root = tempfile::tempdir().unwrap();
    let server = serve(&mut with_no_flag(root.path()));
    let game = game_on(&server);
    succeeds(&mut backing_up(root.path(), &server));

    let mut restore = run_in(root.path(), &format!("restore backup --store {}", redis.url()));
    fails_with_one_line(&mut restore, "give --key-out");
    assert_eq!(redis.ask::<u32>("DBSIZE"), 0);
    assert!(succeeds(restore.args(["--key-out", "key"])).ends_with("The secret key is in key.\n"));
    let key = fs::read_to_string(root.path().join("key")).unwrap();
    assert!(files(redis.folder.path()).iter().all(|file| !holds(file, &key)));
    let mut moved = Process::command(&["--store", &redis.url()]);
    let moved = Process::spawn(moved.env("GUESSD_SECRET_KEY_FILE", root.path().join("key")));
    assert_eq!(moved.play(&game, &["01234"])["status"], "won");
}

/// Answers one request with `head` and `body`, and hangs up.
fn answering(head: &str, body: &[u8]) -> Client {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let client = Client::new(listener.local_addr().unwrap().to_string());
    let response =
        [format!("HTTP/1.1 {head}\r\nConnection: close\r\n\r\n").as_bytes(), body].concat();
    std::thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        BufReader::new(&stream).lines().map(Result::unwrap).find(String::is_empty);
        stream.write_all(&response).unwrap();
    });
    client
}

#[test]
fn only_a_whole_backup_replaces_the_last_one() {
    let (root, server) = (tempfile::tempdir().unwrap(), Process::new(&[]));
    game_on(&server);
    let command = |server: &Client| {
        let mut command = backing_up(root.path(), server);
        command.env("GUESSD_OPERATOR_KEY", OPERATOR_KEY);
        command
    };
    succeeds(&mut command(&server));
    let good = fs::read(root.path().join("backup")).unwrap();
    let (half, mut flipped) = (&good[..good.len() / 2], good.clone());
    flipped[half.len()] ^= 1;
    let one_chunk = [format!("{:x}\r\n", half.len()).as_bytes(), half, b"\r\n"].concat();
    for (head, body, cause) in [
        ("200 OK", half, "cut short"),
        ("200 OK\r\nTransfer-Encoding: chunked", &one_chunk, "broke off"),
        ("200 OK", &flipped, "fails its checksum"),
        ("200 OK", b"<h1>Sign in</h1>", "not a guessd backup"),
        ("502 Bad Gateway", b"<h1>nginx</h1>", "502 Bad Gateway"),
        ("301 Moved\r\nLocation: /elsewhere\r\nContent-Length: 0", b"", "to /elsewhere"),
    ] {
        fails_with_one_line(&mut command(&answering(head, body)), cause);
    }
    fails_with_one_line(
        command(&server).env("GUESSD_OPERATOR_KEY", "x".repeat(32)),
        "401 Unauthorized",
    );
    fails_with_one_line(command(&server).env_clear(), "set GUESSD_OPERATOR_KEY");
    fails_with_one_line(command(&server).env("GUESSD_OPERATOR_KEY", "é".repeat(32)), "plain ASCII");
    let gone = (*server).clone();
    drop(server);
    fails_with_one_line(&mut command(&gone), "no server answers");
    assert_eq!(files(root.path()), [root.path().join("backup")]);
    assert_eq!(fs::read(root.path().join("backup")).unwrap(), good);
}

#[test]
fn a_bad_url_or_file_is_named() {
    let root = tempfile::tempdir().unwrap();
    for (flags, cause) in [
        ("--out backup --url localhost:1", "such as http://localhost:8080"),
        ("--out missing/backup --url http://127.0.0.1:1", "cannot write missing/backup"),
        ("--out . --url http://127.0.0.1:1", "it is not a file"),
    ] {
        let mut command = run_in(root.path(), &format!("backup {flags}"));
        fails_with_one_line(command.env("GUESSD_OPERATOR_KEY", OPERATOR_KEY), cause);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn through_nginx_a_plain_proxy_pass_is_refused_with_a_remedy_that_works() {
    let (root, server) = (tempfile::tempdir().unwrap(), Process::new(&[]));
    let site = format!(
        "server {{ listen 8080; location /plain/ {{ proxy_http_version 1.0; proxy_pass http://{0}/; }}
            location /mended/ {{ proxy_http_version 1.1; proxy_pass http://{0}/; }} }}",
        server.address
    );
    let Some(nginx) = crate::support::nginx::Nginx::start(&site) else { return };
    let through = |prefix: &str| {
        let mut command =
            backing_up(root.path(), &Client::new(format!("{}/{prefix}", nginx.address)));
        command.env("GUESSD_OPERATOR_KEY", OPERATOR_KEY);
        command
    };
    fails_with_one_line(&mut through("plain"), "proxy_http_version 1.1;");
    succeeds(&mut through("mended"));
}

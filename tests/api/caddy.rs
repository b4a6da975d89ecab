//! The Caddyfile in deploy/, before a server with the settings of the systemd unit beside it. Only
//! Linux answers at all of 127.0.0.0/8.
#![cfg(target_os = "linux")]

use std::fs::{self, File};
use std::io::Write;
use std::net::TcpStream;
use std::process::{Child, Command};

use serde_json::json;

use crate::console::Draft;
use crate::support::net::{connect_from, eventually};
use crate::support::nginx::free_address;
use crate::support::{Client, OPERATOR_KEY, Process, SampleSite, TestRoom, guessd, text};

const CADDYFILE: &str = include_str!("../../deploy/Caddyfile");
const UNIT: &str = include_str!("../../deploy/guessd.service");

struct Site {
    proxy: Client,
    caddy: Child,
    server: Option<Process>,
    folder: tempfile::TempDir,
}

impl Site {
    /// Where `CADDY_SERVER` names the program, a missing one fails the test instead of skipping it.
    fn start(flags: &[&str]) -> Option<Self> {
        let installed = || Command::new("caddy").output().ok().map(|_| "caddy".to_owned());
        let Some(program) = std::env::var("CADDY_SERVER").ok().or_else(installed) else {
            crate::support::say_skipped("the Caddyfile, since caddy is not installed");
            return None;
        };
        let (address, folder) = (free_address(), tempfile::tempdir().unwrap());
        let mut command = Process::command(flags);
        let settings = UNIT.lines().find_map(|line| line.strip_prefix("Environment=")).unwrap();
        command.envs(settings.split(' ').map(|setting| setting.split_once('=').unwrap()));
        let server = Process::spawn(command.env("GUESSD_STORE", folder.path().join("games")));

        let only_here = "{\nadmin off\ndefault_bind 127.0.0.1\n";
        let own = CADDYFILE.replacen("{\n", only_here, 1).replace("10s", "1s");
        let own = own.replace("127.0.0.1:8080", &server.address);
        fs::write(folder.path().join("Caddyfile"), own).unwrap();
        let mut caddy = Command::new(program);
        caddy.arg("run").current_dir(&folder).env("HOME", folder.path());
        caddy.env("DOMAIN", format!("http://{address}"));
        let log = File::create(folder.path().join("log")).unwrap();
        let caddy = caddy.stderr(log).spawn().unwrap();
        let site = Self { proxy: Client::new(address), caddy, server: Some(server), folder };
        eventually("Caddy", || TcpStream::connect(&site.proxy.address).ok());
        Some(site)
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        _ = self.caddy.kill();
        _ = self.caddy.wait();
    }
}

#[test]
fn a_rooms_events_pass_as_they_come() {
    let Some(site) = Site::start(&[]) else { return };
    let room = TestRoom::new(json!({"pack": "pin"}), &[&site.proxy.as_person("ada")]);
    let mut events = room.watch(&site.proxy);
    room.join(&site.proxy.as_person("bo")).expect(204);
    events.until(|room| room["version"] == 2);
}

#[test]
fn large_uploads_and_a_backup_pass() {
    let Some(site) = Site::start(&[]) else { return };
    let noise: Vec<u8> = rand::random_iter().take(3 << 20).collect();
    Draft::new(&site.proxy, "songs").save("song.mp3", &noise);
    let zip = SampleSite::new().with("icons/wumplo.png", noise).zip("");
    crate::uploads::upload(&site.proxy, "beasts", zip).expect(201);

    let (url, out) = (format!("http://{}", site.proxy.address), site.folder.path().join("backup"));
    let mut backup = guessd(&["backup", "--url", &url, "--out", out.to_str().unwrap()]);
    assert!(backup.env("GUESSD_OPERATOR_KEY", OPERATOR_KEY).output().unwrap().status.success());
    assert!(out.metadata().unwrap().len() > 3 << 20);
}

#[test]
fn a_link_opens_the_console_which_finds_nothing_amiss() {
    let Some(site) = Site::start(&[]) else { return };
    let url = format!("http://{}", site.proxy.address);
    let mut console = guessd(&["console", "--url", &url]);
    let link = console.env("GUESSD_OPERATOR_KEY", OPERATOR_KEY).output().unwrap().stdout;
    let link = String::from_utf8(link).unwrap();
    let (page, code) = link.trim().strip_prefix(&url).unwrap().split_once("#code=").unwrap();
    assert_eq!(site.proxy.get(page).status, 200);
    let session = site.proxy.bearing(code).post("/v1/console/sessions", json!({})).expect(200);
    let status = site.proxy.bearing(text(&session["token"])).get("/v1/console/status");
    assert_eq!(status.expect(200)["notices"], json!([]));
}

#[test]
fn each_visitor_has_a_limit_of_their_own_and_cannot_forge_an_address() {
    let Some(site) = Site::start(&["--rate-limit", "1000", "--record-limit", "20"]) else { return };
    let games_made = |from| {
        let is_made = |number: &u8| {
            let head = format!("Host: {}\r\nX-Forwarded-For: 192.0.2.{number}", site.proxy.address);
            let body = "Content-Length: 14\r\n\r\n{\"pack\":\"pin\"}";
            let mut stream = connect_from(from, &site.proxy.address).unwrap();
            write!(stream, "POST /v1/games HTTP/1.0\r\n{head}\r\n{body}").unwrap();
            std::io::read_to_string(stream).unwrap().starts_with("HTTP/1.0 201")
        };
        (0..30).filter(is_made).count()
    };
    // A game's bytes count too, so an allowance of 20 makes 18.
    assert_eq!([[127, 0, 0, 2], [127, 0, 0, 3]].map(games_made), [18, 18]);
}

#[test]
fn the_log_tells_of_a_stopped_server_and_names_no_path() {
    let Some(mut site) = Site::start(&[]) else { return };
    site.server = None;
    assert_eq!(site.proxy.get("/v1/games/private-id").status, 502);
    let read = || fs::read_to_string(site.folder.path().join("log")).unwrap();
    let log = eventually("a line of the log", || Some(read()).filter(|log| log.contains(":502")));
    assert!(!log.contains("private-id"), "{log}");
}

//! Runs the commands of "Make a site from files".
#![cfg(unix)]

use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::json;

use crate::support::{Client, checked_secret, free_port, items, say_skipped, text, wait_until};

/// A script from the docs, with the real binary on its path. Its server lives as long as it does.
pub struct Shell<'a> {
    pub server: Client,
    folder: &'a Path,
    child: Child,
}

impl<'a> Shell<'a> {
    /// `None` where one of `tools` is missing.
    pub fn run(folder: &'a Path, script: &str, tools: &[&str]) -> Option<Self> {
        tools.iter().try_for_each(|tool| Command::new(tool).arg("-h").output().ok().map(drop))?;
        let address = format!("127.0.0.1:{}", free_port());
        let script =
            format!("trap 'kill $!; wait' EXIT\n{script}").replace("localhost:8080", &address);
        let binaries = Path::new(env!("CARGO_BIN_EXE_guessd")).parent().unwrap();
        let mut shell = Command::new("sh");
        shell
            .args(["-ec", &script])
            .current_dir(folder)
            .env_clear()
            .stdin(Stdio::piped())
            .stdout(Stdio::null());
        shell.env("PATH", format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap()));
        let child =
            shell.envs([("GUESSD_LISTEN", &*address), ("GUESSD_LOG", "warn")]).spawn().unwrap();
        Some(Self { server: Client::new(address), folder, child })
    }

    /// Until the script has made `file`.
    pub fn wait_for(&mut self, file: &str) {
        wait_until(|| {
            assert!(self.child.try_wait().unwrap().is_none(), "a command of the guide failed");
            self.folder.join(file).exists()
        });
    }

    /// Gives the script a line to read.
    pub fn go_on(&mut self) {
        writeln!(self.child.stdin.as_mut().unwrap()).unwrap();
    }
}

impl Drop for Shell<'_> {
    fn drop(&mut self) {
        _ = self.child.wait();
    }
}

#[test]
fn the_guide_makes_a_site_with_four_modes() {
    let guide = include_str!("../../docs/site/from-files.md");
    let (serving, uploading) = guide.split_once("On a host with no shell").unwrap();
    let (serving, uploading) = (commands(serving), commands(uploading));
    let script =
        format!("{serving}\ntouch served; read -r _\n{uploading}\ntouch uploaded; read -r _");
    let (folder, examples) =
        (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")).join("examples"));
    std::os::unix::fs::symlink(examples, folder.path().join("examples")).unwrap();
    let Some(mut shell) = Shell::run(folder.path(), &script, &["curl", "openssl", "zip"]) else {
        return say_skipped("the guide, since it needs curl, openssl and zip");
    };
    for stage in ["served", "uploaded"] {
        shell.wait_for(stage);
        check_the_modes(&shell.server);
        check_the_site(&shell.server);
        shell.go_on();
    }
}

pub fn commands(markdown: &str) -> String {
    markdown.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect()
}

fn check_the_modes(server: &Client) {
    let pack = server.get("/v1/packs/beasts").expect(200);
    assert_eq!(items(&pack["presets"]).len(), 4);
    for preset in items(&pack["presets"]) {
        assert!(preset["icon"].is_string() && preset["description"].is_string());
        assert_eq!(preset["rules"]["max_guesses"], 6);
    }
    let entries = server.entries("beasts");
    assert_eq!(entries.len(), 30);
    for entry in &entries {
        assert!(server.follow(&entry["images"]["icon"]).body.starts_with("<svg"));
    }

    let daily =
        |preset: &str| server.start(json!({"pack": "beasts", "preset": preset, "daily": "today"}));
    assert_eq!(server.guess(&daily("classic"), "Pieuvre").json["turn"]["guess"]["text"], "Octopus");
    for (preset, media_type) in [("coat", "image/jpeg"), ("call", "audio/mpeg")] {
        let step = server.follow(&daily(preset)["clues"][0]["url"]);
        assert_eq!(step.header("content-type"), media_type);
    }
    let riddle = daily("riddle");
    let clue = text(&riddle["clues"][0]["text"]);
    let secret = format!("{},", checked_secret(&server.resign(&riddle)));
    let mut rows = include_str!("../../examples/beastdle/beasts.csv").lines();
    assert!(rows.any(|row| row.starts_with(&secret) && row.contains(clue)));
    server
        .post("/v1/games", json!({"pack": "beasts", "preset": "riddle"}))
        .problem(422, "invalid_rules");
}

fn check_the_site(server: &Client) {
    let site = server.get("/v1/site").expect(200);
    assert_eq!(site["name"], "Beastdle");
    assert_eq!(site["daily_zone"], "Europe/Paris");
    assert_eq!(site["packs"], json!(["beasts"]));
    for file in ["logo", "icon", "preview", "background", "stylesheet"] {
        assert_eq!(server.follow(&site[file]).status, 200, "{file}");
    }
    assert!(server.follow(&site["pages"][0]["file"]).body.contains("Field notes"));
    assert!(server.follow(&site["locales"]["en"]).body.contains("Name an animal"));
}

//! Runs the commands of "Make your own -dle".
#![cfg(unix)]

use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::json;

use crate::support::{Client, checked_secret, say_skipped, text};

#[test]
fn the_guide_makes_a_site_with_three_modes() {
    if ["curl", "openssl", "zip"].iter().any(|tool| Command::new(tool).arg("-h").output().is_err())
    {
        return say_skipped("the guide, since it needs curl, openssl and zip");
    }
    let blocks = include_str!("../../docs/your-own-dle.md").split("```sh\n").skip(1);
    let commands: String = blocks.map(|rest| rest.split("```").next().unwrap()).collect();
    let address =
        std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
    // The server lives until the shell's input is closed.
    let script = format!("trap 'kill $!; wait' EXIT\n{commands}\ntouch done\nread -r _")
        .replace("localhost:8080", &address);

    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink(
        Path::new(env!("CARGO_MANIFEST_DIR")).join("examples"),
        folder.path().join("examples"),
    )
    .unwrap();
    let binaries = Path::new(env!("CARGO_BIN_EXE_guessd")).parent().unwrap();
    let mut shell = Command::new("sh");
    shell
        .args(["-ec", &script])
        .current_dir(&folder)
        .env_clear()
        .stdin(Stdio::piped())
        .stdout(Stdio::null());
    shell.env("PATH", format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap()));
    let mut shell =
        shell.envs([("GUESSD_LISTEN", &*address), ("GUESSD_LOG", "warn")]).spawn().unwrap();
    crate::support::wait_until(|| {
        assert!(shell.try_wait().unwrap().is_none(), "a command of the guide failed");
        folder.path().join("done").exists()
    });

    let site = Client::new(address);
    for pack in ["landmarks", "wonders"] {
        let daily =
            |preset: &str| site.start(json!({"pack": pack, "preset": preset, "daily": "today"}));
        assert!(
            site.guess(&daily("classic"), "Mont Fuji").json["turn"]["hint"]["distance"]["km"]
                .is_u64()
        );
        assert!(text(&daily("quote")["clues"][0]["text"]).ends_with('.'));
        assert!(site.follow(&daily("picture")["clues"][0]["url"]).body.starts_with("<svg"));
        let secret = checked_secret(&site.resign(&daily("old-world"))).to_owned();
        assert!(["Eiffel Tower", "Big Ben", "Taj Mahal", "Mount Fuji"].contains(&&*secret));
    }
    shell.wait().unwrap();
}

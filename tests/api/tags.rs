//! Pictures and sounds are served without their tags.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::clues::game_on;
use crate::media::{checked, icon};
use crate::support::{Client, SampleSite, Server, guessd, import, items, on_every_store, text};
use crate::uploads::{faults, upload};

/// `folder` is `tagged` or `clean`.
fn sample(folder: &str, name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/media").join(folder).join(name))
        .unwrap()
}

fn download(server: &Client, url: &Value) -> Vec<u8> {
    let agent = ureq::Agent::from(ureq::Agent::config_builder().proxy(None).build());
    let answer = agent.get(format!("http://{}/{}", server.address, text(url))).call().unwrap();
    answer.into_body().read_to_vec().unwrap()
}

#[test]
fn a_folder_and_an_upload_serve_their_files_without_tags() {
    let site = SampleSite::new()
        .with("icons/zorblat.png", sample("tagged", "photo.jpg"))
        .with("shapes/zorblat.svg", "<svg><title>Zorblat</title></svg>")
        .with("cries/zorblat.mp3", sample("tagged", "song.mp3"));
    let assert_clean = |server: &Client| {
        let clues = &server.resign(&game_on(server, "clues", "Zorblat"))["clues"];
        assert!(download(server, &icon(server)) == sample("clean", "photo.jpg"));
        assert_eq!(download(server, &clues[1]["url"]), b"<svg></svg>");
        assert!(download(server, &clues[3]["url"]) == sample("clean", "song.mp3"));
    };
    let in_folder = Server::new();
    in_folder.serve_site(&site);
    assert_clean(&in_folder);
    on_every_store(100, |_, store| {
        let server = Server::on(store);
        assert_eq!(upload(&server, "beasts", site.zip("")).expect(201)["warnings"], json!([]));
        assert_clean(&server.replica());
    });
}

#[test]
fn a_clue_whose_tags_must_stay_is_refused_in_an_upload_and_loads_from_a_folder() {
    let site = SampleSite::new().with("cries/quixnub.mp3", "fLaC TITLE=Song");
    let why = "this file's tags cannot be removed, since it is really in the FLAC format";
    let server = Server::new();
    let refused = faults(upload(&server, "beasts", site.zip("")));
    let place = r#"row 3, column "clues.cry""#;
    assert!(refused.len() == 1 && refused[0].contains(&format!("{place}: {why}")), "{refused:?}");

    let warned = checked(&site, |_| {});
    assert!(warned.len() == 1 && warned[0].contains(&format!("{place}: warning: {why}")));
    server.serve_site(&site);
    let game = server.resign(&game_on(&server, "clues", "Quixnub"));
    assert_eq!(server.follow(&game["clues"][3]["url"]).body, "fLaC TITLE=Song");
}

#[test]
fn a_clue_that_is_an_image_but_for_its_tags_is_refused_in_an_upload_and_loads_from_a_folder() {
    let with_clue = |folder| {
        let site = SampleSite::new().with("icons/wumplo.png", sample("tagged", "still.png"));
        site.with("shapes/wumplo.svg", sample(folder, "still.png"))
    };
    let refused = faults(upload(&Server::new(), "beasts", with_clue("clean").zip("")));
    assert!(refused[0].contains("this file is also an entry's image"), "{refused:?}");
    let place = r#"row 4, column "clues.shape""#;
    for (folder, start) in
        [("clean", "warning: this file is also"), ("tagged", "this file is also")]
    {
        let found = checked(&with_clue(folder), |_| {});
        assert!(
            found.len() == 1 && found[0].starts_with(&format!("{place}: {start}")),
            "{found:?}"
        );
    }
}

#[test]
fn an_uploads_warnings_come_back_in_its_answer() {
    let site = SampleSite::new()
        .edited("entries.csv", "icons/quixnub.png", "icons/none.png")
        .edited("entries.csv", "first-riddle", "Zorblat's hour")
        .with("icons/wumplo.png", "II*\0");
    let expected = [
        r#"row 3, column "images.icon": warning: there is no file"#,
        r#"row 4, column "images.icon": warning: this file's tags cannot be removed"#,
        r#"row 2, column "clues.quote": warning: this clue holds the name "Zorblat""#,
    ];
    let server = Server::new();
    for status in [201, 200] {
        let answer = upload(&server, "beasts", site.zip("")).expect(status);
        let warnings: Vec<&str> = items(&answer["warnings"]).iter().map(text).collect();
        assert_eq!((text(&answer["id"]), warnings.len()), ("beasts", expected.len()));
        assert!(warnings.iter().zip(expected).all(|(it, part)| it.contains(part)), "{warnings:?}");
    }
}

#[test]
fn an_import_copies_no_tags_and_refuses_a_clue_whose_tags_must_stay() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::write(path("songs.csv"), "Name,Clip\nOne,one.mp3\nTwo,two.ogg\n").unwrap();
    fs::write(path("one.mp3"), sample("tagged", "song.mp3")).unwrap();
    fs::write(path("two.ogg"), sample("tagged", "opus.ogg")).unwrap();
    import(&path("songs.csv"), &path("songs"), &["--clue", "Clip"]);
    assert!(fs::read(path("songs/one.mp3")).unwrap() == sample("clean", "song.mp3"));

    fs::write(path("two.ogg"), sample("tagged", "flac.ogg")).unwrap();
    let mut again = guessd(&["import", "songs.csv", "--out", "again", "--clue", "Clip"]);
    let said = String::from_utf8(again.current_dir(&folder).output().unwrap().stderr).unwrap();
    let fault = r#"songs.csv, row 3, column "Clip": "two.ogg" has tags that cannot be removed"#;
    assert!(said.contains(fault) && !path("again").exists(), "{said}");
}

//! Any pack as its folder.

use std::path::Path;

use crate::support::{Client, SampleSite, Server, on_every_store};
use crate::uploads::upload;

/// Uploaded to another server, the download is the same pack in every detail.
fn assert_comes_back_the_same(server: &Client, id: &str) {
    let zip = server.as_operator().get(&format!("/v1/packs/{id}/folder"));
    assert_eq!(zip.header("content-type"), "application/zip", "{}", zip.body);
    let uploaded = upload(&Server::new(), id, zip.bytes);
    assert_eq!(
        uploaded.json["revision"],
        server.get(&format!("/v1/packs/{id}")).expect(200)["revision"],
        "{id}: {}",
        uploaded.body
    );
}

#[test]
fn each_built_in_pack_comes_back_the_same() {
    let server = Server::new();
    for pack in server.list("/v1/packs") {
        assert_comes_back_the_same(&server, crate::support::text(&pack["id"]));
    }
}

#[test]
fn an_upload_with_every_feature_comes_back_the_same_on_every_store() {
    let site = (SampleSite::new().edited("pack.toml", "{ id = \"early\",", "{ id = \"early\", icon = \"mode.svg\", daily_only = true, schedule = \"a/b.txt\","))
        .edited("pack.toml", "type = \"text\" }, { key = \"shape\"", "type = \"text\", several = true }, { key = \"shape\"")
        .edited("pack.toml", "media = true", "media = true\ntranslations.fr = { name = \"Bêtes\", values.home.Vexholm = \"Vexé\", presets.early.name = \"Tôt\" }")
        .edited("entries.csv", "first-riddle", "\"'=one \\| two|\"\"three\"\"\"")
        .edited("entries.csv", "clues.cry\n", "clues.cry,clues.cry.start\n")
        .edited("entries.csv", "cries/wumplo.mp3", "cries/wumplo.mp3,1:30.25")
        .with("mode.svg", "<svg>mode</svg>")
        .with("a/b.txt", "Quixnub\n\nzorblat\n");
    on_every_store(100, |_, store| {
        let server = Server::on(store);
        upload(&server, "beasts", site.zip("")).expect(201);
        assert_comes_back_the_same(&server.replica(), "beasts");
    });
}

#[test]
fn a_folders_words_come_back_the_same() {
    let (server, packs) = (Server::new(), tempfile::tempdir().unwrap());
    let list = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/woerter.txt");
    std::fs::write(packs.path().join("cy.txt"), "llwyd\nchwech\nBangor\ntân\n").unwrap();
    crate::support::import(&list, &packs.path().join("de"), &["--words", "--language", "de"]);
    crate::support::import(
        &packs.path().join("cy.txt"),
        &packs.path().join("cy"),
        &["--words", "--language", "cy"],
    );
    server.serve_packs(packs.path());
    ["de", "cy"].iter().for_each(|id| assert_comes_back_the_same(&server, id));
}

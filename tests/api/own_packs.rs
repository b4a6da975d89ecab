//! `guessd import`, `guessd check`, `--packs` and SIGHUP.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::{Process, checked_secret, guessd, import, items, text};

const MANIFEST: &str = "kind = \"catalog\"\n[[attributes]]\nkey = \"legs\"\ntype = \"number\"\n";

pub fn write_pack(folder: &Path, entries: &str) {
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join("pack.toml"), MANIFEST).unwrap();
    fs::write(folder.join("entries.csv"), format!("name,legs\n{entries}")).unwrap();
}

#[test]
fn a_spreadsheet_and_a_word_list_become_games_that_can_be_won() {
    let (packs, samples) =
        (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples"));
    import(&samples.join("crew.xlsx"), &packs.path().join("crew"), &[]);
    import(
        &samples.join("woerter.txt"),
        &packs.path().join("wörter"),
        &["--words", "--language", "de"],
    );
    let server = Process::with_packs(packs.path());

    let crew = server.entries("crew");
    let expected = json!({"team": "Design", "skills": ["Drawing"], "joined": "2020-04-03", "height": 1.6, "salary": 1_250_000, "share": 30.25, "remote": "true"});
    assert_eq!((text(&crew[0]["name"]), &crew[0]["attributes"]), ("Ana Peña", &expected));
    server.win("crew", &crew.iter().map(|entry| text(&entry["id"])).collect::<Vec<_>>());

    server.win("wörter", &["KÄFIG", "Blume", "a\u{308}pfel", "grüße", "wolke"]);
    assert_eq!(server.entries("w%C3%B6rter"), [Value::Null; 0]);
    let alphabet = &server.get("/v1/packs/w%C3%B6rter").json["symbols"];
    let read_as = |pack: &str| server.get(&format!("/v1/packs/{pack}")).json["read_as"].take();
    assert_eq!([read_as("w%C3%B6rter"), read_as("crew")], [json!({}), Value::Null]);
    assert_eq!(alphabet[29], json!({"id": "ß", "number": null, "label": "ß", "color": null}));
}

#[test]
fn check_and_the_start_report_every_fault_of_every_pack() {
    let packs = tempfile::tempdir().unwrap();
    write_pack(&packs.path().join("good"), "Cat,4\n");
    write_pack(&packs.path().join("one"), "Cat,four\nCat,4\n");
    write_pack(&packs.path().join("two"), ",2\n");
    fs::create_dir(packs.path().join(".git")).unwrap();
    assert!(guessd(&["check"]).arg(packs.path().join("good")).output().unwrap().status.success());

    for command in ["check", "--packs"] {
        let output = guessd(&[command]).arg(packs.path()).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap().replace('\\', "/");
        let places = [
            "one/entries.csv, row 2, column \"legs\"",
            "one/entries.csv, row 3, column \"name\"",
            "two/entries.csv, row 2",
            "3 faults",
        ];
        assert!(
            output.status.code() == Some(1)
                && said.lines().zip(places).filter(|(line, place)| line.contains(place)).count()
                    == 4,
            "{said}"
        );
    }
}

#[test]
fn a_folder_replaces_the_built_in_pack_of_its_name() {
    let packs = tempfile::tempdir().unwrap();
    write_pack(&packs.path().join("pin"), "Cat,4\n");
    let server =
        Process::new(&["--packs", packs.path().to_str().unwrap(), "--builtin-packs", "pin,colors"]);
    let listed = server.get("/v1/packs").expect(200);
    let kinds: Vec<_> = items(&listed["items"])
        .iter()
        .map(|pack| (text(&pack["id"]), text(&pack["kind"])))
        .collect();
    assert_eq!(kinds, [("colors", "code"), ("pin", "catalog")]);
}

#[cfg(unix)]
#[test]
fn a_reload_changes_new_games_only_and_a_broken_pack_keeps_serving() {
    let packs = tempfile::tempdir().unwrap();
    let pets = packs.path().join("pets");
    write_pack(&pets, "Cat,4\nHen,2\n");
    let mut server = Process::with_packs(packs.path());
    let reload = |server: &mut Process| {
        server.signal("HUP");
        server.wait_for_log("reloaded the packs")
    };
    let drawn = server.start(json!({"pack": "pets"}));
    let challenge =
        server.post("/v1/challenges", json!({"pack": "pets", "secret": "Hen"})).expect(201);

    write_pack(&pets, "Ant,6\nCat,3\n");
    reload(&mut server);
    let edited = server.start(json!({"pack": "pets"}));
    assert_ne!(edited["revision"], drawn["revision"]);
    server.guess(&edited, "Hen").problem(422, "unknown_entry");
    let old = server
        .get(&format!("/v1/packs/pets/entries?revision={}", text(&drawn["revision"])))
        .expect(200);
    assert_eq!(old["items"][1]["name"], "Hen");

    write_pack(&pets, "Ant,six\n");
    assert!(reload(&mut server).contains("\"faults\":1"));
    assert_eq!(server.start(json!({"pack": "pets"}))["revision"], edited["revision"]);

    fs::remove_dir_all(&pets).unwrap();
    reload(&mut server);
    server.post("/v1/games", json!({"pack": "pets"})).problem(404, "pack_not_found");
    assert!(["Cat", "Hen"].contains(&checked_secret(&server.resign(&drawn))));
    let won = server.play(&server.accept(&challenge), &["Cat", "Hen"]);
    assert_eq!(
        (text(&won["status"]), &won["turns"][0]["hint"]["attributes"][0]["value"]),
        ("won", &json!(4))
    );
}

#[test]
fn check_names_each_kind_as_its_manifest_does() {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("data");
    for (id, kind) in [
        ("pin", "a code"),
        ("words", "a words"),
        ("countries", "a catalog"),
        ("equations", "an equations"),
    ] {
        let output = guessd(&["check"]).arg(data.join(id)).output().unwrap();
        let said = String::from_utf8(output.stdout).unwrap();
        assert!(said.starts_with(&format!("{id}: no faults; {kind} pack at")), "{said}");
    }
}

#[test]
fn check_warns_of_a_file_that_nothing_reads() {
    let folder = tempfile::tempdir().unwrap();
    let pack = folder.path().join("birds");
    fs::create_dir(&pack).unwrap();
    fs::write(pack.join("pack.toml"), "kind = 'words'\nfirst_daily = 2026-06-01").unwrap();
    for file in ["answers.txt", "guess.txt", "README.md", ".DS_Store", "wren.png"] {
        fs::write(pack.join(file), "wren").unwrap();
    }
    let output = guessd(&["check"]).arg(&pack).output().unwrap();
    let said = String::from_utf8(output.stdout).unwrap();
    let warning = "guess.txt: warning: nothing reads this file. Did you mean guesses.txt?\n";
    assert!(
        output.status.success() && said.ends_with(warning) && said.lines().count() == 2,
        "{said}"
    );
}

//! Other people's tables and word lists. See `reference.rs` for how to run these.

use std::fs;

use serde_json::{Value, json};

use crate::reference::path;
use crate::support::{Process, import, text};

/// Imports a table, wins a game on it, and gives its entries.
fn entries(file: &str, flags: &[&str]) -> Vec<Value> {
    let packs = tempfile::tempdir().unwrap();
    import(&path(&format!("tables/{file}")), &packs.path().join("table"), flags);
    let server = Process::with_packs(packs.path());
    let entries = server.entries("table");
    server.win("table", &entries.iter().map(|entry| text(&entry["name"])).collect::<Vec<_>>());
    entries
}

fn attributes<'a>(entries: &'a [Value], name: &str) -> &'a Value {
    &entries.iter().find(|entry| entry["name"] == name).unwrap()["attributes"]
}

#[test]
#[ignore = "needs REFERENCE_DATA"]
fn each_table_imports_with_no_flags() {
    for (file, count, name, key, value) in [
        ("leaguewordle-champions.json", 161, "Akshan", "classes", json!(["Marksman", "Assassin"])),
        ("leaguewordle-champions.json", 161, "Akshan", "release_year", json!(2021)),
        ("harry-potter-characters.csv", 139, "Harry James Potter", "house", json!("Gryffindor")),
        ("countries-of-the-world.csv", 226, "Germany", "region", json!("WESTERN EUROPE")),
        ("pokemon.csv", 1215, "Mega Charizard X", "type", json!(["Fire", "Dragon"])),
        ("worldbank-population.csv", 264, "Aruba", "1960", json!(54_211)),
    ] {
        let entries = entries(file, &[]);
        assert_eq!((entries.len(), &attributes(&entries, name)[key]), (count, &value), "{file}");
    }
}

#[test]
#[ignore = "needs REFERENCE_DATA"]
fn chosen_columns_have_the_published_values() {
    let countries = entries(
        "countries-of-the-world.csv",
        &["--attribute", "Density=Pop. Density (per sq. mi.)", "--attribute", "Agriculture"],
    );
    assert_eq!(attributes(&countries, "Germany"), &json!({"density": 230.9, "agriculture": 0.009}));
    let wizards =
        entries("harry-potter-characters.csv", &["--attribute", "Wand", "--attribute", "Skills"]);
    let skills = ["Parseltongue", "Defence Against the Dark Arts", "Seeker"];
    assert_eq!(
        attributes(&wizards, "Harry James Potter"),
        &json!({"wand": "11\"  Holly  phoenix feather", "skills": skills})
    );
    let pokemon = entries(
        "pokemon.csv",
        &[
            "--name",
            "Name",
            "--name",
            "Form",
            "--attribute",
            "Type=Type1+Type2",
            "--attribute",
            "HP",
        ],
    );
    assert_eq!(
        (pokemon.len(), attributes(&pokemon, "Charmander")),
        (1215, &json!({"type": ["Fire"], "hp": 39}))
    );
}

#[test]
#[ignore = "needs REFERENCE_DATA"]
fn csv_spectrum_cells_are_those_of_their_json_twins() {
    let files: Vec<_> = fs::read_dir(path("tables/csv-spectrum/json"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    assert_eq!(files.len(), 11);
    for twin in files {
        let rows: Vec<serde_json::Map<String, Value>> =
            serde_json::from_slice(&fs::read(&twin).unwrap()).unwrap();
        let file = format!("csv-spectrum/csvs/{}.csv", twin.file_stem().unwrap().to_str().unwrap());
        assert_eq!(entries(&file, &[]).len(), rows.len(), "{file}");

        let flags: Vec<String> = rows[0]
            .keys()
            .flat_map(|key| [format!("--attribute={key}"), format!("--type={key}=text")])
            .collect();
        let imported = entries(&file, &flags.iter().map(String::as_str).collect::<Vec<_>>());
        for row in rows {
            let cells: Value = row
                .into_iter()
                .map(|(key, cell)| (key, if cell == "" { Value::Null } else { cell }))
                .collect();
            assert!(imported.iter().any(|entry| entry["attributes"] == cells), "{file}: {cells}");
        }
    }
}

#[test]
#[ignore = "needs REFERENCE_DATA"]
fn wordles_lists_make_a_game() {
    let (packs, guesses) = (tempfile::tempdir().unwrap(), path("wordle/guesses.txt"));
    let said = import(
        &path("wordle/answers.txt"),
        &packs.path().join("wordle"),
        &["--words", "--guesses", guesses.to_str().unwrap()],
    );
    assert!(said.contains("2315 answers, and 10657 more"), "{said}");
    let rating = crate::support::rate(&[packs.path().join("wordle").to_str().unwrap()]);
    assert_eq!((&rating["total_guesses"], &rating["first_guess"]), (&8059.into(), &"roate".into()));
    for (rules, fewest) in [("{}", 7920), (r#"{"mode": "hard"}"#, 8116)] {
        let pack = packs.path().join("wordle");
        let flags = ["--strategy", "optimal", "--first-guess", "salet", "--rules", rules];
        let best = crate::support::rate(&[&[pack.to_str().unwrap()], &flags[..]].concat());
        assert_eq!((&best["total_guesses"], &best["proven"]), (&fewest.into(), &true.into()));
    }
    let answers = fs::read_to_string(path("wordle/answers.txt")).unwrap();
    Process::with_packs(packs.path()).win("wordle", &answers.lines().collect::<Vec<_>>());
}

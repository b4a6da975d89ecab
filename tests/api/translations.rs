//! A pack's `translations`, and what else a frontend needs to present it.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::clues::game_on;
use crate::support::{SampleSite, Server, items, on_every_store, text};
use crate::uploads::{faults, upload};

const FRENCH: &str = r#"[translations.fr]
name = "Bêtes"
description = "Trouvez la bête."
presets.clues = { name = "Indices", description = "Un indice par tour." }
attributes.home = "Pays"
units.generation = "gén."
clues.quote = "Citation"
values.home = { "quaggmoor" = "Quaggelande" }

[translations.fr_ca]
name = "Bibittes"
"#;

/// The sample site, with `more` at the end of its pack.toml, from line 12 on.
fn site_with(more: &str) -> SampleSite {
    let site = SampleSite::new().edited("pack.toml", r#""number""#, r#""number", unit = "gen""#);
    let manifest = format!("{}{more}", site.text("pack.toml"));
    site.with("pack.toml", manifest)
}

#[test]
fn an_uploaded_pack_keeps_its_translations_on_every_store() {
    let expected = json!({
        "fr": {
            "name": "Bêtes", "description": "Trouvez la bête.",
            "presets": {"clues": {"name": "Indices", "description": "Un indice par tour."}},
            "attributes": {"home": "Pays"}, "units": {"generation": "gén."},
            "clues": {"quote": "Citation"}, "symbols": {},
            "values": {"home": {"Quaggmoor": "Quaggelande"}},
        },
        "fr-CA": {
            "name": "Bibittes", "description": null, "presets": {}, "attributes": {}, "units": {},
            "clues": {}, "symbols": {}, "values": {},
        },
    });
    on_every_store(100, |_, store| {
        let server = Server::on(store);
        let site = site_with(FRENCH).edited(
            "pack.toml",
            r#""early","#,
            r#""early", description = "Old.","#,
        );
        assert_eq!(upload(&server, "beasts", site.zip("")).expect(201)["warnings"], json!([]));
        let pack = server.replica().get("/v1/packs/beasts").expect(200);
        assert_eq!(pack["translations"], expected);
        assert_eq!(of_presets(&pack, "description"), json!([null, "Old.", null]));
    });
}

fn of_presets(pack: &Value, field: &str) -> Value {
    items(&pack["presets"]).iter().map(|preset| preset[field].clone()).collect()
}

#[test]
fn a_pack_names_its_family_and_a_preset_counts_its_secrets() {
    let server = Server::new();
    let get = |id: &str| server.get(&format!("/v1/packs/{id}")).expect(200);
    let families = ["pin", "words", "champions", "equations"].map(|id| get(id)["family"].take());
    assert_eq!(families, ["code", "words", "catalog", "equations"]);
    assert_eq!(get("equations")["kind"], "words");
    assert_eq!(of_presets(&get("equations"), "entry_count"), json!([null]));

    server.serve_site(&SampleSite::new());
    assert_eq!(of_presets(&get("beasts"), "entry_count"), json!([3, 2, 3]));
    assert_eq!(get("beasts")["translations"], json!({}));
}

#[test]
fn a_language_keeps_only_its_own_translation_and_its_base_languages() {
    let server = Server::new();
    server.serve_site(&site_with(FRENCH));
    for (language, tags) in [("fr-ca", &["fr", "fr-CA"][..]), ("fr", &["fr"]), ("en", &[])] {
        let get = |path: &str| server.get(&format!("{path}?language={language}")).expect(200);
        let pack = get("/v1/packs/beasts");
        assert_eq!(Vec::from_iter(pack["translations"].as_object().unwrap().keys()), tags);
        assert!(items(&get("/v1/packs")["items"]).contains(&pack));
    }
    assert_eq!(
        server.get("/v1/packs?language=").problem(422, "invalid_request")["field"],
        "language"
    );
}

#[test]
fn share_text_takes_each_name_from_the_tag_then_its_base_language_then_the_pack() {
    let server = Server::new();
    server.serve_site(&site_with(FRENCH));
    let game = game_on(&server, "clues", "Zorblat");
    server.resign(&game);
    let share = |query: &str| server.get(&format!("/v1/games/{}/share{query}", text(&game["id"])));
    for (query, line) in [
        ("", "beasts (clues) X/4"),
        ("?language=de", "beasts (clues) X/4"),
        ("?language=fr", "Bêtes (Indices) X/4"),
        ("?language=fr-BE", "Bêtes (Indices) X/4"),
        ("?language=FR-ca", "Bibittes (Indices) X/4"),
    ] {
        assert_eq!(share(query).expect(200)["text"], line, "{query}");
    }
    assert_eq!(share("?language=no+tag").problem(422, "invalid_request")["field"], "language");
}

#[test]
fn each_fault_in_a_translation_has_its_place_and_its_cause() {
    let server = Server::new();
    let long_name = format!("fr.name = '{}'", "é".repeat(201));
    for (line, expected) in [
        ("'no tag'.name = 'x'", "\"no tag\" names no language; use a language tag"),
        ("FR.name = 'x'\nfr.name = 'y'", "\"fr\" is translated twice."),
        ("fr.nmae = 'x'", "column 4: unknown key \"nmae\". Did you mean name?"),
        ("fr.presets.erly.name = 'x'", "column 12: unknown key \"erly\". Did you mean early?"),
        ("fr.presets.early.rules = 'x'", "unknown key \"rules\". Use name or description."),
        ("fr.attributes.quote = 'x'", "unknown key \"quote\". Use generation or home."),
        ("fr.units.home = 'x'", "unknown key \"home\". Use generation."),
        ("fr.symbols.red = 'x'", "unknown key \"red\". Remove it, since the pack has none."),
        ("fr.values.hom.Vexholm = 'x'", "unknown key \"hom\". Did you mean home?"),
        ("fr.values.quote.first-riddle = 'x'", "\"quote\" is a clue, and anyone can read"),
        ("fr.values.generation.1 = 'un'", "\"generation\" is a number, and only a text"),
        ("fr.clues.quote = 5", "column 18: `quote`: invalid type"),
        (&long_name, "`name` has at most 200 characters, and not 201."),
    ] {
        let site = site_with(&format!("[translations]\n{line}"));
        let faults = faults(upload(&server, "beasts", site.zip("")));
        let place = format!("pack.toml, line {}, ", 12 + line.lines().count());
        let is_right = |fault: &String| fault.contains(&place) && fault.contains(expected);
        assert!(faults.len() == 1 && is_right(&faults[0]), "{line}: {faults:?}");
    }
}

#[test]
fn translations_are_limited_in_number_and_in_size() {
    let server = Server::new();
    let fault = |count: usize, table: &str| {
        let tables: String =
            (0..count).map(|n| format!("[translations.fr-{n:03}]\n{table}\n")).collect();
        faults(upload(&server, "beasts", site_with(&tables).zip(""))).join("\n")
    };
    assert!(fault(101, "").ends_with("at most 100 translations, and this one has 101."));
    let long = "語".repeat(2000);
    let table = format!("description = '{long}'\npresets.early.description = '{long}'");
    assert!(fault(100, &table).ends_with("at most 1 MiB in all, as JSON."));
}

#[test]
fn a_stale_value_is_left_out_and_one_that_gives_a_clue_away_is_warned_of() {
    let more = "[translations.fr.values.home]\nGone = 'Parti'\nVexholm = 'Second-riddle'";
    let pack = upload(&Server::new(), "beasts", site_with(more).zip("")).expect(201);
    assert_eq!(pack["translations"]["fr"]["values"], json!({"home": {"Vexholm": "Second-riddle"}}));
    let [stale, telling] = items(&pack["warnings"]) else { panic!("{}", pack["warnings"]) };
    assert!(text(stale).contains("line 13, column 8: warning: no entry has \"Gone\""), "{stale}");
    assert!(text(telling).contains("of \"Vexholm\" is a clue of \"Quixnub\""), "{telling}");
}

#[test]
fn a_deleted_upload_shows_its_games_their_labels_and_no_values() {
    let server = Server::new();
    upload(&server, "beasts", site_with(FRENCH).zip("")).expect(201);
    let game = game_on(&server, "clues", "Zorblat");
    server.as_operator().send("DELETE", "/v1/packs/beasts", "").expect(204);
    let pack = server.get(&format!("/v1/packs/beasts?revision={}", text(&game["revision"])));
    let french = &pack.expect(200)["translations"]["fr"];
    assert_eq!([&french["attributes"], &french["values"]], [&json!({"home": "Pays"}), &json!({})]);
}

#[test]
fn every_built_in_pack_is_whole_in_six_languages() {
    let server = Server::new();
    for pack in server.list("/v1/packs") {
        let id = text(&pack["id"]);
        let all = |field: &str| pack[field].as_array().cloned().unwrap_or_default();
        let entries = server.entries(id);
        let mut wanted = BTreeSet::from(["/name".to_owned(), "/description".to_owned()]);
        for preset in all("presets") {
            let path = format!("/presets/{}", text(&preset["id"]));
            assert!(preset["description"].is_string(), "{id}{path}");
            wanted.extend([format!("{path}/name"), format!("{path}/description")]);
        }
        wanted.extend(all("clues").iter().map(|it| format!("/clues/{}", text(&it["key"]))));
        let colors = all("symbols").into_iter().filter(|it| it["color"].is_string());
        wanted.extend(colors.map(|it| format!("/symbols/{}", text(&it["id"]))));
        for attribute in all("attributes") {
            let key = text(&attribute["key"]);
            wanted.insert(format!("/attributes/{key}"));
            // These are the numbers of patches.
            for entry in entries.iter().filter(|_| key != "last_changed") {
                let cell = &entry["attributes"][key];
                let values = cell.as_array().map_or(std::slice::from_ref(cell), Vec::as_slice);
                let words = values.iter().filter_map(Value::as_str);
                wanted.extend(words.map(|word| format!("/values/{key}/{word}")));
            }
        }
        for language in ["ar", "de", "es", "fr", "ja", "pt"] {
            for path in &wanted {
                let found = pack["translations"][language].pointer(path);
                assert!(found.is_some_and(Value::is_string), "{id}: {language}{path}");
            }
            assert!(
                id != "countries" || entries.iter().all(|it| it["names"][language].is_string())
            );
        }
    }
}

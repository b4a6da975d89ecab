//! From a table or a word list in a draft to its pack.

use serde_json::{Value, json};

use super::{Draft, each};
use crate::support::{Server, items, text};

pub const TABLE: &str = "Name;Home;Legs;Diet;Riddle
Red fox;Forest;4;Meat;I am quick and brown, and I jump over dogs that are lazy.
Hen;Farm;2;Grain;I crossed the road, and people have asked why ever since.
Ant;Forest;6;Leaves;I carry fifty times my weight and never get any thanks.
";

fn picture(colour: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64"><circle r="40" fill="{colour}"/></svg>"#
    )
}

pub fn with_table(server: &Server, table: &str) -> Draft {
    let draft = Draft::new(server, "beasts");
    draft.save("source/beasts.csv", table);
    draft
}

pub fn choices() -> Value {
    json!({"file": "source/beasts.csv", "name": "Beasts"})
}

pub fn plan(draft: &Draft, choices: &Value) -> Value {
    draft.post("imports", json!({"choices": choices})).expect(200)
}

pub fn apply(draft: &Draft, choices: &Value) -> Value {
    draft
        .post("imports", json!({"choices": choices, "apply": plan(draft, choices)["version"]}))
        .expect(200)
}

/// Such as `Home: attribute text`.
pub fn roles(plan: &Value) -> Vec<String> {
    let role = |it: &Value| {
        format!(
            "{}: {} {}",
            text(&it["columns"][0]),
            text(&it["role"]),
            it["type"].as_str().unwrap_or_default()
        )
    };
    items(&plan["columns"]).iter().map(|it| role(it).trim_end().to_owned()).collect()
}

#[test]
fn a_table_and_a_folder_named_after_its_rows_make_three_modes() {
    let server = Server::new();
    let draft = with_table(&server, TABLE);
    for (file, colour) in [("red_fox", "red"), ("02 HEN", "gold"), ("Gnat", "grey")] {
        draft.save(&format!("my art/{file}.svg"), picture(colour));
    }
    let tried = plan(&draft, &choices());
    assert_eq!(
        roles(&tried),
        [
            "Name: name",
            "My art: clue",
            "Home: attribute text",
            "Legs: attribute number",
            "Diet: attribute text",
            "Riddle: clue"
        ]
    );
    assert_eq!(
        (&tried["sample"][1]["row"], text(&tried["sample"][1]["cells"][5])),
        (&json!(3), "my art/02 HEN.svg")
    );
    assert!(text(&tried["warnings"][0]["message"]).contains("Gnat.svg"));
    assert_eq!(tried["warnings"][1]["message"], r#""My art" has no file for row 4 ("Ant")."#);
    assert_eq!(draft.version_of("pack.toml"), None);

    apply(&draft, &choices());
    draft.publish();
    let pack = server.get("/v1/packs/beasts").expect(200);
    assert_eq!((text(&pack["name"]), text(&pack["first_daily"])), ("Beasts", "2026-12-25"));
    assert_eq!(each(&pack["presets"], "id"), ["classic", "my_art", "riddle"]);
    assert_eq!(
        (
            &pack["presets"][1]["entry_count"],
            text(&pack["presets"][1]["rules"]["clues"][0]["effect"])
        ),
        (&json!(2), "zoom")
    );
}

#[test]
fn a_cell_finds_its_file_in_any_folder_and_a_missing_one_is_a_warning_at_its_row() {
    let server = Server::new();
    let draft = with_table(
        &server,
        "Name,Art\nFox,/public/img/A%201.svg?v=2\nHen,C:\\art\\b.SVG\nAnt,c.svg\n",
    );
    draft.save("dropped/img/a 1.svg", picture("red"));
    draft.save("dropped/b.svg", picture("gold"));
    let made = apply(&draft, &choices());
    assert_eq!(
        (&made["warnings"][0]["row"], text(&made["warnings"][0]["column"])),
        (&json!(4), "Art")
    );
    assert_eq!(
        draft.read("entries.csv"),
        "name,aliases,clues.art,id\nFox,,dropped/img/a 1.svg,fox\nHen,,dropped/b.svg,hen\nAnt,,,ant\n"
    );
}

#[test]
fn songs_alone_are_a_game_and_songs_in_albums_are_one_column() {
    let server = Server::new();
    let draft = Draft::new(&server, "beasts");
    draft.save("First/01 - Orvo - Harbour.mp3", include_bytes!("../../media/ladders/mono.mp3"));
    draft.save("Second/Lantern.mp3", include_bytes!("../../media/ladders/stereo.mp3"));
    assert_eq!(roles(&plan(&draft, &json!({}))), ["Sound: clue", "Name: name"]);
    draft.save("source/beasts.csv", "Title,Artist\nHarbour,Orvo\nLantern,Orvo\n");
    apply(&draft, &choices());
    draft.publish();
    let pack = server.get("/v1/packs/beasts").expect(200);
    assert_eq!(
        (each(&pack["presets"], "id"), &pack["presets"][0]["entry_count"]),
        (vec!["sound"], &json!(2))
    );
}

#[test]
fn neither_notes_nor_quotes_are_shown_to_players_as_hints() {
    let row = |n: usize| {
        format!(
            "Beast {n};{};The tide owes me {n} favours, and I mean to collect them all, I told the harbour.;{};I am not sure that this one is right, and must ask someone who has seen the film {n} times.\n",
            n % 3,
            ["check wiki", ""][n % 2]
        )
    };
    let table =
        "Name;Legs;Quote;My notes;Comments\n".to_owned() + &String::from_iter((0..20).map(row));
    assert_eq!(
        roles(&plan(&with_table(&Server::new(), &table), &choices())),
        [
            "Name: name",
            "Legs: attribute number",
            "Quote: clue",
            "My notes: left_out",
            "Comments: left_out"
        ]
    );
}

#[test]
fn any_column_can_be_corrected_and_a_plan_with_faults_is_still_shown() {
    let server = Server::new();
    let (draft, mut choices) = (with_table(&server, TABLE), choices());
    let uses = |legs: &str, home: &str| {
        json!([
            {"columns": ["Name"], "role": "name"},
            {"columns": ["Home"], "role": "attribute", "type": home},
            {"columns": ["Legs"], "role": "attribute", "type": legs},
            {"columns": ["Riddle"], "role": "title"},
        ])
    };
    choices["columns"] = uses("text", "number");
    let faulty = plan(&draft, &choices);
    assert_eq!(
        (&faulty["faults"][0]["row"], items(&faulty["headings"]).len(), roles(&faulty).len()),
        (&json!(2), 5, 4)
    );
    draft
        .post("imports", json!({"choices": choices, "apply": faulty["version"]}))
        .problem(422, "invalid_pack");

    choices["columns"] = uses("text", "list");
    apply(&draft, &choices);
    draft.publish();
    let ant = &server.entries("beasts")[0];
    assert_eq!(ant["attributes"], json!({"home": ["Forest"], "legs": "6"}));
    assert!(text(&ant["title"]).starts_with("I carry"));
}

#[test]
fn no_plan_however_odd_breaks_the_import() {
    let server = Server::new();
    let (draft, mut choices) = (with_table(&server, TABLE), choices());
    let roles = [
        "name",
        "qualifier",
        "id",
        "aliases",
        "title",
        "image",
        "translation",
        "location",
        "attribute",
        "clue",
        "start",
    ];
    for role in roles {
        for columns in [
            json!([]),
            json!(["Nope"]),
            json!(["Legs"]),
            json!(["Legs", "Legs"]),
            json!(["Name", "Home", "Diet"]),
        ] {
            let odd = json!({"columns": columns, "role": role});
            for rest in [
                json!([odd]),
                json!([odd, odd, {"columns": ["Name"], "role": "name"}, {"columns": ["Home"], "role": "attribute"}]),
            ] {
                choices["columns"] = rest;
                let tried = plan(&draft, &choices);
                assert_eq!(
                    tried["faults"] == json!([]),
                    tried["changes"]["added"]["count"] != 0,
                    "{choices}"
                );
            }
        }
    }
}

#[test]
fn a_missing_picture_is_not_taken_from_another_folder() {
    let server = Server::new();
    let draft = with_table(&server, "Name,Legs,Image\nRex,4,dogs/rex.svg\nFido,3,dogs/fido.svg\n");
    draft.save("dogs/fido.svg", "<svg/>");
    draft.save("cats/rex.svg", "<svg></svg>");
    let warnings = plan(&draft, &choices())["warnings"].to_string();
    assert!(warnings.contains(r#"dogs/rex.svg\" is not among the files"#), "{warnings}");
}

#[test]
fn an_import_is_applied_only_to_the_draft_that_was_tried() {
    let server = Server::new();
    let draft = with_table(&server, TABLE);
    let tried = plan(&draft, &choices());
    draft.edit("source/beasts.csv", "Hen", "Cock");
    draft
        .post("imports", json!({"choices": choices(), "apply": tried["version"]}))
        .problem(409, "edit_conflict");
}

#[test]
fn an_import_reads_no_file_of_the_servers() {
    let server = Server::new();
    let crew = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/crew.csv");
    for choices in [
        json!({"file": crew}),
        json!({"file": crew, "words": true}),
        json!({"file": "source/beasts.csv", "words": true, "guesses": crew}),
    ] {
        let tried = plan(&with_table(&server, "robin\nheron\n"), &choices);
        assert!(text(&tried["faults"][0]["message"]).contains("cannot be read"), "{tried}");
    }
}

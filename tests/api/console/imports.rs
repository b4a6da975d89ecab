//! From a table or a word list in a draft to its pack, and from a newer one to its changes.

use serde_json::{Value, json};

use super::{Draft, each};
use crate::support::{SampleSite, Server, items, text};
use crate::uploads::upload;

const TABLE: &str = "Name;Home;Legs;Diet;Riddle
Red fox;Forest;4;Meat;I am quick and brown, and I jump over dogs that are lazy.
Hen;Farm;2;Grain;I crossed the road, and people have asked why ever since.
Ant;Forest;6;Leaves;I carry fifty times my weight and never get any thanks.
";

fn picture(colour: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64"><circle r="40" fill="{colour}"/></svg>"#
    )
}

fn with_table(server: &Server, table: &str) -> Draft {
    let draft = Draft::new(server, "beasts");
    draft.save("source/beasts.csv", table);
    draft
}

fn choices() -> Value {
    json!({"file": "source/beasts.csv", "name": "Beasts"})
}

fn plan(draft: &Draft, choices: &Value) -> Value {
    draft.post("imports", json!({"choices": choices})).expect(200)
}

fn apply(draft: &Draft, choices: &Value) -> Value {
    draft
        .post("imports", json!({"choices": choices, "apply": plan(draft, choices)["version"]}))
        .expect(200)
}

/// Such as `Home: attribute text`.
fn roles(plan: &Value) -> Vec<String> {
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
fn a_newer_table_keeps_the_first_daily_ids_modes_schedule_and_what_was_added_by_hand() {
    let server = Server::new();
    let draft = with_table(&server, TABLE);
    apply(&draft, &choices());
    draft.edit(
        "pack.toml",
        "id = \"classic\"",
        "id = \"classic\"\nschedule = \"order.txt\"\nicon = \"X\"",
    );
    draft.save("order.txt", "Hen\nRed fox\n");
    draft.edit("entries.csv", "Hen,,", "Hen,Chicken,");
    draft.edit("entries.csv", ",red-fox", ",vulpes");
    draft.publish();
    let manifest = draft.read("pack.toml");

    server.clock.advance(guessd::internals::DAY);
    let newer = TABLE
        .replace("Ant;Forest;6", "Bee;Farm;6")
        .replace("Farm;2", "Barn;2")
        .replace("Red fox", "RED FOX");
    draft.save(
        "source/beasts.csv",
        newer.lines().map(|line| format!("{line};Salary {}\n", line.len())).collect::<String>(),
    );
    let changes = plan(&draft, &choices())["changes"].take();
    let names = ["added", "changed", "removed"].map(|kind| each(&changes[kind]["first"], "name"));
    assert_eq!(names, [&["Bee"][..], &["RED FOX", "Hen"], &["Ant"]]);

    apply(&draft, &choices());
    draft.publish();
    assert_eq!(draft.read("pack.toml"), manifest);
    let entries = Value::from(server.entries("beasts"));
    assert_eq!(
        (each(&entries, "id"), &entries[1]["aliases"]),
        (vec!["bee", "hen", "vulpes"], &json!(["Chicken"]))
    );
    assert_eq!(
        server.as_operator().list("/v1/packs/beasts/schedule?limit=1")[0]["secrets"][0]["text"],
        "RED FOX"
    );
    assert!(!entries.to_string().contains("Salary"));
}

#[test]
fn a_column_that_changes_its_use_changes_in_the_modes_too() {
    let server = Server::new();
    let (draft, mut choices) = (with_table(&server, TABLE), choices());
    let with_hints = |first: &str, second: &str| json!([{"columns": ["Name"], "role": "name"}, {"columns": [first], "role": "attribute"}, {"columns": [second], "role": "attribute"}]);
    choices["columns"] = with_hints("Home", "Legs");
    apply(&draft, &choices);
    choices["columns"] = with_hints("Home", "Diet");
    apply(&draft, &choices);
    draft.publish();
    assert_eq!(
        server.get("/v1/packs/beasts").expect(200)["presets"][0]["rules"]["attributes"],
        json!(["home", "diet"])
    );
    assert_eq!(
        server.entries("beasts")[0]["attributes"],
        json!({"home": "Forest", "diet": "Leaves"})
    );
}

#[test]
fn a_table_for_an_uploaded_pack_brings_no_new_column_and_takes_no_clue_away() {
    let server = Server::new();
    upload(&server, "beasts", SampleSite::new().zip("")).expect(201);
    let draft = with_table(
        &server,
        "Name,Home,Generation,Salary\nZorblat,Mars,1,10\nQuixnub,Vexholm,2,30\nWumplo,Mars,3,20\n",
    );
    let made = apply(&draft, &choices());
    assert_eq!(
        roles(&made),
        [
            "Name: name",
            "Icon: image",
            "Home: attribute text",
            "Generation: attribute number",
            "Salary: left_out",
            "Cry: clue",
            "Shape: clue"
        ]
    );
    draft.publish();
    let game = crate::clues::game_on(&server, "clues", "Zorblat");
    assert_eq!(game["clues"][0]["text"], "first-riddle");
    assert_eq!(server.entries("beasts")[2]["attributes"], json!({"generation": 1, "home": "Mars"}));
}

#[test]
fn a_newer_table_leaves_the_files_that_an_entry_was_given_by_hand() {
    let server = Server::new();
    let draft = with_table(&server, "Name,Legs\nHen,2\nAnt,6\n");
    for path in ["Pictures/Hen.svg", "Pictures/Ant.svg"] {
        draft.save(path, "<svg/>");
    }
    apply(&draft, &choices());
    draft.save("added/hen-1.svg", "<svg></svg>");
    draft.edit("entries.csv", "Pictures/Hen.svg", "added/hen-1.svg");
    draft.save("source/beasts.csv", "Name,Legs\nHen,3\nAnt,6\n");
    apply(&draft, &choices());
    let entries = draft.read("entries.csv");
    assert!(entries.contains("added/hen-1.svg") && !entries.contains("Hen.svg"), "{entries}");
}

#[test]
fn a_newer_table_brings_its_own_changes_and_undoes_none_that_were_made_by_hand() {
    let server = Server::new();
    let table = "Name,Legs,Coat\nHen,2,fethers\nAnt,6,shell\nCow,4,fur\nEel,0,skin\nYak,4,fur\n";
    let draft = with_table(&server, table);
    apply(&draft, &choices());
    draft.edit("entries.csv", "Hen,,2,fethers", "Rooster,,2,feathers");
    draft.edit("entries.csv", "Ant,,6,shell,ant", "Bee,,6,shell,bee");
    draft.edit("entries.csv", "Cow,,4,fur", "Cow,,4,hide");
    let by_hand = draft.read("entries.csv");
    let again = apply(&draft, &choices())["changes"].take();
    assert_eq!(["added", "changed", "removed"].map(|it| &again[it]["count"]), [0; 3], "{by_hand}");

    let newer =
        table.replace("Hen,2", "Hen,3").replace("Cow,4,fur", "Cow,4,hair").replace("Eel", "Fox");
    draft.save("source/beasts.csv", newer);
    apply(&draft, &choices());
    assert_eq!(
        Vec::from_iter(draft.read("entries.csv").lines().skip(1)),
        [
            "Rooster,,3,feathers,hen",
            "Cow,,4,hair,cow",
            "Fox,,0,skin,fox",
            "Yak,,4,fur,yak",
            "Bee,,6,shell,bee"
        ]
    );
}

#[test]
fn a_new_row_is_not_taken_for_a_like_named_entry_that_was_added_or_removed_by_hand() {
    let server = Server::new();
    let draft = with_table(&server, "Name,Year\nGo,2009\nF,1996\nAda,1980\n");
    apply(&draft, &choices());
    draft.edit("entries.csv", "F,,1996,f", "C,,1972,c");
    draft.save("source/beasts.csv", "Name,Year\nGo,2009\nF#,2005\nC++,1985\nAda,1980\n");
    apply(&draft, &choices());
    assert_eq!(
        Vec::from_iter(draft.read("entries.csv").lines().skip(2)),
        ["F#,,2005,f-2", "C++,,1985,c-2", "Ada,,1980,ada", "C,,1972,c"]
    );
}

#[test]
fn a_newer_table_brings_its_unit_to_a_key_that_the_pack_spells_otherwise() {
    let server = Server::new();
    let draft = with_table(&server, "Name,Weight\nHen,4 lb\nCow,900 lb\n");
    let weight = "{ key = 'bodyWeight', label = 'Weight', type = 'number', unit = 'kg' }";
    draft.save("pack.toml", format!("kind = 'catalog'\nattributes = [{weight}]"));
    draft.save("entries.csv", "name,bodyWeight\nHen,2\nCow,400\n");
    apply(&draft, &choices());
    draft.publish();
    assert_eq!(each(&server.get("/v1/packs/beasts").json["attributes"], "unit"), ["lb"]);
    assert_eq!(server.entries("beasts")[0]["attributes"], json!({"bodyWeight": 900}));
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
fn a_list_of_words_is_seen_as_one_and_a_newer_list_replaces_only_the_answers() {
    let server = Server::new();
    let draft = with_table(&server, "robin\nheron\ncrane\n");
    assert_eq!(apply(&draft, &choices())["words"], true);
    draft.save("guesses.txt", "table\n");
    draft.edit("pack.toml", "max_guesses = 6", "max_guesses = 4");
    draft.save("source/beasts.csv", "robin\nheron\nstork\n");
    let changes = apply(&draft, &choices())["changes"].take();
    assert_eq!(
        [each(&changes["added"]["first"], "name"), each(&changes["removed"]["first"], "name")],
        [["stork"], ["crane"]]
    );
    draft.publish();
    let game = server.start(json!({"pack": "beasts"}));
    assert_eq!(server.play(&game, &["table"])["rules"]["max_guesses"], 4);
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

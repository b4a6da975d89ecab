//! A newer table or word list, imported into a draft that has its pack already.

use serde_json::{Value, json};

use super::each;
use super::imports::{TABLE, apply, choices, plan, roles, with_table};
use crate::support::{SampleSite, Server};
use crate::uploads::upload;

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
fn a_known_key_is_kept_whatever_its_spelling_and_wherever_its_column_stands() {
    let server = Server::new();
    let draft = with_table(&server, "Name,Type,Kind\nHen,air,bird\nEel,water,fish\n");
    let attributes = "{ key = 'KIND', label = 'Type', type = 'text' }, \
                      { key = 'type', label = 'Element', type = 'text' }";
    draft.save("pack.toml", format!("kind = 'catalog'\nattributes = [{attributes}]"));
    draft.save("entries.csv", "name,KIND,type\nHen,a,b\nEel,c,d\n");
    apply(&draft, &choices());
    draft.publish();
    assert_eq!(server.entries("beasts")[0]["attributes"], json!({"KIND": "fish", "type": "water"}));
}
